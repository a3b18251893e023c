"""Earlier studies, conjugate mixtures and planning, in Python, as commands and in the window."""

import io
import tempfile
from contextlib import redirect_stdout
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from elicitor_gui.cli.main import main
from elicitor_gui.stats.earlier.new_study import prior_from_studies
from elicitor_gui.stats.updating.worth import conjugate_mixture
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.earlier.editing import change_studies
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.priors.sensitivity import compare
from elicitor_gui.study.records.earlier import EarlierStudy
from tests.benchmarks.timing import Ratio, clear_caches, medians
from tests.benchmarks.window import window_on
from tests.priors_studies import RATE, study_with
from tests.ui.user_actions import settle

_FRESH = count(60)
"""Sizes that have not been used, so that nothing is remembered."""


def _counts(studies):
    trials = next(_FRESH)
    return np.random.default_rng(0).integers(8, 25, studies).tolist(), [trials] * studies


def _in_python(studies):
    successes, trials = _counts(studies)
    prior_from_studies(successes=successes, trials=trials)


def _finish(task):
    while task.busy:
        task._runs[0].outcome.exception()
        settle()


def _ratio(name, work, base, at_most):
    taken, usual = medians(work, base, repeats=3)
    return Ratio(name, taken / usual, at_most=at_most, detail=f"{taken:.3f} s against {usual:.3f} s")


def run():
    study, eight = study_with(), partial(_in_python, 8)
    yield _ratio("Earlier studies: 200 against 20", partial(_in_python, 200), partial(_in_python, 20), 15)

    def mixture():
        conjugate_mixture(study_prior(study, RATE).prior, "beta")

    def plan():
        compare(study, RATE, planned=next(_FRESH)).settle()

    with tempfile.TemporaryDirectory() as folder:
        path, table = Path(folder) / "study.elicit", Path(folder) / "arms.csv"
        ProjectFile.create(path, study)

        def command(name, *words):
            table.write_text("r,n\n" + "".join(f"{r},{n}\n" for r, n in zip(*_counts(8), strict=True)))
            clear_caches()
            with redirect_stdout(io.StringIO()):
                assert main([name, str(path), *words, "--question", RATE.name]) == 0

        yield _ratio("Earlier studies: command / Python", partial(command, "studies", str(table)), eight, 2.5)
        planning = partial(command, "compare", "--planned", "40")
        yield _ratio("Priors before data: command / Python", planning, plan, 2.5)
        choosing = partial(command, "choose", "--source", "linear", "--conjugate")
        yield _ratio("Conjugate mixture: command / Python", choosing, mixture, 2.5)

    with window_on(study, "Decide") as (window, tab):
        page, session = tab.turn_to("Earlier studies"), window.session

        def change():
            rows = [EarlierStudy(successes=r, trials=n) for r, n in zip(*_counts(8), strict=True)]
            session.apply(change_studies(session.study, RATE, rows=rows))
            _finish(page.task)

        yield _ratio("Earlier studies: window / Python", change, eight, 4)

    with window_on(study, "Priors") as (window, tab):
        pools = tab.turn_to("Pools")

        def tick():
            clear_caches()
            pools.board.select(conjugate=True)
            settle()

        yield _ratio("Conjugate mixture: window / Python", tick, mixture, 2.5)
        comparing = tab.turn_to("Update and compare")

        def resize():
            comparing._start(next(_FRESH))
            _finish(comparing.task)

        _finish(comparing.task)
        yield _ratio("Priors before data: window / Python", resize, plan, 2.5)
