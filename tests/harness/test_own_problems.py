from pathlib import Path

import pytest

import backcheck

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_new_problem_works_with_every_command(cli, folder):
    assert cli("new", "mine").returncode == 0
    assert cli("compare", "mine.py", "--json").document["verdict"] == "agree"
    assert (
        cli("check", "mine.py", "mine.py:solve", "--cases=200", "--json").document["verdict"]
        == "agree"
    )
    ablation = cli("ablate", "mine.py", "--cases=30", "--json").document
    assert ablation["verdict"] == "agree"
    assert ablation["every"]["nodes"] < ablation["none"]["nodes"] == pytest.approx(2**13 - 1)
    assert "cut by overshoots" in cli("tree", "mine.py").stdout
    solved = cli("solve", "mine.py", "--instance", '{"numbers": [3, 5, 4], "total": 7}', "--json")
    assert (solved.document["solutions"], solved.document["note"]) == ([[1, 0, 1]], "")
    (folder / "mine.py").write_text("mine")
    assert cli("new", "mine").returncode == 2
    assert (folder / "mine.py").read_text() == "mine"


def test_a_checker_a_generator_and_one_model_are_enough_to_check_and_shrink(folder):
    def model(model, numbers):
        index = model.new_int_var(0, len(numbers) - 1, "")
        model.add_element(index, numbers, max(numbers))
        return index

    problem = backcheck.Problem(
        name="largest",
        check=lambda index, numbers: numbers[index] == max(numbers),
        generate=lambda rng, size: {"numbers": [rng.randint(0, 9) for _ in range(size)]},
    )
    definition = backcheck.Definition(problem, cp_sat=model)
    result = backcheck.check(
        definition, lambda numbers: [numbers.index(max(numbers))], claim="all", cases=200
    )
    (finding,) = result.findings
    assert (finding.kind, len(finding.instance["numbers"])) == ("missing", 2)


@pytest.mark.parametrize("library", ["cp-sat", "python-constraint"])
def test_a_model_and_a_function_can_be_compared_with_nothing_else(folder, library):
    def cp_sat(model, n):
        x, y = (model.new_int_var(0, n, name) for name in "xy")
        model.add(x + 2 * y == n)
        return [x, y]

    def python_constraint(model, n):
        model.addVariables("xy", range(n + 1))
        model.addConstraint(lambda x, y: x + 2 * y == n, "xy")
        return ["x", "y"]

    def check(solver):
        model = cp_sat if library == "cp-sat" else python_constraint
        return backcheck.check_model(model, solver, ({"n": n} for n in range(12)), library=library)

    assert check(lambda n: [(n - 2 * y, y) for y in range(n // 2 + 1)]).cases == 12
    assert check(lambda n: [(n - 2 * y, y) for y in range(n // 2 + 1)]).verdict == "agree"
    (finding,) = check(lambda n: [(n - 2 * y, y) for y in range(min(n // 2 + 1, 3))]).findings
    assert (finding.kind, finding.instance) == ("missing", {"n": 6})


@pytest.mark.parametrize("name", ["sudoku.py", "colouring.py"])
def test_the_example_problems_are_short_and_agree(name):
    assert len((EXAMPLES / name).read_text().splitlines()) < 80
    result = backcheck.compare(EXAMPLES / name)
    assert {row.verdict for row in result.rows} == {"agree"}
    assert any(row.solutions for row in result.rows)


def test_an_error_in_a_problem_file_shows_its_line(cli, write):
    done = cli("compare", write("broken.py", "x = 1\ny = x / 0\n"))
    assert done.returncode == 2
    assert "ZeroDivisionError: division by zero, at broken.py:2: y = x / 0" in done.stderr
