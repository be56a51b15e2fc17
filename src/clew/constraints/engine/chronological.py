"""Backtracking with no pruning, to show what pruning saves.

It takes the variables in order, tries every value of each, and checks a rule only when all its variables have one.
"""

from collections.abc import Sequence
from typing import Any

from clew.constraints.engine.statements import Passes, Statement, until_deadline
from clew.constraints.engine.terms import Variable
from clew.search.deadline import Deadline


class Chronological:
    """A search that is driven as `Backtracking` is."""

    def __init__(self, variables: Sequence[Variable], statements: Sequence[Statement], deadline: Deadline) -> None:
        self.deadline = deadline
        self.domains: list[Sequence[Any]] = [[None], *(variable.values for variable in variables)]  # the root first
        self.due: list[list[Passes]] = [[] for _ in self.domains]
        for check in until_deadline((check for statement in statements for check in statement.checks()), deadline):
            self.due[max((member.number + 1 for member in check.members), default=0)].append(check)
        self.taken: list[Any] = [None] * len(self.domains)
        self.untried = [iter(self.domains[0])]
        self.expanded = self.solutions = 0
        self.found = self.counting = False

    def advance(self, work: int) -> bool:
        """Go on to the next solution or to the end. This is too slow for slices, so it reads the clock itself."""
        self.found = False
        while self.untried and not self.found:
            depth = len(self.untried) - 1
            if not self._next_value(depth):
                self.untried.pop()
            elif depth + 1 < len(self.domains):
                self.untried.append(iter(self.domains[depth + 1]))
            else:
                self.solutions += 1
                self.found = not self.counting
        return True

    def _next_value(self, depth: int) -> bool:
        for value in self.untried[depth]:
            self.taken[depth] = value
            self.expanded += depth > 0
            self.deadline.check(self.expanded)
            for check in self.due[depth]:
                if not check.test(*[self.taken[member.number + 1] for member in check.members]):
                    break
            else:
                return True
        return False

    def values(self) -> list[Any]:
        """Return each variable's value in the solution that was just found."""
        return self.taken[1:]
