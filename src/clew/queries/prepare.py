"""Work done once, so that many queries are quick."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, overload

from clew.model.foreign import ForeignGraph
from clew.model.public import Node
from clew.model.query import Request
from clew.model.space import Scheduled, Space
from clew.queries.asking import as_space
from clew.search.deadline import Deadline
from clew.search.threads import thread_count

if TYPE_CHECKING:
    from clew.spaces.graphs.graph import Graph

Prepared = TypeVar("Prepared", bound=Space[Any] | Scheduled)


@overload
def prepare(space: Prepared, *, workers: int | None = None, timeout: float | None = None) -> Prepared: ...
@overload
def prepare(
    space: Mapping[Node, Any] | ForeignGraph, *, workers: int | None = None, timeout: float | None = None
) -> "Graph[Node]": ...
def prepare(space: Any, *, workers: int | None = None, timeout: float | None = None) -> Any:
    """Return the same space with an index, which `route`, `matrix`, `distances` and `tour` then use.

    The index is a contraction hierarchy. `.save(path)` stores it, and `read` opens it at once.

    >>> import clew
    >>> trails = prepare({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}})
    >>> clew.route(trails, "hut", "pass")
    <Route from 'hut' to 'pass': cost 5, 2 steps, by hierarchy>
    """
    deadline, threads = Deadline(timeout), thread_count(workers)
    if isinstance(space, Scheduled):  # a timetable is indexed as it is read
        return space
    space = as_space(space)
    if space.bind(Request(None)) is None:
        from clew.spaces.custom import as_graph

        space = as_graph(space)
    return space.prepared(threads, deadline)
