"""From a file to its pixels, as a viewer shows them."""

import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from clew.errors import BadInput
from clew.messages import count, option

MOST_PIXELS = 1_000_000_000
PAGE_SIDE = 2400  # pixels along the longer side of a PDF's page: about 200 to the inch on A4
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


def _open(stream: BinaryIO) -> Image.Image:
    """Open a picture. HEIC needs a plugin, which is loaded only for a file that Pillow alone does not know."""
    try:
        return Image.open(stream)
    except UnidentifiedImageError:
        stream.seek(4)
        if stream.read(4) != b"ftyp":
            raise
    import pillow_heif

    pillow_heif.register_heif_opener()
    return Image.open(stream)


def _is_pdf(stream: BinaryIO) -> bool:
    start = stream.read(5)
    stream.seek(0)
    return start == b"%PDF-"


def is_picture(path: Path) -> bool:
    """Say whether a file is a PDF or in a format that Pillow knows."""
    try:
        with path.open("rb") as stream, _own_limit():
            return _is_pdf(stream) or bool(_open(stream).size)
    except (OSError, ValueError):
        return False


def _render(stream: BinaryIO, page: int | None) -> Image.Image:
    """Return one page of a PDF, which must be named if there are several."""
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(stream)) as document:
            if page not in range(1, len(document) + 1) and (page is not None or len(document) > 1):
                raise BadInput(f"it has {count(len(document), 'page')}; choose one, as in {option('page', 1)}")
            sheet = document[int(page or 1) - 1]
            image: Image.Image = sheet.render(scale=PAGE_SIDE / max(sheet.get_size())).to_pil().copy()
            return image
    except pypdfium2.PdfiumError as error:
        raise BadInput(f"it is not a PDF that can be opened ({error})") from None


def decode(path: Path, page: int | None = None) -> Image.Image:
    """Return a page of a PDF or the first frame of a picture, upright, with at most 8 bits a channel."""
    with path.open("rb") as stream, _own_limit():  # the lock serves PDFium too, which threads cannot share
        if _is_pdf(stream):
            return _render(stream, page)
        if page not in (None, 1):
            raise BadInput(f"{option('page')} is for a PDF, and this is a picture")
        try:
            image = _open(stream)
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
        except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error) as error:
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
