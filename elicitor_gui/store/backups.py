"""Backups in the user's data folder: one that follows every edit, and a few older ones."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from elicitor_gui.store import log
from elicitor_gui.store.database import SUFFIX, ProjectError, format_of, transaction
from elicitor_gui.store.folders import data_folder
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

    def follow(self, study: Study, erasures: frozenset[str]) -> bool:
        """Bring the latest backup up to the study, and say whether that worked. A failure stops nothing."""
        try:
            if not self._extend(study, erasures):
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                log.write_study(self._latest, study, erasures)
        except (ProjectError, OSError):
            return False
        return True

    def keep_original(self, database: Connection) -> None:
        """A copy that an older Elicitor still opens. Without it, the project is not upgraded."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with (self.folder / f"format-{format_of(database)}{SUFFIX}").open("wb") as copy:
                copy.write(database.serialize())
                copy.flush()
                os.fsync(copy.fileno())
        except OSError as error:
            raise ProjectError(
                f"This project needs a backup before it is upgraded, and {self.folder} cannot take one: "
                f"{str(error.strerror).lower()}."
            ) from None

    def _extend(self, study: Study, erasures: frozenset[str]) -> bool:
        # The project is already on disk, so the backup does not make the user wait for the disk again.
        with suppress(ProjectError), transaction(self._latest, write=True, durable=False) as database:
            mark = log.last_mark(database)
            if not log.erasures(database) >= erasures:
                return False
            follows = _leads_to(database, study)
            behind = mark.position < len(study.history)
            due = self._dated_at is None or time.monotonic() - self._dated_at > INTERVAL_SECONDS
            if not follows or (due and behind):
                self._keep_dated_copy()
            if follows:
                log.append(database, study, mark)
            return follows
        return False

    def _keep_dated_copy(self) -> None:
        shutil.copyfile(self._latest, self.folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{SUFFIX}")
        self._dated_at = time.monotonic()
        for old in sorted(self.folder.glob(f"[0-9]*{SUFFIX}"))[:-KEPT]:
            old.unlink(missing_ok=True)


def _leads_to(database: Connection, study: Study) -> bool:
    """Whether the file's edits are the first of the study's."""
    count = log.last_mark(database).position
    return 0 < count <= len(study.history) and log.id_at(database, count) == study.history[count - 1].id


def every_backup_of(study: Study) -> Iterator[Path]:
    """The backups of a project and of its copies, wherever they were opened from."""
    for path in data_folder().glob(f"backups/*/*{SUFFIX}"):
        same = False
        with suppress(ProjectError), transaction(path) as database:
            same = log.id_at(database, 1) == study.history[0].id
        if same:
            yield path
