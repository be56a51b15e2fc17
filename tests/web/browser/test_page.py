import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import clew
from clew.web.files import EXAMPLES

MAZE = b"#S#####\n#.....#\n#####G#\n"
MARKUP = "<img src=x onerror=alert(1)>"


def between(one, other, share=0.5):
    return tuple(np.add(one, np.subtract(other, one) * share).tolist())


def test_every_example_opens_with_an_answer_and_its_code(tab):
    expect(tab.page.locator(".card canvas.drawn")).to_have_count(6)
    for card in tab.page.locator(".card").all():
        card.click()
        tab.settle()
        expect(tab.page.locator(".report .good").first).to_be_visible()
        expect(tab.page.locator("code")).to_contain_text("(space, start, goal")
        tab.page.go_back()


def test_the_route_follows_the_brush_and_the_work_survives_undo_redo_and_reload(tab):
    tab.start("Draw on a blank grid")
    expect(tab.headline).to_have_text("24 steps")
    x, y = between(tab.pin("start"), tab.pin("goal"))
    red, _, blue, _ = tab.colour((x, y))
    assert min(red, blue) > 100  # the middle of the route is purple
    tab.drag((x, y - 46), (x, y + 46), release=False)
    expect(tab.headline).to_have_text("30 steps")
    tab.page.mouse.up()
    tab.page.keyboard.press("Control+z")
    expect(tab.headline).to_have_text("24 steps")
    tab.page.reload()
    tab.button("Redo").click()
    expect(tab.headline).to_have_text("30 steps")
    assert max(tab.colour((x, y))[:3]) < 100


def test_ends_are_clicked_dragged_typed_and_moved_by_keys(tab):
    tab.start("Draw on a blank grid")
    tab.button("Move").click()
    start, goal = tab.pin("start"), tab.pin("goal")
    tab.page.mouse.click(*between(start, goal))
    expect(tab.headline).to_have_text("12 steps")
    grip = np.subtract(goal, (0, 20))
    tab.drag(grip, grip - np.subtract(goal, start) / 4, release=False)
    expect(tab.headline).to_have_text("6 steps")
    tab.page.mouse.up()
    tab.button("The goal, at 26,14").press("ArrowDown")
    expect(tab.field("Goal")).to_have_value("26,15")
    tab.field("Start").fill("26,99")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".report")).to_contain_text("outside")
    tab.field("Start").fill("26,0")
    tab.page.keyboard.press("Enter")
    expect(tab.headline).to_have_text("15 steps")


def test_the_keys_paint_and_zoom(tab):
    tab.start("Draw on a blank grid")
    tab.canvas.press("Enter")
    expect(tab.headline).to_have_text("26 steps")
    before = tab.pin("goal")[0] - tab.pin("start")[0]
    tab.canvas.press("+")
    tab.colour((0, 0))
    assert round((tab.pin("goal")[0] - tab.pin("start")[0]) / before, 2) == 1.5


def test_a_race_steps_shows_its_queue_and_loses_the_best_route_to_an_inflated_guess(tab):
    tab.start("A graph and its queue")
    tab.field("Expansions so far").fill("0")
    tab.button("One step on").click()
    expect(tab.page.locator(".story")).to_contain_text("Step 1: took Ashby at cost 0")
    expect(tab.page.locator(".queue tbody th")).to_have_text(["Cole", "Brook", "Dale", "Lea"])
    expect(tab.page.locator(".queue tbody tr").first.locator("td")).to_have_text(["5", "11.05", "16.05"])
    tab.field("Speed").select_option("4")
    tab.button(re.compile("^Play")).click()
    expect(tab.page.locator(".title .good")).to_have_count(2)
    tab.field("Inflate A*'s guess").fill("3")
    expect(tab.page.locator(".title .warn")).to_have_text("+4.8%")
    tab.field("Greedy").check()
    expect(tab.page.locator(".pane")).to_have_count(3)


def test_one_point_shows_what_it_reaches(tab):
    tab.start("A street map")
    tab.button("Reach").click()
    expect(tab.page.locator(".key")).to_be_visible()
    everything = tab.headline.inner_text()
    tab.field("Within").fill("0.5")
    expect(tab.page.locator("code")).to_contain_text("limit=")
    assert int(tab.headline.inner_text().split()[0]) < int(everything.split()[0])


