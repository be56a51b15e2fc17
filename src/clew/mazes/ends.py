"""Finding a maze's start and goal among the gaps in its outer wall."""

import numpy as np
from numpy.typing import NDArray

from clew import speech
from clew.grids.cells import Cell


def gaps(is_open: NDArray[np.bool_]) -> list[Cell]:
    """Return the middle of each run of open cells round the border, in reading order."""
    height, width = is_open.shape
    if min(height, width) < 2:
        return []
    across, down = np.arange(width - 1), np.arange(height - 1)
    rows = np.concatenate([0 * across, down, 0 * across + height - 1, height - 1 - down])
    columns = np.concatenate([across, 0 * down + width - 1, width - 1 - across, 0 * down])
    border = is_open[rows, columns]
    turn = int(border.argmin())  # begin in a wall, so that no run is cut in two
    changes = np.flatnonzero(np.diff(np.roll(border, -turn), append=False))
    middles = ((changes[0::2] + 1 + changes[1::2]) // 2 + turn) % len(border) if not border.all() else []
    return sorted(zip(rows[middles].tolist(), columns[middles].tolist(), strict=True))


def _in_sound_walls(found: list[Cell], shape: tuple[int, ...]) -> list[Cell]:
    """Leave out each side that is riddled with gaps: there the maze was cropped, and has no outer wall."""
    for axis, side in (0, 0), (0, shape[0] - 1), (1, 0), (1, shape[1] - 1):
        if sum(gap[axis] == side for gap in found) > max(3, shape[1 - axis] / 16):
            found = [gap for gap in found if gap[axis] != side]
    return found


def find_ends(
    is_open: NDArray[np.bool_], start: Cell | None, goal: Cell | None
) -> tuple[Cell | None, Cell | None, str | None]:
    """Fill in a missing start or goal if just enough gaps are left. Otherwise say why not."""
    found = [gap for gap in gaps(is_open) if gap not in (start, goal)]
    wanted = [end for end, cell in (("start", start), ("goal", goal)) if cell is None]
    if len(found) > len(wanted):
        found = _in_sound_walls(found, is_open.shape) or found
    if len(found) == len(wanted):
        return start or found[0], goal or found[-1], None
    seen = (
        f"{speech.count(len(found), 'gap')}, at {speech.listing(map(speech.cell, found), 'and', 6)}"
        if found
        else "no gap"
    )
    options = speech.listing((speech.option(end) for end in wanted), "and")
    return start, goal, f"cannot tell the {' and '.join(wanted)}: the outer wall has {seen}; give {options}"
