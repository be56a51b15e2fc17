import gzip
import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from clew.web import limits
from clew.web.files import EXAMPLES

OFFICE, PLAN = ((EXAMPLES / name).read_bytes() for name in ("office.yaml", "office.png"))
MAZE = b"#S###\n#...#\n###G#\n"


def refusal(client, source):
    reply = client.ask("scene", source)
    assert reply.status == 400
    return reply.json["error"]


def test_an_uploaded_robot_map_reads_only_the_picture_that_came_with_it(client, tmp_path):
    Image.new("L", (7, 7), 255).save(tmp_path / "office.png")
    naming = OFFICE.replace(b"office.png", bytes(tmp_path / "office.png"))
    alone = refusal(client, client.source({"office.yaml": naming}))
    assert alone == "office.yaml: choose it together with its picture, 'office.png'"
    together = client.source({"office.png": PLAN, "office.yaml": naming})
    assert client.ask("scene", together).json["size"] == [400, 240]


def test_a_robot_map_that_the_command_was_given_finds_its_own_picture(serve):
    with serve(EXAMPLES / "office.yaml") as client:
        assert client.ask("scene", {"files": [client.send("given").json["key"]]}).json["size"] == [400, 240]


def test_an_uploaded_raster_cannot_lead_to_another_file(client, tmp_path):
    (other := tmp_path / "other.asc").write_text("ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1\n")
    band = f"<SimpleSource><SourceFilename>{other}</SourceFilename></SimpleSource>"
    virtual = f'<VRTDataset rasterXSize="2" rasterYSize="1"><VRTRasterBand band="1">{band}</VRTRasterBand></VRTDataset>'
    assert client.ask("scene", client.source({"a.asc": other.read_bytes()}, values="cost")).status == 200
    for name in "a.tif", "a.asc":
        assert refusal(client, client.source({name: virtual}, values="cost"))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("N00E000.hgt", bytes(2 * 1201**2))
        archive.writestr("N00E000.hgt.msk", virtual)
    assert "one .hgt file and nothing else" in refusal(client, client.source({"N00E000.hgt.zip": packed.getvalue()}))


def test_options_and_keys_cannot_name_a_file(client, tmp_path):
    (table := tmp_path / "nodes.csv").write_text("id,name\nA,Ash\nB,Beech\n")
    assert "does not offer 'nodes'" in refusal(client, client.source({"a.csv": "from,to\nA,B\n"}, nodes=str(table)))
    assert "does not offer 'kind'" in refusal(client, client.source({"a.csv": "from,to\nA,B\n"}, kind="ros"))
    assert "no longer holds" in refusal(client, {"files": [str(table)]})


def test_an_uploaded_tiled_map_is_not_read(client):
    assert "names other files" in refusal(client, client.source({"level.tmx": '<map><tileset source="a.tsx"/></map>'}))


def test_a_table_that_could_be_a_grid_is_asked_about(client):
    table = {"costs.csv": "1,2,3,4,5\n" * 4}
    assert "--kind array" in refusal(client, client.source(table))
    assert "kind" in [setting["name"] for setting in client.ask("settings", client.source(table)).json["settings"]]
    assert client.ask("scene", client.source(table, kind="array")).json["size"] == [5, 4]


def test_a_table_of_nodes_goes_with_its_edges_in_either_order(client):
    files = {"nodes.csv": "id,name,x,y\n1,Ash,0,0\n2,Beech,3,1\n", "lines.csv": "from,to\n1,2\n"}
    for order in files, dict(reversed(files.items())):
        assert client.ask("scene", client.source(order)).json["layers"][0]["labels"] == ["Ash", "Beech"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("../../up.txt", "up.txt"), ("C:\\maps\\m.txt", "m.txt"), ("..", "file"), ("a\0\n.txt", "a.txt")],
)
def test_a_name_is_only_a_name(client, name, shown):
    assert client.ask("scene", client.source({name: MAZE})).json["name"] == shown


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("empty.png", b""),
        ("cut.png", PLAN[:200]),
        ("noise.bin", bytes(range(256))),
        ("feed.zip", b"PK"),
        ("a.yaml", b"[1"),
        ("a.csv.gz", b"no"),
        ("a.npy", b"\x93NUMPY"),
        ("a.osm", b"<osm>"),
        ("a.clew", b"\x89clew"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_it_and_no_folder(client, name, content):
    message = refusal(client, client.source({name: content}))
    assert message.startswith(f"{name}: ")
    assert "\n" not in message
    assert "clew-" not in message


def test_a_space_that_cannot_be_shown_is_refused(client):
    assert "no nodes" in refusal(client, client.source({"empty.json": "{}"}))
    np.save(stream := io.BytesIO(), np.ones((2, 2, 2)))
    assert "flat grids" in refusal(client, client.source({"cube.npy": stream.getvalue()}))


def test_too_large_an_upload_is_refused_however_it_is_sent(client, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD", 1 << 20)
    large = b"#" * (limits.UPLOAD + 1)
    for body in large, iter([large]):
        assert "takes up to 1 MB" in client.send("files?name=a.txt", body).json["error"]
    assert "unpacked: the page takes up to 1 MB" in refusal(client, client.source({"a.txt.gz": gzip.compress(large)}))


def test_too_large_a_space_is_refused_before_it_is_made(client, monkeypatch):
    assert "the page takes up to 50,000,000" in refusal(client, {"recipe": {"width": 10**6, "height": 10**6}})
    monkeypatch.setattr(limits, "PIXELS", 1000)
    assert "96,000 pixels are too many" in refusal(client, client.source({"a.png": PLAN}))


def test_the_upload_that_was_used_longest_ago_makes_room(client, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS", 2)
    first, second = client.upload("1.txt", MAZE), client.upload("2.txt", MAZE)
    client.send(f"files/{first}")
    client.upload("3.txt", MAZE)
    assert [client.send(f"files/{key}").status for key in (first, second)] == [200, 400]