def test_a_photo_is_shown_as_read_mended_and_downloaded(tab):
    tab.upload("mine.jpg", (EXAMPLES / "photo.jpg").read_bytes())
    tab.settle()
    length, start, goal = tab.headline.inner_text(), tab.pin("start"), tab.pin("goal")
    table = (start[0] - 180, start[1] + 100)
    plain = tab.colour(table)
    tab.button("Show walls").click()
    assert tab.colour(table)[2] > plain[2] + 40
    tab.button("Opening").click()
    tab.drag(between(start, goal, 0.08), between(start, goal, 0.92))
    tab.settle()
    assert int(re.sub(r"\D", "", tab.headline.inner_text())) < 0.8 * int(re.sub(r"\D", "", length))
    tab.button("Download").click()
    with tab.page.expect_download() as saving:
        tab.button("Picture (PNG)").click()
    with Image.open(saving.value.path()) as picture:
        assert (saving.value.suggested_filename, picture.size) == ("mine.route.png", (1400, 1040))


def test_a_crop_chooses_between_two_mazes(tab):
    with Image.open(EXAMPLES / "photo.jpg") as photo:
        both = Image.new("RGB", (1400, 700), "white")
        both.paste(photo.crop((220, 40, 1180, 1000)).resize((700, 700)))
        both.paste(photo.crop((220, 40, 1180, 1000)).resize((500, 500)), (850, 100))
    both.save(stream := io.BytesIO(), "JPEG")
    tab.upload("two.jpg", stream.getvalue())
    tab.settle()
    tab.button("Crop").click()
    (left, top), (right, bottom) = tab.pin("top.left"), tab.pin("bottom.right")
    tab.drag((left + 0.6 * (right - left), top), (right + 60, bottom))
    tab.button("Read this part").click()
    expect(tab.page.locator("code")).to_contain_text("crop=")
    assert int(tab.field("Start").input_value().split(",")[0]) > 850


def test_a_picture_without_a_maze_is_shown_to_be_cropped(tab):
    Image.new("RGB", (300, 200), "teal").save(stream := io.BytesIO(), "JPEG")
    tab.upload("plain.jpg", stream.getvalue())
    expect(tab.headline).to_have_text("No maze was found")
    expect(tab.button("Read this part")).to_be_visible()


def test_files_are_dropped_and_pasted(tab):
    bring = """([text, kind]) => {
        const data = new DataTransfer();
        data.items.add(new File([text], kind + ".txt"));
        const Event = kind === "drop" ? DragEvent : ClipboardEvent;
        document.body.dispatchEvent(new Event(kind, { dataTransfer: data, clipboardData: data, bubbles: true }));
    }"""
    expect(tab.button("Choose a file")).to_be_visible()
    for kind in "drop", "paste":
        tab.page.evaluate(bring, [MAZE.decode(), kind])
        expect(tab.page.locator(".name h1")).to_have_text(f"{kind}.txt")
        expect(tab.headline).to_have_text("6 steps")


def test_a_bad_file_loses_nothing_and_an_unclear_one_asks(tab):
    tab.upload("good.txt", MAZE)
    expect(tab.headline).to_have_text("6 steps")
    tab.upload("bad.png", b"not a picture")
    expect(tab.page.get_by_role("alertdialog")).to_contain_text("bad.png: ")
    tab.button("Close").click()
    expect(tab.headline).to_have_text("6 steps")
    tab.upload("lines.csv", b"from,to,red,blue\nA,B,3,8\n")
    tab.page.get_by_label("Cost column").fill("blue")
    tab.button("Read it this way").click()
    expect(tab.headline).to_have_text("Cost 8")
    tab.button("Undo").click()
    expect(tab.headline).to_have_text("6 steps")


def test_names_and_labels_stay_text(tab):
    tab.upload(f"{MARKUP}.csv", f"from,to\n{MARKUP},B\n".encode())
    expect(tab.page.locator(".passes li").first).to_have_text(MARKUP)
    expect(tab.page.locator(".name h1")).to_have_text(f"{MARKUP}.csv")
    expect(tab.page.locator("img")).to_have_count(0)


