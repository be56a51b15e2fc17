"""Journeys, and what can be reached by public transport, as the viewer draws and describes them."""

from typing import Any

import clew
from clew.errors import NoRoute
from clew.messages import count, seconds
from clew.web import code
from clew.web.adapters.transit import TransitAdapter
from clew.web.results import Answer
from clew.web.wire import Fields
from clew.web.work import Work

USUAL_LIMIT = 3600  # seconds


def journey(work: Work, adapter: TransitAdapter, preamble: code.Preamble, ends: list[Any]) -> Answer:
    """Find the journey that arrives first."""
    depart = work.depart or adapter.usual_departure
    fields = {"code": code.for_journey(preamble, adapter.spelled(ends), depart)}
    try:
        first = adapter.space.journeys(*ends, depart=depart)[0]
    except NoRoute as error:
        return Answer(fields | {"failure": {"headline": "No journey", "reason": str(error)}})
    return Answer(fields | {"journey": journey_fields(adapter, first)}, first)


def journey_fields(adapter: TransitAdapter, journey: clew.Journey) -> Fields:
    """Describe each walk and ride."""
    summary, *itinerary = journey.lines()
    when, detail = summary.split(", ", 1)
    legs = [leg for leg in journey.legs if leg.kind != "wait" and leg.geometry]
    drawn = [{"line": adapter.projection.points(leg.geometry), "walk": leg.kind == "walk"} for leg in legs]
    words = {"headline": detail, "detail": when, "itinerary": [line.strip() for line in itinerary]}
    return words | {"legs": drawn, "notes": journey.notes}


def isochrones(work: Work, adapter: TransitAdapter, preamble: code.Preamble, ends: list[Any]) -> Answer:
    """Find all that can be reached."""
    options: Fields = {"depart": work.depart or adapter.usual_departure, "limit": work.limit or USUAL_LIMIT}
    reached = adapter.space.distances(*ends, **options)
    spelled = code.for_isochrones(preamble, adapter.spelled(ends), options)
    return Answer({"code": spelled, "reach": isochrone_fields(adapter, reached)}, reached)


def isochrone_fields(adapter: TransitAdapter, reached: Any) -> Fields:
    """Describe the bands, the nearest first."""
    wash = {"type": "bands", "bands": [adapter.projection.rings(area) for area in reached.bands().values()]}
    words = {"headline": count(len(reached), "stop"), "key": [seconds(0), seconds(reached.limit)]}
    why = {"method": "raptor", "why": "it follows whole lines, one change of vehicle after another"}
    return words | why | {"most": reached.limit, "limited": True, "wash": wash}
