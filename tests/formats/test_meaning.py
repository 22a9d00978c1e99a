"""What particular files mean, and why others are refused. Expected values are worked by hand."""

from random import Random

import pytest
from formats.layouts import read
from formats.test_layouts import assert_valid_or_refused, damaged

from backcheck.problems.errors import InputError


def tsplib(metric, *points, n=None):
    cities = "".join(f"{number} {point}\n" for number, point in enumerate(points, 1))
    head = f"DIMENSION: {n or len(points)}\nEDGE_WEIGHT_TYPE: {metric}\n"
    return f"{head}NODE_COORD_SECTION\n{cities}EOF\n"


DISTANCES = [
    (tsplib("EUC_2D", "0 0", "1.5 2.0e0"), "3"),  # 2.5 rounds up, not to even.
    (tsplib("EUC_3D", "0 0 0", "2 3 -6"), "7"),
    (tsplib("CEIL_2D", "0 0", "1 1"), "2"),
    (tsplib("MAN_2D", "0 0", "1.2 -3.4"), "5"),
    (tsplib("MAX_3D", "0 0 0", "1 2 -3.5"), "4"),
    (tsplib("ATT", "0 0", "10 0"), "4"),
    (tsplib("ATT", "0 0", "30 10"), "10"),
    (tsplib("GEO", "0 -0.30", "0 0.30"), "112"),  # One degree of the equator is 111.3 km.
    ("city,x,y\nA,0,0\nB,5,5\n", "7"),
    ("Y;X\n0;0\n0,25;0,25\n", "0.35"),
    ("name,lat,lon\nQuito,0,-78\nPole,90,0\n", "10007.543"),  # 6371 km times pi / 2.
    (",X,Y\nX,0,2.5\nY,4,0\n", "2.5"),
    (",A,B\nB,4,0\nA,0,3\n", "3"),
    ("W,X,Y,Z\n0,9,1,1\n9,0,1,1\n1,1,0,1\n1,1,1,0\n", "9"),
    (",0,1\n0,0,7\n1,8,0\n", "7"),
    ("from,to,distance\nB,A,1.25\n", "1.25"),
]

MEANINGS = [
    ("knapsack", "2 0.3\n0.1 0.2\n1e1 5.00\n", ([2, 50], [1, 100], 3), (), 1),
    ("knapsack", "capacity,9\nvalue,item,weight\n4,Axe,3\n", ([3], [4], 9), ("Axe",), 0),
    ("knapsack", "w;v\n1,250;2,5\nCapacity;2\n", ([125], [250], 200), (), 2),
    ("loading", '{"weights": [0.1, 0.2], "capacity": 0.3}', ([1, 2], 3), (), 1),
    ("loading", '{"weights": [], "capacity": 90071992547409.9}', ([], 900719925474099), (), 1),
    ("loading", "Capacity: 9\nname,weight\nCap,3\nC1,4\n", ([3, 4], 9), ("Cap", "C1"), 0),
    ("loading", "The weights of the crates\n2 10\n5 5\n", ([5, 5], 10), (), 0),
    ("gametree", "[[0.5, -1], 2.25]", ([[50, -100], 225],), (), 2),
    ("queens", '{"N": 8.0}', (8,), (), 0),
    ("turnpike", "4\n1 1 1 2 2 3\n", ([1, 1, 1, 2, 2, 3],), (), 0),
    ("turnpike", "3 2 1\n", ([3, 2, 1],), (), 0),
    ("turnpike", "distance\n0.5\n1\n1.5\n", ([5, 10, 15],), (), 1),
    ("clique", "p col 2 1\nn 1 5\ne 1 2\ne 2 1\n", (2, [[0, 1]]), ("1", "2"), 0),
    ("clique", "p edge 2 2\ne 1 1\ne 2 1\n", (2, [[0, 1]]), ("1", "2"), 0),
    ("clique", "# a, b\n10 9 0.5\n9 2 1\n", (3, [[0, 1], [1, 2]]), ("2", "9", "10"), 0),
    ("clique", "bo al {}\nal cy {}\n", (3, [[0, 1], [1, 2]]), ("bo", "al", "cy"), 0),
    ("clique", 'from,to\n"Li, A",Bo\n', (2, [[0, 1]]), ("Li, A", "Bo"), 0),
    ("maze", "A\n#B#\n", ([[0, 0, 0], [1, 0, 1]], [0, 0], [1, 1]), (), 0),
    ("maze", "S . #\n# . G\n", ([[0, 0, 1], [1, 0, 0]], [0, 0], [1, 2]), (), 0),
    ("maze", "%%%%\n%.P% \n%%%%\n", ([[1] * 4, [1, 0, 0, 1], [1] * 4], [1, 2], [1, 1]), (), 0),
    ("maze", "2 3\n001\n100\n", ([[0, 0, 1], [1, 0, 0]], [0, 0], [1, 2]), (), 0),
    ("tictactoe", "x|o|_\n- - -\n...\n2\n", ("XO.......", 2), (), 0),
]

