"""Find the best way through anything: clew picks the search that fits, says why, and gives the exact answer.

>>> import clew
>>> clew.route({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}, "hut", "pass").nodes
['hut', 'lake', 'pass']
"""

from importlib import import_module

TYPE_CHECKING = False  # NetworkX imports this package whenever it starts, so not even `typing` is loaded here


def _offer(package: "dict[str, object]", homes: "dict[str, str]", packages: "tuple[str, ...]" = ()) -> None:
    """Give a package its public names, each imported from its home when it is first used."""
    title = package["__name__"]
    home_of = {name: home for home, names in homes.items() for name in names.split()}
    public = sorted([*home_of, *packages])

    def find(name: str) -> object:
        if name not in public:
            raise AttributeError(f"module {title!r} has no attribute {name!r}")
        module = import_module(f"{title}.{home_of.get(name, name)}")
        package[name] = module if name in packages else getattr(module, name)
        return package[name]

    package.update(__all__=public, __getattr__=find, __dir__=lambda: public)


if TYPE_CHECKING:
    from clew import constraints as constraints
    from clew.errors import BadInput as BadInput
    from clew.errors import ClewError as ClewError
    from clew.errors import GaveUp as GaveUp
    from clew.errors import NegativeCycle as NegativeCycle
    from clew.errors import NoRoute as NoRoute
    from clew.errors import NoSolution as NoSolution
    from clew.errors import Refuted as Refuted
    from clew.files.readers import read as read
    from clew.model.comparison import Comparison as Comparison
    from clew.model.distances import Distances as Distances
    from clew.model.route import Route as Route
    from clew.model.space import Space as Space
    from clew.model.tour import Tour as Tour
    from clew.queries.alternatives import alternatives as alternatives
    from clew.queries.compare import compare as compare
    from clew.queries.distances import distances as distances
    from clew.queries.matrix import matrix as matrix
    from clew.queries.matrix import matrix_rows as matrix_rows
    from clew.queries.prepare import prepare as prepare
    from clew.queries.route import route as route
    from clew.queries.tour import tour as tour
    from clew.search.priority import FibonacciHeap as FibonacciHeap
    from clew.search.priority import PriorityQueue as PriorityQueue
    from clew.spaces.graphs.graph import Graph as Graph
    from clew.spaces.grids.grid import Grid as Grid
    from clew.spaces.mazes.maze import Maze as Maze
    from clew.spaces.puzzles.puzzle import Puzzle as Puzzle
    from clew.spaces.roads.roads import Roads as Roads
    from clew.spaces.transit.journey import Journey as Journey
    from clew.spaces.transit.transit import Transit as Transit
else:
    _HOMES = {
        "errors": "BadInput ClewError GaveUp NegativeCycle NoRoute NoSolution Refuted",
        "spaces.graphs.graph": "Graph",
        "spaces.grids.grid": "Grid",
        "spaces.mazes.maze": "Maze",
        "spaces.puzzles.puzzle": "Puzzle",
        "queries.alternatives": "alternatives",
        "queries.compare": "compare",
        "queries.distances": "distances",
        "queries.matrix": "matrix matrix_rows",
        "queries.prepare": "prepare",
        "queries.route": "route",
        "queries.tour": "tour",
        "files.readers": "read",
        "model.comparison": "Comparison",
        "model.distances": "Distances",
        "model.route": "Route",
        "model.tour": "Tour",
        "spaces.roads.roads": "Roads",
        "search.priority": "FibonacciHeap PriorityQueue",
        "model.space": "Space",
        "spaces.transit.journey": "Journey",
        "spaces.transit.transit": "Transit",
    }
    _offer(globals(), _HOMES, packages=("constraints",))
