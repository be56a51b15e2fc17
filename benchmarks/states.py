"""Spaces that a function describes, and sliding puzzles."""

import heapq
import math
import os
import random
import sys
from collections import deque
from functools import partial
from importlib.util import find_spec
from time import perf_counter

import numpy as np

import clew
from benchmarks.race import Entrant, Race, best_time, peak_bytes
from clew.search.deadline import NO_DEADLINE
from clew.spaces.puzzles.binding import tile_heuristic
from clew.spaces.puzzles.boards import read_board
from clew.spaces.puzzles.idastar import IDAStar
from clew.spaces.puzzles.puzzle import Puzzle

HARDEST_EIGHTS = (8, 6, 7, 2, 5, 4, 3, 0, 1), (6, 4, 7, 8, 5, 0, 3, 2, 1)
PUBLISHED_NODES = 620_000  # about what the published 6-6-3 databases take for a board
ORIGIN = 0, 0


def knight(square):
    x, y = square
    return [(x + dx, y + dy) for dx, dy in ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1))]


def hills(cell):
    x, y = cell
    toll = 1 + (x * 7 + y * y) % 9
    return {(x + 1, y): toll, (x - 1, y): toll + 1, (x, y + 1): 10 - toll, (x, y - 1): 3}


def with_deque(successors, start, goal):
    came_from, frontier = {start: None}, deque([start])
    while True:
        state = frontier.popleft()
        for after in successors(state):
            if after not in came_from:
                came_from[after] = state
                if after == goal:
                    return len(way_back(came_from, goal)) - 1
                frontier.append(after)


def with_heapq(successors, start, goal):
    best, came_from, frontier = {start: 0}, {start: None}, [(0, start)]
    pop, push, known, unknown = heapq.heappop, heapq.heappush, best.get, math.inf
    while True:
        cost, state = pop(frontier)
        if state == goal:
            way_back(came_from, goal)
            return cost
        if cost == best[state]:
            for after, step in successors(state).items():
                if (total := cost + step) < known(after, unknown):
                    best[after], came_from[after] = total, state
                    push(frontier, (total, after))


def with_clew(successors, start, goal):
    route = clew.route(successors, start, goal)
    return route.nodes and route.cost


def way_back(came_from, state):
    way = [state]
    while (state := came_from[state]) is not None:
        way.append(state)
    return way


def python(code):
    return [sys.executable, "-c", f"from benchmarks.states import *; {code}"]


def function_races(work, successors, by_hand, goal):
    ours, theirs = (Entrant(partial(search, successors, ORIGIN, goal)) for search in (with_clew, by_hand))
    yield Race(f"{work}, by a Python function", 1, {"clew": ours, by_hand.__name__.removeprefix("with_"): theirs})

    asked = []
    by_hand(lambda state: asked.append(state) or successors(state), ORIGIN, goal)
    inside = best_time(Entrant(lambda: len(deque(map(successors, asked), 0))))[0]
    ratio = (best_time(theirs)[0] - inside) / (best_time(ours)[0] - inside)
    yield f"{work}, time outside the function", f"{ratio:.2f}x", "2x", ratio >= 2

    idle = peak_bytes(python("pass"))
    calls = (f"{search.__name__}({successors.__name__}, ORIGIN, {goal})" for search in (with_clew, by_hand))
    little, much = (peak_bytes(python(call)) - idle for call in calls)
    yield f"{work}, memory", f"{little / 1e6:.0f} MB", f"under {much / 1e6:.0f} MB", little < much


def eight_puzzle_race():
    import slidingpuzzle

    ours = Entrant(lambda: [len(clew.route(Puzzle(tiles)).moves) for tiles in HARDEST_EIGHTS])
    boards = [slidingpuzzle.from_iter(3, 3, tiles) for tiles in HARDEST_EIGHTS]
    theirs = Entrant(lambda: [len(slidingpuzzle.search(board).solution) for board in boards])
    return Race("The two hardest 8-puzzles", 1000, {"clew": ours, "slidingpuzzle": theirs})


def building(cache):
    began = perf_counter()
    peak = peak_bytes(python("clew.route(Puzzle(range(16), range(16)), guess='patterns')"))
    seconds, disk = perf_counter() - began, sum(file.stat().st_size for file in cache.rglob("*.bin"))
    yield "Building the 15-puzzle's tables", f"{seconds:.1f} s", "30 s", seconds < 30
    yield "Building the 15-puzzle's tables, memory", f"{peak / 1e6:.0f} MB", "1000 MB", peak < 1e9
    yield "The 15-puzzle's tables on disk", f"{disk / 1e6:.0f} MB", "100 MB", disk < 1e8


def fifteen_puzzles(work, boards, lengths=None):
    solved = Puzzle(range(16), range(16))
    generated = 0
    for tiles in boards:
        patterns = tile_heuristic("patterns", solved.frame, read_board(solved.goal, "goal")[0], NO_DEADLINE)
        NO_DEADLINE.run(search := IDAStar(solved.frame, patterns, tiles))
        generated += search.generated / len(boards)
    yield f"{work}, nodes generated a board", f"{generated:,.0f}", f"{PUBLISHED_NODES:,}", generated < PUBLISHED_NODES
    began = perf_counter()
    found = [clew.route(Puzzle(tiles, solved.goal)).cost for tiles in boards]
    seconds = perf_counter() - began
    assert lengths in (None, found), f"wrong lengths for: {work}"
    yield f"{work}, tables ready", f"{seconds:.1f} s", "10 s", seconds < 10


def races(seed, data, scratch):
    chance = random.Random(seed)
    os.environ["CLEW_CACHE"] = str(scratch)
    yield from function_races("A knight on an endless board", knight, with_deque, (chance.randrange(380, 420), 200))
    yield from function_races("Endless hills", hills, with_heapq, (chance.randrange(280, 320), 200))
    if find_spec("slidingpuzzle"):
        yield eight_puzzle_race()
    yield from building(scratch)
    if data is None:
        solved = Puzzle(range(16), range(16))
        boards = [solved.shuffled(seed=chance.randrange(10**9)).start for _ in range(100)]
        yield from fifteen_puzzles("100 random 15-puzzles", boards)
    else:
        table = np.loadtxt(data / "puzzles" / "korf100.txt", int)
        yield from fifteen_puzzles("Korf's 100", table[:, 1:17].tolist(), table[:, 17].tolist())
