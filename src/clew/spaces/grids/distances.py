"""The answer to `clew.distances` on a grid."""

from functools import cached_property
from typing import Any

from clew.model.distances import Distances
from clew.search.arrays import Numbers


class GridDistances(Distances[tuple[Any, ...]]):
    """The cost of reaching each cell."""

    @cached_property
    def listed(self) -> Numbers:
        """With turn costs, the numbers past the cells' own stand for headings."""
        slots = self.tree.reached
        return slots[: self.tree.numbers(slots).searchsorted(self.query.codec.size)]
