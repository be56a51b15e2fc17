import cv2
import pytest

import clew


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On pictures this small, OpenCV's threads only take cores from other tests."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    yield
    cv2.setNumThreads(threads)


@pytest.fixture
def read(tmp_path):
    """Save a picture, and read the maze in it."""

    def save_and_read(image, name="maze.png", saving=None, **ends):
        image.save(tmp_path / name, **saving or {})
        return clew.read(tmp_path / name, **ends)

    return save_and_read
