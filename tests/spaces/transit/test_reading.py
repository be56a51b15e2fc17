import shutil
import zipfile

import pytest

import clew
from clew.files import batches
from clew.spaces.transit import days, folders, streets
from tests.spaces.transit.conftest import HARBOUR
from tests.spaces.transit.feeds import simple

QUESTIONS = (
    ("mill", "light", "2030-05-06 08:00"),
    ("praca", "light", "2030-05-06 23:59"),
    ("mill", "island", "2030-12-25 08:00"),
)


def answers(transit):
    return [found.to_json() for *ends, when in QUESTIONS for found in transit.journeys(*ends, depart=when)]


def upside_down_and_twice(text):
    header, *lines = text.splitlines(keepends=True)
    return "".join([header, *lines[::-1], *lines])


@pytest.fixture
def edited(tmp_path):
    def edit(name, old, new):
        folder = shutil.copytree(HARBOUR, tmp_path / "feed")
        text = (folder / name).read_text(encoding="utf-8")
        assert old in text
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
        return folder

    return edit


@pytest.mark.parametrize(
    ("spoil", "encoding"),
    [
        (lambda text: text.replace("\n", "\r\n"), "utf-8-sig"),
        (upside_down_and_twice, "utf-8"),
        (lambda text: text.replace(",0", ", 0").replace(" 06:", " 6:").replace(",", " ,") + "\n,,\n", "cp1252"),
        (lambda text: "Export\n\n" + text.replace(",", ";").replace(".", ",").replace("_id", "_ID"), "utf-16"),
        (
            lambda text: text.replace("24:05", "00:05").replace("24:20", "00:20").replace("20301225", "2030-12-25"),
            "utf-8",
        ),
    ],
)
def test_an_untidy_zip_gives_the_same_journeys(harbour, tmp_path, monkeypatch, spoil, encoding):
    monkeypatch.setattr(batches, "BATCH", 400)
    with zipfile.ZipFile(tmp_path / "FEED.ZIP", "w") as archive:
        for file in HARBOUR.iterdir():
            archive.writestr(f"export/{file.name.title()}", spoil(file.read_text(encoding="utf-8")).encode(encoding))
            archive.writestr(f"__MACOSX/export/._{file.name}", b"\0\5\26\7")
    assert answers(clew.read(tmp_path / "FEED.ZIP")) == answers(harbour)


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("stop_times.txt", "stop_sequence", "order", "no column 'stop_sequence'"),
        ("stop_times.txt", "arrival_time,departure_time", "a,b", "no column 'arrival_time'"),
        ("stops.txt", "stop_lat", "latitude", "no stop has both a stop_lat"),
        ("agency.txt", "Lisbon", "Lisboa", "did you mean 'Europe/Lisbon'"),
    ],
)
def test_a_fault_is_named_with_its_file(edited, name, old, new, fault):
    with pytest.raises(clew.BadInput, match=f"{name}: .*{fault}"):
        clew.read(edited(name, old, new))


def test_a_missing_table_is_named(tmp_path):
    shutil.copytree(HARBOUR, tmp_path / "feed", ignore=shutil.ignore_patterns("trips.*", "calendar*"))
    with pytest.raises(clew.BadInput, match=r"needs trips\.txt and calendar\.txt or calendar_dates\.txt"):
        clew.read(tmp_path / "feed")


def test_a_zip_that_is_too_large_or_cut_short_is_refused(tmp_path, monkeypatch):
    archive = tmp_path / "feed.zip"
    shutil.make_archive(tmp_path / "feed", "zip", HARBOUR)
    monkeypatch.setattr(folders, "MOST_UNPACKED", 1000)
    with pytest.raises(clew.BadInput, match="its tables unpack to"):
        clew.read(archive)
    archive.write_bytes(archive.read_bytes()[:900])
    with pytest.raises(clew.BadInput, match="cut short"):
        clew.read(archive)


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA])
def test_a_damaged_table_in_a_zip_is_named(tmp_path, method):
    path = tmp_path / "feed.zip"
    with zipfile.ZipFile(path, "w", method) as archive:
        for file in HARBOUR.iterdir():
            archive.write(file, file.name)
        start = archive.getinfo("stops.txt").header_offset + 60
    whole = path.read_bytes()
    path.write_bytes(whole[:start] + b"?" * 20 + whole[start + 20 :])
    with pytest.raises(clew.BadInput, match=r"stops\.txt is cut short or damaged"):
        clew.read(path)


def test_rules_that_pair_every_trip_with_every_other_count_toward_the_limit(read, monkeypatch):
    monkeypatch.setattr(streets, "MOST_PAIRS", 100)
    trips = {f"t{minute}": f"A 08:{minute}, B 09:{minute}, C 10:{minute}" for minute in range(10, 30)}
    rules = [("B", "B", 1, "", "", "", *named) for trip in trips for named in ((trip, ""), ("", trip))]
    with pytest.raises(clew.BadInput, match="over 100 ways to change"):
        read(simple(trips, *rules)).journeys("A", "C", depart="2030-05-06 08:00")


def test_frequencies_that_swell_past_the_limit_are_refused(edited, monkeypatch):
    monkeypatch.setattr(days, "MOST_CALLS", 100_000)
    with pytest.raises(clew.BadInput, match="over 100,000 stop times"):
        answers(clew.read(edited("frequencies.txt", ",600,", ",1,")))


@pytest.mark.parametrize(("distances", "expected"), [((0, 1, 4), "08:10"), (("", 1, 4), "08:20"), ((0, 9, 4), "08:20")])
def test_a_blank_time_is_shared_by_distance_where_that_makes_sense(read, distances, expected):
    feed = simple({"t": "A 08:00, B, C 08:40"})
    for row, distance in zip(feed["stop_times"], distances, strict=True):
        row["shape_dist_traveled"] = distance
    assert f"{read(feed).journeys('A', 'B', depart='2030-05-06 07:00')[0].arrival:%H:%M}" == expected


@pytest.mark.parametrize(("lat", "expected"), [("40.1775", "08:35"), ("", "08:20")])
def test_an_express_takes_most_of_its_time_over_its_longest_hop(read, lat, expected):
    feed = simple({"t": "A 08:00, B, C 08:40"})
    feed["stops"][1] |= {"stop_lat": lat, "stop_lon": lat and "-74"}
    assert f"{read(feed).journeys('A', 'B', depart='2030-05-06 07:00')[0].arrival:%H:%M}" == expected
