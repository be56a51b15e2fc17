"""Which search suits a graph, and why one failed."""

from functools import cached_property

import numpy as np

from clew.model.bellmanford import topological
from clew.model.binding import FOLLOWING_A_GUESS, WITH_EQUAL_STEPS, WITHOUT_A_HINT, Binding, Choice, for_negative_steps
from clew.model.methods import GENERAL, Method, breadthfirst, table
from clew.model.prepared import HIERARCHY
from clew.model.query import Query
from clew.search.arrays import Costs
from clew.search.orders import AsTheCrowFlies, Heuristic
from clew.spaces.graphs.codec import GraphCodec
from clew.spaces.graphs.positions import Scale, cost_per_distance
from clew.spaces.graphs.transitions import LARGE, GraphTransitions

BY_POSITIONS = "astar", "the nodes' positions give a good guess of the cost that remains"
FROM_BOTH_ENDS = "bidirectional", "the graph is large, and two searches that meet halfway cover less of it than one"
TOPOLOGICAL = Method(
    "topological",
    topological,
    "it takes each node after all that lead to it, so that each is expanded once",
    refusal=lambda query: "the edges form a cycle; use bellmanford" if query.transitions.levels is None else None,
    compared=lambda query: query.transitions.negative,
)


class GraphBinding(Binding):
    """A graph at one set of costs."""

    methods = GENERAL | table(TOPOLOGICAL, HIERARCHY)
    codec: GraphCodec
    transitions: GraphTransitions

    @cached_property
    def _scales(self) -> dict[str, Scale]:
        return {}

    def _scale(self, name: str) -> Scale:
        assert self.codec.positions is not None
        if name not in self._scales:
            self._scales[name] = cost_per_distance(self.codec.positions, self.transitions.arcs, name == "manhattan")
        return self._scales[name]

    @cached_property
    def layout(self) -> Costs:
        """Where each node is drawn."""
        from clew.spaces.graphs.layout import arranged, flattened

        positions = self.codec.positions
        points = arranged(self.transitions) if positions is None else flattened(positions)
        points.flags.writeable = False
        return points

    def named_heuristic(self, name: str, query: Query) -> Heuristic:
        positions = self.codec.positions
        assert positions is not None
        return AsTheCrowFlies(positions, positions[query.goals], self._scale(name).least, name == "manhattan")

    @cached_property
    def usual(self) -> Choice:  # type: ignore[override]
        scale = self._scale(self.heuristics[0]) if self.heuristics and not self.transitions.negative else None
        return BY_POSITIONS if scale and scale.least >= 0.8 * scale.typical else self._unguided(True)

    def choose(self, query: Query) -> Choice:
        if query.heuristic is not None and not self.transitions.negative:
            return FOLLOWING_A_GUESS
        return self.usual if len(query.goals) == 1 else self._unguided(query.test is None)

    def _unguided(self, has_goals: bool) -> Choice:
        if self.transitions.negative:
            return for_negative_steps(self.transitions)
        if self.transitions.size >= LARGE and has_goals:
            return FROM_BOTH_ENDS
        return WITH_EQUAL_STEPS if self.transitions.uniform else WITHOUT_A_HINT

    def explain(self, query: Query) -> str:
        if query.test is not None:
            return "none of the nodes that can be reached does"
        steps, reverse = self.transitions, query.afresh().turned().but(limit=np.inf)
        if not steps.two_way and breadthfirst(reverse).path is not None:
            return "only the reverse direction exists"
        if not len(steps.steps_from(np.array(query.starts, np.int32)).head):
            return "no edge leaves the start"
        into = steps.backward.arrays.first
        if not steps.two_way and not any(into[goal + 1] > into[goal] for goal in query.goals):
            return "no edge leads into the goal"
        return "the two lie in different parts of the graph" if steps.two_way else "the edges do not lead there"
