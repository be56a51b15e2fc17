"""No route breaks a rule, and none is dearer than the rules make it."""

import heapq
import math
import random
from itertools import pairwise, product

import numpy as np
import osmium
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import clew
from clew.spaces.roads.profiles import PROFILES

CROSS = " n e/wx y/ s"
CROSS_WAYS = dict.fromkeys(["sx", "xn", "wx", "xy", "ne", "ey"], "")


def test_a_banned_turn_is_not_taken_nor_dodged_by_turning_in_the_street(sketch):
    town = sketch(" n  e/wx  y/ s", CROSS_WAYS, [("sx x xy", "restriction=no_right_turn")])
    assert [town.way("s", "y", travel) for travel in ("car", "foot")] == ["sxney", "sxy"]
    assert town.way("s", "y", weight="distance") == "sxwxy"
    town = sketch(CROSS, CROSS_WAYS | {"wx": "oneway=yes"}, [("sx x xy", "restriction=no_right_turn")])
    assert (town.way("s", "y"), town.way("y", "s"), town.way("x", "y")) == ("sxney", "yxs", "xy")


def test_an_only_rule_bans_the_rest_even_if_its_road_is_off_the_map(sketch):
    town = sketch(CROSS, CROSS_WAYS, [("sx x xn", "restriction=only_straight_on")])
    assert town.way("s", "w") == "sxneyxw"
    assert sketch(CROSS, CROSS_WAYS, [("sx x gone", "restriction=only_straight_on")]).way("s", "w") is None


def test_a_rule_whose_members_do_not_meet_is_ignored(sketch):
    rules = [("sx x ne", "restriction=only_left_turn"), ("sx q wx", "restriction=no_left_turn")]
    assert sketch(CROSS, CROSS_WAYS, rules).way("s", "w") == "sxw"


def test_a_rule_by_way_of_a_street_binds_only_those_who_come_all_the_way(sketch):
    ways = dict.fromkeys(["ab", "bc", "cmd", "de", "ef", "cg", "gd"], "oneway=yes") | {"hb": "", "im": ""}
    town = sketch("h  i/abcmdef/   g", ways, [("ab bc cmd de", "restriction=no_straight_on")])
    assert (town.way("h", "f"), town.way("a", "d")) == ("hbcmdef", "abcmd")
    assert town.way("a", "f") == "abcgdef"


def test_a_barrier_can_be_reached_from_both_sides_but_not_passed(sketch):
    town = sketch("abc/d e", {"abc": "", "adec": ""}, barriers={"b": "barrier=bollard"})
    assert [town.way("a", "c", travel) for travel in ("car", "bike")] == ["adec", "abc"]
    assert (town.way("a", "b"), town.way("c", "b"), town.way("b", "c")) == ("ab", "cb", "bc")


def test_a_street_for_local_traffic_is_no_short_cut(sketch):
    ways = {"pa": "", "abmc": "motor_vehicle=destination", "adec": "", "cq": "", "rb": "", "ds": ""}
    town = sketch("  r/pabmcq/sd  e", ways)
    assert [town.way("p", "q", travel) for travel in ("car", "bike")] == ["padecq", "pabmcq"]
    assert (town.way("p", "r"), town.way("r", "q"), town.way("p", "m"), town.way("m", "p")) == (
        "pabr",
        "rbmcq",
        "pabm",
        "mbap",
    )


@pytest.mark.parametrize(
    ("ways", "gate", "there", "back"),
    [
        ({"ab": "oneway=yes", "bmc": "oneway=yes access=destination"}, "", "padecq", "qcedap"),
        ({"abmc": "access=destination", "cq": "oneway=yes"}, "", "padecq", None),
        ({"abmc": "vehicle:backward=destination"}, "", "pabmcq", "qcedap"),
        ({"abmc": ""}, "barrier=gate access=destination", "padecq", "qcedap"),
        ({"abmc": "route=ferry motorcar=customers duration=0:00:01"}, "", "pabmcq", "qcmbap"),
    ],
)
def test_through_traffic_is_kept_out_however_the_sign_stands(sketch, ways, gate, there, back):
    town = sketch("pabmcq/ d  e", {"pa": "", "adec": "", "cq": ""} | ways, barriers={"b": gate})
    assert (town.way("p", "q"), town.way("q", "p")) == (there, back)


def test_a_car_goes_round_the_block_and_does_not_turn_round_at_the_next_junction(sketch):
    ways = dict.fromkeys(["sx", "xj", "jn", "ne", "ey", "xy", "jw"], "") | {"jw": "oneway=yes"}
    town = sketch(" n e/wj/ x y/ s", ways, [("sx x xy", "restriction=no_right_turn")])
    assert town.way("s", "y") == "sxjney"


