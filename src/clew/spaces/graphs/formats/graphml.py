"""GraphML. Numbers count as numbers even where they are declared as strings, as OSMnx declares them."""

import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from clew.errors import BadInput
from clew.files.cells import Cells, cells_of
from clew.files.text import read_bytes
from clew.spaces.graphs.columns import find
from clew.spaces.graphs.earth import is_in_degrees, with_attributes
from clew.spaces.graphs.edges import AUTO, Edges, Weight, check_costs, two_way
from clew.spaces.graphs.formats.directions import with_ways
from clew.spaces.graphs.formats.nodes import NAMES, Nodes, graph_of, number_texts, positions_in
from clew.spaces.graphs.graph import Graph

Item = tuple[dict[str, str], dict[str, Any]]  # an element's own attributes, and its data by name


def read_graphml(path: Path, weight: Weight = AUTO, directed: bool | None = None) -> Graph:
    """Return the graph in a GraphML file. The nodes and edges of nested graphs join it."""
    items: dict[str, list[Item]] = {"graph": [], "node": [], "edge": []}
    try:
        for tag, item in _items(read_bytes(path)):
            items[tag].append(item)
        ids = cells_of([own["id"] for own, _ in items["node"]])
        ends = [cells_of([own[end] for own, _ in items["edge"]]) for end in ("source", "target")]
    except (ElementTree.ParseError, UnicodeError) as error:
        raise BadInput(f"it is not well-formed XML: {error}") from None
    except KeyError as error:
        raise BadInput(f"one of its elements lacks {error}") from None
    except BadInput:
        raise
    except (LookupError, ValueError) as error:
        raise BadInput(f"its encoding cannot be read ({error}); save it as UTF-8") from None
    if not items["graph"]:
        raise BadInput("it has no <graph> element")
    labels, (listed, tails, heads) = number_texts([ids, *ends])
    keys = [_value(own.get("id")) if "id" in own else place for place, (own, _) in enumerate(items["edge"])]
    edges = Edges(labels, tails, heads, None, True, keys)
    edges = with_attributes(edges, [data for _, data in items["edge"]], items["graph"][-1][1], weight)
    one_way = np.array([directed or own["directed"] in ("true", "1") for own, _ in items["edge"]], bool)
    if directed is False:
        edges = two_way(edges)
    elif not one_way.any():
        edges = edges._replace(directed=False)
    elif not one_way.all():
        check_costs(edges.costs, len(tails), edges.name)
        edges = with_ways(edges, one_way)
    return graph_of(edges, _described(ids, [data for _, data in items["node"]], items["graph"][-1][1]), listed)


def _items(content: bytes) -> Iterator[tuple[str, Item]]:
    names: dict[str, str] = {}
    defaults: dict[str, dict[str, Any]] = {"graph": {}, "node": {}, "edge": {}}
    edge_defaults: list[str] = []
    for event, element in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if event == "start":
            if tag == "graph":
                edge_defaults.append("true" if element.get("edgedefault") == "directed" else "false")
        elif tag == "hyperedge":
            raise BadInput("it has hyperedges, and an edge here joins two nodes")
        elif tag == "key":
            names[element.attrib["id"]] = name = element.get("attr.name", element.attrib["id"])
            for owner, values in defaults.items():
                if element.get("for", "all") in (owner, "all") and (default := element.find("{*}default")) is not None:
                    values[name] = _value(default.text)
        elif tag in defaults and edge_defaults:
            texts = {names.get(key, key): child.text for child in element if (key := child.get("key"))}
            data = {
                name: text or "" if tag == "node" and name.lower() in NAMES else _value(text)
                for name, text in texts.items()
            }
            yield tag, ({"directed": edge_defaults[-1]} | element.attrib, defaults[tag] | data)
            element.clear()
            if tag == "graph":
                edge_defaults.pop()


def _value(text: str | None) -> Any:
    text = (text or "").strip()
    if len(text) < 40 and "_" not in text:
        with suppress(ValueError):
            return int(text) if text.lstrip("+-").isdecimal() else float(text)
    return text


def _described(ids: Cells, nodes: list[dict[str, Any]], graph: dict[str, Any]) -> Nodes:
    def numbers(name: str) -> Any:
        return np.array(
            [value if isinstance(value := node.get(name), int | float) else np.nan for node in nodes], float
        )

    columns = list({name: None for node in nodes for name in node})
    name = find(columns, *NAMES)
    names: list[str] | None = [str(node.get(name, "")) for node in nodes] if name else None
    return Nodes(ids, names, positions_in(columns, numbers, is_in_degrees(graph)))
