"""From the ways of a map to its network."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.messages import option
from clew.search.arrays import MOST_NODES, Costs, Numbers, runs, view
from clew.spaces.roads.geodesy import NOWHERE, box_tree, measure, z_order
from clew.spaces.roads.network import FERRY_RANK, Network, lane_arcs
from clew.spaces.roads.osm import Extract, Ids, read_extract
from clew.spaces.roads.parts import ISLAND, standings, strong_parts, without_through_traffic
from clew.spaces.roads.profiles import PROFILES
from clew.spaces.roads.turns import Moves, Rules

PIECE = 8  # segments in a leaf of the tree of boxes
# By standing: the metres by which such a stretch must be nearer than others, to a point beside it and to one on it.
HANDICAPS = np.array([[0, 0], [200, 0], [500, 500]], np.int32)


class Stretches(NamedTuple):
    """Ways, cut at their junctions."""

    points: Numbers
    first: Numbers
    way: Numbers  # by stretch: the place of its way in the extract
    ends: Numbers
    ids: Ids  # by junction
    spot: Numbers


def build(path: Path, travel: str, weight: str) -> Network:
    """Read the network of one way to travel."""
    extract = read_extract(path, PROFILES[travel])
    points, first, way, ends, ids, spot = _cut(extract, travel)
    extract = extract._replace(node=ids[:0], points=points[:0])  # the largest arrays, which are done with
    along = measure(view(points), view(first))
    lengths = along[first[1:] - 1].astype(float)
    forward, backward, *sides, rank, ferry, duration = np.array(extract.passages, float)[extract.passage[way]].T
    local, rank = np.column_stack(sides).ravel() > 0, np.where(ferry, FERRY_RANK, rank).astype(np.uint8)
    pace = _paces(np.column_stack([forward, backward]), duration, np.bincount(way, lengths).astype(float)[way])
    del forward, backward, sides, ferry, duration

    moves, onto, gated = _lawful(extract, Rules(ends, pace, extract.way[way], ids), travel)
    local[gated] = True
    part = strong_parts(len(moves.junction), moves.tail, moves.head)
    standing = np.where(rank == FERRY_RANK, ISLAND, standings(moves, part, lengths))  # nobody starts in mid-river
    moves, onto = _in_order(without_through_traffic(moves, part, local) if local.any() else moves, onto, len(ids))
    costs = lengths[moves.lane // 2] * (pace[moves.lane] if weight == "time" else 1)
    pieces = _pieces(points, first, HANDICAPS[standing])
    return Network(
        travel,
        weight,
        points,
        along,
        first,
        extract.name[way],
        rank,
        np.frombuffer("\0".join(extract.names).encode(errors="replace"), np.uint8),
        pace,
        ends,
        onto,
        spot[moves.junction],
        moves.junction[len(ids) :].copy(),
        pieces,
        box_tree(view(points), view(pieces)),
        lane_arcs(len(moves.junction), moves.tail, moves.head, costs, moves.lane),
    )


def _cut(extract: Extract, travel: str) -> Stretches:
    """Cut the ways where they meet, where a rule applies, and where a node is missing."""
    node, points = extract.node, extract.points
    if len(node) > MOST_NODES // 8:
        raise BadInput(f"its roads have more than {MOST_NODES // 8:,} nodes; cut out the region that you need")
    way = np.repeat(np.arange(len(extract.sizes), dtype=np.int32), extract.sizes)
    repeated = np.ones(len(extract.way), bool)  # files that were joined hold some ways twice
    repeated[np.unique(extract.way, return_index=True)[1]] = False
    twice = repeated[way]
    twice[1:] |= (node[1:] == node[:-1]) & (way[1:] == way[:-1])
    if twice.any():
        node, points, way = node[~twice], points[~twice], way[~twice]
    located = points[:, 0] != NOWHERE
    joined = located[1:] & located[:-1] & (way[1:] == way[:-1])
    if not joined.any():
        raise BadInput(
            "its roads come without their nodes; export the map again with them"
            if len(node) and not located.any()
            else f"it has no road that is open to {option('travel', travel)}"
        )
    leaves, arrives = np.append(joined, False), np.append(False, joined)
    rising = np.sort(node)
    ruled = np.array([*extract.barriers, *(via for rule in extract.restrictions for via in rule.via_nodes)], np.int64)
    rising = np.sort(np.concatenate([rising[1:][rising[1:] == rising[:-1]], node[leaves != arrives], ruled]))
    place = rising.searchsorted(node).clip(max=len(rising) - 1).astype(np.int32)
    cut = rising[place] == node
    places = np.column_stack([place[cut & leaves], place[cut & arrives]]).ravel()
    points = np.repeat(points, np.where(cut, leaves.astype(np.uint8) + arrives, leaves), axis=0)
    first = np.append(0, (np.flatnonzero(cut & arrives) - np.flatnonzero(cut & leaves) + 1).cumsum()).astype(np.int32)

    # Junctions that lie close together get close numbers, which spares a search most of its cache misses.
    spot = np.full(len(rising), -1, np.int32)
    spot[places] = np.column_stack([first[:-1], first[1:] - 1]).ravel()
    used = np.flatnonzero(spot >= 0)
    used = used[z_order(view(points[spot[used]]))]
    number = np.zeros(len(rising), np.int32)
    number[used] = np.arange(len(used))
    return Stretches(points, first, way[cut & leaves], number[places], rising[used], spot[used])


def _paces(speeds: Costs, duration: Costs, way_length: Costs) -> Costs:
    """Return each lane's seconds a metre. A ferry that has a timetable goes by that."""
    pace: Costs = np.divide(3.6, speeds, out=np.zeros_like(speeds), where=speeds > 0)
    timed = (duration > 0) & (way_length > 0)
    pace[timed] = (speeds[timed] > 0) * (duration[timed] / way_length[timed])[:, None]
    return pace.ravel()


def _lawful(extract: Extract, rules: Rules, travel: str) -> tuple[Moves, Numbers, list[int]]:
    """Return the graph that obeys the rules, and the lanes beyond barriers that let only local traffic by."""
    closed, local = ([node for node, its in extract.barriers.items() if its == kind] for kind in ("closed", "local"))
    for restriction in extract.restrictions:
        rules.add_restriction(restriction)
    if PROFILES[travel].motor:
        rules.forbid_turning_in_the_street()
    rules.add_barriers(closed)
    return *rules.graph(), rules.lanes_out_of(local)


def _in_order(moves: Moves, onto: Numbers, junctions: int) -> tuple[Moves, Numbers]:
    """Number the copies of each junction one after another."""
    order = np.append(np.arange(junctions), junctions + np.argsort(moves.junction[junctions:], kind="stable"))
    number = np.empty(len(order), np.int32)
    number[order] = np.arange(len(order))
    return Moves(number[moves.tail], number[moves.head], moves.lane, moves.junction[order]), number[onto]


def _pieces(points: Numbers, first: Numbers, handicaps: Numbers) -> Numbers:
    """Cut the stretches into short pieces, and put those that lie close together next to each other."""
    counts = (np.diff(first) + PIECE - 2) // PIECE
    begins = (first[:-1].repeat(counts) + PIECE * runs(np.zeros_like(counts), counts)).astype(np.int32)
    ends = np.minimum(begins + PIECE, first[1:].repeat(counts) - 1)
    pieces: Numbers = np.column_stack([begins, ends, handicaps.repeat(counts, axis=0)])
    return pieces[z_order(view(points[begins]))]
