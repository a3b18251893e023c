"""Files that another program holds: a virus scanner or sync client for a moment, or Excel until it is closed.

Windows and its network drives refuse to replace or delete such a file, and may refuse to read it.
"""

import errno
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 3.0
"""In seconds."""
_PAUSE = 0.05
_SHARING_VIOLATIONS = 32, 33


class InUse(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            errno.EBUSY, "it is open in another program; close it there and try again", str(path)
        )


def patiently(path: Path, step: Callable[[], T], patience: float | None = None) -> T:
    """Take a step on a file, waiting for whoever holds it. Raises `InUse` if they do not let go."""
    deadline, denied = time.monotonic() + (PATIENCE if patience is None else patience), False
    while True:
        try:
            return step()
        except OSError as error:
            refused = isinstance(error, PermissionError)
            if error.errno == errno.EBUSY or _is_violation(error) or (refused and _is_held(path)):
                if time.monotonic() >= deadline:
                    raise InUse(path) from None
            elif refused and not denied:
                denied = True  # The holder may have let go just before it was looked for.
            else:
                raise
        time.sleep(_PAUSE)


def read_file(path: Path, size: int = -1) -> bytes:
    with patiently(path, lambda: path.open("rb")) as file:
        return file.read(size)


def delete_file(path: Path) -> None:
    patiently(path, lambda: path.unlink(missing_ok=True))


def await_access(path: Path, write: bool, patience: float) -> None:
    """For SQLite, which takes a held file for a read-only one. Any other trouble is left for it to find."""
    if sys.platform == "win32":  # Elsewhere, closing the file would drop this program's own locks on it.
        with suppress(PermissionError, FileNotFoundError):
            patiently(path, lambda: path.open("r+b" if write else "rb"), patience).close()


def _is_violation(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _SHARING_VIOLATIONS


def _is_held(path: Path) -> bool:
    """Windows often says only “Access is denied”. Asking for the file with no sharing shows the cause."""
    if sys.platform == "win32":
        import _winapi

        try:
            _winapi.CloseHandle(
                _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
            )
        except OSError as error:
            return _is_violation(error)
    return False
