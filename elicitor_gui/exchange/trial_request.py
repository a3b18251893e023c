"""A trial's rows as a command or a script asks for them. What the window would ask about is refused."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.layouts.trial_columns import OneMeans, TrialColumns, meaning_of_one
from elicitor_gui.exchange.trial_reading import TrialTable, trial_tables
from elicitor_gui.phrasing import a_few, listed
from elicitor_gui.study.durations import TIME_UNITS, TimeUnit
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.editing import free_name
from elicitor_gui.study.naming import unknown
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study, next_position
from elicitor_gui.study.survival import chains, editing
from elicitor_gui.study.survival.trial import Arm

ROLES = ("time", "event", "arm")


class AddedTrial(NamedTuple):
    edit: Edit
    question: Question
    unit: TimeUnit
    headings: dict[str, str]
    """Of the columns that were read, by role."""


@dataclass(frozen=True)
class TrialRequest:
    spelt: Callable[[str], str]
    """How the person would give one of these fields, for messages."""
    columns: Mapping[Any, str]
    options: Options
    unit: TimeUnit | None = None
    arm: str | None = None
    one_arm: bool = False
    one_means: OneMeans | None = None
    sheet: str | None = None

    def added(
        self, study: Study, source: Source, question: Question | None, at: float | None = None
    ) -> AddedTrial:
        """With no question, one is added about the time `at`."""
        table, settings = self._table(source), question and chains.settings_of(question)
        columns = self._columns(table, self.arm or (settings.arm if settings else None))
        unit = columns.unit or (settings.time_unit if settings else None)
        give_unit = f"Give {self.spelt('unit')}."
        if unit is None:
            raise InputError(
                f"{table.table.top.where()} does not say what unit its times are in. {give_unit}"
            )
        if unit not in TIME_UNITS:
            raise unknown("unit of time", unit, TIME_UNITS)
        arms = table.arms(columns._replace(unit=unit), self.options)
        asked = question or Question.make(
            name=free_name(study),
            position=next_position(study.questions),
            kind="survival",
            settings={"target_time": at, "time_unit": unit},
        )
        arm = self._arm(asked, arms) if question or self.arm else arms[0]
        if columns.unit is None and editing.passes_the_target(asked, arm):
            raise InputError(f"If the times are in {unit}, they go past the time asked about. {give_unit}")
        others = [] if self.arm else [one for one in arms if one is not arm]
        read = {
            role: table.headings[one] for role, one in zip(ROLES, columns[:3], strict=True) if one is not None
        }
        return AddedTrial(editing.add_trial(study, asked, arm, others), asked, unit, read)

    def _table(self, source: Source) -> TrialTable:
        tables = trial_tables(source)
        likely = [one for one in tables if one.recognised] or tables
        found = [one for one in tables if one.table.top.name == self.sheet] if self.sheet else likely
        if len(found) != 1:
            names = a_few([one.table.top.name for one in tables], 12)
            raise InputError(f"Give {self.spelt('sheet')} with one of: {names}.")
        return found[0]

    def _columns(self, table: TrialTable, arm: str | None) -> TrialColumns:
        headings, option = table.headings, self.spelt("columns")
        places = {text.casefold(): at for at, text in headings.items()}
        offered = a_few([f"“{text}”" for text in headings.values()], 20)
        chosen: dict[str, Any] = {
            role: places.get(text.strip().casefold()) for role, text in self.columns.items()
        }
        if None in chosen.values() or not chosen.keys() <= {*ROLES}:
            raise InputError(
                f"{option} takes time, event or arm, then =, then a heading. There are {offered}."
            )
        columns = table.guess(arm)._replace(**chosen)
        if columns.time is None or columns.event is None:
            role = "time" if columns.time is None else "event"
            raise InputError(
                f"{table.table.top.where()}: Which column holds each patient's {role}? "
                f"Give {option} {role}=HEADING. There are {offered}."
            )
        return columns._replace(
            unit=self.unit or table.unit_of(columns.time),
            arm=None if self.one_arm else columns.arm,
            one_arm=self.one_arm,
            one_means=self.one_means or meaning_of_one(headings[columns.event]),
        )

    def _arm(self, question: Question, arms: list[Arm]) -> Arm:
        if self.arm:
            arm = next((one for one in arms if one.name.casefold() == self.arm.casefold()), None)
        else:
            arm = editing.own_arm(question, arms)
        if arm is None and not arms[0].name:
            raise InputError(
                f"No column of arms was found. Give {self.spelt('columns')} arm=HEADING, "
                f"or leave out {self.spelt('arm')}."
            )
        if arm is None:
            titles = listed((one.title for one in arms), "or")
            raise InputError(f"Which arm is “{question.name}” about? Give {self.spelt('arm')} with {titles}.")
        return arm
