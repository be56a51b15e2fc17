"""What a query names, what it asks once that is checked and numbered, and what a method finds. None ever changes."""

from collections.abc import Callable
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.errors import BadInput
from clew.messages import quote
from clew.search.arrays import EXACT, Numbers
from clew.search.bestfirst import Goal, Links, Order, Search
from clew.search.deadline import NO_DEADLINE, Deadline
from clew.search.goals import Trace, Traced

if TYPE_CHECKING:
    from clew.model.binding import Binding
    from clew.model.codec import Codec
    from clew.model.transitions import Transitions

WILDEST_GUESS = 1e290
NONE: list[Any] = []
QUERY_FIELDS = (
    *("space", "binding", "starts", "goals", "test", "via", "avoid", "limit", "stated_limit", "deadline"),
    *("heuristic", "admissible", "queue", "trace", "start_costs", "margin", "max_steps"),
)
FOUND_FIELDS = "path", "expanded", "optimal", "cut_off", "cost", "edges", "bound"


class Request:
    """The nodes that a query names, as the user gave them, and the options that decide what they are bound to.

    `start` and `goal` are a node or a set of them. In a matrix, which is `pairwise`, they are lists.
    """

    def __init__(
        self,
        start: Any,
        goal: Any = None,
        via: Any = None,
        avoid: Any = None,
        max_states: int | None = None,
        any_angle: bool = False,
        pairwise: bool = False,
    ) -> None:
        self.start, self.goal, self.via, self.avoid = start, goal, via, avoid
        self.max_states, self.any_angle, self.pairwise = max_states, any_angle, pairwise


