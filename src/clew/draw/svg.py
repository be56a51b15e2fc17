"""Sheets as SVG: routes, marks, words and the walls of a modest maze are shapes; the rest is an embedded picture."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape

import numpy as np

from clew.draw.colours import PAPER, SLATE, Colour
from clew.draw.formats import encoded
from clew.draw.ground import paint_cells
from clew.draw.lettering import Word
from clew.draw.plan import Plan
from clew.draw.scene import Scene, View
from clew.draw.sheet import Bar, Label, Panel, Sheet
from clew.draw.strokes import Circle, Points, circles, dashes, strokes

MOST_DRAWN_CELLS = 250_000  # beyond this a viewer is quicker with a picture of the walls than with their outline
MOST_EMBEDDED = 4000  # pixels a side, for hexagons


def sheet_as_svg(sheet: Sheet) -> str:
    """Return a sheet as a document."""
    width, height = sheet.size
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="Helvetica, Arial, sans-serif">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        *(line for panel in sheet.panels for line in (_panel(panel) if isinstance(panel, Panel) else _plan(panel))),
        *(_bar(bar, f"ramp{number}") for number, bar in enumerate(sheet.bars)),
        *map(_label, sheet.labels),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _panel(panel: Panel) -> Iterator[str]:
    scene, view = panel.scene, panel.view
    yield f'<g transform="translate({panel.x} {panel.y})">'
    only_walls = view.flat and not (view.honeycomb or view.grid.clearance) and view.grid.unmapped is None
    outlined = only_walls and view.grid.cells.padded.size <= MOST_DRAWN_CELLS
    if scene.wash or not outlined:
        yield _embedded(scene, view)
    else:
        yield f'<rect width="{view.size[0]}" height="{view.size[1]}" fill="{_hex(PAPER)}"/>'
    if view.ruled:
        (width, height), side = view.size, int(view.scale)
        rules = [
            *(f"M{x} 0V{height}" for x in range(0, width, side)),
            *(f"M0 {y}H{width}" for y in range(0, height, side)),
        ]
        yield f'<path stroke="{_hex(SLATE)}" opacity=".14" d="{"".join(rules)}"/>'
    if outlined:
        yield _walls(view)
    if lines := [*dashes(scene, view), *strokes(scene, view)]:
        yield f'<g fill="none" stroke-width="{view.pen:.2f}" stroke-linecap="round" stroke-linejoin="round">'
        for points, pen, colour in lines:
            own_width = f' stroke-width="{pen:.2f}"' * (pen != view.pen)
            yield f'<polyline stroke="{_hex(colour)}"{own_width} points="{_points(points)}"/>'
        yield "</g>"
    yield from _circles(circles(scene, view))
    yield "</g>"


def _plan(plan: Plan) -> Iterator[str]:
    yield f'<svg x="{plan.x}" y="{plan.y}" width="{plan.size[0]}" height="{plan.size[1]}">'
    yield f'<rect width="100%" height="100%" fill="{_hex(PAPER)}"/>'
    yield from _panel(plan.ground) if plan.ground else ()
    for rings, colour in plan.fills:
        yield f'<path fill="{_hex(colour)}" fill-rule="evenodd" d="{"".join(f"M{_points(ring)}z" for ring in rings)}"/>'
    yield '<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
    for lines, width, colour in plan.lines:
        if outline := "".join(f"M{_points(line)}" for line in lines if len(line)):
            yield f'<path stroke="{_hex(colour)}" stroke-width="{width:.2f}" d="{outline}"/>'
    yield from ("</g>", *_circles(plan.circles), *map(_word, plan.words), "</svg>")


def _word(word: Word) -> str:
    halo = f' stroke="#fff" stroke-width="{word.size / 3.5:.1f}" stroke-linejoin="round" paint-order="stroke"'
    return (
        f'<text transform="translate({_points(word.middle[None])}) rotate({word.angle:.1f})" dy=".35em" '
        f'font-size="{word.size:.1f}" text-anchor="middle" fill="{_hex(word.colour)}"{halo * word.halo}>'
        f"{escape(word.text)}</text>"
    )


def _points(points: Points) -> str:
    return " ".join(f"{x:.7g},{y:.7g}" for x, y in points.round(2).tolist())


def _circles(marks: Iterable[Circle]) -> Iterator[str]:
    for (x, y), radius, fill, edge, edge_width, text in marks:
        yield (
            f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius - edge_width / 2:.2f}" '
            f'fill="{_hex(fill) if fill else "none"}" stroke="{_hex(edge)}" stroke-width="{edge_width:.2f}"/>'
        )
        if text:
            place = f'x="{x:.2f}" y="{y + 0.42 * radius:.2f}" font-size="{1.2 * radius:.2f}"'
            yield f'<text {place} text-anchor="middle" fill="{_hex(edge)}">{text}</text>'


def _embedded(scene: Scene, view: View) -> str:
    least = view.at_most(MOST_EMBEDDED if view.honeycomb else max(view.natural))
    image = paint_cells(Scene(scene.wash, scene.line if view.dense else None), least)
    kind, rendering = "JPEG" if view.picture else "PNG", "auto" if view.picture or view.honeycomb else "pixelated"
    return (
        f'<image width="{view.size[0]}" height="{view.size[1]}" preserveAspectRatio="none" '
        f'style="image-rendering:{rendering}" '
        f'href="data:image/{kind.lower()};base64,{b64encode(encoded(image, kind)).decode()}"/>'
    )


def _walls(view: View) -> str:
    """Outline each run of wall along a row."""
    rows, columns = np.nonzero(np.diff(view.grid.open[view.window], axis=1, prepend=True, append=True))
    runs = zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)
    outline = "".join(f"M{left} {row}H{right}v1H{left}z" for row, left, right in runs)
    return f'<path transform="scale({view.zoom:g})" fill="{_hex(SLATE)}" shape-rendering="crispEdges" d="{outline}"/>'


def _bar(bar: Bar, name: str) -> str:
    stops = "".join(
        f'<stop offset="{place / max(len(bar.ramp) - 1, 1):g}" stop-color="{_hex(colour)}"/>'
        for place, colour in enumerate(bar.ramp)
    )
    return (
        f'<linearGradient id="{name}">{stops}</linearGradient>'
        f'<rect x="{bar.x}" y="{bar.y}" width="{bar.width}" height="{bar.height}" fill="url(#{name})"/>'
    )


def _label(label: Label) -> str:
    manner = ' font-weight="bold"' * label.bold + ' text-anchor="end"' * label.ends_here
    return (
        f'<text x="{label.x}" y="{label.y}" font-size="{label.size}" fill="{_hex(label.colour)}"{manner}>'
        f"{escape(label.text)}</text>"
    )


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
