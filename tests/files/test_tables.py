"""One edge list, saved in the many ways that people and spreadsheets save it."""

import gzip
import itertools

import pytest

import clew

CLEAN = "from,to,km\nZürich,Bad Säckingen,1250.5\nBad Säckingen,Köln,3\nKöln,007,0.25\n"
EXPECTED = {"Zürich": 0, "Bad Säckingen": 1250.5, "Köln": 1253.5, "007": 1253.75}
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")

SPELLINGS = {
    "fenced": f"```csv\n{CLEAN}```\n",
    "full-width digits": CLEAN.replace("0.25", "\uff10\uff0e\uff12\uff15"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "blanks": CLEAN.replace("Bad Säckingen", '"Bad Säckingen"').replace(",", "   "),
    "padded": CLEAN.replace(",", " , "),
    "decimal commas": SEMICOLONS,
    "declared separator": "sep=;\n" + SEMICOLONS,
    "thousands": CLEAN.replace("1250.5", '"1,250.5"'),
    "european thousands": SEMICOLONS.replace("1250", "1.250"),
    "spaced thousands": SEMICOLONS.replace("1250", "1\xa0250"),
    "quoted": "".join(", ".join(f'"{cell}"' for cell in line.split(",")) + "\n" for line in CLEAN.splitlines()),
    "capitals": CLEAN.replace("from,to,km", "FROM,To,KM"),
    "title": "Distances by rail\nExported, 2027\n\n" + CLEAN,
    "padded title": "Distances,,\n,,\n" + CLEAN + ",,\n,,\n",
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n \n"),
    "comments": '# the 6" map\n' + CLEAN.replace("3\n", '3\n# a 6" note, with, many, commas\n'),
    "no header": CLEAN.partition("\n")[2],
    "title and no header": "Distances by rail\n" + CLEAN.partition("\n")[2],
    "unfamiliar header": CLEAN.replace("from,to", "here,there"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "empty first column": "," + CLEAN.replace("\n", "\n,")[:-1],
    "other order": "".join(",".join(line.split(",")[::-1]) + "\n" for line in CLEAN.splitlines()),
    "remarks": CLEAN.replace("km\n", "km,remark\n").replace("5\n", "5,\n").replace("3\n", '3,"two\nlines"\n'),
}


def read(tmp_path, content, name="edges.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return clew.read(tmp_path / name, **options)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_way_a_table_is_written_does_not_matter(tmp_path, spelling):
    graph = read(tmp_path, SPELLINGS[spelling])
    assert (clew.distances(graph, "Zürich").to_dict(), len(graph.nodes)) == (EXPECTED, 4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_nor_does_its_encoding_or_packing(tmp_path, encoding):
    graph = read(tmp_path, gzip.compress(CLEAN.encode(encoding)), "EDGES.CSV.GZ")
    assert clew.distances(graph, "Zürich").to_dict() == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to,km\na,b,1\n\nb,c\nc,d,1\n", "line 4 has 2 cells where the others have 3"),
        ("from,to,km\na,b,1\nb,c,1,5\n", "line 3 has more than the 3 cells"),
        ("1 2\n2 3 7\n3 4 7\n4 5 7\n", "line 1 has 2 cells"),
        ("1 2 7\n2 3\n3 4\n4 5\n", "line 1 has more"),
        ("from,to,km\na,b,1\nb,c,NaN\n", "line 3: column 'km' holds 'NaN'"),
        ("a,b,NaN\nb,c,1\nc,d,1\n", "line 1: column '3' holds 'NaN'"),
        ("a,b,far\nb,c,1\nc,d,1\n", "line 1: column '3' holds 'far'"),
        ("from,to,km\na,b,1\nb,c,\n", "line 3: column 'km' is empty"),
        ('from,to,km\n"a\nz",b,1\nb,,2\n', "line 4: column 'to' is empty"),
        ('from,to,km\na,b,"1,250"\n', "line 2.*give decimal='.' or decimal=','"),
        ("from;to;km\na;b;1.250\n", "line 2.*between thousands"),
        ("from;to;km\na;b;1,5\nb;c;2.5\n", "not a number with"),
        ('from,to,km\na,"b,1\nb,c,2\n', "line 2"),
        ("from,to,km\n", "no edges"),
        ("\n\n", "no rows"),
        (b"\x00\x81\xff\x9d\x00\xd8" * 33 + b"\x81", "not text"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(clew.BadInput, match=f"edges.csv: .*{message}"):
        read(tmp_path, text, kind="edges")


def test_the_decimal_mark_can_be_given(tmp_path):
    assert [clew.route(read(tmp_path, "from;to;km\na;b;1.250\n", decimal=mark), "a", "b").cost for mark in ".,"] == [
        1.25,
        1250,
    ]


def test_a_truncated_archive_is_refused(tmp_path):
    with pytest.raises(clew.BadInput, match="cut short"):
        read(tmp_path, gzip.compress(CLEAN.encode())[:-12], "edges.csv.gz")


@pytest.mark.parametrize(
    "text",
    [
        "s,u\ns,x\nu,v\nv,y\n",
        "start,A\nA,b\nstart,end\nb,end\n",
        "Hub,X\nGate A,Gate B\nGate C,Hub\n",
    ],
)
def test_data_that_reads_like_a_header_is_kept(tmp_path, text):
    assert len(read(tmp_path, text).edges) == text.count("\n")
    assert len(read(tmp_path, "person,friend\n" + text, header=True).edges) == text.count("\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,B,\nC,D,2\nD,E,3\n", "line 1 may be a title"),
        ("A B\nC D 2\nD E 3\n", "line 1 may be a title"),
        ("from,to,km\nA,B,2,,5\n", "line 2 has more than the 3 cells"),
        ("from,to,toll\nA,B,$5\n", "one of 'toll'"),
        ("1 2 {'weight': 1}\n2 3 {'weight': 9}\n", "unclear what an edge costs"),
        ("from,to,oneway\nA,B,yes\nB,C,maybe\n", "line 3: column 'oneway' holds 'maybe', which is no direction"),
    ],
)
def test_nothing_is_dropped_in_silence(tmp_path, text, message):
    with pytest.raises(clew.BadInput, match=message):
        read(tmp_path, text)


def test_an_edge_that_is_commented_out_is_no_edge(tmp_path):
    assert read(tmp_path, "1 2\n2 3\n#3 4\n//4 5\n").nodes == [1, 2, 3]


@pytest.mark.parametrize("header", ["dest,source", "Target,Origin", "to_city,origin"])
def test_the_names_of_the_ends_decide_the_direction(tmp_path, header):
    assert read(tmp_path, f"{header},km\nA,B,1\n", directed=True).edges == [("B", "A", 0)]


@pytest.mark.parametrize(
    "text", ["Node 1,Node 2\nNode 3,Node 4\n", "source,target\nsource,pump\n", "person,friend\nAnn,Bob\n"]
)
def test_a_first_row_that_could_be_either_is_asked_about(tmp_path, text):
    with pytest.raises(clew.BadInput, match="header=True or header=False"):
        read(tmp_path, text)
    assert [len(read(tmp_path, text, header=header).edges) for header in (True, False)] == [1, 2]


@pytest.mark.parametrize(
    ("encoding", "places"),
    [
        ("cp1252", "Málaga Logroño Århus Tromsø Sète Forlì"),
        ("cp1250", "Łódź Wrocław Gdańsk Częstochowa"),
        ("cp1250", "Plzeň Třebíč Děčín Břeclav"),
        ("cp1252", "Orléans Besançon Nîmes Sète"),
        ("cp1252", "Tromsø Bodø"),
        ("cp1250", "Győr Pécs Hódmezővásárhely Gödöllő"),
        ("cp1254", "İstanbul Eskişehir Muğla Çorum"),
        ("cp1253", "Αθήνα Πάτρα Λάρισα"),
        ("cp949", "서울 부산 대구 인천"),
        ("cp1251", "Москва Тверь Казань Самара"),
        ("shift_jis", "東京 大阪 さいたま 名古屋"),
        ("gbk", "北京 上海 广州 深圳"),
    ],
)
def test_labels_survive_a_regional_encoding(tmp_path, encoding, places):
    text = "from,to,km\n" + "".join(f"{one},{other},7\n" for one, other in itertools.pairwise(places.split()))
    assert read(tmp_path, text.encode(encoding)).nodes == places.split()


def test_one_western_letter_in_a_long_file_stays_western(tmp_path):
    rows = [f"n{row},n{row + 1}\n" for row in range(2000)]
    assert "Zürich" in read(tmp_path, "".join([*rows[:150], "Zürich,n1\n", *rows[150:]]).encode("cp1252"))


@pytest.mark.parametrize("header", ["", "from,to,km\n"])
@pytest.mark.parametrize(
    ("rows", "edges"),
    [
        ("# 1,# 2,5\n# 2,# 3,5\n", 2),
        ("# 1,A,5\nB,# 1,5\nA,C,5\n", 3),
        ('"# 1",A,5\nA,B,5\n', 2),
        ('% 1,"A, B",5\nC,% 1,5\n', 2),
        ("# A,B,5\nA,C,5\nC,B,5\n", 2),
        ("# 9,2,5\n1,2,5\n2,3,5\n", 2),
        ("# by rail, by road, or both\nA,C,5\nC,B,5\n", 2),
    ],
)
def test_a_label_may_begin_like_a_comment(tmp_path, header, rows, edges):
    assert len(read(tmp_path, header + rows).edges) == edges


def test_what_may_be_a_comment_or_a_row_is_asked_about(tmp_path):
    with pytest.raises(clew.BadInput, match="line 3 may be a comment or a row"):
        read(tmp_path, "from,to,km\nA,B,1\n# 1,A,5\n")


@pytest.mark.parametrize(
    ("rows", "nodes"),
    [
        ("1,2.0,1\n2,3.0,1\n1,3.0,5\n", [1, 2, 3]),
        ("1.0,2.0,1\n2.0,3.0,1\n", [1, 2, 3]),
        ("depot,2.0,1\n2,3.0,1\ndepot,3.0,5\n", ["depot", "2", "3.0"]),
        ("1,1.0,1\n1.0,1.1,1\n", ["1", "1.0", "1.1"]),
        ("7,007,1\n+7,7.00,1\n", ["7", "+7", "007", "7.00"]),
        ("a,S\xe8te,1\nSe\u0300te,b,1\n", ["a", "S\xe8te", "b"]),
        ("a,b\xa0,1\nb,c,1\n", ["a", "b", "c"]),
    ],
)
def test_one_label_in_two_spellings_is_one_node(tmp_path, rows, nodes):
    assert read(tmp_path, "from,to,km\n" + rows).nodes == nodes


def test_a_node_is_found_however_its_accent_is_typed(tmp_path):
    graph = read(tmp_path, "from,to,km\na,Se\u0300te,4\n")
    assert [clew.route(graph, "a", goal).cost for goal in ("S\xe8te", "Se\u0300te")] == [4, 4]


@pytest.mark.parametrize(
    ("column", "both", "one"),
    [
        ("oneway", "no", "yes"),
        ("One Way", "False", "True"),
        ("is_oneway", "", "1.0"),
        ("directed", "0", "1"),
        ("bidirectional", "Y", "N"),
        ("Type", "Undirected", "Directed"),
        ("direction", "both", "one-way"),
    ],
)
def test_a_column_may_give_each_edge_its_direction(tmp_path, column, both, one):
    graph = read(tmp_path, f"from,to,km,{column}\nA,B,1,{both}\nC,B,1,{one}\nA,C,5,{both}\n")
    assert clew.matrix(graph, ["A", "C"]).tolist() == [[0, 5], [2, 0]]


def test_an_edge_may_lead_backward_and_one_listed_both_ways_is_not_doubled(tmp_path):
    graph = read(tmp_path, "u,v,length,oneway\n1,2,1,False\n2,1,1,False\n2,3,1,-1\n")
    assert [edge[:2] for edge in graph.edges] == [(1, 2), (2, 1), (3, 2)]


@pytest.mark.parametrize("separator", "\t;| ")
def test_a_point_that_may_stand_between_thousands_is_asked_about(tmp_path, separator):
    text = "from,to,km\na,b,1.250\nb,c,900\na,c,950\n".replace(",", separator)
    with pytest.raises(clew.BadInput, match=r"line 2.*between thousands"):
        read(tmp_path, text)
    assert clew.route(read(tmp_path, text.replace("900", "0.125")), "a", "b").cost == 1.25


@pytest.mark.parametrize(
    "text", ["1,2,1\n1,2,1\n1,1,1\n", "0;0;3;0\n0;9;9;0\n2;0;0;0\n", "5,1,1\n1,1,7\n3,3,1\n9,9,9\n"]
)
def test_what_may_be_a_level_is_asked_about(tmp_path, text):
    with pytest.raises(clew.BadInput, match="kind='array' or kind='edges'"):
        read(tmp_path, text)
    assert read(tmp_path, text, kind="array", wall=9).shape[0] == text.count("\n")
    assert read(tmp_path, text, kind="edges", weight=None, directed=True).edge_count == text.count("\n")


def test_a_level_in_a_table_has_its_costs(tmp_path):
    assert clew.route(read(tmp_path, "1,9,1\n1,9,1\n1,1,1\n", kind="array"), (0, 0), (0, 2)).cost == 6
