"""Searches side by side."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from clew.draw.colours import EXPLORED, SLATE
from clew.draw.formats import Name, check_size
from clew.draw.sheet import LETTER, Label, Panel, Sheet, save_sheet
from clew.messages import amount, listing
from clew.model.comparison import Comparison
from clew.model.route import Route

if TYPE_CHECKING:
    from clew.draw.plan import Plan

PANEL = 480  # pixels


def save_panels(sheet: Sheet, path: Name, scale: int | None) -> None:
    """Save a sheet of panels, unless `scale` has made it too large."""
    check_size(path, (sheet.size[0] // (scale or 1), sheet.size[1] // (scale or 1)), scale or 1, in_colour=True)
    save_sheet(sheet, path)


def side_by_side(comparison: Comparison, drawings: "Sequence[Panel | Plan]", each: tuple[int, int]) -> Sheet:
    """Set the drawing of each route under its method's name and figures."""
    routes = {trial.name: trial.route for trial in comparison if trial.route is not None}
    beaten = [trial.name for trial in comparison if trial.route is None]
    size = max(each[0] // 25, 15)  # of the letters
    heading = round(3.9 * size)
    across = max(each[0], round(LETTER * size * max(len(_caption(route)) for route in routes.values()))) + size
    down = heading + each[1]
    columns = _columns(len(routes), across / down)
    width, height = columns * across + size, math.ceil(len(routes) / columns) * down
    panels, labels = [], []
    for place, (name, route) in enumerate(routes.items()):
        x, y = size + place % columns * across, heading + place // columns * down
        panels.append(drawings[place]._replace(x=x, y=y))
        labels.append(Label(name, x, y - round(1.8 * size), round(1.25 * size), SLATE, bold=True))
        labels.append(Label(_caption(route), x, y - round(0.55 * size), size))
    if beaten:
        height += round(1.6 * size)
        labels.append(Label(f"{listing(beaten, 'and')} gave up", size, height, size))
    if next(iter(routes.values())).explored_indices is None:
        return Sheet((width, height + size), panels, labels)
    return Sheet((width, height), panels, labels).with_key("expanded first", EXPLORED, "last", size)


def _caption(route: Route) -> str:
    cost = amount(route.cost if isinstance(route.cost, int) else float(f"{route.cost:.6g}"))
    return f"{route.expanded:,} expanded, cost {cost}{'' if route.optimal else ', not proven best'}"


def _columns(count: int, aspect: float) -> int:
    """Choose the number of columns that leaves few places empty on a page about twice as wide as it is high."""

    def awkwardness(columns: int) -> float:
        rows = math.ceil(count / columns)
        return abs(math.log(columns * aspect / rows / 2)) + 0.4 * (rows * columns - count)

    return min(range(1, count + 1), key=awkwardness)
