"""Mazes in photos, scans and downloads. A scene's unit is one pixel of the picture."""

import io
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from PIL import Image

import clew
from clew.web.adapters.grid import Brush, GridAdapter
from clew.web.wire import Fields

WIDEST = 2400  # pixels; a larger picture is shown reduced


class PictureAdapter(GridAdapter):
    """A maze that was read from a picture which holds more than its cells do."""

    kind = "picture"
    brushes: ClassVar[list[Brush]] = [
        Brush("wall", "Wall, where one was missed", np.inf),
        Brush("floor", "Opening, where there is no wall", 1),
    ]

    def __init__(self, space: Any, unpainted: Self | None = None) -> None:
        super().__init__(space, unpainted)
        self.unit = space.pixels_per_cell
        self.bulk += round(self.size * self.unit**2) // 4

    @staticmethod
    def suits(space: Any) -> bool:
        return isinstance(space, clew.Maze) and space.picture() is not None

    def drawing(self) -> Fields:
        drawing, pictured = super().drawing(), _pictured(self.space.picture())
        return (
            drawing
            | pictured
            | {
                "layers": pictured["layers"] + drawing["layers"],
                "corridor": self.space.corridor_width,
                "candidates": self.points([landmark.cell for landmark in self.space.candidates]).tolist(),
                "doubts": self.space.doubts,
            }
        )

    def ground(self) -> Fields:
        return {"palette": "reading", "bits": np.packbits(self.open)}

    def brush_shade(self, factor: float) -> int:
        return 2 if factor == np.inf else 3

    @cached_property
    def usual_ends(self) -> tuple[Any, Any]:
        return self.space.start, self.space.goal

    def summary(self, route: clew.Route) -> Fields:
        if not self.space.diagonal:
            return super().summary(route)
        length = np.hypot(*np.diff(route.indices, axis=0).T).sum() * self.unit
        return {
            "headline": f"{length:,.0f} pixels",
            "detail": f"cost {self.cost_text(route.cost)}",
            "proof": "Best as read",
        }


def unread_scene(picture: Image.Image) -> Fields:
    """Describe a picture in which no maze was found."""
    return {"kind": PictureAdapter.kind, "views": ["route"], "methods": [], "formats": [], "brushes": []} | _pictured(
        picture
    )


def _pictured(picture: Image.Image) -> Fields:
    """Describe a picture alone. It is encoded afresh, so a photo's place and time stay behind."""
    shown, stream = picture.convert("RGB"), io.BytesIO()
    drawn = shown.getcolors(256) is not None and max(shown.size) <= WIDEST
    shown.thumbnail((WIDEST, WIDEST))
    Image.frombytes("RGB", shown.size, shown.tobytes()).save(stream, "PNG" if drawn else "JPEG", quality=88)
    layer = {"type": "image", "size": picture.size, "bytes": np.frombuffer(stream.getvalue(), np.uint8)}
    caption = f"{picture.width:,} \N{MULTIPLICATION SIGN} {picture.height:,} pixels"
    return {"size": picture.size, "layers": [layer], "caption": caption}
