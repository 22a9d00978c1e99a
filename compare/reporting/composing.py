"""Puts a report together: the verdict, what went wrong, each problem, and how to reproduce it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..display import Table, clipped, whole
from ..storing.saved import Saved
from ..storing.store import Data
from ..verdicts import worst
from .changes import Changes
from .document import Banner, Block, Heading, Sheet, Text, Verbatim, sheet
from .sections import STEADY, ablated, section
from .tally import Tally, claim_of

SHOWN = 20
"""How many instances with a disagreement are shown in full."""

SETTINGS = {"timeout": "time limit (s)", "memory": "memory limit (MB)"}

METHOD = (
    "Time is the search alone, without imports and compiling. Where there is a spread, the time"
    " is the median of repeats, and the spread is the slowest less the fastest.",
    "Nodes are partial solutions entered for a backtracker, values tried for python-constraint,"
    " and calls of the recursive function for a solver of your own. CP-SAT counts branches and"
    " conflicts. Compare these counts only within one unit.",
    "A run is solved if it finished and was not shown to be wrong. Means are geometric. A ratio"
    " covers the instances that both solvers solved. A size with an unfinished run has no mean,"
    " and is drawn hollow. Growth is a least-squares fit to the logarithms at three or more sizes;"
    f" for time, only sizes that take {STEADY * 1000:g} ms or more count.",
)


@dataclass
class Survey:
    """All that a report needs of the trials, which are read once."""

    tallies: dict[tuple[str, str], Tally] = field(default_factory=dict)
    wrong: list[Data] = field(default_factory=list)
    machines: dict[str, str] = field(default_factory=dict)

    def add(self, trial: Data) -> None:
        key = trial["title"], claim_of(trial)
        if key not in self.tallies:
            self.tallies[key] = Tally(*key)
        self.tallies[key].add(trial)
        self.machines |= trial["machines"]
        if trial["complaints"] and len(self.wrong) < SHOWN:
            self.wrong.append(trial)

    def headed(self) -> dict[str, Tally]:
        """Times for different claims do not belong on one curve, so each claim has a section."""
        claims = Counter(title for title, _ in self.tallies)
        return {
            title + f", claim {claim}" * (claims[title] > 1): tally
            for (title, claim), tally in self.tallies.items()
        }


def document(runs: Sequence[Saved], changes: Changes | None) -> Iterator[Block]:
    survey = Survey()
    for saved in runs:
        for trial in saved.trials():
            survey.add(trial)
    titles = [saved.facts.get("title") or f"backcheck {saved.facts['kind']}" for saved in runs]
    yield Heading(" and ".join(dict.fromkeys(titles)), 1)
    scopes = "; ".join(saved.outcome[1] for saved in runs)
    yield Banner(worst(saved.outcome[0] for saved in runs), f"{scopes}.")
    yield from disagreements(survey)
    yield from changes.blocks() if changes else ()
    yield from overview(survey)
    sketches = {k: v for saved in runs for k, v in saved.facts.get("sketches", {}).items()}
    for saved in runs:
        yield from printed(saved.facts)
    for heading, tally in survey.headed().items():
        yield from section(tally, heading, sketches.pop(tally.title, None))
    if survey.tallies:
        yield Heading("How to read the numbers")
        yield from map(Text, METHOD)
    yield Heading("How to reproduce this")
    for saved in runs:
        yield from provenance(saved.facts, survey.machines if len(runs) == 1 else {})
    if len(survey.machines) > 1:
        lines = [{"machine": name, "hardware": what} for name, what in survey.machines.items()]
        caption = "Several machines timed these runs. The CSV says which timed each."
        yield from sheet("machines", caption, lines, "machine", "hardware")


def disagreements(survey: Survey) -> Iterator[Block]:
    if not survey.wrong:
        return
    yield Heading("Disagreements")
    total = sum(tally.verdicts["disagree"] for tally in survey.tallies.values())
    if total > len(survey.wrong):
        yield Text(f"These are the first {len(survey.wrong)} of {total:,}: the CSV has all.")
    for trial in survey.wrong:
        yield Heading(f"{trial['title']}, {trial['name']}", 3)
        yield Verbatim(clipped(trial["input"], 2000))
        for complaint in trial["complaints"]:
            headline, _, solutions = complaint["text"].partition("\n")
            yield Text(headline.removeprefix(f"{trial['title']}, {trial['name']}, "))
            if shown := "\n\n".join(filter(None, [solutions, complaint["picture"]])):
                yield Verbatim(shown)


def overview(survey: Survey) -> list[Block]:
    lines = [
        {
            "problem": heading,
            "verdict": worst(tally.verdicts),
            "instances": whole(tally.verdicts.total()),
            "disagree": whole(tally.verdicts["disagree"] or None),
            "inconclusive": whole(tally.verdicts["inconclusive"] or None),
            "unfinished runs": whole(
                sum(s.runs - s.wrong - len(s.times) for s in tally.scores.values()) or None
            ),
        }
        for heading, tally in survey.headed().items()
    ]
    several = lines if len(lines) > 1 else []
    return sheet("overview", "The verdict on each problem.", several, "problem", "verdict")


def printed(facts: Data) -> Iterator[Block]:
    """The notes of a comparison, and all that any other command printed."""
    yield from map(Text, facts.get("notes", ()))
    for part in facts.get("parts", ()):
        if isinstance(part, dict):
            yield Sheet(facts["kind"], "", Table(**part))
        else:
            yield Verbatim(part) if "\n" in part else Text(part)
    if facts["kind"] == "ablate":
        yield ablated(facts["document"])


def provenance(facts: Data, machines: dict[str, str]) -> Iterator[Block]:
    yield Verbatim(facts["command"])
    if "experiment" in facts:
        yield Verbatim(facts["experiment"].strip())
    known = {
        "date": facts["date"],
        "hardware": "; ".join(dict.fromkeys(machines.values())) or facts["hardware"],
        **{SETTINGS.get(name, name): value for name, value in facts["settings"].items()},
        **facts["versions"],
    }
    lines = [{"setting": name, "value": value} for name, value in known.items()]
    yield from sheet("settings", "", lines, "setting", "value")
