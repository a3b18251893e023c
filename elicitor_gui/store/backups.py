"""Backups in the user's data folder: one that follows every edit, and a few older ones."""

import hashlib
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from elicitor_gui.disk.drafts import sweep
from elicitor_gui.disk.locks import delete_file
from elicitor_gui.disk.writing import write_files
from elicitor_gui.errors import ElicitorError, InputError
from elicitor_gui.folders import data_folder
from elicitor_gui.store import log
from elicitor_gui.store.database import SUFFIX, ProjectError, format_of, transaction
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.study import Study

KEPT = 10
INTERVAL_SECONDS = 15 * 60
_LATEST = f"latest{SUFFIX}"


class Backup(NamedTuple):
    path: Path
    time: str
    """When its last edit was made."""
    edits: int
    last_edit: str


class Backups:
    """The backups of whatever is, or was, at one path: a damaged file cannot say which project it is."""

    def __init__(self, project: Path) -> None:
        digest = hashlib.sha256(bytes(project.resolve())).hexdigest()[:16]
        self.folder = data_folder() / "backups" / digest
        self._latest = self.folder / _LATEST
        self._dated_at: float | None = None

    def listed(self) -> list[Backup]:
        """Those that can be read, newest first."""
        found: dict[log.Mark, Backup] = {}
        for path in sorted(self.folder.glob(f"*{SUFFIX}"), reverse=True):
            with suppress(ProjectError), transaction(path) as database:
                mark = log.last_mark(database)
                query = "SELECT time, label, action FROM edits WHERE position = ?"
                for when, label, action in database.execute(query, mark[:1]):
                    title = Edit(label, (), action=action).title
                    found.setdefault(mark, Backup(path, when, mark.position, title))
        return list(found.values())

    def edits_missing_from(self, study: Study) -> int:
        """How many edits the latest backup of this same project holds that the study lacks."""
        with suppress(ProjectError), transaction(self._latest) as database:
            if log.id_at(database, 1) == study.history[0].id and not _leads_to(database, study):
                ids = {one for (one,) in database.execute("SELECT id FROM edits")}
                return len(ids - {edit.id for edit in study.history})
        return 0

    def begin_with(self, database: Connection) -> None:
        """The first is a copy of the file, which takes far less time and memory than writing the study."""
        with suppress(ElicitorError, OSError):
            if not self._latest.exists():
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                write_files({self._latest: database.serialize()})

    def follow(self, study: Study, erasures: frozenset[str]) -> bool:
        """Bring the latest backup up to the study, and say whether that worked. A failure stops nothing."""
        try:
            if not self._extend(study, erasures):
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                log.write_study(self._latest, study, erasures, _is_ours)
        except (ElicitorError, OSError):
            return False
        return True

    def keep_original(self, database: Connection) -> None:
        """A copy that an older Elicitor still opens. Without it, the project is not upgraded."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            copy = self.folder / f"format-{format_of(database)}{SUFFIX}"
            write_files({copy: database.serialize()}, [copy], _is_ours)
        except (OSError, InputError) as error:
            cause = getattr(error, "strerror", None) or "a folder has the backup's name"
            raise ProjectError(
                f"This project needs a backup before it is upgraded, and {self.folder} cannot take one: "
                f"{cause.lower()}."
            ) from None

    def delete_all(self, study: Study) -> None:
        """These, and the backups of the project and of its copies wherever else they were opened from."""
        sweep()
        delete_backups(list(self.folder.glob("*")))
        for folder in data_folder().glob("backups/*"):
            owners = {path: _first_edit(path) for path in folder.glob(f"*{SUFFIX}")}
            if theirs := [path for path, owner in owners.items() if owner == study.history[0].id]:
                # What cannot say whose it is goes first, while its neighbours still show that it may be ours.
                delete_backups([*(path for path in folder.iterdir() if not owners.get(path)), *theirs])

    def _extend(self, study: Study, erasures: frozenset[str]) -> bool:
        # The project is already on disk, so the backup does not make the user wait for the disk again.
        with suppress(ProjectError), transaction(self._latest, write=True, durable=False) as database:
            mark = log.last_mark(database)
            if log.id_at(database, 1) == study.history[0].id and not log.erasures(database) >= erasures:
                # Someone was erased elsewhere. The latest goes last, since it is what shows that.
                delete_backups([one for one in self.folder.iterdir() if not one.name.startswith(_LATEST)])
                return False
            follows = _leads_to(database, study)
            behind = mark.position < len(study.history)
            due = self._dated_at is None or time.monotonic() - self._dated_at > INTERVAL_SECONDS
            if not follows or (due and behind):
                self._keep_dated_copy(database)
            if follows:
                log.append(database, study, mark)
            return follows
        return False

    def _keep_dated_copy(self, latest: Connection) -> None:
        write_files({self.folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{SUFFIX}": latest.serialize()})
        self._dated_at = time.monotonic()
        for old in sorted(self.folder.glob(f"[0-9]*{SUFFIX}"))[:-KEPT]:
            delete_file(old)


def _leads_to(database: Connection, study: Study) -> bool:
    """Whether the file's edits are the first of the study's."""
    count = log.last_mark(database).position
    return 0 < count <= len(study.history) and log.id_at(database, count) == study.history[count - 1].id


def _is_ours(_: Path) -> bool:
    """Whatever is in the folder of backups may be replaced by a newer backup."""
    return True


def _first_edit(path: Path) -> str:
    with suppress(ProjectError), transaction(path) as database:
        return log.id_at(database, 1)
    return ""


def delete_backups(backups: list[Path]) -> None:
    for backup in backups:
        try:
            delete_file(backup)
        except OSError as error:
            raise ProjectError(f"The backup {backup} could not be deleted: {error.strerror}.") from None
