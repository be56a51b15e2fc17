"""From an OpenStreetMap file to the ways, obstacles and turn restrictions that matter to one traveller."""

import re
from array import array
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.search.arrays import Numbers
from clew.spaces.roads.geodesy import NOWHERE, scan_nodes
from clew.spaces.roads.osmfilter import Lines, osmium, sift
from clew.spaces.roads.osmxml import mended
from clew.spaces.roads.profiles import CLASSES, OTHER_WAYS, Profile
from clew.spaces.roads.tags import Obstacle, Passage, node_keys, obstacle, passage, turn_rule, way_keys

Ids = NDArray[np.int64]

NODE_DETAILS = "highway", "foot", "locked", "bollard", "direction", "traffic_signals:direction"


class Restriction(NamedTuple):
    """A rule such as `no_left_turn`, and the ids of its members."""

    rule: str
    from_ways: list[int]
    via_nodes: list[int]
    via_ways: list[int]
    to_ways: list[int]


class Extract(NamedTuple):
    """The usable ways, with their nodes one after another."""

    way: Ids
    sizes: Numbers  # how many nodes each way has
    passage: Numbers  # each way's place in `passages`
    name: Numbers  # and in `names`
    node: Ids
    points: Numbers  # each node's latitude and longitude in 1e-7 degrees, or NOWHERE
    passages: list[Passage]
    names: list[str]
    obstacles: dict[int, Obstacle]  # by the id of a node
    restrictions: list[Restriction]


def read_extract(path: Path, profile: Profile) -> Extract:
    """Read a `.osm.pbf` or `.osm` file, in whatever order its objects stand."""
    with mended(path) as readable:
        return _read(readable, profile)


def _read(path: Path, profile: Profile) -> Extract:
    table = osmium.index.create_map("flex_mem")
    locations = osmium.NodeLocationsForWays(table)
    locations.ignore_errors()
    marked = osmium.filter.KeyFilter(*node_keys(profile))
    obstacles = _obstacles(sift(path, "nodes", osmium.osm.NODE, locations, marked), profile)

    kinds = CLASSES[1:] if profile.pushed else [*profile.speeds, *profile.by_leave]
    ways = [("highway", kind) for kind in kinds] + [tag for tag in OTHER_WAYS if tag[1] in kinds]
    rules = (("type", f"restriction{mode}") for mode in ("", *(f":{mode}" for mode in profile.modes)))
    roads, turns = osmium.filter.TagFilter(*ways), osmium.filter.TagFilter(*rules)
    roads.enable_for(osmium.osm.WAY)
    turns.enable_for(osmium.osm.RELATION)
    extract = _gather(sift(path, "roads", osmium.osm.WAY | osmium.osm.RELATION, roads, turns, locations), profile)
    table.clear()
    if extract.node.min(initial=0) < 0:  # an editor's new nodes, which osmium's table does not hold
        _locate_new_nodes(extract, sift(path, "new nodes", osmium.osm.NODE))
    missing = extract.points[:, 0] == NOWHERE
    if 10 * missing.sum() > len(missing):  # the ways may carry their own locations, as after Overpass's `out geom`
        extract.points[missing] = _gather(sift(path, "lines", osmium.osm.WAY, roads), profile).points[missing]
    return extract._replace(obstacles=obstacles)


def _text(escaped: bytes) -> str:
    return re.sub(r"%(\w+)%", lambda code: chr(int(code[1], 16)), escaped.decode(errors="replace"))


@lru_cache(4096)
def _tag(tag: bytes) -> tuple[str, str]:
    key, _, value = tag.partition(b"=")
    return _text(key), _text(value).strip().lower()


def _tags(field: bytes) -> dict[str, str]:
    return dict(map(_tag, field[1:].split(b",")))


def _picker(keys: list[str]) -> Callable[[bytes], list[bytes]]:
    """Return a function that finds the tags with these keys, each with the comma before it."""
    stems = groupby(sorted(keys), lambda key: key[:3])  # a flat list of a hundred keys is slow to match
    pattern = "|".join(f"{stem}(?:{'|'.join(key[3:] for key in group)})" for stem, group in stems)
    return re.compile(f",(?:{pattern})=[^,]*".encode()).findall


def _obstacles(lines: Lines, profile: Profile) -> dict[int, Obstacle]:
    matter, judge = _picker([*node_keys(profile), *NODE_DETAILS]), cache(lambda tags: obstacle(_tags(tags), profile))
    judged = ((node, judge(b"".join(matter(b"," + tags[1:])))) for block in lines for node, tags, *_ in block)
    return {int(node[1:]): found for node, found in judged if found}


def _gather(lines: Lines, profile: Profile) -> Extract:
    matter = _picker(way_keys(profile))
    named, numbered = (re.compile(b",%b=([^,]*)" % key).search for key in (b"name", b"ref"))
    passages: dict[Passage, int] = {}
    names = {b"": 0}

    @cache
    def judge(tags: bytes) -> int | None:
        found = passage(_tags(tags), profile)
        return found and passages.setdefault(found, len(passages))

    rows, nodes, points, restrictions = array("q"), array("q"), array("i"), []
    for block in lines:
        usable = []
        for identity, tags, members in block:
            tags = b"," + tags[1:]
            if identity.startswith(b"r"):
                if rule := turn_rule(_tags(tags), profile):
                    restrictions.append(_restriction(rule, members))
            elif (kind := judge(b"".join(matter(tags)))) is not None:
                name = named(tags) or numbered(tags)
                name_place = names.setdefault(name[1], len(names)) if name else 0
                rows.extend((int(identity[1:]), members.count(b"n"), kind, name_place))
                usable.append(members)
        ids, located = scan_nodes(b"".join(usable))
        nodes.frombytes(ids.tobytes())
        points.frombytes(located.tobytes())
    way, *columns = np.asarray(rows).reshape(-1, 4).T
    sizes, kinds, places = (column.astype(np.int32) for column in columns)
    of_nodes = np.asarray(nodes), np.asarray(points).reshape(-1, 2)
    return Extract(way.copy(), sizes, kinds, places, *of_nodes, list(passages), [*map(_text, names)], {}, restrictions)


def _restriction(rule: str, members: bytes) -> Restriction:
    roles = (b"w", b"from"), (b"n", b"via"), (b"w", b"via"), (b"w", b"to")
    return Restriction(rule, *([*map(int, re.findall(rb"[M,]%b(-?\d+)@%b\b" % role, members))] for role in roles))


def _locate_new_nodes(extract: Extract, lines: Lines) -> None:
    new = (line for block in lines for line in block if line[0].startswith(b"n-"))
    ids, points = scan_nodes(b"".join(identity + x + y for identity, _, x, y in new))
    order, known = np.argsort(ids), np.isin(extract.node, ids)
    extract.points[known] = points[order[ids.searchsorted(extract.node[known], sorter=order)]]
