"""Prepared graphs: building the index, routes, matrices, and opening a saved one. Every entrant has two threads."""

import gzip
import os
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from time import perf_counter

import numpy as np
import pandarm
import pandas as pd
import pyroutingkit
import routingkit_cch
import routingkit_ch
from scipy import sparse

import clew
from benchmarks.graph_rivals import Arcs
from benchmarks.graphs import THREADS, arcs_of, tidy
from benchmarks.race import Entrant, Figure, Race, peak_bytes
from benchmarks.race import growth as growth_of


@contextmanager
def quiet():
    """pandarm's C++ prints as it builds."""
    sys.stdout.flush()
    kept, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)
        os.close(nowhere)


class Clew:
    name = "clew"

    def __init__(self, arcs, points):
        self.graph = clew.prepare(clew.Graph.from_edges(*arcs[:3], directed=True), workers=THREADS)

    def route(self, start, goal):
        found = clew.route(self.graph, start, goal)
        return found.cost, found.nodes

    def matrix(self, origins, destinations):
        return clew.matrix(self.graph, origins, destinations, workers=THREADS)


class Pandarm:
    """Through its inner class, which spares it pandas. Its path comes without a cost, so that is not timed."""

    name = "pandarm"

    def __init__(self, arcs, points):
        once, zeros = arcs.tails < arcs.heads, pd.Series(np.zeros(arcs.size))
        ends = pd.Series(arcs.tails[once]), pd.Series(arcs.heads[once])
        with quiet():
            self.net = pandarm.Network(zeros, zeros, *ends, pd.DataFrame({"cost": arcs.costs[once]})).net

    def route(self, start, goal):
        return None, self.net.shortest_path(start, goal, 0)

    def matrix(self, origins, destinations):
        pairs = np.repeat(origins, len(destinations)), np.tile(destinations, len(origins))
        return np.reshape(self.net.shortest_path_distances(*pairs, 0), (len(origins), -1))


class RoutingKitCH:
    name = "ch-router"

    def __init__(self, arcs, points):
        self.index = routingkit_ch.ContractionHierarchy.build(arcs.size, *np.uint32(arcs[:3]))
        self.query = routingkit_ch.CHQuery(self.index)

    def route(self, start, goal):
        found = self.query.reset().add_source(start).add_target(goal).run()
        return found.get_distance(), found.get_node_path()


class PyRoutingKit:
    name = "pyroutingkit"

    def __init__(self, arcs, points):
        self.index = pyroutingkit.CCH()
        self.index.build_topology(*np.uint32(arcs[:2]), *np.float32(points.T.copy()), node_count=arcs.size)
        self.index.customize_weights(np.uint32(arcs.costs))

    def route(self, start, goal):
        return self.index.query(start, goal)

    def matrix(self, origins, destinations):
        return self.index.distances_many_to_many(np.uint32(origins), np.uint32(destinations))


class RoutingKitCCH:
    name = "routingkit-cch"

    def __init__(self, arcs, points):
        ends = arcs.tails.tolist(), arcs.heads.tolist()
        order = routingkit_cch.compute_order_inertial(arcs.size, *ends, *points.T.tolist())
        self.index = routingkit_cch.CCH(order, *ends, False)
        self.metric = routingkit_cch.CCHMetric(self.index, np.uint32(arcs.costs).tolist())
        self.query = routingkit_cch.CCHQuery(self.metric)

    def cost_at(self, costs, start, goal):
        return routingkit_cch.CCHQuery(routingkit_cch.CCHMetric(self.index, costs)).run(start, goal).distance

    def route(self, start, goal):
        found = self.query.run(start, goal)
        return found.distance, found.node_path

    def matrix(self, origins, destinations):
        def rows(share):
            pinned = routingkit_cch.CCHOneToMany(self.metric, destinations)
            return [pinned.distances_from(origin) for origin in share.tolist()]

        with ThreadPoolExecutor(THREADS) as threads:
            return [row for part in threads.map(rows, np.array_split(origins, THREADS)) for row in part]


