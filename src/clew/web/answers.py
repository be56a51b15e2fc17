"""The questions that the page asks: a route, a race, what can be reached, or a plan for agents."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import clew
from clew.errors import BadInput, GaveUp, NegativeCycle, NoRoute
from clew.messages import quote
from clew.web import code, crowds, journeys, limits, results
from clew.web.adapters import Adapter
from clew.web.results import Answer
from clew.web.stepping import step_fields
from clew.web.wire import Fields
from clew.web.work import Point, Work

FAILURES = NoRoute, GaveUp, NegativeCycle
OVERLAP = 0.7  # of routes that differ


def answer(work: Work, adapter: Adapter, preamble: code.Preamble) -> Answer:
    """Answer the question that the work puts."""
    if work.mode not in adapter.views():
        raise BadInput(f"this {adapter.kind} has no view called {quote(work.mode)}")
    given = work.ends[: 1 if work.mode == "reach" else 2]
    nodes = [_node(adapter, end, usual) for end, usual in zip(given, adapter.usual_ends, strict=False)]
    ends = [None if node is None else results.end_fields(adapter, node) for node in nodes]
    if None in nodes:
        return Answer({"ends": ends})
    fields, result = (TIMED if adapter.kind == "timetable" else MODES)[work.mode](work, adapter, preamble, nodes)
    return Answer({"ends": ends} | fields, result)


def _node(adapter: Adapter, end: Point | str | None, usual: Any) -> Any:
    if isinstance(end, str):
        return adapter.parse(end)
    if end is None:
        return None if usual is None else adapter.usable(usual)
    return adapter.node_near(end)


def _route(work: Work, adapter: Adapter, preamble: code.Preamble, ends: list[Any]) -> Answer:
    if work.routes > 1:
        return _alternatives(work, adapter, preamble, ends)
    search: Fields = {"method": work.method}
    fields = {"code": code.for_route(preamble, adapter.spelled(ends), work.method)}
    try:
        route = clew.route(adapter.space, *ends, **search)
    except FAILURES as error:
        return Answer(fields | results.failure_fields(adapter, error, work.hurried))
    return Answer(fields | {"routes": [results.route_fields(adapter, route, work.pixel)]}, route)


def _alternatives(work: Work, adapter: Adapter, preamble: code.Preamble, ends: list[Any]) -> Answer:
    fields = {"code": code.for_alternatives(preamble, adapter.spelled(ends), work.routes, OVERLAP)}
    try:
        routes = clew.Routes(islice(clew.alternatives(adapter.space, *ends, overlap=OVERLAP), work.routes))
    except FAILURES as error:
        return Answer(fields | results.failure_fields(adapter, error, work.hurried))
    shown = results.alternatives_fields(adapter, routes, work.pixel)
    shown[-1]["notes"] += ["no other route was found that differs enough"] * (len(routes) < work.routes)
    return Answer(fields | {"routes": shown}, routes)


def _reach(work: Work, adapter: Adapter, preamble: code.Preamble, ends: list[Any]) -> Answer:
    fields = {"code": code.for_reach(preamble, adapter.spelled(ends), work.limit)}
    try:
        reached = clew.distances(adapter.space, *ends, limit=work.limit)
    except FAILURES as error:
        return Answer(fields | results.failure_fields(adapter, error, work.hurried))
    return Answer(fields | {"reach": results.reach_fields(adapter, reached, work.limit)}, reached)


def _race(work: Work, adapter: Adapter, preamble: code.Preamble, ends: list[Any]) -> Answer:
    limits.check(adapter.size, limits.RACED, "cells or nodes", "a race")
    offered = adapter.methods()
    methods = [method for method in work.racers if method in offered] or offered[:2]
    inflated = work.inflation != 1 and "astar" in methods
    guess, source = adapter.inflated_guess(ends[0], ends[1], work.inflation) if inflated else (None, None)
    fields = {"code": code.for_race(preamble, adapter.spelled(ends), methods, source, adapter.size <= limits.STEPPED)}
    try:
        best = clew.route(adapter.space, *ends)
    except FAILURES as error:
        best, fields = None, fields | results.failure_fields(adapter, error, work.hurried)
        if adapter.size > limits.STEPPED or not isinstance(error, NoRoute):
            return Answer(fields)
    searches = [{"method": method, "guess": guess if method == "astar" else None} for method in methods]
    racers = [_racer(adapter, ends, search, best, work.hurried) for search in searches]
    auto = {} if best is None else {"auto": {"method": best.method, "why": best.why}}
    return Answer(fields | {"race": {"racers": racers} | auto}, best)


def _racer(adapter: Adapter, ends: list[Any], search: Fields, best: clew.Route | None, hurried: bool) -> Fields:
    """On a small space a search is taken step by step, and then even one that fails can be watched."""
    small, steps = adapter.size <= limits.STEPPED, []
    try:
        if small:
            stepper = clew.steps(adapter.space, *ends, **search)
            steps = [] if hurried and best else list(islice(stepper, limits.STEPS + 1))
        route = stepper.route() if small else clew.route(adapter.space, *ends, queue="heap", trace=True, **search)
        fields = results.racer_fields(adapter, route, None if best is None else best.cost)
    except (*FAILURES, BadInput) as error:
        fields = {"method": search["method"], "failure": str(error)}
        fields |= {"explored": adapter.marks([step.node for step in steps])} if steps else {}
    shown = not hurried and 0 < len(steps) <= limits.STEPS
    return fields | {"short": small} | ({"steps": step_fields(adapter, steps, search["method"])} if shown else {})


Views = dict[str, Callable[[Work, Any, code.Preamble, list[Any]], Answer]]
MODES: Views = {"route": _route, "race": _race, "reach": _reach, "agents": crowds.crowd}
TIMED: Views = {"route": journeys.journey, "reach": journeys.isochrones}
