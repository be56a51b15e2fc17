import pytest

import clew


@pytest.fixture
def read(tmp_path):
    """Save a picture, and read the maze in it."""

    def save_and_read(image, name="maze.png", saving=None, **ends):
        image.save(tmp_path / name, **saving or {})
        return clew.read(tmp_path / name, **ends)

    return save_and_read
