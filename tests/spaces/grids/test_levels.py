import base64
import json
import math
import zlib

import numpy as np
import pytest

import clew
from tests.test_damaged_files import TMJ

INF = math.inf
GROUND = [[1, 2, 1], [1, 3 | 1 << 31, 1], [1, 1, 0]]  # grass, swamp, a flipped rock, and a place with no tile
TILES = """<tile id="1" type="Swamp"><properties><property name="cost" type="int" value="4"/></properties></tile>
<tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>"""


def layer(name, rows, packed=False):
    text = ",".join(map(str, np.ravel(rows)))
    if packed:
        text = base64.b64encode(zlib.compress(np.array(rows, "<u4").tobytes())).decode()
    coding = 'encoding="base64" compression="zlib"' if packed else 'encoding="csv"'
    return f'<layer id="1" name="{name}" width="3" height="3"><data {coding}>{text}</data></layer>'


def tmx(folder, layers, tiles=TILES, orientation='"orthogonal"', infinite=0):
    (folder / "level.tmx").write_text(
        f'<map version="1.10" tiledversion="1.11.0" orientation={orientation} renderorder="right-down" width="3" '
        f'height="3" tilewidth="16" tileheight="16" infinite="{infinite}" nextlayerid="9" nextobjectid="9">'
        f'<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2">{tiles}</tileset>'
        f"{layers}</map>"
    )
    return folder / "level.tmx"


def test_a_legend_prices_characters_and_numbered_tiles():
    expected = [[1, 2.5, INF], [INF, 7, INF]]
    text = clew.Grid([".~T", "#s^"], wall=["T"], costs={"~": 2.5, "^": INF, "s": 7})
    tiles = clew.Grid([[0, 1, 8], [9, 2, 3]], wall={8, 9}, costs={0: 1, 1: 2.5, 2: 7, 3: INF})
    assert (text.costs.tolist(), tiles.costs.tolist(), text.start) == (expected, expected, None)
    assert text.with_cells({(0, 0): "~", (0, 1): "T"}).costs[0].tolist() == [2.5, INF, INF]
    assert clew.Grid([[0, 1, 2]], wall=(1, 2)).costs.tolist() == [[1, INF, INF]]


