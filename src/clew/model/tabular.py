"""Results that are tables, and so can become data frames."""

from collections.abc import Collection, Mapping, Sequence
from importlib import import_module
from typing import Any

from clew.errors import BadInput
from clew.model.codec import Codec


class Tabular:
    """A result with rows. It gives `to_columns`, and gains a method for each library of data frames."""

    __slots__ = ()

    def to_columns(self) -> Mapping[str, Collection[Any]]:
        """Return its table as lists or arrays of equal length, by the name of their column."""
        raise NotImplementedError

    def to_pandas(self) -> Any:
        """Return its table as a pandas data frame."""
        return _library("pandas").DataFrame(self.to_columns())

    def to_polars(self) -> Any:
        """Return its table as a Polars data frame."""
        return _library("polars").DataFrame(self.to_columns(), strict=False)


def columns_of(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """Turn rows into columns. A row that lacks a field has None there."""
    return {name: [row.get(name) for row in rows] for name in dict.fromkeys(name for row in rows for name in row)}


def node_fields(codec: Codec, node: Any) -> dict[str, Any]:
    """Return a node as part of a row. A point takes a column for each coordinate."""
    point = codec.to_json(node)
    return point if isinstance(point, dict) else {"node": node}


def node_columns(codec: Codec, nodes: Sequence[Any]) -> dict[str, list[Any]]:
    """Return the same for the rows of many nodes."""
    return columns_of([node_fields(codec, node) for node in nodes]) or {"node": []}


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise BadInput(f"to_{name}() needs {name}: pip install {name}") from None
