"""Between the nodes that users see and the numbers that kernels search, and between nodes and text."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import amount, listing, quote
from clew.search.arrays import Costs, Numbers

Mask = NDArray[np.bool_]


class Codec:
    """The nodes of one space. A subclass gives at least `number`, `nodes_at` and `__contains__`."""

    kind: str  # what messages call the space
    size: int  # node numbers lie below this
    known: dict[Any, int] = {}  # the numbers of some nodes, where looking them up is all it takes  # noqa: RUF012
    edge_keys: Sequence[Any] | None = None  # what tells parallel edges apart, where there may be any

    def number(self, node: Any, role: str) -> int:
        """Return the number of a node, or raise BadInput about this `role`, such as "start"."""
        raise NotImplementedError

    def nodes_at(self, numbers: Numbers) -> list[Any]:
        """Return the nodes with these numbers."""
        raise NotImplementedError

    def __contains__(self, node: Any) -> bool:
        """Say whether this names one node."""
        raise NotImplementedError

    def numbers(self, place: Any, role: str) -> list[int]:
        """Return the number of a node, or those of all that lie under a geometry."""
        return [self.number(place, role)]

    def place(self, node: Any, role: str) -> int:
        """Return the number of a node, even of one that no route can enter."""
        return self.number(node, role)

    def node_at(self, number: int) -> Any:
        """Return the node with this number."""
        return self.nodes_at(np.array([number], np.int32))[0]

    def canonical(self, node: Any) -> Any:
        """Return a node under its own label."""
        return self.node_at(self.number(node, "node"))

    def every(self) -> Numbers:
        """Return one number for each node."""
        return np.arange(self.size, dtype=np.int32)

    def several(self, nodes: Any) -> list[Any]:
        """Return one node, or any collection of them, as a list."""
        return (
            list(nodes) if isinstance(nodes, Iterable) and not isinstance(nodes, str) and nodes not in self else [nodes]
        )

    def avoided(self, nodes: Any) -> list[int]:
        """Return the numbers of one node, or of any collection of them."""
        return [self.number(node, "avoided node") for node in self.several(nodes)]

    def masked(self, mask: Mask, role: str) -> list[int]:
        """Return the numbers of the nodes that a mask covers. It is laid out as `arrange` does."""
        numbers = self.arrange(np.arange(self.size))
        if mask.shape != numbers.shape:
            raise BadInput(f"the {role} is a mask of shape {mask.shape}, but the {self.kind} has {numbers.shape}")
        return list(numbers[mask].tolist())

    # Arrays

    def array_of(self, numbers: Numbers) -> NDArray[Any]:
        """Return the nodes with these numbers as an array."""
        return np.fromiter(self.nodes_at(numbers), object, len(numbers))

    def arrange(self, values: NDArray[Any]) -> NDArray[Any]:
        """Lay out one value for each number in the shape that the user knows."""
        return values[: self.size]

    def indices_of(self, numbers: Numbers) -> NDArray[Any]:
        """Return where these nodes stand in an array that `arrange` laid out."""
        return numbers

    def positions_of(self, numbers: Numbers) -> Costs | None:
        """Return coordinates between which straight lines measure nearness, if that means anything here."""
        return None

    def on_earth(self, numbers: Numbers) -> list[list[float]]:
        """Return the longitude and latitude of some nodes."""
        raise BadInput(f"this {self.kind} does not say where on Earth it lies; save the answer as .csv or .json")

    # Text

    def parse(self, text: str) -> Hashable:
        """Return the node that someone typed."""
        return text

    def parse_avoided(self, text: str) -> Any:
        """Return what someone typed as a thing to avoid."""
        return self.parse(text)

    def format(self, node: Any) -> str:
        """Return a node as a message shows it."""
        return quote(node)

    def format_all(self, numbers: list[int]) -> str:
        """Return one or several numbered nodes as a message shows them."""
        named = [self.format(self.node_at(number)) for number in numbers[:4]]
        return listing([*named, f"{len(numbers) - 4:,} more"] if len(numbers) > 4 else named)

    def format_cost(self, cost: float) -> str:
        """Return a cost as a message shows it."""
        return amount(cost)

    def to_json(self, node: Any) -> Any:
        """Return a node as JSON shows it."""
        return node


def as_mask(nodes: Any) -> Mask | None:
    """Return an array, a series or a list of booleans as a mask, and None for anything else."""
    first = nodes
    while isinstance(first, list) and first:
        first = first[0]
    if not (hasattr(nodes, "dtype") or (first is not nodes and isinstance(first, bool | np.bool_))):
        return None
    try:
        mask = np.asarray(nodes)
    except ValueError:
        raise BadInput("a mask needs rows of equal length") from None
    return mask if mask.dtype == bool and mask.ndim else None
