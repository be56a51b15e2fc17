"""Road, random and social graphs, from ten nodes to ten million arcs."""

import warnings
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
from scipy import sparse
from scipy.sparse import csgraph

import clew
from benchmarks.graph_rivals import ENTRANTS, Arcs, Clew, SciPy
from benchmarks.race import Entrant, Race

THREADS = 2


def tidy(tails, heads, costs):
    """Make edges two-way, drop loops and repeats, and keep the largest part."""
    size = np.int64(max(tails.max(), heads.max())) + 1
    first = np.unique(np.minimum(tails, heads) * size + np.maximum(tails, heads), return_index=True)[1]
    first = first[tails[first] != heads[first]]
    one_way = sparse.csr_array((costs[first].astype(float), (tails[first], heads[first])), (size, size))
    parts = csgraph.connected_components(one_way, directed=False)[1]
    kept = np.flatnonzero(parts == np.bincount(parts).argmax())
    arcs = (one_way + one_way.T)[kept][:, kept].tocoo()
    return Arcs(arcs.row.astype(np.int64), arcs.col.astype(np.int64), arcs.data, len(kept))


def arcs_of(graph):
    return tidy(*graph.binding.transitions.steps_from(graph.codec.every())[:3])


def road(arcs, chance):
    """A lattice with a third of its streets missing, and lengths as skewed as a real map's."""
    side = int((arcs / 2.7) ** 0.5)
    nodes = np.arange(side * side).reshape(side, side)
    tails, heads = np.r_[nodes[:, :-1].flat, nodes[:-1].flat], np.r_[nodes[:, 1:].flat, nodes[1:].flat]
    built = chance.random(len(tails)) < 0.68
    return tidy(tails[built], heads[built], np.ceil(chance.lognormal(6.7, 0.9, built.sum())))


