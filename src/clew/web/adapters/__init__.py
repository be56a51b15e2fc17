"""One adapter for each kind of space. To show a new kind, subclass `Adapter` and add it to `ADAPTERS`."""

from typing import Any

from clew.errors import BadInput
from clew.web.adapters.adapter import Adapter
from clew.web.adapters.graph import GraphAdapter
from clew.web.adapters.grid import GridAdapter
from clew.web.adapters.hexagons import HexagonAdapter
from clew.web.adapters.maps import MapAdapter, TerrainAdapter
from clew.web.adapters.picture import PictureAdapter
from clew.web.adapters.streets import StreetAdapter
from clew.web.adapters.transit import TransitAdapter

__all__ = ["Adapter", "adapter_for"]

ADAPTERS: list[type[Adapter]] = [
    HexagonAdapter,
    PictureAdapter,
    TerrainAdapter,
    MapAdapter,
    GridAdapter,
    GraphAdapter,
    StreetAdapter,
    TransitAdapter,
]


def adapter_for(space: Any) -> Adapter:
    """Return the first adapter that suits a space."""
    for adapter in ADAPTERS:
        if adapter.suits(space):
            return adapter(space)
    raise BadInput("the page shows flat grids, mazes, graphs, street maps and timetables, and this is none of those")
