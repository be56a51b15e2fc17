import networkx as nx
import pytest

import clew


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, text, **options):
        (tmp_path / name).write_text(text)
        return clew.read(tmp_path / name, **options)

    return write_and_read


@pytest.mark.parametrize(
    "text", ["1 2\n2 3\n", "# FromNodeId\tToNodeId\n1\t2\n2\t1\n2\t3\n3\t2\n3\t3\n", "% x\n 1  2\n 2\t3 \n"]
)
def test_a_file_that_states_no_direction_is_two_way_and_the_answer_says_so(read, text):
    graph = read("edges.txt", text)
    assert [route.nodes for route in clew.alternatives(graph, 3, "1")] == [[3, 2, 1]]
    assert "read as two-way" in repr(clew.route(graph, 3, 1))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("a,b,1\nb,c,1\nb,a,1\n", "lines 1 and 3 list one pair both ways, but other"),
        ("a,b,1\nb,a,2\n", "at different costs"),
        ("a,b,1\nb,c,-1\n", "line 2 has a negative cost"),
    ],
)
def test_a_direction_in_doubt_is_asked_for(read, text, doubt):
    with pytest.raises(clew.BadInput, match=f"{doubt}.*directed=True or directed=False"):
        read("edges.csv", text)
    assert read("edges.csv", text, directed=True).notes == ()


def test_gephi_states_its_direction(read):
    assert read("edges.csv", "Source,Target,Type,Weight\na,b,Directed,2\n").directed


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("1,2\n2,-3\n", [-3, 1, 2]),
        ("1,01\n01,+1\n", ["1", "01", "+1"]),
        ("u,v\nNA,null\n#1,#2\n", ["NA", "#1", "null", "#2"]),
    ],
)
def test_labels_come_back_as_written(read, text, nodes):
    assert read("edges.csv", text).nodes == nodes


def test_columns_are_found_by_name_or_asked_for(read):
    text = "line,station2,station1,time\n7,b,a,3\n"
    with pytest.raises(clew.BadInput, match="one of 'time' or 'line'"):
        read("edges.csv", text)
    assert clew.route(read("edges.csv", text, weight="Time", directed=True), "a", "b").cost == 3
    assert clew.route(read("edges.csv", text, weight=None, tail="line", head="time"), 7, 3).cost == 1
    with pytest.raises(clew.BadInput, match="one of 'year'"):
        read("edges.csv", "from,to,year\na,b,1999\n")


def test_a_node_table_adds_names_positions_and_lone_nodes(read, tmp_path):
    (tmp_path / "nodes.csv").write_text("Name;ID;Lat;Lon\nOld Street;1;51,5;-0,08\nBank;2;51,51;-0,09\nBank;3;51,6;0\n")
    graph = read("edges.csv", "1,2,4\n", nodes=tmp_path / "nodes.csv")
    route = clew.route(graph, "old street", 2)
    assert (route.nodes, route.method, graph.names[1]) == ([1, 2], "astar", "Old Street")
    for goal, message in ("bank", r"several nodes: choose 2 \(Bank\) or 3"), ("Old Stret", "did you mean 'Old Street'"):
        with pytest.raises(clew.BadInput, match=message):
            clew.route(graph, 1, goal)


