"""A trial's patients, arm by arm, from a table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import median

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options, Problems, Unreadable, option
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.layouts.trial_columns import (
    TrialColumns,
    guessed_columns,
    has_died,
    is_flag,
    may_be_weights,
    names_patients,
    names_units,
    trial_header,
    unit_in,
)
from elicitor_gui.exchange.tables import FoundTable, tables_in
from elicitor_gui.phrasing import listed
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.durations import TimeUnit
from elicitor_gui.study.records.trial_rows import MOST_PATIENTS
from elicitor_gui.study.survival.trial import Arm

MOST_ARMS, _MOST_QUERIED = 20, 5
_LIGHTEST_PATIENTS = 20
"""A column headed “weight” whose values are typically above this holds kilograms or pounds."""


@dataclass(frozen=True)
class TrialTable:
    table: FoundTable
    header: int
    recognised: bool

    @property
    def headings(self) -> dict[int, str]:
        return {at: self.table.top.text(self.header, at) for at in self.table.top.head[self.header]}

    def guess(self, arm: str | None = None) -> TrialColumns:
        """A column that holds the name of the `arm` is the arms', whatever its heading."""
        found, head = guessed_columns(self.headings), self.table.top.head
        cells = (cell for row, held in head.items() if row > self.header for cell in held.items())
        named = (at for at, text in cells if arm and text == arm.casefold() and at not in found[:2])
        arms = next(named, None) if found.arm is None else found.arm
        return found._replace(arm=arms, unit=self.unit_of(found.time))

    def unit_of(self, time: int | None) -> TimeUnit | None:
        """As the heading of the times says, or else a column of units."""
        head, headings = self.table.top.head, self.headings
        units = [at for at, text in headings.items() if names_units(text)]
        cells = (held.get(at, "") for row, held in head.items() if row > self.header for at in units)
        heading = "" if time is None else headings.get(time, "")
        return next(filter(None, map(unit_in, (heading, *cells))), None)

    def arms(self, columns: TrialColumns, options: Options, progress: Progress = unwatched) -> list[Arm]:
        """In the order in which they first appear. With no column of arms there is one, with no name."""
        top = self.table.top
        if columns.time is None or columns.event is None or columns.unit is None:
            raise InputError("Choose the column of times, their unit, and the column of events.")
        if columns.time in (columns.event, columns.arm) or columns.event == columns.arm:
            raise InputError("Times, events and arms each need a column of their own.")
        if len(self.table.rows) - self.header - 1 > MOST_PATIENTS:
            raise InputError(
                f"{top.where()} has more than {MOST_PATIENTS:,} rows, the most that a trial can."
            )
        sheet = replace(
            top, rows=self.table.rows, options=options, problems=Problems(), numeric=(columns.time,)
        )
        sheet.progress = progress
        with suppress(Unreadable):
            self.table.unseen.settle(sheet, self.header, [at for at in columns[:3] if at is not None])
            reader = _Reader(sheet, self.header, columns)
            reader.check_as_a_whole()
            sheet.problems.raise_if_any()
            arms = reader.arms()
        if sheet.problems:
            raise Unreadable(sheet.problems)
        if not arms:
            raise InputError(f"{top.where()} has no patients under its headings.")
        return arms


def trial_tables(source: Source) -> list[TrialTable]:
    """Each sheet with two columns or more; those that are plainly a trial's come first."""
    found = []
    for table in tables_in(source):
        head, header = table.top.head, trial_header(table.top)
        widest = max(head, key=lambda row: len(head[row]), default=None)
        if widest is not None and len(head[widest]) > 1:
            found.append(TrialTable(table, widest if header is None else header, header is not None))
    if not found:
        raise InputError(f"{source.name} has no table with a column of times and a column of events.")
    return sorted(found, key=lambda one: not one.recognised)