REFUSALS = [
    ("knapsack", "3 10\n1 2\n3 4\n", 3, "ends before .* item 3 of 3"),
    ("knapsack", "1 10\n1 2\n1 1\n", 3, "more than was announced"),
    ("knapsack", "3 10\n1 2 3\n4 5 6\n", 2, "value and weight"),
    ("knapsack", "1 10\n1,5 2,5\n", 2, "decimal point"),
    ("knapsack", "1 10\n1 -2\n", 2, "from 0"),
    ("knapsack", "1 10\n1 1e-30\n", 1, "30 decimal places"),
    ("knapsack", "a\nn 2\nc 5\nz 1\ntime 0\n1,1,1,1\n-----\n", 7, "item 2 of 2"),
    ("knapsack", "weight,value\n1,2\n", 1, "no capacity"),
    ("knapsack", "weight,value,capacity\n1,2,5\n1,2,6\n", 3, "both 5 and 6"),
    ("knapsack", "name,weight,value,capacity\nA,1,2,5\nTotal,1,2\n", 3, "totals"),
    ("knapsack", "weight,value,capacity,qty\n1,2,5,3\n", 2, "quantity"),
    ("knapsack", "weight,profit,price,capacity\n1,2,3,4\n", 1, "ambiguous"),
    ("knapsack", 'weight,value,capacity\n1,"1,200",5\n', 2, "ambiguous"),
    ("knapsack", "weight;value;capacity\n1;1.200;5\n", 2, "ambiguous"),
    ("loading", "3 50 50\n10 40\n", 2, "2 of 3 weights"),
    ("loading", "1\n1 5\n3\n", 1, "ambiguous"),
    ("loading", "2\n10\n1 1\n3 4\n", 4, "must be equal"),
    ("turnpike", "6\n1 2 3 4 5\n", 2, "announces 6, but 5"),
    ("turnpike", "6\n1\n2\n", 1, "ambiguous"),
    ("turnpike", "-2 0 0 3\n", 1, "equally often"),
    ("turnpike", "1,5\n2,7\n4,2\n", 1, "ambiguous"),
    ("turnpike", "id;km\n1;5\n2;7\n3;2\n", 2, "several columns"),
    ("clique", "p edge 3 1\ne 0 1\n", 2, "from 1 to 3"),
    ("clique", "p edge 3 1\ne 1 2\ne 2 3\n", 3, "announces 1"),
    ("clique", "e 1 2\n", 1, "p edge"),
    ("clique", "4 2\n1 2\n2 3\n", 1, "ambiguous"),
    ("clique", "u v\nv w\n", 1, "ambiguous"),
    ("clique", "person,friend\nal,bo\n", 1, "source,target"),
    ("tsp", tsplib("EUC_2D", "0 0", n=2), 5, "1 of 2"),
    ("tsp", tsplib("EUC_2D", "0 0", "1 1", n=1), 5, "more than DIMENSION"),
    ("tsp", tsplib("XRAY1", "0 0"), 2, "XRAY1"),
    ("tsp", tsplib("EUC_2D", "0 0").replace("EOF", "FIXED_EDGES_SECTION"), 5, "FIXED_EDGES"),
    ("tsp", "TYPE: CVRP\n" + tsplib("EUC_2D", "0 0"), 1, "CVRP"),
    ("tsp", ",A,B\nA,0,1\nC,1,0\n", 3, "'C' .* has no column"),
    ("tsp", "3\n0 1 2\n1 0\n3 2 3 0\n", 3, "2 distances, not 3"),
    ("clique", "source,target\n1,2\n2.0,3\n", 3, "2.0 and 2"),
    ("clique", "source,target\n1,2\nNaN,3\n", 3, "name is missing"),
    ("loading", "capacity,50,50\nweight,name\n1,a\n", 1, "ambiguous"),
    ("maze", "#DIV/0!,0,0\n0,0,0\n0,0,0\n", 1, "expected the size"),
    ("tsp", "from,to,km\nA,B,1\nB,A,2\nB,C,3\n", 4, "way back"),
    ("maze", "#A#\n#B#\n#B#\n", 3, "second goal"),
    ("maze", "%%%%\n%P.%\n", 2, "cut short"),
    ("maze", "A##\nB##\n#", 3, "cut short"),
    ("maze", "10\n0 1", 2, "row of the start"),
    ("tsp", tsplib("EUC_2D", "0 0", "10 10")[:-6], 5, "cut short"),
    ("maze", "###\n# #\n", 2, "no start"),
    ("queens", "4\n5\n", 2, "one number"),
    ("queens", '{"n": 8.5}', 1, "whole number"),
    ("queens", '{"n": 4}\n\n{"n": 4, "n": 5}', 3, "twice"),
    ("queens", '[{"n": 4},\n{"n": 0}]', 2, "from 1"),
    ("queens", '[{"n": 4},\n', 2, "cut short"),
    ("gametree", "[1,\nNaN]", 1, "NaN"),
    ("gametree", f"[{'9' * 5000}]", 1, "digits"),
    ("tictactoe", "\nXXX\n...\n...\n", 2, "cannot arise"),
    ("tsp", "1000000000\n0 1\n", 1, "2,000"),
    ("tsp", tsplib("EUC_2D", "0 0", n=10**9), 1, "2,000"),
    ("clique", "p edge 1000000000 1\ne 1 2\n", 1, "5,000"),
    ("knapsack", "1000000000 5\n1 1\n", 1, "100,000"),
    ("maze", "100000 100000\n0 0\n", 1, "1,000,000"),
    ("gametree", "[" * 50_000 + "1" + "]" * 50_000, 1, "200 deep"),
    ("gametree", "[" * 201 + "1" + "]" * 201, 1, "200 deep"),
]


