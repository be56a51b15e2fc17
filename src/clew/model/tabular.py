"""Results that are tables, and so can become data frames."""

from collections.abc import Collection, Mapping
from importlib import import_module
from typing import Any

from clew.errors import BadInput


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


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise BadInput(f"to_{name}() needs {name}: pip install {name}") from None
