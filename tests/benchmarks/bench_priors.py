"""Drags on the Priors tab, and the numerical reference prior against a plain loop over `quad`."""

import math

import numpy as np
from scipy.integrate import quad

from elicitor_gui.stats.defaults.numerical import numerical_reference
from elicitor_gui.study.records.analysis import Constraints
from tests.benchmarks.timing import Ratio, medians, seconds
from tests.benchmarks.window import drag_against_repaint, window_on
from tests.priors_studies import DOSE, RATE, data, study_with
from tests.studies import generated_study
from tests.ui.user_actions import settle

K, M, POINTS = 500, 1000, 20


def dragged(scale, start, end):
    return drag_against_repaint(scale, scale.point_at(start), scale.point_at(end), 30)


def size_drag(study, question):
    with window_on(study, "Priors") as (_, tab):
        tab.session.select(question.id)
        page = tab.turn_to("Update and compare")
        while page.task.busy:
            settle()
        return dragged(page.size_scale, 25, 2000)


def constraint_drags():
    known = {"lower": 0, "mean": 40, "sd": 25, "values": (20, 30, 50), "levels": (0.25, 0.5, 0.75)}
    with window_on(study_with(Constraints(question=DOSE.id, basis=DOSE.basis, **known)), "Priors") as (
        _,
        tab,
    ):
        tab.session.select(DOSE.id)
        page = tab.turn_to("Maximum entropy")
        settle()
        return {"a quantile": dragged(page.quantiles, 30, 48), "the mean": dragged(page.moments, 40, 33)}


def exponential_loop(theta, rng):
    """The loop at its best: one statistic a sample, plain floats, and a range that fits the peak."""
    total = rng.exponential(1 / theta, K).sum()
    here, peak = K * math.log(theta) - theta * total, K / total
    return -math.log(quad(lambda t: math.exp(K * math.log(t) - t * total - here), 0.7 * peak, 1.3 * peak)[0])


def uniform_loop(theta, rng):
    x = rng.uniform(theta, theta**2, K)
    return -math.log(quad(lambda t: (theta * (theta - 1) / (t * (t - 1))) ** K, x.max() ** 0.5, x.min())[0])


def triangular_loop(theta, rng):
    x = rng.triangular(0, theta, 1, K)

    def log_likelihood(t):
        return np.log(np.where(x < t, x / t, (1 - x) / (1 - t))).sum()

    here = log_likelihood(theta)
    return -math.log(
        quad(lambda t: math.exp(log_likelihood(t) - here), 0, 1, points=[theta], full_output=1)[0]
    )


def reference_ratio(model, loop, values, replicates):
    """The loop's time is in proportion to m, so it runs on fewer replicates and is scaled up."""
    rng = np.random.default_rng()
    (ours,) = medians(lambda: numerical_reference(model, values, k=K, m=M), repeats=2)
    plain = (
        seconds(lambda: [loop(theta, rng) for theta in values for _ in range(replicates)]) * M / replicates
    )
    detail = f"{ours:.3f} s against {plain:.1f} s"
    return Ratio(f"reference prior, {model}: times as fast as quad", plain / ours, at_least=20, detail=detail)


def run():
    for name, (median, _, detail) in constraint_drags().items():
        yield Ratio(f"maximum entropy, dragging {name}: bare repaints", median, at_most=10, detail=detail)
    panel = generated_study(20, 2, int(np.random.default_rng().integers(10**6)))
    question = panel.questions[1]
    panel = panel.after(panel.edit("Data", [data(question, "binomial", successes=14, trials=25)]))
    small = study_with(data(RATE, "binomial", successes=14, trials=25))
    for name, study, asked in (("4 experts", small, RATE), ("20 experts", panel, question)):
        median, _, detail = size_drag(study, asked)
        yield Ratio(f"dragging the data count, {name}: bare repaints", median, at_most=10, detail=detail)
    yield reference_ratio("exponential", exponential_loop, np.linspace(0.2, 5, POINTS), 200)
    yield reference_ratio("uniform_theta_theta2", uniform_loop, np.linspace(1.25, 6, POINTS), 200)
    yield reference_ratio("triangular", triangular_loop, np.linspace(0.05, 0.95, POINTS), 2)
