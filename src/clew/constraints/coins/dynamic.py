"""The fewest coins by dynamic programming: over every amount if there are few, or else over remainders."""

from collections.abc import Generator, Sequence
from math import gcd
from operator import mul
from typing import NamedTuple

import numpy as np

from clew.constraints.exact import lots

MOST_CELLS = 1 << 24
MOST_CHOICES = 1 << 31  # a bit each


class Move(NamedTuple):
    """Take so many more of a coin, which goes so far along the table at such a cost."""

    place: int
    number: int
    distance: int
    cost: int


def fits(cells: int, coins: Sequence[int]) -> bool:
    """Say whether a table may be made."""
    return cells <= MOST_CELLS and cells * len(coins) * cells.bit_length() <= MOST_CHOICES


def by_amounts(amount: int, coins: Sequence[int], stock: Sequence[int]) -> Generator[None, None, list[int] | None]:
    """Return the fewest of each coin that pay the amount, or None if none do."""
    moves = [Move(place, lot, lot * coin, lot) for place, coin in enumerate(coins) for lot in lots(stock[place])]
    return (yield from _cheapest(moves, [0] * len(coins), amount, amount + 1, wraps=False))


def by_remainders(
    amount: int, coins: Sequence[int], stock: Sequence[int], cut: int
) -> Generator[None, None, list[int] | None]:
    """Do the same as if any number of the coin at `cut` could be used, even a negative one (Gomory, 1965).

    Start with all the larger coins and none of the smaller. Then only the remainder modulo that coin matters, and each
    coin given up or added costs its difference from that one.
    """
    base, moves = coins[cut], []
    for place, coin in enumerate(coins):
        sign = -1 if place < cut else 1
        useful = lots(min(stock[place], base // gcd(base, coin) - 1))
        moves += [Move(place, sign * lot, sign * lot * coin % base, lot * abs(base - coin)) for lot in useful]
    start = [*stock[:cut], *[0] * (len(coins) - cut)]
    counts = yield from _cheapest(moves, start, (amount - sum(map(mul, start, coins))) % base, base, wraps=True)
    if counts is not None:
        counts[cut] = (amount - sum(map(mul, counts, coins))) // base
    return counts


def _cheapest(
    moves: list[Move], counts: list[int], goal: int, cells: int, wraps: bool
) -> Generator[None, None, list[int] | None]:
    """Reach the goal by the cheapest set of moves, and add them to the counts."""
    never = sum(move.cost for move in moves) + 1
    cost, helped = np.full(cells, never, np.min_scalar_type(2 * never)), []
    cost[0] = 0
    for move in moves:
        yield
        offer = np.roll(cost, move.distance) + move.cost
        if not wraps:
            offer[: move.distance] = never
        helped.append(np.packbits(offer < cost, bitorder="little"))
        np.minimum(cost, offer, out=cost)
    if cost[goal] == never:
        return None
    for move, bits in zip(reversed(moves), reversed(helped), strict=True):
        if bits[goal >> 3] >> (goal & 7) & 1:
            counts[move.place] += move.number
            goal = (goal - move.distance) % cells
    return counts