def test_long_work_shows_its_progress_and_is_cancelled(tab, monkeypatch):
    tab.start("Generate a maze")
    route = clew.route
    monkeypatch.setattr(clew, "route", lambda *_, **__: route(lambda number: [number + 1], 0, -1, max_states=10**8))
    tab.page.get_by_role("combobox", name="Method").select_option("dijkstra")
    expect(tab.page.get_by_role("status")).to_contain_text(re.compile(r"[\d,]+ nodes"))
    tab.button("Cancel").click()
    expect(tab.headline).to_have_text("Cancelled")
    monkeypatch.undo()
    tab.button("Try again").click()
    expect(tab.headline).to_contain_text("steps")


def test_the_given_file_opens_at_once_and_a_large_one_zooms_to_its_cells(serve, visit, tmp_path):
    maze = clew.Maze.generate(1501, 1501, seed=1)
    maze.save(tmp_path / "large.png")
    with serve(tmp_path / "large.png") as client, visit(client.address) as tab:
        expect(tab.headline).to_have_text(f"{clew.route(maze).steps:,} steps")
        tab.page.mouse.move(*tab.pin("start"))
        side = abs(tab.pin("goal")[1] - tab.pin("start")[1]) / 1500 * 2**5
        for _ in range(5):
            tab.page.mouse.wheel(0, -250)
        tab.colour((0, 0))
        x, y = tab.pin("start")
        row, column = maze.start
        seen = [tab.colour((x + (at + 0.3) * side, y + 4.3 * side))[0] > 100 for at in range(20)]
        assert seen == maze.open[row + 4, column : column + 20].tolist()


def test_on_a_phone_all_fits_and_fingers_tap_and_pinch(visit, client):
    with visit(client.address, phone=True, color_scheme="dark") as tab:
        with tab.page.expect_file_chooser() as choosing:
            tab.button("Take a photo").tap()
        assert choosing.value.element.get_attribute("capture") == "environment"
        tab.start("Draw on a blank grid")
        tab.button("Move").tap()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 375
        expect(tab.button("Download")).to_be_in_viewport(ratio=1)
        expect(tab.headline).to_be_in_viewport(ratio=1)
        start, goal = tab.pin("start"), tab.pin("goal")
        x, y = between(start, goal)
        assert max(tab.colour((x, y + 60))[:3]) < 60
        tab.page.touchscreen.tap(x, y)
        expect(tab.headline).to_have_text("6 steps")
        tab.button("Wall").tap()
        touch = tab.page.context.new_cdp_session(tab.page)
        for kind, gap in ("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0):
            fingers = [{"x": x + side * gap, "y": y + 60} for side in (-1, 1) if gap]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        tab.settle()
        tab.colour((0, 0))
        assert round((tab.pin("goal")[0] - tab.pin("start")[0]) / (goal[0] - x), 1) == 2
        expect(tab.page.locator("code")).to_contain_text("np.ones")  # the pinch painted nothing


def test_every_control_has_a_name_for_screen_readers(tab):
    tab.start("A race of searches")
    tab.button("Wall").click()
    controls = re.findall(r"- (?:button|slider|combobox|textbox|checkbox|link|application)\b.?.?", tree(tab))
    assert len(controls) > 25
    assert [control for control in controls if not control.endswith('"')] == []


def tree(tab):
    return tab.page.locator("body").aria_snapshot().replace("- '", "- ")


def test_the_brush_paints_the_hexagon_under_the_pointer(tab):
    tab.start("Draw on a blank grid")
    tab.page.locator("[name=hex]").select_option(index=3)
    expect(tab.page.locator("code")).to_contain_text("hex='odd-q'")
    tab.settle()
    (x, y), (goal_x, _) = tab.pin("start"), tab.pin("goal")
    spot = x + (goal_x - x) / 2, y + 100
    tab.drag(spot)
    expect(tab.page.locator("code")).to_contain_text("grid.npy")
    tab.page.mouse.move(x, y - 200)
    assert max(max(tab.colour((spot[0] + 3 * way, spot[1]))[:3]) < 100 for way in (-1, 0, 1))
    assert min(tab.colour((spot[0], spot[1] + 60))[:3]) > 200
