"""Dijkstra on the time-expanded graph of a feed's own rows. It shares no code with clew."""

import csv
import heapq
import io
import math
import zipfile
from bisect import bisect_left
from collections import defaultdict
from datetime import datetime, time, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

import networkx as nx

WEEK = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
AXES = "lat", "lon"


class Call(NamedTuple):
    stop: str
    arrival: int
    departure: int
    pickup: bool
    drop_off: bool


class Run(NamedTuple):
    trip: str
    day: object  # None if it runs by headway
    calls: list


def tables_in(path):
    with zipfile.ZipFile(path) as archive:
        texts = {
            name[:-4]: archive.read(name).decode("utf-8-sig") for name in archive.namelist() if "shapes" not in name
        }
    return {name: list(csv.DictReader(io.StringIO(text))) for name, text in texts.items()}


def seconds(text):
    hours, minutes, rest = map(int, text.split(":"))
    return 3600 * hours + 60 * minutes + rest


def chord(here, there):
    (a, b), (c, d) = (map(math.radians, point) for point in (here, there))
    haversine = math.sin((c - a) / 2) ** 2 + math.cos(a) * math.cos(c) * math.sin((d - b) / 2) ** 2
    return 2 * 6_371_008.8 * math.sqrt(haversine)


class StreetOracle:
    """Metres on foot along two-way segments, by trying every segment and both of its ends."""

    def __init__(self, segments):
        self.segments, self.snap = segments, cache(self.snap)
        graph = nx.Graph((a, b, {"weight": chord(a, b)}) for a, b in segments)
        self.between = dict(nx.all_pairs_dijkstra_path_length(graph))

    def snap(self, point):
        """Return the gap to the nearest segment, that segment, and the place on it."""
        found, narrowing = [], math.cos(math.radians(point[0]))
        for a, b in self.segments:
            to_point, to_b = (complex(end[0] - a[0], (end[1] - a[1]) * narrowing) for end in (point, b))
            share = min(max((to_point / to_b).real, 0), 1)
            foot = a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])
            found.append((chord(point, foot), (a, b), share * chord(a, b)))
        return min(found)

    def metres(self, here, there):
        (gap, first, along), (last_gap, last, last_along) = self.snap(here), self.snap(there)
        leaving = zip(first, (along, chord(*first) - along), strict=True)
        arriving = list(zip(last, (last_along, chord(*last) - last_along), strict=True))
        ways = [out + self.between[a][b] + back for a, out in leaving for b, back in arriving]
        return gap + min(ways + [abs(along - last_along)] * (first == last)) + last_gap


