import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clew
from tests.oracles import cost_or_inf, fields


@given(
    st.one_of(fields(), fields(axes=3, most=5)),
    st.sampled_from([0.4, 0.5, 0.6, 1, 1.5, 2.2, 40]),
    st.sampled_from([1, 0.7]),
)
def test_clearance_closes_the_cells_where_a_disc_would_overlap_a_wall(field, radius, side):
    costs = field[0]
    sides = [side, 1, 1][: costs.ndim]
    walls, expected = np.argwhere(costs == np.inf), costs < np.inf
    for cell in np.ndindex(costs.shape):
        expected[cell] &= all(
            math.hypot(*np.maximum(np.abs(wall - cell) - 0.5, 0) * sides) >= radius - 1e-12 for wall in walls
        )
    np.testing.assert_array_equal(clew.Grid(costs, clearance=radius, cell_size=sides).open, expected)


def test_a_wide_unit_takes_the_wide_door_and_is_told_when_it_does_not_fit():
    rows = ["...#...", ".......", "...#...", "...#...", ".......", ".......", "......."]
    assert (5, 3) in clew.route(clew.Grid(rows, clearance=1), (1, 0), (1, 6)).nodes
    with pytest.raises(clew.BadInput, match="within the clearance of 1 from a wall"):
        clew.route(clew.Grid(rows, clearance=1), (0, 2), (1, 6))


@given(fields(), st.booleans(), st.sampled_from([0, 0, 1.2]), st.data())
def test_a_changed_grid_answers_as_a_new_one_and_the_old_one_stays(field, diagonal, clearance, data):
    costs, start, goal = field

    def answer(grid):
        return cost_or_inf(grid, start, goal) if grid.open[start] and grid.open[goal] else None

    grid = clew.Grid(costs, diagonal, clearance=clearance)
    cell = st.tuples(*(st.integers(0, side - 1) for side in costs.shape))
    for changes in data.draw(
        st.lists(
            st.dictionaries(cell, st.sampled_from([math.inf, math.inf, 1, 1, 0.1]), max_size=3), min_size=3, max_size=3
        )
    ):
        before, old, grid = answer(grid), grid, grid.with_cells(changes)
        for place, cost in changes.items():
            costs[place] = cost
        fresh = clew.Grid(costs, diagonal, clearance=clearance)
        np.testing.assert_array_equal(grid.costs, fresh.costs)
        assert (answer(grid), answer(old)) == (pytest.approx(answer(fresh)), before)


@pytest.mark.parametrize(
    ("cells", "wall", "closed", "opened"),
    [([[0, 0]], 1, 1, 0), ([[1, 1]], 0, 0, 1), ([[True, True]], None, False, True)],
)
def test_changes_are_written_as_the_grid_was(cells, wall, closed, opened):
    grid = clew.Grid(cells, wall=wall).with_cells({(0, 1): closed})
    assert grid.open.tolist() == [[True, False]]
    assert clew.route(grid.with_cells({(0, 1): opened}), (0, 0), (0, 1)).cost == 1


@pytest.mark.parametrize("changes", [{(0, 0): 0}, {(0, 0): -1}, {(0, 0): "x"}, {(5, 5): 1}, [(0, 9)]])
def test_an_unclear_change_is_refused(changes):
    with pytest.raises(clew.BadInput):
        clew.Grid([[1, 2]]).with_cells(changes)


def test_earlier_changes_do_not_alter_what_a_value_means():
    assert clew.Grid([[0, 1, 0]], wall=1).with_cells({(0, 1): 5}).with_cells({(0, 0): 0}).costs.tolist() == [[1, 5, 1]]
    assert clew.Grid.from_elevation([[1, 1]], 10).with_cells({(0, 1): np.False_}).open.tolist() == [[True, False]]


def test_routes_that_avoid_other_cells_in_turn_each_avoid_their_own():
    chance = np.random.default_rng(4)
    grid, units = clew.Grid(np.ones((70, 70), bool), True), []
    for _ in range(12):
        units[:] = map(tuple, chance.integers(2, 68, (900, 2)).tolist())
        expected = clew.route(grid.with_cells(units), (0, 0), (69, 69), method="dijkstra").cost
        costs = [clew.route(grid, *ends, avoid=units).cost for ends in [((0, 0), (69, 69)), ((69, 69), (0, 0))]]
        assert costs == pytest.approx([expected] * 2)
