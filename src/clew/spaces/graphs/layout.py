"""Where to draw the nodes of a graph. Two of them should lie about as far apart as there are edges between them."""

import numpy as np

from clew.search.arrays import Costs
from clew.spaces.graphs.positions import in_degrees
from clew.spaces.graphs.transitions import GraphTransitions

PIVOTS = 30
MOST_SPRINGS = 300  # nodes; Kamada and Kawai's method looks at every pair of them in each round


def flattened(positions: Costs) -> Costs:
    """Return an x and a y for each position. Those on the globe are in degrees of latitude, with north up."""
    if (degrees := in_degrees(positions)) is None:
        return np.pad(positions[:, :2], [(0, 0), (0, positions.shape[1] < 2)])
    north, east = degrees.T
    east = east[:1] + (east - east[:1] + 180) % 360 - 180  # a map may span the antimeridian
    return np.column_stack([east * np.cos(np.radians(north.sum() / max(len(north), 1))), north])


def arranged(steps: GraphTransitions) -> Costs:
    """Return points at which an edge is about 1 long. They spread from left to right, beginning with the first."""
    if steps.size < 2:
        return np.zeros((steps.size, 2))
    hops = _hops_from_pivots(steps, steps.size if steps.size <= MOST_SPRINGS else PIVOTS)
    # Pivot MDS (Brandes and Pich, 2007): the main axes of the doubly centred squares. The jitter parts twins.
    squares = hops.T**2 - (hops**2).mean(axis=1)
    points = _on_main_axes(squares - squares.mean(axis=1, keepdims=True))
    points *= hops.max() / np.ptp(points[:, 0])
    points += np.random.default_rng(0).normal(0, 0.1, points.shape)
    if steps.size <= MOST_SPRINGS:
        points = _on_main_axes(_relaxed(points, hops))
    edges = np.linalg.norm(points[steps.tails()] - points[steps.arcs.head[:-1]], axis=1)
    return points / (np.median(edges[edges > 0]) if edges.any() else 1)


def _hops_from_pivots(steps: GraphTransitions, count: int) -> Costs:
    """Return a row for each pivot, which are all nodes in order or else spread far apart. Costs are not looked at."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    arcs = csr_array(
        (np.ones(len(steps.arcs.edge)), steps.arcs.head[:-1], steps.arcs.first), (steps.size,) * 2, copy=True
    )
    hops = np.empty((count, steps.size))
    for row in range(count):
        pivot = row if count == steps.size or not row else int(hops[:row].min(axis=0).argmax())
        hops[row] = dijkstra(arcs, directed=False, indices=[pivot], unweighted=True)[0]
    hops[hops == np.inf] = hops.max(where=hops < np.inf, initial=1) + 1  # parts that are not joined lie side by side
    return hops


def _relaxed(points: Costs, hops: Costs) -> Costs:
    import networkx as nx

    lengths = {node: dict(enumerate(row)) for node, row in enumerate(hops.tolist())}
    placed = nx.kamada_kawai_layout(nx.empty_graph(len(hops)), lengths, dict(enumerate(points)), scale=hops.max() / 2)
    return np.array(list(placed.values()))


def _on_main_axes(rows: Costs) -> Costs:
    rows = rows - rows.mean(axis=0)
    points: Costs = rows @ np.linalg.eigh(rows.T @ rows)[1][:, :-3:-1]
    return points * np.where(points[0] > 0, -1, 1)
