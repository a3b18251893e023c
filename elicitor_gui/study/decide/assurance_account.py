"""Assurance in the same words, rows and curves for the window, the command and the report."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from elicitor_gui.notes import Notes, hint
from elicitor_gui.phrasing import exact_number, in_hundreds, rounded_number, whole_number, with_unit
from elicitor_gui.stats.assurance.trial import Assurance, PlannedTrial
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.study.decide.assurance import StudyAssurance, other_question
from elicitor_gui.study.naming import question_in
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.result_table import Cell
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import computed_value, stated_value

POOL = "The study's prior"
COLUMNS = ("Prior", "Assurance", "Ceiling", "True success", "Both of two", "Chance of benefit")
_STEPS = np.r_[0:0.1:0.005, 0.1:0.3:0.02, 0.3:1.01:0.05]


def chance_text(chance: float) -> str:
    return f"{100 * chance:.1f}%"


class AssuranceLine(NamedTuple):
    name: str
    curves: Floats
    """Assurance, true success and both of two, at the account's sizes."""
    ceiling: float
    benefit: float
    found: Assurance | None = None

    @classmethod
    def of(
        cls, name: str, trial: PlannedTrial, sizes: Floats, found: Assurance | None = None
    ) -> "AssuranceLine":
        return cls(name, trial.sweep(sizes), trial.ceiling, trial.chances()[1], found)


@dataclass(frozen=True)
class AssuranceAccount:
    question: Question
    found: StudyAssurance
    reading: str
    """How the question is read, and what follows from that."""
    test: str
    sizes: Floats
    lines: list[AssuranceLine]
    """The study's prior first."""
    notes: Notes

    @property
    def size_title(self) -> str:
        trial = self.found.trial
        if trial.test.in_events:
            return "Events"
        return "Patients in each arm" if trial.allocation == 1 else "Patients on control"

    def size_text(self, size: int) -> str:
        if (trial := self.found.trial).test.in_events:
            return f"{whole_number(size)} events"
        control, treated = (whole_number(int(one)) for one in trial.arms(size))
        if control == treated:
            return f"{control} patients in each arm"
        return f"{control} patients on control and {treated} treated"

    def numbers(self, line: AssuranceLine, size: int | None = None) -> tuple[float, ...]:
        """Under `COLUMNS`. At any size but the design's they are read off the curves."""
        if line.found and size in (None, self.found.size):
            value, true, both = line.found.value, line.found.true_success, line.found.both_of_two
        else:
            value, true, both = (
                float(np.interp(size or self.found.size, self.sizes, y)) for y in line.curves
            )
        return value, line.ceiling, true, both, line.benefit

    def row(self, line: AssuranceLine, size: int | None = None) -> tuple[str, ...]:
        return line.name, *map(chance_text, self.numbers(line, size))

    def headline(self, size: int | None = None) -> str:
        rough = size not in (None, self.found.size) or self.found.approximate
        value = f"{'about ' * rough}{chance_text(self.numbers(self.lines[0], size)[0])}"
        return f"With {self.size_text(size or self.found.size)}, assurance is {value}."

    def on_target(self, least: int | None, ceiling: float) -> str:
        target = in_hundreds(self.found.design.target)
        if least is None:
            return f"No size reaches {target}: the ceiling is {chance_text(ceiling)}."
        return f"{target} needs {self.size_text(least)}."

    @property
    def summary(self) -> str:
        return f"{self.headline()} {self.on_target(self.found.least_size, self.found.ceiling)}"

    def table(self, lines: list[AssuranceLine]) -> list[list[Cell]]:
        said: list[list[Cell]] = [[text] for text in (self.summary, self.reading, self.test, *self.notes)]
        rows: list[list[Cell]] = [[line.name, *self.numbers(line)] for line in lines]
        return [[*COLUMNS], *rows, [], *said]

    def curve_table(self, lines: list[AssuranceLine]) -> list[list[Any]]:
        method = self.found.trial.test.rough_method
        heading: list[Cell] = [self.size_title + f" ({method})" * bool(method), *(one.name for one in lines)]
        values = np.array([line.curves[0] for line in lines]).T.tolist()
        return [heading, *([int(size), *row] for size, row in zip(self.sizes, values, strict=True))]


def account_of(study: Study, found: StudyAssurance, names: bool = False, top: float = 0) -> AssuranceAccount:
    """The curves run to `top` while that leaves the design's size in good view."""
    if not top / 50 <= found.size < 0.98 * top:
        wanted = max(2.5 * found.size, min(1.2 * (found.least_size or 0), 10 * found.size), 50)
        decade = 10 ** math.floor(math.log10(wanted))
        top = next(decade * lead for lead in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if decade * lead >= wanted)
    trial, question = found.trial, question_in(study, found.design.question)
    sizes = np.unique(np.round(top * _STEPS).clip(max(trial.smallest, 4)))
    each = [(POOL, found), *((study.label(id, names), one) for id, one in found.by_expert.items())]
    lines = [AssuranceLine.of(name, one.trial, sizes, one) for name, one in each]
    method = trial.test.rough_method
    label = (hint("approximate_curves", f"The curves use the {method}."),) * bool(method)
    words = _reading(question, trial), _test(study, question, found)
    return AssuranceAccount(question, found, *words, sizes, lines, (*found.notes, *label))


def _side(trial: PlannedTrial, question: Question, edge: float | None = None) -> str:
    edge = trial.analysis.scale.null if edge is None else edge
    value = "the control rate" if edge is None else stated_value(question, edge)
    return f"{'above' if trial.analysis.sign > 0 else 'below'} {value}"


def _reading(question: Question, trial: PlannedTrial) -> str:
    (harm, benefit), scale = trial.chances(), trial.analysis.scale
    chances = [f"benefit {chance_text(benefit)}", f"harm {chance_text(harm)}"]
    chances += [f"no effect {chance_text(trial.lump.chance)}"] * bool(trial.lump.chance)
    against = "" if scale.null is None else f", treated {'over' if scale.null else 'against'} control"
    return (
        f"“{question.name}” is read as {scale.title}{against}. Values {_side(trial, question)} are a "
        f"benefit. The study's prior gives these chances: {', '.join(chances)}."
    )


def _test(study: Study, question: Question, found: StudyAssurance) -> str:
    trial, design, asked = found.trial, found.design, other_question(study, found.design)
    said = [
        f"The trial succeeds if a one-sided test at {in_hundreds(design.alpha)} shows a value "
        f"{_side(trial, question, design.better_than)}."
    ]
    if trial.test.other:
        middle = trial.other.median()
        value = computed_value(asked, middle) if asked else exact_number(middle)
        value = in_hundreds(middle) if trial.analysis.scale.treated else value
        value = f"“{asked.name}”, about {value}" if asked else value
        said.append(f"The {trial.test.other} is {value}.")
    if treated := (scale := trial.analysis.scale).treated:
        rate = treated(trial.other.median(), scale.link.forward(trial.effect.median()))
        said.append(f"At the medians, the treated rate is {in_hundreds(float(rate))}.")
    if trial.concordance != 0.5:
        said.append(f"Its concordance with the effect is {in_hundreds(trial.concordance, 2)}.")
    if found.n and found.events is not None:
        unit = asked.unit if asked else ""
        times = (with_unit(exact_number(one or 0), unit) for one in (design.accrual, design.follow_up))
        said.append("Accrual takes {} and follow-up a further {}.".format(*times))
        said.append(f"About {rounded_number(found.events)} events are expected.")
    elif trial.test.in_events and design.allocation != 1:
        said.append(f"There are {exact_number(design.allocation)} treated for each control.")
    return " ".join(said)
