"""Writing files whole or not at all: never over a project, and never over a file that nobody named."""

import os
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from elicitor_gui.disk.drafts import drafted, sweep
from elicitor_gui.disk.locks import delete_file, read_file
from elicitor_gui.errors import InputError

PROJECT_SUFFIX = ".elicit"
_DATABASE = b"SQLite format 3\0"
_MOST_OPEN = 100
"""Each draft is an open file, and macOS allows a program 256."""


def is_project(path: Path) -> bool:
    """Whether this is a database, as projects and answer files are, whatever it is called."""
    with suppress(OSError):
        return _is_database(path)
    return False


def has_project_name(path: Path) -> bool:
    return Path(os.path.realpath(path)).name.lower().removesuffix("-journal").endswith(PROJECT_SUFFIX)


def same_file(one: Path, other: Path) -> bool:
    """By identity, since one file has many names: through links, and in any letter case on most laptops."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def write_files(
    files: Mapping[Path, bytes],
    named: Collection[Path] = (),
    superseded: Callable[[Path], bool] = lambda _: False,
) -> None:
    """Write all the files or none. A refusal is an `InputError`; an `OSError` is the caller's to explain.

    An existing file is replaced only if it is among those that the user `named`; an existing project, even a
    damaged one, only if it is also `superseded`.
    """
    replacing = {path: _replaces(path, path in named, superseded) for path in files}
    sweep()
    targets = {}
    for path, data in files.items():
        if replacing[path] and not path.is_file():  # A pipe or a device, such as /dev/stdout.
            path.write_bytes(data)
        else:
            targets[path] = Path(os.path.realpath(path))
    paths = list(targets)
    with ExitStack() as undoing:
        for start in range(0, len(paths), _MOST_OPEN):
            with ExitStack() as drafts:
                ready = {
                    path: drafts.enter_context(drafted(targets[path], files[path], replacing[path]))
                    for path in paths[start : start + _MOST_OPEN]
                }
                for path, publish in ready.items():
                    # Nothing can fail after the last, so a single file is never read.
                    earlier = read_file(path) if replacing[path] and path != paths[-1] else None
                    if files[path].startswith(_DATABASE):
                        # A journal left by an earlier file of this name would be played back into this one.
                        delete_file(Path(f"{targets[path]}-journal"))
                    publish()
                    if path != paths[-1]:
                        undoing.callback(_put_back, targets[path], earlier)
        undoing.pop_all()
    for folder in {path.parent for path in files}:
        _sync(folder)


def _put_back(target: Path, earlier: bytes | None) -> None:
    if earlier is None:
        delete_file(target)
    else:
        with drafted(target, earlier, replacing=True) as publish:
            publish()


def _replaces(path: Path, named: bool, superseded: Callable[[Path], bool]) -> bool:
    if not path.exists():
        return False
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the file a name.")
    if not named:
        raise InputError(f"{path.name} already exists. Choose another name.")
    if (has_project_name(path) or _is_database(path)) and not superseded(path):
        raise InputError(f"{path.name} is a project, and Elicitor never replaces one. Choose another name.")
    return True


def _is_database(path: Path) -> bool:
    return path.is_file() and read_file(path, len(_DATABASE)) == _DATABASE


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot, and do not need to.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
