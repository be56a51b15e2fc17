"""The kinds of file that the page opens, and the options of `clew.read` that it offers for each.

A kind or an option that is not listed is refused, since it might name another file.
"""

from typing import Any, NamedTuple

from clew.errors import BadInput
from clew.messages import quote


class Setting(NamedTuple):
    """An option, and the control for it: a choice among labelled values, or else a field of some type."""

    name: str
    label: str
    type: str = "choice"
    choices: tuple[tuple[Any, str], ...] = ()
    hint: str = ""

    def accepts(self, value: Any) -> bool:
        """Say whether its control can give this value."""
        match self.type:
            case "choice":
                return value in [choice for choice, _ in self.choices]
            case "pixels":  # from a tool on the drawing
                return isinstance(value, list) and len(value) in (2, 4) and {*map(type, value)} == {int}
            case "number":
                return type(value) in (int, float) and abs(value) < 1e30
        return isinstance(value, str)


def _choice(name: str, label: str, *choices: tuple[Any, str]) -> Setting:
    """The first choice is the reader's default, for which nothing is passed."""
    return Setting(name, label, choices=choices)


STRAIGHT = _choice("diagonal", "Steps", (None, "No diagonals"), (True, "With diagonals"))
DIAGONAL = _choice("diagonal", "Steps", (None, "With diagonals"), (False, "No diagonals"))
EITHER = _choice("diagonal", "Steps", (None, "As usual"), (False, "No diagonals"), (True, "With diagonals"))
VALUES = _choice("values", "Cells hold", (None, "As usual"), ("cost", "Costs"), ("elevation", "Heights"))
SLOPE = Setting("max_slope", "Steepest slope", "number", hint="degrees")
WEIGHT = Setting("weight", "Cost column", "text", hint="as found")
DIRECTED = _choice("directed", "Edges", (None, "As found"), (True, "One-way"), (False, "Two-way"))

LAYOUTS = {"odd-r": "odd rows", "even-r": "even rows", "odd-q": "odd columns", "even-q": "even columns"}
CELLS = _choice(
    "hex", "Cells", (None, "Squares"), *((name, f"Hexagons, {shoved} shoved") for name, shoved in LAYOUTS.items())
)
TURNS = Setting("turn_cost", "Cost of a turn", "number", hint="0")

SETTINGS: dict[str, list[Setting]] = {
    "picture": [Setting("crop", "Crop", "pixels"), Setting("floor", "A path", "pixels")],
    "maze": [STRAIGHT, CELLS, TURNS, Setting("wall", "Wall characters", "text", hint="as found")],
    "movingai": [DIAGONAL, TURNS],
    "tiled": [STRAIGHT, Setting("wall", "Wall layer", "text", hint="as found")],
    "array": [
        VALUES,
        EITHER,
        CELLS,
        Setting("wall", "Wall value", "number"),
        Setting("cell_size", "Cell size", "number"),
        SLOPE,
    ],
    "raster": [VALUES, SLOPE],
    "ros": [
        Setting("clearance", "Robot's radius", "number", hint="metres"),
        Setting("inflation", "Keep off walls by", "number", hint="metres"),
        TURNS,
        _choice("unknown", "Unmapped cells", (None, "Walls"), ("open", "Open")),
    ],
    "edges": [
        DIRECTED,
        WEIGHT,
        Setting("tail", "From column", "text", hint="as found"),
        Setting("head", "To column", "text", hint="as found"),
        _choice("header", "First row", (None, "As found"), (True, "A header"), (False, "An edge")),
        _choice("decimal", "Decimal mark", (None, "As found"), (".", "Point"), (",", "Comma")),
    ],
    "graphml": [DIRECTED, WEIGHT._replace(label="Cost attribute")],
    "json": [DIRECTED, WEIGHT._replace(label="Cost attribute")],
    "dimacs": [DIRECTED],
    "col": [],
    "osm": [
        _choice("travel", "Travel", (None, "By car"), ("bike", "By bike"), ("foot", "On foot")),
        _choice("weight", "Prefer", (None, "The quickest"), ("distance", "The shortest")),
    ],
    "gtfs": [
        Setting("max_access", "Walk to a stop", "number", hint="metres"),
        Setting("walk_speed", "Walking speed", "number", hint="m/s"),
    ],
    "saved": [],
}
PAGE = Setting("page", "Page", "number", hint="1")  # of a PDF
KIND = _choice(
    "kind",
    "Read as",
    (None, "As found"),
    ("maze", "A maze"),
    ("array", "A grid of costs"),
    ("edges", "A table of edges"),
)  # for text
FOR_RECIPES = [STRAIGHT, CELLS, TURNS]


def check_options(options: dict[str, Any], settings: list[Setting]) -> None:
    """Refuse an option that no control gives."""
    for name, value in options.items():
        if not any(setting.name == name and setting.accepts(value) for setting in settings):
            raise BadInput(f"the page does not offer {quote(name)} as {quote(value)} here")
