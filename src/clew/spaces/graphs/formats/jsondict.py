"""A dict of dicts or of lists, as JSON."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from clew.errors import BadInput
from clew.files.text import read_text
from clew.messages import quote
from clew.spaces.graphs.edges import AUTO, Weight
from clew.spaces.graphs.graph import Graph


def read_json(path: Path, weight: Weight = AUTO, directed: bool | None = None) -> Graph:
    """Return the graph in a file such as `{"A": {"B": 4}}`, `{"A": ["B"]}` or `{"A": [["B", 4]]}`."""
    text = read_text(path)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except BadInput:
        raise
    except ValueError as error:
        raise BadInput(f"it is not valid JSON: {error}") from None
    except RecursionError:
        raise BadInput("it is nested too deeply to be a graph") from None
    if not isinstance(data, dict) or ("nodes" in data and data.keys() & {"edges", "links"}):
        raise BadInput('a graph in JSON is an object of nodes and their neighbours, such as {"A": {"B": 4}}')
    graph = Graph({node: _neighbours(node, near) for node, near in data.items()}, weight, directed)
    graph.binding.codec.from_text = True
    return graph


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    unique = dict(pairs)
    if len(unique) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise BadInput(f"the key {quote(twice)} stands twice in one object, and one of the two would be lost")
    return unique


def _neighbours(node: str, near: Any) -> Any:
    if isinstance(near, dict) and str in map(type, near.values()):
        return {label: _unquoted(cost) for label, cost in near.items()}
    return _listed(node, near) if isinstance(near, list) else near


def _unquoted(cost: Any) -> Any:
    """Take a cost such as "2.5" for the number that it would be without its quotation marks."""
    is_number = isinstance(cost, str) and re.fullmatch(r"-?(0|[1-9][0-9]{0,30})(\.[0-9]+)?([eE][-+]?[0-9]+)?", cost)
    return json.loads(cost) if is_number else cost


def _listed(node: str, neighbours: list[Any]) -> list[Any]:
    """JSON's keys are always text, so the 2 in `{"1": [2]}` is the node "2"."""

    def label(item: Any) -> str:
        if not isinstance(item, str | int | float):
            raise BadInput(f"among the neighbours of {quote(node)}, {quote(item)} is neither a label nor [label, cost]")
        return str(item)

    return [
        (label(item[0]), _unquoted(item[1])) if isinstance(item, list) and len(item) == 2 else label(item)
        for item in neighbours
    ]
