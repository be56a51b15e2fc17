import threading

import networkx as nx
import numpy as np
import pytest

import clew

FIELD = clew.Grid(np.random.default_rng(0).uniform(1, 9, (600, 600)))
CORNERS = [(0, 0), (599, 599), (0, 599), (599, 0)]
LONG_WORK = {
    "route": lambda: clew.route(FIELD, *CORNERS[:2]),
    "distances": lambda: clew.distances(FIELD, (0, 0)),
    "matrix": lambda: clew.matrix(FIELD, CORNERS, workers=2),
    "tour": lambda: clew.tour(FIELD, CORNERS),
    "alternatives": lambda: next(clew.alternatives(FIELD, *CORNERS[:2])),
    "compare": lambda: clew.compare(FIELD, *CORNERS[:2]),
    "prepare": lambda: clew.prepare(nx.grid_2d_graph(60, 60)),
    "puzzle": lambda: clew.route(clew.Puzzle(range(16)).shuffled(seed=1), guess="misplaced"),
}


@pytest.mark.parametrize("name", LONG_WORK)
def test_long_work_is_cancelled_at_its_first_report(name):
    reports = []
    monitor = clew.Monitor(lambda progress: (reports.append(progress), monitor.cancel()))
    with monitor, pytest.raises(clew.Cancelled):
        LONG_WORK[name]()
    assert reports == [monitor.progress]
    assert clew.route(FIELD, (0, 0), (0, 1)).steps == 1


def test_another_thread_cancels_an_endless_search_and_is_not_itself_cancelled():
    running, answers = threading.Event(), []
    monitor = clew.Monitor(lambda progress: running.set())

    def cancel():
        running.wait()
        monitor.cancel()
        answers.append(clew.route(FIELD, *CORNERS[:2]).optimal)

    other = threading.Thread(target=cancel)
    other.start()
    with monitor, pytest.raises(clew.Cancelled):
        clew.route(lambda number: [number + 1], 0, -1, max_states=10**8)
    other.join()
    assert answers == [True]


def test_progress_rises_and_knows_its_total_where_there_is_one():
    searching, rows = [], []
    with clew.Monitor(searching.append):
        expanded = clew.distances(FIELD, (0, 0)).expanded
    assert [progress.done for progress in searching] == sorted({progress.done for progress in searching})
    assert (searching[-1].share, expanded / 2 < searching[-1].done <= expanded) == (None, True)
    with clew.Monitor(rows.append):
        clew.matrix(FIELD, CORNERS, workers=2)
    assert [progress.share for progress in rows] == [0.25, 0.5, 0.75, 1]
