"""What can be reached by road or by public transport, in bands of rising cost."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from clew.draw import signs
from clew.draw.colours import BLUE, HEAT, Colour, ramp
from clew.draw.formats import Name
from clew.draw.heat import MOST_DOTS
from clew.draw.lettering import Room
from clew.draw.plan import Fill, Plan
from clew.draw.scene import NOTEBOOK
from clew.draw.sheet import LETTER, Bar, Label, Sheet, save_sheet
from clew.draw.streets import CREDIT, Frame, side_for, with_credit
from clew.messages import metres, seconds


def preview_isochrones(distances: Any, side: int = NOTEBOOK, key: bool = True) -> Sheet:
    """Return the picture of the bands, over the streets if there are any."""
    ground, bands = distances.ground, distances.bands()
    network = distances.space.network if hasattr(distances, "space") else distances.network
    corners = [np.reshape(area.bounds, (2, 2))[:, ::-1] for area in bands.values() if not area.is_empty]
    frame = Frame(np.vstack([ground.sources, *corners]), side)
    colours = [tuple(colour) for colour in (0.62 * ramp(HEAT, len(bands)) + 0.38 * 255).astype(int).tolist()]
    fills = [
        Fill([frame.pixels(np.array(ring.coords)[:, ::-1]) for ring in (polygon.exterior, *polygon.interiors)], colour)
        for area, colour in reversed(list(zip(bands.values(), colours, strict=True)))
        for polygon in getattr(area, "geoms", [area])
    ]
    marks = [frame.dot(source, BLUE) for source in ground.sources] if len(ground.sources) <= MOST_DOTS else []
    bar, words = signs.scale_bar(frame, Room(frame.size))
    streets = frame.faint_streets(network) if network else []
    sheet = Sheet(frame.size, [Plan(frame.size, fills, [*streets, *bar], marks, words=words)])
    if key:
        sheet = _with_key(sheet, [(seconds if ground.is_time else metres)(limit) for limit in bands], colours)
    caption = getattr(distances, "caption", "")
    return with_credit(sheet, caption, CREDIT if network else "") if network or caption else sheet


def _with_key(sheet: Sheet, limits: Sequence[str], colours: Sequence[Colour]) -> Sheet:
    """Add a row of swatches at the foot, each with the limit of its band under its right end."""
    width, height = sheet.size
    letters = max(map(len, limits)) * LETTER + 1.2
    size = int(min(max(max(sheet.size) / 64, 13), width / (letters * (len(limits) + 0.5))))
    step = round(letters * size)
    left, top = (width - step * len(limits)) // 2, height + round(0.7 * size)
    bars = [Bar([colour], left + band * step, top, step, size) for band, colour in enumerate(colours)]
    labels = [
        Label(limit, bar.x + step, top + round(2.2 * size), size, ends_here=True)
        for limit, bar in zip(limits, bars, strict=True)
    ]
    return sheet._replace(size=(width, top + round(2.9 * size)), labels=labels, bars=bars)


def save_isochrones(distances: Any, path: Name, *, scale: int | None = None, key: bool = True) -> None:
    """Draw the bands. `scale` enlarges the picture."""
    save_sheet(preview_isochrones(distances, side_for(path, scale), key), path)
