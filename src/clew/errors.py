"""What can go wrong with a query. Every message is one line that says what to do about it."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any


class ClewError(Exception):
    """The base of every error that clew raises.

    >>> issubclass(NoRoute, ClewError)
    True
    """


class BadInput(ClewError, ValueError):
    """The file, space or query makes no sense as given.

    >>> import clew
    >>> clew.route({"hut": ["lake"]}, "hut", "lakes")
    Traceback (most recent call last):
    clew.errors.BadInput: goal 'lakes' is not in the graph; did you mean 'lake'?
    """


class GaveUp(ClewError):
    """The search stopped early. A route may still exist.

    >>> import clew
    >>> clew.route(lambda number: [number + 1], 0, -1, max_states=100)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    clew.errors.GaveUp: gave up after meeting 100 states; ...
    """


class Cancelled(GaveUp):
    """A `Monitor` cancelled the work.

    >>> import clew
    >>> with clew.Monitor() as monitor:
    ...     monitor.cancel()
    ...     clew.route({"hut": ["lake"]}, "hut", "lake")
    Traceback (most recent call last):
    clew.errors.Cancelled: cancelled while searching
    """


class Refuted(ClewError):
    """`Route.verify` found the route wrong, or found a cheaper one.

    >>> import clew
    >>> clew.route({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, "A", "B", method="breadthfirst").verify()
    Traceback (most recent call last):
    clew.errors.Refuted: a route of cost 3 beats this one of 4
    """


class NoRoute(ClewError):
    """There is provably no route.

    >>> import clew
    >>> try:
    ...     clew.route(["S.#G"])
    ... except NoRoute as error:
    ...     print(error, error.closest.nodes)
    no route from (0, 0) to (0, 3): the goal is walled in [(0, 0), (0, 1)]
    """

    def __init__(self, reason: str, find_closest: Callable[[], Any] | None = None) -> None:
        super().__init__(reason)
        self._find_closest = find_closest

    @cached_property
    def closest(self) -> Any:
        """The `Route` that ends nearest to the goal, or None in a space where nearness has no meaning."""
        return self._find_closest() if self._find_closest else None

    def __reduce__(self) -> tuple[Any, ...]:
        # The way to `closest` holds the whole space, which should not travel with an error.
        return type(self), self.args


class NoSolution(NoRoute):
    """Provably, no combination obeys the rules.

    >>> import clew
    >>> clew.constraints.change(3, [2])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    clew.errors.NoSolution: ...
    """


class NegativeCycle(ClewError):
    """No route is cheapest, because each lap of `cycle` lowers the cost. Its first node is also its last.

    >>> import clew
    >>> clew.route({"A": {"A": -1, "B": 1}}, "A", "B")
    Traceback (most recent call last):
    clew.errors.NegativeCycle: no route is cheapest: each lap of 'A' > 'A' costs -1
    """

    def __init__(self, reason: str, cycle: Sequence[Hashable] = (), cost: float = 0) -> None:
        super().__init__(reason)
        self.cycle = list(cycle)
        self.cost = cost
