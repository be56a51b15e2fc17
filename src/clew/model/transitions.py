"""The steps between numbered nodes and their costs: as links for the kernels, and as arrays to check those by."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.errors import Refuted
from clew.model.query import plain_cost
from clew.search.arrays import EXACT, Costs, Numbers
from clew.search.bestfirst import Links
from clew.search.pool import Pool, searches_for
from clew.search.steps import Step, Steps

if TYPE_CHECKING:
    from clew.search.hierarchy.index import Hierarchy

TOLL = 2.0**-30  # of the cheapest step that is not free: what settles ties among free steps


class Caching:
    """Something that leaves its cached properties behind when it is copied or pickled."""

    def __getstate__(self) -> dict[str, Any]:
        cached = (name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property))
        return {name: vars(self)[name] for name in vars(self).keys() - set(cached)}


class MissingStep(Refuted):
    """A path takes a step that does not exist. `args` holds the numbers of its tail and its head."""


class Transitions(Caching):
    """Which steps there are, at one set of costs. Other costs make other transitions, so no index is ever stale."""

    size: int  # node numbers lie below this
    listed = True  # all nodes are numbered beforehand, and there are `backward` links
    certifiable = True  # `steps_from` lists every step that a route may take
    whole = False  # costs were given as whole numbers
    uniform = False  # every step costs the same
    negative = False  # some step costs less than nothing
    free = False  # some step costs nothing, and none less
    toll = 0.0  # the most that `tolled` has added to a step
    two_way = False  # every step can be taken back at the same cost
    termini = range(0)  # the nodes at which a route may begin or end, but which it cannot pass
    index: "Hierarchy | None" = None

    @property
    def forward(self) -> Links:
        """The steps out of each node."""
        raise NotImplementedError

    @property
    def backward(self) -> Links:
        """The steps into each node."""
        raise NotImplementedError

    def steps_from(self, numbers: Numbers) -> Steps:
        """List every step out of these nodes, in their order, without the help of the search kernels."""
        raise NotImplementedError

    @cached_property
    def route_forward(self) -> Links:
        """The links for a search whose route is priced afterwards, and so may round to settle ties."""
        return self.forward

    @cached_property
    def route_backward(self) -> Links:
        """The same, into each node."""
        return self.backward

    def tolled(self) -> "Transitions":
        """Return the same steps with a tiny toll on each, so that of equally cheap routes the shortest wins."""
        raise NotImplementedError

    @property
    def levels(self) -> Numbers | None:
        """A number for each node that rises with every step, if the steps are known to form no cycle."""
        return None

    def extra_steps(self, numbers: Iterable[int]) -> Sequence[Step]:
        """List the steps out of those nodes that are numbered beyond the index, and those into them from within."""
        return ()

    @cached_property
    def pool(self) -> Pool:
        """The best-first searches that queries reuse."""
        return searches_for(self.size)

    @property
    def bucket_width(self) -> float | None:
        """The width of Dijkstra's buckets, or None where a heap is faster."""
        return None

    @property
    def guided_width(self) -> float | None:
        """The same for A*."""
        return None

    # Along a path

    def cost_along(self, path: Numbers) -> float:
        """Return the cost of a path that a search has just found."""
        return float(self.steps_along(path).cost.cumsum()[-1]) if len(path) > 1 else 0.0

    def steps_along(self, path: Numbers) -> Steps:
        """Return the cheapest step between each two nodes of a path."""
        return self.check_steps(path, None)

    def check_steps(self, path: Numbers, edges: Numbers | None) -> Steps:
        """Return each step of a path as `steps_from` lists it, or raise MissingStep."""
        steps = self.steps_from(np.unique(path[:-1]))
        rows = np.flatnonzero(np.isin(steps.head, path))
        rows = rows[np.argsort(steps.cost[rows], kind="stable")[::-1]]  # the cheapest comes last, and so stays
        known, taken = [steps.tail, steps.head], [path[:-1], path[1:]]
        if edges is not None:
            known, taken = [*known, steps.edge], [*taken, edges]
        row_of = dict(zip(zip(*(column[rows].tolist() for column in known), strict=True), rows.tolist(), strict=True))
        try:
            return steps.only([row_of[step] for step in zip(*(column.tolist() for column in taken), strict=True)])
        except KeyError as error:
            raise MissingStep(*error.args[0][:2]) from None

    def plain(self, cost: float) -> float:
        """Return a cost as the user expects it: whole if the steps were."""
        return plain_cost(cost, self.whole)

    def plain_all(self, costs: Costs) -> list[float]:
        """Return many costs as `plain` does."""
        if self.whole and not (costs % 1).any() and np.abs(costs).max(initial=0) < EXACT:
            return costs.astype(np.int64).tolist()  # type: ignore[no-any-return]
        return list(map(self.plain, costs.tolist())) if self.whole else costs.tolist()

    def tolerance(self, total: float) -> float:
        """Return how far rounding may have moved a sum of this size. It never hides a whole unit of cost."""
        return min(2e-11 * abs(total), 0.25) if self.whole else 2e-11 * abs(total)


def toll_for(costs: Costs) -> float:
    """Return the toll that suits some costs, of which none is negative."""
    cheapest = float(costs.min(initial=np.inf, where=costs > 0))
    return TOLL * cheapest if cheapest < np.inf else 1.0
