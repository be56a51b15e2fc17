"""What makes a small graph a diagram: an arrow and a cost on each edge."""

from collections import defaultdict
from typing import Any

import numpy as np

from clew.draw.colours import GREY, Colour
from clew.draw.lettering import Room, Word
from clew.draw.plan import Lines
from clew.draw.strokes import Points
from clew.messages import amount

MOST_EDGES = 200  # beyond this they would hide each other
BARBS = np.exp(1j * np.array([0.42, -0.42]))


class Diagram:
    """The edges between the `spots` of a graph's nodes. Parallel edges share one line, which lists their costs."""

    def __init__(self, graph: Any, spots: Points, weight: float) -> None:
        self.directed, self.spots, self.weight = graph.directed, spots @ np.array([1, 1j]), weight
        steps = graph.binding.transitions.steps_from(np.arange(len(spots), dtype=np.int32))
        self.costs: dict[tuple[int, int], list[float]] = defaultdict(list)
        if len(steps.tail) <= MOST_EDGES * (1 if self.directed else 2):
            for tail, head, cost in zip(steps.tail.tolist(), steps.head.tolist(), steps.cost.tolist(), strict=True):
                if self.spots[tail] != self.spots[head] and (self.directed or tail < head):
                    self.costs[tail, head].append(cost)

    def arrows(self, colour: Colour) -> Lines:
        """Return the head of each one-way edge, just short of its node."""
        heads = []
        for tail, head in self.costs if self.directed else ():
            back = self.weight * (step := self.spots[tail] - self.spots[head]) / abs(step)
            tip = self.spots[head] + 13 * back
            heads.append(_points(np.insert(tip + 13 * back * BARBS, 1, tip)))
        return Lines(heads, 2 * self.weight, colour)

    def occupy(self, room: Room) -> None:
        """Keep words off the nodes and, where they can be, off the edges."""
        for tail, head in self.costs:
            room.take(_points(np.linspace(self.spots[tail], self.spots[head], 400)), 1)
        for spot in _points(self.spots):
            room.take(Word("o", spot, 12 * self.weight, GREY).covered())

    def prices(self, room: Room) -> list[Word]:
        """Return each cost beside its edge, and nearer the head where there is an edge back. None if all are 1."""
        if all(costs == [1] for costs in self.costs.values()):
            return []
        words = []
        for (tail, head), costs in self.costs.items():
            word = Word(", ".join(amount(cost, 4) for cost in sorted(costs)[:4]), np.zeros(2), 14 * self.weight, GREY)
            step = self.spots[head] - self.spots[tail]
            normal = 1j * step / abs(step)
            aside = normal * (abs(normal.real) * word.width / 2 + abs(normal.imag) * word.size / 2 + 5 * self.weight)
            shares = (0.72, 0.8, 0.64) if (head, tail) in self.costs else (0.5, 0.38, 0.62)
            places = np.array([self.spots[tail] + share * step + side for share in shares for side in (aside, -aside)])
            words += room.place(word._replace(middle=middle) for middle in _points(places))
        return words


def _points(numbers: Any) -> Points:
    return np.column_stack([numbers.real, numbers.imag])
