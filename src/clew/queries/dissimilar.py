"""Alternatives that overlap little, as via-node routes (Abraham, Delling, Goldberg and Werneck, 2013).

One tree of cheapest ways grows from the start and one from the goal. Through each node runs the route that follows
the first up to it and the second from there. What all those routes share with an earlier one is summed along the two
trees at once, so each alternative takes one pass over the nodes and no further long search.
"""

from collections.abc import Iterator
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.model.query import Found, Query
from clew.model.route import Route
from clew.model.tree import Tree
from clew.search.arrays import Costs, Numbers, view
from clew.search.deadline import Deadline
from clew.search.trees import path_to, roots, sums

WHY = "it joins the cheapest ways to and from one node, and overlaps little with the routes before it"
STRETCHES = 1.2, 1.6, 3, inf  # of the least cost: how far the trees grow, while nearer nodes give no more routes
BESIDE = 0.04  # of the least cost: a step that runs this near to a route is not a different way
PARTING = 0.25  # near the ends, that distance is at most this share of the way to the end
PLATEAU = 0.1  # of the least cost: a route that both trees follow for so long makes no needless detour
PREMIUM = 1.05  # what such a route may cost, beside the cheapest one that is allowed


class Half:
    """One of the trees, cut down to some nodes. `parent` holds places among those."""

    def __init__(self, tree: Tree, numbers: Numbers, place_of: Numbers) -> None:
        slots = numbers if tree.listed is None else tree.listed.searchsorted(numbers)
        parent, self.cost = place_of[tree.numbers(tree.previous[slots])], tree.cost[slots]
        self.parent = np.where(parent < 0, np.arange(len(numbers), dtype=np.int32), parent)
        self.step = self.cost - self.cost[self.parent]

    def shared(self, near: NDArray[np.bool_]) -> Costs:
        """Return what the way to each node spends on steps between two nodes that are `near`."""
        return sums(view(self.parent), view(self.step * (near & near[self.parent])))


class ViaNodes:
    """The routes through one node each that cost at most `ceiling`."""

    def __init__(self, query: Query, least: float, ceiling: float) -> None:
        slack = query.transitions.tolerance(ceiling) if ceiling < inf else 0
        within = query.but(limit=ceiling + slack, goals=[])
        trees = Tree(within), Tree(within.but(starts=query.goals), reverse=True)
        total = trees[0].all_costs() + trees[1].all_costs()
        self.numbers = np.flatnonzero(total <= min(ceiling + slack, np.finfo(float).max)).astype(np.int32)
        place_of = np.full(len(total), -1, np.int32)
        place_of[self.numbers] = places = np.arange(len(self.numbers), dtype=np.int32)
        self.ahead, self.behind = (Half(tree, self.numbers, place_of) for tree in trees)
        self.query, self.least, self.expanded = query, least, trees[0].expanded + trees[1].expanded
        # A plateau is a stretch that both trees follow. All its nodes give one route, so only its last is tried.
        before, after = self.ahead.parent, self.behind.parent
        first = roots(view(np.where(after[before] == places, before, places)))
        self.lasting = self.ahead.cost - self.ahead.cost[first] >= PLATEAU * least
        useful = ((before[after] != places) | (after == places)) & (before != after) & (total[self.numbers] <= ceiling)
        self.total, self.open = total[self.numbers], useful & np.isin(self.numbers, query.passable(self.numbers))

    def keep_apart(self, route: Route[Any], overlap: float) -> None:
        """Rule out the routes that share too much with this one, or that are cheaper and so have had their turn."""
        assert route.found.path is not None
        along = self.query.binding.aliases(route.found.path.tolist())
        around = Tree(self.query.but(starts=along, goals=[], limit=BESIDE * self.least, deadline=Deadline()))
        reach = PARTING * np.minimum(self.ahead.cost, self.behind.cost)
        near = around.all_costs()[self.numbers] <= reach
        shared = self.ahead.shared(near) + self.behind.shared(near)
        self.open &= (shared <= overlap * self.total) & (self.total >= route.cost * (1 - 1e-12))

    def next_route(self, deadline: Deadline) -> Route[Any] | None:
        """Return the cheapest loop-free route that is left, or one that is a little dearer and more natural."""
        places = np.flatnonzero(self.open)
        for place in places[(self.total[places] * np.where(self.lasting[places], 1, PREMIUM)).argsort()].tolist():
            deadline.check(self.expanded)
            self.open[place] = False
            outward, inward = (path_to(view(half.parent), place) for half in (self.ahead, self.behind))
            path = self.numbers[np.r_[outward, inward[-2::-1]]]
            cost = self.query.transitions.cost_along(path)
            found = Found(path, self.expanded, cost <= self.least, cost=cost)
            route: Route[Any] = self.query.space.route_type(self.query, found, "dijkstra", WHY)
            if len(set(route.nodes)) == len(route.nodes) and not self.query.arrived(path[:-1]).any():
                return route
        return None


def via_routes(query: Query, earlier: list[Route[Any]], overlap: float) -> Iterator[Route[Any]]:
    """Yield routes that overlap little with each other and with the `earlier` ones, of which the first is the best."""
    query, least = query.but(goals=query.listed_goals(), test=None), earlier[0].cost
    for ceiling in sorted({min(stretch * least, query.limit) for stretch in STRETCHES} if least else ()):
        via = ViaNodes(query.but(deadline=Deadline(query.deadline.timeout)), least, ceiling)
        for route in earlier:
            via.keep_apart(route, overlap)
        while (found := via.next_route(Deadline(query.deadline.timeout))) is not None:
            yield found
            earlier = [*earlier, found]
            via.keep_apart(found, overlap)
