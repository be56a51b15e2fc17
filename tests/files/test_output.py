import pytest

import clew
from clew.files.output import whole_file


def test_a_failed_write_harms_nothing_and_leaves_nothing(tmp_path):
    def write_half():
        with whole_file(tmp_path / "out") as file:
            file.write(b"new")
            raise OSError(28, "No space left on device")

    (tmp_path / "out").write_text("old")
    with pytest.raises(clew.BadInput, match="No space left"):
        write_half()
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    with whole_file(tmp_path / "link") as file:
        file.write(b"new")
    assert ((tmp_path / "link").is_symlink(), (tmp_path / "real").read_text()) == (True, "new")
