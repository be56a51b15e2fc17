"""A result as one HTML file, which holds the viewer and needs no network."""

import gzip
import hashlib
import json
import os
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import clew
from clew.errors import BadInput
from clew.files.output import save_text
from clew.messages import in_shell
from clew.web import crowds, journeys, limits, results, wire
from clew.web.adapters import Adapter, adapter_for
from clew.web.adapters.transit import TransitAdapter

Shown = tuple[Adapter, list[Any], wire.Fields]  # with the nodes that get a pin

STATIC = Path(__file__).with_name("static")
IMPORT = re.compile(r'(?<=from ")\./([\w-]+\.js)(?=";)')
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src data: {scripts}; style-src {styles}">
<title>clew</title>
<style>{style}</style>
<script type="importmap">{imports}</script>
<script type="module">{start}</script>
<body>
<noscript>This page draws with JavaScript.</noscript>
<script type="application/gzip" id="result">{result}</script>
</html>
"""


def save_page(result: Any, path: str | os.PathLike[str]) -> None:
    """Save a result with the viewer. A search that was traced can be played back."""
    show = next(show for kind, show in SHOWN.items() if isinstance(result, kind))
    manner = in_shell.set(True)  # the page spells a point X,Y wherever it was saved from
    try:
        adapter, ends, answer = show(result)
        answer["ends"] = [results.end_fields(adapter, node) for node in ends]
    finally:
        in_shell.reset(manner)
    save_text(path, page(adapter.scene() | {"name": Path(path).stem}, answer))


def _routes(routes: Sequence[clew.Route]) -> Shown:
    if not routes:
        raise BadInput("there is no route to show")
    adapter, (start, goal) = adapter_for(routes[0].space), routes[0].ends
    ends = [start] if start == goal or isinstance(routes, clew.Tours) else [start, goal]
    return adapter, ends, {"routes": [results.route_fields(adapter, route) for route in routes]}


def _alternatives(routes: clew.Routes[Any]) -> Shown:
    adapter = adapter_for(routes.space)
    return adapter, list(routes[0].ends), {"routes": results.alternatives_fields(adapter, routes)}


def _route(route: clew.Route) -> Shown:
    adapter, ends, answer = _routes([route])
    if route.explored_indices is None or adapter.size > limits.RACED:
        return adapter, ends, answer
    return (
        adapter,
        ends,
        {"race": {"racers": [results.racer_fields(adapter, route, route.cost if route.optimal else None)]}},
    )


def _comparison(trials: clew.Comparison) -> Shown:
    routes = [trial.route for trial in trials if trial.route]
    adapter, ends, _ = _routes(routes[:1])
    limits.check(adapter.size, limits.RACED, "cells or nodes", "a race")
    best = next((route.cost for route in routes if route.optimal), None)
    racers = [results.racer_fields(adapter, route, best) for route in routes]
    racers += [{"method": trial.method, "failure": trial.remark} for trial in trials if trial.route is None]
    return adapter, ends, {"race": {"racers": racers}}


def _distances(reached: clew.Distances) -> Shown:
    adapter, farthest = adapter_for(reached.space), reached.farthest
    alone = farthest is not None and np.count_nonzero(np.asarray(reached) == 0) <= 1
    sources = [reached.nearest[farthest]] if alone else []
    return adapter, sources, {"reach": results.reach_fields(adapter, reached, None)}


def _plan(plan: clew.Plan[Any]) -> Shown:
    adapter = adapter_for(plan.space)
    return adapter, [], {"plan": crowds.plan_fields(adapter, plan)}


def _journey(journey: clew.Journey) -> Shown:
    adapter, legs = TransitAdapter(journey.transit), journey.legs
    ends = [adapter.node_of(stop) for stop in (legs[0].origin, legs[-1].destination)] if legs else []
    return adapter, ends, {"journey": journeys.journey_fields(adapter, journey)}


def _isochrones(reached: clew.TransitDistances) -> Shown:
    adapter = TransitAdapter(reached.transit)
    return adapter, [adapter.node_of(reached.origin)], {"reach": journeys.isochrone_fields(adapter, reached)}


SHOWN: dict[type, Callable[[Any], Shown]] = {
    clew.Route: _route,
    clew.Tours: _routes,
    clew.Routes: _alternatives,
    clew.Comparison: _comparison,
    clew.Distances: _distances,
    clew.Plan: _plan,
    clew.Journey: _journey,
    clew.TransitDistances: _isochrones,
}


def page(scene: wire.Fields, answer: wire.Fields) -> str:
    """Return the HTML. All that came from the user is in one block of base64, so none of it can be taken for markup."""
    modules: dict[str, str] = {}
    _gather("saved.js", modules)
    imports, start = json.dumps({"imports": modules}), 'import "clew/saved.js";'
    style = (STATIC / "style.css").read_text("utf-8")
    result = b64encode(gzip.compress(wire.encode({"scene": scene, "answer": answer}), 6, mtime=0)).decode()
    allowed = {"scripts": f"{_digest(imports)} {_digest(start)}", "styles": _digest(style)}
    return PAGE.format(**allowed, style=style, imports=imports, start=start, result=result)


def _gather(name: str, modules: dict[str, str]) -> None:
    """Add a module and all that it imports, as data URLs. Those cannot be relative, so they go by bare names."""
    if f"clew/{name}" not in modules:
        source = (STATIC / name).read_text("utf-8")
        renamed = IMPORT.sub(r"clew/\1", source)
        modules[f"clew/{name}"] = f"data:text/javascript;base64,{b64encode(renamed.encode()).decode()}"
        for imported in IMPORT.findall(source):
            _gather(imported, modules)


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
