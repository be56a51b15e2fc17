"""The page, in the system's Chromium: how soon a dragged end is drawn, and how smoothly a race plays."""

import shutil
import statistics
import subprocess
import sys
from contextlib import contextmanager
from time import perf_counter

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

import clew
from clew.web.files import EXAMPLES

DRAGS = 40
IDLE = ".workspace[aria-busy=false]"
# From the pointer's event until the frame that holds the new route has been drawn, in milliseconds.
WATCH_A_DRAG = """() => {
    const workspace = document.querySelector(".workspace");
    window.delay = new Promise((resolve) => addEventListener("pointermove", ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
            if (workspace.ariaBusy === "true") return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        observer.observe(workspace, { attributeFilter: ["aria-busy"] });
    }, { once: true, capture: true }));
}"""
# The frames a second in which the race moved on, from its start to its end.
PLAY = """async () => {
    const slider = document.querySelector(".player input");
    document.querySelector(".player .primary").click();
    const [began, seen] = [performance.now(), new Set()];
    do seen.add(await new Promise(requestAnimationFrame).then(() => slider.value));
    while (slider.value !== slider.max);
    return (1000 * seen.size) / (performance.now() - began);
}"""
NEXT_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"


@contextmanager
def opened(browser, file):
    """Run `clew open`, and give its page once that shows a route."""
    command = [sys.executable, "-m", "clew", "open", file, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            with browser.new_context(viewport={"width": 1360, "height": 820}, reduced_motion="reduce") as context:
                page = context.new_page()
                page.goto(server.stdout.readline().strip())
                page.wait_for_selector(f"{IDLE} .report .good", timeout=120_000)
                yield page
        finally:
            server.terminate()


def dragging(browser, work, file):
    """Drag the goal to places all over the middle of the drawing, and check the last answer against Python's."""
    with opened(browser, file) as page:
        box, delays = page.locator(".pane canvas").bounding_box(), []
        middle = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
        page.locator(".handle.goal").hover()
        page.mouse.down()
        for offset in np.random.default_rng(1).uniform(-0.33, 0.33, (DRAGS, 2)):
            page.evaluate(WATCH_A_DRAG)
            page.mouse.move(*(middle + offset * box["height"]))
            delays.append(page.evaluate("delay"))
        exec(page.inner_text("code").replace("print", ""), names := {})
        assert f"{names['route'].expanded:,} nodes" in page.inner_text(".report")
    median, slow = statistics.median(delays), np.percentile(delays, 90)
    return (
        f"A dragged end, answered and drawn: {work}",
        f"{median:.0f} ms; 9 in 10 within {slow:.0f}",
        "50 ms",
        median <= 50,
    )


def racing(browser, scratch):
    cells = np.random.default_rng(1).random((500, 500)) > 0.2
    np.save(scratch / "field.npy", cells)
    with opened(browser, scratch / "field.npy") as page:
        page.get_by_role("button", name="Race").click()
        for method in "Breadth-first", "Bidirectional":
            page.get_by_role("checkbox", name=method).check()
        page.wait_for_selector(f"{IDLE} .pane:nth-child(4)")
        rate = page.evaluate(PLAY)
    return "A race of four on a 500² grid", f"{rate:.0f} frames a second", "30", rate >= 30


def zooming(browser, file):
    began = perf_counter()
    with opened(browser, file) as page:
        seconds, delays = perf_counter() - began, []
        for _ in range(14):
            began = perf_counter()
            page.locator(".pane canvas").press("+")
            page.evaluate(NEXT_FRAME)
            delays.append(1000 * (perf_counter() - began))
            page.wait_for_timeout(500)  # for the sharp drawing that follows
    figure = f"{seconds:.1f} s from the command to the route; {statistics.median(delays):.0f} ms a step of zoom"
    return "A 6,001² maze opens and zooms", figure, "", True


def races(seed, data, scratch):
    for side in 2001, 6001:
        clew.Maze.generate(side, side, seed=seed).save(scratch / f"{side}.png")
    with Image.open(EXAMPLES / "photo.jpg") as photo:
        photo.resize((4032, 2995), Image.Resampling.BICUBIC).save(scratch / "photo.jpg")
    files = {"a 2,001² maze": scratch / "2001.png", "a photo of 12 megapixels": scratch / "photo.jpg"}
    files |= {"Porto Alegre": data / "osm/porto-alegre.osm.pbf"} if data else {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
        for work, file in files.items():
            yield dragging(browser, work, file)
        yield racing(browser, scratch)
        yield zooming(browser, scratch / "6001.png")
