from itertools import count
from pathlib import Path

import pytest

import clew
from tests.spaces.transit.feeds import write

HARBOUR = Path(__file__).parents[3] / "examples/harbour"
MAP = HARBOUR.with_suffix(".osm")


@pytest.fixture(scope="session")
def harbour():
    return clew.read(HARBOUR)


@pytest.fixture(scope="session")
def walkable():
    return clew.read(HARBOUR, streets=MAP)


@pytest.fixture
def read(tmp_path):
    """Write some tables, and read them as a feed."""
    numbers = count()
    return lambda tables, **rules: clew.read(write(tmp_path / f"feed{next(numbers)}", tables), **rules)
