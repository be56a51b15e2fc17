"""The chromatic number, bounded from both sides.

Tabu search tries to do with fewer than the best so far. A clique, and then backtracking, show how many are needed. They
take turns by counted work, never by the clock, so a search that finishes gives the same answer on any machine.
"""

import numpy as np

from clew.constraints.colouring.backtracking import LARGEST, Backtracking
from clew.constraints.colouring.bounds import MaxClique, dsatur
from clew.constraints.colouring.clashes import Clashes, Palette
from clew.constraints.colouring.tabu import TabuSearch
from clew.messages import count
from clew.search.arrays import Numbers, view
from clew.search.deadline import SLICE, Deadline

FIRST_TURN = 1 << 14  # steps of work; turns grow from this to a slice, so that an easy problem waits for nothing


def colours_in(colouring: Numbers) -> int:
    """Count the colours up to the highest that is used."""
    return colouring.item(colouring.argmax()) + 1 if len(colouring) else 0  # far quicker than `max` on a small array


def greedy(clashes: Clashes) -> Numbers:
    """Return the better of two greedy colourings, in linear time. It has two colours if two can do."""
    in_order = clashes.completed(np.zeros(0, np.int32))
    if colours_in(in_order) <= 2:
        return in_order
    return min(in_order, dsatur(view(clashes.first), view(clashes.head)), key=colours_in)


class ChromaticNumber:
    """A search for the fewest colours, or for any colouring with no more than `enough`.

    Without `rules`, `start` must be what `greedy` gives. With them it is only a hint, and the colours are the first few
    of that palette: `best` stays None until a colouring obeys them, and if `bound` passes their number, none does.
    """

    def __init__(self, clashes: Clashes, start: Numbers, rules: Palette | None = None, enough: int = 0) -> None:
        self.clashes, self.rules, self.enough, self.start = clashes, rules, enough, start
        self.best = start if rules is None else None
        self.cost = colours_in(start) if rules is None else len(rules.rooms) + 1
        self.bound = self.expanded = 0
        self.method, self.proof = "greedy", ""
        if rules is None and self.cost > 2:
            self.bound, self.proof = 3, "a cycle of odd length"
        self.cliques = MaxClique(clashes.first, clashes.head, clashes.widest)
        self._cliques_done = False
        self._tabu: tuple[int, TabuSearch] | None = None
        self._exact: tuple[int, Backtracking] | None = None
        self._leap, self._turn = 1, FIRST_TURN

    @property
    def done(self) -> bool:
        """Whether nothing is left to find out."""
        return self.cost <= max(self.bound, self.enough)

    def run(self, deadline: Deadline, turns: float = np.inf) -> None:
        """Search until done, or for so many turns. When time is up, GaveUp is raised and the best so far remains."""
        self._grow_clique(SLICE)
        while not self.done and turns > 0:
            for take_turn in self._grow_clique, self._improve, self._prove:
                # Long turns let tabu search find the first colouring, and it fills the colours evenly.
                if not self.done:
                    take_turn(SLICE if self.best is None else self._turn)
            if not self.done:
                deadline.check()
            self._turn, turns = min(2 * self._turn, SLICE), turns - 1

    def reason(self, node: str, colour: str) -> str:
        """Say what `bound` rests on, given the words for a node and a colour."""
        if self.bound == self.cliques.size <= 1:
            return f"no two {node}s clash"
        if self.bound == self.cliques.size:
            return f"{self.bound:,} {node}s all clash with each other, so each needs its own {colour}"
        return f"{self.proof} shows that {count(self.bound - 1, colour)} cannot be enough"

    def _grow_clique(self, work: int) -> None:
        if not self._cliques_done:
            self.cliques.enough = min(self.cliques.enough, self.cost)
            self._cliques_done = self._advance(self.cliques, work)
            self.bound = max(self.bound, self.cliques.size)

    def _improve(self, work: int) -> None:
        """Try for fewer colours, in ever longer leaps while that is easy."""
        fresh = self._tabu is None
        if self._tabu is None:
            colours = max(self.cost - self._leap, self.bound, self.enough)
            first, head, palette = self._problem(colours)
            self._tabu = colours, TabuSearch(first, head, palette, self.start[: len(first) - 1])
        colours, tabu = self._tabu
        if self._advance(tabu, work):
            self._keep(tabu.found, "tabu")
            self._leap = 2 * self._leap if fresh else 1
        elif colours < self.cost - 1:
            self._tabu, self._leap = None, 1

    def _prove(self, work: int) -> None:
        colours = max(self.bound, self.enough)
        if self._exact is None or self._exact[0] != colours:
            if self._core(colours) > LARGEST:
                return
            first, head, palette = self._problem(colours)
            clique = self.cliques.members
            self._exact = colours, Backtracking(first, head, palette, clique[clique < len(first) - 1])
        exact = self._exact[1]
        if self._advance(exact, work):
            if exact.refuted:
                self.bound, self.proof = colours + 1, "backtracking"
            else:
                self._keep(exact.found, "backtracking")

    def _advance(self, search: MaxClique | TabuSearch | Backtracking, work: int) -> bool:
        before = search.expanded
        done = search.advance(work)
        self.expanded += search.expanded - before
        return done

    def _core(self, colours: int) -> int:
        return self.clashes.core(colours) if self.rules is None else self.clashes.size

    def _problem(self, colours: int) -> tuple[Numbers, Numbers, Palette]:
        size = self._core(colours)
        palette = Palette.plain(size, colours) if self.rules is None else self.rules.first(colours)
        return *self.clashes.among_first(size), palette

    def _keep(self, found: Numbers, method: str) -> None:
        self.best = self.start = self.clashes.completed(found)
        self.cost, self.method, self._tabu = colours_in(self.start), method, None
