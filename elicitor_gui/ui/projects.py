"""Making, opening, copying and restoring projects from the window."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from elicitor_gui.disk.writing import PROJECT_SUFFIX
from elicitor_gui.folders import data_folder
from elicitor_gui.ui.preferences import remember
from elicitor_gui.ui.widgets.dialogs import file_to_save, files_to_open

if TYPE_CHECKING:
    from elicitor_gui.store.project import ProjectFile
    from elicitor_gui.ui.window import MainWindow

PROJECT_KINDS = {"Elicitor project": PROJECT_SUFFIX}
_WHERE = "Where should the new project be kept?"


class Projects:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.unreadable: Path | None = None
        """The file that last failed to open, if it has backups."""

    def new(self, name: str = "Study", then: Callable[[], None] | None = None) -> None:
        if path := file_to_save(self._window, _WHERE, name, PROJECT_KINDS, replace=False):
            self._start(f"Creating {path.name}", lambda store: store.create(path), then=then)

    def new_like(self) -> None:
        """A project with the questions and texts of another, and nothing of its people."""
        for other in files_to_open(self._window, "Which project should the new one be like?", PROJECT_KINDS):
            name = f"{other.stem} again"
            if path := file_to_save(self._window, _WHERE, name, PROJECT_KINDS, replace=False):
                self._start(f"Creating {path.name}", partial(_create_like, path, other))

    def choose(self) -> None:
        for path in files_to_open(self._window, "Open a project or answer file", PROJECT_KINDS):
            self.open(path)

    def open(self, path: Path) -> None:
        self._start(f"Opening {path.name}", lambda store: store.open(path), path)

    def open_example(self, example: Path) -> None:
        """Each opening is a fresh copy in the data folder, so the example can be changed freely."""

        def copy(store: "type[ProjectFile]") -> "ProjectFile":
            from elicitor_gui.exchange.reading import load

            folder = data_folder() / "examples"
            folder.mkdir(parents=True, exist_ok=True)
            paths = (folder / f"{example.stem}{f' {n}' * (n > 1)}{PROJECT_SUFFIX}" for n in count(1))
            return store.create(
                next(path for path in paths if not path.exists()), load(example), "Open the example"
            )

        self._start("Opening the example", copy)

    def choose_import(self) -> None:
        self.bring_in(())

    def bring_in(self, paths: Sequence[Path]) -> None:
        """Import into the open project, or into a new one. With no paths, the dialog asks for some."""
        window = self._window

        def carry_on() -> None:
            from elicitor_gui.ui.importing.dialog import import_files

            assert window.session is not None
            import_files(window, window.session, list(paths))

        if window.session is not None:
            carry_on()
        else:
            self.new(paths[0].stem if paths else "Study", carry_on)

    def save_copy(self) -> None:
        session = self._window.session
        assert session is not None
        project = session.project
        if path := file_to_save(self._window, "Save a copy", f"{project.path.stem} copy", PROJECT_KINDS):
            self._window.task.run(
                f"Saving {path.name}",
                lambda _: project.save_copy(path),
                lambda _: session.tell(f"Saved a copy as {path.name}."),
                session.complain,
            )

    def restore(self) -> None:
        """Restore into a new file, so that nothing is overwritten by going back."""
        from elicitor_gui.ui.backups import choose_backup

        session = self._window.session
        original = self.unreadable or (session and session.project.path)
        backup = original and choose_backup(self._window, original)
        name = f"{original.stem} restored" if original else ""
        if backup and (path := file_to_save(self._window, "Restore as", name, PROJECT_KINDS, replace=False)):
            self._start(f"Restoring {path.name}", lambda store: store.restore(backup, path))

    def _start(
        self,
        label: str,
        work: "Callable[[type[ProjectFile]], ProjectFile]",
        path: Path | None = None,
        then: Callable[[], None] | None = None,
    ) -> None:
        window = self._window
        if not window.may_leave():
            return

        def loaded(_: object) -> "ProjectFile":
            """Just after start-up the numerics may be still to load, and the window need not wait."""
            from elicitor_gui.store.project import ProjectFile

            return work(ProjectFile)

        def opened(project: "ProjectFile") -> None:
            self.unreadable = None
            remember(project.path)
            window.show_project(project)
            if then is not None:
                then()

        def failed(problem: str) -> None:
            from elicitor_gui.store.backups import Backups

            self.unreadable = path if problem and path and Backups(path).listed() else None
            window.complain(problem, offer_backup=self.unreadable is not None)

        window.task.run(label, loaded, opened, failed)


def _create_like(path: Path, other: Path, store: "type[ProjectFile]") -> "ProjectFile":
    from elicitor_gui.store.turns import read_unless_in_turn
    from elicitor_gui.study.templates import study_like

    return store.create(path, study_like(read_unless_in_turn(other)))
