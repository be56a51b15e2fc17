"""Grids and mazes. A scene's unit is one cell."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

import clew
from clew.errors import BadInput
from clew.messages import count, quote
from clew.web import limits
from clew.web.adapters.adapter import GENERAL, Adapter, Guess, Points
from clew.web.code import End
from clew.web.wire import Fields
from clew.web.work import Point

WIDEST_WASH = 2100  # cells; the costs on a larger grid are shown in blocks
LONG = 10_000  # steps of a route, from which it pays to send fewer
WAYS_TO_MOVE = "diagonal", "cut_corners", "hex", "diagonal_cost", "turn_cost"
Cells = NDArray[np.intp]  # a row and a column in each row


class Brush(NamedTuple):
    """Something to paint, which costs so many times as much as the cheapest floor."""

    name: str
    label: str
    factor: float


class GridAdapter(Adapter):
    """A flat grid."""

    kind = "grid"
    noun = "cell"
    brushes: ClassVar[list[Brush]] = [
        Brush("wall", "Wall", math.inf),
        Brush("mud", "Mud, at 3 times the cost", 3),
        Brush("swamp", "Swamp, at 9 times the cost", 9),
        Brush("floor", "Erase", 1),
    ]
    unit = 1.0  # the side of a cell in the scene

    def __init__(self, space: Any, unpainted: Self | None = None) -> None:
        super().__init__(space)
        self.unpainted = unpainted or self
        self.rows, self.columns = map(int, space.shape)
        self.size = self.bulk = self.rows * self.columns
        limits.check(self.size, limits.CELLS, "cells")

    @staticmethod
    def suits(space: Any) -> bool:
        return isinstance(space, clew.Grid) and len(space.shape) == 2

    @cached_property
    def open(self) -> NDArray[np.bool_]:
        """True where a cell is not a wall."""
        return np.asarray(self.space.open)

    @cached_property
    def cost_range(self) -> tuple[float, float]:
        """The costs of the cheapest and the dearest cell."""
        costs = self.space.costs
        dearest = float(costs.max(where=self.open, initial=0))
        return (float(costs.min()), dearest) if self.open.any() else (1, 1)

    def drawing(self) -> Fields:
        brushes = [{"name": name, "label": label, "shade": self.brush_shade(by)} for name, label, by in self.brushes]
        layer = {"type": "cells", "columns": self.columns, "rows": self.rows, "unit": self.unit} | self.ground()
        links = [cell for pair in self.space.links for cell in pair]
        return {
            "size": [self.columns * self.unit, self.rows * self.unit],
            "layers": [layer | ({"links": self.points(links)} if links else {})],
            "caption": f"{self.columns:,} \N{MULTIPLICATION SIGN} {self.rows:,} cells",
            "brushes": [] if links else brushes,  # an array of the painted cells would not hold the links
        }

    def ground(self) -> Fields:
        """Return a `palette` with a bit for each cell, or with `shades` from 1 to 255; a wall is 0."""
        cheapest, dearest = self.cost_range
        if cheapest == dearest:
            return {"palette": "costs", "bits": np.packbits(self.open)}
        return {"palette": "costs", "shades": self._shades(self.space.costs / (cheapest or dearest / 255))}

    def brush_shade(self, factor: float) -> int:
        """Return the shade that a brush leaves."""
        return int(self._shades(np.array([factor]))[0])

    def _shades(self, factors: NDArray[Any]) -> NDArray[np.uint8]:
        cheapest, dearest = self.cost_range
        span = math.log(max(dearest / cheapest if cheapest else 255, 9))
        return np.where(factors < np.inf, 1.5 + 254 * np.log(np.maximum(factors, 1)) / span, 0).astype(np.uint8)

    def methods(self) -> list[str]:
        if self.space.links or self.space.turn_cost:
            return GENERAL
        return GENERAL + ["jps"] * bool(self.space.diagonal and self.space.diagonal_cost is None) + ["leftturn"]

    def views(self) -> list[str]:
        return super().views() + ["agents"] * (self.kind in ("grid", "map") and not self.space.turn_cost)

    # Between nodes, cells and points

    def centres(self, cells: Cells) -> Points:
        """Return the middles of some cells."""
        return ((cells[:, ::-1] + 0.5) * self.unit).astype(np.float32)

    def points(self, nodes: Sequence[Any]) -> Points:
        return self.centres(self.space.cells_of(nodes))

    @cached_property
    def usual_ends(self) -> tuple[Any, Any]:
        if self.unpainted is not self:
            return self.unpainted.usual_ends
        if self.space.start is not None or self.space.goal is not None or not self.open.any():
            return self.space.start, self.space.goal
        joined = self.open if self.open.all() else _largest_part(self.open)
        wanted = self.centres(np.multiply(joined.shape, [(0.5, 0.2), (0.5, 0.8)]).astype(np.intp))
        start, goal = (self._nearest(joined, point) for point in wanted)
        return start, goal

    def node_near(self, point: Point) -> Any:
        return self._nearest(self.open, point)

    def nodes_at(self, places: NDArray[Any]) -> list[Any]:
        return list(self.space.nodes_in(np.column_stack(np.divmod(places, self.columns))))

    def cell_near(self, point: Point) -> Any:
        """Return a row and a column that are at most one off those at a point."""
        return np.array(point[::-1]) / self.unit

    def _nearest(self, wanted: NDArray[np.bool_], point: Point) -> Any:
        """Look in ever larger squares round a point."""
        place, radius = np.clip(self.cell_near(point), 0, np.array(wanted.shape) - 0.5), 1
        while radius < 4 * max(self.open.shape):
            top, left = corner = np.maximum(place.astype(int) - radius, 0)
            bottom, right = place.astype(int) + radius + 1
            if len(cells := np.argwhere(wanted[top:bottom, left:right]) + corner):
                return self.space.nodes_in(cells[[np.hypot(*(self.centres(cells) - point).T).argmin()]])[0]
            radius *= 2
        raise BadInput("there is no open cell left; erase some of the walls")

    def usable(self, node: Any) -> Any:
        return node if self.open[tuple(self.space.cells_of([node])[0])] else self.node_near(self.points([node])[0])

    def spelled(self, nodes: list[Any]) -> list[End]:
        if self.unpainted is self:
            return super().spelled(nodes)
        cells = self.space.cells_of(nodes).tolist()  # a painted grid is saved as its bare cells
        return [End((row, column), f"{column},{row}") for row, column in cells]

    # Results

    def line(self, route: clew.Route, pixel: float = 0) -> Points:
        cells = route.indices
        if pixel > self.unit and len(cells) > LONG:
            return self.centres(np.vstack([cells[:: int(6 * pixel / self.unit)], cells[-1:]]))
        steps, turns = np.diff(cells, axis=0), np.ones(len(cells), bool)
        turns[1:-1] = (steps[1:, 0] != steps[:-1, 0]) | (steps[1:, 1] != steps[:-1, 1])
        return self.centres(cells[turns])

    def marks(self, nodes: list[Any]) -> NDArray[Any]:
        return self._numbered(self.space.cells_of(nodes))

    def explored(self, route: clew.Route) -> NDArray[Any]:
        return self.marks([]) if (cells := route.explored_indices) is None else self._numbered(cells)

    def _numbered(self, cells: Cells) -> NDArray[np.uint32]:
        return (cells[:, 0] * self.columns + cells[:, 1]).astype(np.uint32)

    def summary(self, route: clew.Route) -> Fields:
        steps = count(route.steps, "step")
        return {"headline": steps, "detail": ""} if route.cost == route.steps else super().summary(route)

    def shown_costs(self, reached: clew.Distances) -> NDArray[Any]:
        costs, block = np.asarray(reached), self.block
        for axis in (0, 1) if block > 1 else ():
            costs = np.minimum.reduceat(costs, np.arange(0, costs.shape[axis], block), axis)
        return costs

    def wash(self, reached: clew.Distances, shades: NDArray[np.uint8]) -> Fields:
        rows, columns = shades.shape
        layout = {"columns": columns, "rows": rows, "unit": self.unit * self.block}
        return {"type": "cells", "palette": "heat", "shades": shades} | layout

    @property
    def block(self) -> int:
        """The cells a side that share one shade of a wash."""
        return math.ceil(max(self.rows, self.columns) / WIDEST_WASH)

    def inflated_guess(self, start: Any, goal: Any, factor: float) -> Guess:
        """The Manhattan or the octile distance, at the cost of the cheapest cell."""
        first, second = (factor * rate for rate in self.unpainted.rates)
        cheapest = self.unpainted.cost_range[0]
        slant = min((self.space.diagonal_cost or math.sqrt(2)) - 1, 1) if self.space.diagonal else 1

        def guess(node: Any) -> float:
            a, b = first * abs(node[0] - goal[0]), second * abs(node[1] - goal[1])
            return float(max(a, b) + slant * min(a, b))

        # A painted grid is saved as its bare cells, which are then its nodes.
        spelled = self.rates if self.unpainted is self else np.multiply(cheapest, self.space.cell_size)
        a, b = (f"{float(factor * rate)!r} * abs(node[{axis}] - goal[{axis}])" for axis, rate in enumerate(spelled))
        total = f"max(a, b) + {slant!r} * min(a, b)" if self.space.diagonal else "a + b"
        return guess, f"def guess(node):\n    a = {a}\n    b = {b}\n    return {total}"

    @cached_property
    def rates(self) -> list[float]:
        """The least that one unit of each of a node's coordinates costs. Those may be pixels, metres or degrees."""
        last = np.maximum([self.rows - 1, self.columns - 1], 1)
        corner, *others = self.space.nodes_in(np.minimum([[0, 0], *np.diag(last)], [self.rows - 1, self.columns - 1]))
        strides = np.subtract(others, corner) / last[:, None]  # how the coordinates change from cell to cell
        rates = self.cost_range[0] * np.divide(self.space.cell_size, [math.hypot(*stride) or 1 for stride in strides])
        return [float(f"{rate:.4g}") for rate in (rates[::-1] if abs(strides[0, 1]) > abs(strides[0, 0]) else rates)]

    # Painting

    def painted(self, brushes: dict[int, str]) -> Adapter:
        if not self.brushes:
            return super().painted(brushes)
        costs = self.unpainted.paints
        for name in set(brushes.values()) - costs.keys():
            raise BadInput(f"this {self.kind} has no brush called {quote(name)}")
        cells = np.column_stack(np.divmod(np.fromiter(brushes, np.intp, len(brushes)), self.columns))
        values = [costs[name] for name in brushes.values()]
        return type(self)(
            self.space.with_cells(dict(zip(self.space.nodes_in(cells), values, strict=True))), self.unpainted
        )

    @cached_property
    def paints(self) -> dict[str, Any]:
        """What `with_cells` is given for each brush. In a grid whose walls are ones, that is False for floor."""
        paints: dict[str, Any] = {brush.name: brush.factor * (self.cost_range[0] or 1) for brush in self.brushes}
        tried = self.space.with_cells({self.space.nodes_in([[0, 0]])[0]: paints["floor"]})
        return paints if tried.open[0, 0] else paints | {"floor": False}

    def array(self) -> NDArray[Any]:
        return self.open if self.cost_range == (1, 1) else np.asarray(self.space.costs)

    def array_options(self) -> Fields:
        options = {name: getattr(self.space, name) for name in WAYS_TO_MOVE if getattr(self.space, name)}
        return options | ({} if max(self.space.cell_size) == 1 else {"cell_size": max(self.space.cell_size)})


def _largest_part(is_open: NDArray[np.bool_]) -> NDArray[np.bool_]:
    from scipy import ndimage

    parts = ndimage.label(is_open)[0]
    return np.asarray(parts == np.bincount(parts[is_open]).argmax())
