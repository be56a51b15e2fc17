import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

DESK = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if "CLEW_NEEDS_BROWSER" in os.environ else pytest.skip)("the page's tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


class Tab:
    """A page, as its user sees and handles it."""

    def __init__(self, page):
        self.page = page
        self.headline, self.canvas = page.locator(".report h2"), page.locator(".pane canvas").first

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def settle(self):
        expect(self.page.locator(".workspace[aria-busy=false]")).to_be_visible()

    def start(self, name):
        self.button(name).click()
        self.settle()

    def upload(self, name, content):
        self.page.set_input_files("input[multiple]", {"name": name, "mimeType": "text/plain", "buffer": content})

    def pin(self, role):
        """The pixel at which a pin points."""
        shift = self.page.locator(f".handle.{role}").first.evaluate("pin => pin.style.translate")
        box, (x, y) = self.canvas.bounding_box(), (float(part.removesuffix("px")) for part in shift.split())
        return box["x"] + x, box["y"] + y

    def drag(self, *pixels, release=True):
        self.page.mouse.move(*pixels[0])
        self.page.mouse.down()
        for pixel in pixels[1:]:
            self.page.mouse.move(*pixel, steps=2)
        if release:
            self.page.mouse.up()

    def colour(self, pixel):
        """The red, green, blue and alpha that the first pane holds at a pixel of the page."""
        box = self.canvas.bounding_box()
        read = "(canvas, at) => [...canvas.getContext('2d').getImageData(...at, 1, 1).data]"
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.canvas.evaluate(read, [pixel[0] - box["x"], pixel[1] - box["y"]])


@pytest.fixture
def visit(browser):
    """Open an address. Any error in a script, breach of the policy, or request to elsewhere fails the test."""

    @contextmanager
    def visit(address, phone=False, **settings):
        faults = []
        with browser.new_context(**(PHONE if phone else DESK), **{"reduced_motion": "reduce"} | settings) as context:
            page = context.new_page()
            page.on("pageerror", faults.append)
            page.on("console", lambda line: line.type != "error" or "status of 400" in line.text or faults.append(line))
            page.on("request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or faults.append(sent))
            page.goto(address)
            yield Tab(page)
        assert faults == []

    return visit


@pytest.fixture
def tab(visit, client):
    with visit(client.address) as tab:
        yield tab
