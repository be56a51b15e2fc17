"""Several feeds as one. Rows are renumbered, and an id that two feeds use becomes `feed:id` in both."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from clew.spaces.transit.clock import one_zone
from clew.spaces.transit.feed import Feed

REFERENCES = {  # the columns that hold the numbers of another table's rows
    "stops": {"parent": "stops"},
    "trips": {"line": "lines", "service": "services", "headsign": "headsigns", "block": "trips", "first": "calls"}
    | {"shape_begin": "shapes", "shape_end": "shapes"},
    "calls": {"stop": "stops"},
    "signs": {"call": "calls", "headsign": "headsigns"},
    "exceptions": {"service": "services"},
    "frequencies": {"trip": "trips"},
    "transfers": {f"{side}_{name}": f"{name}s" for side in ("from", "to") for name in ("stop", "line", "trip")},
}


def merge(feeds: dict[str, Feed]) -> Feed:
    """Join some feeds, given by their names. Riders change between them by walking, as between any near stops."""
    if len(feeds) == 1:
        return next(iter(feeds.values()))
    tables = Feed._fields[2:-1]
    sizes = {table: [len(getattr(feed, table)[0]) for feed in feeds.values()] for table in tables}
    sizes["headsigns"] = [len(feed.headsigns) for feed in feeds.values()]

    def joined(table: str, column: str) -> Any:
        parts = [getattr(getattr(feed, table), column) for feed in feeds.values()]
        if not isinstance(parts[0], np.ndarray):
            return _told_apart(feeds, parts) if column == "id" else [text for part in parts for text in part]
        if target := REFERENCES.get(table, {}).get(column):
            shifts = np.cumsum([0, *sizes[target][:-1]], dtype=np.int32)
            parts = [np.where(part < 0, part, part + shift) for part, shift in zip(parts, shifts, strict=True)]
        # One feed's last trip ends where the next feed's first begins.
        return np.concatenate([parts[0], *(part[column == "first" :] for part in parts[1:])])

    kinds = {table: type(getattr(next(iter(feeds.values())), table)) for table in tables}
    return Feed(
        one_zone(feed.zone for feed in feeds.values()),
        [sign for feed in feeds.values() for sign in feed.headsigns],
        **{table: kind(*(joined(table, column) for column in kind._fields)) for table, kind in kinds.items()},
        notes=tuple(f"{name}: {note}" for name, feed in feeds.items() for note in feed.notes),
    )


def _told_apart(names: Iterable[str], ids: list[Sequence[str]]) -> list[str]:
    uses = Counter(one for own in ids for one in own)
    told = []
    for name, own in zip(names, ids, strict=True):
        for one in own:
            if uses[one] > 1:
                while one in uses:
                    one = f"{name}:{one}"
                uses[one] = 1
            told.append(one)
    return told
