"""The kernels that split and parse text, beside the standard library's `csv`, `int` and `float`."""

import csv
import io

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from clew.files.cells import cells_of
from clew.files.layout import Layout
from clew.files.parsing import Parser
from clew.files.tables import TextTable

DECIMAL = st.builds("{}.{}".format, st.integers(-(10**12), 10**12), st.text("0123456789", min_size=1, max_size=24))
CELL = st.text('ab7,;"\n\t é', max_size=12)


@given(
    st.lists(st.tuples(CELL, CELL, CELL)),
    st.sampled_from(",;\t|§"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_is_read_back_with_its_lines(rows, separator, quoting):
    text, expected = io.StringIO(), []
    for row in rows:
        row = ("x" + row[0], *row[1:])
        expected.append((text.getvalue().count("\n") + 1, *(cell.strip() for cell in row)))
        csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerow(row)
    table = TextTable(text.getvalue().encode(), Layout(separator, 3, ["a", "b", "c"], 0))
    table.refuse_ragged()
    assert list(zip(table.lines, *(table.text(name, required=False) for name in "abc"), strict=True)) == expected


@given(st.lists(st.integers(-(2**63) + 1, 2**63 - 1) | st.integers(0, 10**9)))
def test_whole_numbers_are_exact(numbers):
    assert cells_of(list(map(str, numbers))).whole().tolist() == numbers


@example(["9007199254740993.0", "9007199254740992.5", "0.1000000000000000055", "9223372036854775808", "1e-3", "5."])
@given(st.lists(DECIMAL | st.floats(allow_nan=False).map(repr)))
def test_a_decimal_becomes_the_nearest_float(texts):
    assert cells_of(texts).numbers(".")[0].tolist() == list(map(float, texts))
    assert cells_of([text.replace(".", ",") for text in texts]).numbers(",")[0].tolist() == list(map(float, texts))


def test_seventeen_digits_are_rounded_once():
    floats = np.random.default_rng(1).random(20_000) * 1000
    assert (cells_of(list(map(repr, floats.tolist()))).numbers(".")[0] == floats).all()


def test_what_only_looks_like_a_number_is_none():
    texts = ["", "-", ".", "1.2.3", "12:", "1/2", "1_000", "nan", "--1", "1e", "٣", "12345678x"]
    assert np.isnan(cells_of(texts).numbers(".")[0]).all()


def test_only_tidy_clock_times_are_parsed():
    cells = cells_of(["8:05:09", "25:59:59", "08:60:00", "08:05", "0a:00:00", "08-05-00", " ", "-1:00:00"])
    assert Parser(cells.content, cells.begin, cells.end).clock_times().tolist() == [29109, 93599, *[-1] * 6]


@given(st.lists(st.text("ab", max_size=3) | st.text("ab", max_size=2).map("a long shared start".__add__)))
def test_each_different_text_is_listed_once_in_order_of_arrival(texts):
    found = cells_of(texts).texts()
    assert (found.distinct, found.tolist()) == (list(dict.fromkeys(texts)), texts)
