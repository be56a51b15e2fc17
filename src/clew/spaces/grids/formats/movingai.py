"""The `.map` files of the Moving AI Lab's benchmarks: a header, then a character for each cell."""

import re
from pathlib import Path

import numpy as np

from clew.errors import BadInput
from clew.files.text import read_text
from clew.spaces.grids.grid import Grid

PASSABLE, BLOCKED = ".GS", "@OTW"  # ground and swamp; out of bounds, trees and water


def read_movingai(path: Path, diagonal: bool = True, cut_corners: bool = False, clearance: float = 0) -> Grid:
    """Return the map under the benchmarks' rules: eight neighbours, and no cut corners."""
    lines = [
        (number, line.strip().upper()) for number, line in enumerate(read_text(path).splitlines(), 1) if line.strip()
    ]
    end = next((place for place, (_, line) in enumerate(lines[:20]) if line == "MAP"), 0)
    header = dict(
        re.findall(r"^(HEIGHT|WIDTH)\s+(\d{1,10})$", "\n".join(line for _, line in lines[:end]), re.MULTILINE)
    )
    if len(header) < 2:
        raise BadInput("a MovingAI map begins with the lines 'type octile', 'height N', 'width N' and 'map'")
    height, width, rows = int(header["HEIGHT"]), int(header["WIDTH"]), lines[end + 1 :]
    if len(rows) != height:
        raise BadInput(f"its header says height {height:,}, but it has {len(rows):,} rows")
    for number, row in rows:
        if len(row) != width:
            raise BadInput(f"line {number:,} has {len(row):,} cells, but the header says width {width:,}")
        if strange := row.strip(PASSABLE + BLOCKED):
            raise BadInput(f"line {number:,} holds {strange[0]!r}, which is none of {PASSABLE + BLOCKED}")
    codes = np.frombuffer("".join(row for _, row in rows).encode(), np.uint8).reshape(height, width)
    is_open = np.isin(codes, list(PASSABLE.encode()), kind="table")
    return Grid(is_open, diagonal, cut_corners=cut_corners, clearance=clearance)
