"""Graphs whose nodes have a latitude and a longitude, such as those of OSMnx."""

import re
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.errors import BadInput
from clew.messages import metres, quote
from clew.model.public import Node
from clew.model.route import Route
from clew.search.arrays import Costs
from clew.spaces.graphs.edges import AUTO, Edges, Weight, costs_from_attributes, is_number
from clew.spaces.graphs.positions import EARTH, on_the_globe

if TYPE_CHECKING:
    from clew.spaces.graphs.codec import GraphCodec

NEAR = 500  # metres; a point may always lie this far from its node
BY_LENGTH = "an edge costs its length, as in OSMnx"


def is_in_degrees(graph: Mapping[str, Any]) -> bool:
    """Say whether a graph's own attributes declare x and y to be longitude and latitude."""
    return re.search(r"\b4326\b|longlat", str(graph.get("crs")).lower()) is not None


def with_attributes(
    edges: Edges, attributes: Sequence[Mapping[str, Any]], graph: Mapping[str, Any], weight: Weight
) -> Edges:
    """Give edges their costs and, if the `graph`'s own attributes show that it is a map of OSMnx, their lines."""
    if weight is AUTO and "crs" in graph and all("length" in edge and "weight" not in edge for edge in attributes):
        weight, edges = "length", edges._replace(notes=(BY_LENGTH,))
    if is_in_degrees(graph):
        names = zip(*map(edges.labels.at, (edges.tails, edges.heads)), *[edges.keys] * bool(edges.keys), strict=True)
        edges = edges._replace(shapes=dict(zip(names, (edge.get("geometry") for edge in attributes), strict=True)))
    return edges._replace(costs=costs_from_attributes(edges, attributes, weight))


def as_point(node: Any) -> tuple[float, float] | None:
    """Return a Shapely point or a pair as a latitude and a longitude. A pair of whole numbers may be two labels."""
    if getattr(node, "geom_type", None) == "Point" and not node.is_empty:
        return node.y, node.x
    node = node.tolist() if isinstance(node, np.ndarray) and node.shape == (2,) else node
    pair = isinstance(node, tuple | list) and len(node) == 2 and all(map(is_number, node))
    return (node[0], node[1]) if pair and not all(isinstance(value, Integral) for value in node) else None


def nearest_node(positions: Costs, point: Any, role: str) -> int:
    """Return the node nearest to a point, unless the point is far from every node and off the graph's area too."""
    if not (abs(point[0]) <= 90 and abs(point[1]) <= 180):
        raise BadInput(f"{role} {quote(point)} is not on Earth; give the latitude first, and then the longitude")
    place = on_the_globe(*np.array(point, float)[:, None])
    number = ((positions - place) ** 2).sum(axis=1).argmin()
    away = 2 * EARTH * np.arcsin(min(np.linalg.norm(positions[number] - place) / 2, 1))
    if away > NEAR and away > 0.1 * EARTH * np.linalg.norm(np.ptp(positions, axis=0)):
        raise BadInput(f"{role} {quote(point)} lies {metres(away)} from the nearest node; is the latitude given first?")
    return int(number)


def line_of(codec: "GraphCodec", edge: tuple[Any, ...]) -> Costs:
    """Return the longitude and latitude of each point of an edge, from its tail to its head."""
    assert codec.degrees is not None
    ends = codec.degrees[[codec.number(end, "node") for end in edge[:2]], ::-1]
    shape = codec.shapes.get(edge, codec.shapes.get((edge[1], edge[0], *edge[2:])))
    pairs = re.findall(r"[(,]\s*(-?\d+\.?\d*(?:[eE][-+]?\d+)?)\s+(-?\d+\.?\d*(?:[eE][-+]?\d+)?)", str(shape))
    if len(pairs) < 3:
        return ends
    points = np.array(pairs, float)
    points = points if abs(points[[0, -1]] - ends).sum() <= abs(points[[-1, 0]] - ends).sum() else points[::-1]
    return np.vstack([ends[0], points[1:-1], ends[1]])


class ShapedRoute(Route[Node]):
    """A route whose line follows the bends of its edges."""

    def on_earth(self) -> list[list[float]]:
        codec: Any = self.query.codec
        onward = [point for edge in self.edges for point in line_of(codec, edge)[1:].tolist()]
        return [*codec.on_earth(self.numbers[:1]), *onward]
