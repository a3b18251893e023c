"""One step of a drag on the plot of a trial of 1,000 patients, with the scenario and all six models."""

import numpy as np

from tests.benchmarks.timing import Ratio
from tests.benchmarks.window import drag_against_repaint, window_on
from tests.extrapolated import arm, put, two_arms
from tests.studies import answer
from tests.ui.user_actions import settle

PATIENTS = 1000


def run():
    generator = np.random.default_rng()
    deaths, ends = 45 * generator.weibull(1.1, PATIENTS), generator.uniform(20, 38, PATIENTS)
    rows = np.minimum(deaths, ends).tolist(), (deaths <= ends).tolist()
    study = two_arms(arms=[arm("Control", *rows), arm("Treated", *rows)])
    given = answer(study.questions[0], "e0", (12, 18, 34))
    study = put(study, given.but(response=given.response.but(plausible_lower=2, plausible_upper=50)))
    with window_on(study) as (_, tab):
        panel = tab.editor.panel
        while panel.task.busy:
            settle()
        assert len(panel.figure.key.rows) == 7
        ends = panel.markers.point_at(18), panel.markers.point_at(30)
        median, slowest, detail = drag_against_repaint(panel.markers, *ends, 400)
    yield Ratio("Survival, six models: median step", median, at_most=8, detail=detail)
    yield Ratio("Survival, six models: 99th percentile", slowest, at_most=12)
