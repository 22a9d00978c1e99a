"""The part of a report that is about one problem."""

from collections.abc import Callable, Iterator
from math import inf

import numpy as np

from ..display import clipped, plural, whole
from ..storing.store import Data
from .document import Block, Figure, Gallery, Heading, Text, Tree, Verbatim, brief, factor, sheet
from .drawing import Axis, Drawing, Point, Series, bars, plot
from .tally import BACKTRACKER, Score, Tally, is_solved

ASKED = {
    "all": "all solutions",
    "one": "one solution, optimal if there is an objective",
    "count": "the number of solutions",
    "exists": "whether there is a solution",
    "value": "the optimum",
}
UNITS = {
    BACKTRACKER: "nodes entered",
    "python-constraint": "values tried",
    "cp-sat": "branches, conflicts",
}
STEADY = 1e-3
"""A shorter time is mostly set-up, and says little about growth."""

TIME = Axis("time", log=True, spell=brief)


def section(tally: Tally, heading: str, sketch: Data | None) -> Iterator[Block]:
    instances = plural(tally.verdicts.total(), "instance")
    yield Heading(heading)
    yield Text(f"{instances}, asking for {ASKED[tally.claim]}.")
    yield from solvers(tally, heading)
    yield Gallery(list(figures(tally, heading)))
    yield from runs(tally, heading)
    pruning = [*ladder(tally, heading), *(drawn(sketch, heading) if sketch else ())]
    yield from [Heading("What pruning buys", 3), *pruning] if pruning else ()
    if tally.example:
        yield Heading(f"A solution ({tally.example[0]})", 3)
        yield Verbatim(tally.example[1])


def solvers(tally: Tally, name: str) -> list[Block]:
    lines = [
        {
            "solver": label,
            "solved": f"{len(score.times):,} of {score.runs:,}",
            "wrong": score.wrong or "",
            "relative time": factor(score.to_pivot.seconds.value),
            "both solved": whole(score.to_pivot.seconds.count),
            "node growth": factor(score.nodes.growth()),
            "time growth": factor(score.seconds.growth(STEADY)),
            "unit of work": UNITS.get(score.solver, "calls" * bool(counts_nodes(score))),
        }
        for label, score in tally.scores.items()
    ]
    caption = (
        f"Time is relative to {tally.pivot}, over the instances that both solved."
        " Growth is the fitted factor for each step in size."
    )
    return sheet(f"{name} solvers", caption, lines, "solver", "unit of work")


def runs(tally: Tally, name: str) -> list[Block]:
    total = sum(score.runs for score in tally.scores.values())
    caption = f"All {plural(total, 'run')}."
    if total > len(tally.listed):
        caption = f"The first {len(tally.listed):,} of {total:,} runs: the CSV has all."
    if any(row["status"] != "complete" for row in tally.listed):
        caption += " A figure after ≥ is what a run had reached when it stopped."
    words = "instance", "solver", "verdict", "note"
    return sheet(f"{name} runs", caption, list(map(run_line, tally.listed)), *words)


def run_line(row: Data) -> Data:
    finished = row["status"] == "complete"

    def so_far(text: str) -> str:
        return text if finished or not text else f"≥ {text}"

    counted = is_solved(row) and row["claim"] in ("all", "count") and row["solutions"]
    why = "" if row["status"] == "timeout" else row["note"]
    return {
        "instance": clipped(row["instance"], 60),
        "solver": row["label"],
        "verdict": row["verdict"],
        "solutions": so_far(whole(row["solutions"])) if row["claim"] in ("all", "count") else "",
        "optimum": row["value"] if finished and row["value"] is not None else "",
        **{unit: so_far(whole(row[unit])) for unit in ("nodes", "branches", "conflicts")},
        "time": so_far(brief(row["seconds"])),
        "spread": brief(row["spread"]),
        "per solution": brief((row["seconds"] or 0) / counted) if counted else "",
        "note": "" if finished else clipped(f"{row['status']}: {why}".removesuffix(": "), 120),
    }


