"""The methods that work on every space. Each is the one loop, given another order or goal."""

from collections.abc import Callable
from typing import Any

from clew.messages import option
from clew.model.bellmanford import bellmanford
from clew.model.query import Found, Query
from clew.search.bestfirst import Goal, Links, Order
from clew.search.deadline import SLICE
from clew.search.goals import FromBothEnds, Passes
from clew.search.orders import AStar, ByDepth, Greedy

AT_A_GOAL = Goal()
SHALLOWEST, DEEPEST = ByDepth(1), ByDepth(-1)


class Method:
    """All that is known of one way to search."""

    def __init__(
        self,
        name: str,
        run: Callable[[Query], Found],
        how: str,  # a clause for `Route.why`
        *,
        exact: bool = True,  # it minimises cost, so that its route is the cheapest if its heuristic is admissible
        guided: bool = False,  # it follows a heuristic
        stepwise: bool = True,  # it runs on the one loop, and so has a frontier that `steps` can show
        refusal: Callable[[Query], str | None] = lambda query: None,  # why it cannot answer a query
        compared: Callable[[Query], bool] = lambda query: True,  # whether `compare` has anything to learn from it
    ) -> None:
        self.name, self.run, self.how, self.stepwise = name, run, how, stepwise
        self.exact, self.guided, self.refusal, self.compared = exact, guided, refusal, compared

    def but(self, **changes: Any) -> "Method":
        """Return the same method with some changes."""
        return Method(**vars(self) | changes)


def table(*methods: Method) -> dict[str, Method]:
    """Return some methods by name."""
    return {method.name: method for method in methods}


def best_first(query: Query, links: Links, order: Order | None, width: float | None, optimal: bool) -> Found:
    """Run the loop from the starts to a goal."""
    search = query.begin(links, order, AT_A_GOAL if query.test is None else _passing_the_test(query), width)
    if query.trace is not None:
        query.trace.begun(search)
    while not search.advance(SLICE):
        query.deadline.check(search.expanded)
    summed = (
        order is None and links is query.transitions.forward and query.transitions.listed
    )  # true costs, in the order of travel
    found = Found(search.path(), search.expanded, optimal, search.cut_off, search.cost if summed else None)
    query.end(search)
    return found


def _passing_the_test(query: Query) -> Goal:
    test, node_at = query.test, query.codec.node_at
    assert test is not None
    return Passes(lambda number: test(node_at(number)))


def breadthfirst(query: Query) -> Found:
    """The fewest steps, whatever they cost."""
    return best_first(query, query.transitions.forward, SHALLOWEST, 1, query.transitions.uniform)


def depthfirst(query: Query) -> Found:
    """Any route, by always going on from the newest node."""
    return best_first(query, query.transitions.forward, DEEPEST, None, False)


def greedy(query: Query) -> Found:
    """Any route, by always going on from the node that looks nearest to the goal."""
    return best_first(query, query.transitions.forward, Greedy(query.binding.heuristic(query)), None, False)


def dijkstra(query: Query) -> Found:
    """The cheapest route, by spreading in order of cost."""
    return best_first(query, query.transitions.route_forward, None, query.transitions.bucket_width, True)


def astar(query: Query) -> Found:
    """The cheapest route, by spreading toward the goal."""
    transitions, order = query.transitions, AStar(query.binding.heuristic(query))
    return best_first(query, transitions.route_forward, order, transitions.guided_width, query.trusts_heuristic)


def bidirectional(query: Query) -> Found:
    """The cheapest route, by spreading from both ends until their floors add up to the best meeting (Pohl, 1971)."""
    transitions = query.transitions
    ahead = query.begin(transitions.route_forward, None, None, transitions.bucket_width)
    behind = query.turned().begin(transitions.route_backward, None, None, transitions.bucket_width)
    both = FromBothEnds(ahead, behind)
    if query.trace is not None:
        query.trace.begun(both)
    while not both.advance(SLICE):
        query.deadline.check(both.expanded)
    met = ahead if ahead.cost <= behind.cost else behind
    path = both.path(met.found) if met.found >= 0 and met.cost <= query.limit else None
    found = Found(path, both.expanded, True, ahead.cut_off or behind.cut_off or met.found >= 0)
    query.end(ahead)
    query.end(behind)
    return found


def unless_negative(query: Query) -> str | None:
    """Refuse costs below zero."""
    if query.transitions.negative:
        return f"it can be wrong where costs are negative; use bellmanford, or leave out {option('method')}"
    return None


def unless_listed(query: Query) -> str | None:
    """Refuse a space that only a function describes."""
    if not query.transitions.listed:
        return f"it needs every node listed, and this {query.codec.kind} lists none; use dijkstra"
    return None


def _unless_both_ends(query: Query) -> str | None:
    if query.test is not None:
        return "a search from both ends needs a goal to start from, not a test"
    return unless_negative(query) or unless_listed(query)


GENERAL = table(
    Method(
        "breadthfirst",
        breadthfirst,
        "it tries all ways of one step, then of two, and so finds the fewest steps",
        exact=False,
    ),
    Method(
        "depthfirst",
        depthfirst,
        "it follows one way until it is stuck, and takes the first route that it finds",
        exact=False,
    ),
    Method(
        "greedy",
        greedy,
        "it always heads for what looks nearest to the goal, and takes the first route that it finds",
        exact=False,
        guided=True,
    ),
    Method(
        "dijkstra",
        dijkstra,
        "it spreads in order of cost, so the first way to settle on the goal is the cheapest",
        refusal=unless_negative,
    ),
    Method(
        "astar",
        astar,
        "it spreads in order of the cost so far plus a guess of what remains",
        guided=True,
        refusal=unless_negative,
    ),
    Method(
        "bidirectional",
        bidirectional,
        "it spreads from both ends until no better meeting is possible",
        refusal=_unless_both_ends,
    ),
    Method(
        "bellmanford",
        bellmanford,
        "it improves every way round by round, which copes with negative costs",
        refusal=unless_listed,
        compared=lambda query: query.transitions.negative,
    ),
)
