"""What a `Problem` answers with."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

from clew.constraints.answer import Answer, Best, Public
from clew.constraints.engine.backtracking import Backtracking
from clew.constraints.engine.chronological import Chronological
from clew.constraints.engine.terms import Variable
from clew.search.deadline import Deadline

PRUNED = "backtracking", "each choice rules out values of other variables, and the one with the fewest left goes next"
UNPRUNED = "plain backtracking", "pruning was turned off"


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Solution(Mapping[Any, Any], Answer):
    """A value for each variable. Look one up by the variable or by its name.

    >>> from clew.constraints import Problem
    >>> problem = Problem()
    >>> x, y = problem.variables("xy", range(4))
    >>> problem.require(x - y == 3)
    >>> solution = problem.solve()
    >>> solution[x], solution["y"]
    (3, 0)
    """

    _taken: dict[Hashable, Any]

    def __getitem__(self, variable: Hashable) -> Any:
        return self._taken[variable.name if isinstance(variable, Variable) else variable]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._taken)

    def __len__(self) -> int:
        return len(self._taken)

    def __repr__(self) -> str:
        return repr(self._taken)

    def to_json(self) -> dict[str, Any]:
        return {"values": {str(name): value for name, value in self.items()}} | super().to_json()


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class BestSolution(Solution, Best):
    """The best solution that was found. `cost` is what the objective comes to.

    >>> from clew.constraints import Problem
    >>> problem = Problem()
    >>> x, y = problem.variables("xy", range(4))
    >>> problem.require(x + y <= 4)
    >>> best = problem.maximize(2 * x + y)
    >>> dict(best), best.value, best.optimal
    ({'x': 3, 'y': 1}, 7, True)
    """

    cost: float

    @property
    def value(self) -> float:
        """The same as `cost`, for an objective that was maximised."""
        return self.cost

    def __repr__(self) -> str:
        proof = "the best there is" if self.optimal else f"not proven best, with a bound of {self.bound}"
        return f"<{self._taken} comes to {self.cost}, {proof}>"


class Count(int):
    """A number of solutions. `expanded` is the number of nodes that it took to count them."""

    expanded: int


class Solutions(Iterator[Solution], Public):
    """A search that goes on to the next solution whenever it is asked for one."""

    def __init__(
        self,
        names: Sequence[Hashable],
        search: Backtracking | Chronological,
        read: Callable[[], list[Any]],
        deadline: Deadline,
    ) -> None:
        self._names, self._search, self._read, self._deadline = names, search, read, deadline
        self._turn = Lock()
        self._failure: BaseException | None = None

    @property
    def expanded(self) -> int:
        """The nodes that have been tried so far."""
        return self._search.expanded

    def __next__(self) -> Solution:
        try:
            solution = self._find()
        except StopIteration as error:  # which would pass for the end of the solutions
            raise RuntimeError("a predicate raised StopIteration") from error
        if solution is None:
            raise StopIteration
        return solution

    def _find(self) -> Solution | None:
        with self._turn:
            self._advance()
            if not self._search.found:
                return None
            method, why = UNPRUNED if isinstance(self._search, Chronological) else PRUNED
            taken = dict(zip(self._names, self._read(), strict=True))
            return Solution(_taken=taken, method=method, why=why, expanded=self.expanded)

    def _count(self) -> Count:
        self._search.counting = True
        self._advance()
        total = Count(self._search.solutions)
        total.expanded = self.expanded
        return total

    def _advance(self) -> None:
        if self._failure:  # it stopped in the middle of a rule, and to go on could give wrong answers
            raise self._failure
        try:
            if self._search.solutions:
                self._deadline.check(self.expanded)
            self._deadline.run(self._search)
        except BaseException as failure:
            self._failure = failure
            raise
