"""Searches side by side."""

import math

from clew.draw.colours import EXPLORED, SLATE
from clew.draw.formats import Name, check_size
from clew.draw.scene import Scene, route_scene, view_for
from clew.draw.sheet import LETTER, Label, Panel, Sheet, save_sheet
from clew.errors import BadInput
from clew.results.comparison import Comparison, Trial
from clew.speech import amount

PANEL = 480  # pixels


def save_comparison(comparison: Comparison, path: Name, *, scale: int | None = None) -> None:
    """Draw each method's route and, if it was traced, its search, under its name and figures."""
    routes = [trial.route for trial in comparison if trial.route is not None]
    if not routes:
        raise BadInput("every method gave up, so there is nothing to draw")
    view = view_for(routes[0].space, path, scale)
    view = view if scale else view.within(PANEL)
    width, height = view.size
    size = max(width // 30, 14)
    captions = [_caption(trial) for trial in comparison]
    across = max(width, round(LETTER * size * max(map(len, captions)) * 0.9)) + size
    heading = round(3.8 * size)
    columns = _columns(len(comparison), across / (heading + height))
    page = columns * across + size, math.ceil(len(comparison) / columns) * (heading + height) + size // 2
    times = scale or 1
    check_size(path, (page[0] // times, page[1] // times), times, in_colour=True)
    panels, labels = [], []
    for place, (trial, caption) in enumerate(zip(comparison, captions, strict=True)):
        x, y = size + place % columns * across, heading + place // columns * (heading + height)
        panels.append(Panel(Scene() if trial.route is None else route_scene(trial.route), view, x, y))
        labels.append(Label(trial.name, x, y - round(1.8 * size), round(1.25 * size), SLATE, bold=True))
        labels.append(Label(caption, x, y - round(0.55 * size), size))
    sheet = Sheet(page, panels, labels)
    traced = any(panel.scene.wash for panel in panels)
    save_sheet(sheet.with_key("expanded first", EXPLORED, "last") if traced else sheet, path)


def _caption(trial: Trial) -> str:
    if trial.route is None:
        return "gave up"
    cost = trial.route.cost
    shown = amount(cost if isinstance(cost, int) else float(f"{cost:.6g}"))
    return f"{trial.route.expanded:,} expanded, cost {shown}{'' if trial.optimal else ', not proven best'}"


def _columns(count: int, aspect: float) -> int:
    """Choose the number of columns that leaves few places empty on a page about twice as wide as it is high."""

    def awkwardness(columns: int) -> float:
        rows = math.ceil(count / columns)
        return abs(math.log(columns * aspect / rows / 2)) + 0.4 * (rows * columns - count)

    return min(range(1, count + 1), key=awkwardness)
