"""A short search step by step, with the head of its queue after each."""

import math
from collections.abc import Sequence
from typing import Any

import clew
from clew.web.adapters import Adapter
from clew.web.wire import Fields

SHOWN = 7  # entries of a queue


def step_fields(adapter: Adapter, steps: Sequence[clew.Step[Any]], method: str) -> Fields:
    """Describe the steps, which name a node by its place in a table. Each half of a search has its own places."""
    places: dict[tuple[Any, bool], int] = {}
    costs: dict[int, float] = {}

    def place(node: Any, step: clew.Step[Any]) -> int:
        return places.setdefault((node, step.backward), len(places))

    def entry(key: float, node: Any, step: clew.Step[Any]) -> tuple[int, float, float | None]:
        cost = costs.get(place(node, step), 0)
        return place(node, step), cost, None if step.guess is None else key if method == "greedy" else key - cost

    listed = []
    for step in steps:
        taken = place(step.node, step), step.cost, step.guess
        improved = [(place(node, step), None if old == math.inf else old, new) for node, old, new in step.improved]
        costs |= {node: new for node, _, new in improved}
        queue = [entry(key, node, step) for key, node in step.frontier[:SHOWN]]
        waiting = len(step.frontier)
        listed.append(
            {"taken": taken, "improved": improved, "queue": queue, "waiting": waiting, "backward": step.backward}
        )
    nodes = [node for node, _ in places]
    return {"labels": [adapter.short_label(node) for node in nodes], "points": adapter.points(nodes), "list": listed}