def country(nodes, chance):
    """Streets on a lattice with gaps. Every eighth is a faster road, and every eighth of those a faster one still."""
    side = int(nodes**0.5)
    numbers = np.arange(side * side, dtype=np.int32).reshape(side, side)
    tails, heads = (
        np.r_[numbers[:, :-1].ravel(), numbers[:-1].ravel()],
        np.r_[numbers[:, 1:].ravel(), numbers[1:].ravel()],
    )
    line = np.r_[np.repeat(np.arange(side), side - 1), np.tile(np.arange(side), side - 1)]
    speed = np.select([line % 64 == 0, line % 8 == 0], [4, 2], 1)
    built = (speed > 1) | (chance.random(len(tails)) < 0.6)
    return tails[built], heads[built], chance.integers(40, 200, built.sum()) // speed[built]


def connected(tails, heads, costs, points):
    """The rivals mark an unreachable pair each in its own way, so keep the largest part."""
    _, parts = sparse.csgraph.connected_components(sparse.coo_array((costs, (tails, heads)), 2 * [len(points)]), False)
    return tidy(tails, heads, costs), points[parts == np.bincount(parts).argmax()]


def read_usa(path):
    """Counts, then `id x y` rows, then `u v` rows. The rivals take whole numbers, so costs are in tenths, from 1."""
    words = np.array(gzip.decompress(path.read_bytes()).split(), np.int64)
    points, ends = words[2 : 2 + 3 * words[0]].reshape(-1, 3)[:, 1:], words[2 + 3 * words[0] :].reshape(-1, 2)
    costs = 1 + np.rint(10 * np.hypot(*(points[ends[:, 0]] - points[ends[:, 1]]).T))
    return connected(*ends.T, costs, points[:, ::-1] / 200)


def on_one_map(name, arcs: Arcs, points, chance, scratch):
    kinds, made = [Clew, *([] if points is None else [PyRoutingKit, RoutingKitCCH]), RoutingKitCH, Pandarm], {}
    pairs = chance.integers(arcs.size, size=(1000, 2)).tolist()
    table = sparse.csr_array((arcs.costs, arcs[:2]))

    def build(kind):
        made[kind] = kind(arcs, points)
        return made[kind]

    def ready(kind):
        return made.get(kind) or build(kind)

    def costs(routes):
        return [table[np.asarray(path[:-1]), np.asarray(path[1:])].sum() if len(path) > 1 else 0 for _, path in routes]

    def entrants(work, answer=lambda result: result):
        return {kind.name: Entrant(lambda kind=kind: work(kind), answer) for kind in kinds}

    yield Race(f"Preparing, {name}", 2, entrants(build, lambda built: costs([built.route(*pairs[0])])))
    each = entrants(lambda kind: [ready(kind).route(*pair) for pair in pairs], costs)
    yield Race(f"1,000 routes with their paths, {name}", 2, each)
    origins, destinations = map(list, zip(*pairs, strict=True))
    tables = entrants(lambda kind: ready(kind).matrix(origins, destinations))
    del tables[RoutingKitCH.name]  # which has no matrix
    yield Race(f"1,000 x 1,000 matrix, {name}", 5, tables)
    plain, saved = clew.Graph.from_edges(*arcs[:3], directed=True), scratch / "index.clew"
    ready(Clew).graph.save(saved)
    from_one = {"clew": ready(Clew).graph, "clew, not prepared": plain}
    yield Race(f"One to all, {name}", 1, {n: Entrant(lambda g=g: clew.distances(g, 0)) for n, g in from_one.items()})
    opening = {
        "clew": Entrant(lambda: clew.route(clew.read(saved), *pairs[0]).cost),
        "clew, preparing anew": Entrant(lambda: clew.route(clew.prepare(plain), *pairs[0]).cost),
    }
    yield Race(f"Opening a saved index and answering once, {name}", 50, opening)
    rival = None if points is None else partial(ready, RoutingKitCCH)
    yield from new_costs(
        name, plain, saved, np.ceil(arcs.costs * chance.uniform(1, 2, len(arcs.costs))), pairs[0], rival
    )


