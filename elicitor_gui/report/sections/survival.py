"""A survival question's trial, its curves beyond the trial, and the account of how they were made."""

from collections.abc import Iterator
from functools import partial

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted
from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.survival_models import ModelsFigure
from elicitor_gui.plots.survival_trial import TrialFigure
from elicitor_gui.report.content import Draft, Heading, Plots, noted, paragraphs, table
from elicitor_gui.report.sections.sources import Citations
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_evidence import TrialCurve
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival.account import KEY, SurvivalAccount
from elicitor_gui.study.survival.choices import can_be_modelled
from elicitor_gui.study.survival.editing import settings_of
from elicitor_gui.study.survival.implications import scenario_of
from elicitor_gui.study.survival.results import Extrapolation, share_text
from elicitor_gui.study.survival.trial import curve_of, patients_of


def trial_evidence(question: Question) -> Iterator[Draft]:
    if (curve := curve_of(question)) is not None:
        yield Plots(partial(_trial, question, curve), 260)


def beyond_the_trial(study: Study, question: Question) -> Iterator[Draft]:
    curve, final = curve_of(question), study_prior(study, question) if can_be_modelled(question) else None
    if curve is None or final is None or not isinstance(final.prior, Distribution):
        return
    yield Heading(3, "Survival beyond the trial")
    yield from _scenario(question, curve, final.prior)
    try:
        account = SurvivalAccount(Extrapolation(study, question))
    except InputError as error:
        yield from paragraphs(f"No models were fitted. {error}", role="note")
        return
    yield from paragraphs(f"{account.headline} {account.arm.choosing}")
    yield Plots(partial(_models, account), 300)
    joined, alone = slice(1, 5), slice(5, None)
    for caption, part in (("with the final prior", joined), ("fitted to the trial alone", alone)):
        rows = [[row[0], *row[part]] for row in account.rows if any(row[part])]
        yield from table(f"The six models, {caption}.", [account.header[0], *account.header[part]], rows)
    yield from paragraphs(KEY, role="note")
    for finding in account.findings:
        yield from paragraphs(finding, role="caution" if finding.warns else "body")
    yield from noted(note for note in account.notes if note not in final.notes)


def survival_methods(study: Study, cite: Citations) -> Iterator[str]:
    arms = [one for one in study.questions if can_be_modelled(one) and curve_of(one)]
    if not arms:
        return
    yield (
        f"For {counted(len(arms), 'question')}, survival in a trial was estimated with a pointwise 95% band "
        f"on the log-log scale ({cite('kaplan_meier')}), and survival at a later time was elicited "
        f"({cite('survival_opinion')})."
    )
    if not (joined := [one for one in arms if patients_of(study, one) and study_prior(study, one)]):
        return
    yield (
        f"Six standard models ({cite('survival_models')}) were fitted to each arm alone. Each was written in "
        "terms of survival at the time asked about and a shape, so that the elicited distribution is exactly "
        "the prior of that survival. The shape's prior is standard normal on its logarithm, or for the "
        "Gompertz model normal with sd 5 per target time. Posteriors were worked out on a grid."
    )
    if any(one.trial.results_seen for one in joined):
        yield "Where the experts had seen the trial, its data informed only the shape, so as to count once."
    if not all(one.trial.results_seen for one in joined):
        yield "Where the experts had not seen the trial, its likelihood also updated their opinion."


def _scenario(question: Question, curve: TrialCurve, prior: Distribution) -> Iterator[Draft]:
    settings = settings_of(question)
    if scenario := scenario_of(settings, curve):
        (low, _, high), window, said = scenario.quantiles, scenario.window, settings.said
        yield from paragraphs(
            f"If the risk of dying stayed as it was from {said(window.start)} to {said(window.end)}, "
            f"survival at {said(scenario.target)} would be {share_text(low)} to {share_text(high)}. The "
            f"final prior gives a chance of {share_text(prior.cdf(100 * low))} to less, and of "
            f"{share_text(prior.sf(100 * high))} to more."
        )
        yield from noted(scenario.notes)


def _trial(question: Question, curve: TrialCurve) -> Iterator[tuple[str, Figure]]:
    figure = TrialFigure()
    figure.draw_trial(curve, curve.unit)
    caption = (
        f"{question.name}: the Kaplan-Meier curve of {counted(curve.patients, 'patient')}, of whom "
        f"{curve.deaths} died, with its 95% band and the numbers at risk. It is read off at round times, and "
        f"is {'part of the evidence for' if question.trial.results_seen else 'kept from'} the experts."
    )
    yield caption, figure


def _models(account: SurvivalAccount) -> Iterator[tuple[str, Figure]]:
    figure, arm = ModelsFigure(), account.arm
    figure.draw(account, arm.used.name)
    caption = (
        f"{arm.question.name}: each model's median curve, and the 95% band of the {arm.used.title} model. "
        "A dot and its bar are the median and middle 95% of what was judged."
    )
    yield caption, figure
