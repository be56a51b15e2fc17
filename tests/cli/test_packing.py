import json
import shutil
from pathlib import Path

import pytest

from clew.cli import run
from clew.constraints.packing import portfolio


@pytest.fixture
def packed(shell):
    def clew_pack(text, more=""):
        Path("items.csv").write_text(text)
        return shell(f"pack items.csv --capacity 10 {more}")

    return clew_pack


@pytest.mark.parametrize("command", ["pack", "change"])
def test_the_example_in_the_help_runs(shell, command):
    shutil.copytree(Path(__file__).parents[2] / "examples", "examples")
    outcome = shell(shell(f"{command} --help").out.split("Example: clew ")[1].splitlines()[0])
    assert outcome.code == 0
    assert "the fewest there are" in outcome.out


@pytest.mark.parametrize(
    "text",
    [
        "name,size\na,6\nb,4\nc,4\nd,5.5\n",
        "6\n4\n4\n5.5\n",
        "6,4,4,5.5",
        "6 4 4 5,5\n",
        "size\n6\n4\n4\n5.5\n",
        "Length (cm)\n6\n4\n4\n5.5\n",
        "size\n6\n4\n4\n5,5\n",
        "a,6\nb,4\nb,4\nd,5.5\n",
        "Cut list\n\nID;Part;Length (cm);Qty\n1;a;6;1\n2;b;4;2\n3;d;5,5;1\n;Total;19,5;4\n",
        "Ding,Gewicht\na,6\nb,4\nc,4\nd,5.5\n",
    ],
)
def test_tables_as_people_keep_them_give_the_same_bins(packed, text):
    assert sorted(json.loads(packed(text, "--json").out)["loads"]) == [9.5, 10]


def test_a_bare_list_with_decimal_commas_is_one_column_when_told(packed):
    assert json.loads(packed("6,5\n3,5\n", "--decimal , --json").out)["loads"] == [10]


def test_values_make_it_a_knapsack_unless_told_otherwise(packed):
    text = "item,value,weight,quantity\na,7,6,1\nb,5,5,3\n"
    best = json.loads(packed(text, "--json").out)
    assert (best["problem"], best["value"], best["counts"]) == ("knapsack", 10, {"b": 2})
    assert packed(text).out.startswith("knapsack  2 items worth 10, the most there is")
    assert packed(text, "--value none").out.startswith("packed    4 items into 3 bins")


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("name,size,Anzahl\na,1,2\n", 2, "column 'Anzahl'"),
        ("name,weight,volume\na,1,2\n", 2, "choose with --size"),
        ("name,size\na,1\nb,-2\n", 2, "line 3"),
        ("name,size\na,1\nb,\n", 2, "line 3"),
        ("name,size,qty\na,1,2.5\n", 2, "whole number"),
        ("name,size\na,2\nb,3\n,5\n", 2, "call it Total"),
        ("name,size\n", 2, "no items"),
        ("name,size\nlamp,1\nsofa,11\n", 1, "item 'sofa' has size 11"),
    ],
)
def test_a_fault_is_told_in_one_line(packed, text, code, message):
    outcome = packed(text)
    assert (outcome.code, outcome.err.count("\n")) == (code, 1)
    assert message in outcome.err


def test_the_output_is_a_table_in_which_names_stay_text(packed):
    packed("name,size,qty\n=evil(),5,3\n", "-o bins.csv")
    assert Path("bins.csv").read_text().split() == ["bin,name,size,quantity", "1,'=evil(),5,2", "2,'=evil(),5,1"]
    assert packed("name,size\na,1\n", "-o items.csv").code == 2


def test_ctrl_c_prints_the_best_so_far(packed, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(portfolio, "LocalSearch", interrupt)
    outcome = packed("4\n4\n3\n3\n3\n3\n")
    assert outcome.code == 130
    assert "3 bins of 10, not proven best; at least 2 are needed" in outcome.out


@pytest.mark.parametrize(
    ("typed", "coins"),
    [
        ("6 1,3,4", {"3": 2}),
        ("6 1, 3, 4", {"3": 2}),
        ("0,30 0,05 0,25", {"0.25": 1, "0.05": 1}),
        ("1 0,50", {"0.50": 2}),
        ("7,50 2,50", {"2.50": 3}),
        ("30 25:1 10:3", {"10": 3}),
        ("1e18 1 5", {"5": 2 * 10**17}),
    ],
)
def test_coins_are_read_as_typed(shell, typed, coins):
    assert json.loads(shell(f"change {typed} --json").out)["coins"] == coins


@pytest.mark.parametrize(("typed", "code"), [("7 3 5", 1), ("7 x", 2), ("1,000 1", 2), ("7 1:x", 2), ("nan 1", 2)])
def test_change_exits_with_the_reason(shell, typed, code):
    assert shell(f"change {typed}").code == code


@pytest.mark.parametrize(
    ("rows", "items"),
    [
        ("a,3\nb,4\nSubtotal,7\nc,1\n", "abc"),
        ("a,3\nb,4\nSub-total:,7\nc,1\nSUBTOTAL,1\nGrand Total,8\n", "abc"),
        ("Total,8\na,3\nb,4\nc,1\n", "abc"),
        ("a,3\nb,4\nKitchen total,7\nc,1\nTotal of all,8\n", "abc"),
        ("a,3\nb,4\nSumme,\n", "ab"),
        ("a,3\nb,4\nTotal Recall,2\n", ["Total Recall", "a", "b"]),
    ],
)
def test_rows_that_add_up_others_are_no_items(tmp_path, capsys, rows, items):
    (tmp_path / "items.csv").write_text("item,size\n" + rows)
    assert run(["pack", str(tmp_path / "items.csv"), "-c", "10", "--json"]) == 0
    assert list(map(sorted, json.loads(capsys.readouterr().out)["bins"])) == [list(items)]
