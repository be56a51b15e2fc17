"""Tours of points in a square. Up to 20 stops the rivals are handed the costs, which clew has to find.

Beyond that all are handed the matrix. fast-tsp searches for as long as it is told to, so it runs both at its default
of 2 s and for the time that clew took. LKH makes one run, where elkai's default is ten.
"""

import itertools
from functools import partial
from time import perf_counter

import elkai
import fast_tsp
import numpy as np
from ortools.sat.python import cp_model
from python_tsp.exact import solve_tsp_dynamic_programming
from scipy.sparse import csr_array
from scipy.sparse.csgraph import floyd_warshall

import clew
from benchmarks.race import Entrant, Figure, Race
from clew.queries.ordering import best_order
from clew.search.deadline import NO_DEADLINE


def with_cp_sat(costs):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    legs = [(tail, head, model.new_bool_var("")) for tail, head in itertools.permutations(range(len(costs)), 2)]
    model.add_circuit(legs)
    model.minimize(sum(int(costs[tail, head]) * taken for tail, head, taken in legs))
    assert solver.solve(model) == cp_model.OPTIMAL
    return solver.objective_value


def with_clew(costs):
    return best_order(costs.astype(float), 0, NO_DEADLINE).order


def with_lkh(costs):
    return elkai.DistanceMatrix(costs.tolist()).solve_tsp(runs=1)[:-1]


def length(costs, order):
    assert sorted(order) == list(range(len(costs)))
    return costs[order, np.roll(order, -1)].sum()


def two_way(stops, chance):
    points = chance.uniform(0, 10_000, (stops, 2))
    return np.ceil(np.linalg.norm(points[:, None] - points, axis=2)).astype(int)


def one_way(stops, chance):
    """Straight lines, each way up to a fifth longer, and then the short cuts that this opens."""
    return floyd_warshall(np.ceil(two_way(stops, chance) * chance.uniform(1, 1.2, (stops, stops)))).astype(int)


def proven(stops, chance):
    costs = one_way(stops, chance)
    graph = clew.Graph(csr_array(costs))
    entrants = {"clew": Entrant(lambda: clew.tour(graph, range(stops)).cost)}
    entrants["OR-Tools CP-SAT"] = Entrant(lambda: with_cp_sat(costs))
    if stops <= 16:
        entrants["python-tsp"] = Entrant(lambda: solve_tsp_dynamic_programming(costs)[1])
    return Race(f"The proven best tour of {stops} stops", 2, entrants)


def beside(name, rival, costs):
    solvers = {"clew": with_clew, name: rival}
    return {name: Entrant(partial(solve, costs), partial(length, costs)) for name, solve in solvers.items()}


def excess(make, stops, seed, rival):
    """Say by how much clew's tours are longer than those of a rival, which is told the seconds that clew took."""
    chance, ratios = np.random.default_rng(seed), []
    for _ in range(10 if stops < 1000 else 3):
        costs, began = make(stops, chance), perf_counter()
        order = with_clew(costs)
        ratios.append(length(costs, order) / length(costs, rival(costs, perf_counter() - began)) - 1)
    return f"{np.mean(ratios):+.3%} on average, {max(ratios):+.3%} at worst"


def races(seed, data, scratch):
    chance = np.random.default_rng(seed)
    for stops in 8, 12, 16, 20:
        yield proven(stops, chance)
    for stops in 50, 200, 1000:
        work, longer = f"{stops:,} stops, two-way costs", partial(excess, two_way, stops, seed)
        yield Race(f"A tour of {work}", 1, beside("fast-tsp", fast_tsp.find_tour, two_way(stops, chance)), 0.002)
        yield Figure(
            f"Length beside fast-tsp in 2 s: {work}", partial(longer, lambda costs, _: fast_tsp.find_tour(costs))
        )
        yield Figure(f"Length beside fast-tsp in the same time: {work}", partial(longer, fast_tsp.find_tour))
    for stops in 50, 200, 1000:
        work, longer = f"{stops:,} stops, one-way costs", partial(excess, one_way, stops, seed)
        yield Race(f"A tour of {work}", 2, beside("LKH", with_lkh, one_way(stops, chance)), 0.005)
        yield Figure(f"Length beside LKH: {work}", partial(longer, lambda costs, _: with_lkh(costs)))
