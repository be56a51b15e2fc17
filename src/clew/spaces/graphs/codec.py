"""Finding a graph's node by its label, by its name, or as it was typed."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import quote, suggestion
from clew.model.codec import Codec
from clew.search.arrays import Costs, Numbers
from clew.spaces.graphs.earth import as_point, nearest_node
from clew.spaces.graphs.labels import Labels, Named
from clew.spaces.graphs.positions import in_degrees


class GraphCodec(Codec):
    """The labels of a graph, and what a file said about its nodes."""

    kind = "graph"
    positions: Costs | None = None
    names: Mapping[Any, str] = {}  # by label, where a file gave them; a name can stand for its node
    shapes: Mapping[tuple[Any, ...], Any] = {}  # by edge: a Shapely line, its well-known text, or None if straight
    from_text = False  # in a file, 7 and "7" are the same label

    def __init__(self, labels: Labels, edge_keys: Sequence[Any] | None) -> None:
        self.labels, self.size, self.edge_keys = labels, len(labels), edge_keys

    @cached_property
    def known(self) -> dict[Any, int]:  # type: ignore[override]
        return self.labels.number_of if isinstance(self.labels, Named) else {}

    def __contains__(self, node: Any) -> bool:
        return node in self.labels or self._is_point(node)

    @cached_property
    def degrees(self) -> Costs | None:
        """The latitude and longitude of each node, if they are known."""
        return in_degrees(self.positions) if self.size else None

    def _is_point(self, node: Any) -> bool:
        return self.positions is not None and as_point(node) is not None and self.degrees is not None

    def on_earth(self, numbers: Numbers) -> list[list[float]]:
        return super().on_earth(numbers) if self.degrees is None else list(self.degrees[numbers, ::-1].tolist())

    def number(self, node: Any, role: str) -> int:
        number = self.labels.find(node)
        return self._number_by_spelling(node, role) if number is None else number

    def _number_by_spelling(self, node: Any, role: str) -> int:
        """Find a node that is not given by its label: by its place, its name or, in a file's graph, its spelling."""
        if self.positions is not None and self._is_point(node):
            return nearest_node(self.positions, as_point(node), role)
        twins = [twin for twin in (str(node), self.parse(str(node))) if twin in self.labels]
        if twins and self.from_text:
            return self.number(twins[0], role)
        named = self._numbers_by_name.get(str(node).casefold().strip(), [])
        if len(named) == 1:
            return named[0]
        if named:
            raise BadInput(f"{role} {quote(node)} is the name of several nodes: choose {self.format_all(named)}")
        if self.positions is not None and as_point(node):
            raise BadInput(
                f"{role} {quote(node)} is not in the graph, whose positions are not latitudes and longitudes; "
                "give a node, or a graph that is not projected"
            )
        if isinstance(node, list):
            raise BadInput(f"{role} {quote(node)} is a list; for the nearest of several nodes, give a set")
        raise BadInput(
            f"{role} {quote(node)} is not in the {self.kind}{suggestion(node, twins or self._lookalikes(node))}"
        )

    @cached_property
    def _numbers_by_name(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for label, name in self.names.items():
            numbers.setdefault(name.casefold(), []).append(self.number(label, "node"))
        return numbers

    def _lookalikes(self, node: Any) -> list[Any]:
        """Return the spellings that are worth comparing with an unknown one, which in a huge graph is not all."""
        if not isinstance(node, str):
            return []
        known = [*self.names.values(), *(label for label in self.labels[:1_000_000] if isinstance(label, str))]
        if len(known) > 20_000:
            known = [label for label in known if label[:2].casefold() == node[:2].casefold()][:20_000]
        return known

    def format(self, node: Any) -> str:
        return f"{quote(node)} ({self.names[node]})" if self.names and node in self.names else quote(node)

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        return self.labels.at(numbers)

    def node_at(self, number: int) -> Any:
        return self.labels.one_at(number)

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        return self.labels.array_at(numbers)

    def parse(self, text: str) -> Hashable:
        if text not in self.labels and self.degrees is not None:
            with suppress(ValueError):
                north, east = map(float, text.split(","))
                return north, east
        spells_number = text.removeprefix("-").isdecimal() and len(text) < 30
        return int(text) if text not in self.labels and spells_number else text

    def positions_of(self, numbers: Numbers) -> Costs | None:
        return None if self.positions is None else self.positions[numbers]
