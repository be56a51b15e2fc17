import pytest

from clew.web import limits
from clew.web.files import Files
from clew.web.shelf import Shelf
from clew.web.work import Recipe, Source


@pytest.mark.parametrize(("limit", "most"), [("OPEN_SPACES", 2), ("OPEN_CELLS", 250)])
def test_the_space_that_was_used_longest_ago_is_closed(tmp_path, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    shelf = Shelf(Files(tmp_path, None))
    first, second, third = (Source((), Recipe(11, 11, seed, 0), "{}") for seed in range(3))
    kept, closed = shelf[first], shelf[second]
    assert shelf[first] is kept
    shelf[third]
    assert shelf[first] is kept
    assert shelf[second] is not closed
