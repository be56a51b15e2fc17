"""Mazes with known routes, drawn on any tiling and then spoiled as cameras and scanners spoil them."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFilter


def squares(n):
    return [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for y in range(n) for x in range(n)]


def hexagons(n):
    corners = [(math.cos(turn * math.pi / 3), math.sin(turn * math.pi / 3)) for turn in range(6)]
    centres = [(1.5 * x, math.sqrt(3) * (y + x % 2 / 2)) for y in range(n) for x in range(n)]
    return [[(x + dx, y + dy) for dx, dy in corners] for x, y in centres]


def triangles(n):
    def at(row, place):
        return place - row / 2, row * math.sqrt(3) / 2

    upright = [[at(y, x), at(y + 1, x), at(y + 1, x + 1)] for y in range(n) for x in range(y + 1)]
    return [[at(y, x), at(y, x + 1), at(y + 1, x + 1)] for y in range(n) for x in range(y)] + upright


def rings(n):
    def arc(radius, sector, sectors, parts):
        angles = (2 * math.pi * (sector + part / parts) / sectors for part in range(parts + 1))
        return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]

    counts = {ring: 6 * 2 ** int(math.log2(ring)) for ring in range(2, n + 2)}
    tiles = [arc(2, 0, 1, counts[2])[:-1]]
    for ring in range(2, n + 1):
        for sector in range(counts[ring]):
            outer = arc(ring + 1, sector, counts[ring], counts[ring + 1] // counts[ring])
            tiles.append(arc(ring, sector, counts[ring], 1) + outer[::-1])
    return tiles


@dataclass
class Drawn:
    """A picture, the tile that each pixel lies in (0 for none), and the tiles of the route."""

    image: Image.Image
    tiles: Image.Image
    route: list[int]
    doors: dict[int, set[int]]
    gaps: list  # the x and y of each gap, as drawn before any spoiling
    doorways: list  # a tile, and the x and y of one of its doors

    def tiles_along(self, pixels):
        passed = np.asarray(self.tiles)[tuple(np.asarray(pixels).T)].tolist()
        passed = [tile for tile, _ in groupby(passed)]
        return passed[passed[0] == 0 : len(passed) - (passed[-1] == 0)]

    def is_solved_by(self, pixels):
        """Whether a route passes just the right tiles, in order, from either end."""
        return self.tiles_along(pixels) in (self.route, self.route[::-1])

    def middle_of(self, tile):
        return tuple(np.argwhere(np.asarray(self.tiles) == tile).mean(axis=0).round().astype(int).tolist())

    def but(self, change):
        return replace(self, image=change(self.image))

    def rotated(self, degrees, fill="white"):
        image = self.image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=fill)
        return replace(self, image=image, tiles=self.tiles.rotate(degrees, expand=True))

    def photographed(self, size, seed, slant=0.3, table=(120, 80, 50)):
        """Lay the page on a table, look at it askew, and add shade, blur and grain."""
        across = 1.25 * self.image.width / min(size)
        shift = (self.image.width - across * size[0]) / 2
        view = (across * 1.1, 0.1 * across, shift - 0.05 * across * size[1], -0.05 * across, across * (1 + slant / 2))
        view += (-0.08 * self.image.height, 0, slant / size[1])
        image = self.image.transform(
            size, Image.Transform.PERSPECTIVE, view, Image.Resampling.BILINEAR, fillcolor=table
        )
        pixels = np.array(image.filter(ImageFilter.GaussianBlur(size[0] / 1500)))
        random = np.random.default_rng(seed)
        light = np.linspace(0.4, 0.95, size[0])[:, None] * (1, 0.95, 0.85)
        for row in pixels:
            row[:] = (row * light + random.normal(0, 4, (size[0], 1))).clip(0, 255)
        tiles = self.tiles.transform(size, Image.Transform.PERSPECTIVE, view)
        return replace(self, image=Image.fromarray(pixels), tiles=tiles)


def draw_maze(tiling, seed, *, side=480, wall=3, margin=30, gaps=2, loops=0, ink="black", paper="white"):
    """Dig a maze with gaps at the top and bottom. With one gap, the route ends in the first tile."""
    corners = np.concatenate(tiling)
    low, scale = corners.min(axis=0), (side - 2 * margin - 1) / np.ptp(corners, axis=0).max()
    shapes = [[tuple(p) for p in np.round((np.array(tile) - low) * scale + margin + 1e-6).tolist()] for tile in tiling]
    beside = defaultdict(list)
    for tile, shape in enumerate(shapes, 1):
        for edge in pairwise([*shape, shape[0]]):
            beside[tuple(sorted(edge))].append(tile)
    outer = sorted((edge for edge in beside if len(beside[edge]) == 1), key=lambda e: (e[0][1] + e[1][1], e))
    mouths = [outer[1], outer[-2], outer[len(outer) // 2]][:gaps]
    opened, doors = _dig(beside, np.random.default_rng(seed), loops)
    image, tiles = Image.new("RGB", (side, side), paper), Image.new("I", (side, side))
    for tile, shape in enumerate(shapes, 1):
        ImageDraw.Draw(tiles).polygon(shape, tile)
    pen, reach = ImageDraw.Draw(image), (wall - 1) / 2
    for edge in sorted(beside.keys() - opened - set(mouths)):
        colour = ink(edge[0]) if callable(ink) else ink
        pen.line(edge, colour, wall)
        for x, y in edge:
            pen.rectangle((x - reach, y - reach, x + reach, y + reach), colour)
    ends = [*(beside[mouth][0] for mouth in mouths), 1, len(tiling)]
    doorways = [(tile, tuple(np.mean(edge, axis=0))) for edge in sorted(opened) for tile in beside[edge]]
    return Drawn(image, tiles, _shortest(doors, *ends[:2]), doors, [np.mean(edge, axis=0) for edge in mouths], doorways)


def _dig(beside, random, loops):
    """Kruskal's method, and then a few more doors."""
    inner = [edge for edge in beside if len(beside[edge]) == 2]
    part = {tile: {tile} for tiles in beside.values() for tile in tiles}
    opened, doors = set(), defaultdict(set)
    for place in random.permutation(len(inner)):
        one, other = beside[inner[place]]
        if part[one] is part[other] and (loops := loops - 1) < 0:
            continue
        joined = part[one] | part[other]
        part.update(dict.fromkeys(joined, joined))
        opened.add(inner[place])
        doors[one].add(other)
        doors[other].add(one)
    return opened, doors


def _shortest(doors, start, goal):
    ways, frontier = {start: [start]}, deque([start])
    while goal not in ways:
        here = frontier.popleft()
        for there in sorted(doors[here] - ways.keys()):
            ways[there] = [*ways[here], there]
            frontier.append(there)
    return ways[goal]