@pytest.mark.parametrize(
    ("cells", "costs", "message"),
    [([[1, 5]], {1: 2}, r"\(0, 1\) holds 5"), (["~"], {"~": -1}, "above 0"), (["~"], {"~~": 1}, "one character")],
)
def test_a_bad_legend_is_named(cells, costs, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.Grid(cells, costs=costs)


@pytest.mark.parametrize("packed", [False, True])
def test_a_tiled_map_is_read_by_tile_properties_and_layers(tmp_path, packed):
    path = tmx(tmp_path, layer("Ground", GROUND, packed) + layer("Trees", [[0, 0, 4], [0] * 3, [0] * 3], packed))
    assert clew.read(path).costs.tolist() == [[1, 4, 1], [1, INF, 1], [1, 1, INF]]
    assert clew.read(path).notes == ("took 'collides' for walls", "places with no tile are walls")
    assert clew.read(path, wall="trees", costs={"swamp": 9}).costs.tolist() == [[1, 9, INF], [1, 1, 1], [1, 1, INF]]
    with pytest.raises(clew.BadInput, match="did you mean 'trees'"):
        clew.read(path, wall="tree")


def test_rectangles_in_a_group_are_walls(tmp_path):
    box = '<objectgroup id="3" name="Boxes"><object id="1" x="16" y="20" width="32" height="4"/></objectgroup>'
    path = tmx(tmp_path, layer("Floor", [[1] * 3] * 3) + f'<group id="2" name="Collision">{box}</group>', "")
    assert np.argwhere(~clew.read(path).open).tolist() == [[1, 1], [1, 2]]


def test_an_infinite_map_begins_at_its_first_chunk(tmp_path):
    chunks = "".join(f'<chunk x="{x}" y="0" width="2" height="2">1,0,0,0</chunk>' for x in (-2, 0))
    walls = f'<layer id="1" name="Walls" width="3" height="3"><data encoding="csv">{chunks}</data></layer>'
    grid = clew.read(tmx(tmp_path, walls, "", infinite=1))
    assert (grid.open.tolist(), grid.notes[-1]) == (
        [[False, True, False, True], [True] * 4],
        "the first cell is the tile at x = -2, y = 0",
    )


@pytest.mark.parametrize(("axis", "index", "layout"), [("y", "odd", "odd-r"), ("x", "even", "even-q")])
def test_a_hexagonal_map_in_json_has_its_layout(tmp_path, axis, index, layout):
    size = {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "staggeraxis": axis, "staggerindex": index}
    walls = {
        "type": "tilelayer",
        "name": "walls",
        "data": [0, 1],
        "width": 2,
        "height": 1,
        "visible": True,
        "opacity": 1,
    }
    head = {"orientation": "hexagonal", "renderorder": "right-down", "version": "1.10", "nextobjectid": 1}
    (tmp_path / "a.tmj").write_text(json.dumps(size | head | {"tilesets": [], "layers": [walls]}))
    grid = clew.read(tmp_path / "a.tmj")
    assert (grid.hex, grid.open.tolist()) == (layout, [[True, False]])


@pytest.mark.parametrize(
    ("layers", "orientation", "message"),
    [
        (layer("Ground", GROUND), '"orthogonal"', "say which layers or tiles are walls.*'ground'"),
        (layer("Walls", GROUND), '"staggered"', "orthogonal, isometric and hexagonal"),
        (layer("Walls", [1, 1]), '"orthogonal"', "a tile for each place"),
        ("<layer", '"orthogonal"', "not a Tiled map"),
    ],
)
def test_a_doubtful_tiled_map_is_refused(tmp_path, layers, orientation, message):
    with pytest.raises(clew.BadInput, match=message):
        clew.read(tmx(tmp_path, layers, "", orientation))


def test_a_tile_with_a_collision_shape_is_a_wall(tmp_path):
    shape = '<tile id="1"><objectgroup id="2"><object id="1" x="0" y="0" width="9" height="9"/></objectgroup></tile>'
    assert np.argwhere(~clew.read(tmx(tmp_path, layer("Ground", [1, 2] + [1] * 7), shape)).open).tolist() == [[0, 1]]


def test_a_tiled_map_may_end_in_json(tmp_path):
    (tmp_path / "a.json").write_bytes(TMJ)
    assert clew.read(tmp_path / "a.json").hex == "odd-r"


@pytest.mark.parametrize("tiles", [b"[0, 1, 0]", b"[0, null, 0, 0]", b"[0, 1.5, 0, 0]", b"[0, -1, 0, 0]", b"[[1]]"])
def test_a_damaged_chunk_is_refused(tmp_path, tiles):
    (tmp_path / "a.tmj").write_bytes(TMJ.replace(b"[0, 1, 0, 0]", tiles))
    with pytest.raises(clew.BadInput, match="the layer 'walls'"):
        clew.read(tmp_path / "a.tmj")


def test_a_level_without_its_legend_asks_for_one(tmp_path):
    (tmp_path / "level.txt").write_text("S~T.\n.~WG\n")
    with pytest.raises(clew.BadInput, match=r"holds '~'.*costs="):
        clew.read(tmp_path / "level.txt")


def test_blanks_after_a_row_of_a_level_are_no_floor(tmp_path):
    (tmp_path / "level.txt").write_text("S~  \n## \n.G \n")
    assert clew.read(tmp_path / "level.txt", costs={"~": 2}).shape == (3, 2)


def test_the_command_takes_legends_and_ways_to_move(shell, tmp_path):
    (tmp_path / "level.txt").write_text("S~T.\n.~WG\n")
    line = "route level.txt --json --wall T --wall W --costs ~=3 --link 1,0 3,0 2"
    costs = [json.loads(shell(f"{line} {more}").out)["cost"] for more in ("", "--hex odd-r", "--diagonal-cost 1")]
    assert costs == [5, 5, 5]
    assert "moved the goal 2,0" in shell(f"{line} 0,0 2,0 --snap").out
    assert "such as '~=3'" in shell("route level.txt --costs 3").err
