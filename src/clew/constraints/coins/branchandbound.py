"""The search for the fewest coins when greedy cannot be trusted. Coins are whole, coprime and largest first."""

from bisect import bisect_left
from collections.abc import Generator, Iterator, Sequence
from itertools import accumulate, islice
from math import gcd
from operator import mul

from clew.constraints.coins.greedy import greedy

PAUSE = 500  # nodes; real currencies need fewer, and then no table is made
MOST_REMEMBERED = 1 << 20


class BranchAndBound:
    """`best` is the best payment so far, as its number of coins and the count of each. None has fewer than `bound`."""

    def __init__(self, amount: int, coins: Sequence[int], stock: Sequence[int]) -> None:
        self.amount, self.coins, self.stock = amount, coins, stock
        self.worth_before = [0, *accumulate(map(mul, coins, stock))]
        self.number_before = [0, *accumulate(stock)]
        self.divisor_from = [*accumulate(reversed(coins), gcd)][::-1]
        self.best: tuple[int, list[int]] | None = None
        self.bound, self.method, self.expanded = self._least(0, amount), "branching", 0
        counts, unpaid = greedy(amount, coins, stock)
        if not unpaid:
            self.best = sum(counts), counts

    def search(self) -> Iterator[None]:
        """Search to the end, pausing often. Then `best` is the best there is, or None if there is none."""
        branches = self._branch()
        yield from islice(branches, 2)
        if self.expanded >= 2 * PAUSE and not (yield from self._tabulate()):
            yield from branches
        if self.best:
            self.bound = self.best[0]

    def _tabulate(self) -> Generator[None, None, bool]:
        """Try the tables that fit in memory, and say whether one settled it."""
        from clew.constraints.coins import dynamic

        cut = max(bisect_left(self.worth_before, self.amount) - 1, 0)
        counts, method = None, None
        if dynamic.fits(self.coins[cut], self.coins):
            counts = yield from dynamic.by_remainders(self.amount, self.coins, self.stock, cut)
            if counts is None or 0 <= counts[cut] <= self.stock[cut]:
                method = "remainders"
            else:
                self.bound = max(self.bound, sum(counts))
        if not method and dynamic.fits(self.amount + 1, self.coins):
            counts, method = (yield from dynamic.by_amounts(self.amount, self.coins, self.stock)), "table"
        if method:
            self.best, self.method = None if counts is None else (sum(counts), counts), method
        return bool(method)

    def _least(self, place: int, amount: int) -> int:
        """Return how many of the coins from this place on it takes to reach or pass an amount."""
        reach = self.worth_before[place] + amount
        last = max(bisect_left(self.worth_before, reach) - 1, place)
        whole = self.number_before[last] - self.number_before[place]
        return whole - (self.worth_before[last] - reach) // self.coins[last]

    def _choices(self, place: int, amount: int) -> Iterator[int]:
        """Return the numbers of a coin, most first, that leave something that the smaller coins might pay."""
        coin, most = self.coins[place], min(amount // self.coins[place], self.stock[place])
        least = -((self.worth_before[-1] - self.worth_before[place + 1] - amount) // coin)
        if place + 1 == len(self.coins):
            return iter(range(most, least - 1, -1))
        # Among `coin` smaller coins some add up to a multiple of it, so a best payment is never far below the most.
        least = max(least, most - self.coins[place + 1] + 1, 0)
        shared = self.divisor_from[place]
        period = self.divisor_from[place + 1] // shared
        wanted = amount // shared * pow(coin // shared, -1, period)
        return iter(range(most - (most - wanted) % period, least - 1, -period))

    def _branch(self) -> Iterator[None]:
        """Depth first, a coin at a time."""
        path, counts = [(self._choices(0, self.amount), self.amount, 0)], [0] * len(self.coins)
        seen: dict[tuple[int, int], int] = {}
        while path and not (self.best and self.best[0] <= self.bound):
            place, (choices, amount, used) = len(path) - 1, path[-1]
            if (number := next(choices, None)) is None:
                path.pop()
                continue
            counts[place], amount, used = number, amount - number * self.coins[place], used + number
            if self.best and used + (amount and self._least(place + 1, amount)) >= self.best[0]:
                path.pop()  # fewer of this coin can only be worse
            elif not amount:
                self.best = used, counts[: place + 1] + [0] * (len(counts) - place - 1)
            elif used < seen.get((place, amount), used + 1):
                if len(seen) < MOST_REMEMBERED:
                    seen[place, amount] = used
                path.append((self._choices(place + 1, amount), amount, used))
            self.expanded += 1
            if not self.expanded % PAUSE:
                yield
