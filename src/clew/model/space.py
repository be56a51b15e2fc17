"""The contract between the queries and anything that can be searched."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, Self

import numpy as np

from clew.errors import BadInput, ClewError
from clew.messages import option
from clew.model.binding import Binding
from clew.model.codec import Codec
from clew.model.distances import Distances
from clew.model.move import StateRoute
from clew.model.public import Name, Node, Public
from clew.model.query import Request
from clew.model.route import Route
from clew.search.deadline import Deadline


class Space(Public, Generic[Node]):
    """Anything that can be searched. A space never changes, and any number of threads may share it.

    To write your own, give `successors`. Add `nodes`, an iterable of them all, to let it be searched backward,
    prepared and given negative costs.

    >>> import clew
    >>> class Clock(clew.Space[int]):
    ...     nodes = range(12)
    ...     def successors(self, hour):
    ...         return {(hour + 1) % 12: 2, (hour + 5) % 12: 3}
    >>> clew.route(Clock(), 0, 10).nodes
    [0, 5, 10]
    """

    internal = "binding bind snapping prepared route_type distances_type missing"

    kind = "space"  # what messages call it
    start: Node | None = None
    goal: Node | None = None
    notes: tuple[str, ...] = ()  # what a reader had to assume or choose; every answer repeats it
    binding: Binding = None  # type: ignore[assignment]  # if one serves all queries
    route_type: type[Route[Node]] = Route
    distances_type: type[Distances[Node]] = Distances

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "successors" in vars(cls) and cls.route_type is Route:
            cls.route_type = StateRoute
        if "successors" in vars(cls) and any(
            Space in base.__bases__ and base.__module__.startswith("clew.spaces") for base in cls.__mro__
        ):
            raise TypeError(
                f"a {cls.kind} is searched without `successors`; subclass Space, and hold the {cls.kind} in it"
            )

    @property
    def codec(self) -> Codec:
        """The way between a node and text: `parse`, `format` and `to_json`."""
        return self.bind(Request(None)).codec

    def successors(self, node: Node) -> Mapping[Node, float] | Iterable[Node]:
        """Return the nodes that are one step on, as a dict of their costs or, if each costs 1, as any iterable."""
        if (binding := self.bind(Request(node))) is None:
            raise BadInput(f"{type(self).__name__} does not say where a step leads; give it a method successors(node)")
        steps = binding.transitions.steps_from(np.array([binding.codec.number(node, "node")], np.int32))
        steps = steps.only(steps.cost.argsort()[::-1])  # of parallel steps the cheapest comes last, and so stays
        return dict(zip(binding.codec.nodes_at(steps.head), binding.transitions.plain_all(steps.cost), strict=True))

    def bind(self, request: Request) -> Binding:
        """Return what one query runs on, or None for a user's space, which the door then reads by `successors`."""
        return self.binding

    def snapping(self) -> Self:
        """Return the space for one query whose ends, if they lie in walls, are moved out."""
        return self

    def prepared(self, workers: int, deadline: Deadline) -> Self:
        """Return the same space with an index."""
        raise BadInput(f"only grids, graphs, street maps and timetables are prepared; search this {self.kind} as it is")

    def save(self, path: Name) -> None:
        """Save the space, with its index if it is prepared, as a `.clew` file that `read` opens."""
        raise BadInput(f"a {self.kind} cannot be saved")

    def missing(self, end: str) -> ClewError:
        """Return the error for a query that counts on a "start" or "goal" which the space does not have."""
        return BadInput(f"this {self.kind} has no {end} of its own; give {option(end)}")

    def __contains__(self, node: Any) -> bool:
        return node in (getattr(self, "nodes", ()) if self.bind(Request(None)) is None else self.codec)


class Scheduled(Public):
    """What is no space, because its routes depend on the hour."""