def new_costs(name, plain, saved, costs, pair, rival):
    """Every arc slows down by a factor of its own. The first change also finds the order for all later ones."""
    if len(costs) < 1000:
        return
    kept, listed = cache(lambda: clew.read(saved).with_costs(costs[::-1])), np.uint32(costs).tolist()
    first = Entrant(lambda: clew.route(clew.read(saved).with_costs(costs), *pair).cost)
    again = Entrant(lambda: clew.route(kept().with_costs(costs), *pair).cost)
    anew = {"clew, preparing anew": Entrant(lambda: clew.route(clew.prepare(plain.with_costs(costs)), *pair).cost)}
    yield Race(f"New costs for all arcs, the first time, {name}", 1, {"clew": first} | anew)
    yield Race(f"New costs for all arcs, {name}", 4, {"clew": again} | anew)
    if rival:
        theirs = {"routingkit-cch": Entrant(lambda: rival().cost_at(listed, *pair))}
        yield Race(f"New costs for all arcs, beside a specialist, {name}", None, {"clew": again} | theirs)


def recosting(nodes):
    tails, heads, costs = country(nodes, np.random.default_rng(1))
    graph = clew.prepare(clew.Graph.from_edges(tails, heads, costs, directed=False)).with_costs(costs)
    return partial(graph.with_costs, costs + 1)


def growth(nodes, chance, scratch):
    edges, saved = scratch / "edges.npy", scratch / "country.clew"
    np.save(edges, np.int32(country(nodes, chance)))
    script = (
        "import clew, numpy, sys; graph = clew.Graph.from_edges(*numpy.load(sys.argv[1]), directed=False);"
        "clew.prepare(graph).save(sys.argv[2])"
    )
    began = perf_counter()
    peak = peak_bytes([sys.executable, "-c", script, edges, saved])
    spent, graph = perf_counter() - began, clew.read(saved)
    places = [graph.nodes[at] for at in chance.integers(len(graph.nodes), size=1000).tolist()]
    reached = np.isfinite(clew.matrix(graph, places[:10], places))
    places = [place for place, there in zip(places, reached[reached.sum(axis=1).argmax()], strict=True) if there]
    began = perf_counter()
    steps = [len(clew.route(graph, *pair).nodes) for pair in zip(places, reversed(places), strict=True)]
    each = (perf_counter() - began) / len(steps)
    return (
        f"{spent:.1f} s to prepare and save, at a peak of {peak / nodes:.0f} bytes a node; "
        f"{saved.stat().st_size / nodes:.0f} on disk; {each * 1e6:.0f} µs for a route of {np.mean(steps):,.0f} nodes"
    )


def races(seed, data, scratch):
    chance = np.random.default_rng(seed)
    for nodes, words in (100, "100"), (10_000, "10 thousand"):
        points = np.argwhere(np.ones(2 * [int(nodes**0.5)])) / 100
        yield from on_one_map(f"{words} generated nodes", *connected(*country(nodes, chance), points), chance, scratch)
    if data:
        yield from on_one_map("usa.txt", *read_usa(data / "roads/usa.txt.gz"), chance, scratch)
        yield from on_one_map("New York", arcs_of(clew.read(data / "roads/USA-road-d.NY.gr.gz")), None, chance, scratch)
    yield Figure("Growth: New costs for 25 and 250 thousand nodes", partial(growth_of, recosting, (25_000, 250_000)))
    for nodes, words in (10**6, "1 million"), (10**7, "10 million"):
        yield Figure(f"Growth: a generated country of {words} nodes", partial(growth, nodes, chance, scratch))
