"""The styles in which people meet mazes. Each takes a tiling and a seed, and returns a drawing whose route is known."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from benchmarks.drawn_mazes import draw_maze

PAINTS = "tomato", "gold", "skyblue", "orchid", "limegreen", "white"


def scribbled(drawn, scribble):
    image = drawn.image.copy()
    scribble(ImageDraw.Draw(image))
    return replace(drawn, image=image)


def dotted(drawn, colours, radius=6):
    def dots(pen):
        for tile, colour in colours.items():
            pen.circle(drawn.middle_of(tile)[::-1], radius, colour)

    return scribbled(drawn, dots)


def marked(drawn, radius=6):
    return dotted(drawn, {drawn.route[0]: "dodgerblue", drawn.route[-1]: "red"}, radius)


def texture(size, dark, light, grain, seed):
    noise = np.random.default_rng(seed).integers(0, 256, (size[1] // grain, size[0] // grain), np.uint8)
    return ImageOps.colorize(Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC), dark, light)


def gradient(size, one, other):
    return ImageOps.colorize(Image.linear_gradient("L").rotate(90).resize(size), one, other)


def painted(drawn, floor, wall):
    """Give a black and white drawing a picture or a colour for its floor, and another for its walls."""
    floor, wall = (Image.new("RGB", drawn.image.size, p) if isinstance(p, str) else p for p in (floor, wall))
    return drawn.but(lambda image: Image.composite(floor, wall, image.convert("L")))


def cartoon(pen, x, y, radius, paint):
    for turn in range(6):
        pen.circle((x + radius * 0.6 * math.cos(turn), y + radius * 0.6 * math.sin(turn)), radius * 0.4, paint, 0, 2)
    pen.circle((x, y), radius * 0.35, "yellow", 0, 2)


def at_gaps(drawn, scribble):
    """Call `scribble(pen, end, gap, outward)` for the first and the last gap. Points are arrays of x and y."""

    def both(pen):
        for end, (gap, tile) in enumerate(zip(drawn.gaps, (drawn.route[0], drawn.route[-1]), strict=True)):
            outward = np.subtract(gap, drawn.middle_of(tile)[::-1])
            scribble(pen, end, np.array(gap), outward / np.hypot(*outward))

    return scribbled(drawn, both)


def roomy(tiling, seed, **style):
    return draw_maze(tiling, seed, side=620, margin=100, **style)


def cluttered(tiling, seed):
    def clutter(pen):
        for place in range(45, 600, 76):
            for x, y in (place, 45), (place, 575), (45, place), (575, place):
                cartoon(pen, x, y, 36, PAINTS[(x + 2 * y) % len(PAINTS)])

    return scribbled(roomy(tiling, seed), clutter)


def with_figures(tiling, seed):
    return at_gaps(roomy(tiling, seed), lambda pen, end, gap, out: cartoon(pen, *(gap + 30 * out), 34, PAINTS[end]))


def with_words(tiling, seed):
    def word(pen, end, gap, outward):
        pen.text(tuple(gap + 6 * outward), ("START", "FINISH")[end], "black", font_size=15, anchor="mm")

    return at_gaps(roomy(tiling, seed, wall=4), word)


def with_arrows(tiling, seed, colour="black"):
    def arrow(pen, end, gap, outward):
        tail, tip = (gap + 40 * outward, gap - 8 * outward)[:: -1 if end else 1]
        back, side = (tail - tip) / 48, np.array([outward[1], -outward[0]])
        pen.line([tuple(tail), tuple(tip + 10 * back)], colour, 5)
        pen.polygon([tuple(tip), *(tuple(tip + 18 * back + way * side) for way in (-10, 10))], colour)

    return at_gaps(roomy(tiling, seed), arrow)


def with_letters(tiling, seed):
    drawn = draw_maze(tiling, seed, gaps=0, wall=2)

    def letters(pen):
        for tile, letter in (drawn.route[0], "S"), (drawn.route[-1], "F"):
            pen.text(drawn.middle_of(tile)[::-1], letter, "black", font_size=18, anchor="mm", stroke_width=0.4)

    return scribbled(drawn, letters)


def on_ruled_paper(tiling, seed, squared=False):
    paper = Image.new("RGB", (300, 300), "ivory")
    for place in range(5, 300, 11):
        ImageDraw.Draw(paper).line((0, place, 300, place), (150, 180, 220))
        ImageDraw.Draw(paper).line((place, 0, place, 300 * squared), (150, 180, 220))
    return painted(draw_maze(tiling, seed, side=300, margin=20), paper, "#334")


def as_paths(tiling, seed, width=5, path="black", ground="white", rim=None):
    """Draw the corridors themselves, as lines from door to door."""
    drawn, image = draw_maze(tiling, seed, gaps=0), Image.new("RGB", (480, 480), ground)
    pen, middles = ImageDraw.Draw(image), {tile: drawn.middle_of(tile)[::-1] for tile in drawn.doors}
    for colour, broad in [(rim, width + 6)] * bool(rim) + [(path, width)]:
        for tile, door in drawn.doorways:
            pen.line([middles[tile], door], colour, broad)
            pen.circle(middles[tile], broad // 2, colour)
            pen.circle(door, broad // 2, colour)
    return marked(replace(drawn, image=image), max(width // 2, 6))


def hollow(tiling, seed):
    return draw_maze(tiling, seed, wall=9).but(
        lambda image: ImageChops.lighter(image, ImageOps.invert(image.filter(ImageFilter.MaxFilter(5))))
    )


def with_drop_shadow(tiling, seed):
    drawn = draw_maze(tiling, seed, wall=7)
    shadow = ImageChops.offset(drawn.image, 4, 4).filter(ImageFilter.GaussianBlur(2)).convert("L")
    return painted(drawn, ImageOps.colorize(shadow, "#345", "#9bd"), "white")


def in_window(tiling, seed):
    def window(pen):
        pen.rectangle((70, 40, 560, 560), None, "#333", 2)
        pen.rectangle((70, 40, 560, 70), "#246")
        pen.text((80, 46), "Maze  -  File  Edit  View  Help", "white", font_size=16)
        for row in range(20, 600, 18):
            pen.text((4, row), f"line {row} of", "black", font_size=12)

    return scribbled(roomy(tiling, seed), window)


def on_scenery(tiling, seed):
    """A white maze on a busy ground, which comes up to its outer wall."""
    drawn = roomy(tiling, seed)
    inside = Image.fromarray(np.asarray(drawn.tiles) > 0)
    scenery = texture((620, 620), "seagreen", "lightyellow", 25, seed)
    scenery.paste("white", mask=inside)
    return painted(drawn, scenery, "black")


def with_coins(tiling, seed):
    drawn = draw_maze(tiling, seed)
    return dotted(drawn, dict.fromkeys(range(7, len(tiling), 11), "orange"), 5)


def in_tight_frame(tiling, seed):
    """A frame closes the gaps, as the axes of a plot do."""
    drawn = draw_maze(tiling, seed, wall=15)
    return scribbled(drawn, lambda pen: pen.rectangle((22, 22, 457, 457), None, "black", 2))


def on_black(tiling, seed):
    """The gaps are mere notches in a ground of the walls' colour."""
    drawn = draw_maze(tiling, seed, wall=15)
    return scribbled(drawn, lambda pen: pen.rectangle((0, 0, 479, 479), None, "black", 24))


