"""`change`: the fewest coins that pay an amount."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from math import inf
from operator import mul
from typing import Any

from clew.constraints.answer import TIMEOUT, Best, Interrupted
from clew.constraints.coins.branchandbound import BranchAndBound
from clew.constraints.coins.greedy import greedy, pearson, scan
from clew.constraints.exact import Measured, Number, checked, for_json, listed, measure, ratio
from clew.errors import BadInput, GaveUp, NoSolution
from clew.messages import count, listing
from clew.search.deadline import Deadline

MOST_TESTED = 100  # kinds of coin. Pearson's test takes the cube of this, and the search does not need it.


@dataclass(frozen=True, kw_only=True, repr=False)
class Change(Best):
    """`coins` gives how many of each coin to use, and `cost` how many that is in all.

    `greedy_fails_at` is the smallest amount that greedy pays badly or not at all, if one was found.

    >>> paid = change(6, [1, 3, 4])
    >>> paid.coins, paid.cost, paid.greedy_fails_at
    ({3: 2}, 2, 6)
    """

    coins: dict[Any, int]
    cost: int
    greedy_fails_at: Any

    def to_json(self) -> dict[str, Any]:
        coins = {str(coin): number for coin, number in self.coins.items()}
        return super().to_json() | {"coins": coins, "greedy_fails_at": for_json(self.greedy_fails_at)}

    def __repr__(self) -> str:
        parts = " + ".join(f"{number:,} x {coin}" for coin, number in self.coins.items()) or "nothing"
        return f"<Change: {parts}, {'optimal' if self.optimal else f'at least {self.bound:,} coins are needed'}>"


def change(
    amount: Number, coins: Iterable[Number] | Mapping[Any, float | None], *, timeout: float | None = TIMEOUT
) -> Change:
    """Pay an amount exactly, with the fewest coins.

    `coins` lists the kinds of coin, or is a dict of each coin's stock, in which None means no limit.

    >>> change(6, [1, 3, 4]).coins
    {3: 2}
    """
    deadline, amount = Deadline(timeout), checked(amount, "the amount")
    labels, measured, limits = _kinds(coins)
    wholes, owed = measured.wholes, _in_units(amount, measured)
    stock = [int(min(limit, owed // coin + 1)) for coin, limit in zip(wholes, limits, strict=True)]
    refusal = f"{amount} cannot be paid with {listing(map(str, labels), 'and')}"
    refusal += " from this stock" * (min(limits) < inf)
    if (worth := sum(map(mul, wholes, stock))) < owed:
        raise NoSolution(f"{refusal}: it comes to only {measured.number(worth)}")
    safe, why, fails_at = _judge_greedy(measured)

    def answer(counts: list[int], method: str, bound: int, expanded: int = 0) -> Change:
        used = {label: number for label, number in zip(labels, counts, strict=True) if number}
        facts = {"cost": sum(counts), "optimal": sum(counts) == bound, "greedy_fails_at": fails_at}
        return Change(coins=used, method=method, why=why, bound=bound, expanded=expanded, **facts)

    if safe and (counts := greedy(owed, wholes)[0]) == greedy(owed, wholes, stock)[0]:
        return answer(counts, "greedy", sum(counts))
    why = "greedy is safe for these coins, but the stock runs short" if safe else why
    solver = BranchAndBound(owed, wholes, stock)
    try:
        for _ in solver.search():
            deadline.check(solver.expanded)
    except (GaveUp, KeyboardInterrupt) as stop:
        if solver.best is None:
            raise
        if isinstance(stop, KeyboardInterrupt):
            raise Interrupted(answer(solver.best[1], solver.method, solver.bound, solver.expanded)) from None
    if solver.best is None:
        raise NoSolution(f"{refusal}: no combination adds up to it")
    return answer(solver.best[1], solver.method, solver.bound, solver.expanded)


def _kinds(coins: Any) -> tuple[list[Any], Measured, list[float]]:
    """Return the different coins, largest first: as they were given, in whole units, and their stock."""
    stocked = isinstance(coins, Mapping)
    if not stocked and hasattr(coins, "keys") and list(coins.keys()) != list(range(len(coins))):
        raise BadInput("a Series with an index could be coins or their stock; give its tolist() or its to_dict()")
    given = list(coins.keys()) if stocked else listed(list(coins) if isinstance(coins, Set) else coins, "coins")[1]
    limits = listed(coins, "stock")[1] if stocked else [None] * len(given)
    given = [checked(coin, "a coin") for coin in given]
    if not given or not all(given):
        raise BadInput("give at least one coin, and none that is worth 0")
    measured = measure(given, "coin")
    labels: dict[int, Any] = {}
    stock: dict[int, float] = {}
    for coin, whole, limit in zip(given, measured.wholes, limits, strict=True):
        if limit is not None and limit != inf and checked(limit, f"the stock of {coin}") != int(limit):
            raise BadInput(f"the stock of {coin} is {limit}; give a whole number")
        labels.setdefault(whole, coin)
        stock[whole] = stock.get(whole, 0) + (inf if limit is None or limit == inf else int(limit))
    wholes = sorted(labels, reverse=True)
    return [labels[whole] for whole in wholes], measured._replace(wholes=wholes), [stock[whole] for whole in wholes]


def _in_units(amount: Number, coins: Measured) -> int:
    above, below = ratio(amount)
    if above * coins.scale % (below * coins.step):
        raise NoSolution(f"{amount} cannot be paid: every coin is a multiple of {coins.number(1)}, and it is not")
    return coins.within(amount)


def _judge_greedy(coins: Measured) -> tuple[bool, str, Any]:
    """Return whether greedy is proven safe, why or why not, and the smallest amount where it fails."""
    has_unit = coins.wholes[-1] == 1
    if has_unit and len(coins.wholes) > MOST_TESTED:
        return False, "there are too many kinds of coin to test whether greedy is safe", None
    failure = pearson(coins.wholes) if has_unit else scan(coins.wholes)
    if failure is None and has_unit:
        return True, "Pearson's test proves that taking the largest coin first is always best for these coins", None
    if failure is None:
        return False, "greedy can get stuck, since the smallest coin does not divide all the others", None
    counts, unpaid = greedy(failure.amount, coins.wholes)
    at, outcome = coins.number(failure.amount), "gets stuck" if unpaid else f"takes {count(sum(counts), 'coin')}"
    return False, f"greedy first fails at {at}, where it {outcome} and {count(failure.fewest, 'coin')} will do", at
