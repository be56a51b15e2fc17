import re
from itertools import count
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest

import clew

TOWN = Path(__file__).parents[3] / "examples" / "town.osm"


class Sketch:
    """A map drawn with letters, each a node. A column or a row is 0.001 degrees, and `ways` are words of them."""

    def __init__(self, path, drawing, ways, rules=(), barriers=None, origin=(0, 0)):
        self.path, self.at = path, {}
        for row, line in enumerate(drawing.split("/")):
            for column, letter in enumerate(line):
                east = (origin[1] + column / 1000 + 180) % 360 - 180
                self.at[letter] = round(origin[0] - row / 1000, 7), round(east, 7)
        self.at.pop(" ", None)
        way_id = {word: number for number, word in enumerate(ways, 1)}
        lines = ['<osm version="0.6">']
        for letter, (north, east) in sorted(self.at.items()):
            tags = self.tags((barriers or {}).get(letter, ""))
            lines.append(f'<node id="{ord(letter)}" lat="{north}" lon="{east}">{tags}</node>')
        for word, tags in ways.items():
            tags = tags if re.search("highway=|route=|man_made=|railway=", tags) else f"highway=residential {tags}"
            nodes = "".join(f'<nd ref="{ord(letter)}"/>' for letter in word)
            lines.append(f'<way id="{way_id[word]}">{nodes}{self.tags(tags)}</way>')
        for number, (members, tags) in enumerate(rules, 1):
            words = members.split()
            lines.append(f'<relation id="{number}">')
            for word, role in zip(words, ["from", *["via"] * (len(words) - 2), "to"], strict=True):
                kind, ref = ("node", ord(word)) if len(word) == 1 else ("way", way_id.get(word, 999))
                lines.append(f'<member type="{kind}" ref="{ref}" role="{role}"/>')
            lines.append(self.tags(tags if "type=" in tags else f"type=restriction {tags}") + "</relation>")
        path.write_text("\n".join([*lines, "</osm>"]), encoding="utf-8")

    @staticmethod
    def tags(text):
        pairs = (tag.replace("~", " ").split("=", 1) for tag in text.split())
        return "".join(f"<tag k={quoteattr(key)} v={quoteattr(value)}/>" for key, value in pairs)

    def point(self, name):
        """Return a node or, for two letters, the point a quarter of the way from one to the other."""
        return tuple(
            round(0.75 * one + 0.25 * other, 7) for one, other in zip(self.at[name[0]], self.at[name[-1]], strict=True)
        )

    def route(self, start, goal, travel="car", weight="time", snap=1, **options):
        roads = clew.read(self.path, travel=travel, weight=weight, snap=snap)
        return clew.route(roads, self.point(start), self.point(goal), **options)

    def way(self, start, goal, travel="car", **options):
        """Return the nodes that the best route passes, or None."""
        try:
            line = self.route(start, goal, travel, **options).geometry
        except clew.NoRoute:
            return None
        letters = {point: letter for letter, point in self.at.items()}
        return "".join(letters.get(point, "") for point in line)


@pytest.fixture(scope="session")
def sketch(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("maps"), count()
    return lambda *parts, **more: Sketch(folder / f"{next(numbers)}.osm", *parts, **more)


@pytest.fixture(scope="session")
def town():
    return clew.read(TOWN)
