"""Public transport from GTFS feeds."""
