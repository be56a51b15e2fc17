"""The contract between the queries and anything that can be searched.

Users speak of nodes: labels, cells, boards. Searches speak of numbers. A space translates between the two, gives
the links between numbers, and knows which method suits it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput, Refuted
from clew.messages import amount, listing, option, quote
from clew.search.arrays import Costs, Numbers
from clew.search.bestfirst import Links
from clew.search.orders import Guess
from clew.search.pool import Pool
from clew.search.steps import Step, Steps

if TYPE_CHECKING:
    from clew.model.query import Found, Query
    from clew.search.arcs import ArcArrays
    from clew.search.hierarchy.index import Hierarchy
    from clew.spaces.roads.trips import Trip

EXACT = 2**53  # floats hold every whole number up to here


class Space(ABC):
    """Anything that can be searched. A space never changes, and any number of threads may share it."""

    kind: ClassVar[str]  # what messages call it
    methods: ClassVar[Mapping[str, "Callable[[Query], Found]"]] = {}  # its own, beside or instead of the general
    how_they_go: ClassVar[Mapping[str, str]] = {}  # a clause on each of its own methods, for `Route.why`

    size: int  # node numbers lie below this
    start: Any = None
    goal: Any = None
    listed = True  # all its nodes are numbered beforehand, and it can be searched backward
    certifiable = True  # `steps_from` lists every step that a route may take
    whole = False  # costs were given as whole numbers
    uniform = False  # every step costs the same
    negative = False  # some step costs less than nothing
    two_way = False  # every step can be taken back at the same cost
    continuous = False  # a point between its numbered nodes is a node too, as on a street map
    guesses: tuple[str, ...] = ()  # the names that `guess` knows, best first
    bucket_width: float | None = None  # None where a heap is faster
    guided_width: float | None = None  # the same for A*
    notes: tuple[str, ...] = ()  # what a reader had to assume or choose; every answer repeats it
    index: "Hierarchy | None" = None  # of `fixed_arcs`, once it is prepared

    @cached_property
    def pool(self) -> Pool:
        """The scratch arrays that queries on this space reuse."""
        return Pool(self.size)

    def __getstate__(self) -> dict[str, Any]:
        derived = type(self)
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(derived, name, None), cached_property)
        }

    def for_one_query(self, max_states: int | None) -> "Space":
        """Return the space that a query runs on. One that numbers its nodes as it meets them starts afresh."""
        return self

    # Between nodes and numbers

    def expect(self, origins: Any, destinations: Any, stops: Any = None, lenient: bool = False) -> None:  # noqa: B027
        """Take notice of all the nodes of a query before any is numbered. If `lenient`, a few may lie off the map."""

    @abstractmethod
    def number(self, node: Any, role: str) -> int:
        """Return the number of a node, or raise BadInput about this `role`, such as "start"."""

    @abstractmethod
    def nodes_at(self, numbers: Numbers) -> list[Any]:
        """Return the nodes with these numbers."""

    @abstractmethod
    def __contains__(self, node: Any) -> bool:
        """Say whether this names one node."""

    def place(self, node: Any, role: str) -> int:
        """Return the number of a node, even of one that no route can enter."""
        return self.number(node, role)

    def numbers(self, nodes: Any, role: str) -> list[int]:
        """Return the numbers of one node, or of a set of them."""
        if isinstance(nodes, set) or (isinstance(nodes, frozenset) and nodes not in self):
            if not nodes:
                raise BadInput(f"the {role} is an empty set")
            return sorted(self.number(node, role) for node in nodes)
        return [self.number(nodes, role)]

    def avoided(self, nodes: Any) -> list[int]:
        """Return the numbers of one node, or of any collection of them."""
        several = isinstance(nodes, Iterable) and not isinstance(nodes, str) and nodes not in self
        return [self.number(node, "avoided node") for node in (nodes if several else [nodes])]

    def all_numbers(self) -> Numbers:
        """Return the number of every node."""
        return np.arange(self.size, dtype=np.int32)

    def one_number_each(self) -> Numbers:
        """Return one number for each node, though some may have several."""
        return self.all_numbers()

    def same_places(self, numbers: list[int]) -> list[int]:
        """Return all the numbers of the nodes that have these."""
        return numbers

    def without_repeats(self, path: Numbers) -> Numbers:
        """Return a path without its steps from one number of a node to another."""
        return path

    @property
    def termini(self) -> range:
        """The numbers at which a route may begin or end, but which it cannot pass."""
        return range(0)

    def node_at(self, number: int) -> Any:
        """Return the node with this number."""
        return self.nodes_at(np.array([number], np.int32))[0]

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        """Return the nodes with these numbers as an array."""
        return np.fromiter(self.nodes_at(numbers), object, len(numbers))

    def indices_of(self, numbers: Numbers) -> NDArray[Any]:
        """Return where these nodes stand in an array that `arrange` laid out."""
        return numbers

    def arrange(self, values: NDArray[Any]) -> NDArray[Any]:
        """Lay out one value for each number in the shape that the user knows."""
        return values[: self.size]

    def parse(self, text: str) -> Hashable:
        """Return the node that someone typed."""
        return text

    def format(self, node: Any) -> str:
        """Return a node as a message shows it."""
        return quote(node)

    def format_cost(self, cost: float) -> str:
        """Return a cost as a message shows it."""
        return amount(cost)

    def format_all(self, numbers: list[int]) -> str:
        """Return numbered alternatives as a message shows them."""
        named = [self.format(self.node_at(number)) for number in numbers[:4]]
        return listing([*named, f"{len(numbers) - 4:,} more"] if len(numbers) > 4 else named)

    def on_earth(self, numbers: Numbers) -> list[list[float]]:
        """Return the longitude and latitude of some nodes."""
        raise BadInput(f"this {self.kind} does not say where on Earth it lies; save the answer as .csv or .json")

    def to_json(self, node: Any) -> Any:
        """Return a node as JSON shows it."""
        return node

    # Steps and costs

    @property
    @abstractmethod
    def forward(self) -> Links:
        """The steps out of each node."""

    @property
    def backward(self) -> Links:
        """The steps into each node."""
        raise BadInput(f"a {self.kind} does not say which steps lead into a node, so it cannot be searched backward")

    @property
    def at_any_angle(self) -> "Space":
        """The same space, with routes in straight lines."""
        raise BadInput(f"{option('any_angle', True)} applies to grids, not to a {self.kind}")

    @property
    def fixed_arcs(self) -> "ArcArrays":
        """The arcs that `prepare` indexes."""
        raise BadInput(f"only graphs, street maps and timetables are prepared; search this {self.kind} as it is")

    def extra_steps(self, numbers: Iterable[int]) -> Sequence[Step]:
        """List the steps out of those nodes that are numbered beyond `fixed_arcs`, and those into them from within."""
        return ()

    @abstractmethod
    def steps_from(self, numbers: Numbers) -> Steps:
        """List every step out of these nodes, in their order, without the help of the search kernels."""

    @abstractmethod
    def cost_along(self, path: Numbers) -> float:
        """Return the cost of a path."""

    def steps_along(self, path: Numbers) -> Steps:
        """Return the cheapest step between each two nodes of a path."""
        return self._listed_steps(path, None)

    def check_steps(self, path: Numbers, edges: Numbers | None) -> Costs:
        """Return the cost of each step of a path by `steps_from`, or raise Refuted if one does not exist."""
        return self._listed_steps(path, edges).cost

    def _listed_steps(self, path: Numbers, edges: Numbers | None) -> Steps:
        steps = self.steps_from(np.unique(path[:-1]))
        rows = np.flatnonzero(np.isin(steps.head, path))
        rows = rows[np.argsort(steps.cost[rows], kind="stable")[::-1]]  # the cheapest comes last, and so stays
        known, taken = [steps.tail, steps.head], [path[:-1], path[1:]]
        if edges is not None:
            known, taken = [*known, steps.edge], [*taken, edges]
        row_of = dict(zip(zip(*(column[rows].tolist() for column in known), strict=True), rows.tolist(), strict=True))
        try:
            chosen = [row_of[step] for step in zip(*(column.tolist() for column in taken), strict=True)]
        except KeyError as error:
            tail, head = (self.format(self.node_at(end)) for end in error.args[0][:2])
            raise Refuted(f"there is no step from {tail} to {head}") from None
        return steps.only(chosen)

    def edges_along(self, path: Numbers, edges: Numbers | None) -> list[Any]:
        """Name the edge of each step of a path. Without `edges`, each is the cheapest that joins its nodes."""
        return list(pairwise(self.nodes_at(path)))

    def corners_along(self, path: Numbers) -> Numbers:
        """Return the ends of a path and the nodes where it turns."""
        raise AttributeError(f"a route through a {self.kind} has no corners")

    def moves_along(self, path: Numbers) -> list[Any]:
        """Name the move that makes each step of a path."""
        raise AttributeError(f"a route through a {self.kind} has no moves; see its edges")

    def trip_along(self, path: Numbers, edges: Numbers | None) -> "Trip | None":
        """Return a path as a traveller sees it, if this is a street map."""
        return None

    def plain(self, cost: float) -> float:
        """Return a cost as the user expects it: whole if the steps were."""
        if not (self.whole and cost.is_integer()):
            return cost
        if abs(cost) >= EXACT:
            raise BadInput("whole-number costs that add up past 2**53 lose digits; scale them down or give floats")
        return int(cost)

    def plain_all(self, costs: Costs) -> list[float]:
        """Return many costs as `plain` does."""
        if self.whole and not (costs % 1).any() and np.abs(costs).max(initial=0) < EXACT:
            return costs.astype(np.int64).tolist()  # type: ignore[no-any-return]
        return list(map(self.plain, costs.tolist())) if self.whole else costs.tolist()

    # Choosing a search, and explaining its failure

    @abstractmethod
    def choose(self, query: "Query") -> tuple[str, str]:
        """Return the fastest exact method for this question, and the reason."""

    def compared(self) -> list[str]:
        """Return the methods that are worth comparing here."""
        return ["breadthfirst", "depthfirst", "greedy", "dijkstra", "astar", "bidirectional"]

    def missing(self, end: str) -> str | None:
        """Say why the space has no "start" or "goal" of its own, if it has more to say than that."""
        return None

    def guess(self, name: str, goals: list[int]) -> Guess:
        """Return one of `guesses`. It never overestimates."""
        raise NotImplementedError

    def own_guess(self, query: "Query") -> Guess:
        """Return the guess for a question that brings no function of its own."""
        return query.make_guess()

    def route_links(self, backward: bool = False) -> Links:
        """Return the links for a search whose route is priced afterwards, and so may round to settle ties."""
        return self.backward if backward else self.forward

    def known_apart(self, query: "Query") -> bool:
        """Say whether it is known, without a search, that no route exists."""
        return False

    def explain(self, query: "Query") -> str:
        """Say why no route exists."""
        return "the two lie in different parts"

    def nearest(self, query: "Query", reachable: Callable[[], Numbers]) -> int | None:
        """Return the reachable node that is nearest to a goal, or None if nearness means nothing here."""
        return None
