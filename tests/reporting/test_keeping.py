"""Nothing is lost, and nothing that is someone else's is replaced."""

import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from reporting.support import SUBSETS, row, rows, stored, table, trial

import backcheck
from backcheck import InputError
from backcheck.reporting import ensure_writable, publish, report


def sql(folder, script):
    with closing(sqlite3.connect(folder / "results.sqlite")) as db:
        db.executescript(script)


@pytest.fixture(scope="module")
def comparison():
    return backcheck.compare("queens", size="4..6", strategy="scan", seed=7)


def test_a_comparison_is_rendered_again_from_the_store_alone(tmp_path, comparison):
    publish(comparison, tmp_path / "first", "backcheck compare queens")
    report(tmp_path / "first", out=tmp_path / "again")
    for name in "report.html", "report.md", "results.csv", "figures/queens-depths.svg":
        assert (tmp_path / "again" / name).read_bytes() == (tmp_path / "first" / name).read_bytes()
    assert [line["solutions"] for line in rows(tmp_path / "again")[::3]] == ["2", "10", "4"]
    assert {"setting": "seed", "value": "7"} in table(tmp_path / "again", "setting")


def test_a_folder_of_submissions_gives_a_row_each(tmp_path):
    (tmp_path / "right.py").write_text(SUBSETS)
    (tmp_path / "=wrong.py").write_text(SUBSETS.replace("<= capacity", "< capacity or not s"))
    backcheck.check("knapsack", str(tmp_path), cases=20, size=3, out=tmp_path / "out")
    wrong, right = rows(tmp_path / "out")
    assert (wrong["solver"], wrong["verdict"], right["verdict"]) == (
        "'=wrong.py",
        "disagree",
        "agree",
    )
    assert "capacity" in table(tmp_path / "out", "verdict")[0]["smallest failing input"]


def test_an_ablation_has_a_table_and_a_figure(tmp_path):
    backcheck.ablate("queens", size=6, strategy="scan", cases=3, out=tmp_path)
    assert table(tmp_path, "switch")[0]["switch"] == "attacked"
    assert f"{sum(6**depth for depth in range(7)):,}" in (
        tmp_path / "figures/queens-alone.svg"
    ).read_text("utf-8")


def test_a_picture_that_fails_costs_no_results(tmp_path, comparison):
    first = comparison.trials[0]
    broken = replace(first.definition, problem=replace(first.problem, draw=lambda *_: 1 / 0))
    publish(replace(comparison, trials=[replace(first, definition=broken)]), tmp_path, "")
    assert len(rows(tmp_path)) == 3


def test_files_of_others_are_left_alone(tmp_path):
    stored(tmp_path, [trial(4, row()), trial(5, row())])
    (tmp_path / "figures").mkdir()
    theirs = [tmp_path / "results.csv", tmp_path / "figures/queens-time.svg"]
    for path in theirs:
        path.write_text("mine")
    for _ in range(2):
        assert "results-2.csv" in str(report(tmp_path))
    assert [path.read_text() for path in theirs] == ["mine", "mine"]
    assert len(rows(tmp_path, "results-2.csv")) == 2
    assert "(figures/queens-time-2.svg)" in (tmp_path / "report.md").read_text("utf-8")


def test_a_report_is_replaced_unless_it_has_been_edited(tmp_path):
    report(stored(tmp_path, [trial(4, row())]))
    (tmp_path / "report.md").write_text("my notes")
    report(stored(tmp_path, [trial(5, row())]))
    assert (tmp_path / "report.md").read_text() == "my notes"
    assert [line["size"] for line in rows(tmp_path)] == ["5"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda out: (out / "results.sqlite").write_text("my own text " * 20), "damaged"),
        (lambda out: sql(out, "CREATE TABLE marks (name)"), "not written by backcheck"),
        (lambda out: sql(stored(out, []), "PRAGMA user_version = 2"), "upgrade backcheck"),
    ],
)
def test_a_store_that_cannot_be_used_is_untouched_and_results_go_elsewhere(
    tmp_path, monkeypatch, comparison, spoil, message
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    spoil(tmp_path)
    before = (tmp_path / "results.sqlite").read_bytes()
    with pytest.raises(InputError, match=message):
        ensure_writable(tmp_path)
    line = publish(comparison, tmp_path, "backcheck compare queens")
    (rescue,) = tmp_path.glob("backcheck-*")
    assert str(rescue) in line
    assert len(rows(rescue)) == 9
    assert (tmp_path / "results.sqlite").read_bytes() == before


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(InputError, match="it is a file"):
        ensure_writable(tmp_path / "out")


def test_damage_inside_a_row_never_becomes_agreement(tmp_path):
    stored(tmp_path, [trial(4, row(verdict="disagree"))])
    sql(tmp_path, "UPDATE trials SET data = replace(data, 'disagree', 'agree')")
    with pytest.raises(InputError, match="damaged"):
        report(tmp_path)


def test_a_store_of_the_first_format_still_opens(tmp_path):
    sql(tmp_path, Path(__file__).with_name("format-1.sql").read_text("utf-8"))
    assert [report(f"{tmp_path}:{run}").exit_code for run in (1, 2, 3)] == [1, 1, 0]
    report(f"{tmp_path}:1")
    assert [line["solutions"] for line in rows(tmp_path)] == ["2", "2", "1"]
    assert ". Q . ." in (tmp_path / "report.md").read_text("utf-8")
