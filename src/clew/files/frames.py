"""The columns of a pandas, Polars or Arrow data frame, or of a Parquet file. Frames are known by what they do."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clew.errors import BadInput
from clew.files.cells import Cells, Durations, Figures, cells_of, spelled
from clew.files.text import MOST_BYTES


def arrays_of(frame: Any) -> list[tuple[Any, NDArray[Any]]]:
    """Return the name and the values of each column. A pandas index with a name is a column too."""
    if hasattr(type(frame), "collect"):
        frame = frame.collect()
    if hasattr(type(frame), "iloc"):
        named = [name for name in frame.index.names if name is not None and name not in frame.columns]
        columns = [*((name, frame.index.get_level_values(name).to_series()) for name in named), *frame.items()]
        return [(name, _from_pandas(column)) for name, column in columns]
    if hasattr(type(frame), "column_names"):
        pairs = zip(frame.column_names, frame.columns, strict=True)
        return [(name, np.asarray(column)) for name, column in pairs if not name.startswith("__index_level_")]
    return [(name, np.asarray(frame[name])) for name in frame.columns]


def _from_pandas(column: Any) -> NDArray[Any]:
    """Give None for all of pandas' ways to say that a text is missing."""
    values = np.asarray(column)
    return np.where(column.isna(), np.array(None), values) if values.dtype == object else values


def read_frame(frame: Any) -> tuple[list[str], list[Cells]]:
    """Return the names, which are empty if the columns are only numbered, and the cells."""
    columns = arrays_of(frame)
    names = [str(name).strip() for name, _ in columns]
    if any(names == [f"{stem}{place}" for place in range(len(names))] for stem in ("", "column_")):
        names = [""] * len(names)
    return names, [_cells(values) for _, values in columns]


def _cells(values: NDArray[Any]) -> Cells:
    if values.dtype.kind == "m":
        return Durations(values / np.timedelta64(1, "s"))
    if values.dtype.kind == "M":
        values = values.astype("M8[us]")  # finer times would become ints
    elif values.ndim == 1 and values.dtype.kind == "f":
        return Figures(values if values.itemsize >= 8 else values.astype(str).astype(float))  # 0.1 stays 0.1
    elif values.ndim == 1 and values.dtype.kind in "iu" and values.max(initial=0) < 2**63:
        return Figures(values.astype(np.int64, copy=False))
    return cells_of([spelled(value) for value in values.tolist()])


def read_parquet(path: Path) -> tuple[list[str], list[Cells]]:
    """Read a Parquet file on this thread alone."""
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError as error:  # its libraries are large, and the loader says so when they do not fit
        raise (MemoryError(str(error)) if "failed to map segment" in str(error) else error) from None

    with path.open("rb") as stream:
        try:
            file = ParquetFile(stream, pre_buffer=False)
            if file.metadata.num_rows * file.metadata.num_columns > MOST_BYTES // 2:
                raise BadInput(f"it holds more than {MOST_BYTES // 2:,} cells, the most that clew reads")
            return read_frame(file.read(use_threads=False))
        except (MemoryError, BadInput):
            raise
        except (pyarrow.ArrowException, OSError, UnicodeError) as error:
            raise BadInput(f"it is not Parquet, or is damaged ({str(error).splitlines()[0]})") from None
