"""The stages of planning, in their order."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.errors import GaveUp
from clew.messages import count
from clew.search.arcs import sort_arcs
from clew.search.arrays import Numbers, view, zeros
from clew.search.deadline import SLICE, Deadline
from clew.search.mapf.lacam import Lacam
from clew.search.mapf.lns import Improvement
from clew.search.mapf.prioritised import Prioritised
from clew.search.mapf.roadmap import Roadmap
from clew.search.mapf.team import Team
from clew.search.monitor import report
from clew.search.steps import Steps

ROOM, MOST_ROOM = 1 << 26, 1 << 29  # numbers that LaCAM may store: for any team, and for the largest
MOST_TABLED = 1 << 32  # agents times nodes, at a byte each
SUSPECTS, TRIAL_ROOM = 4, 1 << 20  # agents that are first tried by themselves, and the numbers stored for that
SMALL_TEAM = 16  # agents
POLISH, POLISH_EACH = 20_000, 2000  # steps of improvement without a timeout: for a small team, and after LaCAM
CHUNK = 1 << 14  # nodes whose steps are listed at once


class Solution(NamedTuple):
    """Each agent's nodes up to its arrival, and the sum of the ticks that each would need alone."""

    routes: list[Numbers]
    bound: int
    method: str


class Impossible(Exception):
    """It is proven that some agents cannot all reach their goals, even with the others gone."""

    def __init__(self, agents: list[int]) -> None:
        self.agents = sorted(agents)


def landmarks_for(agents: int) -> int:
    """Return how many landmarks pay for themselves. Each takes a search of the whole map."""
    return 8 if agents <= SMALL_TEAM else 32


def roadmap_of(
    numbers: Numbers,
    size: int,
    steps_from: Callable[[Numbers], Steps],
    two_way: bool,
    landmarks: int,
    deadline: Deadline,
) -> Roadmap:
    """Return the steps between some of a space's nodes, which are numbered afresh in their order."""
    place = np.full(size, -1, np.int32)
    place[numbers] = np.arange(len(numbers))
    parts = []
    for begin in range(0, len(numbers) or 1, CHUNK):
        deadline.check()
        steps = steps_from(numbers[begin : begin + CHUNK])
        tail, head = place[steps.tail], place[steps.head]
        kept = (head >= 0) & (head != tail) & (steps.cost < inf)
        parts.append((tail[kept], head[kept]))
    tails, heads = map(np.concatenate, zip(*parts, strict=True))
    outward = inward = _grouped(len(numbers), tails, heads)
    if not (two_way or np.array_equal(_pairs(tails, heads), _pairs(heads, tails))):  # here only costs may differ
        inward = _grouped(len(numbers), heads, tails)
    roadmap = Roadmap(*outward, *inward, landmarks)
    deadline.run(roadmap)
    return roadmap


def _pairs(tails: Numbers, heads: Numbers) -> NDArray[np.int64]:
    return np.sort(tails.astype(np.int64) << 32 | heads)


def _grouped(size: int, tails: Numbers, heads: Numbers) -> tuple[Numbers, Numbers]:
    return sort_arcs(size, view(tails), view(heads), zeros(len(tails), float), False)[:2]


def solve(roadmap: Roadmap, starts: Numbers, goals: Numbers, deadline: Deadline) -> Solution:
    """Find a plan, and improve it for as long as there is a timeout. Without one, the result is repeatable."""
    team = Team(roadmap, starts, goals)
    first = Prioritised(team)
    deadline.run(first)
    if first.stranded >= 0:
        raise Impossible([first.stranded])
    alone, polish = np.asarray(team.alone), POLISH * (len(starts) <= SMALL_TEAM)
    if first.jammed:
        if team.count <= SUSPECTS and team.count < len(starts):  # if these cannot pass each other, the proof is short
            _move_together(roadmap, starts, goals, np.asarray(team.group)[: team.count], TRIAL_ROOM, deadline)
        order = np.argsort(-alone, kind="stable").astype(np.int32)
        room = min(ROOM + 12 * len(starts) * int(alone.max()), MOST_ROOM)
        search = _move_together(roadmap, starts, goals, order, room, deadline)
        if not search.solved:
            raise GaveUp(
                f"gave up after trying {count(search.expanded, 'arrangement')} of the agents; a plan may exist"
            )
        team.table.book_all(view(search.ticks()[:, np.argsort(order)].ravel()))
        polish += POLISH_EACH * len(starts)
    _improve(Improvement(team), polish, deadline)
    routes = [team.table.nodes_of(agent) for agent in range(len(starts))]
    return Solution(routes, int(alone.sum(dtype=np.int64)), "lacam" if first.jammed else "prioritised")


def _move_together(
    roadmap: Roadmap, starts: Numbers, goals: Numbers, agents: Numbers, room: int, deadline: Deadline
) -> Lacam:
    if len(agents) * roadmap.size > MOST_TABLED:
        raise GaveUp("planning one agent at a time jammed, and there are too many to move together on so large a map")
    tables = np.zeros((len(agents), roadmap.size), np.uint8)
    for goal, table in zip(goals[agents].tolist(), tables, strict=True):
        deadline.check()
        roadmap.tabulate(goal, view(table))
    search = Lacam(roadmap, starts[agents], goals[agents], view(tables.reshape(-1)), room)
    deadline.run(search)
    if search.exhausted:
        raise Impossible(agents.tolist())
    return search


def _improve(job: Improvement, work: float, deadline: Deadline) -> None:
    work = work if deadline.timeout is None else inf
    while work > 0 and deadline.left != 0 and not job.advance(int(min(work, SLICE // 4))):
        report("improving", job.expanded)
        work -= SLICE // 4
