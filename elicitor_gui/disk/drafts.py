"""A file's bytes on their way to its name. A kill must leave none of them where nobody would look.

On Linux a draft has no name until it is whole. Elsewhere, and on sticks that cannot do that, it is a hidden
file, which is listed in the data folder so that the next run can delete it.
"""

import errno
import os
import re
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from elicitor_gui.disk.locks import delete_file, patiently
from elicitor_gui.folders import data_folder

_OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def drafted(target: Path, data: bytes, replacing: bool) -> Iterator[Callable[[], None]]:
    """Put the bytes on disk beside `target`, and give the function that makes them `target`."""
    hidden = target.with_name(f".{uuid.uuid4().hex}.partial")
    with ExitStack() as stack:
        unnamed = _unnamed_file(target.parent)
        stack.callback(_discard, hidden)
        file = stack.enter_context(unnamed or hidden.open("xb"))
        _lock(file)
        if not unnamed:
            _list(hidden)
        if replacing and sys.platform != "win32":  # There a read-only draft could not be deleted.
            with suppress(OSError):  # A stick has no permissions.
                (_OPEN_FILES / str(file.fileno()) if unnamed else hidden).chmod(target.stat().st_mode)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())

        def publish() -> None:
            if unnamed and not replacing:
                _link(file, target)
                return
            if unnamed:  # A link cannot replace a file, so the draft needs a name for a moment.
                _list(hidden)
                _link(file, hidden)
            if not replacing and os.path.lexists(target):
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
            if sys.platform == "win32":
                file.close()
            patiently(target, lambda: hidden.replace(target))

        yield publish


def sweep() -> None:
    """Delete the drafts of programs that were killed. One on an unplugged stick waits for a later sweep."""
    with suppress(OSError):
        for entry in list((data_folder() / "drafts").glob("*")):
            with suppress(OSError):
                if not re.fullmatch(r"[0-9a-f]{32}", entry.name) or not (folder := entry.read_bytes()):
                    continue
                hidden = Path(os.fsdecode(folder), f".{entry.name}.partial")
                if hidden.exists():
                    with hidden.open("rb") as file:
                        _lock(file)
                if hidden.parent.is_dir():
                    hidden.unlink(missing_ok=True)
                    entry.unlink()


def _unnamed_file(folder: Path) -> BinaryIO | None:
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _link(file: BinaryIO, path: Path) -> None:
    # Only when it is given a descriptor does Python ask the system to follow the link in /proc.
    os.link(_OPEN_FILES / str(file.fileno()), path, src_dir_fd=file.fileno())


def _lock(file: BinaryIO) -> None:
    """Raises `BlockingIOError` while the draft's writer lives. Windows guards an open file by itself."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno == errno.EWOULDBLOCK:  # Anything else is a drive that has no locks.
                raise


def _entry(hidden: Path) -> Path:
    return data_folder() / "drafts" / hidden.stem.lstrip(".")


def _list(hidden: Path) -> None:
    with suppress(OSError):  # A data folder that cannot be written stops nothing.
        _entry(hidden).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        _entry(hidden).write_bytes(bytes(hidden.parent))


def _discard(hidden: Path) -> None:
    with suppress(OSError):
        delete_file(hidden)
        _entry(hidden).unlink(missing_ok=True)
