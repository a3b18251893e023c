"""An open project: the one door through which every edit passes."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Self

from elicitor_gui.disk.drafts import sweep
from elicitor_gui.disk.writing import same_file
from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted
from elicitor_gui.store import log
from elicitor_gui.store.answer_files import delete_erased_experts_backups
from elicitor_gui.store.backups import Backups
from elicitor_gui.store.copies import write_copy
from elicitor_gui.store.database import SUFFIX, ProjectError, transaction
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.record import new_id
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.rules import StaleEdit, checked
from elicitor_gui.study.study import Study


class ProjectFile:
    """A study and its file, kept the same.

    An edit that cannot be written raises `ProjectError`, but stays in `study`, counted in `unsaved`, and is
    written with the next edit, by `refresh` or by `move_to`.
    """

    def __init__(
        self, path: Path, study: Study, mark: log.Mark, erasures: frozenset[str] = frozenset()
    ) -> None:
        self.path = path.absolute()
        self.study = Study()
        self.failure = ""
        """Why the file does not hold the study; empty while it does."""
        self.notices: list[str] = []
        """Things that the user should hear, for whoever shows them to take away."""
        self.listeners: list[Callable[[], None]] = []
        self.backups = Backups(path)
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self._mark, self._erasures = mark, erasures
        self._seen = self._fingerprint()
        self._swap(study)
        if missing := self.backups.edits_missing_from(study):
            self.notices.append(
                f"This computer has a backup with {counted(missing, 'edit')} that {path.name} lacks. "
                "Use File › Restore a Backup to see it."
            )
        self.backups.follow(study, erasures)

    @classmethod
    def create(
        cls, path: str | Path, content: Study | None = None, label: str = "Create the project"
    ) -> Self:
        """A new project, where no file is yet. Its first edit puts `content`, for good."""
        path, content = Path(path), content or Study()
        settings = content.get(Settings) or Settings(title=path.stem[:500])
        edit = Study().edit(label, [*content.records(), settings], (), content.names, content.attachments)
        study = checked(Study(), edit)
        return cls(path, study, log.write_study(path, study))

    @classmethod
    def open(cls, path: str | Path) -> Self:
        sweep()
        with transaction(Path(path)) as database:
            loaded = *log.load(database, Path(path)), log.erasures(database)
            Backups(Path(path)).begin_with(database)
        return cls(Path(path), *loaded)

    @classmethod
    def restore(cls, backup: Path, path: Path) -> Self:
        """A backup, checked and written to `path` as a new project."""
        with transaction(backup) as database:
            study, erasures = log.load(database, backup)[0], log.erasures(database)
        return cls(path, study, log.write_study(path, study, erasures), erasures)

    @property
    def unsaved(self) -> int:
        return len(self.study.history) - self._mark.position

    def apply(self, edit: Edit) -> None:
        """Validate, commit, swap the study and notify. When this returns, the edit is on disk."""
        if edit.changes:
            self._write(lambda: self._swap(checked(self.study, edit)))

    def adopt(self, other: Study) -> None:
        """Become a study that has a history of its own. It follows this project's, which must be blank."""

        def follow() -> None:
            if not self.study.is_blank:
                raise StaleEdit("The project was just changed in another window or by a command. Try again.")
            first, *rest = other.history
            opening = self.study.edit(
                first.label, [change.record for change in first.changes], self.study.records()
            )
            joined = self.study.after(replace(opening, id=new_id(), time=first.time), *rest)
            self._swap(replace(joined, names=other.names, attachments=other.attachments))

        self._write(follow)

    def undo(self) -> None:
        self._step(self.done, Edit.undone)

    def redo(self) -> None:
        self._step(self.undone, Edit.redone)

    def refresh(self) -> None:
        """Take in what other processes wrote, and write what is unsaved. Cheap when there is neither."""
        if self.failure or self.unsaved or self._seen != self._fingerprint():
            self._write(lambda: None, patience=0.2)

    def save_copy(self, path: str | Path, study: Study | None = None) -> None:
        """Write this study, or one derived from it, with its whole history, to another file."""
        if same_file(Path(path), self.path):
            raise InputError("That is the open project itself. Choose another name for the copy.")
        derived_from = "" if study is None else self.study.history[0].id
        write_copy(Path(path), study or self.study, self._erasures, derived_from)

    def move_to(self, path: str | Path) -> None:
        """Write everything, unsaved edits included, to `path` and carry on there."""
        self._mark = write_copy(Path(path), self.study, self._erasures)
        self.path, self.backups, self.failure = Path(path).absolute(), Backups(Path(path)), ""
        self._announce()

    def rewrite(self, cleaned: Callable[[Study], Study]) -> None:
        """Replace the history, here and in every backup, by `cleaned` of it, leaving no trace of the rest.

        The backups go before the commit, so there is no moment at which only they hold what was erased.
        """
        try:
            with transaction(self.path, write=True) as database:
                self._catch_up(database)
                study, erasures = cleaned(self.study), self._erasures | {new_id()}
                mark = log.fill(database, study, erasures)
                self.backups.delete_all(self.study)
                delete_erased_experts_backups(study)
            self._mark, self._erasures, self.failure = mark, erasures, ""
            self._swap(study, afresh=True)
        finally:
            self._announce()

    def _step(self, stack: list[Edit], reverse: Callable[[Edit], Edit]) -> None:
        def step() -> None:
            if not stack or stack[-1].id != meant.id:
                raise StaleEdit("The project was just changed in another window or by a command. Try again.")
            self._swap(checked(self.study, reverse(stack[-1])))

        if stack:
            meant = stack[-1]
            self._write(step)

    def _write(self, change: Callable[[], None], patience: float = 5) -> None:
        before, changed = (self.study, self.failure), False
        try:
            self._seen = self._fingerprint()
            with transaction(self.path, write=True, patience=patience) as database:
                self._catch_up(database)
                changed = True
                change()
                if log.would_upgrade(database, self.study, self._mark):
                    self.backups.keep_original(database)
                mark = log.append(database, self.study, self._mark)
            self._mark, self.failure = mark, ""
        except ProjectError as error:
            self.failure = str(error)
            if not changed:
                change()
            raise
        finally:
            if before != (self.study, self.failure):
                self._announce()

    def _announce(self) -> None:
        self.backups.follow(self.study, self._erasures)
        for listener in self.listeners:
            listener()

    def _catch_up(self, database: Connection) -> None:
        """Make the study the file's edits followed by ours that the file lacks."""
        erasures = log.erasures(database)
        if erasures == self._erasures and log.passes_through(database, self._mark):
            if log.last_mark(database) == self._mark:
                return
            if not self.unsaved:
                study, self._mark = log.load(database, self.path, self.study, self._mark)
                self._swap(study)
                return
        if log.id_at(database, 1) != self.study.history[0].id:
            raise ProjectError(f"{self.path.name} has been replaced by a different project.")
        if not erasures >= self._erasures:
            raise ProjectError(f"{self.path.name} has been replaced by a version from before an erasure.")
        theirs, mark = log.load(database, self.path)
        if erasures == self._erasures:
            names, images = (
                {**self.study.names, **theirs.names},
                {**self.study.attachments, **theirs.attachments},
            )
            study = self._rebased(replace(theirs, names=names, attachments=images), self.study.history)
        else:
            study = self._rebased(theirs, self.study.history[self._mark.position :])
        self._mark, self._erasures = mark, erasures
        self._swap(study, afresh=True)

    def _rebased(self, study: Study, ours: tuple[Edit, ...]) -> Study:
        """Our edits on top of a file that was replaced. Those that clash are left for a person to settle."""
        known = {edit.id for edit in study.history}
        clashes = 0
        for edit in (edit for edit in ours if edit.id not in known):
            changes = tuple(change for change in edit.changes if study.current(change.record) != change.after)
            try:
                study = checked(study, replace(edit, label=edit.title, changes=changes, action="do"))
            except InputError:
                clashes += 1
        if clashes:
            stamp = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
            aside = self.path.with_name(f"{self.path.stem} (conflicting edits {stamp}){SUFFIX}")
            self.save_copy(aside)
            self.notices.append(
                f"{self.path.name} was replaced by a version that clashes with {counted(clashes, 'edit')} "
                f"made here. Your version is safe in “{aside.name}”; import it to settle the differences."
            )
        return study

    def _swap(self, study: Study, afresh: bool = False) -> None:
        if afresh:
            self.done.clear()
            self.undone.clear()
        for edit in study.history[1 if afresh else max(1, len(self.study.history)) :]:
            edit.file_under(self.done, self.undone)
        self.study = study

    def _fingerprint(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
