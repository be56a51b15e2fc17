"""The answer to `clew.compare`."""

from collections.abc import Iterable
from typing import Any, NamedTuple, SupportsIndex, overload

from clew.errors import BadInput
from clew.messages import amount
from clew.model.public import Drawable, Name
from clew.model.route import Route
from clew.model.saving import save_view
from clew.model.tabular import Tabular, columns_of


class Trial(NamedTuple):
    """How one method fared. If it gave up, `route` is None and `remark` says why."""

    method: str
    guess: str | None
    route: Route[Any] | None
    seconds: float
    remark: str

    @property
    def name(self) -> str:
        """The method, with its guess if the space offers several."""
        return f"{self.method} ({self.guess})" if self.guess else self.method

    @property
    def cost(self) -> float | None:
        """The cost of its route."""
        return None if self.route is None else self.route.cost

    @property
    def expanded(self) -> int | None:
        """The nodes that it expanded."""
        return None if self.route is None else self.route.expanded

    @property
    def optimal(self) -> bool:
        """Whether the method proves its route the cheapest."""
        return self.route is not None and self.route.optimal


class Comparison(tuple[Trial, ...], Drawable, Tabular):
    """One `Trial` for each method, by position or by name: `comparison["astar"]`. It prints as a table.

    >>> import clew
    >>> clew.compare({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, "A", "B")["breadthfirst"].cost
    4
    """

    def __new__(cls, trials: Iterable[Trial]) -> "Comparison":
        return super().__new__(cls, trials)

    @overload
    def __getitem__(self, key: SupportsIndex | str) -> Trial: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[Trial, ...]: ...
    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        for trial in self:
            if key in (trial.method, trial.name):
                return trial
        raise KeyError(key)

    def routes(self) -> list[Route[Any]]:
        """Return the route of each method that found one. Raises BadInput if none did."""
        if routes := [trial.route for trial in self if trial.route is not None]:
            return routes
        raise BadInput("every method gave up, so there is no route to show")

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed or chosen, when the space was read and for this query."""
        return next((trial.route.notes for trial in self if trial.route), ())

    def to_columns(self) -> dict[str, list[Any]]:
        """Return a row for each method."""
        return columns_of(self.to_json()["methods"])

    def save(self, path: Name) -> None:
        """Save its picture or, as `.html`, a page on which the searches that were traced can be played back."""
        save_view(self, path)

    def to_json(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        fields = "method", "guess", "cost", "expanded", "seconds", "optimal", "remark"
        return {"methods": [{name: getattr(trial, name) for name in fields} for trial in self]}

    def __repr__(self) -> str:
        rows = [("method", "cost", "expanded", "time", "")]
        for trial in self:
            cost, expanded = ("-" if value is None else amount(value) for value in (trial.cost, trial.expanded))
            rows.append((trial.name, cost, expanded, f"{trial.seconds * 1000:,.2f} ms", trial.remark))
        widths = [max(len(row[column]) for row in rows) for column in range(4)]
        lines = [[row[0].ljust(widths[0]), *map(str.rjust, row[1:4], widths[1:]), row[4]] for row in rows]
        return "\n".join("  ".join(line).rstrip() for line in lines)
