"""Turns that have begun on this computer and not been left. They outlast the program.

A turn is filed under the project's first edit, which its copies and backups share.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from elicitor_gui.disk.locks import delete_file, read_file
from elicitor_gui.disk.writing import write_files
from elicitor_gui.errors import InputError
from elicitor_gui.folders import turns_folder
from elicitor_gui.store.log import read_study
from elicitor_gui.study.record import Record
from elicitor_gui.study.study import Study


class OpenTurn(Record):
    address: str
    """Of the file that was handed over, in hexadecimal, since a path need not be text."""
    expert: str
    round: int
    pin: str
    """The hash of the PIN at the time. A backup may hold another, or none."""

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(bytes.fromhex(self.address)))


def begin_turn(path: Path, study: Study, expert: str, round: int) -> None:
    turn = OpenTurn(address=bytes(path).hex(), expert=expert, round=round, pin=study.settings.pin)
    file = _file(study)
    try:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_files({file: turn.model_dump_json().encode()}, named=[file])
    except OSError as error:
        if turn.pin:
            raise InputError(
                f"The PIN could not guard this turn, since {file.parent} cannot be written: "
                f"{str(error.strerror).lower()}. Mend that, or remove the PIN."
            ) from None


def end_turn(study: Study) -> None:
    with suppress(OSError):
        delete_file(_file(study))


def open_turn(study: Study) -> OpenTurn | None:
    return _read(_file(study))


def project_in_turn() -> Path | None:
    """A project that was left during a turn, and is still where it was."""
    turns = filter(None, map(_read, sorted(turns_folder().glob("*.json"))))
    return next((turn.path for turn in turns if os.path.isfile(turn.path)), None)  # noqa: PTH113


def read_unless_in_turn(path: str | Path) -> Study:
    """For the window to import with, which would otherwise be a way round the lock."""
    study = read_study(path)
    if open_turn(study):
        raise InputError(f"{Path(path).name} was left during an expert's turn. Open it to end the turn.")
    return study


def _file(study: Study) -> Path:
    return turns_folder() / f"{hashlib.sha256(study.history[0].id.encode()).hexdigest()[:32]}.json"


def _read(file: Path) -> OpenTurn | None:
    with suppress(OSError, ValidationError):
        return OpenTurn.model_validate_json(read_file(file))
    return None
