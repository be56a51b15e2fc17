"""What can go wrong with a query. Every message is one line that says what to do about it."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clew.model.route import Route


class ClewError(Exception):
    """The base of every error that clew raises."""


class BadInput(ClewError, ValueError):
    """The file, space or question makes no sense as given."""


class GaveUp(ClewError):
    """The search stopped early. A route may still exist."""


class Refuted(ClewError):
    """`Route.verify` found the route wrong, or found a cheaper one."""


class NoRoute(ClewError):
    """There is provably no route."""

    def __init__(self, reason: str, find_closest: "Callable[[], Route | None] | None" = None) -> None:
        super().__init__(reason)
        self._find_closest = find_closest

    @cached_property
    def closest(self) -> "Route | None":
        """The route that ends nearest to the goal, or None in a space where nearness has no meaning."""
        return self._find_closest() if self._find_closest else None

    def __reduce__(self) -> tuple[Any, ...]:
        # The way to `closest` holds the whole space, which should not travel with an error.
        return type(self), self.args


class NoSolution(NoRoute):
    """Provably, no combination obeys the rules."""


class NegativeCycle(ClewError):
    """No route is cheapest, because each lap of `cycle` lowers the cost. Its first node is also its last."""

    def __init__(self, reason: str, cycle: Sequence[Hashable] = (), cost: float = 0) -> None:
        super().__init__(reason)
        self.cycle = list(cycle)
        self.cost = cost
