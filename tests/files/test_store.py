import contextlib
import struct
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from xxhash import xxh3_64

import clew
from clew.files.store import HEAD

FORMAT_1 = Path(__file__).with_name("trails-format-1.clew")


def test_a_file_of_format_1_opens_whole():
    trails = clew.read(FORMAT_1)
    route = clew.route(trails, "hut", ("summit", 2))
    assert (route.cost, route.method, route.verify()) == (9, "hierarchy", True)
    assert route.edges == [("hut", "lake", "steps"), ("lake", 7, 0), (7, "pass", 0), ("pass", ("summit", 2), 0)]
    assert clew.route(trails, "hut", ("summit", 2), method="astar").cost == 9
    assert (len(trails.nodes), len(trails.edges)) == (6, 9)


@pytest.mark.parametrize(
    "labels", [[5, 9, 2**63 + 1], ["ä", "\udc80", ""], [1, "1", (1, ("a", None))], [0.5, float("inf"), np.int64(3)]]
)
@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
@pytest.mark.parametrize("treat", [clew.Graph, clew.prepare])
def test_a_graph_comes_back_as_it_was(tmp_path, labels, kind, treat):
    graph = treat(nx.path_graph(labels, kind))
    graph.save(tmp_path / "any name.bin")
    back = clew.read(tmp_path / "any name.bin")
    assert (back.nodes, back.edges, repr(back)) == (graph.nodes, graph.edges, repr(graph))
    assert repr(clew.route(back, labels[0], labels[2])).endswith(repr(clew.route(graph, labels[0], labels[2]))[-25:])


def test_names_and_notes_from_files_are_kept(tmp_path):
    (tmp_path / "edges.csv").write_text("from,to,minutes\n1,2,4\n2,3,5\n")
    (tmp_path / "nodes.csv").write_text("id,name,lat,lon\n1,Quay,51,0\n2,Mill,51.1,0\n3,Green,51.2,0\n")
    graph = clew.read(tmp_path / "edges.csv", nodes=tmp_path / "nodes.csv")
    clew.prepare(graph).save(tmp_path / "town.clew")
    route = clew.route(clew.read(tmp_path / "town.clew"), "quay", "3")
    assert (route.nodes, route.cost, route.notes) == ([1, 2, 3], 9, graph.notes)


def test_a_label_that_only_pickle_could_save_is_refused(tmp_path):
    with pytest.raises(clew.BadInput, match="cannot be saved"):
        clew.Graph({object(): []}).save(tmp_path / "odd.clew")
    assert not list(tmp_path.iterdir())


def test_saving_over_an_open_file_does_not_harm_its_reader(tmp_path):
    clew.prepare({1: {2: 5}}).save(path := tmp_path / "one.clew")
    opened = clew.read(path)
    clew.Graph({}).save(path)
    assert (clew.route(opened, 1, 2).cost, len(clew.read(path).nodes)) == (5, 0)


def test_every_cut_and_every_changed_byte_is_refused(tmp_path):
    whole, path = FORMAT_1.read_bytes(), tmp_path / "harmed.clew"
    for place in [*range(1, 64), *range(64, len(whole), 7)]:
        for harmed in whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]:
            path.write_bytes(harmed)
            with pytest.raises(clew.BadInput, match=r"cut short|damaged|did not save|upgrade"):
                clew.read(path)


def test_a_newer_file_asks_for_an_upgrade(tmp_path):
    whole = bytearray(FORMAT_1.read_bytes())
    whole[8] = 3
    (tmp_path / "new.clew").write_bytes(whole)
    with pytest.raises(clew.BadInput, match=r"format 3.*upgrade clew"):
        clew.read(tmp_path / "new.clew")


def test_an_index_that_does_not_fit_its_graph_is_refused_when_it_is_used(tmp_path):
    graph = clew.prepare(clew.Graph.from_edges([0, 1, 2], [1, 2, 3], directed=True))
    graph.binding.transitions.arcs.head[2] = 0  # the last arc no longer leads to 3
    graph.save(tmp_path / "forged.clew")
    forged = clew.read(tmp_path / "forged.clew")
    for query in lambda: clew.route(forged, 0, 3), lambda: clew.distances(forged, 0).route_to(3):
        with pytest.raises(clew.BadInput, match="damaged"):
            query()


def test_a_file_with_a_forged_checksum_crashes_nothing(tmp_path):
    whole, refused = FORMAT_1.read_bytes(), 0
    for place in range(HEAD.size, len(whole), 4):
        for value in (-1, 2, 2**31 - 1) if any(whole[place - 8 : place + 8]) else ():
            forged = bytearray(whole)
            struct.pack_into("<i", forged, place, value)
            struct.pack_into("<Q", forged, HEAD.size - 8, xxh3_64(forged[HEAD.size :]).intdigest())
            (path := tmp_path / f"{place}{value}.clew").write_bytes(forged)
            try:
                graph = clew.read(path)
            except clew.BadInput:
                refused += 1
                continue
            assert clew.matrix(graph).shape == (6, 6)
            for start in graph.nodes:
                with contextlib.suppress(clew.ClewError):
                    assert clew.route(graph, start, graph.nodes[-1]).edges is not None
    assert refused > 500
