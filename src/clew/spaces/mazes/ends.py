"""Finding a maze's start and goal among its marks and the gaps in its outer wall."""

import math
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew import messages
from clew.spaces.grids.cells import Cell
from clew.spaces.grids.parts import rim

A_GAP = "a gap in the outer wall"
MANY_GAPS = 12
MOST_CANDIDATES = 12
MARK, GAP, HUB = 3.5, 2, 1.3  # how much each speaks for an end; evidence at one place adds up
ENOUGH, LEAD = 1.2, 0.6  # the weight that an end needs, and by how much it must lead the next place


def _gaps(is_open: NDArray[np.bool_]) -> list[Cell]:
    """Return the middle of each run of open cells round the border, in reading order."""
    if min(is_open.shape) < 2:
        return []
    border, rows, columns = map(rim, np.broadcast_arrays(is_open, *np.indices(is_open.shape, sparse=True)))
    turn = int(border.argmin())  # begin in a wall, so that no run is cut in two
    changes = np.flatnonzero(np.diff(np.roll(border, -turn), append=False))
    middles: Any = ((changes[0::2] + 1 + changes[1::2]) // 2 + turn) % len(border) if not border.all() else []
    return sorted(zip(rows[middles].tolist(), columns[middles].tolist(), strict=True))


def _in_sound_walls(found: list[Cell], shape: tuple[int, ...]) -> list[Cell]:
    """Leave out each side that is riddled with gaps: there the maze was cropped, and has no outer wall."""
    for axis, side in (0, 0), (0, shape[0] - 1), (1, 0), (1, shape[1] - 1):
        if sum(gap[axis] == side for gap in found) > max(3, shape[1 - axis] / 16):
            found = [gap for gap in found if gap[axis] != side]
    return found


def likely_gaps(is_open: NDArray[np.bool_], taken: Collection[Cell] = ()) -> list[Cell]:
    """Return the gaps that could be ends, beside the ends that are `taken` already."""
    found = [gap for gap in _gaps(is_open) if gap not in taken]
    return (_in_sound_walls(found, is_open.shape) or found) if len(found) + len(taken) > 2 else found


class Landmark(NamedTuple):
    """A place that may be a start or a goal, what to call it, and how much speaks for it."""

    cell: Cell
    name: str
    weight: float = GAP
    order: float = 0  # of two ends, the lower is the start


class Sights(NamedTuple):
    """What a maze offers as ends."""

    landmarks: list[Landmark]
    reach: float = 0  # a point this close to a landmark stands for it
    pictured: bool = True  # a picture shows its own pair; elsewhere an end that is given was part of the puzzle
    sure: bool = True  # whether even a clear pair can be believed

    def candidates(self) -> list[Landmark]:
        """Return the likeliest start, the likeliest goal, and then the other places."""
        ranked = sorted(self.landmarks, key=lambda place: (-place.weight, place.cell))
        return sorted(ranked[:2], key=lambda place: (place.order, place.cell)) + ranked[2:MOST_CANDIDATES]

    def pair(self) -> list[Landmark] | None:
        """Return the start and goal that a person would take, unless there is a choice to make."""
        pair = self.candidates()[:2]
        return pair if self._stand_out(self.landmarks, 2) and max(end.weight for end in pair) > ENOUGH else None

    def _stand_out(self, landmarks: list[Landmark], count: int) -> bool:
        last, rival = [*sorted((place.weight for place in landmarks), reverse=True), 0, 0, 0][count - 1 : count + 1]
        return self.sure and last >= max(ENOUGH, rival + LEAD)

    def _apart(self, landmarks: list[Landmark], cell: Cell) -> list[Landmark]:
        return [landmark for landmark in landmarks if math.dist(landmark.cell, cell) > self.reach]

    def other_end(self, given: Cell, wanted: str) -> Landmark | None:
        """Return the "start" or "goal" that goes with a given point."""
        pair = self.pair() if self.pictured else None
        if pair and (left := self._apart(pair, given)):
            return left[0 if wanted == "start" else -1]
        left = self._apart(self.landmarks, given)
        return max(left, key=lambda place: place.weight) if self._stand_out(left, 1) else None

    def settle(self, start: Cell | None, goal: Cell | None) -> "Ends":
        """Fill in a missing start or goal, and say what was chosen; or else list the candidates."""
        chosen: dict[str, Landmark | None] = {}
        if start is None and goal is None:
            chosen = dict(zip(("start", "goal"), self.pair() or (None, None), strict=True))
        elif start is None and goal is not None:
            chosen["start"] = self.other_end(goal, "start")
        elif goal is None and start is not None:
            chosen["goal"] = self.other_end(start, "goal")
        found = {end: landmark for end, landmark in chosen.items() if landmark}
        if len(found) < len(chosen):
            return Ends(start, goal, (), self._dilemma(list(chosen), start or goal))
        notes = tuple(f"the {end} is {at.name}, at {messages.cell(at.cell)}" for end, at in found.items())
        return Ends(start or found["start"].cell, goal or found["goal"].cell, notes, None)

    def _dilemma(self, wanted: list[str], given: Cell | None) -> str:
        gaps = [place for place in self.landmarks if place.name.endswith(A_GAP[2:])]
        marks = [place for place in self.landmarks if place.name.endswith(" mark")]
        others = [place for place in self.candidates() if place not in gaps + marks]
        kinds = [("coloured mark", marks), ("outer gap", gaps), ("other place", others)]
        seen = [
            f"{messages.count(len(some), noun)} "
            f"(at {messages.listing([messages.cell(o.cell) for o in some], 'and', 6)})"
            if some
            else f"no {noun}"
            for noun, some in kinds[not self.pictured : 2 + bool(others)]
        ]
        examples: list[object] = [
            messages.cell(place.cell) if messages.in_shell.get() else place.cell
            for place in (self._apart(self.candidates(), given) if given else self.candidates())
        ]
        examples += ["X,Y" if messages.in_shell.get() else ...] * 2
        options = " ".join(map(messages.option, wanted, examples))
        advice = "choose, as in" if len(examples) > 2 else "give"
        subject = "the maze has" if len(gaps) < MANY_GAPS or not self.pictured else "it may be no maze, with"
        return f"cannot tell the {' and '.join(wanted)}: {subject} {messages.listing(seen, 'and')}; {advice} {options}"


class Ends(NamedTuple):
    """A maze's start and goal, with the reasons for them or for their absence."""

    start: Cell | None
    goal: Cell | None
    notes: tuple[str, ...]
    unclear: str | None


def as_gaps(cells: list[Cell]) -> list[Landmark]:
    """Name the gaps in an outer wall, in reading order."""
    return [Landmark(cell, A_GAP) for cell in sorted(cells)]
