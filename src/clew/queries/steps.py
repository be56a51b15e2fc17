"""A search, one expansion at a time.

Each method sets the one loop up as it always does, and tells its trace when it is about to begin. A `Watch` takes the
search over at that moment, so no method has a second, stepwise form.
"""

from collections import deque
from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from clew.errors import BadInput
from clew.messages import option
from clew.model.public import Node
from clew.model.query import Query
from clew.model.route import Route
from clew.model.step import Frontiers, Step, shown
from clew.queries.asking import ask
from clew.queries.route import answer, method_for
from clew.queries.signatures import Guess, MethodName, QueueName, Searchable
from clew.search.bestfirst import Search
from clew.search.deadline import Job
from clew.search.goals import Trace
from clew.search.watch import Watched


class Paused(Exception):
    """Leaves a method before its first expansion. Its one argument yields the steps."""


class Watch(Trace):
    """A trace that hands the steps of a search to `take`."""

    def __init__(self, query: Query, take: Callable[[Iterator[Step[Any]]], None]) -> None:
        super().__init__()
        self.query, self.take = query, take
        self.queues: list[Watched] = []  # a bidirectional search has two

    def follow(self, search: Search) -> None:
        self.queues.append(Watched(search))

    def begun(self, job: Job) -> None:
        self.take(self._steps(job))

    def _steps(self, job: Job) -> Iterator[Step[Any]]:
        frontiers = [Frontiers(self.query, queue.changes) for queue in self.queues]
        while True:
            before = [queue.search.expanded for queue in self.queues]
            for queue in self.queues:
                queue.replaced.clear()
            if job.advance(1):
                return
            self.query.deadline.check(job.expanded)
            for side, queue in enumerate(self.queues):
                if queue.search.expanded > before[side]:
                    yield self._step(queue, frontiers[side], side == 1)

    def _step(self, queue: Watched, frontiers: Frontiers, backward: bool) -> Step[Any]:
        query, number = self.query, self.numbers().item(-1)
        node_at, guess = query.codec.node_at, queue.estimate(number)
        improved = [
            (node_at(other), inf if old is None else shown(query, old), shown(query, queue.costs[other]))
            for other, old in queue.replaced.items()
        ]
        cost, guess = shown(query, queue.costs[number]), None if guess is None else shown(query, guess)
        return Step(node_at(number), cost, guess, improved, backward, frontiers, len(queue.changes))


class Stepper(Iterator[Step[Node]]):
    """The steps of one search."""

    def __init__(self, query: Query, method: str) -> None:
        self._query, self._method, watched = query, method, _watched(query, method, _pause)
        self._taken: Iterator[Step[Node]] = iter(())  # unless it needs a search
        try:
            watched.binding.methods[method_for(watched, method)[0]].run(watched)
        except Paused as paused:
            self._taken = paused.args[0]

    def __next__(self) -> Step[Node]:
        return next(self._taken)

    def route(self) -> Route[Node]:
        """Return the traced route that these steps lead to. `clew.route` may settle ties in another way.

        >>> steps(["S.", ".G"], method="dijkstra").route().expanded
        3
        """
        return route_shown(self._query, self._method, deque[Step[Node]](maxlen=0).extend)


def steps(
    space: Searchable[Node],
    start: Any = None,
    goal: Any = None,
    *,
    method: MethodName = "auto",
    guess: Guess | None = None,
    queue: QueueName | None = None,
    avoid: Any = None,
    limit: float | None = None,
    any_angle: bool = False,
    weighted: bool = False,
    max_states: int | None = None,
) -> Stepper[Node]:
    """Yield a `Step` for each node that the search of `route` expands, each made when it is asked for.

    They end when the search has arrived or has nowhere left to go. The queue is the heap unless you name another. Of
    equal keys it takes the one that has waited longest, but A* first prefers the one with the smaller guess.

    >>> for step in steps({"hut": {"lake": 2, "pass": 7}, "lake": {"pass": 3}}, "hut", "pass"):
    ...     print(step.node, step.cost, step.frontier)
    hut 0 [(2, 'lake'), (7, 'pass')]
    lake 2 [(5, 'pass')]
    """
    query = ask(
        space, start, goal, None, avoid, limit, None, guess, False, queue, True, any_angle, weighted, max_states
    )
    return Stepper(query, method)


def _pause(taken: Iterator[Step[Any]]) -> None:
    raise Paused(taken)


def route_shown(query: Query, method: str, show: Callable[[Iterator[Step[Any]]], None]) -> Route[Any]:
    """Give the steps of a traced query to `show`, which must take them all, and return the route that they found."""
    return answer(_watched(query, method, show), method)


def _watched(query: Query, method: str, take: Callable[[Iterator[Step[Any]]], None]) -> Query:
    name = method_for(query, method)[0]
    if not query.binding.methods[name].stepwise:
        raise BadInput(f"{name} keeps no frontier, so it has no steps to show; give {option('method', 'astar')}")
    return query.but(trace=Watch(query, take), queue=query.queue or "heap")
