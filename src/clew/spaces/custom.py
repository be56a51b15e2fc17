"""A space that a user wrote. Its own `successors` is all that is believed, and is asked afresh by every query."""

from collections.abc import Iterable, Mapping
from typing import Any

from clew.errors import BadInput
from clew.messages import quote
from clew.model.binding import Binding
from clew.model.move import Move
from clew.model.query import Request
from clew.model.space import Space
from clew.spaces.graphs.graph import Graph
from clew.spaces.states.rule import Rule, unhashable
from clew.spaces.states.space import StateSpace


def bind_custom(space: Space[Any], request: Request) -> Binding:
    """Return a graph of a space that lists its `nodes`, and otherwise its states as they are met."""
    binding = as_graph(space).binding if hasattr(space, "nodes") else StateSpace(space.successors).bind(request)
    binding.codec.kind = space.kind
    return binding


def as_graph(space: Space[Any]) -> Graph[Any]:
    """Return all the steps of a space."""
    if (nodes := getattr(space, "nodes", None)) is None:
        raise BadInput(
            f"only grids, graphs, street maps and timetables are prepared, and a {space.kind} that lists its `nodes`"
        )
    rule, steps = Rule(space.successors, False), {}
    for node in nodes() if callable(nodes) else nodes:
        rule.check_iterable(given := space.successors(node), node)
        try:
            steps[node] = given if isinstance(given, Mapping) else _cheapest(given)
        except TypeError as error:
            raise unhashable(node, "node, or a successor of") from error
    graph: Graph[Any] = Graph(steps)
    if len(graph.nodes) > len(steps):
        raise BadInput(
            f"a step leads to {quote(graph.nodes[len(steps)])}, which is not among the {space.kind}'s `nodes`"
        )
    graph.start, graph.goal, graph.notes = space.start, space.goal, space.notes
    return graph


def _cheapest(given: Iterable[Any]) -> dict[Any, float]:
    costs: dict[Any, float] = {}
    for item in given:
        after, cost = (item.state, item.cost) if isinstance(item, Move) else (item, 1)
        costs[after] = min(cost, costs[after]) if after in costs else cost
    return costs
