"""Saving exports: which of their files the user has named, and what a failure means to a person."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from elicitor_gui.disk.locks import InUse, read_file
from elicitor_gui.disk.provenance import Provenance
from elicitor_gui.disk.writing import has_project_name, write_files
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.writers import Output
from elicitor_gui.phrasing import a_few


def write_file(path: Path, data: bytes, named: bool = True) -> None:
    """Unless the user `named` this very file, nothing is replaced."""
    with _exporting(path):
        write_files({path: data}, [path] if named else [])


def save(output: Output, path: Path, replace: bool = False) -> list[Path]:
    """Write an output at `path`, which is a folder if the output is one. Returns the files written.

    A file beside `path` or inside it is replaced only if it is as an earlier export to `path` left it, or
    with `replace`.
    """
    with _exporting(path):
        files = _files(output, path)
        if not replace:
            earlier_files(output, path)
        if output.folder:
            _place(output, path).mkdir(exist_ok=True)
        if unnamed := [data for one, data in files.items() if one != path]:
            Provenance(_place(output, path)).record(unnamed)
        write_files(files, named=files)
    return list(files)


def earlier_files(output: Output, path: Path) -> list[Path]:
    """What saving would replace besides `path`. Raises `InputError` unless all of it is an earlier export."""
    with _exporting(path):
        files, ours = _files(output, path), Provenance(_place(output, path))
        found = [one for one in files if one != path and one.exists()]
        others = [
            one for one in found if not (ours.wrote(one) or (one.is_file() and read_file(one) == files[one]))
        ]
    if others:
        raise InputError(
            f"This export would also replace {a_few([one.name for one in others])} in "
            f"{others[0].absolute().parent}, which Elicitor did not write there or which changed since. "
            "Nothing was written. Choose another name, or move what is in the way."
        )
    return found


def _place(output: Output, path: Path) -> Path:
    return path.with_suffix("") if output.folder and path.suffix.lower() == ".csv" else path


def _files(output: Output, path: Path) -> dict[Path, bytes]:
    if output.folder:
        return {_place(output, path) / name: data for name, data in output.folder.items()}
    if path.suffix.lower() in output.beside:
        raise InputError(
            f"{path.name} is the name of a file that is written beside this one. Choose another."
        )
    own = make() if (make := output.instead.get(path.suffix.lower())) else output.data
    return {path: own} | {path.with_suffix(suffix): data for suffix, data in output.beside.items()}


@contextmanager
def _exporting(path: Path) -> Iterator[None]:
    if has_project_name(path):
        raise InputError(
            f"{path.name} is a project's name, and an export never replaces one. Choose another."
        )
    try:
        yield
    except OSError as error:
        name = error.filename if isinstance(error, InUse) else path
        raise InputError(f"{name} could not be written: {error.strerror}.") from None
