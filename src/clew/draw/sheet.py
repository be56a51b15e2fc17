"""A page: scenes, words and colour bars, each in its place."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from clew.draw.colours import GREY, SLATE, TOO_CLOSE, UNMAPPED, Colour
from clew.draw.formats import Name, format_of, write_image
from clew.draw.scene import Scene, View
from clew.files.output import whole_file

if TYPE_CHECKING:
    from clew.draw.plan import Plan

LETTER = 0.56  # a generous mean width of a letter, as a share of its size


class Panel(NamedTuple):
    """A scene, by its top left corner."""

    scene: Scene
    view: View
    x: int = 0
    y: int = 0


class Label(NamedTuple):
    """Words, by the left end of their baseline or, if `ends_here`, the right."""

    text: str
    x: int
    y: int
    size: int
    colour: Colour = GREY
    bold: bool = False
    ends_here: bool = False


class Bar(NamedTuple):
    """A ramp of colours, by its top left corner."""

    ramp: Sequence[Colour]
    x: int
    y: int
    width: int
    height: int


class Sheet(NamedTuple):
    """All that one file shows."""

    size: tuple[int, int]
    panels: "Sequence[Panel | Plan]"
    labels: Sequence[Label] = ()
    bars: Sequence[Bar] = ()

    def with_key(self, first: str, ramp: Sequence[Colour], last: str, size: int | None = None) -> "Sheet":
        """Add a colour bar at the foot, between the words for its two ends."""
        width, height = self.size
        size = size or max(min(width // 40, height // 22), 13)
        before, after = (round((len(words) * LETTER + 1.5) * size) for words in (first, last))
        width = max(width, before + 3 * size + after)
        length = min(width - before - after, 14 * size)
        left, baseline = (width - length + before - after) // 2, height + round(1.6 * size)
        words = [
            Label(first, left - size // 2, baseline, size, ends_here=True),
            Label(last, left + length + size // 2, baseline, size),
        ]
        bar = Bar(ramp, left, baseline - round(0.75 * size), length, round(0.8 * size))
        return Sheet((width, height + round(2.6 * size)), self.panels, [*self.labels, *words], [*self.bars, bar])

    def with_lines(self, lines: Sequence[tuple[str, Colour]], credit: str = "") -> "Sheet":
        """Add lines of text at the foot, each in its colour. The `credit` stands to the right of the last."""
        (width, height), size = self.size, max(max(self.size) // 70, 12)
        baselines = [height + round(size * (1.4 + 1.5 * line)) for line in range(len(lines))]
        words = [Label(text, size // 2, y, size, colour) for (text, colour), y in zip(lines, baselines, strict=True)]
        words += [Label(credit, width - size // 2, baselines[-1], size, ends_here=True)] * bool(credit)
        width = max(width, *(round((LETTER * len(text) + 1) * size) for text, _ in lines))
        return self._replace(size=(width, baselines[-1] + round(0.6 * size)), labels=[*self.labels, *words])

    def with_swatches(self, meanings: Mapping[str, Colour]) -> "Sheet":
        """Add a row at the foot that says what some colours stand for."""
        width, height = self.size
        size = max(min(width // 50, height // 28), 13)
        steps = [round((len(words) * LETTER + 2.4) * size) for words in meanings]
        width, baseline = max(width, sum(steps) + size), height + round(1.4 * size)
        labels, bars, left = [*self.labels], [*self.bars], (width - sum(steps) + size) // 2
        for (words, colour), step in zip(meanings.items(), steps, strict=True):
            bars.append(Bar([colour], left, baseline - round(0.85 * size), size, size))
            labels.append(Label(words, left + round(1.4 * size), baseline, size))
            left += step
        return Sheet((width, height + round(2.2 * size)), self.panels, labels, bars)


def with_walls_named(sheet: Sheet, view: View) -> Sheet:
    """Add a key to the kinds of closed cell, if there is more than one."""
    grid = view.grid
    unknown = grid.unmapped is not None and grid.unmapped[view.window].any()
    meanings = {f"clearance of {grid.clearance:g}{' m' * (grid.kind == 'map')}": TOO_CLOSE} if grid.clearance else {}
    meanings |= {"unknown": UNMAPPED} if unknown else {}
    return sheet.with_swatches({"wall": SLATE} | meanings) if meanings and not view.picture else sheet


def alone(scene: Scene, view: View) -> Sheet:
    """Return a sheet that one scene fills."""
    return Sheet(view.size, [Panel(scene, view)])


def save_sheet(sheet: Sheet, path: Name) -> None:
    """Save a sheet in the format that the name asks for."""
    if format_of(path) == "SVG":
        from clew.draw.svg import sheet_as_svg

        with whole_file(path) as file:
            file.write(sheet_as_svg(sheet).encode())
    else:
        from clew.draw.raster import paint_sheet

        write_image(paint_sheet(sheet), path)
