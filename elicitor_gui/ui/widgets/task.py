"""Long work off the GUI thread, with progress and Cancel."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from typing import Any, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from elicitor_gui.errors import ElicitorError
from elicitor_gui.progress import Cancelled, Progress
from elicitor_gui.translation import tr
from elicitor_gui.ui.widgets.basics import Label, button, row

T = TypeVar("T")

# Work that is over sooner than this never shows a bar, so nothing flickers.
_QUIET_SECONDS = 0.15


class _Run:
    """All that the worker thread touches. It holds no widget, and the GUI thread looks at it on a timer."""

    def __init__(self, work: Callable[[Progress], Any]) -> None:
        self.fraction, self.cancelled, self.started = 0.0, False, time.monotonic()
        self.outcome: Future[Any] = Future()
        # The context holds the language.
        threading.Thread(target=copy_context().run, args=(self._work, work), name="elicitor-task").start()

    def _work(self, work: Callable[[Progress], Any]) -> None:
        try:
            self.outcome.set_result(work(self._report))
        except Exception as error:
            self.outcome.set_exception(error)

    def _report(self, fraction: float) -> None:
        if self.cancelled or not threading.main_thread().is_alive():
            raise Cancelled
        self.fraction = fraction


class TaskBar(QWidget):
    """Runs one piece of work at a time, and is hidden meanwhile if it is brief. Another drops the last."""

    displaced = Signal(str)
    """The label of work that was dropped because other work began."""

    def __init__(self) -> None:
        super().__init__()
        self._label, self._bar = Label(role="muted", wrap=False), QProgressBar(textVisible=False)
        self.cancel_button = button(tr("Cancel"), self.cancel)
        self.setLayout(row(self._label, (self._bar, 1), self.cancel_button))
        runs: list[_Run] = []
        self._runs = runs
        self._done: Callable[[Any], Any] = print
        self._failed: Callable[[str], Any] | None = None
        self._timer = QTimer(self, interval=5)
        self._timer.timeout.connect(self._look)
        self.destroyed.connect(lambda: _abandon(runs))
        self.hide()

    @property
    def busy(self) -> bool:
        return bool(self._runs)

    def run(
        self,
        label: str,
        work: Callable[[Progress], T],
        done: Callable[[T], Any],
        failed: Callable[[str], Any] | None = None,
    ) -> None:
        """`work` must touch no widget. `done` and `failed` run on the GUI thread.

        `failed` gets the message of a refusal, or an empty one after Cancel. Any other error, and a refusal
        with no `failed`, is raised on the GUI thread, where the window reports it.
        """
        if self.busy:
            self.displaced.emit(self._label.text())
        _abandon(self._runs)
        self._label.setText(label)
        self._done, self._failed = done, failed
        self._runs.append(_Run(work))
        self._timer.start()

    def cancel(self) -> None:
        was_busy = self.busy
        self.drop()
        if was_busy and self._failed:
            self._failed("")

    def drop(self) -> None:
        """Stop any work without a word to anyone."""
        _abandon(self._runs)
        self._timer.stop()
        self.hide()

    def _look(self) -> None:
        (run,) = self._runs
        if not run.outcome.done():
            self._bar.setRange(0, 1000 if run.fraction else 0)
            self._bar.setValue(int(1000 * run.fraction))
            if time.monotonic() - run.started > _QUIET_SECONDS:
                self.show()
            return
        self.drop()
        error = run.outcome.exception()
        if isinstance(error, ElicitorError) and self._failed:
            self._failed(str(error))
        else:
            self._done(run.outcome.result())


def _abandon(runs: list[_Run]) -> None:
    while runs:
        runs.pop().cancelled = True
