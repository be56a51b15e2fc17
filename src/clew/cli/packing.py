"""`clew pack` and `clew change`."""

import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import chain
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clew import constraints
from clew.cli import optimising, options
from clew.cli.printing import say_fields, say_json
from clew.constraints.answer import Best
from clew.constraints.exact import Number, checked, for_json
from clew.errors import BadInput, NoSolution
from clew.files.output import format_of, save_csv
from clew.messages import amount, count, listing, quote

if TYPE_CHECKING:
    from clew.constraints.coins.changemaking import Change
    from clew.constraints.packing.binpacking import Packing
    from clew.constraints.packing.knapsack import Knapsack
    from clew.constraints.packing.reading import Items

MOST_LINES = 40


@click.command()
@click.argument("file", type=options.FILE)
@click.option("-c", "--capacity", required=True, metavar="NUMBER", help="What one bin or the knapsack holds.")
@click.option("-o", "--output", type=options.FILE, metavar="OUT.csv", help="Write the whole answer as a table.")
@click.option("--size", metavar="COLUMN", help="The column of sizes or weights, if its name does not say.")
@click.option("--value", metavar="COLUMN", help="The column of values; none packs bins although there is one.")
@click.option("--quantity", metavar="COLUMN", help="The column that says how many there are of each item.")
@click.option("--name", metavar="COLUMN", help="The column of names.")
@click.option("--header/--no-header", default=None, help="Whether the first row names the columns.")
@click.option("--decimal", metavar="MARK", help="The table's decimal mark, where 1,234 could mean two things.")
@optimising.timeout
@options.as_json
def pack(file: Path, capacity: str, output: Path | None, timeout: float, as_json: bool, **reading: Any) -> None:
    """Pack a table's items into the fewest bins or, if they have values, fill one knapsack with the most value.

    FILE has a row for each item, with its size or weight, and perhaps a name, a quantity and a value.

    \b
    Example: clew pack examples/shelves.csv --capacity 240
    """
    from clew.constraints.packing.reading import read_items

    room = _number(capacity, "--capacity")
    if output is not None:
        format_of(output, (".csv",))
        options.protect(file, output)
    items = read_items(file, **reading)
    settings: dict[str, Any] = {"quantities": items.quantities, "timeout": timeout}
    if items.values is not None:
        fill = partial(constraints.knapsack, items.values, items.sizes, room, **settings)
        optimising.show_best(fill, partial(_show_knapsack, items, room, output, as_json))
        return
    try:
        fit = partial(constraints.pack, items.sizes, room, **settings)
        optimising.show_best(fit, partial(_show_bins, items, room, output, as_json))
    except NoSolution as error:  # the search knows items by their rows, since names may repeat
        raise NoSolution(re.sub(r"\d+", lambda row: quote(items.names[int(row[0])]), str(error), count=1)) from None


def _show_bins(items: "Items", room: Number, output: Path | None, as_json: bool, best: "Packing") -> None:
    if output is not None:
        rows = (
            [number, items.names[row], items.sizes[row], quantity]
            for number, held in enumerate(best.bins, 1)
            for row, quantity in Counter(held).items()
        )
        save_csv(output, chain([["bin", "name", "size", "quantity"]], rows))
    if as_json:
        named = [[items.names[row] for row in held] for held in best.bins]
        say_json({"problem": "bins", **best.to_json(), "bins": named, "output": output and str(output)})
        return
    proof = "the fewest there are" if best.optimal else f"not proven best; at least {best.bound:,} are needed"
    lines = [
        (f"bin {number}", f"{_format(load)}: {listing(_named(items, Counter(held)), 'and')}")
        for number, (load, held) in enumerate(zip(best.loads[:MOST_LINES], best.bins, strict=False), 1)
    ]
    packed = count(sum(map(len, best.bins)), "item")
    say_fields([("packed", f"{packed} into {count(best.cost, 'bin')} of {_format(room)}, {proof}"), *lines])
    _say_rest(best, items, best.cost - len(lines), output)


