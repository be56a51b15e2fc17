"""From the ways of a map to its network."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.messages import option
from clew.search.arrays import MOST_NODES, Costs, Numbers, runs, view
from clew.spaces.roads.geodesy import NOWHERE, box_tree, hilbert_order, measure
from clew.spaces.roads.network import Network, lane_arcs
from clew.spaces.roads.osm import Extract, Ids, read_extract
from clew.spaces.roads.parts import Moves, joined_parts, unless_needed, without_through_traffic
from clew.spaces.roads.profiles import CLASSES, HANDICAPS, PROFILES, RANKS, Access, Profile, Trait
from clew.spaces.roads.turning import Turning, headings
from clew.spaces.roads.turns import Rules

PIECE = 8  # segments in a leaf of the tree of boxes


class Stretches(NamedTuple):
    """Ways, cut at their junctions."""

    points: Numbers
    first: Numbers
    way: Numbers  # by stretch: the place of its way in the extract
    ends: Numbers
    ids: Ids  # by junction
    spot: Numbers


class Lanes(NamedTuple):
    """What the tags of ways and nodes say: the first three by lane, and the others by stretch."""

    pace: Costs
    access: NDArray[np.uint8]
    wait: NDArray[np.uint8]
    kind: NDArray[np.uint8]
    traits: NDArray[np.uint16]


def build(path: Path, travel: str, weight: str) -> Network:
    """Read the network of one way to travel."""
    profile = PROFILES[travel]
    if weight == "distance":  # a pushed metre costs no more than another, so no street would be one-way
        profile = profile._replace(pushed_back=False)
    extract = read_extract(path, profile)
    points, first, way, ends, ids, spot = _cut(extract, travel)
    extract = extract._replace(node=ids[:0], points=points[:0])  # the largest arrays, which are done with
    along = measure(view(points), view(first))
    lengths = along[first[1:] - 1].astype(float)
    lanes, heading = _lanes(extract, way, lengths, ids[ends]), headings(points, first)

    moves, onto = _lawful(extract, Rules(ends, lanes.pace, extract.way[way], ids), profile)
    parts, large_parts = joined_parts(moves, onto, lengths)
    moves, turn_costs = without_through_traffic(moves, lanes.access), np.zeros(1)
    if profile.turns and (weight == "time" or profile.motor):
        turning = Turning(profile.turns, ends, lanes.pace, heading, lanes.wait)
        moves, onto, turn_costs = turning.expand(moves, onto, np.flatnonzero(lanes.pace))
        if weight == "distance":  # which cannot charge for turning round on a through road
            moves, turn_costs = unless_needed(moves, turn_costs >= profile.turns.through_road), np.zeros(1)
    moves, onto = _in_order(moves, onto, len(ids))
    costs = lengths[moves.lane // 2] * (lanes.pace[moves.lane] if weight == "time" else 1) + turn_costs
    pieces = _pieces(points, first, _handicaps(lanes.traits))
    return Network(
        travel=travel,
        weight=weight,
        large_parts=large_parts,
        points=points,
        along=along,
        first=first,
        name=extract.name[way],
        rank=np.array([RANKS.get(kind, 0) for kind in CLASSES], np.uint8)[lanes.kind],
        way=extract.way[way],
        kind=lanes.kind,
        traits=lanes.traits,
        parts=parts,
        letters=np.frombuffer("\0".join(extract.names).encode(errors="replace"), np.uint8),
        pace=lanes.pace,
        heading=heading,
        wait=lanes.wait,
        ends=ends,
        onto=onto,
        spot=spot[moves.junction],
        copied=moves.junction[len(ids) :].copy(),
        pieces=pieces,
        boxes=box_tree(view(points), view(pieces)),
        arcs=lane_arcs(len(moves.junction), moves.tail, moves.head, costs, moves.lane),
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
    ruled = np.array([*extract.obstacles, *(via for rule in extract.restrictions for via in rule.via_nodes)], np.int64)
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
    used = used[hilbert_order(view(points[spot[used]]))]
    number = np.zeros(len(rising), np.int32)
    number[used] = np.arange(len(used))
    return Stretches(points, first, way[cut & leaves], number[places], rising[used], spot[used])


def _lanes(extract: Extract, way: Numbers, lengths: Costs, leaves: Ids) -> Lanes:
    """Spread the tags over the lanes, each of which `leaves` some node of the file."""
    passages, its = np.array(extract.passages, float), extract.passage[way]
    pace = _paces(passages[its, :2], passages[its, 6], np.bincount(way, lengths).astype(float)[way])
    access, kind = passages[:, 2:4].astype(np.uint8)[its].ravel(), passages[:, 4].astype(np.uint8)[its]
    traits, wait = passages[:, 5].astype(np.uint16)[its], np.zeros(len(pace), np.uint8)
    lanes = np.flatnonzero(np.isin(leaves, list(extract.obstacles)))
    met = np.array([extract.obstacles[node] for node in leaves[lanes].tolist()], np.uint8).reshape(-1, 4)
    level, forward, backward, marks = met.T
    wait[lanes ^ 1] = np.where(lanes % 2, forward, backward)
    # The lanes beyond a gate are as restricted as it is. One that is closed is a rule about turns.
    access[lanes] = np.maximum(access[lanes], level * (level != Access.CLOSED))
    np.bitwise_or.at(traits, lanes // 2, marks)
    return Lanes(pace, access, wait, kind, traits)


def _paces(speeds: Costs, duration: Costs, way_length: Costs) -> Costs:
    """Return each lane's seconds a metre. A ferry that has a timetable goes by that."""
    pace: Costs = np.divide(3.6, speeds, out=np.zeros_like(speeds), where=speeds > 0)
    timed = (duration > 0) & (way_length > 0)
    pace[timed] = (speeds[timed] > 0) * (duration[timed] / way_length[timed])[:, None]
    return pace.ravel()


