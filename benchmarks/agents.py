"""Many agents on game maps with four neighbours, under the rules of the MAPF benchmarks."""

import numpy as np
from scipy import ndimage
from w9_pathfinding import envs, mapf

import clew
from benchmarks.grids import caves
from benchmarks.race import Entrant, Race, best_time

MAPS = "arena", "den312d", "ht_chantry", "Berlin_0_256", "brc202d", "16room_000", "random512-20-0"


def trips(cells, count, chance):
    parts = ndimage.label(cells)[0]
    places = np.argwhere(parts == np.bincount(parts[cells]).argmax())
    return [list(map(tuple, chance.choice(places, count, replace=False).tolist())) for _ in ("starts", "goals")]


def cost_of(routes, cells, starts, goals):
    """Return the sum of the arrivals, whoever found the routes, or None if they break a rule."""
    if len(routes) != len(starts):
        return None
    longest = max(map(len, routes))
    ticks = np.stack([np.pad(route, [(0, longest - len(route)), (0, 0)], "edge") for route in routes], axis=1)
    numbers = np.ravel_multi_index(ticks.T, cells.shape).T
    for before, after in zip(numbers.tolist(), numbers[1:].tolist(), strict=False):
        moves = {(here, there) for here, there in zip(before, after, strict=True) if here != there}
        if len(set(after)) < len(after) or any((there, here) in moves for here, there in moves):
            return None
    walked = cells.flat[numbers].all() and np.abs(np.diff(ticks, axis=0)).sum(axis=2).max() <= 1
    if not (walked and (ticks[0] == starts).all() and (ticks[-1] == goals).all()):
        return None
    return int(((numbers != numbers[-1]) * np.arange(1, longest + 1)[:, None]).max(axis=0).sum())


def against_w9(name, cells, count, chance, ready=True):
    """Its optimal solvers time out on so many agents, and WHCA* is much faster than HCA* wherever it succeeds."""
    starts, goals = trips(cells, count, chance)
    rows, flipped = np.where(cells, 1, -1).tolist(), [[end[::-1] for end in ends] for ends in (starts, goals)]
    grid, theirs = clew.Grid(cells), envs.Grid(rows, edge_collision=True)
    plan = clew.agents(grid, starts, goals)
    ours = Entrant(
        lambda: clew.agents(grid if ready else cells, starts, goals).routes,
        lambda routes: cost_of(routes, cells, starts, goals) == plan.cost,
    )
    for solver in mapf.WHCAStar, mapf.HCAStar:
        rival = Entrant(
            lambda solver=solver: solver(theirs if ready else envs.Grid(rows, edge_collision=True)).mapf(
                *flipped, max_length=2 * plan.makespan
            ),
            lambda routes: True,  # they are checked just below
        )
        if cost := cost_of([np.fliplr(route) for route in rival.run()], cells, starts, goals):
            work = (
                f"{count} agents, {name}{'' if ready else ', on a new grid'}, at {plan.cost / cost:.3f} times its cost"
            )
            group = ("Geometric mean, on a ready grid", 20) if ready else None
            return Race(
                work, 20 if ready else 2, {"clew": ours, f"w9-pathfinding {solver.__name__}": rival}, group=group
            )
    return f"{count} agents, {name}", f"{plan.cost / plan.bound:.3f} times the bound", "none succeeds", "", "", True


def crowd(name, cells, chance):
    starts, goals = trips(cells, 1000, chance)
    bound = clew.agents(cells, starts, goals).bound
    planning = Entrant(
        lambda: clew.agents(cells, starts, goals).routes, lambda routes: cost_of(routes, cells, starts, goals)
    )
    seconds, cost = best_time(planning)
    figure = f"{seconds:.2g} s, {cost / bound:.3f} times the bound"
    return f"1,000 agents, {name}, on a new grid", figure, "2 s, 1.2 times", seconds < 2 and cost <= 1.2 * bound


def races(seed, data, scratch):
    chance = np.random.default_rng(seed)
    maps = {"generated caves": caves(chance)[:256, :256]}
    if data:
        maps = {f"{name}.map": clew.read(data / "movingai" / f"{name}.map").open for name in MAPS}
    for name, cells in maps.items():
        for count in 50, 200:
            yield against_w9(name, cells, count, chance)
    name = "Berlin_0_256.map" if data else "generated caves"
    for count in 50, 200:
        yield against_w9(name, maps[name], count, chance, ready=False)
    yield crowd(name, maps[name], chance)