@pytest.mark.parametrize(
    ("node", "goal", "travel", "seconds"),
    [
        ("", "n", "car", 0),
        ("", "e", "car", 4.7),
        ("", "e", "bike", 6),
        ("", "e", "foot", 0),
        ("highway=traffic_signals", "n", "car", 3),
        ("highway=traffic_signals", "e", "car", 7.7),
        ("highway=traffic_signals", "n", "bike", 3),
        ("highway=traffic_signals traffic_signals:direction=forward", "n", "car", 3),
        ("highway=traffic_signals traffic_signals:direction=backward", "n", "car", 0),
        ("highway=stop", "n", "car", 2),
        ("barrier=lift_gate", "n", "car", 30),
    ],
)
@pytest.mark.parametrize("weight", ["time", "distance"])
def test_signals_and_turns_take_time(sketch, node, goal, travel, seconds, weight):
    route = sketch("n/xe/m/s", {"smxn": "", "xe": ""}, barriers={"m": node}).route("s", goal, travel, weight)
    moving = route.length * 3.6 / {"car": 25, "bike": 15, "foot": 5}[travel]
    assert route.duration == pytest.approx(moving + seconds)
    assert route.cost == pytest.approx(route.duration if weight == "time" else route.length)
    assert len(set(route.nodes)) == len(route.nodes) == route.steps + 1


@pytest.mark.parametrize("weight", ["time", "distance"])
def test_turning_round_at_a_stop_takes_no_time(sketch, weight):
    town = sketch("abc/ d", {"abc": "", "bd": ""})
    route = town.route("a", "a", weight=weight, via=[town.at["b"]])
    assert route.duration == pytest.approx(route.length * 3.6 / 25)


def test_a_tour_may_need_to_turn_round_at_one_of_its_stops(sketch):
    ways = dict.fromkeys(["ax", "xb", "xc"], "")
    rules = [("xb x xc", "restriction=no_left_turn"), ("xc x xb", "restriction=no_right_turn")]
    rules += [("ax a ax", "restriction=no_u_turn")]
    town = sketch("  b/a x/  c", ways, rules)
    roads, stops = clew.read(town.path, snap=1), [town.point(name) for name in ("ax", "bx", "cx")]
    for order in stops, stops[::-1]:
        tour = clew.tour(roads, order)
        assert (tour.verify(), len(tour.order), sum(tour.legs)) == (True, 3, pytest.approx(tour.cost))
        assert tour.duration == pytest.approx(tour.cost)


def cheapest(town, ways, rules, walls, start, goal, turn=lambda path: 0):
    """Dijkstra's algorithm over the last few nodes passed, between points a quarter of the way along two streets."""

    def length(one, other):
        return math.dist(town.at[one], town.at[other]) * 111_195.08

    def legal(path):
        for kind, route in rules:
            if kind == "no" and path.endswith(route):
                return False
            begun = [route[:size] for size in range(2, len(route)) if path[:-1].endswith(route[:size])]
            if kind == "only" and any(not route.startswith(part + path[-1]) for part in begun):
                return False
        return len(path) < 3 or path[-2] not in walls or path[-1] == path[-3]

    lanes = {*ways, *(word[::-1] for word, tags in ways.items() if not tags)}
    left = {start: 0.75, start[::-1]: 0.25}
    after = {goal: 0.75, goal[::-1]: 0.25}
    waiting = [(left[lane] * length(*lane), lane) for lane in lanes & left.keys()]
    best = min(
        (abs(left[lane] - after[lane]) * length(*lane) for _, lane in waiting if left[lane] >= after.get(lane, 2)),
        default=math.inf,
    )
    heapq.heapify(waiting)
    seen = set()
    while waiting:
        cost, path = heapq.heappop(waiting)
        for lane in lanes if path not in seen else ():
            if lane[0] == path[-1] and legal(path + lane[1]):
                turned = cost + turn(path[-2:] + lane[1])
                heapq.heappush(waiting, (turned + length(*lane), path[-3:] + lane[1]))
                best = min(best, turned + (1 - after.get(lane, -math.inf)) * length(*lane))
        seen.add(path)
    return best


