"""The finished hierarchy: how it is built, stored and lent to queries."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.search.arcs import ArcArrays
from clew.search.arrays import Numbers, view
from clew.search.deadline import SLICE, Deadline
from clew.search.hierarchy.contraction import Contraction
from clew.search.hierarchy.core import Core, tabulate
from clew.search.hierarchy.customization import customize
from clew.search.hierarchy.elimination import Chordal, eliminate
from clew.search.hierarchy.query import HierarchyQuery
from clew.search.hierarchy.upward import UpwardSearch, rises
from clew.search.pool import Pool

EFFORT, LEAST_EFFORT = 2000, 100_000_000  # steps that contracting may take: for each arc, and for any graph
CORE_SHARE = 12  # cells of the core's table for each node, which makes it about as large as the rest
MOST_CORE = 4096  # nodes


@dataclass(eq=False)
class Hierarchy:
    """An index of `arcs`. For each rank below the core, `up` lists the arcs out to higher ranks and `down` those in.

    Where every arc has a reverse at the same cost, the two share all but their `edge`.
    """

    arcs: ArcArrays
    rank: Numbers
    up: ArcArrays
    down: ArcArrays
    shortcuts: Numbers
    core: Core

    def __post_init__(self) -> None:
        self.size, self.two_way = len(self.rank), self.down.cost is self.up.cost
        self.pool = Pool(partial(_scratch, self.arcs, self.rank, self.up, self.down, self.shortcuts, self.core))

    @staticmethod
    def build(arcs: ArcArrays, workers: int, deadline: Deadline, report: Callable[[float], None]) -> "Hierarchy | None":
        """Index a graph, reporting each share of the work that is done. Return None if it contracts badly."""
        size = len(arcs.first) - 1
        core_size = _core_size(size)
        job = Contraction(arcs, core_size)
        budget, told = LEAST_EFFORT + EFFORT * len(arcs.edge), 0.0
        while not job.advance(SLICE):
            deadline.check(job.expanded)
            left = size - job.expanded
            done = 0.9 * np.log(size / max(left, 1)) / np.log(size / max(core_size, 0.5))  # each halving takes as long
            report(done - told)
            told = done
            if job.work + (left - core_size) * 5 * job.density**3 > budget:  # a node takes about that many steps
                if left > max(2 * core_size, MOST_CORE // 2):
                    return None
                if job.loaded == size:  # all that is left becomes the core, which must have every arc
                    break
        # Ranks by level are as valid as by the order of going. Equal degrees side by side spare a sweep its branches.
        levels = np.asarray(job.level, np.int64) << 6 | np.minimum(job.graph.degree, 63)
        levels[np.asarray(job.gone) == 0] = highest = levels.max(initial=0) + 1
        order = np.argsort(levels.astype(np.min_scalar_type(highest)), kind="stable").astype(np.int32)
        rank, top = np.empty(size, np.int32), job.expanded
        rank[order] = np.arange(size, dtype=np.int32)
        up, down = (job.graph.by_rank(view(order[:top]), view(rank), way) for way in (0, 1))
        rest = job.graph.by_rank(view(order[top:]), view(rank - top), 0)
        core = tabulate(rest, workers, deadline, lambda share: report(share * (1 - told)))
        shortcuts = np.asarray(job.shortcuts)[: 4 * job.made]
        return Hierarchy(arcs, rank, up, up._replace(edge=down.edge) if job.two_way else down, shortcuts, core)

    @cached_property
    def chordal(self) -> Chordal | None:
        """What all costs on its arcs have in common, unless the graph is too dense for that to pay."""
        return eliminate(self.arcs, Deadline())

    def customized(self, arcs: ArcArrays) -> "Hierarchy | None":
        """Return an index of the same arcs, or of some of them, at other costs; or None if it has no `chordal`."""
        if self.chordal is None:
            return None
        other = Hierarchy(arcs, self.chordal.rank, *customize(self.chordal, arcs, _core_size(self.size), Deadline()))
        other.chordal = self.chordal
        return other

    def to_store(self) -> dict[str, NDArray[Any]]:
        """Return its arrays by name. Format 1 calls the core "summit", and its table "across"."""
        arrays: dict[str, Any] = {"rank": self.rank, "shortcuts": self.shortcuts}
        arrays |= {"across": self.core.cost, "before": self.core.before}
        down = {"edge": self.down.edge} if self.two_way else self.down._asdict()
        for name, parts in ("up", self.up._asdict()), ("down", down), ("summit", self.core.arcs._asdict()):
            arrays |= {f"{name}.{part}": array for part, array in parts.items()}
        return {f"index.{name}": array for name, array in arrays.items()}

    @staticmethod
    def restore(stored: Any, arcs: ArcArrays) -> "Hierarchy | None":
        """Return the index of `arcs` that a `Stored` file holds, if it holds one."""
        if "index.rank" not in stored:
            return None
        size, width = len(arcs.first) - 1, len(stored.array("index.before", np.uint16, None, None))

        def arcs_of(name: str, tails: int) -> ArcArrays:
            head = stored.array(f"index.{name}.head", np.int32)
            first = stored.firsts(f"index.{name}.first", np.int32, tails, len(head))
            stored.require(name == "summit" or rises(view(first), view(head), size))
            cost = stored.within(f"index.{name}.cost", float, 0, 1e290, len(head))
            return ArcArrays(first, head, cost, stored.array(f"index.{name}.edge", np.int32, len(head)))

        up = arcs_of("up", size - width)
        if "index.down.head" in stored:
            down = arcs_of("down", size - width)
        else:
            down = up._replace(edge=stored.array("index.down.edge", np.int32, len(up.head)))
        table = stored.array("index.across", float, width, width)
        before = stored.array("index.before", np.uint16, width, width)
        rank = stored.within("index.rank", np.int32, 0, size - 1, size)
        shortcuts = stored.array("index.shortcuts", np.int32)
        stored.require(len(shortcuts) % 4 == 0)
        return Hierarchy(arcs, rank, up, down, shortcuts, Core(arcs_of("summit", width), table, before))


def _core_size(size: int) -> int:
    return min(int((CORE_SHARE * size) ** 0.5), size // 2, MOST_CORE)


def _scratch(
    arcs: ArcArrays, rank: Numbers, up: ArcArrays, down: ArcArrays, shortcuts: Numbers, core: Core
) -> HierarchyQuery:
    forward = UpwardSearch(rank, up, down, core.cost, False)
    return HierarchyQuery(
        arcs, shortcuts, core, forward, UpwardSearch(rank, down, up, core.cost, down.cost is not up.cost)
    )
