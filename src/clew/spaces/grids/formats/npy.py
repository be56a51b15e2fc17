"""An array as NumPy saves it, or as a table of numbers."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from tokenize import TokenError
from typing import Any, Literal

import numpy as np

from clew.errors import BadInput
from clew.files.readers import TEXT
from clew.files.text import WORKBOOKS, suffix
from clew.messages import option
from clew.spaces.grids.grid import Grid


def read_npy(
    path: Path,
    values: str = "cost",
    diagonal: bool | None = None,
    wall: Any = None,
    cut_corners: bool = False,
    charge: Literal["mean", "entry"] = "mean",
    cell_size: Any = None,
    clearance: float = 0,
    max_slope: float | None = None,
    costs: Mapping[float, float] | None = None,
    friction: Any = None,
) -> Grid:
    """Return the array as a `Grid` of costs or, with `values="elevation"`, as terrain."""
    cells = _cells_in(path)
    shared: dict[str, Any] = {"cut_corners": cut_corners, "clearance": clearance}
    if not holds_heights(values, wall, charge, max_slope, costs, friction):
        return Grid(
            cells,
            bool(diagonal),
            wall,
            charge=charge,
            costs=costs,
            cell_size=1 if cell_size is None else cell_size,
            **shared,
        )
    if cell_size is None:
        raise BadInput(f"slopes depend on the size of a cell; give {option('cell_size')} in metres")
    shared["friction"] = _cells_in(Path(friction)) if isinstance(friction, str | Path) else friction
    return Grid.from_elevation(cells, cell_size, max_slope=max_slope, diagonal=diagonal is not False, **shared)


def _cells_in(path: Path) -> Any:
    if suffix(path) in (*TEXT, *WORKBOOKS):
        from clew.files.tables import read_array

        return read_array(path)
    try:
        with warnings.catch_warnings(action="ignore"):  # of a header that Python 2 wrote
            return np.lib.format.open_memmap(path, "r")  # so that a huge one is refused before it is read
    except (ValueError, OverflowError, TokenError) as error:
        raise BadInput(f"it is not a whole .npy array of numbers ({error})") from None


def holds_heights(
    values: str | None, wall: Any, charge: str, max_slope: float | None, costs: Any, friction: Any
) -> bool:
    """Say whether the cells are heights, and refuse the options that belong to the other meaning."""
    if values not in ("cost", "elevation"):
        raise BadInput(f"say what its cells hold: give {option('values', 'cost')} or {option('values', 'elevation')}")
    if values == "cost" and (max_slope is not None or friction is not None):
        raise BadInput(
            f"{option('friction' if max_slope is None else 'max_slope')} needs {option('values', 'elevation')}"
        )
    if values == "elevation" and (wall is not None or charge != "mean" or costs):
        raise BadInput(f"{option('wall')}, {option('costs')} and {option('charge')} apply to costs, not to heights")
    return values == "elevation"