def random_town(sketch, chance):
    streets = ["ab", "bc", "de", "ef", "gh", "hi", "ad", "dg", "be", "eh", "cf", "fi", "ae"]
    ways = {word[:: chance.choice([1, -1])]: chance.choice(["", "", "oneway=yes"]) for word in streets}
    named = {word[::way]: word for word in ways for way in (1, -1)}
    rules, relations = [], []
    for start in chance.sample(sorted(named), 5):
        route = start
        for _ in range(chance.choice([1, 1, 2, 3])):
            route += chance.choice([lane[1] for lane in named if lane[0] == route[-1]])
        kind, members = chance.choice(["no", "no", "only"]), [named[one + other] for one, other in pairwise(route)]
        # A relation names ways, not directions: keep those that can be read in one way only, and that do not clash.
        plain = len(set(route)) == len(route) and (len(route) == 3 or route[0] + route[-2] not in named)
        if (plain or route == start + start[0]) and (kind == "no" or all(kind == "no" for kind, _ in rules)):
            rules.append((kind, route))
            via = members[1:-1] or [route[1]]
            relations.append(
                (
                    " ".join([members[0], *via, members[-1]]),
                    f"restriction={kind}_{'u' if route[0] == route[2] else 'left'}_turn",
                )
            )
    walls = chance.choice(["", "", "h"])
    return sketch("ab c/de f/  /gh i", ways, relations, dict.fromkeys(walls, "barrier=wall")), ways, rules, walls