def figures(tally: Tally, name: str) -> Iterator[Figure]:
    def series(points: Callable[[Score], list[Point]]) -> list[Series]:
        every = enumerate(tally.scores.items())
        return [Series(label, n, found) for n, (label, s) in every if (found := points(s))]

    for what, axis, curves in [
        ("time", TIME, series(lambda score: score.seconds.points)),
        ("nodes", Axis("nodes", log=True), series(counts_nodes)),
    ]:
        if any(len(curve.points) > 1 for curve in curves):
            caption = f"Growth of {what} with size."
            yield Figure(f"{name} {what}", caption, plot(Axis("size"), axis, curves))
    if curves := series(cactus):
        caption = "Cactus plot: how many instances each solver solves within a time."
        yield Figure(f"{name} cactus", caption, plot(Axis("instances solved"), TIME, curves))
    clouds = [s for s in series(lambda s: list(s.scatter.values())) if s.name != tally.pivot]
    if clouds := [s for s in clouds if not s.name.startswith(BACKTRACKER)] or clouds:
        caption = f"Time on each instance. Above the diagonal, {tally.pivot} is faster."
        across = Axis(f"time of {tally.pivot}", log=True, spell=brief)
        yield Figure(f"{name} scatter", caption, plot(across, TIME, clouds, scatter=True))


def counts_nodes(score: Score) -> list[Point]:
    return score.nodes.points if any(y < inf for _, y in score.nodes.points) else []


def cactus(score: Score) -> list[Point]:
    times = np.sort(score.times)
    ranks = np.linspace(1, len(times), min(len(times), 200)).round().astype(int).tolist()
    return [(rank, float(times[rank - 1])) for rank in ranks]


def ladder(tally: Tally, name: str) -> list[Block]:
    lines = [
        {
            "strategy": label.removeprefix(f"{BACKTRACKER} (")[:-1],
            "against": weaker,
            "instances": whole(ratios.seconds.count),
            "nodes": factor(ratios.nodes.value),
            "time": factor(ratios.seconds.value),
            "share of cuts by rule": ", ".join(
                f"{rule} {count / score.cuts.total():.0%}"
                for rule, count in score.cuts.most_common()
                if count
            ),
        }
        for label, score in tally.scores.items()
        for weaker, ratios in score.to_weaker.items()
    ]
    caption = (
        "Each strategy against the one before. The first rule to fire takes the credit for a cut:"
        " backcheck ablate measures each alone."
    )
    return sheet(f"{name} pruning", caption, lines, "strategy", "against", "share of cuts by rule")


def drawn(sketch: Data, name: str) -> Iterator[Block]:
    """One small search: its cuts by depth, and its tree."""
    search = (
        f"{BACKTRACKER} ({sketch['strategy']}) on {sketch['instance']}, claim {sketch['claim']}"
    )
    counts = {"nodes": sketch["nodes_by_depth"]}
    counts |= {f"cut by {rule}": cuts for rule, cuts in sketch["cuts_by_depth"].items()}
    yield Gallery(
        [Figure(f"{name} depths", f"Nodes and cuts by depth: {search}.", by_depth(counts))]
    )
    yield Tree(f"The search tree of {search}", sketch["tree"])


def ablated(document: Data) -> Gallery:
    """The figures of `ablate`: the nodes with each switch alone and left out, and its cuts."""
    figures, switches = [], document["switches"]
    for key, how in ("alone", "alone"), ("without", "left out"):
        caption = f"Nodes with each switch {how}."
        efforts = [(switch["name"], switch[key]) for switch in switches if switch[key]]
        efforts = [("all off", document["none"]), *efforts, ("all on", document["every"])]
        amounts = [(name, effort["nodes"] or inf) for name, effort in efforts]
        figures.append(Figure(f"{document['problem']} {key}", caption, bars("nodes", amounts)))
    cuts = {switch["name"]: switch["cuts_by_depth"] for switch in switches}
    if any(map(any, cuts.values())):
        figures.append(Figure(f"{document['problem']} cuts", "Cuts by depth.", by_depth(cuts)))
    return Gallery(figures)


def by_depth(counts: dict[str, list[int]]) -> Drawing:
    curves = [
        Series(what, style, list(enumerate(levels)))
        for style, (what, levels) in enumerate(counts.items())
        if any(levels)
    ]
    return plot(Axis("depth"), Axis("count"), curves)