def random(arcs, chance):
    return tidy(*chance.integers(arcs // 10, size=(2, arcs // 2)), chance.uniform(0.01, 1, arcs // 2))


def social(arcs, chance):
    """Degrees follow a power law."""
    ends = (arcs // 30 * chance.random((2, arcs // 2)) ** 2.5).astype(int)
    return tidy(*chance.permutation(arcs // 30)[ends], chance.integers(1, 101, arcs // 2))


def race(work, target, entrants, question, asked, answer=lambda result: result):
    """Put each of several questions to every entrant that can answer it."""

    def enter(method):
        return Entrant(lambda: [method(*arguments) for arguments in asked], answer)

    able = [entrant for entrant in entrants if hasattr(entrant, question)]
    return Race(work, target, {entrant.name: enter(getattr(entrant, question)) for entrant in able})


def questions(name, arcs, chance, is_road):
    large = len(arcs.tails) > 2_000_000
    entrants = [kind(arcs) for kind in ENTRANTS[: 5 if large else None]]
    table = entrants[1].graph

    def costs(paths):
        return [table[np.asarray(path[:-1]), np.asarray(path[1:])].sum() for path in paths]

    nodes = chance.choice(arcs.size, 16, replace=False).tolist()
    pairs = list(zip(nodes[:8], nodes[8:], strict=True))
    yield race(f"One to all, {name}", 2, entrants, "one_to_all", [nodes[:1]])
    yield race(f"Hop counts, {name}", 2, entrants, "hops", [nodes[:1]])
    some = nodes[: 4 if large else 16]
    yield race(
        f"{len(some)} x {len(some)} matrix on {THREADS} threads, {name}", 2, entrants, "matrix", [(some, THREADS)]
    )
    if is_road:
        yield race(f"8 routes, {name}", 4, entrants, "path", pairs[:8], costs)
    if len(arcs.tails) < 200_000:
        yield race(f"10 alternatives, {name}", 2, entrants, "paths", [(*pairs[0], 10)], lambda found: costs(found[0]))
    fresh = {kind.name: Entrant(lambda kind=kind: kind(arcs).one_to_all(0)) for kind in map(type, entrants[:5])}
    yield Race(f"Arrays to first answer, {name}", 1, fresh)


def from_a_file(name, arcs, path):
    pl.DataFrame({"source": arcs.tails, "target": arcs.heads, "weight": arcs.costs}).write_csv(path)

    def with_scipy(read_csv):
        frame = read_csv(path)
        return SciPy(Arcs(*(frame[column].to_numpy() for column in frame.columns), arcs.size)).one_to_all(0)

    entrants = {
        "clew": Entrant(lambda: np.asarray(clew.distances(clew.read(path, directed=True), 0))),
        "pandas and SciPy": Entrant(lambda: with_scipy(pd.read_csv)),
        "Polars and SciPy": Entrant(lambda: with_scipy(pl.read_csv)),
    }
    return Race(f"CSV file to first answer, {name}", 1, entrants)


def tiny(chance):
    trails = {
        f"n{a}": {f"n{b}": int(chance.integers(1, 9)) for b in range(10) if 0 < abs(a - b) < 3} for a in range(10)
    }
    ready = nx.DiGraph({a: {b: {"weight": cost} for b, cost in near.items()} for a, near in trails.items()})

    def cost(path):
        return nx.path_weight(ready, path, "weight")

    ours, theirs = (
        Entrant(lambda: clew.route(trails, "n0", "n9").nodes, cost),
        Entrant(lambda: nx.dijkstra_path(ready, "n0", "n9"), cost),
    )
    return Race("A 10-node dict, conversion included", 1 / 5, {"clew": ours, "NetworkX on its ready graph": theirs})


def backend(chance):
    warnings.filterwarnings("ignore", "(?s).*cache")
    arcs, graph = road(280_000, chance), nx.Graph()
    graph.add_weighted_edges_from(zip(*(column.tolist() for column in arcs[:3]), strict=True))
    start, goal = chance.choice(arcs.size, 2).tolist()

    def in_order(found):
        return [found[node] for node in graph]

    def cost(path):
        return nx.path_weight(graph, path, "weight")

    calls = [
        ("single_source_dijkstra_path_length", (start,), in_order, 10),
        ("single_source_shortest_path_length", (start,), in_order, 10),
        ("shortest_path", (start, goal, "weight"), cost, 10),
        ("single_source_dijkstra_path", (start,), lambda paths: [cost(path) for path in in_order(paths)[::500]], 1),
    ]
    for name, arguments, answer, target in calls:
        function = getattr(nx, name)
        entrants = {
            label: Entrant(partial(function, graph, *arguments, backend=label.lower()), answer)
            for label in ("clew", "NetworkX")
        }
        yield Race(f"Backend, `{name}`, 100,000 nodes", target, entrants)


def short_queries(chance):
    small = road(30_000, chance)
    copies = [np.concatenate([column + small.size * copy for copy in range(100)]) for column in small[:2]]
    graphs = {"clew": Clew(Arcs(*copies, np.tile(small.costs, 100), 0)), "clew on the small graph": Clew(small)}
    entrants = {
        name: Entrant(lambda g=entrant.graph: len(clew.distances(g, 5000, limit=5000)))
        for name, entrant in graphs.items()
    }
    return Race("A short query on a graph 100 times larger", 1 / 2, entrants)


def awkward(chance):
    for kind in road, random:
        arcs = kind(1_000_000, chance)
        spread = arcs._replace(costs=10 ** chance.uniform(-6, 6, len(arcs.costs)))
        yield race(f"Costs over 12 magnitudes, {kind.__name__}", 1, [Clew(spread), SciPy(spread)], "one_to_all", [[0]])
    # Dear arcs make the buckets wide, and inside one bucket each lap of a chain improves all the rest of it.
    chain, idle = np.arange(1, 50_000), np.arange(50_000, 1_000_000)
    tails, heads = np.r_[0 * chain, chain[:-1], 0 * idle], np.r_[chain[::-1], chain[1:], idle]
    trap = Arcs(
        tails, heads, np.r_[3.0 * chain[::-1], np.ones(len(chain) - 1), chance.uniform(1e7, 2e7, len(idle))], 10**6
    )
    yield race("Costs built to defeat buckets", 1, [Clew(trap), SciPy(trap)], "one_to_all", [[0]])


def races(seed, data, scratch):
    chance = np.random.default_rng(seed)
    yield tiny(chance)
    yield short_queries(chance)
    yield from awkward(chance)
    yield from backend(chance)
    for size, words in (10_000, "10 thousand"), (1_000_000, "1 million"), (10_000_000, "10 million"):
        for kind in road, random, social:
            arcs, name = kind(size, chance), f"{kind.__name__}, {words} arcs"
            yield from questions(name, arcs, chance, kind is road)
            if kind is road:
                yield from_a_file(name, arcs, scratch / "arcs.csv")
    for path in sorted(data.glob("roads/USA*.gr*")) if data else []:
        graph = clew.read(path)
        yield from questions(path.name, arcs_of(graph), chance, True)
