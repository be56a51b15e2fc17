"""A plan for many agents: each route in a colour of its own, from a dot to a ring, or the dots on their way."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from clew.draw import plan as shapes
from clew.draw.colours import WHITE, Colour, distinct
from clew.draw.formats import Name, check_size, format_of
from clew.draw.scene import COMFORTABLE, NOTEBOOK, Cells, Scene, View, cells_at, drawable, view_for
from clew.draw.sheet import Panel, Sheet, save_sheet
from clew.draw.strokes import Circle, Points
from clew.errors import BadInput
from clew.files.output import whole_file
from clew.files.progress import progress
from clew.model.plan import Plan

HUES = 24  # after so many agents the colours repeat, so that a GIF has room for them
COLOURS = distinct(HUES, 0.9)
EDGE: Colour = 200, 205, 216
MOST_FRAMES, MOST_BETWEEN = 200, 5  # in all, and for one tick
FRAME, PAUSE = 60, 1200  # milliseconds


class Stage:
    """Where the agents move: a grid, or a graph whose nodes have positions. `room` is a step's length in pixels."""

    def __init__(self, plan: Plan[Any], view: View | None, side: int = COMFORTABLE) -> None:
        if view is None:
            self._lay_out_graph(plan, side)
        else:
            self.ground = shapes.Plan(view.size, [], [], [], ground=Panel(Scene(), view))
            self.tracks, self.room = list(map(view.centres, _cells(plan))), view.zoom
        self.radius = float(np.clip(0.4 * self.room, max(self.ground.size) / 220, 18))

    def _lay_out_graph(self, plan: Plan[Any], side: int) -> None:
        codec = plan.query.codec
        positions = codec.positions_of(codec.every())
        assert positions is not None
        points = positions[:, :2] * [1, -1]  # y rises on a map, and falls on a screen
        margin = side / 16
        points = margin + (points - points.min(axis=0)) * (side - 2 * margin) / (np.ptp(points, axis=0).max() or 1)
        steps = plan.query.transitions.steps_from(codec.every())
        edges = np.stack([points[steps.tail], points[steps.head]], axis=1)
        width, height = (points.max(axis=0) + margin).round().astype(int).tolist()
        self.ground = shapes.Plan((width, height), [], [shapes.Lines(list(edges), 2, EDGE)], [])
        self.tracks = [points[route] for route in plan.numbers]
        self.room = float(np.median(np.linalg.norm(edges[:, 0] - edges[:, 1], axis=1))) / 2 if len(edges) else side

    def with_goals(self, lines: list[shapes.Lines], dots: list[Circle]) -> shapes.Plan:
        """Return the ground, some lines, a ring at each goal, and some dots."""
        width = max(self.radius / 3, 1)
        rings = [
            Circle(track[-1], self.radius + width / 2, None, _colour(n), width) for n, track in enumerate(self.tracks)
        ]
        return self.ground._replace(lines=[*self.ground.lines, *lines], circles=[*rings, *dots])

    def still(self) -> Sheet:
        """Return all routes at once. Each is shifted a little, so that those which share a way can be told apart."""
        lanes = min(len(self.tracks), 6)
        lines = [
            shapes.Lines(
                [track + 1.25 * self.radius * ((n % lanes + 0.5) / lanes - 0.5)], max(self.radius / 4, 1), _colour(n)
            )
            for n, track in enumerate(self.tracks)
        ]
        dots = [
            Circle(track[0], 0.85 * self.radius, _colour(n), WHITE, self.radius / 8)
            for n, track in enumerate(self.tracks)
        ]
        return Sheet(self.ground.size, [self.with_goals(lines, dots)])

    def frames(self, times: Points) -> Iterator[Image.Image]:
        """Yield the agents' places at some times, which may lie between ticks."""
        empty = self.with_goals([], []).paint().quantize(256 - HUES, dither=Image.Dither.NONE)
        empty.putpalette(bytes(empty.getpalette() or []).ljust(3 * (256 - HUES), b"\0") + b"".join(map(bytes, COLOURS)))
        places = [[np.interp(times, range(len(track)), axis) for axis in track.T] for track in self.tracks]
        with progress("animating", len(times)) as advance:
            for now in np.reshape(places, (-1, 2, len(times))).transpose(2, 0, 1).tolist():
                pen = ImageDraw.Draw(frame := empty.copy())
                for agent, (x, y) in enumerate(now):
                    pen.circle((int(x), int(y)), round(0.85 * self.radius), 256 - HUES + agent % HUES)
                advance(1)
                yield frame


def _colour(agent: int) -> Colour:
    return COLOURS[agent % HUES]


def _cells(plan: Plan[Any]) -> list[Cells]:
    return [cells_at(plan.space, plan.query.codec.indices_of(route)) for route in plan.numbers]


def _has_positions(plan: Plan[Any]) -> bool:
    positions = getattr(plan.space, "positions", None)
    return drawable(plan.space) is None and positions is not None and positions.shape[1] >= 2


def check_plan_picture(space: Any, path: Name, scale: int | None) -> None:
    """Raise BadInput if plans on a space cannot be drawn under this name at this scale."""
    if drawable(space) is not None:
        view_for(space, path, scale)
    elif (positions := getattr(space, "positions", None)) is None or positions.shape[1] < 2:
        raise BadInput("a plan is drawn on a flat grid, or on a graph whose nodes have positions; save it as .csv")
    else:
        check_size(path, (COMFORTABLE, COMFORTABLE), 1 if scale is None else scale, True)


def save_plan(plan: Plan[Any], path: Name, *, scale: int | None = None) -> None:
    """Draw all routes or, as a GIF, play them."""
    check_plan_picture(plan.space, path, scale)
    animated = format_of(path) == "GIF"
    view = None if _has_positions(plan) else view_for(plan.space, path, scale, np.vstack(_cells(plan)))
    if view and not scale:
        view = view.within(NOTEBOOK) if animated or max(view.size) < NOTEBOOK else view
    stage = Stage(plan, view, COMFORTABLE * (scale or 1))
    if not animated:
        save_sheet(stage.still(), path)
        return
    between = min(MOST_FRAMES // max(plan.makespan, 1), MOST_BETWEEN)
    times = np.linspace(0, plan.makespan, plan.makespan * between + 1 if between else MOST_FRAMES)
    frames = stage.frames(times if between else times.round())
    durations = [PAUSE if place in (0, len(times) - 1) else FRAME for place in range(len(times))]
    with whole_file(path) as file:
        next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)


def preview_plan(plan: Plan[Any]) -> Sheet | None:
    """Return the still picture at a notebook's size, if there is one."""
    if _has_positions(plan):
        return Stage(plan, None).still()
    grid = drawable(plan.space)
    return None if grid is None else Stage(plan, View(grid, None, np.vstack(_cells(plan))).at_most(NOTEBOOK)).still()
