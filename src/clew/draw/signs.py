"""What a street map tells a driver: the names of streets, closures, and its scale."""

from collections.abc import Collection, Iterator
from itertools import chain
from math import floor, log10
from typing import TYPE_CHECKING, Any

import numpy as np

from clew.draw.colours import GREY, RED, SLATE, WHITE
from clew.draw.lettering import Room, Word
from clew.draw.plan import Lines
from clew.draw.strokes import Circle, Points, distance_along, points_at
from clew.messages import harmless
from clew.spaces.roads.network import UNIT, Network

if TYPE_CHECKING:
    from clew.draw.streets import Frame

MOST_STREETS, MOST_TRIES = 60, 12  # names that are offered a place, and places that each is offered
MOST_SIGNS = 40
CLOSED = (250, 150, 160)


def scale_bar(frame: "Frame", room: Room) -> tuple[list[Lines], list[Word]]:
    """Return a bar of a round length, for the lower left corner."""
    most = frame.size[0] * frame.pixel / 5
    length = max(step * 10 ** floor(log10(most)) for step in (1, 2, 5) if step * 10 ** floor(log10(most)) <= most)
    tick, across = 6 * frame.weight, length / frame.pixel
    corner = np.array([2.5 * tick, frame.size[1] - 2.5 * tick])
    bar = corner + np.array([(0, -tick), (0, 0), (across, 0), (across, -tick)])
    text = f"{length / 1000:,g} km" if length >= 1000 else f"{length:g} m"
    word = Word(text, corner + np.array([across / 2, -1.8 * tick]), 12 * frame.weight, SLATE)
    room.take(np.vstack([word.covered(), np.linspace(bar[1], bar[2], round(across))]))
    return [Lines([bar], 5 * frame.weight, WHITE), Lines([bar], 2 * frame.weight, SLATE)], [word]


def closures(frame: "Frame", query: Any, room: Room) -> tuple[list[Lines], list[Circle]]:
    """Return the parts of roads that a query avoided, and signs on them, which keep clear of each other."""
    radius, codec = 7 * frame.weight, query.codec
    closed = sorted(map(frame.pixels, codec.closed_lines()), key=lambda line: -distance_along(line)[-1])
    junctions = [number for number in query.avoid if number < codec.network.junctions]
    middles = (points_at(distance_along(line)[-1:] / 2, distance_along(line), line)[0] for line in closed)
    signs: list[Circle] = []
    for point in chain(frame.pixels(codec.array_of(np.array(junctions, np.int32))), middles):
        inside = ((point > 0) & (point < frame.size)).all()
        if inside and len(signs) < MOST_SIGNS and all(np.hypot(*(point - sign.centre)) > 9 * radius for sign in signs):
            signs.append(Circle(point, radius, WHITE, RED, radius / 2.2))
    for sign in signs:
        room.take(Word("W", sign.centre, 2 * radius, RED).covered())
    return [Lines(closed, 5 * frame.weight, CLOSED)], signs


def street_names(frame: "Frame", network: Network, first: Collection[str], room: Room) -> list[Word]:
    """Return a name beside each street that has room for it: the `first` ones, and then the larger."""
    ends = frame.pixels(network.points[[network.first[:-1], network.first[1:] - 1]] / UNIT)
    seen = np.flatnonzero(((ends >= 0) & (ends <= frame.size)).all(axis=2).any(axis=0) & (network.name > 0))
    lengths = np.hypot(*(ends[1] - ends[0]).T)
    seen = seen[np.argsort(-lengths[seen], kind="stable")]
    shown = np.bincount(network.name[seen], lengths[seen])
    boldness = np.bincount(network.name[seen], lengths[seen] * (1 + network.rank[seen]))
    names = sorted(np.flatnonzero(shown).tolist(), key=lambda name: (network.names[name] not in first, -boldness[name]))
    words: list[Word] = []
    for name in names[:MOST_STREETS]:
        word = Word(harmless(network.names[name]), np.zeros(2), 10.5 * frame.weight, GREY)
        if word.width <= shown[name]:
            lines = (_pixels(frame, network, stretch) for stretch in seen[network.name[seen] == name][:MOST_TRIES])
            words += room.place(choice for line in lines for choice in _beside(line, word))
    return words


def _pixels(frame: "Frame", network: Network, stretch: int) -> Points:
    return frame.pixels(network.points[network.first[stretch] : network.first[stretch + 1]] / UNIT)


def _beside(line: Points, word: Word) -> Iterator[Word]:
    """Yield the word on either side of the middle of a line, unless the line bends too much there."""
    passed = distance_along(line)
    half = min(word.width, passed[-1]) / 2
    before, middle, beyond = np.interp(passed[-1] / 2 + np.array([-half, 0, half]), passed, line @ np.array([1, 1j]))
    if abs(step := beyond - before) > 1.85 * half:
        step = step / abs(step) * (-1 if step.real < 0 else 1)  # so that it is never upside down
        for side in -1j, 1j:
            spot = middle + side * step * 1.35 * word.size
            yield word._replace(middle=np.array([spot.real, spot.imag]), angle=float(np.angle(step, deg=True)))
