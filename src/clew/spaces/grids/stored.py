"""A grid in a `.clew` file. It is rebuilt from its cells and its rules, so that no table of moves need be trusted."""

import json
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files import store
from clew.files.output import format_of
from clew.files.store import Stored
from clew.model.public import Name
from clew.search.arrays import DEAREST_STEP
from clew.search.hierarchy.index import Hierarchy
from clew.search.landmarks import COLUMNS, Landmarks
from clew.search.steps import Steps
from clew.spaces.graphs.stored import restore_arcs, store_arcs
from clew.spaces.grids.cells import Cells, inside, take_legend, with_border
from clew.spaces.grids.grid import Grid
from clew.spaces.grids.ground import Ground, Tobler
from clew.spaces.grids.index import SubgoalIndex, subgoals_of
from clew.spaces.grids.maps import MapCoordinates
from clew.spaces.grids.ways import parts_for

Facts = dict[str, Any]
Arrays = dict[str, NDArray[Any]]

NUMBER, NOTHING = (int, float), type(None)
WAYS = "hex", "diagonal_cost", "turn_cost"
RULES: dict[str, type | tuple[type, ...]] = {  # the arguments of `Grid` that it keeps under the same names
    "diagonal": bool,
    "cut_corners": bool,
    "cell_size": list,
    "clearance": NUMBER,
}


def save(grid: Grid, path: Name) -> None:
    """Write a grid, with its index if it has one."""
    format_of(path, [".clew"])  # any other name would promise a picture or an array
    store.save(path, "grid", *describe(grid))


def restore(stored: Stored) -> Grid:
    """Return the grid in a file."""
    grid = Grid.__new__(Grid)
    rebuild(grid, stored)
    finish(grid, stored)
    return grid


def describe(grid: Grid) -> tuple[Facts, Arrays]:
    """Return all that makes a grid."""
    model, coordinates, transitions = grid.model, grid.coordinates, grid.binding.transitions
    facts = {name: getattr(grid, name) for name in (*RULES, *WAYS, "kind", "notes", "start", "goal")}
    facts |= {"cheapest": grid.bare.cheapest, "whole": grid.bare.whole, "charge": model.charge}
    facts |= {"wall": json.dumps(model.wall, default=_as_plain), "meanings": model.meanings}  # a wall may be `inf`
    arrays: Arrays = {"cells": inside(grid.bare.padded.view(np.uint8) if grid.bare.plain else grid.bare.padded)}
    arrays |= {f"links.{name}": getattr(grid.portals, name) for name in ("tail", "head", "cost")}
    facts["legend"] = json.dumps([*model.legend.items()], default=_as_plain)
    if grid.unmapped is not None:
        arrays["unmapped"] = grid.unmapped.view(np.uint8)
    if isinstance(model, Ground):
        arrays["lengths"] = model.lengths
    if isinstance(model, Tobler):
        facts["max_slope"] = model.max_slope
        arrays |= {} if model.friction is None else {"friction": model.friction}
    if isinstance(coordinates, MapCoordinates):
        arrays["to_map"], facts["crs"] = (
            coordinates.to_map,
            None if coordinates.crs is None else coordinates.crs.to_wkt(),
        )
    if index := transitions.subgoal_index.hierarchy if transitions.subgoal_index else transitions.index:
        arrays |= store_arcs(index.arcs) | index.to_store()
    if transitions.landmarks:
        arrays["landmarks"], facts["landmarks.scale"] = transitions.landmarks
    return json.loads(json.dumps(facts, default=_as_plain)), arrays


def _as_plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    return list(value) if isinstance(value, set | frozenset | range) else float(value)


def rebuild(grid: Grid, stored: Stored) -> None:
    """Give a blank grid the cells, moves, costs and map coordinates in a file."""
    rules = {name: stored.fact(name, kind) for name, kind in RULES.items()}
    try:
        wall = json.loads(stored.fact("wall", str))
        Grid.__init__(grid, _cells(stored), wall=wall, charge=stored.fact("charge", str), **rules)
        if "lengths" in stored:
            grid.model = _ground(grid, stored)
        vars(grid).update(parts_for(grid, *(stored.fact(name, object) for name in WAYS)), portals=_links(grid, stored))
        floor, zero = map(float, stored.fact("meanings", list))
        stored.require(0 <= floor <= DEAREST_STEP and 0 <= zero <= 1)
        grid.model.meanings = floor, zero
        if "to_map" in stored:
            grid.coordinates = _map_coordinates(grid, stored)
        grid.model.legend = take_legend(dict(json.loads(stored.fact("legend", str))))
        if "unmapped" in stored:
            grid.unmapped = stored.array("unmapped", np.uint8, *grid.shape).astype(bool)
    except (ValueError, TypeError, RecursionError):
        raise BadInput(store.DAMAGED) from None
    grid.kind, grid.notes = stored.fact("kind", str), tuple(map(str, stored.fact("notes", list)))


