import csv
import json
import shutil
from pathlib import Path

import pytest

from clew.constraints.timetables.polish import Polish

EXAMPLES = Path(__file__).parents[2] / "examples"
SCHOOL = "timetable lessons.csv --days Mon-Fri --periods 3 --rooms classrooms.csv --unavailable away.csv"


@pytest.fixture(autouse=True)
def examples(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)


def rows(name):
    with Path(name).open(newline="") as file:
        return list(csv.reader(file))


def test_the_list_the_grid_and_the_json_tell_the_same_week(shell):
    code, out, _ = shell(f"{SCHOOL} -o list.csv --grid grid.csv --json")
    lessons, (heading, *grid) = json.loads(out)["lessons"], rows("grid.csv")
    assert (code, len(lessons), heading) == (0, 25, ["period", "Mon", "Tue", "Wed", "Thu", "Fri"])
    assert rows("list.csv") == [list(lessons[0]), *([str(value) for value in one.values()] for one in lessons)]
    for one in lessons:
        assert f"{one['event']} ({one['room']})" in grid[one["period"] - 1][heading.index(one["day"])].split("\n")


def test_one_teacher_sees_only_their_own_week(shell):
    out = shell(f"{SCHOOL} --for rao --grid rao.txt").out
    assert (out.count("Science"), out.count("Maths")) == (6, 0)
    assert out.startswith(Path("rao.txt").read_text())


@pytest.mark.parametrize(
    ("arguments", "code", "told"),
    [
        ("exams.csv", 0, "9 events in 4 periods, the fewest there are"),
        ("exams.csv --periods 2x3 --rooms 2", 0, "day 2"),
        ("exams.csv --periods 9:00,14:00 --days Fri-Mon --fewest", 0, "Sat\n"),
        ("exams.csv --periods 3", 1, "these 4 events all clash with each other, and there are 3 periods"),
        ("exams.csv --periods 4.5", 2, "neither a whole number"),
        ("exams.csv --periods P1-P8", 2, "put a comma"),
        ("exams.csv --periods 4 --days Sat", 0, "Sat\n"),
        ("exams.csv --rooms halls.csv -o halls.csv", 2, "is the input"),
        ("exams.csv -o out.sol", 2, "answers a .ctt file"),
        ("exams.csv --for Adda", 2, "did you mean 'Ada'"),
        ("exams.xlsx", 2, "no such file"),
        ("missing.csv", 2, "no such file"),
    ],
)
def test_the_exit_code_and_the_words_fit_the_outcome(shell, arguments, code, told):
    outcome = shell(f"timetable {arguments}")
    assert outcome.code == code
    assert told in (outcome.err if code else outcome.out)


def test_names_stay_text_in_a_terminal_and_in_a_spreadsheet(shell):
    Path("odd.csv").write_text("student,exam\nAnn,=1+1\nAnn,\x1b[2J\n")
    assert r"\x1b[2J" in shell("timetable odd.csv -o list.csv --grid grid.csv").out
    assert all("'=1+1" in [cell for row in rows(name) for cell in row] for name in ("list.csv", "grid.csv"))


def test_a_competition_file_is_answered_in_its_own_format(shell):
    heading = "Courses: 1\nRooms: 1\nDays: 1\nPeriods_per_day: 2\nCurricula: 0\nConstraints: 1\n"
    Path("one.ctt").write_text(f"{heading}COURSES:\nc t 1 1 9\nROOMS:\nr 7\nUNAVAILABILITY_CONSTRAINTS:\nc 0 0\nEND.")
    assert "2 too few, over 1 lesson" in shell("timetable one.ctt -o one.sol").out
    assert Path("one.sol").read_text() == "c r 0 1\n"


def test_ctrl_c_prints_the_best_so_far(shell, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Polish, "run", interrupt)
    outcome = shell("timetable exams.csv")
    assert (outcome.code, "9 events in 4 periods" in outcome.out) == (130, True)
