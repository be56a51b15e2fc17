"""The answer to `clew.route`."""

from functools import cached_property
from itertools import pairwise
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic

from numpy.typing import DTypeLike, NDArray

from clew.errors import BadInput
from clew.files import geojson
from clew.messages import amount, count
from clew.model.certificate import verify
from clew.model.public import Drawable, Name, Node
from clew.model.query import Answer
from clew.model.tabular import Tabular, node_columns

if TYPE_CHECKING:
    from clew.model.space import Space


class Route(Answer, Drawable, Tabular, Generic[Node]):
    """A way through a space: its `nodes`, its `cost`, the `method` that found it and `why` that was used.

    `np.asarray(route)` is the fast way to its nodes.

    >>> import clew
    >>> route = clew.route({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}, "hut", "pass")
    >>> route.nodes, route.cost, route.optimal
    (['hut', 'lake', 'pass'], 5, True)
    """

    internal = "query found numbers extent summary on_earth"

    if TYPE_CHECKING:

        @property
        def nodes(self) -> list[Node]: ...

    @property
    def space(self) -> "Space[Node]":
        """The space that it runs through."""
        space: Space[Node] = self.query.space
        return space

    @property
    def ends(self) -> tuple[Node, Node]:
        """Its first and last node."""
        start, goal = self.query.codec.nodes_at(self.numbers[[0, -1]])
        return start, goal

    @cached_property
    def edges(self) -> list[tuple[Any, ...]]:
        """Its steps as `(from, to)` or, in a graph that may have parallel edges, as `(from, to, key)`."""
        keys, taken = self.query.codec.edge_keys, self.found.edges
        if keys is None:
            return list(pairwise(self.nodes))
        taken = self.query.transitions.steps_along(self.numbers).edge if taken is None else taken
        return [(*pair, keys[edge]) for pair, edge in zip(pairwise(self.nodes), taken.tolist(), strict=True)]

    @property
    def steps(self) -> int:
        """The number of its steps."""
        return len(self.numbers) - 1

    @property
    def expanded(self) -> int:
        """The number of nodes whose neighbours the search looked at."""
        return self.found.expanded

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no route is cheaper."""
        return self.found.optimal

    @property
    def bound(self) -> float | None:
        """A cost that no route is below, if one is known."""
        if self.optimal:
            return self.cost
        return None if self.found.bound is None else self.query.transitions.plain(float(self.found.bound))

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed or chosen, when the space was read and for this query."""
        return self.space.notes + self.query.binding.notes

    @cached_property
    def explored(self) -> list[Node] | None:
        """The expanded nodes in order, if the search ran with `trace=True`."""
        trace = self.query.trace
        return None if trace is None else self.query.codec.nodes_at(trace.numbers())

    @property
    def indices(self) -> NDArray[Any]:
        """Where its nodes stand in an array such as `np.asarray(distances)`; on a grid, one cell a row."""
        return self.query.codec.indices_of(self.numbers)

    @property
    def explored_indices(self) -> NDArray[Any] | None:
        """The same for `explored`, which is much faster for a long search."""
        trace = self.query.trace
        return None if trace is None else self.query.codec.indices_of(trace.numbers())

    def verify(self) -> bool:
        """Check each step and the cost, then that no route is cheaper. Return True, or raise `Refuted`.

        An any-angle route that bends has no such proof, so it returns False once its lines and cost are checked.
        """
        return verify(self.query, self.found, self.cost)

    def save(self, path: Name) -> None:
        """Save the route as `.json`, `.csv`, `.geojson` or `.gpx`, or draw it if the name is that of a picture."""
        resolve_name("clew.model.saving:save_route")(self, path)

    def on_earth(self) -> list[list[float]]:
        """Return the longitude and latitude of each point of its line."""
        return self.query.codec.on_earth(self.numbers)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The route as a GeoJSON feature, on a map that says where on Earth it lies."""
        try:
            points = self.on_earth()
        except BadInput as error:
            raise AttributeError(str(error)) from None
        return geojson.feature(geojson.line(points), self.summary())

    def to_columns(self) -> dict[str, list[Any]]:
        """Return a row for each node, with the number of its `step`."""
        return node_columns(self.query.codec, self.nodes) | {"step": list(range(self.steps + 1))}

    def to_json(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        return self.summary() | {"nodes": [*map(self.query.codec.to_json, self.nodes)]}

    def summary(self) -> dict[str, Any]:
        """Return those fields that are not lines."""
        fields = "cost", "steps", "expanded", "method", "why", "optimal", "bound", "notes"
        return {name: getattr(self, name) for name in fields}

    def extent(self) -> str | None:
        """Return its size in words, if there are better ones than its cost and steps."""
        return None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.query.codec.array_of(self.numbers)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.query, self.found.but(cost=float(self.cost)), self.method, self.why)

    def __repr__(self) -> str:
        start, goal = map(self.query.codec.format, self.ends)
        remarks = "".join(f"; {remark}" for remark in ["not proven best"][self.optimal :] + list(self.notes))
        size = self.extent() or f"cost {amount(self.cost)}, {count(self.steps, 'step')}"
        return f"<Route from {start} to {goal}: {size}, by {self.method}{remarks}>"
