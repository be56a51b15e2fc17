"""From a file to its pixels, as a viewer shows them."""

import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from clew.errors import BadInput

MOST_PIXELS = 1_000_000_000
ORIENTATION = 0x0112  # the EXIF tag

_one_at_a_time = threading.Lock()


@contextmanager
def _own_limit() -> Iterator[None]:
    """Lift Pillow's limit for a while. It is a global, and lower than a large maze needs."""
    with _one_at_a_time, warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about damaged metadata, which the pixels do not need
        theirs, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = theirs


def is_picture(path: Path) -> bool:
    """Say whether Pillow knows this file's format."""
    try:
        with _own_limit():
            Image.open(path).close()
    except (OSError, ValueError):
        return False
    return True


def decode(path: Path) -> Image.Image:
    """Return the first frame of a picture, upright, with at most 8 bits a channel."""
    with path.open("rb") as stream, _own_limit():
        try:
            image = Image.open(stream)
            if image.width * image.height > MOST_PIXELS:
                size = f"{image.width:,} x {image.height:,}"
                raise BadInput(f"it has {size} pixels, and the limit is {MOST_PIXELS // 10**6:,} megapixels")
            image.load()
            if image.getexif().get(ORIENTATION, 1) != 1:
                ImageOps.exif_transpose(image, in_place=True)
        except BadInput:
            raise
        except UnidentifiedImageError:
            raise BadInput("it is not a picture in any format that Pillow knows") from None
        except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
            raise BadInput(f"it is not a whole picture ({error})") from None
    return _in_eight_bits(image) if image.mode[0] in "IF" else image


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Scale deep greys to the brightest. Pillow's own conversion clips them at 255."""
    values = np.asarray(image)
    brightest = float(np.nanmax(values, initial=0)) or 1
    grey = np.empty(values.shape, np.uint8)
    for row, deep in zip(grey, values, strict=True):
        row[:] = np.nan_to_num(deep * (255.5 / brightest)).clip(0, 255)
    if (clear := image.info.get("transparency")) is not None:
        grey[values == clear] = 255
    return Image.fromarray(grey)


def on_white(image: Image.Image) -> Image.Image:
    """Return a picture in RGB, with white behind whatever is transparent."""
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    page = Image.new("RGB", image.size, "white")
    page.paste(layer, mask=layer)
    return page
