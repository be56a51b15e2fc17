"""How near clew's routes come to OSRM's, with its own profiles, on random pairs of points in each real map.

`osrm-bindings` needs Python 3.12. If it is installed for another Python than this one, name that in OSRM_PYTHON.
"""

import json
import os
import subprocess
import sys

import numpy as np
import osmium

import clew
from clew.spaces.roads.roads import SNAP

PYTHON = os.environ.get("OSRM_PYTHON", sys.executable)
PAIRS = 1000
SCATTER = 20  # metres from a street's node to a point, as a standard deviation in each direction
PROFILES = {"car": "car.lua", "bike": "bicycle.lua", "foot": "foot.lua"}

# Reads pairs of points, and prints for each the metres, the seconds and the farther end's metres from a road.
REFERENCE = """
import json, pathlib, subprocess, sys, osrm
file, profile = pathlib.Path(sys.argv[1]), pathlib.Path(osrm.__file__).parent / "share" / "profiles" / sys.argv[2]
base = file.with_name(file.name.removesuffix(".osm.pbf") + ".osrm")
if not base.with_suffix(".osrm.mldgr").exists():
    for step in ["extract", "-p", profile, file], ["partition", base], ["customize", base]:
        subprocess.run([sys.executable, "-m", "osrm", *step], check=True, capture_output=True)
engine = osrm.OSRM(storage_config=str(base), algorithm="MLD", use_shared_memory=False)
def answer(pair):
    try:
        found = engine.Route(osrm.RouteParameters(coordinates=[(east, north) for north, east in pair]))
    except RuntimeError:
        return [float("nan")] * 3
    route = found["routes"][0]
    return route["distance"], route["duration"], max(end["distance"] for end in found["waypoints"])
print(json.dumps([*map(answer, json.load(sys.stdin))]))
"""


def street_nodes(path):
    """Return the points of all named ways. They are taken from the file, so that neither router chooses them."""
    filters = osmium.filter.EntityFilter(osmium.osm.WAY), *map(osmium.filter.KeyFilter, ("highway", "name"))
    ways = osmium.FileProcessor(path).with_locations()
    for one in filters:
        ways.with_filter(one)
    return np.array([(node.lat, node.lon) for way in ways for node in way.nodes if node.location.valid()])


def beside_streets(nodes, shape, chance):
    metre = np.array([1, 1 / np.cos(np.radians(nodes[0, 0]))]) / 111_195
    return chance.choice(nodes, shape) + chance.normal(0, SCATTER, (*shape, 2)) * metre


def draw_pairs(path, seed):
    """Return pairs of points beside streets, as addresses are, and pairs from anywhere in the map's box."""
    chance, nodes = np.random.default_rng(seed), street_nodes(path)
    beside = beside_streets(nodes, (PAIRS, 2), chance)
    return np.concatenate([beside, chance.uniform(nodes.min(axis=0), nodes.max(axis=0), (PAIRS, 2, 2))]).round(6)


def by_osrm(path, travel, pairs, scratch):
    link = scratch / travel / path.name
    if not link.exists():
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(path.resolve())
    command = [PYTHON, "-I", "-c", REFERENCE, link, PROFILES[travel]]
    return np.array(json.loads(subprocess.check_output(command, input=json.dumps(pairs.tolist()), text=True)))


def by_clew(path, travel, pairs):
    roads, answers = clew.read(path, travel=travel), np.full((len(pairs), 2), np.nan)
    for answer, (start, goal) in zip(answers, pairs, strict=True):
        try:
            route = clew.route(roads, start, goal)
        except (clew.NoRoute, clew.BadInput):
            continue
        answer[:] = route.length, route.duration
    return answers


def compare(path, travel, pairs, scratch):
    (length, duration), (metres, seconds, gap) = by_clew(path, travel, pairs).T, by_osrm(path, travel, pairs, scratch).T
    routed, work = gap <= SNAP, f"{path.name.removesuffix('.osm.pbf').title()}, {travel}"
    both = routed & ~np.isnan(length) & (seconds > 0)
    for where, chosen in ("beside streets", slice(PAIRS)), ("anywhere", slice(PAIRS, None)):
        some = np.arange(len(pairs))[chosen][both[chosen]]
        ratio = np.median(duration[some] / seconds[some])
        yield f"{work}, {where}: median ratio of durations", f"{ratio:.2f}", "0.9 to 1.1", 0.9 <= ratio <= 1.1
        if travel == "car":
            alike = np.mean(np.abs(length[some] - metres[some]) <= metres[some] / 10)
            yield f"{work}, {where}: lengths within a tenth", f"{alike:.1%} of {len(some):,}", "90%", alike >= 0.9
    missed = int((routed & np.isnan(length)).sum())
    yield f"{work}: pairs that only OSRM routes", f"{missed} of {routed.sum():,}", "0", not missed


def has_osrm():
    return not subprocess.run([PYTHON, "-I", "-c", "import osrm"], capture_output=True, check=False).returncode


def races(seed, data, scratch):
    if not (data and has_osrm()):
        return
    for path in sorted((data / "osm").glob("*.osm.pbf")):
        pairs = draw_pairs(path, seed)
        for travel in PROFILES:
            yield from compare(path, travel, pairs, scratch)
