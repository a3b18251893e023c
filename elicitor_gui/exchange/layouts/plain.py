"""One answer a row: quantile tables, forecast tables, Anduryl's CSV, and our own CSV and XLSX exports."""

import dataclasses
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from elicitor_gui.exchange.cells import headings
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.columns import COMPUTED, STUDY_PRIOR, Detail
from elicitor_gui.exchange.layouts import per_cent, question_list
from elicitor_gui.exchange.layouts.collector import Collector, asked_levels, flaw
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.kinds import every_setting
from elicitor_gui.study.methods.probability import EventProbability
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.numbers import parse_probability
from elicitor_gui.study.records.question import Basis, Question
from elicitor_gui.study.rules import require_within_limits

_HEADINGS = {
    "expert": "expert expertid forecaster assessor",
    "probability": "probability prob forecast",
    "percentage": "probability(%) probability% probability[%]",
    "round": "round",
    "rationale": "rationale reasoning",
    "plausible_lower": "plausiblelower",
    "plausible_upper": "plausibleupper",
    "status": "status",
    "time": "answeredat",
    "detail": "record",
}
_FIELDS = {one: field for field, names in _HEADINGS.items() for one in names.split()}
# Headings too vague to count unless the table has answers, and no better heading for the field.
_VAGUE = {
    "expert": ("expertname", "participant", "respondent", "panellist", "panelist", "name"),
    "rationale": ("justification", "reason", "comment", "comments"),
    "truth": ("actual", "actualvalue"),
    "question": ("variable", "parameter", "quantity", "event"),
}
_ROUND = re.compile(r"(?:round|r)?[ _]?(-?\d{1,9})(?:[.,]0*)?", re.IGNORECASE)
_NUMERIC = ("lower", "upper", "truth", "probability", "percentage", "plausible_lower", "plausible_upper")


def header(sheet: Sheet) -> int | None:
    for row, cells in sheet.head.items():
        columns = headings.named_columns(cells, _fields(cells))
        if "expert" in columns and ("question" in columns or "item" in columns):
            return row
    return None


def _fields(cells: Mapping[int, str]) -> Mapping[str, str]:
    """The field for each squeezed heading in this row."""
    written = set(map(headings.squeezed, cells.values()))
    known = question_list.fields_by_heading() | _FIELDS
    named = {"question" if known[one] == "item" else known[one] for one in written & known.keys()}
    vague = {
        one: field
        for field, words in _VAGUE.items()
        if field not in named
        for one in [word for word in words if word in written][:1]
    }
    answered = vague and (
        named & {"probability", "percentage"} or any(map(headings.is_level, cells.values()))
    )
    return known | vague if answered else known


def read(sheet: Sheet, header: int, collector: Collector) -> None:
    cells = sheet.head[header]
    columns = question_list.question_columns(sheet, header, _fields(cells))
    headed = {(header, column): text for column, text in cells.items() if headings.is_level(text)}
    levels = dict(zip((column for _, column in headed), headings.levels(sheet, headed), strict=True))
    headings.refuse_repeats(sheet, header, levels)
    if not levels and not columns.keys() & {"probability", "percentage", "detail", "status"}:
        sheet.complain(header, None, "No column holds answers. Head them like 5%, 0.5, p95 or probability.")
        return
    if not all(0 <= level <= 1 for level in levels.values()):
        return
    sheet.numeric = [*levels, *(columns[field] for field in _NUMERIC if field in columns)]
    rising = dict(sorted(levels.items(), key=lambda item: item[1]))
    reader = _RowReader(sheet, collector, columns, rising, headings.named_round(sheet))
    rows = question_list.named_rows(sheet, header, columns, collector)
    require_within_limits(answers=sum(map(len, rows.values())))
    # An answer that awaits review shows the unit and limits that it was given in, not the question's.
    current = {
        name: [row for row in group if reader.status(row) != Status.REVIEW] or group
        for name, group in rows.items()
    }
    events = {name for name, group in rows.items() if not levels or any(map(reader.has_probability, group))}
    question_list.read_questions(sheet, current, columns, collector, events)
    for row in sorted(row for group in rows.values() for row in group):
        if name := sheet.text(row, columns["expert"]):
            collector.expert(sheet.where(row, columns["expert"]), name)
    for name, group in rows.items():
        sheet.progress(group[0] / len(sheet.rows))
        reader.read(name, group)
    computed = [column for column, text in cells.items() if text in COMPUTED and "status" in columns]
    collector.is_export |= len(computed) > 1
    question_list.note_unread(sheet, header, [*columns.values(), *levels, *computed], collector)