def _lawful(extract: Extract, rules: Rules, profile: Profile) -> tuple[Moves, Numbers]:
    """Return the graph that obeys the rules, and the node that each lane leads to."""
    for restriction in extract.restrictions:
        rules.add_restriction(restriction)
    if profile.motor:
        rules.forbid_turning_in_the_street()
    rules.add_barriers([node for node, its in extract.obstacles.items() if its.access == Access.CLOSED])
    return rules.graph()


def _in_order(moves: Moves, onto: Numbers, junctions: int) -> tuple[Moves, Numbers]:
    """Number the copies of each junction one after another."""
    order = np.append(np.arange(junctions), junctions + np.argsort(moves.junction[junctions:], kind="stable"))
    number = np.empty(len(order), np.int32)
    number[order] = np.arange(len(order))
    return Moves(number[moves.tail], number[moves.head], moves.lane, moves.junction[order]), number[onto]


def _handicaps(traits: NDArray[np.uint16]) -> Numbers:
    """Return each stretch's handicap for a point beside it, and for one on it. Nobody starts in mid-river."""
    handicaps = np.zeros((len(traits), 2), np.int32)
    for trait, metres in HANDICAPS.items():
        handicaps[traits & int(trait) > 0] += np.array([metres, metres * (trait == Trait.FERRY)], np.int32)
    return handicaps


def _pieces(points: Numbers, first: Numbers, handicaps: Numbers) -> Numbers:
    """Cut the stretches into short pieces, and put those that lie close together next to each other."""
    counts = (np.diff(first) + PIECE - 2) // PIECE
    begins = (first[:-1].repeat(counts) + PIECE * runs(np.zeros_like(counts), counts)).astype(np.int32)
    ends = np.minimum(begins + PIECE, first[1:].repeat(counts) - 1)
    pieces: Numbers = np.column_stack([begins, ends, handicaps.repeat(counts, axis=0)])
    return pieces[hilbert_order(view(points[begins]))]
