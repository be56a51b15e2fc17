import math
import tempfile
from datetime import UTC, date, datetime, time
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import clew
from tests.spaces.transit.feeds import as_one, awkward, lattice, write, write_streets
from tests.spaces.transit.oracle import Oracle, StreetOracle, tables_in

POINTS = (40.004, -73.996), (40.002, -73.999)
REAL = {
    "sample-feed": date(2007, 6, 5),
    "cairns-2014": date(2014, 6, 4),
    "sao-paulo": date(2019, 10, 16),
    "nyc-subway-2018": date(2018, 7, 18),
}


def ask(transit, oracle, origin, destination, limit=86400, **moments):
    try:
        times = {name: datetime.fromtimestamp(moment, UTC) for name, moment in moments.items()}
        journeys = transit.journeys(origin, destination, limit=limit, **times)
    except clew.NoRoute:
        return []
    for journey in journeys:
        oracle.check(journey, origin, destination)
    return [(int(found.departure.timestamp()), int(found.arrival.timestamp()), found.transfers) for found in journeys]


def can(oracle, origin, destination, leave, arrive, changes):
    return any(way[1] <= changes for way in oracle.best(origin, destination, leave, arrive - leave))


def check_leaving(transit, oracle, origin, destinations, moment, limit):
    arrivals = oracle.alightings(origin, moment, moment + limit)
    row = transit.travel_times([origin], destinations, depart=datetime.fromtimestamp(moment, UTC), limit=limit)[0]
    for destination, seconds in zip(destinations, row, strict=True):
        expected = oracle.best(origin, destination, moment, limit, arrivals)
        assert [way[1:] for way in ask(transit, oracle, origin, destination, limit, depart=moment)] == expected
        assert seconds == (expected[0][0] - moment if expected else math.inf)


def check_arriving(transit, oracle, origin, destination, moment, limit):
    ways = ask(transit, oracle, origin, destination, limit, arrive=moment)
    fewer = 99
    for departure, arrival, changes in ways:
        assert moment - limit <= departure <= arrival <= moment
        assert changes <= fewer
        assert not can(oracle, origin, destination, departure + 1, moment, fewer)
        assert not can(oracle, origin, destination, departure, arrival - 1, changes)
        fewer = changes - 1
    assert not can(oracle, origin, destination, moment - limit, moment, fewer)


def check_span(transit, oracle, origin, destination, moment):
    last, end = moment + 3000, moment + 3000 + 7200
    walks = {stop: oracle.walk(origin, stop) for stop in oracle.served}
    leaves = {at - walks[stop] for stop in oracle.served for at, _, _ in oracle.board[stop]}
    expected, on_foot = set(), oracle.walk(origin, destination)
    for at in (at for at in leaves if moment <= at <= last):
        now, later = (set(oracle.best(origin, destination, t, end - t, on_foot=False)) for t in (at, at + 1))
        expected |= {(at, *way) for way in now - later if way[0] - at < on_foot}
    expected |= {(moment, moment + on_foot, 0)} if moment + on_foot <= end else set()
    assert ask(transit, oracle, origin, destination, 7200, depart=moment, until=last) == sorted(expected)