def brief(value):
    return str(value)[:30]


@pytest.mark.parametrize(("text", "distance"), DISTANCES, ids=brief)
def test_distances_are_rounded_as_their_format_says(text, distance):
    [case] = read("tsp", text)
    assert case.number(case.instance["distances"][0][1]) == distance


@pytest.mark.parametrize(("problem", "text", "fields", "labels", "places"), MEANINGS, ids=brief)
def test_a_file_keeps_its_numbers_labels_and_units(problem, text, fields, labels, places):
    [case] = read(problem, text)
    assert (tuple(case.instance.values()), case.labels, case.places) == (fields, labels, places)


def test_a_wire_is_spoken_of_in_rows_and_columns_from_one():
    [case] = read("maze", "3\n1 2\n3 3\n0 0 0\n0 0 0\n0 0 0\n")
    assert list(map(case.label, case.instance["start"] + case.instance["goal"])) == list("1233")


@pytest.mark.parametrize(("problem", "text", "line", "cause"), REFUSALS, ids=brief)
def test_a_refusal_names_the_file_the_line_and_the_cause(problem, text, line, cause):
    with pytest.raises(InputError, match=f"^sample, line {line}: .*{cause}"):
        read(problem, text)


def test_these_files_once_damaged_are_valid_instances_or_are_refused_at_a_line():
    rng = Random(2)
    for problem, text, *_ in MEANINGS + [("tsp", text) for text, _ in DISTANCES]:
        for _ in range(60):
            assert_valid_or_refused(problem, damaged(rng, text))
