"""The grid as a space: cells, a neighbourhood, a cost model and coordinates, each chosen apart from the others."""

import copy
import math
from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import flag, option, quote
from clew.model.public import Name
from clew.model.query import Request
from clew.model.space import Space
from clew.search.arrays import Costs
from clew.search.deadline import Deadline
from clew.search.steps import Steps
from clew.spaces.grids import changes
from clew.spaces.grids.binding import GridBinding
from clew.spaces.grids.cells import Cell, Cells, inside, take_cells, take_legend, walls_of
from clew.spaces.grids.codec import GridCodec
from clew.spaces.grids.coordinates import Coordinates
from clew.spaces.grids.costs import CostModel
from clew.spaces.grids.distances import GridDistances
from clew.spaces.grids.neighbourhoods import Neighbourhood, square
from clew.spaces.grids.route import GridRoute
from clew.spaces.grids.transitions import GridTransitions

UNINDEXED_TURNS = "it has no index, because turns cost something; queries search it as before"


class Grid(Space[tuple[Any, ...]]):
    """Cells in two or three dimensions. A node is `(row, column)`, or `(layer, row, column)`.

    In a boolean array True is open. In a numeric one each value is the cost of crossing that cell, and `inf`, NaN
    and masked cells are walls; an array that holds a 0 needs `wall=`. In text `#` is wall, `.` is floor, a digit is
    a cost, and `S` and `G` are the start and goal. `wall` may hold several values, and `costs` is a legend for
    characters or for numbered tiles, such as `{"~": 3}`. The cells are copied.

    A step costs its length times the mean of its two cells or, with `charge="entry"`, times the cell entered.
    A diagonal step needs the cells beside it open, unless `cut_corners`. `cell_size` is a cell's side, or one
    for each axis. `clearance` is the radius of a robot or unit, in the same measure: the cells where it would
    overlap a wall count as walls.

    `hex` makes the cells hexagons, in the layout "odd-r", "even-r", "odd-q" or "even-q". `diagonal_cost` is what a
    diagonal step counts as, in straight ones. `turn_cost` is charged for a right angle, and in proportion for other
    turns. `links` is `{(cell, cell): cost}`, for stairs and portals; each leads both ways unless the way back is
    listed too.

    With rasterio's `transform` and a `crs`, the grid is a map: a node is `(x, y)`, and a cost is for each metre.

    >>> import clew
    >>> clew.route(Grid(["S.#", "#.G"])).nodes
    [(0, 0), (0, 1), (1, 1), (1, 2)]
    """

    internal = "cells bare moves model coordinates binding_type portals unmapped assemble but moving itemised"

    kind = "grid"
    binding: GridBinding
    binding_type = GridBinding
    hex: str | None = None
    diagonal_cost: float | None = None
    turn_cost: float = 0
    portals = Steps.of([])  # the links, by the numbers of their cells
    unmapped: NDArray[np.bool_] | None = None  # the cells of a robot's map that it has not seen
    route_type: type[GridRoute] = GridRoute
    distances_type: type[GridDistances] = GridDistances

    def __init__(
        self,
        cells: Any,
        diagonal: bool = False,
        wall: Any = None,
        *,
        cut_corners: bool = False,
        charge: Literal["mean", "entry"] = "mean",
        cell_size: float | Sequence[float] = 1,
        clearance: float = 0,
        costs: Mapping[Any, float] | None = None,
        transform: Any = None,
        crs: Any = None,
        hex: Literal["odd-r", "even-r", "odd-q", "even-q"] | None = None,
        diagonal_cost: float | None = None,
        turn_cost: float | None = None,
        links: Mapping[tuple[Any, Any], float] | None = None,
    ) -> None:
        if not (isinstance(clearance, int | float | np.number) and 0 <= clearance < 1e100):
            raise BadInput(f"{option('clearance')} is a radius of 0 or more, not {quote(clearance)}")
        legend = {} if costs is None else take_legend(costs)
        self.bare = take_cells(cells, wall, legend)  # before the walls are thickened by the clearance
        self.shape: Cell = self.bare.shape
        self.coordinates, sides = Coordinates(self.shape), None
        if transform is not None or crs is not None:
            cell_size, sides = self._lay_on_map(transform, crs, cell_size, clearance)
        self.diagonal, self.cut_corners = flag("diagonal", diagonal), flag("cut_corners", cut_corners)
        self.cell_size, self.clearance = _sides(cell_size, len(self.shape)), clearance
        self.start, self.goal = self.bare.start, self.bare.goal
        self.cells = changes.thickened(self.bare, clearance, self.cell_size) if clearance else self.bare
        self.moves: Neighbourhood = square(self.cells.padded.shape, self.diagonal, self.cut_corners, self.cell_size)
        self.model = CostModel(self.bare, wall, charge)
        if sides is not None and sides.ndim > 1:
            from clew.spaces.grids.ground import Ground

            self.model = Ground(self.bare, wall, charge, self.moves, sides)
        self.model.legend = legend
        self.assemble()
        if hex is not None and diagonal:
            raise BadInput(f"a hexagon has no diagonal steps; leave out {option('diagonal', True)}")
        if not (hex is None and diagonal_cost is None and turn_cost is None and links is None):
            vars(self).update(vars(self.moving(hex=hex, diagonal_cost=diagonal_cost, turn_cost=turn_cost, links=links)))

    def _lay_on_map(self, transform: Any, crs: Any, cell_size: Any, clearance: float) -> tuple[Sequence[float], Costs]:
        """Take a map's coordinates. Return the sides of the smallest cells, and those of all."""
        from clew.spaces.grids.ground import least_sides
        from clew.spaces.grids.maps import georeference

        if not np.array_equal(cell_size, 1):
            raise BadInput(f"the transform gives the size of a cell; leave out {option('cell_size')}")
        self.coordinates = place = georeference(transform, crs, self.shape)
        self.kind, self.notes = "map", place.notes
        return least_sides(place.sides, clearance), place.sides

    def assemble(self) -> None:
        """Put the parts together. Nothing that was worked out for other parts survives this."""
        names = self.kind, self.cells, self.bare, self.clearance, self.moves, self.coordinates
        steps = self.cells, self.moves, self.model
        if self.turn_cost:
            from clew.spaces.grids.turns import TurningBinding, TurningCodec, TurningTransitions

            turning = TurningTransitions(*steps, self.portals, self.coordinates.wraps, self.turn_cost)
            self.binding = TurningBinding(TurningCodec(*names), turning)
        elif len(self.portals.tail) or self.coordinates.wraps:
            from clew.spaces.grids.links import LinkedBinding, LinkedTransitions

            linked = LinkedTransitions(*steps, self.portals, self.coordinates.wraps)
            self.binding = LinkedBinding(GridCodec(*names), linked)
        else:
            self.binding = self.binding_type(GridCodec(*names), GridTransitions(*steps))
        self.binding.codec.unmapped = self.unmapped

    def moving(self, **ways: Any) -> Self:
        """Return the same grid with some of `hex`, `diagonal_cost`, `turn_cost` and `links`."""
        from clew.spaces.grids.ways import parts_for

        return self.but(**parts_for(self, **ways))

    def but(self, **parts: Any) -> Self:
        """Return the same grid with some other parts."""
        other = copy.copy(self)
        vars(other).update(parts)
        if UNINDEXED_TURNS in other.notes:  # it speaks of one set of steps, as an index does
            other.notes = tuple([note for note in other.notes if note != UNINDEXED_TURNS])
        other.assemble()
        if other.binding.transitions.size == self.binding.transitions.size:
            other.binding.transitions.pool = self.binding.transitions.pool
        return other

    def bind(self, request: Request) -> GridBinding:
        return self.binding.at_any_angle if request.any_angle else self.binding

    def prepared(self, workers: int, deadline: Deadline) -> Self:
        from clew.spaces.grids.index import add_index

        steps = self.binding.transitions
        if steps.index or steps.subgoal_index or steps.landmarks:
            return self
        other = self.but()
        if self.turn_cost:
            other.notes += (UNINDEXED_TURNS,)
        else:
            add_index(other.binding, workers, deadline)
        return other

    def save(self, path: Name) -> None:
        """Save the grid, with its index if it is prepared, as a `.clew` file that `read` opens."""
        resolve_name("clew.spaces.grids.stored:save")(self, path)

    def snapping(self) -> Self:
        other = copy.copy(self)
        other.binding = self.binding.snapping()
        return other

    @staticmethod
    def from_elevation(
        heights: Any,
        cell_size: float | Sequence[float] | None = None,
        *,
        max_slope: float | None = None,
        friction: Any = None,
        diagonal: bool = True,
        **options: Any,
    ) -> "Grid":
        """Make terrain, on which a cost is a walking time in seconds by Tobler's function.

        Heights and `cell_size` are in metres; NaN and masked cells are walls. No step climbs or drops more steeply
        than `max_slope`, in degrees. `friction` multiplies the time in each cell. `options` are `cut_corners`,
        `clearance`, `turn_cost`, `links`, and a `transform` and `crs` in the place of `cell_size`.

        >>> import clew
        >>> round(clew.route(Grid.from_elevation([[0, 5, 20]], cell_size=100), (0, 0), (0, 2)).cost)
        206
        """
        from clew.spaces.grids.ground import Tobler, take_heights

        if options.keys() & {"wall", "charge", "costs"}:
            raise BadInput(
                "terrain takes no wall=, costs= or charge=; mask the cells that are walls, or set them to NaN"
            )
        if cell_size is None and "transform" not in options:
            raise BadInput(f"slopes depend on the size of a cell; give {option('cell_size')} in metres")
        ways = {name: options.pop(name) for name in ("hex", "diagonal_cost", "turn_cost", "links") if name in options}
        grid = Grid(take_heights(heights), diagonal, cell_size=1 if cell_size is None else cell_size, **options)
        model = Tobler(grid.cells, grid.moves, getattr(grid.coordinates, "sides", np.array(grid.cell_size)), max_slope)
        notes = "costs are walking times in seconds", *grid.notes
        grid = grid.but(model=model, kind="map" if grid.kind == "map" else "terrain", notes=notes)
        return (grid if friction is None else grid._with_friction(friction)).moving(**ways)

    def _with_friction(self, friction: Any) -> Self:
        from clew.spaces.grids.ground import with_friction

        model: Any = copy.copy(self.model)
        bare, model.friction = with_friction(self.bare, friction)
        return self._refilled(bare, model)

    def _refilled(self, bare: Cells, model: CostModel) -> Self:
        cells = changes.thickened(bare, self.clearance, self.cell_size) if self.clearance else bare
        return self.but(bare=bare, cells=cells, model=model)

    def with_costs(self, costs: Any) -> Self:
        """Return this grid with an array of new `costs`, in the same coordinates. Walls stay, and `inf` adds more.

        >>> Grid([".#."]).with_costs([[2, 2, 5]]).costs.tolist()
        [[2.0, inf, 5.0]]
        """
        bare = changes.repriced(
            self.bare, self.cells, costs, math.inf if math.inf in walls_of(self.model.wall) else None
        )
        if not self.model.heights:
            return self._refilled(bare, self.model)
        from clew.spaces.grids.ground import BEST_PACE

        return self._with_friction(Grid(bare).costs / np.float64(BEST_PACE))

    def with_cells(self, cells: Any, cost: Any = math.inf) -> Self:
        """Return this grid with new costs in some cells, `inf` or False for a wall. This one stays as it is.

        `cells` is a dict of costs. Or it is a mask, a list or a Shapely geometry, whose cells all get one `cost`.

        >>> Grid(["..."]).with_cells({(0, 1): False}).open
        array([[ True, False,  True]])
        """
        if isinstance(cells, Mapping):
            numbers = np.array([self.codec.place(node, "cell") for node in cells], np.int32)
            values = [self.model.value_of(value, f"cell {self.codec.format(node)}") for node, value in cells.items()]
        else:
            numbers, values = self.binding.codec.covered(cells), [self.model.value_of(cost, "each cell")]
        if not len(numbers):
            return self
        bare = now = changes.changed(self.bare, numbers, values)
        if self.model.heights:
            bare = now = bare._replace(cheapest=self.bare.cheapest)
        if self.clearance:
            now = changes.rethickened(bare, self.cells, self.codec.indices_of(numbers), self.clearance, self.cell_size)
        other = self.but(bare=bare, cells=now)
        if "bits" in vars(self.binding) and now.plain and not self.clearance:
            other.binding.inherit_bits(self.binding.bits, numbers)
        return other

    def nodes_in(self, cells: Any) -> list[tuple[Any, ...]]:
        """Return the node in each of some cells, which are given as `Route.indices` gives them.

        >>> Grid(["..", ".."]).nodes_in([[1, 0]])
        [(1, 0)]
        """
        return list(zip(*self.coordinates.points(np.reshape(cells, (-1, len(self.shape)))).T.tolist(), strict=True))

    def cells_of(self, nodes: Sequence[Any]) -> NDArray[Any]:
        """Return the indices of the cell that each of some nodes lies in, one a row."""
        return self.codec.indices_of(np.array([self.codec.place(node, "node") for node in nodes], np.int32))

    def itemised(self, cells: Any, cost: Any) -> Mapping[Any, Any]:
        """Return what `with_cells` was given as a dict."""
        if isinstance(cells, Mapping):
            return cells
        return dict.fromkeys(self.codec.nodes_at(self.binding.codec.covered(cells)), cost)

    @property
    def open(self) -> NDArray[np.bool_]:
        """True where a cell is not a wall."""
        return self.cells.open

    @property
    def costs(self) -> NDArray[Any]:
        """The cost of each cell, `inf` for a wall. On terrain it is the best pace, in seconds a metre."""
        if (friction := getattr(self.model, "friction", None)) is not None:
            return np.where(self.open, inside(friction) * (self.cells.cheapest / friction.min()), np.inf)
        alike = self.cells.plain or self.model.heights
        return np.where(self.open, self.cells.cheapest, np.inf) if alike else inside(self.cells.padded)

    @property
    def links(self) -> dict[tuple[Any, Any], float]:
        """The cost of each link, in each direction that it leads."""
        ends = zip(*map(self.codec.nodes_at, (self.portals.tail, self.portals.head)), strict=True)
        return dict(zip(ends, self.portals.cost.tolist(), strict=True))

    @property
    def relief(self) -> NDArray[Any] | None:
        """The height of each cell, `inf` where it is unknown, if this grid is terrain."""
        return inside(self.cells.padded) if self.model.heights else None

    def __repr__(self) -> str:
        shape = " x ".join(f"{side:,}" for side in self.shape)
        return f"<{self.kind.capitalize()} of {shape} cells, {len(self.moves.offset)} neighbours>"


def _sides(cell_size: Any, axes: int) -> tuple[float, ...]:
    try:
        sides = tuple(map(float, cell_size)) if hasattr(cell_size, "__iter__") else (float(cell_size),) * axes
    except (TypeError, ValueError):
        sides = ()
    if len(sides) != axes or not all(1e-12 <= side <= 1e12 for side in sides):
        raise BadInput(f"{option('cell_size')} is a length from 1e-12 to 1e12, or one for each of the {axes} axes")
    return sides
