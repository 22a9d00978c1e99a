from xml.etree import ElementTree

import pytest

import backcheck
from backcheck.problems import NAMES

TEXTBOOK = {"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}


def test_eight_queens_has_knuths_profile_and_is_folded(cli):
    text = cli("tree", "queens", "--size=8").stdout
    assert "Nodes by depth: 1, 8, 42, 140, 344, 568, 550, 312, 92" in text
    assert len(text.splitlines()) < 220
    assert ": solution" in text


def test_a_game_shows_windows_values_and_the_first_cut():
    text = str(backcheck.tree("gametree", instance=TEXTBOOK))
    assert "#6 move 1: min [3, inf] <= 2" in text
    assert "First cut: move 1, move 1 (cut by alpha-cut, [3, 2])" in text


def test_the_trace_expands_refuses_and_backtracks():
    (view,) = backcheck.tree("queens", size=2, trace=True).views
    assert [line.strip() for line in view.trace[:5]] == [
        "expand live node #1, root",
        "expand live node #2, column 0",
        "refuse column 0: cut by attacked",
        "refuse column 1: cut by attacked",
        "backtrack to #1: dead end",
    ]


def test_two_strategies_share_a_picture_that_marks_where_they_differ():
    result = backcheck.tree("gametree", instance=TEXTBOOK, strategy=["minimax", "alpha-beta"])
    assert [line.split("leaf ")[1][:3] for line in str(result).splitlines() if " * " in line] == [
        "4 *",
        "6 *",
    ]
    assert result.dot().count("subgraph") == 2
    assert result.dot().count("->") == 12 + 12


def test_labels_stay_text_in_a_picture_and_other_files_are_not_overwritten(write, folder):
    items = write("items.csv", 'name,weight,value,capacity\n"<b>&""x",1,1,1\n')
    for _ in range(2):
        backcheck.tree("knapsack", items, svg="tree.svg", dot="tree.dot")
    assert '#2 take <b>&"x' in list(ElementTree.parse(folder / "tree.svg").getroot().itertext())
    with pytest.raises(backcheck.InputError, match="did not write it"):
        backcheck.tree("knapsack", items, svg=items)


def test_a_huge_tree_and_a_deep_one_are_folded():
    (wide,) = backcheck.tree("queens", size=11).views
    assert wide.nodes_by_depth[-1] == 2680
    deep = backcheck.tree("maze", instance={"grid": [[0] * 3000]})
    assert len(str(deep).splitlines()) < 220


@pytest.mark.parametrize("seed", range(3))
def test_the_estimate_for_14_queens_is_within_a_tenth(seed):
    (view,) = backcheck.tree("queens", size=14, estimate=True, seed=seed).views
    assert view.estimate.nodes == pytest.approx(27_358_553, rel=0.1)
    assert view.estimate.low < view.estimate.nodes < view.estimate.high


def test_an_estimate_says_where_it_is_rough():
    assert "Rough" in str(backcheck.tree("knapsack", size=30, strategy="remaining", estimate=True))
    (view,) = backcheck.tree("tictactoe", size=9, estimate=True).views
    assert view.estimate.nodes == pytest.approx(549_946, rel=0.1)
    assert "without them" in view.estimate.caveat


@pytest.mark.parametrize("name", NAMES)
def test_the_drawn_tree_has_the_nodes_that_the_search_counts(name):
    def entered(node):
        return bool(node["order"]) + sum(map(entered, node["children"]))

    (view,) = backcheck.tree(name, lines=5000).views
    claim = "all" if name in ("queens", "turnpike", "maze") else "one"
    assert (
        entered(view.tree)
        == backcheck.solve(
            name,
            size=min(backcheck.definition.define(name).problem.sizes),
            strategy=view.strategy,
            claim=claim,
        ).nodes
    )
