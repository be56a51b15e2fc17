"""The table of rivals on graphs. Each is built once from the same arcs, and answers what it can."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import NamedTuple

import igraph
import logtwothirds
import networkit
import numpy as np
import pandas as pd
import rustworkx
from edsger.path import Dijkstra
from scipy import sparse
from scipy.sparse import csgraph

import clew


class Arcs(NamedTuple):
    """One-way arcs between the nodes 0 to size - 1, with no loops and no parallel ones."""

    tails: np.ndarray
    heads: np.ndarray
    costs: np.ndarray
    size: int


class Clew:
    name = "clew"

    def __init__(self, arcs):
        self.arcs, self.graph = arcs, clew.Graph.from_edges(arcs.tails, arcs.heads, arcs.costs, directed=True)

    @cached_property
    def unweighted(self):
        return clew.Graph.from_edges(self.arcs.tails, self.arcs.heads, directed=True)

    def one_to_all(self, source):
        return np.asarray(clew.distances(self.graph, source))

    def hops(self, source):
        return np.asarray(clew.distances(self.unweighted, source))

    def path(self, start, goal):
        return np.asarray(clew.route(self.graph, start, goal))

    def matrix(self, nodes, threads):
        return clew.matrix(self.graph, nodes, nodes, workers=threads)

    def paths(self, start, goal, count):
        routes = clew.alternatives(self.graph, start, goal)
        return [np.asarray(next(routes)) for _ in range(count)]


class SciPy:
    name = "SciPy"

    def __init__(self, arcs):
        ends = arcs.tails.astype(np.int32), arcs.heads.astype(np.int32)
        self.graph = sparse.csr_array((arcs.costs, ends), (arcs.size, arcs.size))

    def one_to_all(self, source):
        return csgraph.dijkstra(self.graph, indices=source)

    def hops(self, source):
        return csgraph.dijkstra(self.graph, indices=source, unweighted=True)

    def path(self, start, goal):
        return trace_back(csgraph.dijkstra(self.graph, indices=start, return_predecessors=True)[1], start, goal)

    def matrix(self, nodes, threads):
        return np.array([self.one_to_all(node)[nodes] for node in nodes])  # it holds the GIL

    def paths(self, start, goal, count):
        return [
            trace_back(row, start, goal)
            for row in csgraph.yen(self.graph, start, goal, count, return_predecessors=True)[1]
        ]


def trace_back(previous, start, goal):
    path = [goal]
    while path[-1] != start:
        path.append(previous[path[-1]])
    return path[::-1]


class LogTwoThirds:
    name = "logtwothirds"

    def __init__(self, arcs):
        table = SciPy(arcs).graph
        self.graph = table.indptr.astype(np.int64), table.indices.astype(np.int32), table.data

    def one_to_all(self, source):
        return logtwothirds.shortest_paths(self.graph, source)[0]

    def matrix(self, nodes, threads):
        return logtwothirds.shortest_paths_multi(self.graph, nodes)[0][:, nodes]  # on every core


class Edsger:
    name = "Edsger"

    def __init__(self, arcs):
        self.frame = pd.DataFrame({"tail": arcs.tails, "head": arcs.heads, "weight": arcs.costs})
        self.graph = Dijkstra(self.frame, check_edges=False)

    def one_to_all(self, source):
        return self.graph.run(source)

    def path(self, start, goal):
        self.graph.run(start, path_tracking=True, termination_nodes=[goal])
        return self.graph.get_path(goal)[::-1]

    def matrix(self, nodes, threads):
        with ThreadPoolExecutor(threads) as pool:
            return np.array(list(pool.map(lambda node: self.graph.run(node, termination_nodes=nodes), nodes)))


class Igraph:
    name = "igraph"

    def __init__(self, arcs):
        self.graph = igraph.Graph(arcs.size, np.column_stack([arcs.tails, arcs.heads]), directed=True)
        self.costs = arcs.costs.tolist()

    def one_to_all(self, source):
        return self.graph.distances(source, weights=self.costs, algorithm="dijkstra")[0]

    def hops(self, source):
        return self.graph.distances(source)[0]

    def path(self, start, goal):
        return self.graph.get_shortest_path(start, goal, weights=self.costs, algorithm="dijkstra")

    def paths(self, start, goal, count):
        return self.graph.get_k_shortest_paths(start, goal, count, weights=self.costs)


class Rustworkx:
    name = "rustworkx"

    def __init__(self, arcs):
        self.graph = rustworkx.PyDiGraph()
        self.graph.extend_from_weighted_edge_list(list(zip(*(column.tolist() for column in arcs[:3]), strict=True)))

    def path(self, start, goal):
        return list(rustworkx.dijkstra_shortest_paths(self.graph, start, goal, weight_fn=float)[goal])


class NetworKit:
    name = "NetworKit"

    def __init__(self, arcs):
        ends = arcs.tails.astype(np.uint64), arcs.heads.astype(np.uint64)
        self.graph = networkit.GraphFromCoo((arcs.costs, ends), arcs.size, weighted=True, directed=True)

    def one_to_all(self, source):
        return networkit.distance.Dijkstra(self.graph, source, False).run().getDistances(asarray=True)

    def hops(self, source):
        return networkit.distance.BFS(self.graph, source, False).run().getDistances(asarray=True)

    def path(self, start, goal):
        return [start, *networkit.distance.BidirectionalDijkstra(self.graph, start, goal).run().getPath(), goal]

    def matrix(self, nodes, threads):
        networkit.setNumberOfThreads(threads)
        search = networkit.distance.SPSP(self.graph, nodes)
        search.setTargets(nodes)
        return search.run().getDistances(asarray=True)


ENTRANTS = [Clew, SciPy, Edsger, LogTwoThirds, NetworKit, Igraph, Rustworkx]
