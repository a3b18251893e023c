"""What a question's answers come to: the pools, the consensus and dissent, and the final prior."""

from collections.abc import Iterator
from functools import partial

from elicitor_gui.phrasing import in_hundreds, plain_number, sentence
from elicitor_gui.plots.answers.distributions import Curves, DensityFigure
from elicitor_gui.plots.answers.reference import reference_mark
from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.pooling.pools import Scene
from elicitor_gui.plots.scale import Scale
from elicitor_gui.report.choices import Coverage
from elicitor_gui.report.content import Draft, Heading, Plots, facts, noted, paragraphs, table
from elicitor_gui.report.sections.pools import interval_plot, quantiles, side_by_side
from elicitor_gui.report.sections.regression import regression
from elicitor_gui.report.wording import day, described, in_unit, spelt, with_its_unit
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Probability
from elicitor_gui.study.exact_chances import exact_chances
from elicitor_gui.study.implied_parts import implied_parts
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.pooling.combining import StudyPrior, study_prior
from elicitor_gui.study.pooling.comparison import Outline
from elicitor_gui.study.pooling.consensus import (
    Signature,
    Stance,
    consensus_answer,
    overtaken,
    signatures,
    tally,
)
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import value_title

_OWN_ENDINGS = {"regression": regression}
"""By kind, what follows the final prior, in place of figures of each part."""
_FAR_TAIL = 0.001
"""Smaller chances come from the fitted family, and not from anything that an expert said."""


def conclusion(study: Study, question: Question, coverage: Coverage) -> Iterator[Draft]:
    held_priors, final = expert_priors(study, question), study_prior(study, question)
    compared = len(held_priors) > 1 or any(
        not final or one.prior.spec() != final.prior.spec() for one in held_priors
    )
    own = _OWN_ENDINGS.get(question.kind)
    if compared:
        yield from side_by_side(study, question, held_priors, final, coverage, plotted=not own)
    yield from _consensus(study, question)
    yield Heading(3, "Final prior")
    if final is None:
        yield from paragraphs("This question has no prior yet.")
        return
    yield from noted(final.notes)
    yield from _account(study, question, final)
    if not isinstance(final.prior, Probability):
        yield from _summary(question, question.judged_in(final.prior), coverage, compared or bool(own))
        yield from _implied(question, final.prior, coverage)
    if own:
        yield from own(study, question, final.prior, coverage)


def in_brief(question: Question, prior: Prior, coverage: Coverage) -> str:
    """A probability, or the median and interval of each part."""
    if isinstance(prior, Probability):
        return prior.describe()
    lines = []
    for part, marginal in question.judged_in(prior).items():
        values = quantiles(marginal, coverage)[::2].tolist()
        low, _, high = spelt(question, values, spread := values[2] - values[0])
        middle = with_its_unit(question, values[1], spread)
        lines.append(f"{part and f'{part}: '}{middle} ({low} to {high})")
    return "\n".join(lines) or prior.describe()


def _consensus(study: Study, question: Question) -> Iterator[Draft]:
    agreed, everyone = consensus_answer(study, question), signatures(study, question)
    if agreed is None and all(one.stance is Stance.WAITING for one in everyone):
        return
    yield Heading(3, "Consensus and dissent")
    if agreed is None:
        yield from paragraphs("No consensus stands.")
    else:
        yield from paragraphs(
            f"The group's own answer: {QuestionTopic(study, question).said(agreed)}. {tally(study, question)}"
        )
        yield from paragraphs(overtaken(study, question), role="caution")
    rows = ([study.label(one.expert), _stance(one), day(one.time), one.dissent] for one in everyone)
    yield from table("Where each expert stands.", ["Expert", "Stance", "Date", "In their words"], rows)


def _stance(signature: Signature) -> str:
    lapsed = signature.stance is Stance.LAPSED and signature.objected
    return "Dissented from an earlier version" if lapsed else sentence(signature.stance)


def _account(study: Study, question: Question, final: StudyPrior) -> Iterator[Draft]:
    prior, decision = final.prior, study.get(Decision, question.id)
    if final.chosen and decision:
        state = f"Chosen on {day(decision.accepted.time)}, in version {decision.accepted.version}."
    else:
        state = "The default, since no choice stands for this question." * question.traits.asked
    if isinstance(prior, Probability):
        name, numbers = prior.describe_with_frequency(), ""
    else:
        # Lists of numbers belong to curves and tables, which only the exports can give in full.
        parameters = prior.parameters
        single = not any(isinstance(value, tuple) for value in parameters.values())
        name, numbers = (
            described(prior),
            "; ".join(f"{key} = {x:.7g}" for key, x in parameters.items() if single),
        )
    yield from facts(
        {"Prior": name, "Parameters": numbers, "Source": final.how or final.source, "Status": state}
    )


def _summary(
    question: Question, parts: dict[str, Distribution], coverage: Coverage, plotted: bool
) -> Iterator[Draft]:
    lines = [Outline(part, part, quantiles(marginal, coverage)) for part, marginal in parts.items()]
    rows = []
    for part, marginal in parts.items():
        values = quantiles(marginal, coverage).tolist()
        mean, *rest = spelt(question, [marginal.mean(), *values], values[3] - values[1])
        rows.append(
            [part, mean, _deviation(question, marginal.std()), *rest, _above_reference(question, marginal)]
        )
    columns = ["Part", "Mean", "SD", *coverage.level_names, "Chance above the reference"]
    yield from table(f"The final prior{in_unit(question)}.", columns, rows)
    confidence = coverage.levels[-1] - coverage.levels[0]
    yield from paragraphs(*(exact_chances(question, one, confidence) for one in parts.values()), role="note")
    if question.in_shares:
        scene = Scene(Scale.of_probability(), value_title(question), lines, ())
        yield interval_plot(scene, f"{question.name}: the final prior for each share. {coverage.key}")
    elif parts and not plotted:
        yield Plots(partial(_densities, question, parts), 190)


def _implied(question: Question, prior: Prior, coverage: Coverage) -> Iterator[Draft]:
    for label, (own, marginal) in implied_parts(question, prior).items():
        function, factor, _ = question.settings.implied[label]
        yield Heading(3, f"The prior for {label}")
        meaning = question.settings.read_back(prior.marginals()[""])
        yield from paragraphs(" ".join([f"{label} = {factor:.6g} × {function}({question.name}).", *meaning]))
        yield from _summary(own, {"": marginal}, coverage, plotted=False)


def _deviation(question: Question, spread: float) -> str:
    """It is no chance, so it is never given as a frequency."""
    return in_hundreds(spread) if question.in_per_cent else plain_number(spread)


def _above_reference(question: Question, marginal: Distribution) -> str:
    if question.reference is None:
        return ""
    above = 1 - float(marginal.cdf(question.reference))
    shown = min(max(above, _FAR_TAIL), 1 - _FAR_TAIL)
    return "< " * (above < shown) + "> " * (above > shown) + in_hundreds(shown)


def _densities(question: Question, parts: dict[str, Distribution]) -> Iterator[tuple[str, Figure]]:
    for part, marginal in parts.items():
        figure = DensityFigure()
        scale, title = Scale.showing([marginal], question, [question.reference]), value_title(question, part)
        figure.draw(Curves(scale, marginal, title=title, reference=reference_mark(question)))
        yield f"{question.name}{part and f', {part}'}: the density of the final prior.", figure