class _Reader:
    def __init__(self, sheet: Sheet, header: int, columns: TrialColumns) -> None:
        self.sheet, self.header, self.columns = sheet, header, columns
        self.rows = list(sheet.body(header))
        # A note under the table is no patient.
        while self.rows and len(filled := sheet.filled(self.rows[-1])) == 1 and self._is_note(filled[0]):
            self.rows.pop()

    def _is_note(self, column: int) -> bool:
        return len(self.sheet.text(self.rows[-1], column).split()) > 2

    def _cells(self, column: int | None) -> Iterator[tuple[int, str]]:
        return ((row, self.sheet.text(row, column)) for row in self.rows)

    def check_as_a_whole(self) -> None:
        """Faults of a whole column, each of which is said once."""
        sheet, columns = self.sheet, self.columns
        if has_died(sheet.text(self.header, columns.event), "died") is not None and self._is_a_number():
            sheet.complain(self.header, None, "This is a patient. Put a row of headings above the patients.")
        codes = {text: row for row, text in reversed([*self._cells(columns.event)])}
        if "2" in codes and codes.keys() <= {"1", "2"}:
            sheet.complain(
                codes["2"],
                columns.event,
                "The events are coded 1 and 2, and either could be a death. "
                "Write 1 for a death and 0 for a censored time.",
            )
        elif columns.one_means is None and any(map(is_flag, codes)):
            sheet.complain(
                self.header,
                columns.event,
                f"Under “{sheet.text(self.header, columns.event)}”, a 1 could be a death or a censored time. "
                "Say which.",
                remedy="Give --one-means died or --one-means censored.",
            )
        for at, heading in sheet.head[self.header].items():
            if at not in columns[:3] and may_be_weights(heading):
                self._refuse_weights(at)
            if names_units(heading):
                self._refuse_mixed_units(at)
            if at not in columns[:3] and names_patients(heading):
                self._refuse_repeats(at)
            if columns.arm is None and not columns.one_arm and at not in columns[:2] and not sheet.problems:
                self._query_groups(at)

    def _query_groups(self, column: int) -> None:
        """Two arms that were taken for one would give a curve for neither."""
        groups = sorted({text.casefold() for _, text in self._cells(column) if text})
        if 1 < len(groups) <= min(_MOST_QUERIED, len(self.rows) // 4):
            heading = self.sheet.text(self.header, column)
            self.sheet.complain(
                self.header,
                column,
                f"“{heading}” puts the patients in {len(groups)} groups. Say whether those are the arms.",
                remedy=f"Give {option('column', 'arm', heading)} or --one-arm.",
            )

    def _is_a_number(self) -> bool:
        return self.sheet.text(self.header, self.columns.time)[:1].isdigit()

    def _refuse_weights(self, column: int) -> None:
        weights = {}
        for row, text in self._cells(column):
            with suppress(ValueError):
                weights[row] = float(text.replace(",", "."))
        heading = self.sheet.text(self.header, column)
        if (first := next((row for row, weight in weights.items() if weight != 1), None)) is None:
            return
        if heading.casefold() not in ("weight", "wt") or median(weights.values()) < _LIGHTEST_PATIENTS:
            self.sheet.complain(
                first,
                column,
                f"“{heading}” looks like case weights, which cannot be used: each row must be one patient. "
                "If it is something else, rename the column.",
            )

    def _refuse_mixed_units(self, column: int) -> None:
        firsts = {text: row for row, text in reversed([*self._cells(column)])}
        if len(rows := {unit: row for text, row in firsts.items() if (unit := unit_in(text))}) > 1:
            message = f"The times are in {listed(sorted(rows))}. Give them all in one unit."
            self.sheet.complain(max(rows.values()), column, message)

    def _refuse_repeats(self, column: int) -> None:
        first: dict[tuple[str, str], int] = {}
        for row, text in self._cells(column):
            if (
                text
                and (held := first.setdefault((text, self.sheet.text(row, self.columns.arm)), row)) != row
            ):
                message = f"This patient is also in row {held + 1}. Keep one row for each, of one endpoint."
                self.sheet.complain(row, column, message)
                return

    def arms(self) -> list[Arm]:
        assert self.columns.unit is not None
        names: dict[str, str] = {}
        times: dict[tuple[str, bool], list[float]] = {}
        for done, row in enumerate(self.rows):
            if not done % 2000:
                self.sheet.progress(done / len(self.rows))
            with suppress(BadCell):
                time, died, arm = self._time(row), self._died(row), self._arm(row)
                times.setdefault((names.setdefault(arm.casefold(), arm), died), []).append(time)
            if len(names) > MOST_ARMS:
                message = f"This column names more than {MOST_ARMS} arms. Is it the right one?"
                self.sheet.complain(row, self.columns.arm, message)
                break
        return [
            Arm(
                name,
                self.columns.unit,
                *(tuple(sorted(times.get((name, died), ()))) for died in (True, False)),
            )
            for name in names.values()
        ]

    def _time(self, row: int) -> float:
        column = self.columns.time
        time = self.sheet.number(row, column, self.columns.unit or "")
        if time is None:
            raise self.sheet.complain(row, column, "The time is missing.")
        if time <= 0:
            raise self.sheet.complain(row, column, f"A time must be above 0, not {time:g}.")
        return time

    def _died(self, row: int) -> bool:
        column = self.columns.event
        died = has_died(text := self.sheet.text(row, column), self.columns.one_means)
        if died is None:
            fault = "The event is missing." if not text else f"“{text[:40]}” is not an event code."
            codes = "0 for a death and 1" if self.columns.one_means == "censored" else "1 for a death and 0"
            raise self.sheet.complain(row, column, f"{fault} Write {codes} for a censored time.")
        return died

    def _arm(self, row: int) -> str:
        column = self.columns.arm
        name = " ".join(self.sheet.text(row, column).split())[:200]
        if column is not None and name.casefold() != "none" and self.sheet.is_blank(row, column):
            raise self.sheet.complain(row, column, "The arm is missing.")
        return name
