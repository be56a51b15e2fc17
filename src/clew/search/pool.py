"""Scratch arrays wait here between queries, so that a short query on a huge space costs next to nothing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from clew.search.bestfirst import Search

SMALL = 4096  # nodes


class Pool:
    """Idle scratch of one kind, for any kernel. Each thread takes its own; what fails is simply not given back."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self.make = make
        self.idle: list[Any] = []

    def take(self) -> Any:
        """Return scratch that nobody else is using."""
        try:
            return self.idle.pop()
        except IndexError:
            return self.make()

    def give_back(self, scratch: Any) -> None:
        """Keep scratch for the next query."""
        self.idle.append(scratch)

    def __reduce__(self) -> tuple[Any, ...]:
        return Pool, (self.make,)


FOR_SMALL_SPACES = Pool(partial(Search, SMALL))  # shared, so that a small space that is asked once allocates nothing


def searches_for(size: int) -> Pool:
    """Return a pool of best-first searches over this many nodes."""
    return FOR_SMALL_SPACES if size <= SMALL else Pool(partial(Search, size))
