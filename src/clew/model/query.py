"""What a query asks, in numbered nodes and checked once; and what a method finds."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.messages import listing, option, quote
from clew.model.space import Space
from clew.search.arrays import Numbers
from clew.search.bestfirst import QUEUES, Goal, Links, Order, Search
from clew.search.deadline import NO_DEADLINE, Deadline
from clew.search.goals import Trace, Traced
from clew.search.orders import Asked, Guess

WILDEST_GUESS = 1e290


class Found(NamedTuple):
    """The outcome of one method."""

    path: Numbers | None
    expanded: int
    optimal: bool
    cut_off: bool = False  # the limit kept the search from some nodes
    cost: float | None = None  # unless given, that of the cheapest step between each two nodes of the path
    edges: Numbers | None = None  # likewise
    bound: float | None = None  # no route costs less, where this one is not proven best


class Query:
    """The ends of a search and its rules. Whatever is not set has the default that stands here."""

    goals: list[int] = []  # noqa: RUF012
    test: Callable[[Any], object] | None = None  # for having arrived, instead of goals
    via: list[list[int]] = []  # noqa: RUF012
    avoid: list[int] = []  # noqa: RUF012
    limit = inf
    deadline = NO_DEADLINE
    guess: str | Callable[[Any], float] | None = None
    admissible = False
    queue: str | None = None
    trace: Trace | None = None
    start_costs: list[float] | None = None  # what has been spent on reaching each start
    margin = 0.0  # what a way must save to count as cheaper, where rounding could otherwise feed on itself

    def __init__(self, space: Space, starts: list[int]) -> None:
        self.space = space
        self.starts = starts

    def aim(self, goal: Any) -> None:
        """Take the user's goal: a node, a set of nodes, or a test."""
        if callable(goal) and goal not in self.space:
            self.test = goal
        else:
            self.goals = self.space.numbers(goal, "goal")

    def pass_through(self, stops: Iterable[Any]) -> None:
        """Take the nodes that the route must pass, in order."""
        if isinstance(stops, set):
            raise BadInput(f"{option('via')} takes a list, since the stops are passed in order")
        several = isinstance(stops, Iterable) and not isinstance(stops, str) and stops not in self.space
        self.via = [[self.space.number(stop, "stop")] for stop in (stops if several else [stops])]

    def restrict(self, avoid: Any, limit: float | None, timeout: float | None) -> None:
        """Take the options that every search query has."""
        if timeout is not None:
            self.deadline = Deadline(timeout)
        if limit is not None:
            if not hasattr(limit, "__float__") or limit != limit:
                raise BadInput(f"{option('limit')} takes a cost, not {quote(limit)}")
            self.limit = float(limit) if abs(limit) < 10**300 else inf if limit > 0 else -inf
        if callable(avoid) and avoid not in self.space:
            raise BadInput(f"{option('avoid')} takes a node or a collection of nodes, not a test")
        if avoid is not None:
            self.avoid = self.space.avoided(avoid)
            avoided = set(self.avoid)
            for role, ends in ("start", self.starts), ("goal", self.goals), *(("stop", stop) for stop in self.via):
                if ends and avoided.issuperset(ends):
                    raise BadInput(f"the {role} {self.space.format_all(ends)} is among the nodes to avoid")
            self.starts = [node for node in self.starts if node not in avoided]
            self.goals = [node for node in self.goals if node not in avoided]

    def steer(self, guess: Any, admissible: bool, queue: str | None) -> None:
        """Take the options that change how the search goes."""
        if not (guess is None or callable(guess) or guess in self.space.guesses):
            offered = "".join(f" or {name!r}" for name in self.space.guesses)
            raise BadInput(f"on this {self.space.kind} the guess is a function of a node{offered}, not {quote(guess)}")
        if queue is not None and queue not in QUEUES:
            raise BadInput(f"there is no queue called {quote(queue)}; choose {listing(QUEUES)}")
        self.guess, self.admissible, self.queue = guess, admissible, queue

    def but(self, **changes: Any) -> "Query":
        """Return the same question with some changes."""
        other = Query(self.space, self.starts)
        vars(other).update(vars(self), **changes)
        return other

    def afresh(self) -> "Query":
        """Return the same question without its clock, its trace and its choice of queue."""
        return self.but(deadline=NO_DEADLINE, trace=None, queue=None)

    def legs(self) -> list["Query"]:
        """Split the question at the nodes that the route must pass."""
        starts = [self.starts, *self.via]
        between = [self.but(starts=start, goals=stop, test=None, via=[]) for start, stop in pairwise(starts)]
        return [*between, self.but(starts=starts[-1], via=[])]

    def has_arrived(self, number: int) -> bool:
        """Say whether a node is a goal."""
        return number in self.goals if self.test is None else bool(self.test(self.space.node_at(number)))

    def passable(self, numbers: Numbers) -> Numbers:
        """Return those of some nodes from which a route can go on."""
        termini = self.space.termini
        return numbers[(numbers < termini.start) | np.isin(numbers, self.starts)] if termini else numbers

    def listed_goals(self) -> list[int]:
        """Return the goals, by trying the test on every node if there is one."""
        if self.test is None:
            return self.goals
        numbers = self.space.all_numbers()
        passed = zip(numbers.tolist(), map(self.test, self.space.nodes_at(numbers)), strict=True)
        return [number for number, arrived in passed if arrived]

    @property
    def plain(self) -> bool:
        """Whether this asks for one goal and nothing that only the general loop can do."""
        return len(self.goals) == 1 and not self.avoid and self.queue is None and self.trace is None

    @property
    def trusts_guess(self) -> bool:
        """Whether the guess is known never to overestimate."""
        return self.admissible or not callable(self.guess)

    def make_guess(self) -> Guess:
        """Return the guess that was asked for, or else the best that the space offers."""
        if callable(self.guess):
            return Asked(self.ask_guess)
        if not self.space.guesses or not self.goals:
            raise BadInput(f"this method needs to know where the goal lies: give {option('guess')}, or use dijkstra")
        return self.space.guess(self.guess or self.space.guesses[0], self.goals)

    def ask_guess(self, number: int) -> float:
        """Return the user's guess at a node."""
        assert callable(self.guess)
        node = self.space.node_at(number)
        guess = self.guess(node)
        if not hasattr(guess, "__float__") or guess != guess:
            raise BadInput(f"the guess at {self.space.format(node)} is {quote(guess)}, which is not a number")
        return max(min(guess, WILDEST_GUESS), -WILDEST_GUESS)

    def begin(self, links: Links, order: Order | None, goal: Goal | None, width: float | None) -> Search:
        """Take a search from the space's pool and set it at the starts. Buckets serve if there is a `width`."""
        space = self.space
        search = space.pool.take()
        search.reserve(space.size)
        if self.trace is not None:
            links = Traced(links, self.trace)
        queue = self.queue or ("heap" if width is None else "buckets")
        search.begin(links, order, goal, queue, width or space.bucket_width or 1, self.limit)
        if self.avoid:
            search.block(self.avoid)
        search.mark(self.goals)
        if self.margin:
            search.margin = self.margin
        search.seed(self.starts, self.start_costs)
        return search