@settings(max_examples=settings().max_examples // 3)
@given(st.integers(0, 10**6))
def test_every_query_agrees_with_a_search_over_the_raw_rules(sketch, seed):
    chance = random.Random(seed)
    town, ways, rules, walls = random_town(sketch, chance)
    names = [word[:: chance.choice([1, -1])] for word in chance.choices(list(ways), k=4)]
    points = [town.point(name) for name in names]
    expected = np.array([[cheapest(town, ways, rules, walls, start, goal) for goal in names] for start in names])
    plain = clew.read(town.path, travel="bike", weight="distance", snap=1)
    for roads in plain, clew.prepare(plain):
        np.testing.assert_allclose(clew.matrix(roads, points), expected, atol=0.01)
        np.testing.assert_allclose(clew.matrix(roads, points, points[:1]), expected[:, :1], atol=0.01)
        there, back = clew.distances(roads, points[0]), clew.distances(roads, points[0], reverse=True)
        np.testing.assert_allclose(
            [[there[at], back[at]] for at in points], np.c_[expected[0], expected[:, 0]], atol=0.01
        )
        for (row, column), method in zip(
            product(range(2), range(4)), ["auto", "astar", "auto", "dijkstra"] * 2, strict=True
        ):
            if expected[row, column] == math.inf:
                with pytest.raises(clew.NoRoute):
                    clew.route(roads, points[row], points[column], method=method)
                continue
            route = clew.route(roads, points[row], points[column], method=method)
            assert (route.cost, route.length) == pytest.approx([expected[row, column]] * 2, abs=0.01)
            assert route.verify()
        if (legs := expected.diagonal(1).sum()) < math.inf:
            route = clew.route(roads, points[0], points[3], via=points[1:3])
            assert (route.cost, route.length, route.verify()) == pytest.approx((legs, legs, True), abs=0.03)


@settings(max_examples=settings().max_examples // 8)
@given(st.integers(0, 10**6))
def test_times_agree_with_a_search_that_prices_each_turn(sketch, seed):
    chance = random.Random(seed)
    town, ways, rules, walls = random_town(sketch, chance)
    times, pace = PROFILES["car"].turns, 3.6 / 25

    def turn(path):
        """Return its price in metres of driving."""
        before, here, after = (complex(*town.at[letter]) for letter in path)
        arms = [tags for word, tags in ways.items() if path[1] in word]
        if before == after:
            return (times.dead_end if arms.count("") == 1 else times.through_road) / pace
        degrees = abs(np.angle((after - here) / (here - before), deg=True))
        return np.interp(degrees, *zip(*times.by_angle.items(), strict=True)) * (len(arms) > 2) / pace

    names = chance.sample(list(ways), 4)
    points = [town.point(name) for name in names]
    roads = clew.read(town.path, snap=1)
    for space in roads, clew.prepare(roads):
        for (row, column), cost in np.ndenumerate(clew.matrix(space, points)):
            least = pace * cheapest(town, ways, rules, walls, names[row], names[column], turn)
            assert cost >= least - 0.5
            if least < times.through_road:  # else the oracle may have turned round at a bend, which a car may not
                assert cost == pytest.approx(least, abs=0.5)
                route = clew.route(space, points[row], points[column])
                assert (route.cost, route.duration, route.verify()) == pytest.approx((cost, cost, True))


@settings(max_examples=settings().max_examples // 3)
@given(st.integers(0, 10**6))
@example(1157)
def test_local_access_cuts_nothing_off(sketch, seed):
    chance = random.Random(seed)
    town, ways, _, _ = random_town(sketch, chance)
    local = {
        word: f"{tags} access={chance.choice(['yes', 'yes', 'destination', 'private'])}" for word, tags in ways.items()
    }
    paths = (sketch("ab c/de f/  /gh i", tagged).path for tagged in (ways, local))
    free, bound = (
        clew.matrix(clew.read(path, snap=1, weight="distance"), [*map(town.point, [*ways, *town.at])]) for path in paths
    )
    assert ((free <= bound + 1e-9) & (np.isinf(free) == np.isinf(bound))).all()


@settings(max_examples=settings().max_examples // 3)
@given(st.integers(0, 10**6))
@example(seed=140273).xfail(reason="from a pocket with no open road back in, a private one may be a short cut")
def test_no_private_road_is_taken_where_open_ones_lead_to_the_goal(sketch, seed):
    chance = random.Random(seed)
    town, ways, _, _ = random_town(sketch, chance)
    private = chance.sample(list(ways), chance.randint(1, 4))
    public = {word: tags for word, tags in ways.items() if word not in private}
    mixed = ways | {word: f"{ways[word]} access=private" for word in private}
    without, among = (
        clew.matrix(
            clew.read(sketch("ab c/de f/  /gh i", tagged).path, "osm", travel="bike", snap=1, weight="distance"),
            [*map(town.point, public)],
        )
        for tagged in (public, mixed)
    )
    assert among[without < math.inf] == pytest.approx(without[without < math.inf])


def test_the_shortest_drive_goes_round_the_block_rather_than_turn_on_a_through_road(sketch):
    ways = {"sx": "", "wx": "", "xa": "", "ab": "", "acdb": "", "be": "oneway=yes"}
    town = sketch("  cd/wxabe/ s", ways, [("sx x wx", "restriction=no_left_turn")])
    assert town.way("s", "w", weight="distance") in ("sxabdcaxw", "sxacdbaxw")


def raw_rules(path):
    """Return a map's one-way steps and its restrictions at nodes, straight from the tags and by coordinates."""
    lines, where, one_way, turns = {}, {}, set(), []
    for thing in (
        osmium.FileProcessor(path).with_locations().with_filter(osmium.filter.KeyFilter("highway", "restriction"))
    ):
        tags = thing.tags
        if thing.is_way():
            line = [(node.y / 1e7, node.x / 1e7) if node.location.valid() else None for node in thing.nodes]
            lines[thing.id] = {*pairwise(line), *pairwise(line[::-1])}
            where |= {node.ref: point for node, point in zip(thing.nodes, line, strict=True)}
            sign = tags.get("oneway", "yes" if tags.get("junction") == "roundabout" else "no")
            one_way.update(pairwise({"yes": line, "-1": line[::-1]}.get(sign, [])))
        elif thing.is_relation() and "motorcar" not in tags.get("except", ""):
            members = {(member.role, member.type): member.ref for member in thing.members}
            via = where.get(members.get(("via", "n")))
            ins, outs = (lines.get(members.get((role, "w")), ()) for role in ("from", "to"))
            turns += [
                (tags["restriction"], one, via, {c for b, c in outs if b == via}) for one, b in ins if via and b == via
            ]
    return one_way, turns


@pytest.mark.parametrize("city", ["monaco", "helsinki"])
def test_no_route_in_a_city_breaks_a_one_way_street_or_a_restriction(data, city):
    roads = clew.read(data / "osm" / f"{city}.osm.pbf")
    one_way, turns = raw_rules(data / "osm" / f"{city}.osm.pbf")
    ends = [(before, after) for _, before, via, _ in turns for step in one_way for after in step[1:] if step[0] == via]
    ends += [(before, after) for _, before, _, onward in turns for after in onward]
    ends += np.random.default_rng(1).choice(roads.nodes, (100, 2)).tolist()
    met = 0
    for start, goal in ends:
        line = clew.distances(roads, start)
        line = line.route_to(goal).geometry if goal in line else []
        assert one_way.isdisjoint(pairwise(line[::-1]))
        onward = {}
        for before, via, after in zip(line, line[1:-1], line[2:-1], strict=False):
            onward.setdefault((before, via), set()).add(after)
        for rule, before, via, named in turns:
            for after in onward.get((before, via), ()):
                met += 1
                assert (after in named) == rule.startswith("only"), (rule, via)
    assert met > 30
