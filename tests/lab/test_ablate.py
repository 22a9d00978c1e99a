from pathlib import Path

import pytest

import backcheck
from backcheck.definition import define
from backcheck.problems import NAMES

PLANTED = Path(__file__).parents[2] / "benchmarks" / "planted.py"

STATES = [
    (name, variant, strategy.name)
    for name in NAMES
    for variant in ["", *define(name).problem.variants]
    for strategy in {id(each.tree): each for each in define(name, variant).strategies}.values()
    if not variant or strategy.tree not in [each.tree for each in define(name).strategies]
]


def small(name):
    return min(define(name).problem.sizes)


@pytest.mark.parametrize(("name", "variant", "strategy"), STATES)
def test_every_built_in_rule_is_sound_and_fires(name, variant, strategy):
    tree = define(name, variant).strategy(strategy).tree
    everything = "+".join([strategy, *(switch.name for switch in tree.switches)])
    result = backcheck.ablate(
        name, variant=variant, strategy=everything, size=small(name), cases=60
    )
    assert result.verdict == "agree", result
    cuts = {worth.name: worth.audited_cuts for worth in result.switches}
    assert all(cuts[rule.name] for rule in tree.rules if not rule.required), cuts


@pytest.mark.parametrize("name", NAMES)
def test_a_planted_rule_is_named_and_no_sound_one_is(name):
    result = backcheck.ablate(name, rule=f"{PLANTED}:{name}", size=small(name), cases=60)
    assert [worth.name for worth in result.switches if not worth.sound] == [name]
    (blame,) = result.blames
    assert (blame.rule, result.exit_code) == (name, 1)
    assert blame.choice
    if blame.lost is not None:
        assert blame.lost in define(name).problem.brute_force(blame.instance)


def test_a_bad_bound_is_caught_even_if_no_answer_is_wrong():
    def hasty(s, depth, choice, target):
        """Refuses the first item where an equal one follows, which can stand in for it alone."""
        twin = s.n == 2 and s.weights[0] == s.weights[1] and s.values[0] == s.values[1]
        return depth == 0 and choice == 1 and twin and s.room[0] < 2 * s.weights[0]

    options = {"strategy": "capacity", "size": 2, "claim": "one", "cases": 60}
    (blame,) = backcheck.ablate("knapsack", rule=hasty, **options).blames
    assert (blame.choice, blame.answer_wrong) == ("take 0", False)
    assert backcheck.ablate("knapsack", rule=backcheck.rule("one")(hasty), **options)


def test_a_symmetry_rule_must_keep_one_of_each_class():
    def left(s, row, column, target):
        return row == 0 and 2 * column + 1 > s.n

    def too_far_left(s, row, column, target):
        return row == 0 and column > 0

    def sound(function):
        rule = backcheck.rule("symmetry")(function)
        return bool(backcheck.ablate("queens", rule=rule, strategy="scan", size=4))

    assert (sound(left), sound(too_far_left)) == (True, False)


def test_the_table_has_the_nodes_of_each_configuration():
    result = backcheck.ablate("queens", size=6, subsets=True)
    attacked, mirror = result.switches
    assert result.none.nodes == pytest.approx(sum(6**depth for depth in range(7)))
    assert attacked.alone.nodes == mirror.without.nodes == pytest.approx(153)
    assert result.every.nodes == pytest.approx(77)
    assert result.ideal == pytest.approx(1 + 2 * 6)  # Two solutions on the left, sharing the root.
    assert len(result.subsets) == 4
    assert list(result.to_pandas().switch) == ["attacked", "mirror"]


def test_the_smallest_proof_of_a_uniform_game_tree_is_knuth_and_moores():
    tree = [[[9 * a + 3 * b + c for c in range(3)] for b in range(3)] for a in range(3)]
    assert backcheck.ablate("gametree", instance={"tree": tree}, cases=5).ideal == pytest.approx(
        1 + 3 + 5 + 11
    )


def test_a_configuration_that_is_too_slow_enters_no_average():
    result = backcheck.ablate("queens", size="6,12", timeout=1)
    assert (result.instances, result.left_out) == (["size 6"], ["size 12"])
    assert result.every.nodes == pytest.approx(77)


def test_an_edit_takes_effect_even_in_a_helper_or_a_constant(write):
    def count(limit, offset):
        write("helper.py", f"def shift(x):\n    return x + {offset}\n")
        source = f"""
            from helper import shift
            LIMIT = {limit}
            def cut(s, row, column, target):
                return row == 0 and shift(column) >= LIMIT
        """
        result = backcheck.solve(
            "queens", size=8, claim="count", rule=f"{write('rule.py', source)}:cut"
        )
        assert result.answer.note == ""
        return result.count

    # By the column of the first queen there are 4, 8, 16, 18, ... solutions.
    assert [count(1, 0), count(2, 0), count(2, -1)] == [4, 12, 28]


def test_a_rule_that_does_not_compile_is_interpreted_with_the_reason():
    def exotic(s, depth, target):
        return str(s.columns[:depth].tolist()).count("0") > 1

    result = backcheck.solve("queens", size=6, claim="count", rule=exotic)
    assert result.count == 4
    assert result.answer.note.startswith("interpreted, because Numba says: ")


@pytest.mark.parametrize("command", ["solve", "ablate", "tree"])
def test_an_error_in_a_rule_shows_the_users_line(cli, write, command):
    write("rule.py", "def cut(s, depth, target):\n    return s.weights[depth] > 10**6\n")
    done = cli(command, "knapsack", "--rule", "rule.py:cut", "--size=5")
    assert done.returncode == 2
    assert "IndexError" in done.stderr
    assert "rule.py:2: return s.weights[depth] > 10**6" in done.stderr


def test_a_rule_of_the_wrong_form_is_told_the_right_one():
    with pytest.raises(backcheck.InputError, match=r"must take \(s, depth, target\)"):
        backcheck.ablate("knapsack", rule=lambda s: False)
    with pytest.raises(backcheck.InputError, match="must return True to cut"):
        backcheck.ablate("knapsack", rule=lambda s, depth, target: s.value[depth] + s.rest[depth])


def test_an_ordering_changes_the_order_and_not_the_solutions():
    options = {"size": 6, "order": lambda s, row, column: -column}
    assert backcheck.solve("queens", **options).solutions == [(4, 2, 0, 5, 3, 1)]
    assert backcheck.solve("queens", claim="count", **options).nodes == 153
