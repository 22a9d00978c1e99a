"""Claims that hold for every layout."""

import re
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from formats.layouts import LAYOUTS, PROBLEMS, read

from backcheck.problems.errors import InputError
from backcheck.problems.files import read_cases

every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)

JUNK = [*"-.,;:\"'[]{}#% \n\t0719e²", "NaN", "1e999", "9" * 5000, "EOF", "null", "true", "0.5", "٣"]


@every_layout
def test_what_is_written_is_read_back(layout):
    for instance, text in layout.samples(40):
        assert [case.instance for case in read(layout.problem, text)] == [instance] * layout.copies


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_text_form_of_tiny_instances_is_never_ambiguous(name):
    problem = PROBLEMS[name]
    for instance in map(problem.instance, islice(problem.tiny(), 700)):
        assert [case.instance for case in read(name, problem.write(**instance))] == [instance]


@every_layout
def test_the_way_a_file_was_saved_changes_nothing(layout, tmp_path):
    [(instance, text)] = layout.samples(1)
    forms = [f"\ufeff{text}", text.replace("\n", "\r\n"), text.replace("\n", "\n\n"), text.upper()]
    if text[0] in "[{":
        forms[-1] = forms[-1].replace("NULL", "null")
    elif not text.startswith("%%"):
        forms += [f"Homework for week 3\n\n{text}", text.lower(), text.replace(",", ";")]
    if re.fullmatch(r"[-\d\s]+", text):
        forms += [text.replace(" ", gap) for gap in (",", ";", "\t", ", ")]
    for form in forms:
        (tmp_path / "saved").write_bytes(form.encode())
        assert read_cases(PROBLEMS[layout.problem], [tmp_path / "saved"])[0].instance == instance


def damaged(rng, text):
    parts = rng.choice([list(text), text.splitlines(keepends=True), re.split(r"(\W)", text)])
    at = rng.randrange(len(parts))
    new = rng.choice([[], [rng.choice(JUNK)], [rng.choice(JUNK), parts[at]], [parts[at]] * 2])
    return "".join(parts[:at] + new + (parts[at + 1 :] if rng.random() < 0.9 else []))


def assert_valid_or_refused(problem, text):
    try:
        cases = read(problem, text)
    except InputError as error:
        assert re.fullmatch(r"sample, line \d+: .{1,300}", str(error)), text
    else:
        assert cases
        assert all(PROBLEMS[problem].instance(case.instance) == case.instance for case in cases)


@every_layout
def test_a_damaged_file_is_a_valid_instance_or_is_refused_at_a_line(layout):
    rng = Random(1)
    for _, text in layout.samples(8):
        for _ in range(12):
            assert_valid_or_refused(layout.problem, damaged(rng, text))


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_file_of_another_problem_is_a_valid_instance_or_is_refused_at_a_line(problem):
    for layout in LAYOUTS.values():
        [(_, text)] = layout.samples(1)
        assert_valid_or_refused(problem, text)


@pytest.mark.parametrize("name", [name for name, layout in LAYOUTS.items() if layout.counted])
def test_lost_lines_are_noticed_where_a_layout_announces_them(name):
    layout = LAYOUTS[name]
    for _, text in layout.samples(6):
        rows = text.rstrip().splitlines(keepends=True)
        # A first line alone may be a whole file of another layout: one edge, say.
        for kept in range(2, len(rows), 1 + len(rows) // 20):
            with suppress(InputError):
                read(layout.problem, cut := "".join(rows[:kept]))
                pytest.fail(f"read although it is cut short:\n{cut}")
