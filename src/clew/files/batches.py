"""A long table as a run of short ones, so that its text is never all in memory and threads can share the parsing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

import numpy as np

from clew.files.layout import IsHeader
from clew.files.splitting import count_lines
from clew.files.tables import TextTable, text_of

BATCH = 4 << 20  # bytes


def read_batches(file: IO[bytes], is_header: IsHeader) -> Iterator[Callable[[], TextTable]]:
    """Yield a function for each batch of rows, which parses it. The table must have a header."""
    layout = None
    while block := _whole_rows(file):
        text = text_of(block)
        layout = layout or text.layout(is_header, True)
        yield partial(text.table, layout)
        layout = layout._replace(skip=0, earlier=layout.earlier + count_lines(text.content))


def _whole_rows(file: IO[bytes]) -> bytes:
    """Read about a batch, up to a line end that is not within quotation marks."""
    parts = [file.read(BATCH)]
    if b"\0" in parts[0][:100]:  # in UTF-16, a byte that looks like a line end may be half of a letter
        return parts[0] + file.read()
    quotes = int(np.count_nonzero(np.frombuffer(parts[0], np.uint8) == ord('"'))) if b'"' in parts[0] else 0
    while line := file.readline():
        parts.append(line)
        if (quotes := quotes + line.count(b'"')) % 2 == 0:
            break
    return b"".join(parts)
