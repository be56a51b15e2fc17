"""Several routes through one space, to be shown or saved together."""

from collections.abc import Iterable, Sequence
from pkgutil import resolve_name
from typing import Any, Generic, overload

from clew.errors import BadInput
from clew.messages import count, listing
from clew.model.public import Drawable, Name, Node
from clew.model.route import Route
from clew.model.space import Space
from clew.model.tabular import Tabular

MOST_TOLD = 5  # costs that its repr lists


class Routes(Sequence[Route[Node]], Drawable, Tabular, Generic[Node]):
    """A list of routes through one space, such as the first few `alternatives`, that is drawn or saved as one.

    >>> import clew, itertools
    >>> ways = clew.alternatives({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, "A", "B")
    >>> Routes(itertools.islice(ways, 3))
    <Routes: 2 routes, of cost 3 and 4>
    """

    def __init__(self, routes: Iterable[Route[Node]]) -> None:
        self._routes = list(routes)
        if not self._routes or not all(isinstance(route, Route) for route in self._routes):
            raise BadInput("Routes takes a list of one route or more")
        if any(route.space is not self.space for route in self._routes):
            raise BadInput("these routes run through different spaces; make the space once, and search that for each")

    @overload
    def __getitem__(self, place: int) -> Route[Node]: ...
    @overload
    def __getitem__(self, place: slice) -> list[Route[Node]]: ...
    def __getitem__(self, place: Any) -> Any:
        return self._routes[place]

    def __len__(self) -> int:
        return len(self._routes)

    @property
    def space(self) -> Space[Node]:
        """The space that they run through."""
        return self._routes[0].space

    @property
    def notes(self) -> tuple[str, ...]:
        """The notes of all the routes, each once."""
        return tuple(dict.fromkeys(note for route in self for note in route.notes))

    def save(self, path: Name) -> None:
        """Save them all as `.json`, `.csv`, `.geojson` or `.gpx`, or draw them if the name is that of a picture."""
        resolve_name("clew.model.saving:save_route")(self, path)

    def to_columns(self) -> dict[str, list[Any]]:
        """Return the rows of each route in turn, with the number of the `route`, from 1."""
        tables = [route.to_columns() for route in self]
        numbers = [number for number, table in enumerate(tables, 1) for _ in next(iter(table.values()))]
        return {"route": numbers} | {name: [cell for table in tables for cell in table[name]] for name in tables[0]}

    def to_json(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        return {"routes": [route.to_json() for route in self], "notes": self.notes}

    def __repr__(self) -> str:
        costs = [self.space.codec.format_cost(route.cost) for route in self[:MOST_TOLD]]
        costs += ["so on"] * (len(self) > MOST_TOLD)
        return f"<Routes: {count(len(self), 'route')}, of cost {listing(costs, 'and')}>"
