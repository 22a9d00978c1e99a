"""The command `run`: an experiment that is stored as it goes, and resumes where it stopped."""

import os
import shlex
from pathlib import Path

from ..display import plural
from ..options import cores_in
from ..reporting.api import OUT, Report, written
from ..reporting.publishing import add_sketches
from ..running.pool import Pool
from ..running.progress import Progress
from ..storing.folder import ensure_writable
from ..storing.plain import run_facts
from ..storing.saved import Saved
from ..storing.store import opened
from .cluster import Cluster
from .plan import read_plan
from .runner import Runner


def run(
    experiment: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] = OUT,
    cluster: str | None = None,
    jobs: int | None = None,
) -> Report:
    """Run what is missing of an experiment, and write its reports in the folder `out`.

    `cluster` is the address of a Dask scheduler. Without one, `jobs` cores here do the work.
    """
    plan, cores, folder = read_plan(experiment), cores_in(jobs), Path(out)
    ensure_writable(folder)
    facts = run_facts("run", shlex.join(["backcheck", "run", os.fspath(experiment)]), plan.settings)
    facts |= {"title": plan.title, "experiment": plan.text, "instances": sum(map(len, plan.groups))}
    with (
        Cluster(cluster, plan.needs) if cluster else Pool(cores, private=True) as pool,
        opened(folder, create=True) as store,
    ):
        number = store.begin(plan.key, facts)
        saved = Saved(folder, number, store.facts(number))
        try:
            with Progress("starting") as progress:
                runner = Runner(plan, store, number, progress)
                runner.work(pool)
        except KeyboardInterrupt:
            return Report([saved], ["Interrupted: finished runs are kept. Run again to go on."])
    if "sketches" not in saved.facts:
        add_sketches(saved, [(group.definition, next(group.cases())) for group in plan.groups])
    done = f"Solved {plural(runner.solved, 'run')} now; any others were in the store."
    return written(Report([saved], [done]), folder)
