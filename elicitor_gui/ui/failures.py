"""The one place where exceptions become messages, and the log that can be sent to the developers."""

import platform
import sys
import threading
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePath
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from elicitor_gui.disk.writing import write_files
from elicitor_gui.errors import ElicitorError
from elicitor_gui.folders import data_folder
from elicitor_gui.ui.widgets.dialogs import file_to_save
from elicitor_gui.version import __version__

if TYPE_CHECKING:
    from elicitor_gui.ui.window import MainWindow

_LOG, _LOG_CHARACTERS = "errors.log", 200_000


def report_failures(window: "MainWindow") -> None:
    """From now on an exception in a slot or a worker becomes a message, and the window carries on."""

    def hook(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        if isinstance(error, ElicitorError):
            message = str(error)
        elif isinstance(error, OSError) and error.strerror:
            message = f"{error.filename or 'A file'}: {error.strerror}."
        else:
            log_failure(error)
            message = (
                f"Something went wrong inside Elicitor ({kind.__name__}). Everything saved is safe. "
                "Help › Save the Error Log gives a file to send us, with no names or answers in it."
            )
        if threading.current_thread() is threading.main_thread():
            # Not from here: the error may have come from a paint event, where widgets must not change.
            QTimer.singleShot(0, window, lambda: window.complain(message))

    sys.excepthook = hook


def log_failure(error: BaseException) -> None:
    """Record where it happened. An exception's own text may quote an answer or a name, so it is left out."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    lines = [f"{now} Elicitor {__version__}, Python {platform.python_version()}, {platform.system()}"]
    for frame in traceback.extract_tb(error.__traceback__):
        lines.append(f"  {'/'.join(PurePath(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}")
    lines.append(f"{type(error).__name__}\n\n")
    with suppress(OSError, ElicitorError):
        data_folder().mkdir(parents=True, exist_ok=True)
        log = data_folder() / _LOG
        write_files({log: (_logged() + "\n".join(lines))[-_LOG_CHARACTERS:].encode()}, named=[log])


def save_log(window: "MainWindow") -> None:
    from elicitor_gui.exchange.files import write_file

    if path := file_to_save(window, "Save the error log", "Elicitor errors", {"Text file": ".txt"}):
        try:
            write_file(path, (_logged() or "No errors have been logged.\n").encode())
        except ElicitorError as error:
            window.complain(str(error))


def _logged() -> str:
    path = data_folder() / _LOG
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