def _cells(stored: Stored) -> Cells:
    axes = len(stored.fact("cell_size", list))
    values, cheapest = stored.array("cells", None, *[None] * axes), stored.fact("cheapest", NUMBER)
    stored.require(axes in (2, 3) and values.size and 0 <= cheapest <= DEAREST_STEP)
    if values.dtype == np.uint8:
        stored.require(values.max() <= 1 and "max_slope" not in stored)
        return Cells(with_border(values, np.uint8, 0), float(cheapest), stored.fact("whole", bool))
    least = -1e30 if "max_slope" in stored else cheapest  # a higher `cheapest` would make heuristics overestimate
    stored.require(values.dtype in (np.float32, np.float64) and values.min() >= least)
    stored.require(float(values.max(initial=0, where=values < math.inf)) <= DEAREST_STEP)
    return Cells(with_border(values, values.dtype, math.inf), float(cheapest), stored.fact("whole", bool))


def _links(grid: Grid, stored: Stored) -> Steps:
    cost = stored.within("links.cost", float, 0, DEAREST_STEP)
    tail, head = (
        stored.within(f"links.{end}", np.int32, 0, grid.codec.size - 1, len(cost)) for end in ("tail", "head")
    )
    return Steps(tail, head, cost, np.zeros_like(tail))


def _ground(grid: Grid, stored: Stored) -> Ground:
    stored.require(len(grid.shape) == 2)
    sides = np.array(grid.cell_size)
    if "max_slope" in stored:
        terrain = Tobler(grid.cells, grid.moves, sides, stored.fact("max_slope", (*NUMBER, NOTHING)))
        if "friction" in stored:
            terrain.friction = stored.within("friction", float, 1e-12, 1e12, *grid.cells.padded.shape)
        model: Ground = terrain
    else:
        model = Ground(grid.bare, grid.model.wall, grid.model.charge, grid.moves, sides)
    model.lengths = stored.within("lengths", float, 1e-13, 1e13, *model.lengths.shape)
    return model


def _map_coordinates(grid: Grid, stored: Stored) -> MapCoordinates:
    stored.require(len(grid.shape) == 2)
    if (crs := stored.fact("crs", (str, NOTHING))) is not None:
        from rasterio.crs import CRS

        crs = CRS.from_wkt(crs)
    return MapCoordinates(grid.shape, stored.within("to_map", float, -1e100, 1e100, 2, 3), crs)


def finish(grid: Grid, stored: Stored) -> None:
    """Put the parts of a rebuilt grid together, and give it its ends and its index."""
    grid.assemble()
    ends = [stored.fact(name, (list, NOTHING)) for name in ("start", "goal")]
    stored.require(all(end is None or end in grid.codec for end in ends))
    grid.start, grid.goal = (end and tuple(end) for end in ends)
    transitions = grid.binding.transitions
    if "landmarks" in stored:
        stored.require(0 < (scale := stored.fact("landmarks.scale", float)) < 1e290)
        transitions.landmarks = Landmarks(
            stored.within("landmarks", np.float32, -1, 1, transitions.size, COLUMNS), scale
        )
    if "index.rank" not in stored:
        return
    stored.require(not grid.turn_cost)
    subgoals = subgoals_of(transitions)
    size = transitions.size if subgoals is None else len(subgoals.cells) + 1
    arcs = restore_arcs(stored, size, len(stored.array("arcs.edge", np.int32)))
    hierarchy = Hierarchy.restore(stored, arcs)
    if subgoals is None:
        transitions.index = hierarchy
    elif hierarchy:
        stored.require(arcs.head[:-1].max(initial=-1) < size - 1)  # the spare node stands for no cell
        transitions.subgoal_index = SubgoalIndex(subgoals, hierarchy)
