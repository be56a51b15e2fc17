"""Feeds for tests: written by hand in a few words, or drawn at random to be awkward."""

import csv
from collections import defaultdict
from datetime import date, timedelta
from itertools import chain

from tests.spaces.transit.oracle import WEEK

RULE = "from_stop_id to_stop_id transfer_type min_transfer_time from_route_id to_route_id from_trip_id to_trip_id"
IDS = {"stops": "stop_id", "routes": "route_id", "trips": "trip_id"}
UNSEEN = "service_id", "block_id"  # no answer shows these
DATES = date(2030, 5, 6), date(2030, 3, 10), date(2030, 11, 3)  # the clocks change on the last two


def rows(names, *values):
    return [dict.fromkeys(names.split(), "") | dict(zip(names.split(), map(str, row), strict=False)) for row in values]


def write(folder, tables):
    folder.mkdir(exist_ok=True)
    for name, table in tables.items():
        with (folder / f"{name}.txt").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(column for row in table for column in row)))
            writer.writeheader()
            writer.writerows(table)
    return folder


def clock(seconds):
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def week(service, days):
    return {
        "service_id": service,
        **dict(zip(WEEK, days, strict=True)),
        "start_date": "20300101",
        "end_date": "20301231",
    }


def simple(trips, *transfers, **more):
    """Make a daily feed from trips such as {"t": "A 08:00, B 08:10"}. Its stops are too far apart to walk."""
    calls = [(trip, step, *call.split()) for trip, text in trips.items() for step, call in enumerate(text.split(","))]
    stops = sorted({call[2] for call in calls})
    return {
        "agency": rows("agency_timezone", ["America/New_York"]),
        "stops": rows("stop_id stop_name stop_lat stop_lon", *((s, s, 40 + i / 10, -74) for i, s in enumerate(stops))),
        "routes": rows("route_id route_type", *((trip, 3) for trip in trips)),
        "trips": rows("trip_id route_id service_id", *((trip, trip, "all") for trip in trips)),
        "calendar": [week("all", "1111111")],
        "stop_times": rows(
            "trip_id stop_sequence stop_id arrival_time departure_time", *((*call, *call[3:]) for call in calls)
        ),
        "transfers": rows(RULE, *transfers),
    } | more