@pytest.mark.filterwarnings("ignore:.*(cannot reach a stop|left out)")
@settings(max_examples=settings().max_examples // 3)
@example(384)  # a walk that is longer than the limit, and quicker than the rides
@example(2443)  # a ride that ties with the walk
@given(st.integers(0, 2**32))
def test_every_question_agrees_with_the_oracle_on_awkward_feeds(seed):
    random = Random(seed)
    tables, day, busy = awkward(random)
    rules = {"change_time": random.choice([0, 120]), "max_walk": random.choice([0, 400, 900])}
    with tempfile.TemporaryDirectory() as folder:
        transit = clew.read(write(Path(folder), tables), max_direct=0, **rules)
    oracle = Oracle(tables, day, range(-3, 4), **rules)
    check_everything(random, transit, oracle, day, busy)


def check_everything(random, transit, oracle, day, busy):
    places = [*oracle.stops, *POINTS]
    moment = int(datetime.combine(day, time(), oracle.zone).timestamp()) + busy + random.randrange(-3600, 3600, 60)
    limit = random.choice([3600, 86400, 86400])
    origin, destination = random.sample(places, 2)
    check_leaving(transit, oracle, origin, places, moment, limit)
    when = {"depart": datetime.fromtimestamp(moment, UTC), "limit": limit}
    assert (transit.travel_times([origin], **when) == transit.travel_times([origin], list(oracle.stops), **when)).all()
    for departure, arrival, changes in ask(transit, oracle, origin, destination, limit, depart=moment):
        assert not can(oracle, origin, destination, departure + 1, arrival, changes)
    check_arriving(transit, oracle, origin, destination, moment + 7200, limit)
    check_span(transit, oracle, origin, destination, moment)


def town(seed, with_streets, feeds=1, max_direct=0):
    """Return a timetable of some awkward feeds, whose ids collide, its oracle, and a day and time when it is busy."""
    random = Random(seed)
    first, day, busy = awkward(random)
    parts = {"bus": first} | {f"rail{n}": awkward(random, (day, busy))[0] for n in range(1, feeds)}
    rules = {"change_time": random.choice([0, 120]), "max_walk": random.choice([400, 900])}
    segments = lattice(random, random.choice([0.006, 0.012]))
    oracle = Oracle(as_one(parts) if feeds > 1 else first, day, range(-3, 4), **rules)
    oracle.streets = StreetOracle(segments) if with_streets else None
    # The two measure a street alike only to a millimetre or so, so take a speed at which no walk is nearly a tie.
    walks = {oracle.metres(*pair) for pair in combinations([*oracle.served, *POINTS], 2)}
    walks = np.array([metres for metres in walks if 0 < metres < 5000])
    assume(np.abs(walks[:, None] - [rules["max_walk"], 1000, 2000, max_direct]).min() > 0.01)
    oracle.speed = max(np.arange(1, 1.5, 0.001).tolist(), key=lambda pace: np.abs((walks / pace + 0.5) % 1 - 0.5).min())
    with tempfile.TemporaryDirectory() as folder:
        paths = [write(Path(folder, name), tables) for name, tables in parts.items()]
        streets = write_streets(Path(folder, "map.osm"), segments) if with_streets else None
        transit = clew.read(paths, max_direct=max_direct, walk_speed=oracle.speed, streets=streets, **rules)
    return random, transit, oracle, day, busy


@pytest.mark.filterwarnings("ignore:.*(cannot reach a stop|left out|beyond the street map)")
@pytest.mark.parametrize(("with_streets", "feeds"), [(True, 1), (False, 2), (True, 2)])
@settings(max_examples=settings().max_examples // 6)
@given(st.integers(0, 2**32))
def test_every_question_agrees_with_the_oracle_on_streets_and_across_feeds(with_streets, feeds, seed):
    check_everything(*town(seed, with_streets, feeds))


@pytest.mark.parametrize("with_streets", [False, True])
@settings(max_examples=settings().max_examples // 4)
@given(st.integers(0, 2**32))
def test_a_percentile_is_that_of_a_departure_in_each_minute(with_streets, seed):
    max_direct = [0, 1500, 5000][seed % 3]
    random, transit, oracle, day, busy = town(seed, with_streets, 1 + seed % 2, max_direct)
    places, minutes, limit = [*oracle.stops, *POINTS], random.choice([1, 7, 20]), random.choice([1800, 7200])
    begin = int(datetime.combine(day, time(), oracle.zone).timestamp()) + busy + random.randrange(-600, 3000)
    origins, changes = random.sample(places, 2), random.choice([None, 0, 1, 2])

    def row(origin, moment):
        arrivals = oracle.alightings(origin, moment, moment + limit)
        for place in places:
            ways = oracle.best(origin, place, moment, limit, arrivals)
            rides = [arrival - moment for arrival, needed in ways if changes is None or needed <= changes]
            least = min([*rides, oracle.long_walk(origin, place, max_direct)])
            yield least if least <= limit else math.inf

    times = [[list(row(origin, begin + 60 * minute)) for origin in origins] for minute in range(minutes)]
    depart, until = (datetime.fromtimestamp(moment, UTC) for moment in (begin, begin + 60 * minutes))
    for percentile in 0, 25, 50, 90, 100:
        asked = {"depart": depart, "until": until, "percentile": percentile, "max_transfers": changes, "limit": limit}
        expected = np.percentile(times, percentile, axis=0, method="inverted_cdf")
        assert transit.travel_times(origins, places, labelled=True, **asked).costs.tolist() == expected.tolist()
    reached = transit.distances(origins[0], **asked)
    assert [reached[place] for place in places] == expected[0].tolist()


def check_real(data, name, origins, destinations, limit, days):
    path, random = data / f"gtfs/{name}.zip", Random(1)
    transit, oracle = clew.read(path, max_direct=0), Oracle(tables_in(path), REAL[name], days)
    midnight, places = int(datetime.combine(REAL[name], time(), oracle.zone).timestamp()), list(oracle.stops)
    for _ in range(origins):
        moment = midnight + random.randrange(*((0, 86400) if len(days) > 1 else (7 * 3600, 15 * 3600)))
        check_leaving(transit, oracle, random.choice(places), random.choices(places, k=destinations), moment, limit)


@pytest.mark.parametrize("name", REAL)
def test_real_feeds_agree_with_the_oracle(data, name):
    if settings().max_examples > 1000:
        check_real(data, name, 16, 25, 4 * 3600, (-1, 0, 1))
    elif name in ("sample-feed", "cairns-2014"):
        check_real(data, name, 4, 25, 7200, (0,))
    else:
        pytest.skip("the oracle is slow on this feed; run with --hypothesis-profile thorough")
