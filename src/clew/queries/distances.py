"""How far everything is from here."""

from collections.abc import Mapping
from math import inf
from typing import Any, cast

import numpy as np

from clew.errors import BadInput
from clew.files.text import is_table
from clew.messages import flag, quote
from clew.model.query import Query
from clew.queries.asking import EVERYWHERE, as_space, ask
from clew.queries.signatures import DistancesOf, HasDistances, QueueName, Raw
from clew.search.arrays import DEAREST_STEP

CHANGEABLE = dict, set, np.ndarray


def distances(
    space: HasDistances[DistancesOf] | Raw,
    source: Any = None,
    *,
    reverse: bool = False,
    queue: QueueName | None = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> DistancesOf:
    """Find the cost from `source` to every node or, with `reverse=True`, from every node to `source`.

    A set of sources, a table of them or a boolean mask means whichever is nearest, and a dict gives each the cost
    at which it begins. On a map the `area` of the result is an isochrone, and on a grid `territories` says which
    source each cell belongs to.

    >>> distances({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, "A")["B"]
    3
    """
    reverse = flag("reverse", reverse)
    searched = as_space(space, weighted)
    if not isinstance(source, str) and is_table(source):  # a text is a node
        from clew.queries.places import read_places

        source = set(read_places(source, searched).canonical(searched.codec))
    query = ask(
        searched,
        set(source) if isinstance(source, Mapping) else source,
        EVERYWHERE,
        None,
        avoid,
        limit,
        timeout,
        queue=queue,
        max_states=max_states,
        reverse=reverse,
    )
    if isinstance(source, Mapping):
        query = _with_head_starts(query, source)
    found = query.space.distances_type(query, reverse)
    found.given = searched.start if source is None else source.copy() if isinstance(source, CHANGEABLE) else source
    return cast(DistancesOf, found)


def _with_head_starts(query: Query, sources: Mapping[Any, Any]) -> Query:
    costs: dict[int, float] = {}
    allowed = set(query.starts)
    for source, cost in sources.items():
        if not (hasattr(cost, "__float__") and not np.ndim(cost) and abs(cost) <= DEAREST_STEP):
            raise BadInput(f"the source {quote(source)} begins at a finite cost, not at {quote(cost)}")
        # Under its other numbers a source can be left freely, even if a cheaper way arrives at its own.
        for number in query.binding.aliases([*allowed.intersection(query.codec.numbers(source, "source"))]):
            costs[number] = min(float(cost), costs.get(number, inf))
    return query.but(starts=[*costs], start_costs=[*costs.values()])