def _show_knapsack(items: "Items", room: Number, output: Path | None, as_json: bool, best: "Knapsack") -> None:
    assert items.values is not None
    heading = ["name", "size", "value", "quantity"]
    rows: list[Any] = [
        [items.names[row], items.sizes[row], items.values[row], number] for row, number in best.counts.items()
    ]
    if output is not None:
        save_csv(output, [heading, *rows])
    if as_json:
        counts: Counter[str] = Counter()
        for name, *_, number in rows:
            counts[name] += number
        named = {"items": list(counts), "counts": counts, "output": output and str(output)}
        say_json({"problem": "knapsack", **best.to_json(), **named})
        return
    proof = "the most there is" if best.optimal else f"not proven best; at most {_format(best.bound)} is possible"
    taken = _named(items, best.counts)
    say_fields(
        [
            ("knapsack", f"{count(sum(best.counts.values()), 'item')} worth {_format(best.value)}, {proof}"),
            ("weight", f"{_format(best.weight)} of {_format(room)}"),
            *(("" if line else "take", name) for line, name in enumerate(taken[:MOST_LINES])),
        ]
    )
    _say_rest(best, items, len(taken) - MOST_LINES, output)


def _say_rest(best: Best, items: "Items", unlisted: int, output: Path | None) -> None:
    roles = [f"{role} from {quote(name)}" for role, name in items.columns.items()]
    hint = "; --value none packs them all into bins instead" * (items.values is not None)
    say_fields(
        [
            *([("", f"and {unlisted:,} more, which --output or --json lists")] if unlisted > 0 else []),
            ("columns", ", ".join(roles) + hint),
            *([("totals", f"not items: {listing(map(quote, items.totals), 'and')}")] if items.totals else []),
            ("method", f"{best.method}: {best.why}"),
            *([("saved", str(output))] if output else []),
        ]
    )


def _named(items: "Items", counts: dict[Any, int]) -> list[str]:
    return [
        f"{number:,} x " * (number > 1) + f"{items.names[row]} ({_format(items.sizes[row])})"
        for row, number in counts.items()
    ]


@click.command(context_settings={"ignore_unknown_options": True})  # so that -5 is told as a bad number
@click.argument("owed", metavar="AMOUNT")
@click.argument("words", metavar="COINS", nargs=-1, required=True)
@optimising.timeout
@options.as_json
def change(owed: str, words: tuple[str, ...], timeout: float, as_json: bool) -> None:
    """Pay an amount with the fewest coins, and say whether taking the largest first is safe.

    Spaces or commas part the COINS. 25:3 means that there are only three coins of 25.

    \b
    Example: clew change 6 1 3 4
    """
    total, stock = _number(owed, "the amount"), dict[Number, Any]()
    typed = " ".join(words).strip(" ,;[]")
    # 1,5,10 is three coins. But 0,50 is one, and so is 2,50 beside other coins or an amount that is written so.
    decimal = " " in typed or re.fullmatch(r"0,[^,]*", typed) or (re.search(r",\d\d?$", owed) and typed.count(",") == 1)
    for word in re.split(r"[,;]?\s+|;" if decimal else r"[\s,;]+", typed):
        coin, limited, number = word.partition(":")
        kind = _number(coin, "a coin")
        stock[kind] = stock.get(kind, 0) + (_count(number, coin) if limited else inf)
    pay = partial(constraints.change, total, stock, timeout=timeout)
    optimising.show_best(pay, partial(_show_change, total, as_json))


def _show_change(total: Number, as_json: bool, best: "Change") -> None:
    if as_json:
        say_json({"amount": for_json(total), **best.to_json()})
        return
    proof = "the fewest there are" if best.optimal else f"not proven best; at least {best.bound:,} are needed"
    parts = [f"{number:,} x {_format(coin)}" for coin, number in best.coins.items()]
    say_fields(
        [
            ("change", f"{count(best.cost, 'coin')} for {_format(total)}, {proof}"),
            *(("" if line else "coins", part) for line, part in enumerate(parts)),
            ("method", f"{best.method}: {best.why}"),
        ]
    )


def _count(text: str, coin: str) -> int:
    if not re.fullmatch(r"\d{1,100}", text):
        raise BadInput(f"the stock of {coin} is {quote(text)}; give a whole number, as in {coin}:3")
    return int(text)


def _number(text: str, role: str) -> Number:
    """Read a number exactly as it was typed."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        either = listing(text.replace(",", mark) for mark in ("", "."))
        raise BadInput(f"{role} is {text}, which could mean two things; write {either}")
    plain = text.replace(",", "" if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text) else ".")
    try:
        number = Fraction(plain) if "/" in plain else Decimal(plain)
    except (ArithmeticError, ValueError):
        raise BadInput(f"{role} is {quote(text)}, which is not a number") from None
    return int(number) if checked(number, role) == int(number) and "." not in plain else number


def _format(number: Number) -> str:
    return amount(number, 15) if isinstance(number, int | float) else str(number)
