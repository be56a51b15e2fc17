"""Scratch arrays wait here between queries, so that a short query on a huge space costs next to nothing."""

from clew.search.bestfirst import Search

SMALL = 4096
_for_small_spaces: list[Search] = []  # shared, so that a small space that is asked only once allocates nothing


class Pool:
    """The idle searches of one space. Each thread takes its own; one that fails is simply not given back."""

    def __init__(self, size: int) -> None:
        self.size = max(size, SMALL)
        self.idle = _for_small_spaces if size <= SMALL else []

    def take(self) -> Search:
        """Return a search that nobody else is using."""
        try:
            return self.idle.pop()
        except IndexError:
            return Search(self.size)

    def give_back(self, search: Search) -> None:
        """Keep a search for the next query, unless it has grown."""
        search.finish()
        if search.capacity == self.size:
            self.idle.append(search)
