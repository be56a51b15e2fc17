"""The answer to `clew.route`."""

import os
from functools import cached_property
from typing import TYPE_CHECKING, Any

from numpy.typing import DTypeLike, NDArray

from clew.errors import BadInput
from clew.messages import amount, count, metres, seconds
from clew.model.certificate import verify
from clew.model.query import Found, Query
from clew.model.space import Space
from clew.search.arrays import Numbers

if TYPE_CHECKING:
    from clew.spaces.roads.trips import Trip


class Route:
    """A way through a space. `np.asarray(route)` is the fast way to its nodes.

    >>> import clew
    >>> route = clew.route({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}, "hut", "pass")
    >>> route.nodes, route.cost, route.optimal
    (['hut', 'lake', 'pass'], 5, True)
    """

    _query: Query
    _found: Found
    _path: Numbers
    method: str
    why: str

    def __init__(self, query: Query, found: Found, method: str, why: str) -> None:
        vars(self).update(_query=query, _found=found, _path=found.path, method=method, why=why)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a route never changes")

    @property
    def space(self) -> Space:
        """The space that it runs through."""
        return self._query.space

    @cached_property
    def _shown(self) -> Numbers:
        return self.space.without_repeats(self._path)

    @cached_property
    def nodes(self) -> list[Any]:
        """Its nodes, from the start to the goal."""
        return self.space.nodes_at(self._shown)

    @property
    def ends(self) -> tuple[Any, Any]:
        """Its first and last node."""
        start, goal = self.space.nodes_at(self._path[[0, -1]])
        return start, goal

    @cached_property
    def edges(self) -> list[Any]:
        """Its steps as `(from, to)` or, in a graph that may have parallel edges, as `(from, to, key)`."""
        return self.space.edges_along(self._shown, self._found.edges)

    @cached_property
    def cost(self) -> float:
        """The sum of its steps' costs."""
        known = self._found.cost
        return self.space.plain(self.space.cost_along(self._path) if known is None else known)

    @property
    def steps(self) -> int:
        """The number of its steps."""
        return len(self._shown) - 1

    @property
    def expanded(self) -> int:
        """The number of nodes whose neighbours the search looked at."""
        return self._found.expanded

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no route is cheaper."""
        return self._found.optimal

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed or chosen when the space was read and the points were placed, and what the way demands."""
        return (*self.space.notes, *(self._trip.notes if self._trip else ()))

    @cached_property
    def explored(self) -> list[Any] | None:
        """The expanded nodes in order, if the search ran with `trace=True`."""
        trace = self._query.trace
        return None if trace is None else self.space.nodes_at(trace.numbers())

    @property
    def indices(self) -> NDArray[Any]:
        """Where its nodes stand in an array such as `np.asarray(distances)`; on a grid, one cell a row."""
        return self.space.indices_of(self._shown)

    @property
    def explored_indices(self) -> NDArray[Any] | None:
        """The same for `explored`, which is much faster for a long search."""
        trace = self._query.trace
        return None if trace is None else self.space.indices_of(trace.numbers())

    @property
    def corners(self) -> list[Any]:
        """On a grid, its two ends and the nodes where it turns."""
        return self.space.nodes_at(self.space.corners_along(self._path))

    @property
    def moves(self) -> list[Any]:
        """In a puzzle, the tile that slides at each step."""
        return self.space.moves_along(self._path)

    @cached_property
    def _trip(self) -> "Trip | None":
        return self.space.trip_along(self._path, self._found.edges)

    def _on_streets(self, wanted: str) -> "Trip":
        if self._trip is None:
            raise AttributeError(f"a route through a {self.space.kind} has no {wanted}; see its cost and nodes")
        return self._trip

    @property
    def length(self) -> float:
        """On a street map, its metres."""
        return self._on_streets("length").length

    @property
    def duration(self) -> float:
        """On a street map, its seconds."""
        return self._on_streets("duration").duration

    @property
    def streets(self) -> list[str]:
        """On a street map, the names of the streets that it follows."""
        return self._on_streets("streets").streets

    @property
    def geometry(self) -> list[tuple[float, float]]:
        """On a street map, the latitude and longitude of every point of its line. `nodes` has only the junctions."""
        return self._on_streets("geometry").geometry

    @property
    def bound(self) -> float | None:
        """A cost that no route is below, if one is known."""
        if self.optimal:
            return self.cost
        return None if self._found.bound is None else self.space.plain(float(self._found.bound))

    def verify(self) -> bool:
        """Check each step and the cost, then that no route is cheaper. Return True, or raise `Refuted`.

        An any-angle route that bends has no such proof, so it returns False once its lines and cost are checked.
        """
        return verify(self._query, self._found, self.cost)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the route as `.json`, `.csv`, `.geojson` or `.gpx`, or draw it if the name is that of a picture."""
        from clew.model.saving import save_route

        save_route(self, path)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The route as a GeoJSON feature, on a map that says where on Earth it lies."""
        from clew.files import geojson

        try:
            points = [[x, y] for y, x in self.geometry] if self._trip else self.space.on_earth(self._path)
        except BadInput as error:
            raise AttributeError(str(error)) from None
        return geojson.feature(geojson.line(points), self._summary())

    def draw(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Draw the route on its grid, maze or street map, and save the picture."""
        from clew.draw import save_route

        save_route(self, path, **options)

    def _repr_png_(self) -> bytes | None:
        from clew.draw import route_png

        return route_png(self)

    def to_json(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        lines = ["nodes", "geometry"] if self._trip else ["nodes"]
        return self._summary() | {name: [*map(self.space.to_json, getattr(self, name))] for name in lines}

    def _summary(self) -> dict[str, Any]:
        fields = ["cost", "steps", "expanded", "method", "why", "optimal", "bound", "notes"]
        fields += ["length", "duration", "streets"] if self._trip else []
        return {name: getattr(self, name) for name in fields}

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self._query.space.array_of(self._shown)

    def _extent(self) -> str | None:
        return f"{metres(self.length)} in {seconds(self.duration)}" if self._trip else None

    def __repr__(self) -> str:
        start, goal = map(self.space.format, self.ends)
        remarks = "".join(f"; {remark}" for remark in ["not proven best"][self.optimal :] + list(self.notes))
        size = self._extent() or f"cost {amount(self.cost)}, {count(self.steps, 'step')}"
        return f"<Route from {start} to {goal}: {size}, by {self.method}{remarks}>"
