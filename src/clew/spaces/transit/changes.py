"""Changing vehicles.

A rule may name the line or the trip that a rider leaves or joins, so the earliest arrival at a stop is not always the
best one. Such a stop is split into *nodes*: one for each line and trip that its rules name, and one for all the rest.
Within a node, earlier is again better. Nodes are in order of stop, line and trip, so whatever a rule names is a range
of them, and a change leads from one node to a range.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Numbers
from clew.spaces.transit.feed import FORBIDDEN, TIMED, Transfers, firsts, spread
from clew.spaces.transit.streets import refuse_crowds
from clew.spaces.transit.walking import Ground, union

BARRED = -1


class Changes(NamedTuple):
    """The changes out of node `n` are the rows `first[n]` up to `first[n + 1]`."""

    first: Numbers
    rows: Numbers  # the first node that it leads to, the one after the last, and its seconds


class Nodes:
    """The nodes of a feed. A key is `stop * ranks + rank`; rank 0 is "any other", and a line precedes its trips."""

    def __init__(self, ground: Ground) -> None:
        feed, rules = ground.feed, ground.transfers
        self.ground, line = ground, feed.trips.line
        self.ranks = np.int64(1 + len(feed.lines.id) + len(line))
        self.line_rank = 1 + firsts(line, len(feed.lines.id)) + np.arange(len(feed.lines.id) + 1)
        self.trip_rank = 2 + line + np.argsort(np.argsort(line, kind="stable"))
        named = [side.from_stop * self.ranks + self._ranks(side)[0] for side in (rules, rules.reversed())]
        self.keys = np.unique(np.concatenate([np.arange(ground.size) * self.ranks, *named]))
        self.size = len(self.keys)
        self.first = self.keys.searchsorted(np.arange(ground.size + 1) * self.ranks)

    def _ranks(self, rules: Transfers) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return the range of ranks that each rule leads from."""
        named, trip, line = [rules.from_trip >= 0, rules.from_line >= 0], rules.from_trip, rules.from_line
        begin = np.select(named, [self.trip_rank[trip], self.line_rank[line]], 0)
        return begin, np.select(named, [begin + 1, self.line_rank[line + 1]], self.ranks)

    def _spans(self, rules: Transfers) -> list[list[int]]:
        """Return the first node that each rule leads from, and the one after the last."""
        return [self.keys.searchsorted(rules.from_stop * self.ranks + rank).tolist() for rank in self._ranks(rules)]

    def of_calls(self) -> Numbers:
        """Return the node of each call."""
        feed = self.ground.feed
        if self.size == self.ground.size:
            return feed.calls.stop
        node = self.first.astype(np.int32)[feed.calls.stop]
        split = np.flatnonzero((np.diff(self.first) > 1)[feed.calls.stop])
        trip = feed.trips.first.searchsorted(split, "right") - 1
        for rank in self.line_rank[feed.trips.line[trip]], self.trip_rank[trip]:
            key = feed.calls.stop[split] * self.ranks + rank
            found = np.minimum(self.keys.searchsorted(key), self.size - 1)
            node[split] = np.where(self.keys[found] == key, found, node[split])
        return node

    def changes(self, backward: bool) -> Changes:
        """Return every change that is allowed, as it looks when time runs forward or backward."""
        ground, rules = self.ground, self.ground.transfers
        ruled, rule = ground.general
        every_pair = rules.from_stop * np.int64(ground.size) + rules.to_stop
        special = np.flatnonzero(np.max(rules[2:6], axis=0) >= 0)
        pairs = union(ground.neighbours, every_pair)
        tail, head = np.divmod(pairs, ground.size)
        usual = np.maximum(ground.seconds_between(pairs), int(np.ceil(ground.rules.change_time)))
        pair_of = pairs.searchsorted(every_pair)
        stated = np.select(
            [rules.kind == FORBIDDEN, rules.kind == TIMED, rules.seconds >= 0],
            [BARRED, 0, rules.seconds],
            usual[pair_of],
        )
        seconds = np.where(np.isin(pairs, ground.neighbours, assume_unique=True), usual, BARRED)
        seconds[pairs.searchsorted(ruled)] = stated[rule]
        if backward:
            tail, head, rules = head, tail, rules.reversed()

        plain = seconds != BARRED
        plain[pair_of[special]] = False
        refuse_crowds(np.diff(self.first)[tail].sum())
        pair, node = spread(self.first[tail[plain]], self.first[tail[plain] + 1])
        there = head[plain][pair]
        rows = [np.column_stack([node, self.first[there], self.first[there + 1], seconds[plain][pair]])]

        by_pair: dict[int, list[tuple[int, ...]]] = defaultdict(list)
        chosen = Transfers(*(column[special] for column in rules))
        spans = *self._spans(chosen), *self._spans(chosen.reversed())
        refuse_crowds(sum(spans[1]) - sum(spans[0]))
        for number, *exception in zip(pair_of[special].tolist(), *spans, stated[special].tolist(), strict=True):
            by_pair[number].append(tuple(exception))
        for number, exceptions in by_pair.items():
            painted = self._painted(tail[number], head[number], int(seconds[number]), exceptions)
            rows.append(np.fromiter(chain.from_iterable(painted), np.int32).reshape(-1, 4))
        table = np.concatenate(rows, dtype=np.int32)
        return Changes(firsts(table[:, 0], self.size), table[np.argsort(table[:, 0], kind="stable"), 1:].copy())

    def _painted(self, tail: int, head: int, seconds: int, rules: list[tuple[int, ...]]) -> Iterator[tuple[int, ...]]:
        """Yield the changes between two stops, where each rule, the weakest first, paints over what came before."""
        applying: dict[int, list[tuple[int, ...]]] = defaultdict(list)
        for rule in rules:
            coat = rule[2:]
            for node in range(rule[0], rule[1]):
                applying[node].append(coat)
        whole = int(self.first[head]), int(self.first[head + 1]), seconds
        for node in range(self.first[tail], self.first[tail + 1]):
            coats = [whole, *applying[node]]
            cuts = sorted({cut for coat in coats for cut in coat[:2]})
            place = {cut: number for number, cut in enumerate(cuts)}
            paint = [seconds] * (len(cuts) - 1)
            for begin, end, time in coats:
                paint[place[begin] : place[end]] = [time] * (place[end] - place[begin])
            yield from ((node, *piece) for piece in zip(cuts, cuts[1:], paint, strict=False) if piece[2] != BARRED)
