"""Survival curves and draws for a cost-effectiveness model, as a workbook or a folder of CSV files."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.writing import csv_bytes, csv_text, xlsx_bytes
from elicitor_gui.exchange.writers import Output, Request
from elicitor_gui.notes import Note, by_question
from elicitor_gui.progress import stage
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.curves import SURVIVAL_MODELS, SurvivalCurves
from elicitor_gui.study.joint.draws import Draws, joint_draws
from elicitor_gui.study.structure.model import left_out
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival.account import SurvivalAccount
from elicitor_gui.study.survival.arms import drawn_curves
from elicitor_gui.study.survival.choices import can_be_modelled
from elicitor_gui.study.survival.results import Extrapolation
from elicitor_gui.study.survival.tables import Row, curve_rows, cycle_rows, model_rows, parameter_rows

Table = list[list[Any]]

_MOST_CSV_CELLS, _MOST_WORKBOOK_CELLS = 40_000_000, 1_200_000
_PARAMETER_CELLS = 9 * len(SURVIVAL_MODELS)
_GUIDE = {
    "Models": "Each model's summaries. Survival is a share from 0 to 1. Lower and upper are 2.5% and 97.5%.",
    "Curves": "Every model's mean survival and pointwise band, at the end of each cycle.",
    "Cycles": "The model that is used: survival at the end of each cycle, and the chance of dying in it for "
    "those alive at its start. A cohort that dies at the chances in “dying” follows the mean “survival”.",
    "Parameter draws": "Draws of every model, with the parameters of that distribution in R's flexsurv.",
    "Survival draws": "Draws of the model that is used: survival at the end of each cycle.",
    "Dying draws": "The same draws: the chance of dying in each cycle. Use one draw number for all arms.",
}


def write_csv(study: Study, request: Request) -> Output:
    export = _SurvivalExport(study, request)
    if request.draws > (most := _MOST_CSV_CELLS // export.cells_per_draw):
        raise InputError(f"With this many cycles there can be at most {most:,} draws.")
    files = {name: csv_bytes(rows) for name, rows in export.tables(request.draws)}
    for name, arms in export.by_cycle(request.draws):
        lines = [csv_text([export.cycle_header])]
        for start, values in arms:
            # One format for a whole row is several times quicker than the CSV writer.
            cells = ",%d" + ",%.9g" * values.shape[1] + "," * (export.cycles - values.shape[1]) + "\r\n"
            opening = csv_text([start]).removesuffix("\r\n")
            lines += (opening + cells % (at, *row.tolist()) for at, row in enumerate(values, 1))
        files[name] = "".join(lines).encode("utf-8" if all(map(str.isascii, lines)) else "utf-8-sig")
    named = {f"{name.lower().replace(' ', '_')}.csv": data for name, data in files.items()}
    return Output(folder=named, notes=tuple(export.notes))


def write_xlsx(study: Study, request: Request) -> Output:
    export, count = _SurvivalExport(study, request), request.draws
    if count > (most := _MOST_WORKBOOK_CELLS // export.cells_per_draw):
        count = max(1, most - most % 10 ** (len(str(most)) - 1))
        text = f"The workbook holds the first {count:,} of {request.draws:,} draws. The CSV files hold all."
        export.notes.append(Note("fewer_draws", text))
    sheets = dict(export.tables(count))
    for name, arms in export.by_cycle(count):
        sheets[name] = [export.cycle_header]
        for start, values in arms:
            rest = [None] * (export.cycles - values.shape[1])
            sheets[name] += ([*start, at, *row, *rest] for at, row in enumerate(values.round(10).tolist(), 1))
    return Output(xlsx_bytes(sheets), notes=tuple(export.notes))


class _SurvivalExport:
    def __init__(self, study: Study, request: Request) -> None:
        self._study, self._request = study, request
        self._arms: list[Extrapolation] = []
        self.notes: list[Note] = []
        for question in request.chosen(study):
            request.progress(0)
            try:
                if request.questions or can_be_modelled(question):
                    self._arms.append(Extrapolation(study, question))
            except InputError as error:
                self.notes.append(left_out(question, str(error)))
        if not self._arms:
            why = " ".join(self.notes[:3]) or "No question is about survival beyond a trial."
            raise InputError(f"There are no survival curves to export. {why}")
        self.cells_per_draw = sum(2 * len(one.timeline.cycle_times) + _PARAMETER_CELLS for one in self._arms)
        self.cycles = max(arm.timeline.cycles for arm in self._arms)
        self.cycle_header = ["question", "model", "draw", *(f"cycle_{at + 1}" for at in range(self.cycles))]

    def tables(self, count: int) -> Iterator[tuple[str, Table]]:
        """With the first `count` draws."""
        progress = self._request.progress

        def parameters(arm: Extrapolation) -> Iterator[Row]:
            for model in arm.models:
                progress(0.5)
                yield from parameter_rows(self._curves(arm, model, count), arm.timeline.horizon)

        yield "About", self._about(count)
        yield "Models", self._joined(model_rows)
        yield "Curves", self._joined(lambda arm: curve_rows(arm, stage(progress, 0.1, 0.4)))
        yield "Cycles", self._joined(cycle_rows)
        yield "Parameter draws", self._joined(parameters)

    def by_cycle(self, count: int) -> Iterator[tuple[str, list[tuple[list[str], Floats]]]]:
        """For each table, each arm's first cells, and its values with a row for each draw."""
        used = [
            ([arm.question.name, arm.used.name], self._curves(arm, arm.used.name, count), arm.timeline)
            for arm in self._arms
        ]
        self._request.progress(0.6)
        yield "Survival draws", [(start, one.survival(on.cycle_times[1:])) for start, one, on in used]
        self._request.progress(0.8)
        yield "Dying draws", [(start, one.dying(on.cycle_times)) for start, one, on in used]

    def _curves(self, arm: Extrapolation, model: str, count: int) -> SurvivalCurves:
        return drawn_curves(arm, model, self._draws.columns[arm.question.name][:count], self._request.seed)

    @cached_property
    def _draws(self) -> Draws:
        """Of the whole study, so that a draw means the same in every export with this count and seed."""
        study, size, seed = self._study, self._request.draws, self._request.seed
        try:
            return joint_draws(study, size, seed)
        except InputError:
            return joint_draws(study, size, seed, only=[*filter(can_be_modelled, study.questions)])

    def _about(self, count: int) -> Table:
        rows = [["about", "text"], *map(list, _GUIDE.items())]
        rows.append(["Draws", f"{count} of {self._request.draws}, with seed {self._request.seed}."])
        accounts = {arm.question.name: SurvivalAccount(arm) for arm in self._arms}
        for name, account in accounts.items():
            timeline = account.arm.timeline
            times = f"Times are in {timeline.unit}, and a cycle is {timeline.cycle.said}."
            said = account.headline, account.arm.choosing, times, *account.findings, *account.notes
            rows += [[name, str(text)] for text in said]
        rows += [["Note", str(note)] for note in self.notes]
        self.notes += by_question((name, (*one.findings, *one.notes)) for name, one in accounts.items())
        return rows

    def _joined(self, rows_of: Callable[[Extrapolation], Iterable[Row]]) -> Table:
        rows = [{"question": arm.question.name} | row for arm in self._arms for row in rows_of(arm)]
        header = list(dict.fromkeys(name for row in rows for name in row))
        return [header, *([_cell(row.get(name)) for name in header] for row in rows)]


def _cell(value: Any) -> Any:
    """A spreadsheet has no infinity."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
