"""Find the best way through anything: clew picks the search that fits, says why, and gives the exact answer.

>>> import clew
>>> clew.route({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}, "hut", "pass").nodes
['hut', 'lake', 'pass']
"""

from clew.errors import BadInput, ClewError, GaveUp, NegativeCycle, NoRoute, Refuted
from clew.graphs.graph import Graph
from clew.grids.grid import Grid
from clew.mazes.maze import Maze
from clew.queries.compare import compare
from clew.queries.distances import distances
from clew.queries.route import route
from clew.reading import read
from clew.results.comparison import Comparison
from clew.results.distances import Distances
from clew.results.route import Route
from clew.search.priority import FibonacciHeap, PriorityQueue
from clew.space import Space

__all__ = [
    "BadInput",
    "ClewError",
    "Comparison",
    "Distances",
    "FibonacciHeap",
    "GaveUp",
    "Graph",
    "Grid",
    "Maze",
    "NegativeCycle",
    "NoRoute",
    "PriorityQueue",
    "Refuted",
    "Route",
    "Space",
    "compare",
    "distances",
    "read",
    "route",
]
