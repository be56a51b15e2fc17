import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw

import clew
from benchmarks.drawn_mazes import draw_maze, squares

DRAWN = draw_maze(squares(8), 1, side=240)
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (120, 160, 3), np.uint8))


@pytest.mark.parametrize("name", ["a.gif", "a.bmp", "a.webp", "a.tiff", "a.tga", "a.pcx"])
def test_any_format_is_read(read, name):
    assert DRAWN.is_solved_by(clew.route(read(DRAWN.image, name)))


def test_nodes_are_pixels_of_the_picture_as_a_viewer_turns_it(read):
    exif = Image.Exif()
    exif[0x0112] = 6
    upright = DRAWN.image.crop((0, 0, 240, 225))
    maze = read(upright.transpose(Image.Transpose.ROTATE_90), "a.jpg", {"exif": exif})
    assert maze.picture().size == upright.size
    assert DRAWN.is_solved_by(clew.route(maze))


def test_transparent_background_is_read_as_white(read):
    image = Image.new("RGBA", DRAWN.image.size)
    image.putalpha(DRAWN.image.convert("L").point(lambda grey: 255 - grey))
    maze = read(image)
    assert DRAWN.is_solved_by(clew.route(maze))
    assert maze.picture().tobytes() == DRAWN.image.tobytes()


def test_huge_picture_is_refused_by_its_header(tmp_path):
    Image.new("1", (8, 8)).save(tmp_path / "huge.png")
    content = bytearray((tmp_path / "huge.png").read_bytes())
    content[16:24] = struct.pack(">II", 40_000, 40_000)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    (tmp_path / "huge.png").write_bytes(content)
    with pytest.raises(clew.BadInput, match="40,000 x 40,000 pixels, and the limit is 1,000 megapixels"):
        clew.read(tmp_path / "huge.png")


def test_pillows_own_limit_is_left_as_it_was(read, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 20_000)
    assert DRAWN.is_solved_by(clew.route(read(DRAWN.image)))
    assert Image.MAX_IMAGE_PIXELS == 20_000


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
@pytest.mark.parametrize(("share", "complaint"), [(0, "empty"), (0.002, "not a"), (0.6, "not a whole picture")])
def test_truncated_file_is_refused(tmp_path, name, share, complaint):
    DRAWN.image.save(path := tmp_path / name)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(clew.BadInput, match=complaint):
        clew.read(path)


def a_disc():
    image = Image.new("RGB", (200, 200), "skyblue")
    ImageDraw.Draw(image).ellipse((50, 50, 150, 150), "brown")
    return image


@pytest.mark.parametrize(
    "image",
    [
        Image.new("L", (90, 90), 255),
        Image.new("1", (1, 1)),
        NOISE,
        NOISE.convert("1"),
        NOISE.resize((320, 240)),
        a_disc(),
    ],
    ids=["blank", "one pixel", "noise", "black and white noise", "clouds", "disc"],
)
def test_picture_of_something_else_is_refused(read, image):
    with pytest.raises(clew.BadInput, match="no maze"):
        clew.route(read(image))


def test_heic_from_a_phone_is_read(tmp_path):
    drawn = draw_maze(squares(6), 1, side=240)
    pillow_heif.from_pillow(drawn.image).save(tmp_path / "photo.heic")
    assert drawn.is_solved_by(clew.route(clew.read(tmp_path / "photo.heic")))


def test_page_of_a_pdf_is_chosen_and_not_guessed(tmp_path):
    drawn, book = draw_maze(squares(6), 1), tmp_path / "book.pdf"
    Image.new("RGB", (480, 480), "white").save(book, save_all=True, append_images=[drawn.image])
    assert drawn.is_solved_by(np.asarray(clew.route(clew.read(book, page=2))) // 5)
    for page in None, 3:
        with pytest.raises(clew.BadInput, match="it has 2 pages; choose one"):
            clew.read(book, page=page)


@pytest.mark.parametrize(
    ("name", "start"), [("cut.pdf", b"%PDF-1.4 and no more"), ("cut.heic", b"\0\0\0\x18ftypheic" + bytes(40))]
)
def test_damaged_pdf_or_heic_is_refused(tmp_path, name, start):
    (tmp_path / name).write_bytes(start)
    with pytest.raises(clew.BadInput, match="it is not a"):
        clew.read(tmp_path / name)
