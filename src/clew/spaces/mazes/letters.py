"""What the characters of a typed maze stand for."""

import shlex
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from clew.errors import BadInput
from clew.messages import in_shell, listing, option, quote
from clew.spaces.grids.cells import Codes
from clew.spaces.grids.parts import Mask, rim
from clew.spaces.mazes.page import Page

MARKS = {"start": "SsAa", "goal": "GgEeBb"}
FLOORS = frozenset(" .·□⬜")
BLOCKS = frozenset("#█▓▒■⬛")
ACROSS, UPRIGHT = frozenset("-=─━═"), frozenset("|│┃║")
LINES = frozenset(["+", *ACROSS, *UPRIGHT, *map(chr, range(0x2500, 0x2580))])  # with all of Unicode's box drawing
COSTS, BINARY = frozenset("123456789"), frozenset("01")
SPLIT_CELLS = frozenset("_▀▄▌▐")


class Legend(NamedTuple):
    """The characters that are wall, and those that are a cost. All others are floor."""

    walls: frozenset[str]
    costs: frozenset[str]
    floor: str  # a blank, if blanks are floor anywhere within it
    notes: tuple[str, ...]


def among(codes: Codes, letters: Iterable[str]) -> Mask:
    """Say which places hold one of these characters."""
    found = np.zeros(codes.shape, bool)
    for letter in letters:
        found |= codes == ord(letter)
    return found


def framed(wall: Mask) -> bool:
    """Say whether walls run round the border, but for a few gaps."""
    border = rim(wall)
    return min(wall.shape) > 2 and int(np.count_nonzero(~border)) <= max(2, len(border) / 6)


def legend_of(page: Page, rows: list[str], codes: Codes, wall: str | None) -> Legend:
    """Tell wall from floor, or raise BadInput if it would be a guess."""
    used = frozenset("".join(map(str.strip, rows)))
    given = frozenset(wall or "")
    if wall is not None and not given & used:
        raise BadInput(f"{_wall_option(wall)} names no character that is in it")
    symbols = used - (frozenset("".join(MARKS.values())) - given)
    floors = (symbols & FLOORS) - given
    one_of_the_lines = given & LINES and used & UPRIGHT
    walls = (given | LINES if one_of_the_lines else given) & used or _known_walls(symbols, floors)
    notes: tuple[str, ...] = ()
    priced = floors and symbols - floors <= COSTS and symbols - floors != {"1"}  # a field of dots and costs
    if not walls and symbols - floors and not priced:
        walls, notes = _wall_by_border(codes, symbols, floors)
    elif not walls and symbols == used:
        raise BadInput("it holds no maze: there are no walls, such as #")
    others = symbols - floors - walls
    if walls <= BINARY and (other_digit := others & BINARY):
        floors |= other_digit
    elif len(others) == 1 and not floors and not others & COSTS:
        floors = others
    # Beside a wall that had to be inferred, a 2 is as likely a mark as a cost.
    costs = frozenset() if notes else (others - floors) & COSTS
    if strange := others - floors - costs:
        raise _strange(page, codes, strange, walls)
    return Legend(walls, costs, min(floors, default=" "), notes)


def _known_walls(symbols: frozenset[str], floors: frozenset[str]) -> frozenset[str]:
    lines = symbols & LINES
    return symbols & BLOCKS or (lines if lines - ACROSS or floors else frozenset())


def _wall_by_border(
    codes: Codes, symbols: frozenset[str], floors: frozenset[str]
) -> tuple[frozenset[str], tuple[str, ...]]:
    """Of two symbols, the wall is the one that is not known as floor, or that makes a frame and leaves room in it."""
    unknown = sorted(BINARY if symbols >= BINARY else symbols - floors)
    if len(unknown) == 1 and floors:
        return frozenset(unknown), ()
    if len(unknown) > 4:
        raise BadInput(
            f"it holds no maze: there are no walls, such as #; if another character is, give {option('wall')}"
        )
    drawn = codes[:, (codes != ord(" ")).any(axis=0)]
    for symbol in unknown if len(unknown) == 2 else []:
        wall = drawn == ord(symbol)
        if framed(wall) and wall[1:-1, 1:-1].mean() <= 0.7:
            return frozenset(symbol), (f"{symbol} is taken as wall, since it runs round the border",)
    choices = listing(map(_wall_option, unknown))
    raise BadInput(f"cannot tell wall from floor, since neither clearly makes an outer wall; give {choices}")


def _strange(page: Page, codes: Codes, strange: frozenset[str], walls: frozenset[str]) -> BadInput:
    row, column = divmod(int(among(codes, strange).argmax()), codes.shape[1])
    letter = chr(codes[row, column])
    if letter in SPLIT_CELLS:
        advice = "which is part wall and part floor; give walls places of their own, as # and +--+ do"
    else:
        every_wall = _wall_option("".join(sorted(walls)[:3]) + letter)
        advice = f"which is neither wall, floor nor mark; remove it or, if it is wall, give {every_wall}"
        advice += f"; if it is ground of another kind, give its cost in {option('costs')}"
    return BadInput(f"{page.where(row, column)} holds {quote(letter)}, {advice}")


def _wall_option(letters: str) -> str:
    return option("wall", shlex.quote(letters) if in_shell.get() else letters)
