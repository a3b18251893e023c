"""Taking a comparison, or one posterior, out of the program. It is always that of the actual data."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPushButton

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.writing import csv_bytes, csv_text, xlsx_bytes
from elicitor_gui.exchange.code import TARGETS, write_prior
from elicitor_gui.exchange.files import write_file
from elicitor_gui.study.priors.observing import describe
from elicitor_gui.study.priors.sensitivity import Comparison
from elicitor_gui.study.priors.sensitivity_table import table
from elicitor_gui.study.result_table import Cell
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.dialogs import file_to_save


class ComparisonExport(QPushButton):
    def __init__(self, session: Session, current: Callable[[], tuple[Comparison | None, int]]) -> None:
        """`current` gives the comparison and its chosen row."""
        super().__init__("Export")
        self._session, self._current = session, current
        menu = QMenu(self)
        menu.addAction("Copy the table", self.copy_table)
        menu.addAction("Save the table…", self.save_table)
        menu.addSeparator()
        for key, target in TARGETS.items():
            menu.addAction(f"Copy the chosen posterior for {target.title}", partial(self.copy_code, key))
        self.setMenu(menu)

    def copy_table(self) -> None:
        with self._session.reporting():
            QGuiApplication.clipboard().setText(csv_text(self._rows(), "\t"))
            self._session.tell("The table was copied.")

    def save_table(self) -> None:
        with self._session.reporting():
            rows, kinds = self._rows(), {"Excel workbook": ".xlsx", "CSV": ".csv"}
            if path := file_to_save(self, "Save the posteriors", "Posteriors", kinds):
                write_file(
                    path,
                    csv_bytes(rows) if path.suffix.lower() == ".csv" else xlsx_bytes({"Posteriors": rows}),
                )
                self._session.tell(f"The table was saved as {path.name}.")

    def copy_code(self, target: str) -> None:
        with self._session.reporting():
            comparison = self._comparison()
            outcome = comparison.outcomes[self._current()[1]]
            if comparison.planned:
                raise InputError(
                    "There are no data yet, and so no posterior. Priors are exported under Results."
                )
            if outcome.whole is None:
                raise InputError(outcome.problem)
            note = (
                f"This is the posterior under “{outcome.contender.label}”. It already includes these data, "
                f"so do not add them again. {describe(comparison.sample)}."
            )
            code = write_prior(outcome.whole, target, comparison.question.name, note)
            QGuiApplication.clipboard().setText(code)
            self._session.tell(f"The posterior under “{outcome.contender.label}” was copied.")

    def _comparison(self) -> Comparison:
        if (comparison := self._current()[0]) is None:
            raise InputError("The comparison is still being worked out.")
        return comparison

    def _rows(self) -> list[list[Cell]]:
        made = table(self._comparison())
        notes: list[list[Cell]] = [[note] for note in made.notes]
        return [*made.grid(), [], *notes]
