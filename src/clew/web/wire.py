"""JSON for the browser, in which a NumPy array arrives as a typed array."""

import json
from base64 import b64encode
from typing import Any

import numpy as np

Fields = dict[str, Any]


def encode(fields: Fields) -> bytes:
    """Write an object. An array in it is flattened, and is of uint8, uint32 or float32.

    >>> encode({"shades": np.array([1, 2, 3], np.uint8)})
    b'{"shades": {"dtype": "uint8", "base64": "AQID"}}'
    """
    return json.dumps(fields, allow_nan=False, default=_array).encode()


def _array(array: np.ndarray) -> Fields:
    return {"dtype": array.dtype.name, "base64": b64encode(array.tobytes()).decode()}