class Query:
    """The ends of a search and its rules, in the numbers of one binding."""

    def __init__(
        self,
        space: Any,
        binding: "Binding",
        starts: list[int],
        goals: list[int] = NONE,
        test: Callable[[Any], object] | None = None,  # for having arrived, instead of goals
        via: list[list[int]] = NONE,
        avoid: list[int] = NONE,
        limit: float = inf,  # the stated limit, and room for rounding
        stated_limit: float = inf,
        deadline: Deadline = NO_DEADLINE,
        heuristic: str | Callable[[Any], float] | None = None,
        admissible: bool = False,
        queue: str | None = None,
        trace: Trace | None = None,
        start_costs: list[float] | None = None,  # what has been spent on reaching each start
        margin: float = 0,  # what a way must save to count as cheaper, where rounding could otherwise feed on itself
        max_steps: int | None = None,
    ) -> None:
        self.space, self.binding = space, binding
        self.codec: Codec = binding.codec
        self.transitions: Transitions = binding.transitions
        self.starts, self.goals, self.test, self.via, self.avoid = starts, goals, test, via, avoid
        self.limit, self.stated_limit, self.deadline = limit, stated_limit, deadline
        self.heuristic, self.admissible, self.queue, self.trace = heuristic, admissible, queue, trace
        self.start_costs, self.margin, self.max_steps = start_costs, margin, max_steps

    def but(self, **changes: Any) -> "Query":
        """Return the same query with some changes."""
        return Query(
            *[changes.pop(name) if name in changes else getattr(self, name) for name in QUERY_FIELDS], **changes
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Query, tuple([getattr(self, name) for name in QUERY_FIELDS])

    def afresh(self) -> "Query":
        """Return the same query without its clock, its trace and its choice of queue."""
        return self.but(deadline=NO_DEADLINE, trace=None, queue=None)

    def turned(self) -> "Query":
        """Return the query for a search that spreads backward from the goals."""
        other = Query(self.space, self.binding, self.goals, self.starts, None, NONE, self.avoid, self.limit)
        other.stated_limit, other.deadline, other.queue, other.trace = (
            self.stated_limit,
            self.deadline,
            self.queue,
            self.trace,
        )
        return other

    def with_tolls(self, steps: int) -> "Query":
        """Return the query whose cheapest route is the shortest of this one's, if that has at most so many steps."""
        tolled = self.binding.tolled
        return self.but(binding=tolled, limit=self.limit + steps * tolled.transitions.toll)

    def legs(self) -> list["Query"]:
        """Split the query at the nodes that the route must pass."""
        starts = [self.starts, *self.via]
        between = [self.but(starts=start, goals=stop, test=None, via=[]) for start, stop in pairwise(starts)]
        return [*between, self.but(starts=starts[len(self.via)], via=[])]

    def arrived(self, numbers: Numbers) -> Any:
        """Say of each node whether it is a goal."""
        if self.test is None:
            return np.isin(numbers, self.goals)
        return np.array([bool(self.test(node)) for node in self.codec.nodes_at(numbers)], bool)

    def listed_goals(self) -> list[int]:
        """Return the goals, by trying the test on every node if there is one."""
        if self.test is None:
            return self.goals
        numbers = self.binding.searched()
        return list(numbers[self.arrived(numbers)].tolist())

    def passable(self, numbers: Numbers) -> Numbers:
        """Return those of some nodes from which a route can go on."""
        termini = self.transitions.termini
        if not termini:
            return numbers
        return numbers[(numbers < termini.start) | (numbers >= termini.stop) | np.isin(numbers, self.starts)]

    @property
    def plain(self) -> bool:
        """Whether this asks for one goal and nothing that only the general loop can do."""
        return len(self.goals) == 1 and not self.avoid and self.queue is None and self.trace is None

    @property
    def trusts_heuristic(self) -> bool:
        """Whether the heuristic is known never to overestimate."""
        return self.admissible or not callable(self.heuristic)

    def estimate(self, number: int) -> float:
        """Return the user's own guess at a node."""
        assert callable(self.heuristic)
        node = self.codec.node_at(number)
        guess = self.heuristic(node)
        if not hasattr(guess, "__float__") or guess != guess:
            raise BadInput(f"the guess at {self.codec.format(node)} is {quote(guess)}, which is not a number")
        return max(min(guess, WILDEST_GUESS), -WILDEST_GUESS)

    def within(self) -> str:
        """Return the words for its limit, if it has one."""
        return "" if self.limit == inf else f" within the limit of {self.codec.format_cost(self.stated_limit)}"

    def begin(self, links: Links, order: Order | None, goal: Goal | None, width: float | None) -> Search:
        """Take a search from the pool and set it at the starts. Buckets serve if there is a `width`."""
        pool = self.transitions.pool
        search: Search = pool.take()
        search.reserve(self.transitions.size)
        if self.trace is not None:
            links = Traced(links, self.trace)
        if self.queue is None:
            search.begin(links, order, goal, "heap" if width is None else "buckets", width or 1, self.limit)
        else:
            search.begin(links, order, goal, self.queue, width or self.transitions.bucket_width or 1, self.limit)
        if self.trace is not None:
            self.trace.follow(search)
        search.block(self.avoid)
        search.mark(self.goals)
        if self.margin:
            search.margin = self.margin
        search.seed(self.starts, self.start_costs)
        return search

    def end(self, search: Search) -> None:
        """Keep a search for the next query, unless it has outgrown its pool."""
        search.finish()
        if not search.grown:
            pool = self.transitions.pool
            pool.give_back(search)


class Found:
    """The outcome of one method."""

    def __init__(
        self,
        path: Numbers | None,
        expanded: int,
        optimal: bool,
        cut_off: bool = False,  # the limit kept the search from some nodes
        cost: float | None = None,  # unless given, that of the cheapest step between each two nodes of the path
        edges: Numbers | None = None,  # likewise
        bound: float | None = None,  # no route costs less, where this one is not proven best
    ) -> None:
        self.path, self.expanded, self.optimal, self.cut_off = path, expanded, optimal, cut_off
        self.cost, self.edges, self.bound = cost, edges, bound

    def but(self, **changes: Any) -> "Found":
        """Return the same outcome with some changes."""
        return Found(
            *[changes.pop(name) if name in changes else getattr(self, name) for name in FOUND_FIELDS], **changes
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Found, tuple([getattr(self, name) for name in FOUND_FIELDS])


def plain_cost(cost: float, whole: bool) -> float:
    """Return a cost as the user expects it: as an int if it is one and the steps were `whole`."""
    if not whole or cost % 1 != 0:
        return cost
    if abs(cost) >= EXACT:
        raise BadInput("whole-number costs that add up past 2**53 lose digits; scale them down or give floats")
    return int(cost)


class Answer:
    """The part of a `Route` that every query makes and nearly every caller reads, which is why it is compiled."""

    def __init__(self, query: Query, found: Found, method: str, why: str, numbers: Numbers | None = None) -> None:
        assert found.path is not None
        self.query, self.found, self.method, self.why = query, found, method, why
        self.numbers = found.path if numbers is None else numbers  # of the nodes that it shows
        cost = query.transitions.cost_along(found.path) if found.cost is None else found.cost
        self.cost = plain_cost(cost, query.transitions.whole)
        self._nodes: list[Any] | None = None

    @property
    def nodes(self) -> list[Any]:
        """Its nodes, from the start to the goal."""
        if self._nodes is None:
            self._nodes = self.query.codec.nodes_at(self.numbers)
        return self._nodes
