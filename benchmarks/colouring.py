"""The DIMACS colouring sets beside CP-SAT, on one thread and at ten seconds each.

CLEW_GRAPHS=myciel,queen6 runs only the graphs whose names begin so.
"""

import csv
import os
from collections import Counter
from functools import partial

import igraph
from ortools.sat.python import cp_model

import clew
from benchmarks.race import Entrant, Race
from clew.constraints import colour

SECONDS = 10
SEEDS = 30  # nodes from which the rival grows a clique


def with_clew(neighbours):
    found = colour(neighbours, timeout=SECONDS)
    return found.cost, found.optimal


def grown(clique, neighbours, merit):
    """Extend a clique greedily, by the merit of a node among the candidates."""
    common = set.intersection(*(neighbours[node] for node in clique))
    while common:
        clique.append(node := max(common, key=lambda node: merit(node, common)))
        common &= neighbours[node]
    return clique


def large_clique(neighbours, enough):
    best = []
    for node in sorted(neighbours, key=lambda node: -len(neighbours[node]))[:SEEDS]:
        best = max(best, grown([node], neighbours, lambda node, common: len(neighbours[node] & common)), key=len)
        if len(best) == enough:
            break
    return best


def cover(neighbours):
    """Yield cliques that between them hold every edge."""
    bare = {node: set(others) for node, others in neighbours.items()}
    for node in neighbours:
        while bare[node]:
            yield (
                clique := grown([node, min(bare[node])], neighbours, lambda other, _, node=node: other in bare[node])
            )
            for member in clique:
                bare[member].difference_update(clique)


def as_booleans(model, neighbours, clique, most):
    takes = {node: [model.new_bool_var("") for _ in range(most)] for node in neighbours}
    used = [model.new_bool_var("") for _ in range(most)]
    for choices in takes.values():
        model.add_exactly_one(choices)
    for members in cover(neighbours):
        for hue in range(most):
            model.add_at_most_one([~used[hue], *(takes[node][hue] for node in members)])
    for hue, node in enumerate(clique):
        model.add(takes[node][hue] == 1)
    for hue in range(1, most):
        model.add_implication(used[hue], used[hue - 1])
    model.minimize(sum(used))


def as_integers(model, neighbours, clique, most):
    hues = {node: model.new_int_var(1, most, "") for node in neighbours}
    for members in cover(neighbours):
        model.add_all_different(hues[node] for node in members)
    for hue, node in enumerate(clique, 1):
        model.add(hues[node] == hue)
    model.add_max_equality(highest := model.new_int_var(len(clique), most, ""), hues.values())
    model.minimize(highest)


def bounded(lists):
    """Return the graph as sets and for igraph, a greedy clique, and the colours that DSATUR takes."""
    neighbours = {node: set(others) for node, others in lists.items()}
    graph = igraph.Graph(len(lists), [(a, b) for a, others in lists.items() for b in others if a < b])
    most = max(graph.vertex_coloring_greedy("dsatur")) + 1
    return neighbours, graph, large_clique(neighbours, most), most


def with_bounds(lists):
    *_, clique, most = bounded(lists)
    return most, len(clique) == most


def with_cpsat(state, lists):
    """Drop the nodes that can wait, fix a clique, and use the other colours in order."""
    neighbours, graph, clique, most = bounded(lists)
    core = {node for node, depth in enumerate(graph.coreness()) if depth >= len(clique)}.union(clique)
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    state(model, {node: neighbours[node] & core for node in core}, clique, most)
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, SECONDS
    status = solver.solve(model)
    solved = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return round(solver.objective_value) if solved else most, status == cp_model.OPTIMAL


SOLVERS = {
    "clew": with_clew,
    "CP-SAT, Booleans": partial(with_cpsat, as_booleans),
    "CP-SAT, integers": partial(with_cpsat, as_integers),
}


def neighbours_in(path):
    graph = clew.read(path)
    neighbours = {node: set() for node in range(len(graph.nodes))}
    for one, other, _ in graph.edges:
        if one != other:
            neighbours[one - 1].add(other - 1)
            neighbours[other - 1].add(one - 1)
    return {node: sorted(others) for node, others in neighbours.items()}


def races(seed, data, scratch):
    if data is None:
        return
    folder, wanted = data / "combinatorial" / "colouring", tuple(os.environ.get("CLEW_GRAPHS", "").split(","))
    reached = Counter()
    for row in csv.DictReader((folder / "chromatic.csv").read_text().splitlines()):
        if not row["file"].startswith(wanted):
            continue
        neighbours, known = neighbours_in(folder / row["file"]), int(row["chromatic_number"])
        outcomes = {name: solve(neighbours) for name, solve in SOLVERS.items()}
        assert all(cost == known if proven else cost >= known for cost, proven in outcomes.values()), outcomes
        ours, *theirs = (cost for cost, _ in outcomes.values())
        reached.update(clew=ours == known, rival=min(theirs) == known, all=1)
        provers = {name: Entrant(partial(SOLVERS[name], neighbours), max) for name in SOLVERS if outcomes[name][1]}
        if "clew" in provers and len(provers) > 1:
            yield Race(f"`{row['file']}`, proven", 2, provers)
        else:
            told = "; ".join(f"{name} {cost}{', proven' * proven}" for name, (cost, proven) in outcomes.items())
            met = ours <= min(theirs) and ("clew" in provers or not provers)
            yield f"`{row['file']}`, which needs {known} colours", told, "no worse", met
        if with_bounds(neighbours)[1]:  # then nobody needs a solver
            quick = {"clew": with_clew, "igraph's DSATUR and a greedy clique": with_bounds}
            entrants = {name: Entrant(partial(solve, neighbours), max) for name, solve in quick.items()}
            yield Race(f"`{row['file']}`, beside bounds that meet", 2, entrants)
    figure = f"{reached['clew']} of {reached['all']}; CP-SAT {reached['rival']}"
    yield "Graphs whose known optimum is reached", figure, "no fewer", reached["clew"] >= reached["rival"]
