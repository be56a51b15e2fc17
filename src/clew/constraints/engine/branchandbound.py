"""Branch and bound: find a solution, ask for a cheaper one, and so on until there is none.

Each search starts from the values of the best so far. Asking for just one unit less could take a million rounds, so
after a success it first tries briefly for twice the gain. Brief tries that prove fruitless raise the bound.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from clew.constraints.engine.statements import Linear, Numbered, Passes, Scaled
from clew.search.deadline import SLICE


class BranchAndBound:
    """A search for the least cost, which is a sum or else any function. It can be stopped at any moment."""

    def __init__(self, numbered: Numbered, objective: Linear | Passes) -> None:
        self.numbered, self.members = numbered, objective.members
        self.scaled = Scaled(objective, numbered) if isinstance(objective, Linear) else None
        self.price: Callable[..., Any] = objective.total if isinstance(objective, Linear) else objective.test
        self.bound: Any = self.scaled.lowest if self.scaled else -inf
        self.aim: Any = None  # what the cost must be below
        self.best: tuple[Any, Sequence[Any]] | None = None  # a cost and its values
        self.rule = self.scaled.post(numbered.model, is_cost=True) if self.scaled else -1
        if self.members and (self.scaled is None or self.scaled.blur):
            Passes(self.members, self._is_cheap, steady=False).post(numbered)
        self.search = numbered.model.search()

    @property
    def cost(self) -> Any:
        """The least cost so far."""
        return self.best[0] if self.best else inf

    def run(self) -> None:
        """Search until the best is proven, or until it is certain that there is no solution."""
        self.numbered.deadline.run(self.search)
        if not self._take():
            return
        if not self.members:
            self.bound = self.cost
        if self.scaled:
            self._raise_bound(self.scaled.unit)
        while self.bound < self.cost:
            before = self.cost
            self._try_below(before, briefly=False)
            while self.scaled and self.cost < before:
                before, aim = self.cost, self.cost - 2 * (before - self.cost)
                if aim > self.bound:
                    self._try_below(aim)

    def _raise_bound(self, unit: Any) -> None:
        """Halve the gap, over and over, to find the highest cost that is quickly seen to be out of reach."""
        unsure = self.cost
        while (half := (min(unsure, self.cost) - self.bound) // (2 * unit)) > 0:
            aim = self.bound + half * unit
            self._try_below(aim)
            unsure = aim if self.bound < aim else unsure

    def _try_below(self, aim: Any, briefly: bool = True) -> None:
        self.numbered.deadline.check()
        self.aim = aim
        if self.scaled:
            self.search.cap(self.rule, self.scaled.below(aim))
        self.search.start_over()
        if briefly:
            self.search.advance(SLICE)
        else:
            self.numbered.deadline.run(self.search)
        if not self._take() and self.search.exhausted:
            self.bound = aim

    def _take(self) -> bool:
        if self.search.found:
            values = self.numbered.values(self.search.values().tolist())
            self.best = self.price(*[values[member.number] for member in self.members]), values
            self.search.follow()
        return self.search.found

    def _is_cheap(self, *values: Any) -> bool:
        return self.aim is None or bool(self.price(*values) < self.aim)
