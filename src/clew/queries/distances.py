"""How far everything is from here."""

from typing import Any

from clew.model.distances import Distances
from clew.model.query import Query
from clew.queries.asking import as_space, own


def distances(
    space: Any,
    source: Any = None,
    *,
    reverse: bool = False,
    queue: str | None = None,
    avoid: Any = None,
    limit: float | None = None,
    timeout: float | None = None,
    weighted: bool = False,
    max_states: int | None = None,
) -> Distances:
    """Find the cost from `source` to every node or, with `reverse=True`, from every node to `source`.

    A set of sources, or a boolean mask of a grid, means whichever is nearest.

    >>> distances({"A": {"B": 4, "C": 1}, "C": {"B": 2}}, "A")["B"]
    3
    """
    space = as_space(space, weighted, max_states)
    space.expect(*((None, source) if reverse else (source, None)))
    query = Query(space, space.numbers(own(space, "start") if source is None else source, "source"))
    query.restrict(avoid, limit, timeout)
    query.steer(None, False, queue)
    if space.continuous:
        from clew.model.reach import RoadDistances

        return RoadDistances(query, reverse)
    return Distances(query, reverse)
