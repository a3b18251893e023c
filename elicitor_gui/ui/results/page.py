"""The base of the pages about one record."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from elicitor_gui.progress import Progress
from elicitor_gui.study.listing import ListedRecord
from elicitor_gui.study.study import Study
from elicitor_gui.ui.widgets.task import TaskBar


class RecordPage(QWidget):
    """It works off the GUI thread. The last record stays in view only for the blink that avoids a flicker."""

    doing = "Fitting"

    def __init__(self) -> None:
        super().__init__()
        self.task = TaskBar()
        self._subject: tuple[Study, ListedRecord] | None = None
        self._blink = QTimer(self, singleShot=True, interval=100)
        self._blink.timeout.connect(self._clear_if_slow)

    def show_record(self, study: Study, entry: ListedRecord) -> None:
        if self._subject != (study, entry):
            self._subject = study, entry
            self.restart()

    def restart(self) -> None:
        if self._subject is not None:
            self._blink.start()
            self.task.run(self.doing, self.work(*self._subject), self.draw, self._failed)

    def work(self, study: Study, entry: ListedRecord) -> Callable[[Progress], Any]:
        """The job for the worker, which must touch no widget."""
        raise NotImplementedError

    def draw(self, result: Any) -> None:
        raise NotImplementedError

    def draw_message(self, message: str) -> None:
        """Show only this, in place of a result."""
        raise NotImplementedError

    def _clear_if_slow(self) -> None:
        if self.task.busy:
            self.draw_message("")

    def _failed(self, problem: str) -> None:
        self.draw_message(problem or "Cancelled.")
