"""Whether converting a graph pays. It is the problem of renting or buying skis.

NetworkX answers each call until the work that it has done on the unchanged graph is several times that of converting
it. The work of a call is judged by doing a like search now and then, and not by the clock, so a program gets the same
answers in every run.
"""

from dataclasses import dataclass
from typing import Any

import networkx as nx

FEW = 100  # nodes, in a graph or in a search; NetworkX is through them before clew has set out
FIRST_PROBE = 16  # calls; each further probe comes after twice as many
PRICE, PRICE_IN_HOPS = 16, 48  # whole searches; converting takes about a fifth of that
FOR_ALL_PAIRS = "all_pairs", "floyd", "average"
EACH_TIME = "the graph would have to be converted again for every call"


@dataclass
class Account:
    """The calls of one function, and the nodes that they have met."""

    calls: int = 0
    work: int = 0
    typical: int = FEW


def is_view(graph: Any) -> bool:
    """Say whether a graph shows another one, and so can change without NetworkX clearing its cache."""
    return hasattr(graph, "_graph")


def why_not(name: str, given: dict[str, Any]) -> str | None:
    """Return the reason to leave a call to NetworkX, if there is one."""
    graph, weight = given["G"], given.get("weight")
    if name.startswith(FOR_ALL_PAIRS) or (given.get("source", 0) is None and given.get("target") is None):
        return "each of its searches is short" if len(graph) < FEW or given.get("cutoff") is not None else None
    cache = getattr(graph, "__networkx_cache__", None)  # NetworkX empties it when the graph changes
    if cache is None or is_view(graph):
        return EACH_TIME
    if len(graph) < FEW:
        return "the graph is small"
    account = cache.get(key := ("clew", name, weight)) or cache.setdefault(key, Account())
    account.calls += 1
    if account.calls >= FIRST_PROBE and account.calls.bit_count() == 1:
        account.typical = _probe(name, graph, given)
        account.work += account.typical * max(account.calls // 2, FIRST_PROBE)
    if account.typical < FEW:
        return "its searches are short"
    paid = account.work >= len(graph) * (PRICE_IN_HOPS if weight is None else PRICE)
    if not nx.config.cache_converted_graphs:
        return EACH_TIME
    return None if paid else "too little has been asked since the graph last changed"


def _probe(name: str, graph: Any, given: dict[str, Any]) -> int:
    """Return about how many nodes NetworkX would meet, and rather too few than too many."""
    source, target, cutoff = given.get("source"), given.get("target"), given.get("cutoff")
    sources = given.get("sources", [source])
    ahead = [node for node in sources if node in graph] if hasattr(sources, "__len__") else []
    behind = [target] if target in graph and name != "all_shortest_paths" else []
    ahead, behind = (behind, ahead) if name == "ancestors" else (ahead, behind)
    if cutoff is not None:
        weight = given.get("weight") or (lambda *edge: 1)
        try:
            return len(nx.multi_source_dijkstra_path_length(graph, ahead or behind, cutoff, weight, backend="networkx"))
        except (ValueError, TypeError):  # the call itself will say what is wrong
            return 0
    return _met(graph, ahead, behind)


def _met(graph: Any, ahead: list[Any], behind: list[Any]) -> int:
    """Spread from the sides that have nodes, the narrower first, until they meet. Return the nodes that were seen."""
    links = graph.adj, graph.pred if graph.is_directed() else graph.adj
    fronts, seen = [set(ahead), set(behind)], [set(ahead), set(behind)]
    sides = [side for side in (0, 1) if fronts[side]]
    while sides and all(fronts[side] for side in sides) and fronts[0].isdisjoint(fronts[1]):
        side = min(sides, key=lambda side: len(fronts[side]))
        fronts[side] = {other for node in fronts[side] for other in links[side][node]} - seen[side]
        seen[side] |= fronts[side]
    return len(seen[0]) + len(seen[1])
