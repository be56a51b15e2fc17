"""A phone photo of a maze, from the file to the route, beside merely decoding it."""

import sys

from PIL import Image

import clew
from benchmarks.drawn_mazes import draw_maze, squares
from benchmarks.race import COMMAND, Entrant, Memory, Race, process


def races(seed, data, scratch):
    photo = scratch / "photo.jpg"
    drawn = draw_maze(squares(30), seed, side=1500, margin=90, wall=5).photographed((4000, 3000), seed)
    drawn.image.save(photo, quality=92)

    def decode():
        with Image.open(photo) as image:
            image.load()

    entrants = {
        "clew": Entrant(lambda: clew.route(clew.read(photo)), drawn.is_solved_by),
        "Pillow, decoding only": Entrant(decode, lambda _: True),
    }
    yield Race("A 12-megapixel photo, from file to route", 0.1, entrants)
    decoding = process(sys.executable, "-c", "import sys, PIL.Image; PIL.Image.open(sys.argv[1]).load()", photo)
    entrants = {
        "clew": process(COMMAND, "solve", photo, scratch / "solved.png"),
        "a process that only decodes": decoding,
    }
    yield Race("`clew solve` on it, whole process, writing a PNG", 0.1, entrants)
    yield Memory("`clew solve` on it, peak memory", [COMMAND, "solve", photo, scratch / "solved.jpg"], 10**6, "MB", 600)
