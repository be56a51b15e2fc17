"""Turn restrictions and barriers as a graph that any plain search obeys.

A rule is about a sequence of lanes. What a traveller may do next depends only on their *history*: the longest run of
their latest lanes with which some rule begins (Aho and Corasick, 1975). Each history is a copy of the junction at
which it ends, with only the arcs that are allowed after it.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from clew.search.arrays import Costs, Numbers, view
from clew.spaces.roads.osm import Ids, Restriction
from clew.spaces.roads.parts import Moves

History = tuple[int, ...]


class Rules:
    """The lanes that are banned after a history, and the only ones that are allowed."""

    def __init__(self, ends: Numbers, pace: Costs, way: Ids, junction_ids: Ids) -> None:
        self.ends, self.pace, self.way = view(ends), view(pace), view(way)
        self.by_id = np.argsort(junction_ids)
        self.ids, self.ways = junction_ids[self.by_id], np.argsort(way, kind="stable")
        self.way_ids = way[self.ways]
        self.leaving = view(np.argsort(ends, kind="stable").astype(np.int32))
        self.first = view(np.append(0, np.bincount(ends).cumsum()))
        self.banned: dict[History, set[int]] = defaultdict(set)
        self.only: dict[History, set[int]] = defaultdict(set)

    def lanes_from(self, junction: int) -> Any:
        """Return the lanes that leave a junction, open or not."""
        return self.leaving[self.first[junction] : self.first[junction + 1]]

    def lanes_after(self, lane: int) -> Any:
        """Return those that leave the junction at which a lane arrives."""
        return self.lanes_from(self.ends[lane ^ 1])

    def _junctions(self, ids: list[int]) -> list[int]:
        places = self.ids.searchsorted(ids).clip(max=len(self.ids) - 1)
        return list(self.by_id[places[self.ids[places] == ids]].tolist())

    def _lanes_of(self, ways: list[int]) -> set[int]:
        spans = zip(self.way_ids.searchsorted(ways), self.way_ids.searchsorted(ways, "right"), strict=True)
        return {
            2 * stretch + back for low, high in spans for stretch in self.ways[low:high].tolist() for back in (0, 1)
        }

    def add_barriers(self, ids: list[int]) -> None:
        """Let those who come to these nodes of the file do nothing but turn back."""
        for junction in self._junctions(ids):
            for lane in self.lanes_from(junction):
                self.only[lane ^ 1,] = {lane}

    def add_restriction(self, restriction: Restriction) -> None:
        """Add a restriction, unless its members do not meet."""
        to = self._lanes_of(restriction.to_ways)
        for history in self._approaches(restriction) if restriction.to_ways else ():
            onward = to.intersection(self.lanes_after(history[-1]))
            if restriction.from_ways == restriction.to_ways and not restriction.via_ways:
                back = {history[-1] ^ 1}  # a way that runs through the junction leaves it twice
                onward = back if restriction.rule.endswith("u_turn") else onward - back or back
            if onward and restriction.rule.startswith("no_"):
                self.banned[history] |= onward
            elif restriction.rule.startswith("only_") and (onward or not to):  # it holds though `to` is not usable
                self.only[history] |= onward
                for count in range(1, len(history)):
                    self.only[history[:count]].add(history[count])

    def _approaches(self, restriction: Restriction) -> Iterator[History]:
        """Yield the runs of lanes that lead from a `from` way through all that is `via`."""
        nodes, ways = self._junctions(restriction.via_nodes), set(restriction.via_ways)
        via = self._lanes_of(restriction.via_ways)
        for start in sorted(self._lanes_of(restriction.from_ways)):
            if not ways and self.ends[start ^ 1] in nodes:
                yield (start,)
            waiting: deque[History] = deque([(start,)])
            seen = {start // 2}
            while waiting:
                history = waiting.popleft()
                for lane in via.intersection(self.lanes_after(history[-1])):
                    if lane // 2 not in seen:
                        seen.add(lane // 2)
                        waiting.append((*history, lane))
                        if self._ends_via(waiting[-1], ways):
                            yield waiting[-1]

    def _ends_via(self, history: History, ways: set[int]) -> bool:
        last = history[-1] // 2
        goes_on = any(lane // 2 != last and self.way[lane // 2] in ways for lane in self.lanes_after(history[-1]))
        return not goes_on and ways == {self.way[lane // 2] for lane in history[1:]}

    def forbid_turning_in_the_street(self) -> None:
        """Keep a route that was denied a turn from turning round where two ways merely join end to end."""
        waiting = [lane for history in (*self.banned, *self.only) for lane in self.lanes_after(history[-1])]
        seen = set()
        while waiting:
            lane = waiting.pop()
            onward = [after for after in self.lanes_after(lane) if after != lane ^ 1]
            if lane not in seen and len(onward) == 1 and all(self.pace[at] for at in (lane, lane ^ 1, *onward)):
                seen.add(lane)
                self.banned[lane,].add(lane ^ 1)
                waiting += onward

    def _allowed(self, history: History) -> Iterable[int]:
        lanes = {lane for lane in self.lanes_after(history[-1]) if self.pace[lane]}
        for begin in range(len(history)):
            lanes.difference_update(self.banned.get(history[begin:], ()))
            lanes.intersection_update(self.only.get(history[begin:], lanes))
        return sorted(lanes)

    def graph(self) -> tuple[Moves, Numbers]:
        """Return the graph, and the node that each lane leads to for a traveller with no history."""
        ends, junctions = np.asarray(self.ends), len(self.ids)
        onto = ends.reshape(-1, 2)[:, ::-1].flatten()
        ruled = (history for history in (*self.banned, *self.only) if all(self.pace[lane] for lane in history))
        histories = sorted({history[:count] for history in ruled for count in range(1, len(history) + 1)})
        node_of = {history: node for node, history in enumerate(histories, junctions)}
        arcs = []
        for history, node in node_of.items():
            if len(history) == 1:
                onto[history[0]] = node
            for lane in self._allowed(history):
                latest = (node_of.get((*history[begin:], lane)) for begin in range(len(history) + 1))
                arcs.append((node, next(filter(None, latest), self.ends[lane ^ 1]), lane))
        lanes = np.flatnonzero(self.pace).astype(np.int32)
        columns = zip((ends[lanes], onto[lanes], lanes), np.array(arcs, np.int32).reshape(-1, 3).T, strict=True)
        junction = np.append(np.arange(junctions), ends[[history[-1] ^ 1 for history in histories]]).astype(np.int32)
        tail, head, lane_of = map(np.concatenate, columns)
        return Moves(tail, head, lane_of, junction), onto
