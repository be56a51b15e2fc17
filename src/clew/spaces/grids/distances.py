"""The answer to `clew.distances` on a grid, and the areas that follow from it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from clew.errors import BadInput
from clew.files import geojson
from clew.files.output import format_of, whole_file
from clew.messages import count, option, quote
from clew.model.codec import as_mask
from clew.model.distances import Distances
from clew.model.public import Drawable, Name
from clew.model.saving import DISTANCES, PICTURES
from clew.search.arrays import Numbers
from clew.spaces.grids.codec import GridCodec, is_geometry
from clew.spaces.grids.parts import numbered_parts

RASTERS = ".tif", ".tiff"
TERRITORIES = ".npy", *RASTERS, ".geojson", *PICTURES


class GridDistances(Distances[tuple[Any, ...]]):
    """The cost of reaching each cell.

    >>> import clew
    >>> found = clew.distances(["....."], {(0, 0): 0, (0, 4): 1})
    >>> np.asarray(found.territories).tolist(), found.isochrones([1])[0].area
    ([[0, 0, 0, 1, 1]], 3.0)
    """

    internal = "codec"

    @property
    def codec(self) -> GridCodec:
        """Its cells."""
        assert isinstance(self.query.codec, GridCodec)
        return self.query.codec

    @cached_property
    def listed(self) -> Numbers:
        """With turn costs, the numbers past the cells' own stand for headings."""
        slots = self.tree.reached
        return slots[: self.tree.numbers(slots).searchsorted(self.codec.size)]

    @cached_property
    def territories(self) -> "Territories":
        """Which source each cell belongs to."""
        if self.halves:
            raise BadInput("a corridor has no territories; find the distances from a set of sources")
        return Territories(self)

    @cached_property
    def area(self) -> Any:
        """The reached cells as one or more Shapely polygons, in the map's coordinates."""
        return self.isochrones([inf])[0]

    def isochrones(self, levels: Iterable[float]) -> list[Any]:
        """Return, for each of some costs, the `area` of the cells that cost no more."""
        from clew.spaces.grids.shapes import outlines

        costs, coordinates, tolerance = np.asarray(self), self.codec.coordinates, self.query.transitions.tolerance
        within = ((costs < inf) & (costs <= level + tolerance(level)) for level in self._checked(levels))
        return [outlines(cells.astype(np.int8) - 1, 1, coordinates)[0] for cells in within]

    def _checked(self, levels: Any) -> list[float]:
        try:
            costs = np.array([*levels], float)
        except (TypeError, ValueError):
            costs = np.array([np.nan])
        if costs.ndim != 1 or np.isnan(costs).any():
            raise BadInput(f"{option('levels')} is a list of costs, not {quote(levels)}")
        if (beyond := costs[(costs > self.query.limit) & (costs < inf)]).size:
            raise BadInput(f"the level {beyond[0]:g} is not{self.query.within()}")
        return list(costs.tolist())

    def save(self, path: Name, levels: Iterable[float] | None = None) -> None:
        """Save the costs as `.csv`, `.json`, `.npy` or `.tif`, or draw them; or the isochrones as `.geojson`."""
        ending = format_of(path, DISTANCES)
        if ending == ".geojson":
            costs = sorted(self._checked([self.query.stated_limit] if levels is None else levels), reverse=True)
            facts = [{"limit": cost if cost < inf else None} for cost in costs]
            _save_areas(path, self.isochrones(costs), facts, self.codec)
        elif levels is not None:
            raise BadInput(f"{option('levels')} makes isochrones, which are saved as .geojson")
        elif ending in RASTERS:
            from clew.spaces.grids.shapes import save_geotiff

            values = np.asarray(self)
            missing = -1 if values.min() >= 0 else np.nan  # a head start may be negative
            save_geotiff(path, np.where(values < inf, values, missing), missing, self.codec.coordinates)
        else:
            super().save(path)


class Territories(Drawable):
    """As an array it holds, for each cell, the place in `sources` of the nearest one, or -1 if none reaches it.

    A geometry is one source, and so is each patch of a mask, which goes by its first cell.
    """

    internal = "distances space"

    def __init__(self, distances: GridDistances) -> None:
        self.distances, self.space, codec, tree = distances, distances.space, distances.codec, distances.tree
        groups = _groups(distances.given, codec)
        self.sources = [source for source, _, _ in groups]
        owner = np.full(codec.size, -1, np.int32)
        for place in sorted(range(len(groups)), key=lambda place: (groups[place][2], place), reverse=True):
            owner[groups[place][1]] = place
        self._zones, roots = np.full(codec.size, -1, np.int32), tree.numbers(tree.root[distances.listed])
        self._zones[tree.numbers(distances.listed)] = owner[roots % codec.size]
        self._zones.flags.writeable = False

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        zones = self.distances.codec.arrange(self._zones)
        return zones.copy() if copy else zones

    def __getitem__(self, node: Any) -> Any:
        self.distances.reached_slot(node)
        return self.sources[self._zones.item(self.distances.codec.place(node, "node"))]

    @cached_property
    def areas(self) -> list[Any]:
        """The territory of each of `sources`, as one or more Shapely polygons."""
        from clew.spaces.grids.shapes import outlines

        return outlines(np.asarray(self), len(self.sources), self.distances.codec.coordinates)

    def save(self, path: Name) -> None:
        """Save the array as `.npy` or `.tif`, or the areas as `.geojson`; or draw them."""
        ending, codec = format_of(path, TERRITORIES), self.distances.codec
        if ending == ".geojson":
            _save_areas(path, self.areas, [{"source": place} for place in range(len(self.sources))], codec)
        elif ending in RASTERS:
            from clew.spaces.grids.shapes import save_geotiff

            save_geotiff(path, np.asarray(self), -1, codec.coordinates)
        elif ending == ".npy":
            with whole_file(path) as file:
                np.save(file, np.asarray(self))
        else:
            self.draw(path)

    def __repr__(self) -> str:
        return f"<Territories of {count(len(self.sources), 'source')}>"


def _groups(given: Any, codec: GridCodec) -> list[tuple[Any, Any, float]]:
    """Return each source, the numbers of its cells and its head start. A set comes in the order of the cells."""
    if (mask := as_mask(given)) is not None:
        cells = np.array(codec.masked(mask, "source"), np.int32)
        patch = numbered_parts(np.isin(np.arange(codec.size), cells).reshape(codec.cells.padded.shape), True)[0]
        order = np.argsort(patch.take(cells), kind="stable")
        patches = np.split(cells[order], np.flatnonzero(np.diff(patch.take(cells[order]))) + 1)
        return [(codec.node_at(numbers[0]), numbers, 0) for numbers in patches]
    if isinstance(given, set | frozenset):
        given = sorted(given, key=lambda source: codec.numbers(source, "source")[0])
    elif not isinstance(given, Mapping):
        given = [given]
    groups = []
    for source in given:
        ahead = given[source] if isinstance(given, Mapping) else 0
        if is_geometry(source):
            from clew.spaces.grids.shapes import parts_of

            groups += [(part, codec.under(part, "source"), ahead) for part in parts_of(source)]
        else:
            groups.append((source, [codec.number(source, "source")], ahead))
    return groups


def _save_areas(path: Name, areas: list[Any], facts: list[dict[str, Any]], codec: GridCodec) -> None:
    from clew.spaces.grids.shapes import on_earth

    geometries = (on_earth(area, codec.coordinates) for area in areas)
    geojson.save_features(path, map(geojson.feature, geometries, facts))
