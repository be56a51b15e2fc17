"""Graphs, laid out by their positions or else by `Graph.layout`."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

import clew
from clew.errors import BadInput
from clew.messages import count
from clew.web import limits
from clew.web.adapters.adapter import GENERAL, Adapter, Guess, Points
from clew.web.code import End
from clew.web.wire import Fields
from clew.web.work import Point

SIDE = 1000  # of the scene
LABELLED = 20_000  # nodes or edges; beyond this they are drawn without their names or costs


class GraphAdapter(Adapter):
    """Nodes and edges."""

    kind = "graph"

    def __init__(self, space: Any) -> None:
        super().__init__(space)
        self.size = len(space.nodes)
        if not self.size:
            raise BadInput("this graph has no nodes to show")
        self.bulk = (self.size + space.edge_count) * limits.CELLS_A_NODE
        limits.check(space.edge_count, limits.EDGES, "edges")
        limits.check(self.size, limits.EDGES, "nodes")
        self._numbers = {node: number for number, node in enumerate(space.nodes)}

    @staticmethod
    def suits(space: Any) -> bool:
        return isinstance(space, clew.Graph)

    @cached_property
    def places(self) -> Points:
        """Where each node lies."""
        places = self.space.layout() * (1, -1)
        places -= places.min(axis=0)
        return np.asarray(places * (SIDE / (places.max() or 1)), np.float32)

    def drawing(self) -> Fields:
        edges = self.space.edges
        numbers = np.fromiter((self._numbers[node] for edge in edges for node in edge[:2]), np.uint32)
        layer = {"type": "network", "points": self.places, "edges": numbers, "directed": self.space.directed}
        if self.size <= LABELLED:
            layer["labels"] = [self.label(node) for node in self.space.nodes]
        if len(edges) <= LABELLED:
            onward = {tail: self.space.successors(tail) for tail in {edge[0] for edge in edges}}
            costs = [self.cost_text(onward[tail].get(head, np.inf)) for tail, head, *_ in edges]
            layer |= {} if set(costs) == {"1"} else {"costs": costs}
        caption = f"{count(self.size, 'node')}, {count(self.space.edge_count, 'edge')}"
        return {"size": self.places.max(axis=0).tolist(), "layers": [layer], "caption": caption}

    def views(self) -> list[str]:
        return [*super().views(), "agents"]

    def methods(self) -> list[str]:
        if self._from_first is None or self._from_first.method == "bellmanford":
            return ["bellmanford", "breadthfirst", "depthfirst"]
        guided = self.space.positions is not None
        return [method for method in GENERAL if guided or method not in ("astar", "greedy")] + ["bellmanford"]

    @cached_property
    def usual_ends(self) -> tuple[Any, Any]:
        return self.space.nodes[0], self._from_first.farthest if self._from_first else self.space.nodes[-1]

    @cached_property
    def _from_first(self) -> clew.Distances | None:
        try:
            reached: clew.Distances = clew.distances(self.space, self.space.nodes[0])
        except clew.NegativeCycle:
            return None
        return reached

    def node_near(self, point: Point) -> Any:
        return self.space.nodes[int(np.hypot(*(self.places - point).T).argmin())]

    def nodes_at(self, places: NDArray[Any]) -> list[Any]:
        return [self.space.nodes[place] for place in places.tolist()]

    def points(self, nodes: Sequence[Any]) -> Points:
        return self.places[[self._numbers[node] for node in nodes]]

    def label(self, node: Any) -> str:
        return str(self.space.names.get(node, node))

    def spelled(self, nodes: list[Any]) -> list[End]:
        return [End(node, str(node)) for node in nodes]

    def line(self, route: clew.Route, pixel: float = 0) -> Points:
        return self.places.take(route.indices, axis=0)

    def explored(self, route: clew.Route) -> NDArray[Any]:
        return self.places[[] if route.explored_indices is None else route.explored_indices]

    def summary(self, route: clew.Route) -> Fields:
        return super().summary(route) | {"passes": [self.label(node) for node in route.nodes]}

    def wash(self, reached: clew.Distances, shades: NDArray[np.uint8]) -> Fields:
        return {"type": "nodes", "shades": shades}

    def inflated_guess(self, start: Any, goal: Any, factor: float) -> Guess:
        where = self.space.positions
        target = where[self._numbers[goal]]
        rate = float(f"{factor * self.guess_rate(start, goal, math.dist(where[self._numbers[start]], target)):.4g}")
        source = "where = dict(zip(space.nodes, space.positions))\n"
        source += f"def guess(node):\n    return {rate} * math.dist(where[node], where[goal])"
        return lambda node: rate * math.dist(where[self._numbers[node]], target), source
