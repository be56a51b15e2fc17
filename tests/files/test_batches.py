import io

import pytest

from clew import BadInput
from clew.files import batches

ROWS = [(f"stop {number}", "two\nlines" if number % 7 == 3 else "café") for number in range(60)]
TEXT = "Stops\n\nname,note\n" + "".join(f'{name},"{note}"\n' for name, note in ROWS)


def tables(content):
    return [parse() for parse in batches.read_batches(io.BytesIO(content), lambda cells: "name" in cells)]


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 97)


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_batches_hold_every_row_once(encoding, end):
    parts = tables(TEXT.replace("\n", end).encode(encoding))
    assert [row for part in parts for row in zip(part.text("name"), part.text("note"), strict=True)] == ROWS
    assert len(parts) > 5 or encoding == "utf-16"


def test_a_fault_in_a_late_batch_is_told_by_its_line_in_the_file():
    with pytest.raises(BadInput, match=f"line {len(TEXT.splitlines()) + 1} has more"):
        tables((TEXT + "a,b,c\n").encode())[-1].refuse_ragged()
