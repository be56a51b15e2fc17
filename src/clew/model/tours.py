"""The answer to `clew.tours`."""

from collections.abc import Sequence
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, Generic, overload

from clew.errors import BadInput, Refuted
from clew.messages import count
from clew.model.public import Drawable, Name, Node
from clew.model.query import Query
from clew.model.space import Space
from clew.model.stops import Unserved, is_within
from clew.model.tabular import Tabular, columns_of, node_fields
from clew.model.tour import Tour


class Tours(Sequence[Tour[Node]], Drawable, Tabular, Generic[Node]):
    """A `Tour` for each vehicle that is used, and the stops that are `unserved`, each with its `reason`.

    >>> import clew
    >>> clew.tours(["....."], [(0, 2), (0, 0), (0, 4)], capacity=1)
    <Tours: 2 stops by 2 vehicles, cost 8; not proven best; the stops have no demand, so each takes 1 of the capacity>
    """

    internal = "query remarks extent unserved_rows"

    def __init__(
        self,
        query: Query,
        tours: list[Tour[Node]],
        unserved: list[Unserved],
        capacities: list[float],
        remarks: tuple[str, ...],
    ) -> None:
        self.query, self._tours, self.unserved, self.remarks = query, tours, unserved, remarks
        self._capacities = capacities

    @overload
    def __getitem__(self, place: int) -> Tour[Node]: ...
    @overload
    def __getitem__(self, place: slice) -> list[Tour[Node]]: ...
    def __getitem__(self, place: Any) -> Any:
        return self._tours[place]

    def __len__(self) -> int:
        return len(self._tours)

    @property
    def space(self) -> Space[Node]:
        """The space that they run through."""
        space: Space[Node] = self.query.space
        return space

    @property
    def cost(self) -> float:
        """The cost of all tours together."""
        return sum(tour.cost for tour in self)

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no plan serves more stops, or as many for less."""
        return bool(self) and all(tour.optimal for tour in self)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed or chosen, when the space and the stops were read and for this query."""
        notes = self.space.notes + self.query.binding.notes + self.remarks
        return tuple(dict.fromkeys([*notes, *(note for tour in self for note in tour.notes)]))

    def verify(self) -> bool:
        """Check each tour and its load, or raise `Refuted`. Return whether the plan is also proven best."""
        for tour in self:
            if not is_within(tour.load, self._capacities[(tour.vehicle or 1) - 1]):
                raise Refuted(f"vehicle {tour.vehicle} carries more than its capacity")
        return sum(tour.verify() for tour in self) == len(self) > 0

    def unserved_rows(self) -> list[dict[str, Any]]:
        """Return a line for each stop that is left out."""
        return [
            ({} if name is None else {"name": name})
            | node_fields(self.query.codec, self._plain(node))
            | {"unserved": reason}
            for node, name, _, reason in self.unserved
        ]

    def _plain(self, node: Any) -> Any:
        with suppress(BadInput):  # it may be left out for not being in the space
            return self.query.codec.canonical(node)
        return node

    def to_columns(self) -> dict[str, list[Any]]:
        """Return the sheets of all tours, and then a row for each stop that is left out, with why it is `unserved`."""
        return columns_of([*(row for tour in self for row in tour.rows()), *self.unserved_rows()])

    def save(self, path: Name) -> None:
        """Save the sheets as `.csv`, the lines and stops as `.gpx`, `.geojson` or `.json`, or draw them."""
        resolve_name("clew.model.saving:save_route")(self, path)

    def to_json(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        unserved = [
            stop._asdict() | {"node": self.query.codec.to_json(self._plain(stop.node))} for stop in self.unserved
        ]
        tours = [tour.to_json() for tour in self]
        return {"cost": self.cost, "optimal": self.optimal, "notes": self.notes, "tours": tours, "unserved": unserved}

    def extent(self) -> str:
        """Return its size in words."""
        served = count(sum(len(tour.stops) - 1 - tour.fixed_end for tour in self), "stop")
        size = f"{served} by {count(len(self), 'vehicle')}, cost {self.query.codec.format_cost(self.cost)}"
        return size + f", {len(self.unserved):,} unserved" * bool(self.unserved)

    def __repr__(self) -> str:
        remarks = "".join(f"; {remark}" for remark in ["not proven best"][self.optimal :] + list(self.notes))
        return f"<Tours: {self.extent()}{remarks}>"
