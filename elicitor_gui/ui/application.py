"""Starting the desktop program."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from elicitor_gui.disk.drafts import sweep
from elicitor_gui.errors import ElicitorError
from elicitor_gui.folders import turns_folder
from elicitor_gui.plots.teardown import tear_down
from elicitor_gui.ui.failures import report_failures
from elicitor_gui.ui.preferences import preferences
from elicitor_gui.ui.style import apply_style
from elicitor_gui.ui.warming import FOR_OPENING, warming
from elicitor_gui.ui.widgets.unsent import is_typing
from elicitor_gui.ui.window import MainWindow

_REST_MS = 60


class Application(QApplication):
    def event(self, event: QEvent) -> bool:
        """On macOS a double-clicked file comes as an event. It must not end an expert's turn or a dialog."""
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        for window in self.topLevelWidgets():
            if isinstance(window, MainWindow) and window.guest is None and not self.activeModalWidget():
                window.projects.open(Path(event.file()))
        return True


def run(project: Path | None) -> int:
    application = start_application()
    window = MainWindow()
    report_failures(window)
    roomy = window.screen().availableGeometry().height() >= window.height() + 60
    window.setWindowState(Qt.WindowState.WindowNoState if roomy else Qt.WindowState.WindowMaximized)
    sweep()
    project, loading = project or _left_in_turn(), warming()
    if project is not None:
        all(warming(FOR_OPENING))
        # The start page is seen only if the project is slow to open, or fails to.
        window.projects.open(project)
    QTimer.singleShot(400 if project else 0, window, window.show)
    idle = QTimer(window, interval=1000 if project else _REST_MS)
    idle.timeout.connect(lambda: idle.setInterval(_prepare(window, loading)))
    idle.start()
    return application.exec()


def _left_in_turn() -> Path | None:
    if not any(turns_folder().glob("*")):
        return None
    from elicitor_gui.store.turns import project_in_turn

    return project_in_turn()


def _prepare(window: MainWindow, loading: Iterator[bool]) -> int:
    """Load the rest, and then build the other tabs, while nobody drags or types, so that no click waits.

    Returns the milliseconds until the next step.
    """
    if QApplication.mouseButtons() or is_typing():
        return _REST_MS
    # Two threads that import one package at once can each be given half of it.
    if not window.task.busy and next(loading, False):
        return 1
    if window.workspace is not None and window.guest is None:
        next(window.workspace.idle_work, None)
    return _REST_MS


def start_application() -> QApplication:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise ElicitorError(
            "There is no display to open a window on. For the commands, run 'elicitor --help'."
        )
    qInstallMessageHandler(_leave_if_fatal)
    application = Application(["elicitor", "-style", "Fusion"])  # Quicker than `setStyle`.
    atexit.register(tear_down, application)
    qInstallMessageHandler(None)
    application.setApplicationName("Elicitor")
    application.setDesktopFileName("elicitor")
    apply_style(str(preferences().value("appearance", "system")))
    # Python collects garbage on whichever thread is running, and a widget freed in a worker crashes Qt.
    gc.disable()
    collector = QTimer(application, interval=500)
    collector.timeout.connect(_collect)
    collector.start()
    # A busy worker would otherwise hold the interpreter for 5 ms each time the GUI thread needs it.
    sys.setswitchinterval(0.0005)
    return application


def _collect() -> None:
    young, middle, old = gc.get_count()
    # A full collection can be felt, so it waits, within reason, until the user is in another program.
    away = QApplication.applicationState() != Qt.ApplicationState.ApplicationActive
    if old >= (3 if away else 100):
        gc.collect()
    elif young > 2000:
        gc.collect(1 if middle >= 10 else 0)


def _leave_if_fatal(kind: QtMsgType, _: object, message: str) -> None:
    """Qt aborts when it cannot reach the display; say why and leave instead."""
    print(f"elicitor: {message.strip()}", file=sys.stderr, flush=True)
    if kind == QtMsgType.QtFatalMsg:
        os._exit(2)
