"""The types of what the queries take."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict, TypeVar

from numpy.typing import NDArray

from clew.model.distances import Distances
from clew.model.foreign import ForeignGraph
from clew.model.public import Node
from clew.model.route import Route
from clew.model.space import Scheduled, Space

if TYPE_CHECKING:
    import typing_extensions

    RouteOf = typing_extensions.TypeVar("RouteOf", covariant=True, default=Route[Any])
    DistancesOf = typing_extensions.TypeVar("DistancesOf", covariant=True, default=Distances[Any])
else:
    RouteOf, DistancesOf = TypeVar("RouteOf", covariant=True), TypeVar("DistancesOf", covariant=True)

MethodName: TypeAlias = Literal[
    "auto",
    "breadthfirst",
    "bfs",
    "depthfirst",
    "dfs",
    "greedy",
    "dijkstra",
    "astar",
    "a*",
    "bidirectional",
    "bellmanford",
    "topological",
    "hierarchy",
    "jps",
    "leftturn",
    "idastar",
    "piecemeal",
]
QueueName: TypeAlias = Literal["heap", "buckets", "fibonacci"]
GuessName: TypeAlias = Literal["manhattan", "octile", "hex", "euclidean", "misplaced", "conflicts", "patterns"]
Guess: TypeAlias = Callable[[Any], float] | Mapping[Any, float] | GuessName


class HasRoutes(Protocol[RouteOf]):
    """A space, seen as the kind of route that it gives."""

    @property
    def route_type(self) -> type[RouteOf]: ...


class HasDistances(Protocol[DistancesOf]):
    """A space, seen as the kind of distances that it gives."""

    @property
    def distances_type(self) -> type[DistancesOf]: ...


Cells: TypeAlias = NDArray[Any] | Sequence[str] | Sequence[Sequence[Any]]
Successors: TypeAlias = Mapping[Node, Any] | Callable[[Node], Any]
Foreign: TypeAlias = ForeignGraph | Scheduled  # the last is what `read` may give, and is refused kindly
Raw: TypeAlias = Successors[Any] | Cells | Foreign
Searchable: TypeAlias = Space[Node] | Successors[Node] | Cells | Foreign
End: TypeAlias = Node | AbstractSet[Node] | Callable[[Node], object] | NDArray[Any] | None


class RouteOptions(TypedDict, total=False):
    """The options of `route`."""

    method: MethodName
    guess: Guess | None
    admissible: bool
    queue: QueueName | None
    via: Iterable[Any] | None
    avoid: Any
    limit: float | None
    max_steps: int | None
    timeout: float | None
    any_angle: bool
    snap: bool
    trace: bool
    weighted: bool
    max_states: int | None
