"""What every answer to a problem of combinations tells, in the words that `Route` uses."""

from dataclasses import dataclass, fields
from typing import Any

TIMEOUT = 10.0  # seconds that an optimiser takes, unless it is told otherwise


class Public:
    """An object that users hold. `dir()`, and so completion in a shell, leaves out its private names."""

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if not name.startswith("_")]


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(Public):
    """How a combination was found. `expanded` counts the nodes of the search tree that were tried."""

    method: str
    why: str
    expanded: int

    def to_json(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        return {field.name: getattr(self, field.name) for field in fields(self) if not field.name.startswith("_")}


@dataclass(frozen=True, kw_only=True, repr=False)
class Best(Answer):
    """An optimiser's answer. No combination is better than `bound`, and an `optimal` one reaches it."""

    optimal: bool
    bound: float


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped an optimiser that had found something.

    >>> from clew.constraints import pack
    >>> try:
    ...     packing = pack([6, 5, 4, 3], 10)
    ... except Interrupted as stop:
    ...     packing = stop.best
    >>> packing.cost
    2
    """

    def __init__(self, best: Answer) -> None:
        super().__init__()
        self.best = best
