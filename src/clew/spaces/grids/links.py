"""Steps between cells that are not neighbours: the user's links, and the seam of a raster that spans the globe."""

import copy
import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option, quote
from clew.model.binding import Binding
from clew.model.query import Query
from clew.model.transitions import Transitions, toll_for
from clew.search.arrays import DEAREST_STEP, Costs, Numbers, runs, view
from clew.search.bestfirst import Links
from clew.search.orders import Heuristic
from clew.search.steps import Steps
from clew.spaces.grids.binding import GridBinding
from clew.spaces.grids.cells import Cells
from clew.spaces.grids.codec import GridCodec
from clew.spaces.grids.costs import CostModel
from clew.spaces.grids.linking import ByShortcut, Linked, estimates
from clew.spaces.grids.neighbourhoods import Neighbourhood
from clew.spaces.grids.transitions import GridTransitions

FORM = "a dict from two cells to a cost, such as {((0, 0), (5, 9)): 2}"


def take_links(links: Any, codec: GridCodec) -> Steps:
    """Check the user's links. Each leads both ways, unless the way back is listed too."""
    if not isinstance(links, Mapping) or not all(isinstance(ends, tuple) and len(ends) == 2 for ends in links):
        raise BadInput(f"{option('links')} takes {FORM}, not {quote(links)}")
    costs: dict[tuple[int, int], float] = {}
    for typed, cost in links.items():
        ends = [codec.parse(end) if isinstance(end, str) else end for end in typed]
        tail, head = (codec.number(end, "the link's end") for end in ends)
        name = f"the link from {codec.format(ends[0])} to {codec.format(ends[1])}"
        if not isinstance(cost, int | float | np.number) or not (0 <= cost <= DEAREST_STEP or cost == math.inf):
            raise BadInput(f"{name} takes a cost of 0 or more, or inf to close it, not {quote(cost)}")
        if tail == head:
            raise BadInput(f"{name} begins and ends in one cell")
        costs[tail, head] = float(cost)
    costs = {(head, tail): cost for (tail, head), cost in costs.items()} | costs
    return Steps.of([(*ends, cost, 0) for ends, cost in costs.items() if cost < math.inf])


def in_order(*parts: Steps, by: Any = None) -> Steps:
    """Join some steps, and sort them by their tails or by another key."""
    steps = Steps(*map(np.concatenate, zip(*parts, strict=True)))
    return steps.only(np.argsort(steps.tail if by is None else np.concatenate(by), kind="stable"))