def with_covered_gap(tiling, seed):
    def figure(pen, end, gap, outward):
        if end:
            pen.circle(tuple(gap + 34 * outward), 42, "white", "black", 3)
            pen.text(tuple(gap + 34 * outward), "HOME", "black", font_size=20, anchor="mm")

    return at_gaps(roomy(tiling, seed), figure)


def with_lights(tiling, seed):
    """Blurred patches of colour lie behind the maze, as in a photo."""
    drawn = draw_maze(tiling, seed)
    lights = dotted(drawn.but(lambda _: Image.new("RGB", SIZE, "white")), {23: "orange", 68: "deepskyblue"}, 15)
    return painted(drawn, lights.image.filter(ImageFilter.GaussianBlur(8)), "black")


SIZE = 480, 480
STYLES = {
    "textured ground": lambda *maze: painted(draw_maze(*maze, wall=5), texture(SIZE, "peru", "wheat", 3, 1), "#311"),
    "hedges": lambda *maze: painted(draw_maze(*maze, wall=11), "tan", texture(SIZE, "#020", "yellowgreen", 2, 1)),
    "graded ground": lambda *maze: painted(draw_maze(*maze), gradient(SIZE, "navy", "crimson"), "white"),
    "graded walls": lambda *maze: painted(draw_maze(*maze, wall=5), "white", gradient(SIZE, "gold", "purple")),
    "ruled paper": on_ruled_paper,
    "squared paper": lambda *maze: on_ruled_paper(*maze, squared=True),
    "clutter": cluttered,
    "window": in_window,
    "scenery": on_scenery,
    "figures": with_figures,
    "covered gap": with_covered_gap,
    "tight frame": in_tight_frame,
    "on black": on_black,
    "lights": with_lights,
    "words": with_words,
    "arrows": with_arrows,
    "red arrows": lambda *maze: with_arrows(*maze, "red"),
    "letters": with_letters,
    "grey mark": lambda *maze: dotted(draw_maze(*maze, gaps=0), {1: "darkgrey", len(maze[0]): "red"}, 10),
    "coins": with_coins,
    "hollow walls": hollow,
    "drop shadow": with_drop_shadow,
    "lines as paths": as_paths,
    "paths in a field": lambda *maze: as_paths(*maze, 9, "wheat", "darkolivegreen"),
    "outlined paths": lambda *maze: as_paths(*maze, 13, "white", "white", "black"),
}
