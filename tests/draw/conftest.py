import numpy as np
import pytest
from PIL import Image

import clew


@pytest.fixture(scope="session")
def maze():
    return clew.Maze.generate(31, 21, seed=5, braid=0.2)


@pytest.fixture
def drawn(tmp_path):
    """Draw a result, and return its pixels."""

    def drawn(result, name="drawn.png", **options):
        result.draw(tmp_path / name, **options)
        with Image.open(tmp_path / name) as image:
            return np.asarray(image.convert("RGB")).astype(int)

    return drawn
