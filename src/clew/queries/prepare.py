"""Work done once, so that many queries are quick."""

import copy
from typing import Any

from clew.files.progress import progress
from clew.model.space import Space
from clew.queries.asking import as_space
from clew.search.deadline import Deadline
from clew.search.hierarchy.index import Hierarchy
from clew.search.threads import thread_count

UNINDEXED = "it has no index, because it is so densely linked that one would not pay; queries search it as before"


def prepare(space: Any, *, workers: int | None = None, timeout: float | None = None) -> Any:
    """Return the same space with an index, which `route`, `matrix`, `distances` and `tour` then use.

    The index is a contraction hierarchy. `.save(path)` stores it, and `read` opens it at once.

    >>> import clew
    >>> trails = prepare({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}})
    >>> clew.route(trails, "hut", "pass")
    <Route from 'hut' to 'pass': cost 5, 2 steps, by hierarchy>
    """
    deadline = Deadline(timeout)
    if hasattr(space, "journeys"):  # a timetable is indexed as it is read
        return space
    space = space if isinstance(space, Space) else as_space(space)
    if space.index is not None or UNINDEXED in space.notes:
        return space
    prepared = copy.copy(space)
    with progress("preparing", 1) as advance:
        prepared.index = Hierarchy.build(space.fixed_arcs, thread_count(workers), deadline, advance)
    if prepared.index is None:
        prepared.notes = (*space.notes, UNINDEXED)
    return prepared
