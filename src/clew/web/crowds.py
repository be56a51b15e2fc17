"""Many agents at once: the first goes between the two pins, and the others between places that are drawn by lot."""

from typing import Any

import numpy as np

import clew
from clew.errors import GaveUp, NoRoute
from clew.files.output import InMemory, save_csv
from clew.messages import count
from clew.web import code, limits, results
from clew.web.adapters import Adapter
from clew.web.results import Answer
from clew.web.wire import Fields
from clew.web.work import Work

TABLE = "agents.csv"


def crowd(work: Work, adapter: Adapter, preamble: code.Preamble, ends: list[Any]) -> Answer:
    """Plan for the agents."""
    starts, goals = trips(adapter, ends, work.agents)
    fields = {"code": code.for_agents(preamble, adapter.spelled(starts), adapter.spelled(goals), TABLE)}
    try:
        plan = clew.agents(adapter.space, starts, goals)
    except (NoRoute, GaveUp) as error:
        return Answer(fields | results.failure_fields(adapter, error, True))
    return Answer(fields | {"plan": plan_fields(adapter, plan)}, plan)


def trips(adapter: Adapter, ends: list[Any], agents: int) -> tuple[list[Any], list[Any]]:
    """Return starts and goals among the nodes that the first start reaches. Walls that are painted move few of them."""
    limits.check(adapter.size, limits.RACED, "cells or nodes", "a crowd")
    reached = np.isfinite(np.asarray(clew.distances(adapter.space, ends[0]))).ravel()
    room = max(min(agents, int(reached.sum()) // 2), 1)
    chosen = []
    for seed, end in enumerate(ends):
        lots = np.random.default_rng(seed).permutation(len(reached))
        chosen.append([end, *(node for node in adapter.nodes_at(lots[reached[lots]][:room]) if node != end)][:room])
    return chosen[0], chosen[1]


def table(adapter: Adapter, plan: clew.Plan[Any]) -> bytes:
    """Return the agents' ends as `clew agents` reads them."""
    starts, goals = (adapter.spelled([route[end] for route in plan.routes]) for end in (0, -1))
    rows = ([start.text, goal.text] for start, goal in zip(starts, goals, strict=True))
    save_csv(file := InMemory(TABLE), [["start", "goal"], *rows])
    return file.getvalue()


def plan_fields(adapter: Adapter, plan: clew.Plan[Any]) -> Fields:
    """Describe where each agent is at each tick."""
    detail = f"{count(len(plan.routes), 'agent')} arrive within {count(plan.makespan, 'tick')}"
    facts = {name: getattr(plan, name) for name in ("method", "why", "cost", "optimal", "makespan", "notes")}
    words = {"headline": f"Cost {plan.cost:,}", "detail": f"{detail}; alone they would cost {plan.bound:,}"}
    return facts | words | {"tracks": [adapter.points(route) for route in plan.routes]}
