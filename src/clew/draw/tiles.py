"""A sliding puzzle's solution as an animated GIF. A tile turns green when it is home."""

import os
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw, ImageFont

from clew.draw.formats import check_name
from clew.errors import BadInput
from clew.files.output import whole_file
from clew.model.route import Route
from clew.spaces.puzzles.puzzle import Puzzle

FRAME, AWAY, HOME, INK = (44, 48, 58), (240, 222, 184), (150, 208, 164), (30, 32, 38)
SIDE = 480  # pixels, at most, unless that makes tiles too small to read
MOST_FRAMES = 600
GLIDE = 4  # frames for a move, where there is room for them
TICK, REST = 50, 1500  # milliseconds for a frame, and for the first and last


def animate_slides(route: Route, path: str | os.PathLike[str]) -> None:
    """Save the moves as a GIF. A very long solution shows several moves a frame."""
    check_name(path, (".gif",))
    if not isinstance(route.space, Puzzle):
        raise BadInput(f"a route through a {route.space.kind} has no tiles to slide")
    first, *others = _frames(Painter(route.space.shape, route.ends[1]), route.nodes)
    durations = [REST, *[TICK] * (len(others) - 1), REST] if others else REST
    with whole_file(path) as file:
        first.save(file, "GIF", save_all=True, append_images=others, duration=durations, loop=0, optimize=False)


def _frames(painter: "Painter", boards: list[tuple[int, ...]]) -> Iterator[Image.Image]:
    moves = len(boards) - 1
    glide = min(GLIDE, max(MOST_FRAMES // max(moves, 1), 1))
    for move in range(0, moves, moves // MOST_FRAMES + 1):
        for part in range(glide):
            yield painter.paint(boards[move], boards[move + 1].index(0), part / glide)
    yield painter.paint(boards[-1])


class Painter:
    """Draws boards from tiles that are lettered once, in one palette."""

    def __init__(self, shape: tuple[int, int], goal: Sequence[int]) -> None:
        self.columns, self.goal = shape[1], goal
        self.pitch = min(max(SIDE // max(shape), 24), 96)
        self.gap = max(self.pitch // 16, 1)
        self.font = ImageFont.load_default(self.pitch * 0.42)
        self.ground = Image.new("P", (shape[1] * self.pitch + self.gap, shape[0] * self.pitch + self.gap))
        blends = [(FRAME, AWAY), (FRAME, HOME), (INK, AWAY), (INK, HOME)]
        shades = [zip(*blend, [step / 15] * 3, strict=True) for blend in blends for step in range(16)]
        self.ground.putpalette(
            [round(dark + (light - dark) * share) for shade in shades for dark, light, share in shade]
        )
        self.faces = {(tile, home): self._face(tile, home) for tile in goal if tile for home in (False, True)}

    def _face(self, tile: int, home: bool) -> Image.Image:
        side = self.pitch - self.gap
        face = Image.new("RGB", (side, side), FRAME)
        pen = ImageDraw.Draw(face)
        pen.rounded_rectangle((0, 0, side - 1, side - 1), side // 8, HOME if home else AWAY)
        pen.text((side / 2, side / 2), str(tile), INK, self.font, anchor="mm")
        return face.quantize(palette=self.ground, dither=Image.Dither.NONE)

    def paint(self, board: Sequence[int], moving: int | None = None, share: float = 0) -> Image.Image:
        """Draw a board on which the tile in cell `moving` has gone a share of the way into the blank."""
        picture = self.ground.copy()
        blank = divmod(board.index(0), self.columns)
        for cell, tile in enumerate(board):
            gone = share if cell == moving else 0
            place = zip(divmod(cell, self.columns), blank, strict=True)
            top, left = (round((at + (to - at) * gone) * self.pitch) + self.gap for at, to in place)
            if tile:
                picture.paste(self.faces[tile, tile == self.goal[cell] and not gone], (left, top))
        return picture
