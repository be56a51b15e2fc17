"""Ties, alternatives that differ, critical paths, a cap on steps, and the NetworkX backend by priority."""

import warnings
from functools import partial
from itertools import islice
from math import comb

import igraph
import networkx as nx
import numpy as np
import rustworkx
from scipy import sparse

import clew
from benchmarks.graph_rivals import Arcs
from benchmarks.graphs import road
from benchmarks.race import Entrant, Figure, Race, growth


def as_networkx(arcs, kind=nx.DiGraph):
    graph = kind()
    graph.add_weighted_edges_from(zip(*(column.tolist() for column in arcs[:3]), strict=True))
    return graph


def as_igraph(arcs):
    return igraph.Graph(arcs.size, np.column_stack(arcs[:2]), directed=True, edge_attrs={"weight": arcs.costs.tolist()})


def as_clew(arcs):
    return clew.Graph.from_edges(*arcs[:3], directed=True)


def lattice(side):
    nodes = np.arange(side * side).reshape(side, side)
    tails, heads = np.r_[nodes[:, :-1].flat, nodes[:-1].flat], np.r_[nodes[:, 1:].flat, nodes[1:].flat]
    return Arcs(np.r_[tails, heads], np.r_[heads, tails], np.ones(2 * len(tails), int), side * side)


def project(arcs, chance):
    """Tasks, each of which waits for a few that began shortly before it. A duration is a negative cost."""
    size = arcs // 5
    heads = np.arange(1, size).repeat(5)
    tails, heads = np.unique([np.maximum(heads - chance.integers(1, 200, len(heads)), 0), heads], axis=1)
    return Arcs(tails, heads, -chance.integers(1, 100, len(tails)), size)


def flights(arcs, chance):
    """Hubs, and fares that make a way with many changes the cheapest."""
    size = arcs // 20
    tails, heads = np.unique((size * chance.random((2, arcs)) ** 2).astype(int), axis=1)
    return Arcs(tails, heads, np.ceil(chance.lognormal(4, 1.5, len(tails))), size)


def ties(chance):
    arcs = lattice(9)
    graph, theirs, other, rust = as_clew(arcs), as_networkx(arcs), as_igraph(arcs), rustworkx.PyDiGraph()
    rust.extend_from_edge_list(list(zip(arcs.tails.tolist(), arcs.heads.tolist(), strict=True)))
    listing = {
        "clew": Entrant(lambda: list(clew.best_routes(graph, 0, 80).paths()), sorted),
        "NetworkX": Entrant(lambda: list(nx.all_shortest_paths(theirs, 0, 80)), sorted),
    }
    yield Race("Listing the 12,870 ties on a 9 x 9 grid", 2, listing)
    compiled = {
        "clew": listing["clew"],
        "igraph": Entrant(lambda: other.get_all_shortest_paths(0, 80), sorted),
        "rustworkx": Entrant(lambda: rustworkx.all_shortest_paths(rust, 0, 80), sorted),
    }
    yield Race("Listing the 12,870 ties, beside compiled libraries", 1, compiled)
    streets = road(1_000_000, chance)
    spaces = {
        "a road graph of 1 million arcs": (as_clew(streets), 0, streets.size - 1),
        "a grid of 500 x 500 costs from 1 to 3": (clew.Grid(chance.integers(1, 4, (500, 500))), (0, 0), (499, 499)),
        "a 100 x 100 lattice, all of which ties": (as_clew(lattice(100)), 0, 9999),
    }
    assert clew.best_routes(*spaces["a 100 x 100 lattice, all of which ties"]).count == comb(198, 99)
    for name, asked in spaces.items():

        def counted(asked=asked):
            found = clew.best_routes(*asked)
            return found.count and found.cost

        entrants = {"clew": Entrant(counted), "one search": Entrant(lambda asked=asked: clew.route(*asked).cost)}
        yield Race(f"Counting the ties on {name}", 1 / 3, entrants)


def three(*asked):
    return list(islice(clew.alternatives(*asked, overlap=0.7), 3))