class LinkedTransitions(GridTransitions):
    """The `edge` of a link is one more than that of the last move."""

    def __init__(self, cells: Cells, moves: Neighbourhood, model: CostModel, links: Steps, wraps: int) -> None:
        super().__init__(cells, moves, model)
        self.links, self.wraps = links._replace(edge=np.full_like(links.edge, len(moves.offset))), wraps
        self.alike = self.uniform = self.two_way = False
        self.free = self.free or not links.cost.all()

    def with_cells(self, cells: Cells) -> Self:
        other = copy.copy(self)
        LinkedTransitions.__init__(other, cells, self.moves, self.model, self.links, self.wraps)
        other.size, other.pool, other.index = self.size, self.pool, None
        return other

    def tolled(self) -> Self:
        other = super().tolled() if self.cells.cheapest == 0 else self.with_cells(self.cells)
        toll = toll_for(np.append(self.links.cost, self.cells.cheapest * self.moves.length.min()))
        other.links = self.links._replace(cost=self.links.cost + toll)
        other.toll, other.whole, other.free = other.toll + toll, False, False
        return other

    @cached_property
    def extra(self) -> Steps:
        """The links whose ends are both open, and the steps over the seam."""
        is_open = self.cells.open_within(self.cells.padded.take([self.links.tail, self.links.head]))
        return in_order(self.links.only(is_open.all(axis=0)), *[self._seam()] if self.wraps else [])

    def _seam(self) -> Steps:
        """Fill the border at each side from the other side, and find the steps that lead into it."""
        padded = self.cells.padded.copy()
        (height, width), padded[:, [0, -1]] = padded.shape, padded[:, [self.wraps, -1 - self.wraps]]
        edges = np.unique(np.arange(width, (height - 1) * width, width)[:, None] + [1, width - 2]).astype(np.int32)
        edges = edges[self.cells.open_within(padded.reshape(-1)[edges])]
        steps = GridTransitions(self.cells._replace(padded=padded), self.moves, self.model).steps_from(edges)
        across = ((steps.head % width == 0) * 1 - (steps.head % width == width - 1)) * self.wraps
        return steps._replace(head=(steps.head + across).astype(np.int32)).only(across != 0)

    def join(self, backward: bool) -> Links:
        """Return the kernel for one direction."""
        return Linked(self.model.links(self.cells, self.moves, self.lengths, backward), self.extra_steps_to(backward))

    def extra_steps_to(self, backward: bool) -> Steps:
        """Return `extra` as a search in one direction meets it."""
        return in_order(self.extra._replace(tail=self.extra.head, head=self.extra.tail)) if backward else self.extra

    @cached_property
    def forward(self) -> Any:
        return self.join(False)

    @cached_property
    def backward(self) -> Any:
        return self.join(True)

    route_forward, route_backward = Transitions.route_forward, Transitions.route_backward  # type: ignore[assignment]
    tied_lengths = property(lambda self: self.lengths)
    cost_along = Transitions.cost_along

    def steps_from(self, numbers: Numbers) -> Steps:
        return self.steps_with_rows(numbers)[0]

    def steps_with_rows(self, cells: Numbers) -> tuple[Steps, Any]:
        """List the steps out of some cells, and the place in `cells` of each one's tail."""
        near, near_rows = self.moves_from(cells)
        first, end = self.extra.tail.searchsorted(cells), self.extra.tail.searchsorted(cells, "right")
        rows = near_rows, np.arange(len(cells)).repeat(end - first)
        return in_order(near, self.extra.only(runs(first, end - first)), by=rows), np.sort(np.concatenate(rows))

    def lengths_along(self, path: Numbers) -> Costs:
        """A link has no length."""
        steps = self.steps_along(path)
        walked, lengths = steps.edge < len(self.moves.offset), np.zeros(len(steps.edge))
        tail, move = steps.tail[walked] % self.cells.padded.size, steps.edge[walked]
        level = np.linalg.norm(self.moves.vectors, axis=1)
        lengths[walked] = level[move] if self.model.even else self.model.step_lengths(self.moves, tail, move)
        return lengths

    def jumps_along(self, path: Numbers) -> NDArray[np.bool_]:
        cells, move = path % self.cells.padded.size, self.steps_along(path).edge
        beside = np.pad(self.moves.heads(cells[:-1]), [(0, 0), (0, 1)])[np.arange(len(move)), move]
        return np.asarray(beside != cells[1:])


class LinkedBinding(GridBinding):
    """Walls do not tell which cells are joined, and a link may beat the distance to the goal."""

    transitions: LinkedTransitions

    def __init__(self, codec: GridCodec, transitions: LinkedTransitions) -> None:
        super().__init__(codec, transitions)
        self.handed = False

    @cached_property
    def _shortcuts(self) -> Steps:
        """The extra steps that cost less than the heuristics would charge."""
        extra, estimate = self.transitions.extra, self._plain_heuristic
        least = [
            estimates(estimate(self.heuristics[0], [head]), view(extra.tail[link : link + 1]))[0]
            for link, head in enumerate(extra.head.tolist())
        ]
        return extra.only(extra.cost < least)

    def _plain_heuristic(self, name: str, goals: list[int]) -> Heuristic:
        return self.transitions.moves.heuristic(name, self.transitions.prices, goals)

    def named_heuristic(self, name: str, query: Query) -> Heuristic:
        size, shortcuts = self.codec.size, self._shortcuts
        direct = self._plain_heuristic(name, [goal % size for goal in query.goals])
        onward = (shortcuts.cost + estimates(direct, view(shortcuts.head))).min(initial=math.inf)
        entrances = self._plain_heuristic(name, shortcuts.tail.tolist()) if len(shortcuts.tail) else None
        return ByShortcut(size, direct, entrances, onward)

    def explain(self, query: Query) -> str:
        return self.obstacle() + ", and no link leads past" * bool(len(self.transitions.links.tail))

    nearest = Binding.nearest
