import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parent.parent


def pytest_configure(config):
    """The tests have a cache of their own, which later runs of them reuse."""
    os.environ["BACKCHECK_CACHE"] = str(ROOT / "build" / "test-cache")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(folder):
    def write(name, text):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def cli(folder):
    """Runs the command. With --json, the result has the parsed `document`."""

    def cli(*words, **options):
        command = [sys.executable, "-P", "-m", "backcheck", *map(str, words)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        done.document = json.loads(done.stdout) if "--json" in words and done.stdout else None
        return done

    return cli
