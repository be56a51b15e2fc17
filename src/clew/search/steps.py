"""Steps between numbered nodes, as plain arrays that no kernel is needed to read."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from clew.search.arrays import Costs, Numbers

Step = tuple[int, int, float, int]  # one row of `Steps`
KINDS = np.int32, np.int32, np.float64, np.int32


class Steps(NamedTuple):
    """A row for each step. `edge` tells parallel ones apart."""

    tail: Numbers
    head: Numbers
    cost: Costs
    edge: Numbers

    @staticmethod
    def of(steps: Sequence[Step]) -> "Steps":
        """Turn single steps into arrays."""
        columns = zip(*steps, strict=True) if steps else ((), (), (), ())
        return Steps(*(np.fromiter(*column, len(steps)) for column in zip(columns, KINDS, strict=True)))

    def only(self, chosen: Any) -> "Steps":
        """Return some of the steps, by their places or by a mask."""
        return Steps(self.tail[chosen], self.head[chosen], self.cost[chosen], self.edge[chosen])
