"""Public transport beside ferrobus.

ferrobus needs streets, so it is given a map on which no two stations are within a walk. Both then get the
same feed, with a stop for each station and no time to change, which is the one model that they share.
"""

import datetime
import json
import sys
import zipfile
from functools import partial
from time import perf_counter

import ferrobus
import networkx as nx
import numpy as np
import osmium
import polars as pl

import clew
from benchmarks.race import Entrant, Figure, Memory, Race, peak_bytes

RULES = {"change_time": 0, "max_walk": 0, "max_direct": 0}
CHANGES = 8
HOUR = 8
PACE = 1.4  # metres a second, at which the median difference between the two is a few seconds
NEAREST = 10  # stops that ferrobus walks to, as by default


def generate(folder, side, trips, seed):
    """Write a square of stops, with a line each way along every row and column."""
    random = np.random.default_rng(seed)
    folder.mkdir()
    square = np.arange(side * side).reshape(side, side)
    paths = np.concatenate([square, square.T, square[:, ::-1], square.T[:, ::-1]])
    line = np.repeat(np.arange(len(paths)), trips)
    start = 5 * 3600 + np.tile(np.arange(trips), len(paths)) * (18 * 3600 // trips)
    times = (random.integers(60, 150, paths.shape).cumsum(axis=1) + random.integers(0, 600, (len(paths), 1)))[line]
    clock = pl.Series([f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}" for s in range(36 * 3600)])
    clock = clock.gather((times + start[:, None]).ravel())
    stops, week = square.ravel(), "monday tuesday wednesday thursday friday saturday sunday"
    tables = {
        "agency": {"agency_name": ["Square"], "agency_url": "https://example.org", "agency_timezone": "UTC"},
        "stops": {"stop_id": stops, "stop_name": stops, "stop_lat": 40 + stops // side / 128}
        | {"stop_lon": 10 + stops % side / 128},
        "routes": {"route_id": np.arange(len(paths)), "route_short_name": np.arange(len(paths)), "route_type": 3},
        "trips": {"route_id": line, "service_id": "daily", "trip_id": np.arange(len(line))},
        "calendar": {"service_id": ["daily"], **dict.fromkeys(week.split(), 1)}
        | {"start_date": 20300101, "end_date": 20301231},
        "stop_times": {"trip_id": np.arange(len(line)).repeat(side), "arrival_time": clock, "departure_time": clock}
        | {"stop_id": paths[line].ravel(), "stop_sequence": np.tile(np.arange(side), len(line))},
    }
    for name, columns in tables.items():
        pl.DataFrame(columns).write_csv(folder / f"{name}.txt")
    return folder


def by_station(archive, folder):
    """Unpack a feed, with one stop for each group of linked stations, set well apart, and no rules for changing."""
    with zipfile.ZipFile(archive) as feed:
        feed.extractall(folder)
    stops, calls, links = (
        pl.read_csv(folder / f"{name}.txt", infer_schema=False) for name in ("stops", "stop_times", "transfers")
    )
    for unused in "transfers.txt", "shapes.txt":
        (folder / unused).unlink()
    linked = nx.Graph(links.select("from_stop_id", "to_stop_id").rows())
    linked.add_edges_from(stops.filter(pl.col("location_type") == "0").select("stop_id", "parent_station").rows())
    station = {stop: min(group) for group in nx.connected_components(linked) for stop in group}
    calls = calls.with_columns(pl.col("stop_id").replace(station)).drop("pickup_type", "drop_off_type")
    calls.write_csv(folder / "stop_times.txt")
    stops = stops.filter(pl.col("stop_id").is_in(calls["stop_id"].unique().to_list())).select("stop_id", "stop_name")
    place = np.arange(len(stops))
    stops.with_columns(stop_lat=40 + place // 20 / 128, stop_lon=10 + place % 20 / 128).write_csv(folder / "stops.txt")
    return folder


def streets(stops, path):
    """Write a long path from every stop to one far point, so that nobody walks."""
    with osmium.SimpleWriter(str(path)) as writer:
        for number, stop in enumerate(stops, 1):
            writer.add_node(osmium.osm.mutable.Node(id=number, location=(stop.lon, stop.lat)))
        writer.add_node(osmium.osm.mutable.Node(id=len(stops) + 1, location=(stops[0].lon - 1, stops[0].lat - 1)))
        for number in range(1, len(stops) + 1):
            writer.add_way(osmium.osm.mutable.Way(id=number, nodes=[number, len(stops) + 1], tags={"highway": "path"}))
    return str(path)


def their_legs(model, origin, destination, seconds):
    return json.loads(ferrobus.detailed_journey(model, origin, destination, seconds, CHANGES) or "{}").get("features")


def arrival_of(legs):
    return legs[-1]["properties"]["arrival_time"] if legs else np.nan


def field(name, folder, day, seed):
    depart = datetime.datetime.combine(day, datetime.time(HOUR))
    transit = clew.read(folder, **RULES)
    stops, zero = transit.stops, depart.replace(tzinfo=transit.timezone)
    paths = streets(stops, folder.with_suffix(".osm.pbf"))

    def load_ours():
        return clew.read(folder, **RULES).journeys(stops[0].id, stops[1].id, depart=depart)

    def load_theirs():
        return ferrobus.create_transit_model(paths, [str(folder)], day, 60)

    entrants = {"clew": Entrant(load_ours, lambda _: 0), "ferrobus": Entrant(load_theirs, lambda _: 0)}
    yield Race(f"{name}: from the files to ready for a day's queries", 1, entrants)

    model = load_theirs()
    points = [ferrobus.create_transit_point(stop.lat, stop.lon, model, 60, 1) for stop in stops]
    ids, seconds = [stop.id for stop in stops], HOUR * 3600
    # ferrobus knows only the one day, and on a real feed some of its times contradict its own itineraries.
    table = transit.travel_times(ids, ids, depart=depart, max_transfers=CHANGES, limit=4 * 3600)
    np.fill_diagonal(table, np.inf)
    agreed = table == np.array(ferrobus.travel_time_matrix(model, points, seconds, CHANGES), float)
    share = agreed.sum() / (table < np.inf).sum()
    yield f"{name}: pairs with equal times, which are those compared", f"{share:.1%}", "90%", share >= 0.9
    random = np.random.default_rng(seed)
    pairs = [(int(random.choice(np.flatnonzero(agreed[:, b]))), b) for b in np.flatnonzero(agreed.any(axis=0)).tolist()]
    pairs = [
        (a, b)
        for a, b in pairs
        if ferrobus.find_route(model, points[a], points[b], seconds, CHANGES)["travel_time_seconds"] == table[a, b]
        and arrival_of(their_legs(model, points[a], points[b], seconds)) - seconds == table[a, b]
    ]

    def journeys():
        transit.places.known.clear()  # all that is kept of a place
        return [transit.journeys(ids[a], ids[b], depart=depart, max_transfers=CHANGES)[0] for a, b in pairs]

    ours = Entrant(
        lambda: [journey.legs for journey in journeys()],
        lambda found: [(legs[-1].arrival - zero).total_seconds() for legs in found],
    )
    theirs = Entrant(
        lambda: [their_legs(model, points[a], points[b], seconds) for a, b in pairs],
        lambda found: [arrival_of(legs) - seconds for legs in found],
    )
    yield Race(f"{name}: journeys to {len(pairs):,} new goals, legs read", 2, {"clew": ours, "ferrobus": theirs})

    ours = Entrant(
        lambda: [journey.arrival for journey in journeys()],
        lambda arrivals: [(arrival - zero).total_seconds() for arrival in arrivals],
    )
    theirs = Entrant(
        lambda: [ferrobus.find_route(model, points[a], points[b], seconds, CHANGES) for a, b in pairs],
        lambda routes: [route["travel_time_seconds"] for route in routes],
    )
    yield Race(f"{name}: the same, arrivals alone", 2, {"clew": ours, "ferrobus": theirs})

    def compared(table):
        return np.array(table, float)[agreed]

    ours = Entrant(lambda: transit.travel_times(ids, ids, depart=depart, max_transfers=CHANGES), compared)
    theirs = Entrant(lambda: ferrobus.travel_time_matrix(model, points, seconds, CHANGES), compared)
    yield Race(f"{name}: travel times between all {len(ids):,} stops", 2, {"clew": ours, "ferrobus": theirs})


def filled_in(archive, folder):
    """Unpack a feed, with its blank times shared out by distance, since ferrobus cannot read those."""
    with zipfile.ZipFile(archive) as feed:
        feed.extractall(folder)
    stops, calls = (pl.read_csv(folder / f"{name}.txt", infer_schema=False) for name in ("stops", "stop_times"))
    lat, lon = (pl.col(f"stop_{axis}").cast(float).radians() for axis in ("lat", "lon"))
    far = (lat.diff() ** 2 + (lon.diff() * lat.cos()) ** 2 + 1e-18).sqrt().fill_null(0).cum_sum()
    parts = pl.col("departure_time").replace("", None).str.split(":").cast(pl.List(int))
    time = (3600 * parts.list.get(0) + 60 * parts.list.get(1) + parts.list.get(2)).interpolate_by(far).cast(int)
    clock = pl.format("{}:{}:{}", *(n.cast(str).str.zfill(2) for n in (time // 3600, time // 60 % 60, time % 60)))
    placed = calls.join(stops, on="stop_id", maintain_order="left")
    timed = placed.with_columns(arrival_time=pl.coalesce(pl.col("arrival_time").replace("", None), clock))
    timed.with_columns(departure_time=clock).select(calls.columns).write_csv(folder / "stop_times.txt")
    return str(folder)


def porto_alegre(data, scratch):
    """The two snap points and cut a map differently, so here their times can only be close."""
    feeds, osm = (
        [data / f"gtfs/porto-alegre-{mode}.zip" for mode in ("bus", "train")],
        data / "osm/porto-alegre.osm.pbf",
    )
    folders = [filled_in(feed, scratch / feed.stem) for feed in feeds]
    places, depart = pl.read_csv(data / "gtfs/porto-alegre-places.csv"), datetime.datetime(2019, 5, 13, 14)
    points, seconds = places.select("lat", "lon").rows(), depart.hour * 3600
    rules = {"change_time": 0, "max_direct": 0, "walk_speed": PACE}

    def load_theirs():
        return ferrobus.create_transit_model(str(osm), folders, depart.date(), round(400 / PACE))

    def their_point(model, point):
        try:
            return ferrobus.create_transit_point(*point, model, round(1000 / PACE), NEAREST)
        except ValueError:  # it is too far from a street
            return None

    def our_matrix():
        return clew.read(feeds, streets=osm, **rules).travel_times(places, places, depart=depart, labelled=True).costs

    def their_matrix():
        model = load_theirs()
        snapped = [their_point(model, point) for point in points]
        return ferrobus.travel_time_matrix(model, [*filter(None, snapped)], seconds, CHANGES)

    model, transit = load_theirs(), clew.read(feeds, streets=osm, **rules)
    known = np.flatnonzero([their_point(model, point) is not None for point in points])
    table, other = our_matrix()[np.ix_(known, known)], np.array(their_matrix(), float)
    both = np.isfinite(table + other)
    share = (np.abs(table - other)[both] <= 300).mean()
    yield Figure("Porto Alegre: pairs whose times are within 5 minutes of each other", lambda: f"{share:.1%}")
    ours = Entrant(our_matrix, lambda costs: np.median(costs[np.ix_(known, known)][both]))
    theirs = Entrant(their_matrix, lambda costs: np.median(np.array(costs, float)[both]))
    work = f"Porto Alegre, two feeds and streets: from the files to the matrix of {len(points):,} places"
    yield Race(work, 2, {"clew": ours, "ferrobus": theirs}, tolerance=0.05)

    def their_journey(a, b):
        return their_legs(model, their_point(model, a), their_point(model, b), seconds)

    half, zero = len(known) // 2, depart.replace(tzinfo=transit.timezone)
    pairs = [(points[known[a]], points[known[a + half]], table[a, a + half]) for a in range(half)]
    pairs = [(a, b) for a, b, time in pairs if 0.95 < (arrival_of(their_journey(a, b)) - seconds) / time < 1.05]

    def our_journeys():
        transit.places.known.clear()
        return [transit.journeys(a, b, depart=depart)[0].legs for a, b in pairs]

    ours = Entrant(our_journeys, lambda found: [(legs[-1].arrival - zero).total_seconds() for legs in found])
    theirs = Entrant(
        lambda: [their_journey(a, b) for a, b in pairs], lambda found: [arrival_of(legs) - seconds for legs in found]
    )
    work = f"Porto Alegre: journeys between {len(pairs)} pairs of new points, legs read"
    yield Race(work, 2, {"clew": ours, "ferrobus": theirs}, tolerance=0.05)
    yield window("Porto Alegre", clew.read(feeds, streets=osm), places[::8], places, depart)


def window(name, transit, origins, destinations, depart):
    def times(minute, **options):
        leave = depart + datetime.timedelta(minutes=minute)
        return transit.travel_times(origins, destinations, depart=leave, labelled=True, **options).costs

    ours = Entrant(lambda: times(0, until=depart + datetime.timedelta(hours=1)))
    singly = Entrant(lambda: np.percentile([*map(times, range(60))], 50, axis=0, method="inverted_cdf"))
    work = f"{name}: the median over 60 minutes, {len(origins):,} x {len(destinations):,} places"
    return Race(work, 8, {"clew": ours, "60 departures in clew": singly})


def write_lattice(path, side):
    """Write a street along every row and column of a square of stops, and three more between each two."""
    nodes = np.arange(1, (4 * side) ** 2 + 1).reshape(4 * side, -1)
    with osmium.SimpleWriter(str(path)) as writer:
        for (row, column), node in np.ndenumerate(nodes):
            writer.add_node(osmium.osm.mutable.Node(id=int(node), location=(10 + column / 512, 40 + row / 512)))
        for number, way in enumerate([*nodes.tolist(), *nodes.T.tolist()], 1):
            writer.add_way(osmium.osm.mutable.Way(id=number, nodes=way, tags={"highway": "residential"}))
    return path


def at_scale(name, feed, streets, side):
    """Each is a whole process, from the files."""
    read = (
        "import sys, clew, numpy as np; transit = clew.read(sys.argv[1], streets=sys.argv[2]);"
        f"places = np.random.default_rng(1).random(({side * side}, 2)) * {(side - 1) / 128} + (40, 10);"
        "when = dict(depart='2030-05-06 08:00', until='09:00', limit=2700);"
    )
    tasks = {
        f"medians to 45 min, 300 x {side * side:,} places": "transit.travel_times(places[:300], places, **when)",
        "an isochrone of the median, drawn": "transit.distances(places[0], **when).draw()",
    }

    def measure(task):
        began = perf_counter()
        peak = peak_bytes([sys.executable, "-c", read + task, feed, streets])
        return f"{perf_counter() - began:.1f} s, {peak / 1e6:,.0f} MB"

    for work, task in tasks.items():
        yield Figure(f"{name}, with streets: {work}", partial(measure, task))


def races(seed, data, scratch):
    if data:
        subway = by_station(data / "gtfs/nyc-subway-2018.zip", scratch / "subway")
        yield from field("New York subway", subway, datetime.date(2018, 7, 18), seed)
        yield from porto_alegre(data, scratch)
    square = generate(scratch / "square", 30, 100, seed)
    yield from field("A square of 120 lines", square, datetime.date(2030, 5, 6), seed)
    stops = [stop.id for stop in clew.read(square).stops]
    yield window("A square of 120 lines", clew.read(square), stops[::9], stops, datetime.datetime(2030, 5, 6, HOUR))
    yield from at_scale(
        "4,000 stops", generate(scratch / "town", 64, 30, seed), write_lattice(scratch / "town.osm.pbf", 64), 64
    )
    region = generate(scratch / "region", 200, 30, seed)
    yield from at_scale("40,000 stops", region, write_lattice(scratch / "region.osm.pbf", 200), 200)
    script = "import sys, clew; clew.read(sys.argv[1]).journeys('0', '9999', depart='2030-05-06 08:00')"
    command = [sys.executable, "-c", script, generate(scratch / "large", 100, 250, seed)]
    yield Memory("10 million stop times, read and searched, peak memory", command, 10**9, "GB", 1.5)
