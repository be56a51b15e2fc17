"""Slow and plain answers that share no code with clew, and the random inputs to ask about."""

import itertools
import math

import networkx as nx
import numpy as np
from hypothesis import strategies as st

import clew

QUEUES = "heap", "buckets", "fibonacci"
COSTS = st.sampled_from([st.integers(0, 3), st.integers(1, 50), st.sampled_from([0, 1e-9, 0.1, 0.2, 0.3, 7.5, 1e6])])


@st.composite
def multigraphs(draw, most=9, costs=COSTS, directed=None):
    """Graphs with loops, parallel edges, zero costs and parts that cannot be reached."""
    graph = nx.MultiDiGraph() if directed or (directed is None and draw(st.booleans())) else nx.MultiGraph()
    graph.add_nodes_from(range(draw(st.integers(2, most))))
    node = st.integers(0, len(graph) - 1)
    graph.add_weighted_edges_from(
        draw(st.lists(st.tuples(node, node, draw(costs)), min_size=len(graph), max_size=2 * most))
    )
    return graph


def cost_of_edges(graph, route):
    """Add up a route's edges, which must exist and join its nodes."""
    assert [edge[:2] for edge in route.edges] == list(itertools.pairwise(route.nodes))
    return sum(graph.edges[edge]["weight"] for edge in route.edges)


@st.composite
def fields(draw, axes=2, most=9, values=None):
    """An array of costs with walls of `inf`, and two open cells."""
    chance = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = chance.integers(1, most + 1, axes)
    costs = chance.choice(values or draw(st.sampled_from([[1], [2.5], [1, 2, 9], [0.1, 1, 1000]])), shape).astype(float)
    kept = costs.copy()
    costs[chance.random(shape) < draw(st.sampled_from([0, 0.1, 0.25, 0.4]))] = np.inf
    start, goal = (tuple(chance.integers(shape).tolist()) for _ in "SG")
    costs[start], costs[goal] = kept[start], kept[goal]
    return costs, start, goal


def grid_graph(costs, diagonal=False, cut_corners=False, charge="mean", cell_size=None):
    """Spell out every step of a grid as the manual describes it."""
    graph = nx.DiGraph()
    graph.add_nodes_from(map(tuple, np.argwhere(costs < np.inf).tolist()))
    for here, move in itertools.product(list(graph), itertools.product((-1, 0, 1), repeat=costs.ndim)):
        there = tuple(a + b for a, b in zip(here, move, strict=True))
        if there == here or there not in graph or (sum(map(abs, move)) > 1 and not diagonal):
            continue
        if cut_corners or all(cell in graph for cell in itertools.product(*zip(here, there, strict=True))):
            length = math.hypot(*(a * b for a, b in zip(move, cell_size or [1] * costs.ndim, strict=True)))
            price = costs[there] if charge == "entry" else (costs[here] + costs[there]) / 2
            graph.add_edge(here, there, weight=length * price)
    return graph


def cheapest(graph, start, goal):
    return nx.single_source_bellman_ford_path_length(graph, start).get(goal, math.inf)


def cost_or_inf(*arguments, **options):
    try:
        return clew.route(*arguments, **options).cost
    except clew.NoRoute:
        return math.inf