@dataclasses.dataclass
class _RowReader:
    sheet: Sheet
    collector: Collector
    columns: Mapping[str, int]
    levels: Mapping[int, float]
    round: int | None
    """Of the rows that state none."""
    forecasts: dict[tuple[str, str], EventProbability] = dataclasses.field(default_factory=dict)
    """By their cells, since a long table holds few distinct probabilities."""

    def text(self, row: int, field: str) -> str:
        return self.sheet.text(row, self.columns[field]) if field in self.columns else ""

    def status(self, row: int) -> str:
        return self.text(row, "status").casefold()

    def has_probability(self, row: int) -> bool:
        return self.stated(row, "probability") or self.stated(row, "percentage")

    def stated(self, row: int, field: str) -> bool:
        column = self.columns.get(field)
        return (
            column is not None and self.sheet.cell(row, column) != "" and not self.sheet.is_blank(row, column)
        )

    def read(self, name: str, rows: list[int]) -> None:
        unit = self.collector.unit(name)
        stated: dict[int, dict[float, float]] = {}
        for row in rows:
            with suppress(BadCell):
                values = zip(self.levels.values(), self.sheet.numbers(row, self.levels, unit), strict=True)
                stated[row] = {level: value for level, value in values if value is not None}
        if self.levels and name in self.collector.questions:
            self._refuse_mixed_per_cent(name, stated)
        patterns = Counter(tuple(values) for values in stated.values() if len(values) > 1)
        if patterns and name in self.collector.questions:
            usual = max(patterns, key=lambda pattern: (patterns[pattern], len(pattern), pattern))
            self.collector.question(self.sheet.where(rows[0]), name, levels=asked_levels(usual))
        if (question := self.collector.questions.get(name)) is None:
            return
        # An answer stands at its own levels, unless it has only two, leaves one side open, and others go on.
        fullest = sorted(patterns, key=len, reverse=True)[:20]
        for row, given in stated.items():
            stands = len(given) > 2 or min(given, default=1) < 0.5 < max(given, default=0)
            whole = (pattern for pattern in fullest if not stands and given.keys() <= set(pattern))
            asked = next(whole, tuple(given if len(given) > 1 else self.levels.values()))
            with suppress(BadCell):
                self._answer(row, question, given, asked)

    def _refuse_mixed_per_cent(self, name: str, stated: Mapping[int, Mapping[float, float]]) -> None:
        cells = {
            (row, column): given[level]
            for row, given in stated.items()
            for column, level in self.levels.items()
            if level in given
        }
        if cells and (truth := self.collector.questions[name].truth) is not None:
            cells |= {(row, self.columns["truth"]): truth for row in stated if self.stated(row, "truth")}
        per_cent.refuse_mixed(self.sheet, self.collector, name, cells)

    def _answer(
        self, row: int, question: Question, given: dict[float, float], asked: Sequence[float]
    ) -> None:
        sheet, status = self.sheet, self.status(row)
        detail = self._detail(row)
        response = self._response(row, question, given, asked, detail.response)
        rationale = self.text(row, "rationale")
        if status == STUDY_PRIOR or (response is None and status != Status.DECLINED and not rationale):
            return
        if not (expert := self.text(row, "expert")):
            raise sheet.complain(row, self.columns["expert"], "The expert is missing.")
        if response is not None and status not in (Status.DRAFT, Status.REVIEW):
            self._check(row, question, response)
        stated = response.quantiles if response else {}
        self.collector.answer(
            sheet.where(row),
            question,
            expert,
            self._round(row),
            draft=bool(stated) and (None in stated.values() or len(stated) < 2),
            response=response,
            declined=response is None and status == Status.DECLINED,
            rationale=rationale,
            accepted=detail.accepted if response == detail.response else None,
            time=self.text(row, "time") or None,
            basis=self._basis(row) if status == Status.REVIEW else question.basis,
        )

    def _round(self, row: int) -> int | None:
        if not self.stated(row, "round"):
            return self.round
        if not (match := _ROUND.fullmatch(self.text(row, "round"))):
            raise self.sheet.complain(row, self.columns["round"], "A round is a whole number.")
        return int(match[1])

    def _detail(self, row: int) -> Detail:
        text = self.text(row, "detail")
        try:
            return Detail.model_validate_json(text) if text.startswith("{") else _NO_DETAIL
        except ValidationError:
            raise self.sheet.complain(row, self.columns["detail"], "This cell is damaged.") from None

    def _response(
        self,
        row: int,
        question: Question,
        given: dict[float, float],
        asked: Sequence[float],
        held: Response | None,
    ) -> Response | None:
        """What the cells say. `held`, from our export, adds to them but never overrules them."""
        if self.has_probability(row):
            if given:
                raise self.sheet.complain(row, None, "This row has both a probability and quantiles.")
            cells = self.text(row, "probability"), self.text(row, "percentage")
            if (shared := self.forecasts.get(cells)) is None:
                shared = self.forecasts[cells] = EventProbability(probability=self._probability(row))
            unedited = held is not None and _close(held.chance, shared.probability)
            return held if unedited else shared
        limits = {
            field: self.sheet.limit(row, self.columns[field], self.collector.unit(question.name))
            for field in _PLAUSIBLE
            if field in self.columns
        }
        if held and held.quantiles:
            kept = [(p, x) for p, x in held.quantiles.items() if x is not None]
            plausible = dict(zip(_PLAUSIBLE, held.plausible, strict=True))
            shown = [*(number for pair in given.items() for number in pair), *limits.values()]
            original = [
                *(number for pair in kept for number in pair),
                *(plausible[one] for one in limits),
            ]
            if len(shown) == len(original) and all(map(_close, shown, original)):
                return held
        elif not given:
            return None if held and held.chance is not None else held
        if not given:
            return None
        values = [given.get(level) for level in asked]
        return self.sheet.made(row, Quantiles, probabilities=asked, values=values, **limits)

    def _probability(self, row: int) -> float | None:
        if self.stated(row, "probability"):
            return self.sheet.parsed(row, self.columns["probability"], parse_probability)
        percentage = self.sheet.number(row, self.columns["percentage"], "%")
        if percentage is None or not 0 <= percentage <= 100:
            raise self.sheet.complain(
                row, self.columns["percentage"], "A probability lies between 0% and 100%."
            )
        return float(f"{percentage / 100:.15g}")

    def _check(self, row: int, question: Question, response: Response) -> None:
        if not response.suits(question):
            raise self.sheet.complain(
                row, None, f"“{question.name}” is another kind of question in other rows."
            )
        levels = list(response.quantiles)
        if found := flaw(question, levels, list(response.quantiles.values())):
            level = levels[found[0]]
            column = next((column for column, one in self.levels.items() if one == level), None)
            raise self.sheet.complain(row, column, found[1])

    def _basis(self, row: int) -> Basis:
        fields: dict[str, Any] = {
            field: question_list.field_value(self.sheet, row, self.columns.get(field), field, "")
            for field in ("kind", "unit", "lower", "upper", *every_setting())
        }
        stated = {field: value for field, value in fields.items() if value is not None}
        return self.sheet.made(row, Basis, **question_list.with_settings(stated)[0])


_NO_DETAIL = Detail()
_PLAUSIBLE = ("plausible_lower", "plausible_upper")


def _close(one: float | None, other: float | None) -> bool:
    """Equal to the fifteen digits that a spreadsheet keeps."""
    return one is other if one is None or other is None else math.isclose(one, other, rel_tol=1e-14)
