"""Damaged files of every kind are read and searched, or are refused with one of clew's own errors."""

import io
import os
import random
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import clew

EXAMPLES = Path(__file__).parents[1] / "examples"
ROUNDS = int(os.environ.get("CLEW_FUZZ_ROUNDS", "25"))
SPLINTERS = [*(bytes([code]) for code in b"\0\n\r\t ,;|\"'#%/-+.:[]{}<>&*_09SG\xff"), b"nan", b"inf", b"1e999", b"null"]
SPLINTERS += [b"9" * 20, b"-1", b"true", b"[]", b"{}", b"\n\n", "é█".encode(), "²".encode(), "\u2028".encode()]


def saved(write):
    write(stream := io.BytesIO())
    return stream.getvalue()


TMX = b"""<map version="1.10" tiledversion="1.11.0" orientation="orthogonal" renderorder="right-down" width="3"
height="2" tilewidth="8" tileheight="8" infinite="0" nextlayerid="3" nextobjectid="2">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2"
columns="2"><tile id="1"><properties><property name="cost" type="int" value="4"/></properties></tile></tileset>
<layer id="1" name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer>
<objectgroup id="2" name="Walls"><object id="1" x="8" y="8" width="8" height="8"/></objectgroup></map>"""
TMJ = b"""{"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd", "renderorder": "right-down",
"version": "1.10", "nextobjectid": 1, "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "infinite": true,
"tilesets": [], "layers": [{"type": "tilelayer", "name": "walls", "width": 2, "height": 2, "visible": true,
"opacity": 1, "chunks": [{"x": 0, "y": -2, "width": 2, "height": 2, "data": [0, 1, 0, 0]}]}]}"""
OPTIONS = {"a.asc": {"values": "elevation"}, "level.txt": {"wall": "T", "costs": {"~": 3, "≈": 5}}}
SAMPLES = {
    "words.csv": (EXAMPLES / "trails.csv").read_bytes(),
    "numbers.csv": b"source,target,weight\n1,2,3.5\n2,3,1\n3,1,4\n",
    "blanks.edges": b'# a comment\n1 2 3\n2 "a b" 1\n3 1 4\n',
    "a.gr": b"c a comment\np sp 3 2\na 1 2 5\na 2 3 7\n",
    "a.json": b'{"A": {"B": 4, "C": 1.5}, "B": {"C": 2}, "C": {}}',
    "lists.json": b'{"A": [["B", 4]], "B": [["A", 1]]}',
    "attributes.json": b'{"A": {"B": {"weight": 4}}, "B": {"A": {"weight": 1}}}',
    "a.graphml": saved(lambda to: nx.write_graphml(nx.Graph([(1, 2, {"weight": 3}), (2, 3, {"weight": 1})]), to)),
    "a.map": b"type octile\nheight 2\nwidth 3\nmap\n.T.\nGS.\n",
    "a.yaml": b"image: a.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n",
    "a.asc": b"ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9\n1 2 3\n4 5 -9\n",
    "a.npy": saved(lambda to: np.save(to, np.arange(1, 7, dtype=np.uint8).reshape(2, 3))),
    "a.tmx": TMX,
    "a.tmj": TMJ,
    "level.txt": "S.~T\n.≈#.\n..2G\n".encode(),
    "blocks.maze": b"#####\n#S.2#\n#.#.#\n#..G#\n#####\n",
    "lines.maze": b"+  +--+\n|     |\n+--+  +\n|     |\n+--+  +\n",
    "table.maze": b"1,0,1,1,1\n1,0,0,0,1\n1,1,1,0,1\n",
    "a.png": (EXAMPLES / "maze.png").read_bytes(),
    "a.pbm": b"P1\n5 5\n1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n1 0 0 0 1\n1 0 1 1 1\n",
    "board": b"1 2 3\n4 _ 6\n7 5 8\n",
}


def damaged(content, chance):
    for _ in range(chance.choice([1, 1, 2, 4])):
        at, length = chance.randrange(len(content) + 1), chance.choice([0, 1, 1, 3, 12])
        other = chance.randrange(len(content) + 1)
        patch = chance.choice([b"", chance.choice(SPLINTERS), chance.choice(SPLINTERS), content[other : other + 8]])
        content = content[:at] + patch + content[at + length :]
    return content


def search(path):
    if path.name == "board":
        return clew.route(clew.Puzzle(path.read_text("utf-8", "replace")), timeout=5)
    space = clew.read(path, **OPTIONS.get(path.name, {}))
    ends = space.codec.nodes_at(space.codec.every())
    return clew.route(space, ends[0], ends[-1], timeout=5) if ends else None


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_a_true_route_or_a_clear_error(tmp_path, name):
    Image.new("L", (3, 3), 255).save(tmp_path / "a.pgm")
    path, chance = tmp_path / name, random.Random(name)
    path.write_bytes(SAMPLES[name])
    assert search(path).verify()
    for _ in range(ROUNDS):
        path.write_bytes(damaged(SAMPLES[name], chance))
        try:
            route = search(path)
        except clew.ClewError as error:
            assert "\n" not in str(error)  # noqa: PT017
        else:
            assert route is None or route.verify()