def awkward(random, when=None):
    """Return a small feed with a bit of everything, a date, and the time of day when it is busy."""
    day, busy = when or (random.choice(DATES), random.choice([0, 3600, 8 * 3600, 23 * 3600, 25 * 3600]))
    stops, side = [f"s{number}" for number in range(random.randint(4, 9))], random.choice([0.008, 0.03, 0.2])
    places = [(s, s, 40 + random.random() * side, -74 + random.random() * side, 0, "") for s in [*stops, "hub"]]
    places = [(*place[:5], "hub") for place in places[:2]] + places[2:-1] + [(*places[-1][:4], 1, "")]
    trips, calls, repeats, ends = [], [], [], []
    for line in range(random.randint(3, 6)):
        path = random.choices(stops, k=random.randint(2, 5))
        access = [random.choices(["", 0, 1, 2], k=2) if random.random() < 0.4 else ["", ""] for _ in path]
        for turn in range(random.randint(1, 4)):
            trip, now, block = (
                f"t{line}.{turn}",
                busy + 60 * random.randrange(80),
                random.choice(["", f"b{line}.{turn}"]),
            )
            if ready := [end for end in ends if end[0] == path[0] and random.random() < 0.6]:
                _, now, block = random.choice(ready)
                now += random.choice([0, 60, 1500])
            trips.append((trip, f"r{line % 3}", random.choice(["all", "all", "all", "some", "once"]), block))
            for step, stop in enumerate(path):
                arrival, now = now, now + random.choice([0, 0, 60])
                times = (
                    ("", "") if 0 < step < len(path) - 1 and random.random() < 0.15 else (clock(arrival), clock(now))
                )
                calls.append((trip, 3 * step, stop, *times, *access[step]))
                now += 60 * random.choice([0, 1, 2, 5, 12]) * (step < len(path) - 1)
            ends.append((path[-1], now, block))
            if random.random() < 0.1:
                repeats.append((trip, clock(busy + 300), clock(busy + 3900), random.choice([900, 1700]), turn % 2))
    rules = []
    for _ in range(random.choice([0, 4, 25])):
        before, after = random.choice(calls), random.choice(calls)
        here = random.choice([before[2], before[2], "hub"])
        named = [random.choice([("", ""), (f"r{int(c[0][1]) % 3}", ""), ("", c[0])]) for c in (before, after)]
        kind, least = random.choice([(0, ""), ("", 30), (1, ""), (2, 0), (2, 600), (2, ""), (3, ""), (4, ""), (5, "")])
        named = [("", before[0]), ("", after[0])] if kind in (4, 5) else named
        lines, named_trips = zip(*named, strict=True)
        rules.append((here, random.choice([here, after[2]]), kind, least, *lines, *named_trips))
    random.shuffle(calls)
    changed = [("once", day, 1), ("all", day + timedelta(random.choice([-1, 1, 5])), 2)]
    tables = {
        "agency": rows("agency_timezone", ["America/New_York"]),
        "stops": rows("stop_id stop_name stop_lat stop_lon location_type parent_station", *places),
        "routes": rows("route_id route_type", *((f"r{line}", 3) for line in range(3))),
        "trips": rows("trip_id route_id service_id block_id", *trips),
        "stop_times": rows(
            "trip_id stop_sequence stop_id arrival_time departure_time pickup_type drop_off_type", *calls
        ),
        "calendar": [week("all", "1111111"), week("some", "1000001")],
        "calendar_dates": rows("service_id date exception_type", *((s, f"{d:%Y%m%d}", t) for s, d, t in changed)),
        "frequencies": rows("trip_id start_time end_time headway_secs exact_times", *repeats),
        "transfers": rows(RULE, *rules),
    }
    return tables, day, busy


def as_one(feeds):
    """Join the tables of some named feeds, with the feed's name before each id that another has too."""
    joined = defaultdict(list)
    for name, tables in feeds.items():
        others = [other for other in feeds.values() if other is not tables]
        shared = {
            row[column] for other in others for table, column in IDS.items() for row in other[table] if row[column]
        }
        for table, table_rows in tables.items():
            for row in table_rows:
                ids = {column: cell for column, cell in row.items() if column.endswith(("_id", "station")) and cell}
                own = {c: f"{name}:{cell}" for c, cell in ids.items() if cell in shared or c in UNSEEN}
                joined[table].append(row | own)
    return joined


def lattice(random, side=0.03, count=6):
    """Return the segments of a crooked, connected lattice of streets with some of its links missing."""
    step = side / (count - 1)
    point = {
        (i, j): (round(40 + step * (i + random.random() / 3), 7), round(-74 + step * (j + random.random() / 3), 7))
        for i in range(count)
        for j in range(count)
    }
    links = [((i, j), (i, j + 1)) for i, j in point if j + 1 < count]
    links += [((i, j), (i + 1, j)) for i, j in point if i + 1 < count and (j == i % 3 or random.random() < 0.4)]
    return [(point[a], point[b]) for a, b in links]


def write_streets(path, segments):
    numbers = {point: number for number, point in enumerate(dict.fromkeys(chain(*segments)), 1)}
    nodes = [f'<node id="{number}" lat="{lat}" lon="{lon}"/>' for (lat, lon), number in numbers.items()]
    ways = [
        f'<way id="{way}"><nd ref="{numbers[a]}"/><nd ref="{numbers[b]}"/><tag k="highway" v="residential"/></way>'
        for way, (a, b) in enumerate(segments, 1)
    ]
    path.write_text("\n".join(['<osm version="0.6">', *nodes, *ways, "</osm>"]))
    return path
