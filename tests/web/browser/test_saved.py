import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import clew
from clew.web.files import EXAMPLES

MARKUP = "</script><img src=x onerror=alert(1)>"


def test_a_saved_route_is_drawn_and_pans_without_a_network(visit, tmp_path):
    clew.route(["S" + "." * 9 + "G", "." * 11]).save(tmp_path / "route.html")
    with visit((tmp_path / "route.html").as_uri(), offline=True) as tab:
        expect(tab.headline).to_have_text("10 steps")
        x, y = tab.pin("start")
        red, _, blue, _ = tab.colour((x + 20, y))
        assert blue > red + 100
        tab.drag((x + 200, y + 80), (x + 240, y + 130))
        tab.colour((0, 0))
        assert tab.pin("start") == pytest.approx((x + 40, y + 50), abs=0.1)


def test_each_kind_of_result_is_saved(visit, shell, tmp_path):
    expected = {
        ("solve", "photo.jpg"): "pixels",
        ("solve", "meadow.maze", "--explored"): "Expanded",
        ("compare", "meadow.maze"): "Depth-first",
        ("distances", "town.clew", "47,9.01", "--limit", 60): "within 1 min",
        ("tour", "villages.graphml", "Ashby", "Kirk", "Glen"): "Cost",
    }
    for (command, file, *more), words in expected.items():
        assert shell(command, EXAMPLES / file, *more, "-o", "saved.html").err == ""
        with visit((tmp_path / "saved.html").as_uri()) as tab:
            expect(tab.page.locator(".report")).to_contain_text(words)


def test_labels_in_a_saved_file_stay_text(visit, tmp_path):
    clew.route({MARKUP: {"B": 2}}, MARKUP, "B").save(tmp_path / "<b>.html")
    with visit((tmp_path / "<b>.html").as_uri()) as tab:
        expect(tab.page.locator(".passes li").first).to_have_text(MARKUP)
        expect(tab.page).to_have_title("<b> · clew")


def test_a_race_that_is_downloaded_plays_back(tab, visit, tmp_path):
    tab.start("A graph and its queue")
    tab.button("Download").click()
    with tab.page.expect_download() as saving:
        tab.button("HTML").click()
    saving.value.save_as(tmp_path / "race.html")
    with visit((tmp_path / "race.html").as_uri(), reduced_motion="no-preference") as saved:
        expect(saved.page.locator(".story")).to_contain_text(re.compile("Step [2-9]"))


def test_a_space_that_cannot_be_drawn_is_refused(tmp_path):
    with pytest.raises(clew.BadInput, match="flat grids"):
        clew.route(clew.Puzzle("1 2 3 / 4 5 6 / 7 0 8")).save(tmp_path / "puzzle.html")
    assert list(tmp_path.iterdir()) == []


def test_a_saved_plan_plays_tick_by_tick(visit, tmp_path):
    clew.agents(["...", "#.#"], [(0, 0), (0, 2)], [(0, 2), (0, 0)]).save(tmp_path / "plan.html")
    with visit((tmp_path / "plan.html").as_uri()) as tab:
        expect(tab.headline).to_have_text("Cost 7")
        box = tab.canvas.bounding_box()
        siding = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + 45
        before = tab.colour(siding)
        tab.field("Ticks so far").fill("2")
        assert tab.colour(siding) == [0x2F, 0x6D, 0xF6, 255] != before


def test_a_saved_journey_and_its_isochrones_open(visit, tmp_path):
    harbour, when = clew.read(Path(__file__).parents[3] / "examples/harbour"), "2030-05-06 08:00"
    harbour.journeys("mill", "light", depart=when)[0].save(tmp_path / "way.html")
    harbour.distances("mill", depart=when, limit=600).save(tmp_path / "near.html")
    with visit((tmp_path / "way.html").as_uri()) as tab:
        expect(tab.headline).to_have_text("29 min, 1 change")
        expect(tab.page.locator(".itinerary li").last).to_have_text("08:31 Lighthouse")
    with visit((tmp_path / "near.html").as_uri()) as tab:
        expect(tab.headline).to_have_text("2 stops")
        red, _, blue, _ = tab.colour(tab.pin("start"))
        assert red > blue
