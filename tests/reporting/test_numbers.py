"""What a report says of stored rows."""

import json
import tracemalloc

import pytest
from reporting.support import row, rows, stored, table, trial

from backcheck import InputError
from backcheck.reporting import history, report

TIMEOUT = {"status": "timeout", "verdict": "inconclusive"}


def test_growth_is_the_factor_for_each_step_in_size(tmp_path):
    trials = [trial(n, row(nodes=3**n, seconds=2.0**n)) for n in (2, 4, 6, 8)]
    report(stored(tmp_path, trials))
    (line,) = table(tmp_path, "node growth")
    assert (line["node growth"], line["time growth"]) == ("×3", "×2")


def test_an_unfinished_run_enters_no_mean(tmp_path):
    trials = [trial(n, row(), row("cp-sat", seconds=2.0**n)) for n in (1, 2, 3)]
    trials += [trial(4, row(), row("cp-sat", seconds=1e3))]
    trials += [trial(4, row(), row("cp-sat", seconds=10, **TIMEOUT))]
    report(stored(tmp_path, trials))
    line = table(tmp_path, "time growth")[1]
    assert (line["solved"], line["both solved"], line["time growth"]) == ("4 of 5", "4", "×2")
    assert line["relative time"] == f"×{(2 * 4 * 8 * 1000) ** (1 / 4):.1f}"
    last = table(tmp_path, "per solution")[-1]
    assert (last["time"], last["per solution"], last["note"]) == ("≥ 10 s", "", "timeout")
    for figure in "time", "scatter":
        assert "unfinished" in (tmp_path / f"figures/queens-{figure}.svg").read_text("utf-8")


def test_a_wrong_answer_is_not_a_fast_one(tmp_path):
    wrong = row("mine.py", seconds=0.001, verdict="disagree")
    result = report(stored(tmp_path, [trial(4, row(), row("mine.py")), trial(5, row(), wrong)]))
    line = table(tmp_path, "wrong")[1]
    assert (line["solved"], line["wrong"], line["relative time"]) == ("1 of 2", "1", "×1")
    assert result.exit_code == 1


def test_a_users_rule_is_measured_against_the_strategy_that_it_joins(tmp_path):
    ladder = [row(strategy=s, nodes=n) for s, n in [("a", 80), ("b", 40), ("b+x", 10), ("b+y", 20)]]
    report(stored(tmp_path, [trial(4, *ladder)]))
    found = [(x["strategy"], x["against"], x["nodes"]) for x in table(tmp_path, "against")]
    assert found == [("b", "a", "×0.5"), ("b+x", "b", "×0.25"), ("b+y", "b", "×0.5")]


def test_different_claims_share_no_curve(tmp_path):
    report(stored(tmp_path, [trial(4, row()), trial(5, row(claim="one"))]))
    headings = [line["problem"] for line in table(tmp_path, "problem")]
    assert headings == ["queens, claim all", "queens, claim one"]


@pytest.mark.parametrize("facts", [{"instances": 2}, {"interrupted": True}])
def test_a_run_that_stopped_early_has_not_agreed(tmp_path, facts):
    assert report(stored(tmp_path, [trial(4, row())], **facts)).exit_code == 3
    assert "**inconclusive**" in (tmp_path / "report.md").read_text("utf-8")


def test_large_counts_stay_exact_beside_absent_ones(tmp_path):
    report(stored(tmp_path, [trial(4, row(nodes=2**53 + 1), row("cp-sat", nodes=None))]))
    assert [line["nodes"] for line in rows(tmp_path)] == ["9007199254740993", ""]
    document = json.loads((tmp_path / "results.json").read_text())
    assert [line["nodes"] for line in document["rows"]] == [2**53 + 1, None]


def test_every_run_is_kept_and_can_be_picked_or_merged(tmp_path):
    one, other = tmp_path / "one", tmp_path / "other"
    stored(one, [trial(4, row(verdict="disagree"))])
    stored(one, [trial(5, row())])
    stored(other, [trial(6, row(machine="b"))])
    assert [run["verdict"] for run in history(one).records()] == ["disagree", "agree"]
    assert report(one).verdict == "agree"
    assert report([f"{one}:1", other, other]).verdict == "disagree"
    assert [(line["run"], line["size"]) for line in rows(one)] == [
        (f"{one}:1", "4"),
        (f"{other}:1", "6"),
    ]
    assert [line["machine"] for line in table(one, "machine")] == ["a", "b"]
    with pytest.raises(InputError, match="no run 3"):
        report(f"{one}:3")


@pytest.mark.parametrize(
    ("now", "change", "status", "strict_status"),
    [
        ({"nodes": 101}, "more nodes", 0, 1),
        ({"nodes": 99}, "fewer nodes", 0, 0),
        ({"verdict": "disagree"}, "now wrong", 1, 1),
        ({"nodes": 50, **TIMEOUT}, "now unfinished", 0, 3),
        ({"nodes": 500, **TIMEOUT}, "more nodes", 0, 1),
        ({"seconds": 3.0}, "slower", 0, 0),
    ],
)
def test_a_baseline_shows_what_changed(tmp_path, now, change, status, strict_status):
    old = stored(tmp_path / "old", [trial(4, row()), trial(5, row())])
    new = stored(tmp_path / "new", [trial(4, row(**now)), trial(5, row(seconds=1.5))])
    assert report(new, baseline=old).exit_code == status
    assert [line["change"] for line in table(new, "change")] == [change]
    assert report(new, baseline=old, fail_on_nodes=True).exit_code == strict_status


def test_a_baseline_that_proves_nothing_is_refused(tmp_path):
    old = stored(tmp_path / "old", [trial(4, row(), name="a.txt")])
    new = stored(tmp_path / "new", [trial(5, row(), name="a.txt")])
    with pytest.raises(InputError, match="no run in common"):
        report(new, baseline=old)
    with pytest.raises(InputError, match="its own baseline"):
        report(new, baseline=new)
    with pytest.raises(InputError, match="needs a --baseline"):
        report(new, fail_on_nodes=True)


def test_five_times_the_rows_need_no_more_memory_and_no_longer_page(tmp_path):
    def cost(count):
        folder = tmp_path / str(count)
        stored(folder, [trial(4 + n % 5, row(), row("cp-sat")) for n in range(count)])
        tracemalloc.start()
        try:
            report(folder)
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
        assert len(rows(folder)) == 2 * count
        return peak, (folder / "report.html").stat().st_size

    report(stored(tmp_path, [trial(4, row())]))  # For the imports.
    for small, large in zip(cost(1000), cost(5000), strict=True):
        assert large < 1.3 * small
