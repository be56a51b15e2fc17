"""The answer to `clew.matrix(..., labelled=True)`."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from clew.model.public import Public
from clew.model.tabular import Tabular
from clew.search.arrays import Costs


class Matrix(Public, Tabular):
    """The `costs` from `origins` to `destinations`, which hold their ids: `matrix[origin, destination]`.

    >>> import clew
    >>> clew.matrix({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, labelled=True)["A", "B"]
    3.0
    """

    def __init__(self, costs: Costs, origins: list[Any], destinations: list[Any], notes: tuple[str, ...]) -> None:
        self.costs, self.origins, self.destinations, self.notes = costs, origins, destinations, notes

    @cached_property
    def _places(self) -> list[dict[Any, int]]:
        return [{label: place for place, label in enumerate(labels)} for labels in (self.origins, self.destinations)]

    def __getitem__(self, pair: tuple[Any, Any]) -> float:
        return float(self.costs[tuple(places[label] for places, label in zip(self._places, pair, strict=True))])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.costs, dtype, copy=copy)

    def to_columns(self) -> dict[str, Collection[Any]]:
        """Return a row for each pair: its `origin`, its `destination` and its `cost`."""
        origins = [origin for origin in self.origins for _ in self.destinations]
        return {"origin": origins, "destination": self.destinations * len(self.origins), "cost": self.costs.ravel()}

    def __repr__(self) -> str:
        return f"<Matrix of {len(self.origins):,} x {len(self.destinations):,}{''.join(f'; {n}' for n in self.notes)}>"
