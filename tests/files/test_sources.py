"""Workbooks, Parquet and data frames wherever a table is taken, and reading where threads and memory are scarce."""

import io
import json
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import clew
from clew.cli import run
from clew.constraints import knapsack, timetable

EXAMPLES = Path(__file__).parents[2] / "examples"
EDGES = "from,to,km,oneway\n1,2.0,1.125,False\n3,2.0,1,True\n1,3.0,5,False\n"
NODES = "id,name,x,y\n1,Hut,0,0\n2,Lake,1,0\n3,,1,1\n"
FRAMES = {
    "pandas": lambda frame: frame,
    "nullable": lambda frame: frame.convert_dtypes(),
    "indexed": lambda frame: frame.set_index(frame.columns[0]),
    "polars": pl.from_pandas,
    "lazy": lambda frame: pl.from_pandas(frame).lazy(),
    "arrow": pa.Table.from_pandas,
}


@pytest.fixture
def table(tmp_path):
    def make(form, text, name="table"):
        frame, path = pd.read_csv(io.StringIO(text)), tmp_path / f"{name}.{form}"
        if form in FRAMES:
            return FRAMES[form](frame)
        frame.to_parquet(path) if form == "parquet" else frame.to_excel(path, index=False, startrow=2, startcol=1)
        return str(path)

    return make


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return str(path)


@pytest.mark.parametrize("form", ["xlsx", "parquet", *FRAMES])
def test_edges_nodes_and_timetables_come_in_any_form(table, form):
    graph = clew.read(table(form, EDGES), nodes=table(form, NODES, "nodes"))
    assert (graph.nodes, graph.names) == ([1, 2, 3], {1: "Hut", 2: "Lake"})
    assert clew.matrix(graph, ["hut", 3]).tolist() == [[0, 5], [2.125, 0]]
    plan = timetable(
        table(form, "student,exam\nAnn,Art\nAnn,Law\nBo,Law\n"),
        2,
        rooms=table(form, "room,seats\n101,1\n102,2\n", "rooms"),
        unavailable=table(form, "name,period\nBo,1\n", "away"),
    )
    assert [(lesson.event, lesson.period) for lesson in plan.lessons] == [("Art", 1), ("Law", 2)]
    assert plan.lessons[1].room == "102"


@pytest.mark.parametrize("form", ["xlsx", "parquet"])
def test_the_commands_take_stops_points_and_items_in_any_form(table, form, capsys):
    def answer(*words):
        assert run([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    edges, stops = table(form, EDGES), table(form, "node,customer\n1,Ann\n3,Bo\n", "stops")
    assert answer("tour", edges, stops)["cost"] == 7.125
    assert answer("matrix", edges, stops)["costs"] == [[0, 5], [2.125, 0]]
    assert answer("pack", table(form, "item,kg\na,0.1\nb,0.2\nTotal,0.3\n", "items"), "-c", "0.3")["bins"] == [
        ["b", "a"]
    ]


@pytest.mark.parametrize("form", ["pandas", "polars", "arrow"])
def test_a_graph_and_a_knapsack_are_made_from_any_frame(table, form):
    assert clew.route(clew.Graph(table(form, "from,to,km\na,b,2\n"), directed=True), "a", "b").cost == 2
    items = table(form, "value,weight\n3,0.1\n4,0.2\n5,0.3\n")
    assert knapsack(items["value"], items["weight"], 0.3).value == 7


@pytest.mark.parametrize("form", ["parquet", "pandas", "nullable", "polars", "arrow"])
def test_a_gap_in_a_frame_is_named_by_its_row(table, form):
    for row, column in (",c,1", "from"), ("b,c,", "km"):
        with pytest.raises(clew.BadInput, match=f"row 2: column '{column}' is empty"):
            clew.read(table(form, f"from,to,km\na,b,1\n{row}\n"))


def test_typed_columns_keep_their_meaning():
    frame = pl.DataFrame({"from": [2**62 + 1], "to": [7], "time": [timedelta(minutes=2)]})
    assert clew.route(clew.read(frame), 2**62 + 1, 7).cost == 120
    assert clew.route(clew.read(frame.with_columns(time=pl.lit(0.1, pl.Float32))), 2**62 + 1, 7).cost == 0.1


def test_a_sheet_is_found_by_its_header_or_named(tmp_path):
    rail, nodes = [["Distances"], [], ["from", "to", "km"], [1, 2, 3]], [["id", "name"], [1, "Hut"]]
    book = workbook(tmp_path / "one.xlsx", Notes=[["Made in May"]], Rail=rail, Nodes=nodes)
    assert clew.route(clew.read(book, nodes=book), "Hut", 2).cost == 3
    book = workbook(tmp_path / "two.xlsx", Rail=rail, Road=[*rail[:3], [1, 2, 4]])
    with pytest.raises(clew.BadInput, match=r"'Rail' and 'Road'; name one, as in 'two\.xlsx#Rail'"):
        clew.read(book)
    assert clew.route(clew.read(book + "#road"), 1, 2).cost == 4
    with pytest.raises(clew.BadInput, match="no sheet 'Air'"):
        clew.read(book + "#Air")


@pytest.mark.parametrize(
    ("cell", "fault"), [("#DIV/0!", "holds '#DIV/0!'"), ("1.250", "between thousands"), ("=1+1", "is empty")]
)
def test_a_doubtful_cell_of_a_sheet_is_named_by_its_row(tmp_path, cell, fault):
    with pytest.raises(clew.BadInput, match=f"line 3: column 'km'.*{fault}"):
        clew.read(workbook(tmp_path / "book.xlsx", Rail=[["from", "to", "km"], [1, 2, 3], [2, 3, cell]]))


def test_a_true_number_in_a_sheet_needs_no_decimal_mark(tmp_path):
    book = workbook(tmp_path / "book.xlsx", Rail=[["from", "to", "km"], [1, 2, 1.125], [2, 3, "1.250"]])
    assert clew.route(clew.read(book, decimal=","), 1, 3).cost == 1251.125


@pytest.mark.parametrize("form", ["xlsx", "parquet"])
def test_a_file_that_is_cut_short_gets_one_line(table, form):
    path = Path(table(form, EDGES))
    path.write_bytes(path.read_bytes()[:-300])
    with pytest.raises(clew.BadInput, match=r"damaged[^\n]*$"):
        clew.read(path)


def python(program, *words):
    command = [sys.executable, "-c", program, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


def test_tables_and_feeds_are_read_again_after_a_fork(table):
    program = """
import multiprocessing, sys, clew
def size(path):
    return repr(clew.read(path, **({} if "harbour" in path else {"directed": True})))
before = list(map(size, sys.argv[1:]))
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.map_async(size, sys.argv[1:]).get(30) == before)
"""
    files = EXAMPLES / "trails.csv", EXAMPLES / "harbour", table("xlsx", EDGES), table("parquet", EDGES)
    assert python(program, *files).stdout == "True\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_under_a_memory_cap_a_small_table_is_read_and_a_large_one_gets_one_line(tmp_path):
    program = """
import resource, sys, numpy
from clew.cli import run
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (60 << 20),) * 2)
print([run(["route", file, "trailhead", "summit", "--directed"]) for file in sys.argv[1:]])
"""
    (tmp_path / "large.csv").write_text("from,to,km\n" + "1,2,3\n" * 3_000_000)
    ended = python(program, EXAMPLES / "trails.csv", tmp_path / "large.csv")
    assert (ended.stdout.splitlines()[-1], ended.stderr) == ("[0, 3]", "clew: gave up: out of memory\n")
