"""Routes and matrices between new points on prepared real maps, beside OSRM's contraction hierarchy; and new speeds.

Each is timed by the processor time of its own process, after it has loaded its map. No lap repeats a point.
"""

import json
import subprocess
from functools import cache, partial
from time import process_time

import numpy as np

import clew
from benchmarks.osm import WALKS, generate
from benchmarks.osrm import PYTHON, beside_streets, has_osrm, street_nodes
from benchmarks.race import Entrant, Figure, Race, Timed, growth

LAPS, ROUTES, SIDE = 4, 300, 300

# Reads laps of points, and prints for each lap its seconds and its answer. A route's line comes as one encoded string,
# which is OSRM's quickest form, and is not decoded.
RIVAL = """
import gc, json, pathlib, subprocess, sys, time, osrm
file, profile = pathlib.Path(sys.argv[1]), pathlib.Path(osrm.__file__).parent / "share" / "profiles" / "car.lua"
base = file.with_name(file.name.removesuffix(".osm.pbf") + ".osrm")
if not base.with_suffix(".osrm.hsgr").exists():
    for step in ["extract", "-p", profile, file], ["contract", base]:
        subprocess.run([sys.executable, "-m", "osrm", *step], check=True, capture_output=True)
engine = osrm.OSRM(storage_config=str(base), algorithm="CH", use_shared_memory=False)
def route(pair):
    asked = osrm.RouteParameters(coordinates=pair, overview="full", geometries="polyline6", generate_hints=False)
    try:
        found = engine.Route(asked)["routes"][0]
    except RuntimeError:
        return None, None
    return found["duration"], found["geometry"]
def routes(points):
    return [route(points[at : at + 2])[0] for at in range(0, len(points), 2)]
def matrix(points):
    asked = osrm.TableParameters(coordinates=points, annotations=["duration"], generate_hints=False)
    return [list(row) for row in engine.Table(asked)["durations"]]
def lap(points):
    points = [(east, north) for north, east in points]
    gc.collect()
    began = time.process_time()
    answer = globals()[sys.argv[2]](points)
    return time.process_time() - began, answer
print(json.dumps([*map(lap, json.load(sys.stdin))]))
"""


def routes(roads, points):
    def route(start, goal):
        try:
            found = clew.route(roads, start, goal)
        except clew.NoRoute:
            return None, None
        return found.duration, found.geometry

    return [route(*points[at : at + 2])[0] for at in range(0, len(points), 2)]


def matrix(roads, points):
    return clew.matrix(roads, points, workers=1)


def is_near_a_road(roads, point):
    """clew would refuse any other at once, and OSRM would route from it."""
    try:
        return roads.snap(point)
    except clew.BadInput:
        return False


def beside_osrm(work, roads, laps, link):
    """The two have their own rules of the road, so their times for a trip agree only roughly."""
    command = [PYTHON, "-I", "-c", RIVAL, link, work.__name__]
    theirs, ours = json.loads(subprocess.check_output(command, input=json.dumps(laps), text=True)), []
    for points in laps:
        began = process_time()
        answer = work(roads, points)
        ours.append((process_time() - began, answer))
    with np.errstate(invalid="ignore", divide="ignore"):
        ratio = np.nanmedian(np.array(ours[0][1], float) / np.array(theirs[0][1], float))
    assert 0.85 < ratio < 1.15, f"OSRM disagrees on {link.name}, by {ratio}"
    return {"clew": min(seconds for seconds, _ in ours), "OSRM": min(seconds for seconds, _ in theirs)}


def on_one_map(path, chance, scratch):
    name, link = path.name.removesuffix(".osm.pbf").title(), scratch / path.name
    link.symlink_to(path.resolve())

    roads = cache(lambda: clew.prepare(clew.read(path)))

    def timed(work, count):
        points = map(tuple, beside_streets(street_nodes(path), (2 * LAPS * count,), chance).tolist())
        points = [point for point in points if is_near_a_road(roads(), point)]
        return beside_osrm(work, roads(), [points[lap * count :][:count] for lap in range(LAPS)], link)

    yield Timed(f"{ROUTES} routes between new points, with their lines, {name}", 3, partial(timed, routes, 2 * ROUTES))
    yield Timed(f"{SIDE} x {SIDE} matrix of new points on one thread, {name}", 5, partial(timed, matrix, SIDE))


def new_speeds(path):
    plain, speeds = clew.read(path), {"primary": 25, "secondary": 20, "tertiary": 18, "residential": 15}
    kept, ends = cache(lambda: clew.prepare(plain).with_speeds({"primary": 30})), WALKS["porto-alegre"]
    makers = {
        "clew": lambda: kept().with_speeds(speeds),
        "clew, preparing anew": lambda: clew.prepare(plain.with_speeds(speeds)),
    }
    entrants = {
        name: Entrant(make, lambda roads: clew.route(roads, ends[:2], ends[2:]).cost) for name, make in makers.items()
    }
    return Race("New speeds on prepared Porto Alegre", 4, entrants)


def unprepared_matrix(path, chance):
    roads, points = clew.read(path), beside_streets(street_nodes(path), (2000,), chance)
    points = [point for point in map(tuple, points.tolist()) if is_near_a_road(roads, point)]
    entrants = {
        "clew": Entrant(partial(matrix, roads, points)),
        "clew, told to prepare": Entrant(lambda: matrix(clew.prepare(roads, workers=1), points)),
    }
    return Race("A matrix of 2,000 points that prepares Porto Alegre by itself", 0.8, entrants)


def todays_route(scratch, nodes):
    corners = generate(path := scratch / "town.osm.pbf", nodes, 1)
    roads = clew.read(path)
    path.unlink()
    return lambda: (
        clew.route(roads.with_speeds({"secondary": 20}), corners[:2], corners[2:], avoid="Street21").directions
    )


def races(seed, data, scratch):
    chance = np.random.default_rng(seed)
    for path in sorted((data / "osm").glob("*.osm.pbf")) if data and has_osrm() else ():
        yield from on_one_map(path, chance, scratch)
    if data:
        yield new_speeds(data / "osm/porto-alegre.osm.pbf")
        yield unprepared_matrix(data / "osm/porto-alegre.osm.pbf", chance)
    work = "Growth: new speeds, a closed street and directions, on 0.1 and 1 million nodes"
    yield Figure(work, partial(growth, partial(todays_route, scratch), (10**5, 10**6)))
