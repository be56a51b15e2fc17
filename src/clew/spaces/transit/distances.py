"""The answer to "where can I be in 45 minutes?": the stops that are reached, and the isochrone round them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from clew.errors import BadInput
from clew.files import geojson
from clew.files.output import format_of, save_csv, save_json
from clew.messages import count, quote, seconds
from clew.model.public import Drawable
from clew.model.saving import VIEWS, save_view
from clew.model.tabular import Tabular
from clew.search.arrays import Costs
from clew.search.deadline import Deadline
from clew.spaces.transit.clock import local
from clew.spaces.transit.ends import Ends, Parsed, notes_on
from clew.spaces.transit.isochrones import TimeSurface
from clew.spaces.transit.traveltimes import Departures, TravelTimes

if TYPE_CHECKING:
    from clew.spaces.transit.transit import Transit

FORMATS = ".csv", ".json", ".geojson", *VIEWS


class TransitDistances(Drawable, Tabular, Mapping[str, float]):
    """The seconds to each stop that is reached, by its id, the nearest first. `distances[place]` takes any place.

    >>> import clew
    >>> near = clew.read("examples/harbour").distances("mill", depart="2030-05-06 08:00", limit=1200)
    >>> near["Praça do Cais"], near["island"], near.origin.name, near.limit, near.farthest, near.notes
    (1020.0, inf, 'Old Mill', 1200, 'pier', ())
    >>> near.area.geom_type
    'MultiPolygon'
    """

    internal = "caption ground network transit"

    def __init__(self, transit: "Transit", origin: Any, asked: Departures, deadline: Deadline) -> None:
        self.transit, self._origin, places = transit, origin, transit.places
        self._places, self._forward, self._departures = places, transit.forward, asked
        self._start = Ends.of(places, [places.names.parse(origin)])
        self.origin, self.limit, self.network = places.find(origin).stop, asked.limit, places.ground.streets.network
        stops = Ends.of(places, [[stop] for stop in range(places.ground.size)])
        self.notes: tuple[str, ...] = (*transit.notes, *notes_on(places, self._start, stops))
        self._stops, self._seconds = stops, self._to(stops, asked, deadline)
        self._reached = np.argsort(self._seconds, kind="stable")[: np.isfinite(self._seconds).sum()].tolist()

    def __reduce__(self) -> tuple[Any, ...]:
        return TransitDistances, (self.transit, self._origin, self._departures, Deadline())

    def _to(self, goals: Ends, departures: Departures | None = None, deadline: Deadline | None = None) -> Costs:
        times = TravelTimes(self._forward, goals, departures or self._departures, deadline or Deadline())
        return np.asarray(times.table(self._start, 1)[0])

    def __getitem__(self, place: Any) -> float:
        parsed: Parsed = self._places.names.parse(place)
        return float(
            (self._seconds[parsed] if isinstance(parsed, list) else self._to(Ends.of(self._places, [parsed]))).min()
        )

    def __contains__(self, place: object) -> bool:
        try:
            return self[place] < np.inf
        except BadInput:
            return False

    def __iter__(self) -> Iterator[str]:
        return (self._places.ground.feed.stops.id[stop] for stop in self._reached)

    def __len__(self) -> int:
        return len(self._reached)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._seconds, dtype)

    def __repr__(self) -> str:
        return f"<Distances from {quote(self.origin.name)}: {count(len(self), 'stop')} within {seconds(self.limit)}>"

    @property
    def caption(self) -> str:
        """When the rider sets out, for under a picture."""
        begin, minutes, percentile, *_ = self._departures
        first, end = (local(moment, self._forward.calendar.zone) for moment in (begin, begin + 60 * minutes))
        which = "median" if percentile == 50 else f"percentile {percentile:g}"
        return f"{first:%a %Y-%m-%d %H:%M}" + f" to {end:%H:%M}, {which}" * (minutes > 1)

    @property
    def farthest(self) -> str | None:
        """The id of the stop that is reached last, or None if none is."""
        return self._places.stops[self._reached[-1]].id if self._reached else None

    @cached_property
    def ground(self) -> TimeSurface:
        """The times to a grid of points."""
        # A point may be reached by way of one stop in some minutes, and of another in the rest.
        soonest = self._to(self._stops, self._departures._replace(percentile=0))
        return TimeSurface(self._places, self._start.spots, soonest, self.limit, self._to)

    @cached_property
    def area(self) -> Any:
        """The isochrone: the ground that is reached, as one or more Shapely polygons, longitude first."""
        return self.ground.area()

    def bands(self, limits: Iterable[Any] | None = None) -> dict[float, Any]:
        """Return the isochrone within each of some seconds, by default a few round numbers. Each holds those before.

        >>> import clew
        >>> list(clew.read("examples/harbour").distances("mill", depart="2030-05-06 08:00", limit=2700).bands())
        [600, 1200, 1800, 2400, 2700]
        """
        return self.ground.bands(limits)

    def to_columns(self) -> dict[str, list[Any]]:
        """Return a row for each stop that is reached.

        >>> import clew
        >>> clew.read("examples/harbour").distances("mill", depart="2030-05-06 08:00", limit=60).to_columns()
        {'id': ['mill'], 'name': ['Old Mill'], 'lat': [38.73], 'lon': [-9.17], 'seconds': [0]}
        """
        stops = [self._places.stops[stop] for stop in self._reached]
        columns = {name: [getattr(stop, name) for stop in stops] for name in self.origin._fields}
        return columns | {"seconds": self._seconds[self._reached].astype(int).tolist()}

    def to_json(self) -> dict[str, Any]:
        """Return the fields as JSON can hold them.

        >>> import clew
        >>> list(clew.read("examples/harbour").distances("mill", depart="2030-05-06 08:00").to_json())
        ['origin', 'limit', 'stops', 'notes']
        """
        columns = self.to_columns()
        stops = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        return {"origin": self.origin._asdict(), "limit": self.limit, "stops": stops, "notes": list(self.notes)}

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """GeoJSON, with a feature for each band. The widest comes first, so that it is drawn beneath the others."""
        bands = [(limit, area) for limit, area in reversed(self.bands().items()) if not area.is_empty]
        features = [geojson.feature(geojson.area(area), {"limit": limit}) for limit, area in bands]
        return {"type": "FeatureCollection", "features": features} | ({"notes": list(self.notes)} if self.notes else {})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the stops as `.csv` or `.json` or the bands as `.geojson`, or draw them.

        >>> import clew
        >>> clew.read("examples/harbour").distances("mill", depart="2030-05-06 08:00").save("a.csv")  # doctest: +SKIP
        """
        if (ending := format_of(path, FORMATS)) in VIEWS:
            save_view(self, path)
        elif ending == ".csv":
            columns = self.to_columns()
            save_csv(path, [list(columns), *zip(*columns.values(), strict=True)])
        else:
            save_json(path, self.to_json() if ending == ".json" else self.__geo_interface__)
