"""What the page needs to know about a space.

A *scene* is a rectangle with y downward, and the layers that are drawn on it. A *point* is a place in that rectangle.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

import clew
from clew.errors import BadInput
from clew.messages import amount, count
from clew.web.code import End
from clew.web.wire import Fields
from clew.web.work import Point

Points = NDArray[np.float32]  # an x and a y in each row
Guess = tuple[Callable[[Any], float], str]  # a function, and Python that defines it as `guess`

GENERAL = ["astar", "dijkstra", "breadthfirst", "greedy", "bidirectional", "depthfirst"]


class Adapter(ABC):
    """Stands between one space and the viewer."""

    kind: ClassVar[str]
    noun: ClassVar[str] = "node"

    size: int  # its cells or nodes
    bulk: int  # the same, in cells that would take as much memory

    def __init__(self, space: Any) -> None:
        self.space = space

    @staticmethod
    @abstractmethod
    def suits(space: Any) -> bool:
        """Say whether this adapter is for such a space."""

    def scene(self) -> Fields:
        """Describe the space."""
        offered = {"views": self.views(), "methods": self.methods(), "formats": self.formats(), "brushes": []}
        return {"kind": self.kind} | offered | self.drawing()

    @abstractmethod
    def drawing(self) -> Fields:
        """Return the scene's `size`, its `layers` and a `caption`, with whatever else only this kind has."""

    def views(self) -> list[str]:
        """List the questions that can be asked."""
        return ["route", "race", "reach"]

    def methods(self) -> list[str]:
        """List the methods that apply, the most instructive first."""
        return GENERAL

    def formats(self) -> list[str]:
        """List the endings under which a route can be saved."""
        return ["png", "svg", "html", "csv", "json"]

    # Between nodes and points

    @property
    @abstractmethod
    def usual_ends(self) -> tuple[Any, Any]:
        """The start and goal until the user picks others. None leaves one for the user to place."""

    @abstractmethod
    def node_near(self, point: Point) -> Any:
        """Return the usable node that is nearest to a point."""

    @abstractmethod
    def points(self, nodes: Sequence[Any]) -> Points:
        """Return where some nodes lie."""

    def nodes_at(self, places: NDArray[Any]) -> list[Any]:
        """Return the nodes at some places of a flattened array of distances. Only the view of agents asks."""
        raise NotImplementedError

    def usable(self, node: Any) -> Any:
        """Return this node or, if it has been painted over, the nearest that has not."""
        return node

    def parse(self, text: str) -> Any:
        """Return the node that was typed."""
        node = self.space.codec.parse(text.strip())
        return clew.route(self.space, node, node).ends[0]  # which checks it, and gives its usual spelling

    def label(self, node: Any) -> str:
        """Spell a node for a reader, in a way that `parse` takes."""
        return str(self.space.codec.format(node))

    def short_label(self, node: Any) -> str:
        """Spell a node for a row of a table."""
        return self.label(node)

    def spelled(self, nodes: list[Any]) -> list[End]:
        """Spell some nodes for the code."""
        return [End(node, self.label(node)) for node in nodes]

    # Results

    def line(self, route: clew.Route, pixel: float = 0) -> Points:
        """Return the points that a route passes. Bends within a few times `pixel` may be left out."""
        return self.points(route.nodes)

    def marks(self, nodes: list[Any]) -> NDArray[Any]:
        """Return expanded nodes as the viewer takes them: as points or, on a layer of cells, as the cells' numbers."""
        return self.points(nodes)

    def explored(self, route: clew.Route) -> NDArray[Any]:
        """Return the marks of all that a search expanded."""
        return self.marks(route.explored or [])

    def summary(self, route: clew.Route) -> Fields:
        """Return a route's `headline` and `detail`."""
        return {"headline": f"Cost {self.cost_text(route.cost)}", "detail": count(route.steps, "step")}

    def cost_text(self, cost: float) -> str:
        """Spell a cost."""
        return amount(cost, 5) if abs(cost) < 10_000 else f"{cost:,.0f}"

    def shown_costs(self, reached: clew.Distances) -> NDArray[Any]:
        """Return the costs that `wash` is to show."""
        return np.asarray(reached)

    def wash(self, reached: clew.Distances, shades: NDArray[np.uint8]) -> Fields:
        """Return the layer that shows what was reached. Any `Space` needs one."""
        raise NotImplementedError

    def inflated_guess(self, start: Any, goal: Any, factor: float) -> Guess:
        """Return A*'s guess, times a factor. Only a race asks."""
        raise NotImplementedError

    def guess_rate(self, start: Any, goal: Any, distance: float) -> float:
        """Return the cost that clew's own guess expects for each unit of the distance between two nodes."""
        first = next(clew.steps(self.space, start, goal, method="astar"), None)
        return (first.guess or 0) / distance if first and distance else 0

    # Painting

    def painted(self, brushes: dict[int, str]) -> "Adapter":
        """Return an adapter for the space with some cells painted, each with the brush of this name."""
        raise BadInput(f"this {self.kind} cannot be painted")

    def array(self) -> NDArray[Any]:
        """Return the cells, to be saved as `.npy`."""
        raise BadInput(f"this {self.kind} has no cells to save")

    def array_options(self) -> Fields:
        """Return the options with which `clew.read` makes the same grid from `array`."""
        return {}
