"""The reports as a browser, a spreadsheet and LaTeX see them."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from reporting.support import row, rows, stored, trial

import backcheck
from backcheck.reporting import report

HOSTILE = "=1|<img src=x onerror=alert(1)> [a](b) ```$x_1$ & 5% \\input{y} #\x1b\udcff"


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    bad = row(HOSTILE, status="crash", verdict="disagree", note=HOSTILE)
    complaints = [{"text": f"{HOSTILE}\n```\n{HOSTILE}", "picture": "</pre><b>"}]
    trials = [
        trial(4, row(), row(HOSTILE), title=f"../{HOSTILE}"),
        trial(5, row(), bad, name=HOSTILE, title=f"../{HOSTILE}", complaints=complaints),
    ]
    folder = stored(tmp_path_factory.mktemp("hostile"), trials, command=HOSTILE, title=HOSTILE)
    report(folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        with driver.chromium.launch(executable_path=path, args=quiet) as chromium:
            yield chromium


@pytest.fixture
def visit(browser):
    """Opens a report at a phone's width. It must ask for nothing else and log nothing."""
    page, events, opened = browser.new_page(viewport={"width": 360, "height": 740}), [], []
    page.on("request", lambda request: events.append(request.url))
    for event in "console", "pageerror", "dialog":
        page.on(event, lambda happening: events.append(happening))

    def open_report(folder):
        opened.append((folder / "report.html").as_uri())
        page.goto(opened[-1])
        return page

    yield open_report
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert events == opened
    page.close()


def test_a_table_sorts_and_a_tree_unfolds(tmp_path, visit):
    backcheck.compare("queens", size="4,5,6", strategy="scan", out=tmp_path)
    page = visit(tmp_path)
    runs = page.locator("table", has_text="per solution")
    runs.get_by_role("button", name="solutions").click()
    counts = runs.locator("td:nth-child(4)").all_inner_texts()
    assert counts == ["2"] * 3 + ["4"] * 3 + ["10"] * 3

    branch = page.locator(".tree details details").first
    assert not branch.locator("li").first.is_visible()
    branch.locator("summary").first.click()
    assert branch.locator("li").first.is_visible()
    page.get_by_role("button", name="Unfold all").click()
    assert page.locator(".tree .solution").first.is_visible()


def test_times_sort_across_units_with_the_unfinished_slowest(tmp_path, visit):
    trials = [trial(4, row(seconds=seconds)) for seconds in (2, 5e-4, 1200, 0.03)]
    report(stored(tmp_path, [trial(4, row(seconds=1, status="timeout")), *trials]))
    runs = visit(tmp_path).locator("table", has_text="per solution")
    order = ["500 µs", "30 ms", "2 s", "1,200 s", "≥ 1 s"]
    for expected in order, order[::-1]:
        runs.get_by_role("button", name="time").click()
        assert runs.locator("td:nth-child(6)").all_inner_texts() == expected


def test_users_text_stays_text_in_a_browser(hostile, visit):
    page = visit(hostile)
    assert page.locator("img, b").count() == 0
    assert page.locator("h1").inner_text().startswith("=1|<img src=x onerror=alert(1)>")


def test_users_text_stays_text_in_markdown(hostile):
    parser = pytest.importorskip("markdown_it").MarkdownIt("commonmark").enable("table")
    html = parser.render((hostile / "report.md").read_text("utf-8"))
    assert not any(tag in html for tag in ("<img src=x", "<a ", "<b>", "<em>"))
    assert "<td>=1|&lt;img src=x onerror=alert(1)&gt; [a](b) ```$x_1$ &amp; 5%" in html


def test_users_text_stays_text_in_a_spreadsheet_and_a_figure(hostile):
    last = rows(hostile)[-1]
    assert all(last[name].startswith("'=1|") for name in ("instance", "solver", "note"))
    words = "".join(
        ElementTree.parse(next(hostile.glob("figures/*-time.svg"))).getroot().itertext()
    )
    assert "<img src=x onerror=alert(1)>" in words


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_every_table_and_figure_compiles_in_latex(hostile, tmp_path):
    parts = [path.read_text("utf-8") for path in hostile.glob("*/*.tex")]
    assert len(parts) > 5
    preamble = r"\documentclass{article}\usepackage{tikz}\begin{document}"
    (tmp_path / "paper.tex").write_text("\n\n".join([preamble, *parts, r"\end{document}"]), "utf-8")
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout[-1000:]
