"""Other libraries' objects, known by what they do, so that none of those libraries is imported."""

from typing import Any, Protocol, TypeAlias


class NetworkXGraph(Protocol):
    """A graph of NetworkX."""

    def is_multigraph(self) -> bool: ...


class IGraph(Protocol):
    """A graph of igraph."""

    def get_edgelist(self) -> Any: ...


class SparseArray(Protocol):
    """A sparse array of SciPy."""

    def tocoo(self) -> Any: ...


class Frame(Protocol):
    """A data frame of pandas, Polars or Arrow."""

    @property
    def columns(self) -> Any: ...


ForeignGraph: TypeAlias = NetworkXGraph | IGraph | SparseArray
