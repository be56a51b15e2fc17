"""The orders that turn the one loop into A*, greedy, breadth-first or depth-first search, and their heuristics."""

from collections.abc import Callable
from math import inf

import cython

from clew.search.arrays import Costs, Reals, view
from clew.search.bestfirst import Order, Search

if not cython.compiled:
    from clew.search.machine import sqrt


class Heuristic:
    """An estimate of the cost from a node to the goal. This one knows nothing."""

    def __init__(self, *, calls_python: bool = False) -> None:
        self.calls_python = calls_python

    def estimate(self, node: int) -> float:
        """Return the estimate, which must not be NaN."""
        return 0


class FromFunction(Heuristic):
    """A heuristic that is a Python function."""

    def __init__(self, ask: Callable[[int], float]) -> None:
        super().__init__(calls_python=True)
        self.ask = ask

    def estimate(self, node: int) -> float:
        with cython.gil:
            return self.ask(node)


class Perfect(Heuristic):
    """The true remaining costs, from a search that ran backward at least as far as `radius`."""

    def __init__(self, remaining: Costs, radius: float = inf) -> None:
        super().__init__()
        self.remaining: Reals = view(remaining)
        self.radius = radius

    def estimate(self, node: int) -> float:
        return min(self.remaining[node], self.radius)


class AsTheCrowFlies(Heuristic):
    """The distance to the box round the goals, at the least cost per distance that any step offers."""

    def __init__(self, positions: Costs, goals: Costs, scale: float, manhattan: bool) -> None:
        super().__init__()
        self.positions: Reals = view(positions)
        self.low: Reals = view(goals.min(axis=0))
        self.high: Reals = view(goals.max(axis=0))
        self.scale, self.manhattan = scale, manhattan

    def estimate(self, node: int) -> float:
        total = 0.0
        for axis in range(len(self.low)):
            gap = max(self.low[axis] - self.positions[node, axis], self.positions[node, axis] - self.high[axis], 0.0)
            total += gap if self.manhattan else gap * gap
        return self.scale * (total if self.manhattan else sqrt(total))


class Guided(Order):
    """An order that follows a heuristic."""

    heuristic: Heuristic


class AStar(Guided):
    """Cost so far plus the heuristic (Hart, Nilsson and Raphael, 1968). Exact if the heuristic never overestimates."""

    def __init__(self, heuristic: Heuristic, in_batches: bool = False) -> None:
        self.heuristic, self.in_batches = heuristic, in_batches
        self.calls_python, self.keeps_first_way = self.heuristic.calls_python, False

    def key(self, node: int, cost: float, search: Search) -> float:
        return cost + self.heuristic.estimate(node)


class Greedy(Guided):
    """The heuristic alone."""

    def __init__(self, heuristic: Heuristic) -> None:
        super().__init__(keeps_first_way=True, calls_python=heuristic.calls_python)
        self.heuristic = heuristic

    def key(self, node: int, cost: float, search: Search) -> float:
        return self.heuristic.estimate(node)


class ByDepth(Order):
    """A node's key is its parent's plus `stride`: 1 takes the shallowest first, and -1 the deepest."""

    def __init__(self, stride: float, *, keeps_first_way: bool = True) -> None:
        super().__init__(keeps_first_way=keeps_first_way)
        self.stride = stride

    def key(self, node: int, cost: float, search: Search) -> float:
        return search.queue.floor + self.stride