class Oracle:
    """Knows the runs of the days round one date."""

    def __init__(self, tables, date, days=(-2, -1, 0, 1, 2), change_time=120, max_walk=400, streets=None):
        self.streets, self.speed = streets, 1.2
        self.tables, self.change_time, self.max_walk = defaultdict(list, tables), change_time, max_walk
        self.zone = ZoneInfo(tables["agency"][0]["agency_timezone"])
        self.stops = {row["stop_id"]: row for row in tables["stops"]}
        self.trips = {row["trip_id"]: row for row in tables["trips"]}
        self.rows, self.rules = defaultdict(list), defaultdict(list)
        for row in tables["stop_times"]:
            self.rows[row["trip_id"]].append(row)
        self.served = sorted({row["stop_id"] for row in tables["stop_times"]})
        self.platforms, self.near, self.metres = cache(self.platforms), cache(self.near), cache(self.metres)
        self.straight = cache(self.straight)
        for rule in self.tables["transfers"]:
            for here in self.platforms(rule["from_stop_id"]) if rule["transfer_type"] not in ("4", "5") else ():
                for there in self.platforms(rule["to_stop_id"]):
                    self.rules[here, there].append(rule)
        self.runs = [run for day in days for run in self.runs_on(date + timedelta(day))]
        self.board = defaultdict(list)
        for number, run in enumerate(self.runs):
            for step, call in enumerate(run.calls[:-1]):
                if call.pickup:
                    self.board[call.stop].append((call.departure, number, step))
        for departures in self.board.values():
            departures.sort()
        self.seats = self.links()

    def platforms(self, stop):
        return [one for one in self.served if stop in (one, self.stops[one].get("parent_station") or None)]

    def calls(self, trip, shift):
        rows = sorted(self.rows[trip], key=lambda row: int(row["stop_sequence"]))
        timed = [step for step, row in enumerate(rows) if row["arrival_time"]]
        times = {step: (seconds(rows[step]["arrival_time"]), seconds(rows[step]["departure_time"])) for step in timed}
        for a, b in pairwise(timed):
            hops = [round(self.straight(x["stop_id"], y["stop_id"])) for x, y in pairwise(rows[a : b + 1])]
            hops = hops if any(hops) else [1] * len(hops)
            for step in range(a + 1, b):
                times[step] = (times[a][1] + (times[b][0] - times[a][1]) * sum(hops[: step - a]) // sum(hops),) * 2
        allowed = [(row.get("pickup_type") != "1", row.get("drop_off_type") != "1") for row in rows]
        return [Call(row["stop_id"], *(t + shift for t in times[i]), *allowed[i]) for i, row in enumerate(rows)]

    def runs_on(self, day):
        stamp, zero = f"{day:%Y%m%d}", int(datetime.combine(day, time(12), self.zone).timestamp()) - 43200
        services = {
            row["service_id"]
            for row in self.tables["calendar"]
            if row["start_date"] <= stamp <= row["end_date"] and row[WEEK[day.weekday()]] == "1"
        }
        for row in self.tables["calendar_dates"]:
            if row["date"] == stamp:
                (services.add if row["exception_type"] == "1" else services.discard)(row["service_id"])
        for trip in (trip for trip, row in self.trips.items() if row["service_id"] in services and self.rows[trip]):
            if not (spans := [row for row in self.tables["frequencies"] if row["trip_id"] == trip]):
                yield Run(trip, day, self.calls(trip, zero))
            for span in spans:
                for start in range(seconds(span["start_time"]), seconds(span["end_time"]), int(span["headway_secs"])):
                    yield Run(trip, None, self.calls(trip, zero + start - self.calls(trip, 0)[0].departure))

    def links(self):
        named = {
            kind: {(r["from_trip_id"], r["to_trip_id"]) for r in self.tables["transfers"] if r["transfer_type"] == kind}
            for kind in "45"
        }
        dated = {(run.trip, run.day): number for number, run in enumerate(self.runs) if run.day}
        pairs, blocks = [], defaultdict(list)
        for (trip, day), number in dated.items():
            for after in (after for before, after in named["4"] if before == trip):
                overnight = self.calls(after, 0)[0].departure < self.calls(trip, 0)[-1].arrival
                pairs.append((number, dated.get((after, day + timedelta(overnight)))))
            if block := self.trips[trip].get("block_id"):
                calls = self.runs[number].calls
                blocks[block, day].append((calls[0].departure, calls[-1].arrival, number))
        for runs in blocks.values():
            for (_, end, a), (start, _, b) in pairwise(sorted(runs)):
                before, after = self.runs[a], self.runs[b]
                ruled = any(before.trip == tail or after.trip == head for tail, head in named["4"])
                if not ruled and start - end <= 1200 and self.together(before.calls[-1].stop, after.calls[0].stop):
                    pairs.append((a, b))
        seats = defaultdict(list)
        for a, b in ((a, b) for a, b in pairs if b is not None):
            before, after = self.runs[a], self.runs[b]
            if before.calls[-1].arrival <= after.calls[0].departure and (before.trip, after.trip) not in named["5"]:
                seats[a].append(b)
        return seats

    def together(self, here, there):
        station = self.stops[here].get("parent_station")
        return here == there or (bool(station) and station == self.stops[there].get("parent_station"))

    def point(self, place):
        return place if isinstance(place, tuple) else tuple(float(self.stops[place][f"stop_{x}"]) for x in AXES)

    def straight(self, here, there):
        return chord(self.point(here), self.point(there))

    def is_on_map(self, place):
        return self.streets and self.streets.snap(self.point(place))[0] <= (500 if isinstance(place, tuple) else 100)

    def metres(self, here, there):
        if not (self.is_on_map(here) and self.is_on_map(there)):
            return self.straight(here, there)
        return self.streets.metres(self.point(here), self.point(there)) if self.straight(here, there) >= 1 else 0

    def is_indoors(self, here, there):
        if isinstance(here, tuple) or isinstance(there, tuple):
            return False
        return self.together(here, there) or any(r["transfer_type"] != "3" for r in self.rules.get((here, there), ()))

    def is_close(self, here, there):
        return self.together(here, there) or (self.max_walk and self.metres(here, there) <= self.max_walk)

    def near(self, here):
        return [there for there in self.served if self.is_close(here, there) or self.rules.get((here, there))]

    def rule(self, here, there, before=None, after=None):
        """Return the type and the seconds of the most specific rule for a change between two trips."""
        ranked = []
        for rule in self.rules.get((here, there), ()):
            trips = lines = 0
            for side, trip in ("from", before), ("to", after):
                if named := rule.get(f"{side}_trip_id"):
                    trips += 1 if named == trip else -9
                elif named := rule.get(f"{side}_route_id"):
                    lines += 1 if trip and named == self.trips[trip]["route_id"] else -9
            if trips >= 0 and lines >= 0:
                kind, least = int(rule["transfer_type"] or 0), int(rule.get("min_transfer_time") or -1)
                exact = (rule["from_stop_id"] == here) + (rule["to_stop_id"] == there)
                ranked.append((trips, lines, exact, kind == 3, least, kind))
        return (max(ranked)[-1], max(ranked)[-2]) if ranked else (None, -1)

    def change(self, here, there, before, after):
        kind, least = self.rule(here, there, before, after)
        if kind == 3 or (kind is None and not self.is_close(here, there)):
            return math.inf
        return 0 if kind == 1 else least if least >= 0 else max(self.change_time, self.pace(here, there))

    def pace(self, here, there):
        return math.ceil((self.straight if self.is_indoors(here, there) else self.metres)(here, there) / self.speed)

    def walk(self, start, end):
        """Return the seconds of a first, last or only walk."""
        if isinstance(start, tuple) or isinstance(end, tuple):
            ends = [[place] if isinstance(place, tuple) else self.platforms(place) for place in (start, end)]
            pairs = [(a, b) for a in ends[0] for b in ends[1] if self.metres(a, b) <= 1000]
            return min((self.pace(*pair) for pair in pairs), default=math.inf)
        best = math.inf
        for here in self.platforms(start):
            for there in self.platforms(end):
                kind, least = self.rule(here, there)
                if self.is_close(here, there) or kind in (0, 1, 2):
                    best = min(
                        best, 0 if here == there else least if kind == 2 and least >= 0 else self.pace(here, there)
                    )
        return best

    def long_walk(self, start, end, most):
        """Return the seconds of walking all the way, where no first or last walk is long enough."""
        ends = [[place] if isinstance(place, tuple) else self.platforms(place) for place in (start, end)]
        most = max(most, 1000) if isinstance(start, tuple) or isinstance(end, tuple) else min(most, 2000)
        metres = min((self.metres(a, b) for a in ends[0] for b in ends[1]), default=math.inf)
        return math.ceil(metres / self.speed) if metres <= most and self.walk(start, end) == math.inf else math.inf

    def alightings(self, origin, moment, latest):
        """Return, for each stop, the first arrival there with each number of vehicles."""
        heap, seen, arrivals = [], set(), defaultdict(dict)

        def go_to(stop, ready, vehicles):
            if ready <= latest:
                heapq.heappush(heap, (vehicles, "wait", stop, bisect_left(self.board[stop], (ready,))))

        for stop in self.served:
            go_to(stop, moment + self.walk(origin, stop), 0)
        while heap:
            vehicles, *event = heapq.heappop(heap)
            if tuple(event) in seen:
                continue
            seen.add(tuple(event))
            doing, where, step = event
            if doing == "wait":
                if step < len(self.board[where]) and self.board[where][step][0] <= latest:
                    _, run, at = self.board[where][step]
                    heapq.heappush(heap, (vehicles, "wait", where, step + 1))
                    heapq.heappush(heap, (vehicles + 1, "ride", run, at + 1))
                continue
            run = self.runs[where]
            call = run.calls[step]
            if call.arrival > latest:
                continue
            for onward in [(where, step + 1)] if step + 1 < len(run.calls) else [(b, 1) for b in self.seats[where]]:
                heapq.heappush(heap, (vehicles, "ride", *onward))
            if call.drop_off:
                arrivals[call.stop][vehicles] = min(call.arrival, arrivals[call.stop].get(vehicles, math.inf))
                for there in self.near(call.stop):
                    if not any(
                        r.get("to_trip_id") or r.get("to_route_id") for r in self.rules.get((call.stop, there), ())
                    ):
                        go_to(there, call.arrival + self.change(call.stop, there, run.trip, None), vehicles)
                        continue
                    for departure, other, at in self.board[there]:
                        if departure >= call.arrival + self.change(call.stop, there, run.trip, self.runs[other].trip):
                            heapq.heappush(heap, (vehicles + 1, "ride", other, at + 1))
        return arrivals

    def best(self, origin, destination, moment, limit=86400, arrivals=None, on_foot=True):
        """Return the arrival and the changes of each journey that is best for its changes, the quickest first."""
        arrivals = self.alightings(origin, moment, moment + limit) if arrivals is None else arrivals
        ways = [(moment + self.walk(origin, destination), 0)] * on_foot
        for stop, by_vehicles in arrivals.items():
            walk = self.walk(stop, destination)
            ways += [(arrival + walk, vehicles - 1) for vehicles, arrival in by_vehicles.items()]
        best = []
        for arrival, changes in sorted(ways):
            if arrival <= moment + limit and (not best or changes < best[-1][1]):
                best.append((arrival, changes))
        return best

    def check(self, journey, origin, destination):
        """Assert that every leg is in the feed's rows, and that every change is allowed."""
        legs, last = journey.legs, None
        assert all(a.arrival == b.departure for a, b in pairwise(legs))
        assert not legs or (legs[0].departure, legs[-1].arrival) == (journey.departure, journey.arrival)
        rides = [leg for leg in legs if leg.kind == "ride"]
        assert max(sum(not leg.stay_aboard for leg in rides) - 1, 0) == journey.transfers
        for leg, following in pairwise([*rides, None]):
            told = [(call.stop.id, call.arrival.timestamp(), call.departure.timestamp()) for call in leg.stops]
            number, run = next(
                (number, run)
                for number, run in enumerate(self.runs)
                if run.trip == leg.trip_id
                for on in range(len(run.calls))
                if [call[:3] for call in run.calls[on : on + len(told)]] == told
                and (leg.stay_aboard or run.calls[on].pickup)
                and ((following and following.stay_aboard) or run.calls[on + len(told) - 1].drop_off)
            )
            if last is None:
                assert (leg.departure - journey.departure).total_seconds() == self.walk(origin, leg.origin.id)
            elif leg.stay_aboard:
                assert number in self.seats[last[1]]
            else:
                needed = self.change(last[0].destination.id, leg.origin.id, last[0].trip_id, run.trip)
                assert (leg.departure - last[0].arrival).total_seconds() >= needed
            last = leg, number
        left, since = (last[0].destination.id, last[0].arrival) if last else (origin, journey.departure)
        assert (journey.arrival - since).total_seconds() == self.walk(left, destination)
