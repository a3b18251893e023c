"""Reading a table by its plan."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from elicitor_gui.exchange.cells.rounds import named_round, round_of_cell
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.columns import STUDY_PRIOR, Detail
from elicitor_gui.exchange.layouts import per_cent, question_list
from elicitor_gui.exchange.layouts.collector import Collector, asked_levels
from elicitor_gui.exchange.mapping.choices import ABOVE
from elicitor_gui.exchange.mapping.plan import Plan
from elicitor_gui.exchange.mapping.repeats import standing_rows
from elicitor_gui.exchange.mapping.reshape import Reshaped, reshaped
from elicitor_gui.exchange.mapping.responses import Responses, Values
from elicitor_gui.exchange.mapping.roles import is_answer
from elicitor_gui.exchange.mapping.rows import rows_of
from elicitor_gui.exchange.mapping.statuses import statuses_of
from elicitor_gui.notes import Note, hint
from elicitor_gui.phrasing import a_few, counted
from elicitor_gui.study.judging.answers import problem
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.kinds import every_setting
from elicitor_gui.study.kinds.lump import lump_of, otherwise
from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.methods import recast
from elicitor_gui.study.records.answer import Attempt
from elicitor_gui.study.records.question import Basis, Question
from elicitor_gui.study.rules import require_within_limits

_FIELDS = {"true value": "truth", "outcome": "truth", "conditional on": "parent", "common family": "family"}
_NUMERIC = ("lower", "upper", "true value", "from", "to")
_CURRENCY = re.compile("[$£€¥₹]")
_NO_DETAIL = Detail()


def read_table(plan: Plan, sheet: Sheet, collector: Collector) -> None:
    notes = collector.notes
    notes += plan.notes
    sheet.numeric = [one.index for one in plan.columns if is_answer(one.role) or one.role in _NUMERIC]
    experts = [one.index for one in plan.with_role("expert")]
    text = replace(sheet).text  # A copy, since a sheet that refers to itself outlives its reading.
    sheet.person = lambda row, _: tuple(text(row, at) for at in experts)
    table = reshaped(plan, sheet, rows_of(plan, sheet, notes))
    table.numeric = [at for role, at in table.columns.items() if is_answer(role) or role in _NUMERIC]
    statuses = statuses_of(plan, table, notes)
    rows = standing_rows(plan, sheet, table, list(statuses), notes)
    responses = Responses(sheet, table, plan.blanks)
    table.alike = list(responses.columns.values())
    stated = not plan.has_answers or plan.has("round")
    round = sheet.options.round if stated else named_round(sheet) or plan.round
    collector.is_export |= plan.header.is_export
    _AnswerReader(table, collector, responses, statuses, round).read(rows, "outcome" in table.columns)
    _note_unread(plan, collector)


def _note_unread(plan: Plan, collector: Collector) -> None:
    where = plan.sheet.where()
    for role, value in plan.mapping.fill:
        if value != ABOVE and plan.with_role(role):
            text = f"{where}: “{value}” is filled in only where the table gives no {role}."
            collector.notes.append(hint("filled_in", text))
    if unknown := [one for one in plan.unread if not plan.is_housekeeping(one)]:
        text = f"{where}: not read, as the heading is not known: {a_few(plan.named(unknown), 12)}."
        collector.notes.append(Note("unknown_heading", text))
    if usual := [one for one in plan.unread if plan.is_housekeeping(one)]:
        text = f"{where}: not read, as no part of an answer: {a_few(plan.named(usual), 20)}."
        collector.notes.append(hint("unknown_heading", text))


@dataclass
class _AnswerReader:
    table: Reshaped
    collector: Collector
    responses: Responses
    statuses: Mapping[int, str]
    round: int | None
    """Of the rows that state none."""
    unsure: dict[str, None] = field(default_factory=dict)
    set_aside: int = 0

    def read(self, rows: Sequence[int], outcomes: bool) -> None:
        table, collector = self.table, self.collector
        groups = self._by_question(rows)
        # An answer that awaits review shows the unit and limits that it was given in, not the question's.
        current = {
            name: [row for row in group if self.statuses[row] != Status.REVIEW] or group
            for name, group in groups.items()
        }
        quantities = self.responses.columns or table.bins
        chances = outcomes or any(role.startswith("probability") for role in table.columns)
        events = {
            name
            for name, group in groups.items()
            if (chances and not quantities) or (chances and any(map(self.responses.has_probability, group)))
        }
        self._take_currencies(groups)
        fields = {_FIELDS.get(role, role.replace(" ", "_")): at for role, at in table.columns.items()}
        question_list.read_questions(table, current, fields, collector, events)
        for row in sorted(rows, key=lambda row: table.origins[row][0]):
            if name := table.of(row, "expert"):
                own = {"id": table.of(row, "expert id")} if table.states(row, "expert id") else {}
                collector.expert(table.where(row, table.columns["expert"]), name, **own)
        for done, (name, group) in enumerate(groups.items()):
            table.progress(0.4 + 0.6 * done / len(groups))
            self._question(name, group)
        self._note()

    def _by_question(self, rows: Sequence[int]) -> dict[str, list[int]]:
        groups: dict[str, list[int]] = {}
        for row in rows:
            if name := self.table.of(row, "question"):
                groups.setdefault(name, []).append(row)
            elif self.collector.is_summary(expert := self.table.of(row, "expert")):
                self.collector.expert(self.table.where(row), expert)  # Which notes that it is left out.
            else:
                remedy = "If an empty cell means the same as the one above, give --fill question=@above."
                self.table.complain(
                    row, self.table.columns["question"], "The question is missing.", remedy=remedy
                )
        require_within_limits(questions=len(groups), answers=len(rows))
        if (
            len(groups) > 1
            and self.collector.is_summary(last := next(reversed(groups)))
            and not self.collector.is_export
        ):
            text = (
                f"{self.table.where(groups[last][0])}: “{last}” is read as a question, though it may be a "
                "summary."
            )
            self.collector.notes.append(Note("summary_question", text))
        return groups

    def _take_currencies(self, groups: Mapping[str, list[int]]) -> None:
        """A sign before the amounts is their unit."""
        table = self.table
        for name, group in groups.items():
            cells = (table.rows[row][at] for row in group for at in self.responses.columns.values())
            signs = set(_CURRENCY.findall("".join(cell for cell in cells if isinstance(cell, str))))
            if (
                len(signs) == 1
                and not self.collector.unit(name)
                and not any(table.of(row, "unit") for row in group)
            ):
                self.collector.question(table.where(group[0]), name, unit=signs.pop())

    def _question(self, name: str, rows: list[int]) -> None:
        table, collector, responses = self.table, self.collector, self.responses
        unit = collector.unit(name)
        stated: dict[int, Values] = {}
        for row in rows:
            with suppress(BadCell):
                unread = self.statuses[row] == Status.DECLINED or collector.is_summary(
                    table.of(row, "expert")
                )
                stated[row] = {} if unread else responses.values(row, unit)
        if name not in collector.questions:
            return
        self._refuse_mixed_per_cent(name, stated)
        levels = {row: tuple(responses.quantiles(values)) for row, values in stated.items()}
        patterns = Counter(pattern for pattern in levels.values() if len(pattern) > 1)
        asking: dict[str, Any] = {}
        if patterns:
            usual = max(patterns, key=lambda pattern: (patterns[pattern], len(pattern), pattern))
            asking["levels"] = asked_levels(usual)
        elif any(row in table.bins for row in rows):
            asking["method"] = "roulette"
        elif "best" in table.columns or any(map(responses.is_four_point, stated.values())):
            asking["method"] = responses.range_method
        if asking and collector.questions[name].traits.one_value:
            collector.question(table.where(rows[0]), name, **asking)
        # An answer stands at its own levels, unless it has only two, leaves one side open, and others go on.
        fullest = sorted(patterns, key=len, reverse=True)[:20]
        for row, given in levels.items():
            stands = len(given) > 2 or min(given, default=1) < 0.5 < max(given, default=0)
            whole = (pattern for pattern in fullest if not stands and set(given) <= set(pattern))
            asked = next(whole, given if len(given) > 1 else tuple(responses.levels.values()))
            if len(asked) == 1:
                asked = tuple(sorted({*asked, *QUARTILES}))
            with suppress(BadCell):
                self._answer(row, collector.questions[name], unit, stated[row], asked)

    def _refuse_mixed_per_cent(self, name: str, stated: Mapping[int, Values]) -> None:
        columns = self.table.columns
        cells = {
            (row, columns[role]): value for row, values in stated.items() for role, value in values.items()
        }
        if cells and (truth := self.collector.questions[name].truth) is not None:
            cells |= {
                (row, columns["true value"]): truth for row in stated if self.table.states(row, "true value")
            }
        per_cent.refuse_mixed(self.table, self.collector, name, cells)

    def _answer(
        self, row: int, question: Question, unit: str, values: Values, asked: Sequence[float]
    ) -> None:
        table, status, expert = self.table, self.statuses[row], self.table.of(row, "expert")
        if status == STUDY_PRIOR or self.collector.is_summary(expert):
            return
        detail, declined = self._detail(row), status == Status.DECLINED
        lump, response = lump_of(question), None
        if lump and not declined and self.responses.has_probability(row):
            response = self.responses.with_lump(row, question, unit, values, asked)
        elif not declined:
            response = self.responses.response(row, unit, values, asked, detail.response)
        if response is not None and response is not detail.response and status != Status.REVIEW:
            response = recast(response, question)
        rationale = table.of(row, "rationale")
        if response is None and not declined and not rationale:
            return
        if not expert:
            remedy = "If an empty cell means the same as the one above, give --fill expert=@above."
            raise table.complain(row, table.columns["expert"], "The expert is missing.", remedy=remedy)
        own_basis = status == Status.REVIEW and self.collector.is_export
        basis = self._basis(row) if own_basis else question.basis
        if status == Status.REVIEW and self.collector.is_export and basis == question.basis:
            basis = basis.but(meaning="earlier")  # Only a rewording leaves every cell of the basis as it was.
        fields: dict[str, Any] = {"response": response, "basis": basis}
        if wording := table.of(row, "wording seen"):
            seen = question.as_seen.but(meaning=basis.meaning, wording=wording)
            fields["seen"] = [seen]
        draft = False
        if response is not None and status in (Status.DRAFT, Status.REVIEW):
            draft = status == Status.DRAFT and bool(values)
            if not own_basis and not problem(question, response):
                # Whole numbers would count, whatever they were called.
                fields |= {"response": None, "attempts": [Attempt(response=response, basis=basis)]}
                draft, self.set_aside = False, self.set_aside + 1
        elif response is not None:
            if lump and not response.suits(question):
                message = (
                    f"“{question.name}” first asks for {lump.title.lower()}. Give that in a column headed "
                    "“probability”, beside values that suppose it is ruled out."
                )
                raise table.complain(row, None, message)
            if not response.suits(question):
                raise table.complain(
                    row, None, f"“{question.name}” is another kind of question in other rows."
                )
            if values:
                draft = self.responses.is_crossed(row, otherwise(question), values)
                draft = draft or self._is_short(question, response.otherwise)
            else:
                draft = set(response.quantiles.values()) == {None}
        self.collector.answer(
            table.where(row),
            question,
            expert,
            self._round(row),
            draft=draft,
            declined=declined,
            rationale=rationale,
            accepted=detail.accepted if fields["response"] == detail.response else None,
            time=table.of(row, "answered at") or None,
            **fields,
        )

    def _is_short(self, question: Question, response: Any) -> bool:
        """Whether it lacks something that a prior needs."""
        if question.traits.values.whole:
            return bool(problem(otherwise(question), response))
        if stated := response.quantiles:
            return None in stated.values() or len(stated) < 2
        if self.responses.has_modes:
            return bool(problem(question, response))
        if not hasattr(response, "confidence"):
            return False
        if response.confidence is None and None not in (response.lowest, response.highest):
            self.unsure[f"“{question.name}”"] = None
        return (
            None in response.given_values() or not response.confidence or response.lowest == response.highest
        )

    def _round(self, row: int) -> int | None:
        if not self.table.states(row, "round"):
            return self.round
        if (number := round_of_cell(self.table.of(row, "round"))) is None:
            raise self.table.complain(row, self.table.columns["round"], "A round is a whole number.")
        return number

    def _detail(self, row: int) -> Detail:
        text = self.table.of(row, "record")
        try:
            return Detail.model_validate_json(text) if text.startswith("{") else _NO_DETAIL
        except ValidationError:
            raise self.table.complain(row, self.table.columns["record"], "This cell is damaged.") from None

    def _basis(self, row: int) -> Basis:
        fields: dict[str, Any] = {
            name: question_list.field_value(
                self.table, row, self.table.columns.get(name.replace("_", " ")), name, ""
            )
            for name in ("kind", "unit", "lower", "upper", *every_setting())
        }
        stated = {name: value for name, value in fields.items() if value is not None}
        return self.table.made(row, Basis, **question_list.with_settings(stated)[0])

    def _note(self) -> None:
        where, notes = self.table.where(), self.collector.notes
        if "low" in self.table.columns and (self.unsure or "confidence" not in self.table.columns):
            self.collector.asks.add("confidence")
        if self.unsure:
            notes.append(
                Note(
                    "no_confidence",
                    f"{where}: without a confidence, {a_few(list(self.unsure), 6)} can give no prior.",
                )
            )
        if self.responses.range_method == "three_point":
            text = (
                f"{where}: read as least, likeliest and most, with nothing beyond the ends held possible. "
                "If the experts were less than certain of their ranges, give the confidence."
            )
            notes.append(hint("three_point", text))
        if self.set_aside:
            text = (
                f"{where}: {counted(self.set_aside, 'answer')} marked as unfinished will not count, but "
                "can be seen as earlier attempts."
            )
            notes.append(Note("not_counted", text))
