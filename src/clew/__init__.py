"""Find the best way through anything: clew picks the search that fits, says why, and gives the exact answer.

>>> import clew
>>> clew.route({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}, "hut", "pass").nodes
['hut', 'lake', 'pass']
"""

from clew.lazy import offer

TYPE_CHECKING = False  # NetworkX imports this package whenever it starts, so not even `typing` is loaded here


if TYPE_CHECKING:
    from clew import constraints as constraints
    from clew.errors import BadInput as BadInput
    from clew.errors import Cancelled as Cancelled
    from clew.errors import ClewError as ClewError
    from clew.errors import GaveUp as GaveUp
    from clew.errors import NegativeCycle as NegativeCycle
    from clew.errors import NoRoute as NoRoute
    from clew.errors import NoSolution as NoSolution
    from clew.errors import Refuted as Refuted
    from clew.model.comparison import Comparison as Comparison
    from clew.model.distances import Distances as Distances
    from clew.model.matrix import Matrix as Matrix
    from clew.model.move import Move as Move
    from clew.model.move import StateRoute as StateRoute
    from clew.model.plan import Plan as Plan
    from clew.model.route import Route as Route
    from clew.model.routes import Routes as Routes
    from clew.model.space import Space as Space
    from clew.model.step import Step as Step
    from clew.model.ties import BestRoutes as BestRoutes
    from clew.model.tour import Tour as Tour
    from clew.model.tours import Tours as Tours
    from clew.queries.agents import agents as agents
    from clew.queries.alternatives import alternatives as alternatives
    from clew.queries.best_routes import best_routes as best_routes
    from clew.queries.compare import compare as compare
    from clew.queries.corridor import corridor as corridor
    from clew.queries.distances import distances as distances
    from clew.queries.matrix import matrix as matrix
    from clew.queries.matrix import matrix_rows as matrix_rows
    from clew.queries.prepare import prepare as prepare
    from clew.queries.read import read as read
    from clew.queries.route import route as route
    from clew.queries.steps import steps as steps
    from clew.queries.tour import tour as tour
    from clew.queries.tours import tours as tours
    from clew.search.monitor import Monitor as Monitor
    from clew.search.monitor import Progress as Progress
    from clew.search.priority import FibonacciHeap as FibonacciHeap
    from clew.search.priority import PriorityQueue as PriorityQueue
    from clew.spaces.graphs.graph import Graph as Graph
    from clew.spaces.grids.grid import Grid as Grid
    from clew.spaces.grids.route import GridRoute as GridRoute
    from clew.spaces.mazes.maze import Maze as Maze
    from clew.spaces.puzzles.puzzle import Puzzle as Puzzle
    from clew.spaces.puzzles.puzzle import PuzzleRoute as PuzzleRoute
    from clew.spaces.roads.roads import Roads as Roads
    from clew.spaces.roads.route import RoadRoute as RoadRoute
    from clew.spaces.transit.distances import TransitDistances as TransitDistances
    from clew.spaces.transit.journey import Journey as Journey
    from clew.spaces.transit.transit import Transit as Transit
else:
    _HOMES = {
        "errors": "BadInput Cancelled ClewError GaveUp NegativeCycle NoRoute NoSolution Refuted",
        "spaces.graphs.graph": "Graph",
        "spaces.grids.grid": "Grid",
        "spaces.mazes.maze": "Maze",
        "spaces.puzzles.puzzle": "Puzzle PuzzleRoute",
        "queries.agents": "agents",
        "model.plan": "Plan",
        "queries.alternatives": "alternatives",
        "queries.best_routes": "best_routes",
        "queries.compare": "compare",
        "queries.corridor": "corridor",
        "queries.distances": "distances",
        "queries.matrix": "matrix matrix_rows",
        "queries.prepare": "prepare",
        "queries.route": "route",
        "queries.steps": "steps",
        "queries.tour": "tour",
        "queries.tours": "tours",
        "queries.read": "read",
        "model.comparison": "Comparison",
        "model.distances": "Distances",
        "model.route": "Route",
        "model.routes": "Routes",
        "model.step": "Step",
        "model.ties": "BestRoutes",
        "model.move": "Move StateRoute",
        "model.tour": "Tour",
        "model.tours": "Tours",
        "model.matrix": "Matrix",
        "spaces.roads.roads": "Roads",
        "search.monitor": "Monitor Progress",
        "spaces.grids.route": "GridRoute",
        "spaces.roads.route": "RoadRoute",
        "search.priority": "FibonacciHeap PriorityQueue",
        "model.space": "Space",
        "spaces.transit.distances": "TransitDistances",
        "spaces.transit.journey": "Journey",
        "spaces.transit.transit": "Transit",
    }
    offer(globals(), _HOMES, packages=("constraints",))