def alternatives(chance, data):
    streets = road(1_000_000, chance)
    spaces = {"a road graph of 1 million arcs": (as_clew(streets), streets.size // 5, streets.size * 4 // 5)}
    if data:
        spaces["Porto Alegre"] = clew.read(data / "osm/porto-alegre.osm.pbf"), (-30.0298, -51.22), (-30.0702, -51.1598)
        spaces["the Pyrenees"] = clew.read(data / "terrain/N42E001.hgt.zip"), (1.35, 42.35), (1.75, 42.65)
    for name, asked in spaces.items():
        entrants = {
            "clew": Entrant(partial(three, *asked), lambda routes: [routes[0].cost, len(routes)]),
            "one search": Entrant(partial(clew.route, *asked), lambda route: [route.cost, 3]),
        }
        yield Race(f"Three alternatives that overlap by at most 0.7, {name}", 1 / 20, entrants)


def critical_path(chance):
    """Each entrant must find its own order of the tasks, so clew gets a new graph, which is part of its time."""
    arcs = project(100_000, chance)
    theirs, rust = as_networkx(arcs._replace(costs=-arcs.costs)), rustworkx.PyDiGraph()
    rust.extend_from_weighted_edge_list(list(zip(*(column.tolist() for column in arcs[:3]), strict=True)))
    ours = Entrant(lambda: -np.asarray(clew.distances(as_clew(arcs), 0)).min())
    work = "The critical path through 100,000 arcs"
    yield Race(work, 10, {"clew": ours, "NetworkX": Entrant(lambda: nx.dag_longest_path_length(theirs))})
    longest = Entrant(lambda: rustworkx.dag_weighted_longest_path_length(rust, lambda tail, head, cost: -cost))
    yield Race(f"{work}, beside a compiled library", 1, {"clew": ours, "rustworkx": longest})


def few_changes(chance):
    """No peer has a cap on steps. The usual way round that is Dijkstra on a copy of the graph for each step."""
    arcs = flights(100_000, chance)
    size, graph, pairs = arcs.size, as_clew(arcs), chance.integers(300, size=(20, 2)).tolist()
    ends = (np.concatenate([arcs[end] + size * (layer + end) for layer in range(3)]) for end in (0, 1))
    layers = sparse.csr_array((np.tile(arcs.costs, 3), tuple(map(np.int32, ends))), (4 * size, 4 * size))
    entrants = {
        "clew": Entrant(lambda: [clew.route(graph, *pair, max_steps=3).cost for pair in pairs]),
        "SciPy on layers": Entrant(
            lambda: [sparse.csgraph.dijkstra(layers, indices=a)[b::size].min() for a, b in pairs]
        ),
    }
    yield Race("20 cheapest flights with at most two changes, among 100,000", 1, entrants)


def by_priority(chance):
    """Each run has a graph of which NetworkX has cached nothing."""
    warnings.filterwarnings("ignore", "(?s).*cache")
    graph = as_networkx(road(15_000, chance), nx.Graph)
    view, pairs = graph.subgraph(list(graph)[:-1]), chance.choice(list(graph)[:-1], (200, 2)).tolist()
    near = [(node, next(iter(graph[node]))) for node, _ in pairs] * 5

    def length(graph, start, goal):
        return nx.bidirectional_dijkstra(graph, start, goal)[0]

    def changing():
        for tail, head in near[:40]:
            graph.add_edge(tail, head, **graph[tail][head])
            yield len(nx.single_source_dijkstra_path_length(graph, tail))

    programs = {
        "40 searches of a graph that changes between them": lambda: list(changing()),
        "10 routes on a subgraph view": lambda: [length(view, *pair) for pair in pairs[:10]],
        "1,000 routes between neighbours": lambda: [length(graph, *pair) for pair in near],
        "20 routes across one graph": lambda: [length(graph, *pair) for pair in pairs[:20]],
        "200 routes across one graph": lambda: [length(graph, *pair) for pair in pairs],
    }

    def run(program, backends):
        graph.__networkx_cache__.clear()
        with nx.config(backend_priority=backends):
            return program()

    for name, program in programs.items():
        entrants = {"clew": Entrant(partial(run, program, ["clew"])), "NetworkX": Entrant(partial(run, program, []))}
        yield Race(f"Backend by priority: {name}", 1 / 1.2, entrants)


def set_up(question, arcs):
    """Return the work whose growth is measured."""
    chance = np.random.default_rng(1)
    made = {"critical path": project, "max_steps=3": flights}.get(question, road)(arcs, chance)
    graph, ends = as_clew(made), (made.size // 5, made.size * 4 // 5)
    return {
        "best_routes": lambda: clew.best_routes(graph, *ends).count,
        "overlap=0.7": lambda: three(graph, *ends),
        "critical path": lambda: clew.distances(graph, 0),
        "max_steps=3": lambda: clew.route(graph, 10, 20, max_steps=3),
    }[question]


def races(seed, data, scratch):
    chance = np.random.default_rng(seed)
    yield from ties(chance)
    yield from alternatives(chance, data)
    yield from critical_path(chance)
    yield from few_changes(chance)
    yield from by_priority(chance)
    for question in "best_routes", "overlap=0.7", "critical path", "max_steps=3":
        sizes = 300_000, 3_000_000
        yield Figure(
            f"Growth: {question}, on 0.3 and 3 million arcs", partial(growth, partial(set_up, question), sizes)
        )