def test_dimacs_has_the_nodes_that_it_announces(read):
    graph = read("roads.gr", 'c a "comment\nc with, many more words\np sp 4 2\n\na 1 2 5\r\na  2\t3 0\n')
    assert (graph.nodes, clew.distances(graph, 1).to_dict(), graph.directed) == ([1, 2, 3, 4], {1: 0, 2: 5, 3: 5}, True)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.gr", "p sp 3 2\na 1 2 5\n", "cut short"),
        ("a.gr", "p sp 3 1\na 1 9 5\n", "line 2 names a node beyond"),
        ("a.gr", "p sp 99999999999 1\na 1 2 5\n", "at most"),
        ("a.gr", "a 1 2 5\na 1 2\n", "line 2"),
        ("a.gr", "a 1 2 5\nx 1 2 3\n", "line 2"),
        ("a.json", '{"a": {"b": 1}, "a": {}}', "stands twice"),
        ("a.json", '{"a": {"b": NaN}}', "from 'a' to 'b' costs nan"),
        ("a.json", '{"a": ', "not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", "[1]", "an object of nodes"),
        ("a.graphml", "<graphml><graph>", "not well-formed"),
        ("a.graphml", '<graphml><graph><edge source="a"/></graph></graphml>', "lacks 'target'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_refused_with_the_cause(read, name, text, message):
    with pytest.raises(clew.BadInput, match=message):
        read(name, text)


@pytest.mark.parametrize(
    "text", ['{"1": {"2": 1}, "2": {"3": 1}}', '{"1": [2], "2": [3]}', '{"1": [[2, 1]], "2": [["3", 1]]}']
)
def test_json_neighbours_meet_their_keys(read, text):
    assert clew.route(read("graph.json", text), 1, 3).nodes == ["1", "2", "3"]


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_graphml_numbers_count_even_as_strings(tmp_path, kind):
    graph = kind([("a", "b", {"length": "3.5"}), ("a", "b", {"length": "2"}), ("b", "c", {"length": "1"})])
    nx.write_graphml(graph, tmp_path / "graph.graphml.gz")
    space = clew.read(tmp_path / "graph.graphml.gz", weight="length")
    assert (clew.route(space, "a", "c").edges, space.directed) == ([("a", "b", 1), ("b", "c", 0)], graph.is_directed())


def test_graphml_defaults_and_mixed_directions_hold(read):
    graph = read(
        "mixed.xml",
        '<graphml><key id="w" for="edge" attr.name="weight"><default>7</default></key><graph edgedefault="undirected">'
        '<edge source="a" target="b"/><edge source="b" target="c" directed="true"><data key="w">1</data></edge>'
        "</graph></graphml>",
    )
    assert clew.matrix(graph, ["b", "c"], ["a", "c"]).tolist() == [[7, 1], [float("inf"), 0]]


@pytest.mark.parametrize(
    ("name", "start", "goal", "cost"),
    [
        ("USA-road-d.NY.gr.gz", 1, 264346, 495_306),
        ("bremen_dist.gr.gz", 0, 40460, 9853),
        ("rome99.gr", 1, 3353, 30_305),
    ],
)
def test_published_road_distances(data, name, start, goal, cost):
    route = clew.route(clew.read(data / "roads" / name), start, goal)
    assert (route.cost, route.verify()) == (cost, True)


@pytest.mark.parametrize(
    ("name", "options", "nodes", "edges"),
    [
        ("networks/facebook_combined.txt.gz", {}, 4039, 88_234),
        ("networks/ca-GrQc.txt", {}, 5242, 14_496),
        ("networks/london.connections.csv", {"weight": "time", "directed": False}, 302, 406),
        ("networks/edgelist_sleeping_giant.csv", {"weight": "distance", "directed": False}, 78, 133),
        ("osm/boise.graphml", {"weight": "length"}, 27, 64),
    ],
)
def test_published_networks_have_their_known_sizes(data, name, options, nodes, edges):
    graph = clew.read(data / name, **options)
    assert (len(graph.nodes), len(graph.edges)) == (nodes, edges)


def test_an_osmnx_file_agrees_with_networkx(data):
    graph, theirs = (
        clew.read(data / "osm/atlanta.graphml", weight="length"),
        nx.read_graphml(data / "osm/atlanta.graphml", int),
    )
    start = max(theirs, key=theirs.degree)
    expected = nx.single_source_dijkstra_path_length(
        theirs, start, weight=lambda a, b, ways: min(float(way["length"]) for way in ways.values())
    )
    assert {goal: clew.route(graph, start, goal, method="astar").cost for goal in expected} == pytest.approx(expected)


def test_a_json_cost_may_be_in_quotation_marks(tmp_path):
    for text in '{"A": {"B": "2.5"}, "B": {"C": "4"}}', '{"A": [["B", "2.5"]], "B": [["C", "4"]]}':
        (tmp_path / "a.json").write_text(text)
        assert clew.route(clew.read(tmp_path / "a.json"), "A", "C").cost == 6.5
