"""Taking a function out of a script that also has a demo, prompts or file reads at top level."""

import ast
import re
import sys
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from types import CodeType, ModuleType

from ..problems.errors import InputError
from ..source import Source, blaming_user, is_ours

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
INTERACTIVE = {"input", "stdin", "argv", "exit", "quit", "parse_args", "mainloop"}


def names_used(node: ast.AST) -> set[str]:
    used = (n for n in ast.walk(node) if isinstance(getattr(n, "ctx", None), ast.Load))
    return {getattr(n, "id", None) or getattr(n, "attr", "") for n in used}


@cache
def parsed(source: Source) -> list[ast.stmt]:
    with blaming_user():
        return ast.parse(source.code, source.path).body


def definitions_in(source: Source) -> dict[str, set[str]]:
    """Each top-level function and class, with the names that it uses."""
    return {s.name: names_used(s) for s in parsed(source) if isinstance(s, DEFINITIONS)}


def entry_points(source: Source, problem: str) -> list[str]:
    """What to call in a file that was named alone, likeliest first. "" runs it as a program."""
    functions = {
        s.name: s for s in parsed(source) if isinstance(s, ast.FunctionDef) and s.args.args
    }
    for owner in (s for s in parsed(source) if isinstance(s, ast.ClassDef)):
        methods = (s for s in owner.body if isinstance(s, ast.FunctionDef) and s.name[0] != "_")
        functions |= {f"{owner.name}.{method.name}": method for method in methods}
    outermost = [
        name
        for name, function in functions.items()
        if all(function.name not in names_used(f) for f in functions.values() if f is not function)
        and (
            "." not in name or not function.decorator_list or "staticmethod" in names_used(function)
        )
    ]
    outermost = [name for name in outermost if "." not in name] or outermost
    likely = [name for name in outermost if re.search(f"(?i)solve|{re.escape(problem)}", name)]
    choice = ["solve"] if "solve" in outermost else likely or outermost
    if any(names_used(statement) & {"input", "stdin"} for statement in parsed(source)):
        return ["", *choice] if len(choice) == 1 else [""]
    if len(choice) > 1:
        raise InputError(
            f"name the function, as in {source.name}:{choice[0]}: it has {', '.join(choice)}"
        )
    return choice or [""]


@cache
def statements(source: Source, wanted: str) -> list[CodeType]:
    """The top-level statements, but for those that run the solver or talk to a person.

    The others stay, because a loop at top level may well fill in a table that the solver needs.
    """
    uses = definitions_in(source)
    demo = INTERACTIVE | ({wanted} if wanted else {f for f in uses if f in uses[f]})
    while callers := {name for name in uses.keys() - demo if uses[name] & demo}:
        demo |= callers

    def is_demo(statement: ast.stmt) -> bool:
        stored = {
            n.id
            for n in ast.walk(statement)
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        calls = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
        defines = isinstance(statement, DEFINITIONS) or wanted in stored
        return not defines and any(names_used(called) & demo for called in calls)

    kept = [statement for statement in parsed(source) if not is_demo(statement)]
    postponed = [s for s in kept if isinstance(s, ast.ImportFrom) and s.module == "__future__"]
    with blaming_user():
        return [
            compile(ast.Module([*postponed, statement], []), source.path, "exec", dont_inherit=True)
            for statement in kept
        ]


def load_definitions(source: Source, wanted: str = "") -> ModuleType:
    """A new module from the script. A statement that fails, for want of input, is passed over."""
    folder = str(Path(source.path).parent)
    sys.path[:] = [folder, *(entry for entry in sys.path if entry != folder)]
    module, before = source.blank_module(), set(sys.modules)
    with redirect_stdout(StringIO()), blaming_user():
        for code in statements(source, wanted):
            try:
                exec(code, vars(module))
            except ImportError:
                raise
            except (Exception, SystemExit):
                if wanted in code.co_names and not hasattr(module, wanted):
                    raise
    # The script's neighbours are forgotten, so that the next load gets them new as well.
    for name in sys.modules.keys() - before:
        path = getattr(sys.modules[name], "__file__", None) or ""
        if path.startswith(folder) and path.endswith(".py") and not is_ours(path):
            del sys.modules[name]
    return module
