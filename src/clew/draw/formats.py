"""The formats that a drawing can be saved in, and what each can hold."""

import io
import os
from pathlib import Path
from typing import Any

from PIL import Image, PngImagePlugin

from clew.errors import BadInput
from clew.files import output
from clew.messages import option, quote

Name = str | os.PathLike[str]

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".svg": "SVG", ".gif": "GIF"}
SETTINGS: dict[str, dict[str, Any]] = {
    "PNG": {"compress_level": 1},  # many times faster than the default, for a file that is a little larger
    "JPEG": {"quality": 90, "subsampling": 0},  # subsampled colour would smear a thin route
    "GIF": {},
}
SIGNATURE = "Drawn by clew"  # a comment in the file, by which an earlier output is told from a maze
LONGEST_SIDE = {"JPEG": 65_500, "GIF": 65_535}
MOST_BYTES = 1 << 30  # of a picture that was enlarged


def check_name(path: Name, endings: tuple[str, ...] = tuple(FORMATS)) -> str:
    """Return the ending of an output's name, or raise BadInput if a file of that name cannot be written."""
    return output.format_of(path, endings)


def format_of(path: Name) -> str:
    """Return the format that an output's name asks for."""
    return FORMATS[check_name(path)]


def check_size(path: Name, size: tuple[int, int], scale: Any, in_colour: bool = False) -> None:
    """Refuse a picture that memory or its format cannot hold once it is enlarged by `scale`."""
    if not hasattr(scale, "__index__") or scale < 1:
        raise BadInput(f"{option('scale')} is a whole number of 1 or more, not {quote(scale)}")
    kind, (width, height) = format_of(path), (side * int(scale) for side in size)
    problem = f"cannot write {os.fspath(path)}: {width:,} x {height:,} pixels"
    if kind != "SVG" and scale > 1 and width * height * (4 if in_colour or kind == "JPEG" else 1) > MOST_BYTES:
        raise BadInput(f"{problem} are too many; give a smaller {option('scale')}")
    if max(width, height) > LONGEST_SIDE.get(kind, 2**31 - 1):
        remedy = "end the name in .png, or " * (kind in LONGEST_SIDE)
        raise BadInput(f"{problem} are more than {kind} holds; {remedy}lower {option('scale')}")


def write_image(image: Image.Image, path: Name, *, signed: bool = True) -> None:
    """Save pixels in the format that the name asks for."""
    kind = format_of(path)
    if kind == "JPEG" and image.mode != "RGB":
        image = image.convert("RGB")
    text = PngImagePlugin.PngInfo()
    text.add_text("comment", SIGNATURE)
    signature = {"pnginfo": text, "comment": SIGNATURE} if signed else {}
    with output.whole_file(path) as file:
        image.save(file, kind, **SETTINGS[kind], **signature)


def is_signed(path: Name) -> bool:
    """Say whether a file is a picture that clew drew of some result."""
    with Path(path).open("rb") as stream:
        return SIGNATURE.encode() in stream.read(4096)


def encoded(image: Image.Image, kind: str = "PNG") -> bytes:
    """Return the bytes of a picture that will be part of a document."""
    buffer = io.BytesIO()
    image.save(buffer, kind, **(SETTINGS[kind] if kind == "JPEG" else {}))
    return buffer.getvalue()
