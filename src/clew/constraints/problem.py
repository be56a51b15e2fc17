"""A problem of your own: variables, the rules between them, and the questions that can be asked."""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from time import monotonic
from typing import Any

import numpy as np

from clew.constraints.answer import TIMEOUT, Interrupted, Public
from clew.constraints.engine.branchandbound import BranchAndBound
from clew.constraints.engine.chronological import Chronological
from clew.constraints.engine.numbering import domain
from clew.constraints.engine.solutions import BestSolution, Count, Solution, Solutions
from clew.constraints.engine.statements import (
    Allowed,
    Different,
    Linear,
    Numbered,
    Passes,
    Statement,
    need_numbers,
    statement,
)
from clew.constraints.engine.terms import Comparison, Sum, Variable
from clew.constraints.exact import Exact, exact, unboxed
from clew.errors import BadInput, GaveUp, NoSolution
from clew.messages import count, quote, suggestion
from clew.search.deadline import Deadline


class Problem(Public):
    """Variables that each take one of their values, and rules that the values must obey.

    >>> queens = Problem()
    >>> columns = queens.variables(range(8), range(8))
    >>> queens.all_different(columns)
    >>> queens.all_different(column + row for row, column in enumerate(columns))
    >>> queens.all_different(column - row for row, column in enumerate(columns))
    >>> queens.count()
    92

    Wherever a rule takes variables, it takes their names too, one by one or in a list.
    """

    def __init__(self) -> None:
        self._named: dict[Hashable, Variable] = {}
        self._statements: list[Statement] = []

    def variable(self, name: Hashable, values: Iterable[Any]) -> Variable:
        """Add a variable that takes one of the values: numbers, strings or anything else that a set could hold."""
        return self.variables([name], values)[0]

    def variables(self, names: Iterable[Hashable], values: Iterable[Any]) -> list[Variable]:
        """Add a variable for each name, all with the same values."""
        if not isinstance(names, Iterable):
            raise BadInput(f"give a name for each variable, as in range(8) or ['x', 'y'], not {quote(names)}")
        shared, numeric = domain(values)
        new: dict[Hashable, Variable] = {}
        for name in names:
            if not isinstance(name, Hashable) or isinstance(name, Sum):
                raise BadInput(f"a variable's name is a string, a number or a tuple, not {quote(name)}")
            if name in self._named or name in new:
                raise BadInput(f"there is already a variable called {quote(name)}")
            new[name] = Variable(name, shared, len(self._named) + len(new), numeric)
        self._named |= new
        return list(new.values())

    def __getitem__(self, name: Any) -> Variable:
        """Return the variable of this name."""
        if isinstance(name, Variable):
            if name not in self:
                raise BadInput(f"{name} belongs to another problem")
            return name
        if isinstance(name, Sum | Comparison):
            raise BadInput("this takes a variable, not a sum or a comparison; add one, and require that it equals that")
        if not isinstance(name, Hashable) or name not in self._named:
            raise BadInput(f"there is no variable called {quote(name)}{suggestion(name, self._named)}")
        return self._named[name]

    def __contains__(self, name: Any) -> bool:
        return self._named.get(name.name) is name if isinstance(name, Variable) else name in self._named

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._named)

    def __repr__(self) -> str:
        return f"<Problem of {count(len(self._named), 'variable')} and {count(len(self._statements), 'rule')}>"

    def all_different(self, *variables: Any, offsets: Iterable[Any] | None = None) -> None:
        """Let no two be equal. An offset can be written into its variable, as `x + 1`, or be given in `offsets`."""
        terms = [term if isinstance(term, Sum) else self[term] for term in self._spread(variables)]
        if offsets is not None:
            if len(offsets := list(unboxed(offsets)) if isinstance(offsets, Iterable) else [offsets]) != len(terms):
                raise BadInput(f"there are {count(len(offsets), 'offset')} for {count(len(terms), 'variable')}")
            terms = list(map(operator.add, terms, offsets))
        members, moves = list[Variable](), list[Exact]()
        for term in terms:
            coefficients, offset = ({term: 1}, 0) if isinstance(term, Variable) else term.terms()
            if list(coefficients.values()) != [1]:
                raise BadInput(f"all_different takes variables and their offsets; give {quote(term)} its own variable")
            members += coefficients
            moves.append(offset)
        need_numbers(members if any(moves) else ())
        if members:
            self._add(Different(members, moves))

    def not_equal(self, one: Any, other: Any) -> None:
        """Make two variables differ. To rule out a value, `require(x != 3)`."""
        if not isinstance(other, Sum | str) and exact(other) is not None and other not in self:
            raise BadInput(f"not_equal takes two variables; to rule out a value, write require(x != {other})")
        self.all_different([one, other])

    def allowed(self, variables: Any, rows: Iterable[Any]) -> None:
        """Make the variables take the values of one of the rows."""
        members = [self[name] for name in self._spread([variables])]
        table = Allowed.of(members, rows, self._is_one(variables))
        self._add(table if table.rows else Passes([], bool))

    def require(self, rule: Comparison | Callable[..., Any] | bool, *variables: Any) -> None:
        """Add a comparison, such as `2 * x + y <= 10`, or a function of some variables' values that must be true.

        The function must give the same answer whenever it is given the same values. If no variables are listed, its
        parameters name them.
        """
        if callable(rule):
            self._add(Passes(self._arguments(rule, variables), rule))
        elif isinstance(rule, Comparison) and not variables:
            self._add(statement(rule))
        elif isinstance(rule, bool | np.bool_) and not variables:  # as the sum of no variables gives
            self._add(Passes([], rule.__bool__))
        else:
            raise BadInput("require takes one comparison, such as x + y <= 3, or a function and its variables")

    def solve(self, *, timeout: float | None = None, pruning: bool = True) -> Solution:
        """Return one solution, or raise NoSolution. `pruning=False` shows how many nodes pruning saves."""
        solutions = self.solutions(timeout=timeout, pruning=pruning)
        if (solution := solutions._find()) is None:
            raise self._refusal(solutions.expanded)
        return solution

    def solutions(self, *, timeout: float | None = None, pruning: bool = True) -> Solutions:
        """Give each solution exactly once, searching for the next only when it is asked for."""
        deadline, variables = Deadline(timeout), list(self._named.values())
        rules = [Passes([], bool)] if pruning and self._shortage() else None
        if rules or not pruning:
            plain = Chronological(variables, rules or self._statements, deadline)
            return Solutions(list(self), plain, plain.values, deadline)
        numbered = Numbered(variables, self._statements, deadline)
        search = numbered.model.search()
        return Solutions(list(self), search, lambda: numbered.values(search.values().tolist()), deadline)

    def count(self, *, timeout: float | None = None, pruning: bool = True) -> Count:
        """Return the number of solutions. It is an int, whose `expanded` is the number of nodes that were tried."""
        return self.solutions(timeout=timeout, pruning=pruning)._count()

    def minimize(self, objective: Any, *variables: Any, timeout: float | None = TIMEOUT) -> BestSolution:
        """Return the solution that makes a sum least, or the best that is found in `timeout` seconds.

        The objective may also be a function and its variables, as in `require`, which is much slower.
        """
        return self._best(objective, variables, 1, Deadline(timeout))

    def maximize(self, objective: Any, *variables: Any, timeout: float | None = TIMEOUT) -> BestSolution:
        """Do as `minimize` does, but make the objective greatest."""
        return self._best(objective, variables, -1, Deadline(timeout))

    def _best(self, objective: Any, variables: Sequence[Any], sign: int, deadline: Deadline) -> BestSolution:
        cost = self._cost(objective, variables, sign)
        if self._shortage():
            raise self._refusal(0)
        solver = BranchAndBound(Numbered(list(self._named.values()), self._statements, deadline), cost)
        try:
            solver.run()
        except KeyboardInterrupt:
            if solver.best:
                raise Interrupted(self._report(solver, sign, "it was interrupted")) from None
            raise
        except GaveUp:
            if not solver.best or monotonic() <= deadline.moment:  # the second is a predicate's own error
                raise
        return self._report(solver, sign, "time ran out")

    def _cost(self, objective: Any, variables: Sequence[Any], sign: int) -> Linear | Passes:
        if callable(objective):
            return Passes(self._arguments(objective, variables), partial(_priced, objective, sign))
        if variables or isinstance(objective, Comparison | list):
            raise BadInput("an objective is one sum, such as 3 * x + y, or a function and its variables")
        if isinstance(objective, Mapping):
            objective = sum((self[name] * factor for name, factor in objective.items()), Sum())
        elif (constant := exact(objective)) is not None and objective not in self:  # as the sum of no variables is
            objective = Sum((), constant)
        linear = Linear.of((objective if isinstance(objective, Sum) else self[objective]) * sign)
        linear.members = [self[member] for member in linear.members]
        return linear

    def _report(self, solver: BranchAndBound, sign: int, ending: str) -> BestSolution:
        if solver.best is None:
            raise self._refusal(solver.search.expanded)
        cost, values = solver.best
        optimal = bool(solver.bound >= cost)
        return BestSolution(
            _taken=dict(zip(self, values, strict=False)),
            cost=_plain(sign * cost),
            bound=_plain(sign * min(solver.bound, cost)),
            optimal=optimal,
            method="branch and bound",
            why=f"each solution had to beat the last, until {'none could' if optimal else ending}",
            expanded=solver.search.expanded,
        )

    def _add(self, rule: Statement) -> None:
        rule.members = [self[member] for member in rule.members]
        self._statements.append(rule)

    def _is_one(self, item: Any) -> bool:
        try:
            return item in self._named or not isinstance(item, Iterable)
        except TypeError:
            return False

    def _spread(self, variables: Sequence[Any]) -> list[Any]:
        """Return the variables, whether they were given one by one or in a list."""
        if len(variables) != 1 or self._is_one(variables[0]):
            return list(variables)
        several = variables[0]
        if isinstance(several, str) and not set(several) <= self._named.keys():
            return [several]  # a misspelt name, rather than a name in each letter
        return list(several)

    def _arguments(self, function: Callable[..., Any], variables: Sequence[Any]) -> list[Variable]:
        if not variables:
            from inspect import signature

            parameters = signature(function).parameters.values()
            variables = [[each.name for each in parameters if each.default is each.empty]]
            if not all(name in self for name in variables[0]):
                raise BadInput(f"list the function's variables after it, since {quote(variables[0])} are not all names")
        return [self[name] for name in self._spread(variables)]

    def _shortage(self) -> str | None:
        """Say why there is no solution, if counting values shows it."""
        empty = (f"{quote(name)} has no values" for name, variable in self._named.items() if not variable.values)
        crowded = (rule.shortage() for rule in self._statements if isinstance(rule, Different))
        return next(empty, None) or next(filter(None, crowded), None)

    def _refusal(self, expanded: int) -> NoSolution:
        tried = f"every combination breaks a rule, as a search of {count(expanded, 'node')} showed"
        return NoSolution(self._shortage() or (tried if expanded else "the rules contradict each other"))


def _priced(objective: Callable[..., Any], sign: int, *values: Any) -> Any:
    cost = objective(*values)
    if not hasattr(cost, "__float__") or cost != cost:
        raise BadInput(f"an objective must give a number, but for {quote(values)} it gave {quote(cost)}")
    return sign * unboxed(cost)  # NumPy's unsigned numbers would wrap around


def _plain(cost: Any) -> Any:
    return (int(cost) if cost.denominator == 1 else float(cost)) if isinstance(cost, Fraction) else cost
