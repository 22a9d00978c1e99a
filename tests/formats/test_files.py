"""Files, folders and standard input."""

import io

import pytest
from formats.layouts import PROBLEMS

from backcheck.problems import limits
from backcheck.problems.errors import InputError
from backcheck.problems.files import parse_json, read_cases
from backcheck.problems.problem import Problem

QUEENS = PROBLEMS["queens"]
OWN = Problem(name="own", check=lambda solution, rate, tags=(): True, generate=lambda rng, n: {})


def test_a_folder_is_read_in_order_without_what_is_plainly_no_instance(tmp_path):
    files = {"b": "5", "a/x": "4", "c.jsonl": "6\n7", "README": "", ".git/x": "", "b.tour": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    found = [(case.name, case.instance["n"]) for case in read_cases(QUEENS, [tmp_path])]
    assert found == [("x", 4), ("b", 5), ("c.jsonl#1", 6), ("c.jsonl#2", 7)]


def test_files_of_one_name_give_cases_of_different_names(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "n.txt").write_text("4")
    assert len({case.name for case in read_cases(QUEENS, [tmp_path, tmp_path / "a"])}) == 3


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"8\n")))
    assert read_cases(QUEENS, ["-"])[0].instance == {"n": 8}


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "line 1: .*empty"), (b"8\n\xff", "line 2: .*UTF-8"), (b"\n\n8\0", "line 3: .*control")],
)
def test_what_is_not_text_is_refused(tmp_path, content, message):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(InputError, match=f"bad, {message}"):
        read_cases(QUEENS, [tmp_path / "bad"])


def test_a_missing_file_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="gone: No such file"):
        read_cases(QUEENS, [tmp_path / "gone"])
    with pytest.raises(InputError, match="no instance files"):
        read_cases(QUEENS, [tmp_path])


def test_a_file_over_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(InputError, match=r"huge: .*64 MiB"):
        read_cases(QUEENS, [tmp_path / "huge"])


def test_a_users_problem_gets_its_json_unscaled():
    [case] = parse_json(OWN, '{"rate": 0.5, "tags": ["a"]}', "--instance")
    assert (case.instance, case.places) == ({"rate": 0.5, "tags": ["a"]}, 0)


def test_a_users_problem_reads_nothing_but_json(tmp_path):
    (tmp_path / "own.txt").write_text("1 2 3\n")
    with pytest.raises(InputError, match="line 1: bad JSON"):
        read_cases(OWN, [tmp_path / "own.txt"])
