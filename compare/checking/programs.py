"""Compiling and running solvers that are programs."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from ..problems import limits
from ..problems.cache import cache_folder
from ..problems.errors import InputError
from ..running.worker import ending
from ..source import Source
from .outputs import NEGATION, Failure

COMPILERS = {".c": ("CC", "cc", "gcc", "clang")}
COMPILERS |= dict.fromkeys([".cpp", ".cc", ".cxx"], ("CXX", "c++", "g++", "clang++"))


def built(source: Source, flags: str = "") -> str:
    """The path of the program compiled from a C or C++ source."""
    path = Path(source.path)
    variable, *names = COMPILERS[path.suffix.lower()]
    compiler = os.environ.get(variable) or next(filter(shutil.which, names), None)
    if not compiler:
        raise InputError(f"{source.name} needs a compiler: install {names[1]}, or set {variable}")
    # Local headers may have changed too, and only the compiler knows which they are.
    unique = os.urandom(8) if re.search(rb'#\s*include\s*"', source.code) or flags else b""
    key = sha256(repr((compiler, path.suffix, source.code, unique)).encode()).hexdigest()[:24]
    program = cache_folder() / "programs" / f"{key}.exe"
    if not program.exists():
        program.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=program.parent) as scratch:
            copy, made = Path(scratch, path.name), Path(scratch, "made.exe")
            copy.write_bytes(source.code)
            command = [*shlex.split(compiler), "-O2", "-w", "-I", str(path.parent), str(copy)]
            command += [*shlex.split(flags), "-o", str(made), "-lm"]
            result = subprocess.run(command, capture_output=True, text=True, errors="replace")
            if result.returncode:
                lines = result.stderr.replace(f"{scratch}{os.sep}", "").splitlines() or [""]
                first = next(
                    (line for line in lines if re.search("error|undefined", line)), lines[0]
                )
                raise InputError(f"{source.name} does not compile: {first}")
            made.replace(program)
    return str(program)


def run(command: str | Sequence[str], text: str) -> str:
    """What a program prints when it gets this text on standard input, and in a file.

    A string is a shell command, run where we are, in which `{}` stands for the file. A list is run
    in a scratch folder, where the file is input.txt and the answer may be left in output.txt.
    """
    with TemporaryDirectory() as scratch, TemporaryFile() as errors:
        given, left = Path(scratch, "input.txt"), Path(scratch, "output.txt")
        given.write_text(text)
        shell = isinstance(command, str)
        with (
            given.open("rb") as stdin,
            subprocess.Popen(
                command.replace("{}", shlex.quote(str(given)))
                if isinstance(command, str)
                else command,
                shell=shell,
                cwd=None if shell else scratch,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=errors,
            ) as process,
        ):
            assert process.stdout
            try:
                printed = process.stdout.read(limits.OUTPUT_BYTES + 1)
                if len(printed) > limits.OUTPUT_BYTES:
                    raise Failure.flood()
                code = process.wait()
            finally:
                process.kill()
        output = (left.read_bytes() if left.exists() else printed).decode(errors="replace")
        errors.seek(0)
        complaint = errors.read(100_000).decode(errors="replace").strip().splitlines()
    if shell and code in (126, 127):
        raise InputError(f"the command cannot be run: {' '.join(complaint)[:200]}")
    if code and (code != 1 or complaint or not NEGATION.search(output)):
        causes = [line for line in complaint if re.search("rror", line)] or complaint or [""]
        raise Failure(
            "crash", f"it {ending(code)}: {causes[-1].strip()[:200]}".removesuffix(": "), str(code)
        )
    return output
