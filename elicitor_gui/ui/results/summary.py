"""One record's plot, parameters and summary."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from elicitor_gui.phrasing import rounded_number
from elicitor_gui.plots.answers.distributions import CumulativeFigure, Curves, DensityFigure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.progress import Progress
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Probability
from elicitor_gui.stats.pool_parts import pool_parts, shown_parameters
from elicitor_gui.study.exact_chances import exact_chances
from elicitor_gui.study.implied_parts import implied_parts
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.listing import DEFAULT, ListedRecord, Outcome, outcome
from elicitor_gui.study.pooling.pool_preview import LEVEL_NAMES, LEVELS
from elicitor_gui.study.record import local_time
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import value_title
from elicitor_gui.ui.results.page import RecordPage
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, column, form, row, scrolling
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.share_picture import FrequencyPicture
from elicitor_gui.ui.widgets.table import TableWidget

_MOST_NUMBERS, _MOST_PARTS = 12, 30


@dataclass
class RecordSummary:
    outcome: Outcome
    facts: dict[str, str]
    curves: dict[str, Curves] = field(default_factory=dict)
    """By the label of each part of the prior."""
    numbers: dict[str, list[str]] = field(default_factory=dict)


class SummaryPage(RecordPage):
    def __init__(self) -> None:
        super().__init__()
        self.summary: RecordSummary | None = None
        self.caution = Label(role="warning")
        self.figures: dict[str, DensityFigure | CumulativeFigure] = {
            "Density": DensityFigure(),
            "Cumulative": CumulativeFigure(),
        }
        self.view = Choice("Plot", {name: name for name in self.figures}, lambda _: self._plot())
        self.part = Choice("Part", {}, lambda _: self._plot())
        self.numbers = TableWidget("Summary", ("Mean", "SD", *LEVEL_NAMES), text_columns=0, fitted=True)
        self.numbers.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.numbers.horizontalHeader().setMinimumSectionSize(58)
        self.squares = FrequencyPicture("The probability, as coloured squares out of 100")
        self.squares.setMinimumHeight(210)
        self._figures = tuple(self.figures.values())
        for figure in self._figures:
            figure.setMinimumHeight(210)
        self._plots = boxed(column(row(self.view, STRETCH, self.part), *self._figures, self.numbers))
        self._facts = form()
        self._content = boxed(column(self._plots, self.squares, self._facts, STRETCH))
        self.setLayout(column(self.task, self.caution, (scrolling(self._content), 1)))

    def work(self, study: Study, entry: ListedRecord) -> Callable[[Progress], RecordSummary]:
        return lambda progress: _summarise(entry, progress)

    def draw_message(self, message: str) -> None:
        self.summary = None
        self.caution.say(message)
        self._content.hide()

    def draw(self, result: RecordSummary) -> None:
        self.summary, prior = result, result.outcome.prior
        self.caution.say(" ".join(result.outcome.notes))
        self.squares.setVisible(isinstance(prior, Probability))
        if isinstance(prior, Probability):
            self.squares.draw(prior.p, adjustable=False)
        self._plots.setVisible(bool(result.curves))
        self.part.offer({label: label or "As asked" for label in result.curves})
        self.part.setVisible(len(result.curves) > 1)
        self._plot()
        while self._facts.rowCount():
            self._facts.removeRow(0)
        for name, text in result.facts.items():
            value = Label(text)
            value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            value.setMinimumWidth(1)
            label = Label(name, "muted", wrap=False)
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._facts.addRow(label, value)
        self._content.show()

    def _plot(self) -> None:
        if not (self.summary and self.summary.curves):
            return
        self.numbers.show_rows([self.summary.numbers[self.part.value()]])
        curves, shown = self.summary.curves[self.part.value()], self.figures[self.view.value()]
        shown.draw(curves)
        for figure in self._figures:
            figure.setVisible(figure is shown)


def _summarise(entry: ListedRecord, progress: Progress) -> RecordSummary:
    found = outcome(entry)
    summary = RecordSummary(found, {name: text for name, text in _facts(entry, found).items() if text})
    if found.prior is None or isinstance(found.prior, Probability):
        return summary
    question, marginals = entry.question, found.prior.marginals()
    stated = entry.answer.points(question) if entry.answer else ((), ())
    for label, marginal in marginals.items():
        progress(len(summary.curves) / len(marginals))
        summary.curves[label] = Curves(
            Scale.showing([marginal], question, stated[0]),
            marginal,
            points=list(zip(*stated, strict=True)),
            title=label if label in question.unjudged else value_title(question),
        )
        summary.numbers[label] = _numbers(marginal)
    for label, (own, marginal) in implied_parts(question, found.prior).items():
        summary.curves[label] = Curves(Scale.showing([marginal], own), marginal, title=value_title(own))
        summary.numbers[label] = _numbers(marginal)
    if "" in marginals and (meaning := question.settings.read_back(marginals[""])):
        summary.facts["Implies"] = "\n".join(meaning)
    return summary


def _numbers(distribution: Distribution) -> list[str]:
    quantiles = distribution.ppf(LEVELS).tolist()
    mean, *rest = (
        rounded_number(x, spread=quantiles[-1] - quantiles[0]) for x in (distribution.mean(), *quantiles)
    )
    return [mean, rounded_number(distribution.std()), *rest]


def _facts(entry: ListedRecord, found: Outcome) -> dict[str, str]:
    answer, prior = entry.judgement, found.prior
    facts = {"Question": entry.topic.wording, "Status": found.state.capitalize()}
    if found.state == DEFAULT:
        facts["Status"] = "The default. No prior has been chosen under Priors › Pools."
    if answer and answer.accepted and found.state == Status.ACCEPTED:
        facts["Status"] += f" {local_time(answer.accepted.time)}, in version {answer.accepted.version}"
    elif answer and answer.withdrawn:
        facts["Status"] += ". An earlier approval was withdrawn."
    if answer and answer.given:
        response = entry.answer and entry.answer.response
        facts |= {"Method": response.title if response else "", "Answer": entry.topic.said(answer)}
    facts["Source"] = found.how or found.source
    if isinstance(prior, Probability):
        facts["Prior"] = prior.describe_with_frequency()
    elif prior:
        facts |= {"Prior": prior.describe(), "Parameters": _parameters(prior)}
        facts["Chances"] = exact_chances(entry.question, found.single) if found.single else ""
        parts = pool_parts(prior)
        for number, weight, part in parts[:_MOST_PARTS]:
            name = part.family.replace("_", " ").capitalize()
            facts[f"Part {number}"] = f"Weight {rounded_number(weight, 4)}. {name}: {_parameters(part)}"
        if parts[_MOST_PARTS:]:
            facts["Other parts"] = f"The XLSX export lists all {len(parts)}."
    return facts | {"Rationale": answer.rationale if answer else ""}


def _parameters(prior: Prior) -> str:
    return "; ".join(f"{name} = {_parameter(value)}" for name, value in shown_parameters(prior).items())


def _parameter(value: float | tuple[float, ...]) -> str:
    if not isinstance(value, tuple):
        return rounded_number(value, 7)
    if len(value) > 2 and len(set(value)) == 1:
        return f"{rounded_number(value[0], 4)} each"
    more = f", and {len(value) - _MOST_NUMBERS} more" if len(value) > _MOST_NUMBERS else ""
    return ", ".join(rounded_number(one, 4) for one in value[:_MOST_NUMBERS]) + more
