"""A maze as a graph of the places where something happens. Between two of them runs a straight corridor."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput, ClewError
from clew.model.query import Found, Query
from clew.search.arrays import Numbers
from clew.search.goals import Trace
from clew.spaces.graphs.codec import GraphCodec
from clew.spaces.graphs.edges import Edges
from clew.spaces.graphs.graph import Graph
from clew.spaces.graphs.labels import Labels, Whole
from clew.spaces.grids.grid import Grid


class Places(Labels):
    """Some cells of a grid, as labels."""

    def __init__(self, grid: Grid, numbers: Numbers) -> None:
        self.grid, self.cells = grid, Whole(numbers)

    def __len__(self) -> int:
        return len(self.cells)

    def find(self, label: Any) -> int | None:
        return self.cells.find(self.grid.codec.place(label, "node")) if label in self.grid else None

    def at(self, numbers: Numbers) -> list[Any]:
        return self.grid.codec.nodes_at(self.cells.array_at(numbers))

    def array_at(self, numbers: Numbers) -> NDArray[Any]:
        return self.grid.codec.array_of(self.cells.array_at(numbers))


class JunctionCodec(GraphCodec):
    """Its nodes are written as the maze writes them."""

    kind = "graph of junctions"
    labels: Places

    def parse(self, text: str) -> Any:
        return self.labels.grid.codec.parse(text)

    def format(self, node: Any) -> str:
        return self.labels.grid.codec.format(node)

    def to_json(self, node: Any) -> Any:
        return self.labels.grid.codec.to_json(node)


def leftturn(query: Query) -> Found:
    """Follow the wall from cell to cell, and keep the cells that are nodes."""
    labels: Any = query.codec.labels  # type: ignore[attr-defined]
    cells, maze = labels.cells.array_at(query.codec.every()), labels.grid
    ends = {name: cells[getattr(query, name)].tolist() for name in ("starts", "goals", "avoid")}
    trace = Trace()
    walk = query.but(space=maze, binding=maze.binding, trace=trace, **ends)
    found = maze.binding.methods["leftturn"].run(walk)

    def nodes_among(numbers: Numbers) -> Numbers:
        return np.asarray(cells.searchsorted(numbers[np.isin(numbers, cells)]), np.int32)

    passed = nodes_among(trace.numbers())
    if query.trace is not None:
        for node in passed.tolist():
            query.trace.note(node)
    return Found(None if found.path is None else nodes_among(found.path), len(passed), False, found.cut_off)


def _unless_one_start(query: Query) -> str | None:
    return None if len(query.starts) == 1 and query.test is None else "wall following needs one start and a goal"


class Junctions(Graph[tuple[int, ...]]):
    """Corners, junctions and dead ends, and the maze's own start and goal. A node is `(row, column)`."""

    kind, codec_type = JunctionCodec.kind, JunctionCodec

    def __init__(self, maze: Grid) -> None:
        if not maze.binding.transitions.uniform:
            raise BadInput("only a maze in which every step costs the same has corridors to shorten")
        is_open, row = maze.cells.padded.view(bool).reshape(-1), maze.moves.strides[0]
        north, east, south, west = (np.roll(is_open, -offset) for offset in (-row, 1, row, -1))
        notable = is_open & ~((north == south) & (east == west) & (north != east))
        notable[[maze.codec.number(end, "end") for end in (maze.start, maze.goal) if end is not None]] = True
        cells = np.flatnonzero(notable).astype(np.int32)
        # A corridor that leaves eastward ends at the next node in reading order; southward, at the next in its column.
        by_column = np.argsort((cells % row).astype(np.min_scalar_type(row)), kind="stable")
        eastward, southward = np.flatnonzero(east[cells]), np.flatnonzero(south[cells[by_column]])
        tails = np.concatenate([eastward, by_column[southward]], dtype=np.int32, casting="unsafe")
        heads = np.concatenate([eastward + 1, by_column[southward + 1]], dtype=np.int32, casting="unsafe")
        lengths = cells[heads] - cells[tails]
        lengths[len(eastward) :] //= row
        costs = lengths if maze.cells.cheapest == 1 else lengths * maze.binding.transitions.plain(maze.cells.cheapest)
        super().__init__(Edges(Places(maze, cells), tails, heads, costs, False), positions=maze.codec.indices_of(cells))
        self.maze, self.start, self.goal, self.notes = maze, maze.start, maze.goal, maze.notes
        self.binding.heuristics = "manhattan", "euclidean"
        follower = maze.binding.methods["leftturn"].but(
            run=leftturn, stepwise=False, refusal=_unless_one_start, compared=lambda query: True
        )
        self.binding.methods = {**self.binding.methods, "leftturn": follower}

    def missing(self, end: str) -> ClewError:
        return self.maze.missing(end)
