"""Robots' maps, rasters of costs, and terrain. They are drawn as their cells lie, and are not painted."""

from typing import Any, ClassVar

import numpy as np

import clew
from clew.messages import count, metres, seconds
from clew.web.adapters.grid import Brush, GridAdapter
from clew.web.wire import Fields


class MapAdapter(GridAdapter):
    """A grid whose nodes are coordinates."""

    kind = "map"
    brushes: ClassVar[list[Brush]] = []

    @staticmethod
    def suits(space: Any) -> bool:
        return GridAdapter.suits(space) and space.kind == "map"

    def drawing(self) -> Fields:
        return super().drawing() | {"metres": self.space.cell_size[1]}

    def formats(self) -> list[str]:
        start = self.usual_ends[0]
        on_earth = start is not None and hasattr(clew.route(self.space, start, start), "__geo_interface__")
        return super().formats() + ["geojson", "gpx"] * on_earth

    def summary(self, route: clew.Route) -> Fields:
        if self.cost_range != (1, 1):
            return super().summary(route)
        return {"headline": f"{self.cost_text(round(route.cost, 2))} m", "detail": count(route.steps, "step")}


class TerrainAdapter(MapAdapter):
    """Hills, on which a cost is a walking time."""

    kind = "terrain"

    @staticmethod
    def suits(space: Any) -> bool:
        return GridAdapter.suits(space) and space.relief is not None

    def drawing(self) -> Fields:
        return super().drawing() | {"timed": True}

    def ground(self) -> Fields:
        """Tint by height, and give the slope toward the north-west, where 128 is level, for the viewer to light."""
        heights = np.where(self.open, self.space.relief, np.nan).astype(np.float32)
        low, high = (np.nanmin(heights), np.nanmax(heights)) if self.open.any() else (0, 0)
        shades = np.nan_to_num(1 + 254 * (heights - low) / (high - low or 1)).astype(np.uint8)
        slope = np.nan_to_num(sum(np.gradient(np.pad(heights, 1, "edge"))))[1:-1, 1:-1]
        light = 128 + 127 * np.tanh(slope / (3 * np.abs(slope).mean() or 1))
        return {"palette": "heights", "shades": shades, "light": light.astype(np.uint8)}

    def methods(self) -> list[str]:
        return [method for method in super().methods() if method not in ("jps", "leftturn")]

    def summary(self, route: clew.Route) -> Fields:
        cells = route.indices
        length = np.hypot(*(np.diff(cells, axis=0) * self.space.cell_size).T).sum()
        climb = np.maximum(np.diff(self.space.relief[tuple(cells.T)]), 0).sum()
        return {"headline": seconds(route.cost), "detail": f"about {metres(length)} on foot, {climb:,.0f} m up"}

    def cost_text(self, cost: float) -> str:
        return seconds(cost)
