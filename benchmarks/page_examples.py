"""Make the page's examples, all of which are invented: `python -m benchmarks.page_examples`."""

import math
import tempfile
from itertools import pairwise
from pathlib import Path

import networkx as nx
import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

import clew
from benchmarks.drawn_mazes import draw_maze, squares
from clew.web.files import EXAMPLES

VILLAGES = {
    "Ashby": (0, 5),
    "Brook": (3, 8),
    "Cole": (4, 4),
    "Dale": (2, 1),
    "Elm": (7, 9),
    "Fenn": (8, 5),
    "Glen": (7, 0),
    "Holt": (12, 8),
    "Ivy": (11, 2),
    "Jura": (15, 1),
    "Kirk": (15, 5),
    "Lea": (-2, 8),
}
LANES = "AB5 AC5 AD5 AL4 BL6 BC5 BE5 CD4 CF9 CG6 DG7 EF5 EH6 FH6 FI5 FK8 GI5 HK5 IJ5 IK7 JK4"
STREETS = "Alder Baker Chapel Dyer Elm Forge Glebe Hazel Ivy Juniper Kiln Larch Mill Nettle Orchard Potter Quarry Rope"


def photo():
    drawn = draw_maze(squares(13), 4, side=900, wall=7, margin=70, loops=5, ink=(30, 34, 60), paper=(250, 247, 240))
    page = drawn.image.rotate(-4, Image.Resampling.BICUBIC, expand=True, fillcolor=(186, 146, 104))
    table = Image.new("RGB", (1400, 1040), (186, 146, 104))
    table.paste(page, (220, 40))
    y, x = np.mgrid[:1040, :1400]
    light = 1.02 - 0.3 * np.hypot(x - 500, y - 300) / 1200
    pixels = np.asarray(table.filter(ImageFilter.GaussianBlur(1))) * light[..., None]
    pixels += np.random.default_rng(1).normal(0, 2, (1040, 1400, 1))
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(EXAMPLES / "photo.jpg", quality=70)


def meadow():
    y, x = np.mgrid[:17, :27]
    cells = np.full(y.shape, ".")
    cells[np.hypot((x - 17) / 3.4, (y - 8) / 4.6) < 1] = "3"
    cells[np.hypot((x - 17) / 1.8, (y - 8) / 2.6) < 1] = "9"
    cells[5:12, 10] = cells[5, 7:10] = cells[11, 7:10] = cells[1:3, 20:23] = cells[14:16, 3:6] = "#"
    cells[8, 4], cells[7, 23] = "S", "G"
    (EXAMPLES / "meadow.maze").write_text("".join("".join(row) + "\n" for row in cells))


def villages():
    graph, named = nx.Graph(), {name[0]: name for name in VILLAGES}
    graph.add_nodes_from((name, {"x": x, "y": y}) for name, (x, y) in VILLAGES.items())
    graph.add_weighted_edges_from((named[tail], named[head], int(km)) for tail, head, km in LANES.split())
    nx.write_graphml(graph, EXAMPLES / "villages.graphml")


def hills():
    random = np.random.default_rng(11)
    octaves = [ndimage.gaussian_filter(random.normal(size=(270, 390)), width) * width**2 for width in (4, 9, 18, 36)]
    y, x = np.mgrid[:270, :390]
    massif = np.exp(-(((x - 195 - (y - 135) / 3) / 55) ** 2) - ((y - 150) / 80) ** 2)
    heights = 480 * massif - (7 + 14 * massif) * sum(map(np.abs, octaves))  # folded noise has sharp ridges
    np.save(EXAMPLES / "hills.npy", (heights - heights.min() + 200).astype(np.int16))


def office():
    plan = Image.new("L", (400, 240), 254)
    pen = ImageDraw.Draw(plan)
    walls = [(0, 0, 399, 0), (0, 239, 399, 239), (0, 0, 0, 239), (399, 0, 399, 239), (0, 96, 399, 96)]
    walls += [(0, 140, 300, 140), (110, 0, 110, 96), (250, 0, 250, 96), (130, 140, 130, 239), (300, 140, 300, 239)]
    for wall in walls:
        pen.line(wall, 0, 5)
    for x, y, width in (40, 96, 22), (150, 96, 22), (270, 96, 26), (360, 96, 11), (20, 140, 12), (250, 140, 26):
        pen.rectangle((x, y - 3, x + width, y + 3), 254)
    pen.rectangle((127, 195, 133, 220), 254)
    for desk in (25, 25, 80, 45), (150, 25, 215, 55), (300, 40, 345, 60), (55, 170, 100, 190), (170, 175, 245, 200):
        pen.rectangle(desk, 0)
    for x, y in (335, 170), (370, 205), (200, 118):
        pen.circle((x, y), 7, 0)
    plan.save(EXAMPLES / "office.png")
    fields = "image: office.png", "resolution: 0.05", "origin: [0, 0, 0]", "negate: 0", "occupied_thresh: 0.65"
    (EXAMPLES / "office.yaml").write_text("\n".join([*fields, "free_thresh: 0.196\n"]))


def town():
    """Rings and spokes, with some streets left out, and a river that only the main roads cross."""
    random, rings, spokes = np.random.default_rng(3), 15, 48
    places, ways, names = {}, [], STREETS.split()
    for ring, spoke in np.ndindex(rings, spokes):
        turn = 2 * math.pi * spoke / spokes + 0.025 * ring
        radius = (150 + 105 * ring) * (1 + 0.09 * math.sin(3 * turn) + 0.05 * math.cos(5 * turn + ring / 4))
        places[ring, spoke] = radius * np.array([1.35 * math.cos(turn), math.sin(turn)]) + random.normal(0, 7, 2)
    for spoke in range(spokes):
        line = [(ring, spoke) for ring in range(0 if spoke % 6 == 0 else 2 if spoke % 2 == 0 else 6, rings)]
        ways.append((line, "secondary" if spoke % 6 == 0 else "residential", f"{names[spoke % len(names)]} Street"))
    for ring in range(rings):
        line = [(ring, spoke % spokes) for spoke in range(spokes + 1)]
        ways.append(
            (line, {0: "tertiary", 5: "tertiary", 10: "primary"}.get(ring, "residential"), f"{names[ring]} Ring")
        )
    bank = {key: y > 0.35 * x - 520 + 160 * math.sin(x / 500) for key, (x, y) in places.items()}
    number = {key: place for place, key in enumerate(places, 1)}
    lines = [
        f'<node id="{number[key]}" lat="{47 + y / 111_195:.7f}" lon="{9 + x / 75_835:.7f}"/>'
        for key, (x, y) in places.items()
    ]
    for line, highway, name in ways:
        for tail, head in pairwise(line):
            if highway != "residential" or (bank[tail] == bank[head] and random.random() > 0.1 + 0.012 * tail[0]):
                tags = f'<tag k="highway" v="{highway}"/><tag k="name" v="{name}"/>'
                lines.append(f'<way id="{len(lines)}"><nd ref="{number[tail]}"/><nd ref="{number[head]}"/>{tags}</way>')
    with tempfile.TemporaryDirectory() as folder:
        (osm := Path(folder, "town.osm")).write_text(f'<osm version="0.6">{"".join(lines)}</osm>')
        clew.read(osm).save(EXAMPLES / "town.clew")  # which opens without the extra that reads OpenStreetMap


if __name__ == "__main__":
    for make in photo, meadow, villages, hills, office, town:
        make()
