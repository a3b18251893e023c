"""The window: the start page, an open project, or a guest that has been handed the whole screen.

The start page appears before anything that knows of a study is loaded, so those imports are in the methods.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from elicitor_gui.disk.writing import PROJECT_SUFFIX
from elicitor_gui.phrasing import counted
from elicitor_gui.ui.language import speak
from elicitor_gui.ui.menus import Menus
from elicitor_gui.ui.preferences import preferences
from elicitor_gui.ui.projects import Projects
from elicitor_gui.ui.start import StartPage
from elicitor_gui.ui.style import application_icon, apply_style
from elicitor_gui.ui.widgets.basics import boxed, button, column
from elicitor_gui.ui.widgets.dialogs import confirm
from elicitor_gui.ui.widgets.focus import give_focus, step_focus
from elicitor_gui.ui.widgets.task import TaskBar
from elicitor_gui.ui.widgets.tray import Banner, Tray

if TYPE_CHECKING:
    from elicitor_gui.store.project import ProjectFile
    from elicitor_gui.ui.session import Session
    from elicitor_gui.ui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session: Session | None = None
        self.workspace: Workspace | None = None
        self.start: StartPage | None = None
        self.guest: QWidget | None = None
        self.projects = Projects(self)
        self.restore = button("Restore a backup…", self.projects.restore, "primary")
        self.banner, self.task = Banner(self.restore), TaskBar()
        self.task.displaced.connect(self._say_stopped)
        self._pages = QStackedWidget()
        self.setCentralWidget(middle := boxed(column(self._pages)))
        self.task.setContentsMargins(12, 6, 6, 6)
        Tray(self.banner, self.task, width=560, along=0.5).float_over(middle)
        self.menus = Menus(self)
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1500, 900)))

    def showEvent(self, event: Any) -> None:
        if self.start is None and self.workspace is None:
            self._build()

    def show_project(self, project: "ProjectFile | None") -> None:
        from elicitor_gui.store.turns import open_turn
        from elicitor_gui.study.records.round import Assignment
        from elicitor_gui.ui.session import Session

        self.hand_back()
        if self.session is not None:
            self.session.close()
            self.session.deleteLater()
        self.session = Session(project, self) if project else None
        self.banner.hide()
        if self.session is None:
            self._build()
            return
        self.session.changed.connect(self._refresh)
        self._build("Overview")
        if turn := open_turn(self.session.study):
            from elicitor_gui.ui.workshop.expert_mode import reopen

            reopen(self, turn)  # Before the window shows, so that the study is never painted.
        self.show()
        if self.guest is not None:
            give_focus(self.guest)
        elif self.session.study.get(Assignment) is not None:
            self.hand_over()

    def close_project(self) -> None:
        if self.may_leave():
            self.show_project(None)

    def may_leave(self) -> bool:
        """Whether the open project can be closed: everything is on disk, or the user lets the rest go."""
        if self.session is None:
            return True
        self.session.refresh()
        project = self.session.project
        return not project.unsaved or confirm(
            self,
            f"{counted(project.unsaved, 'edit')} could not be saved.",
            f"{project.failure} Cancel, and choose “Save somewhere else”, to keep your work.",
            "Close without saving",
        )

    def hand_over(self) -> None:
        from elicitor_gui.ui.workshop.expert_mode import hand_over

        hand_over(self)

    def take_over(self, guest: QWidget) -> None:
        """Show only `guest`, with no menus or shortcuts. The window closes only if the guest will."""
        self.guest = guest
        self.banner.hide()
        self._pages.addWidget(guest)
        self._pages.setCurrentWidget(guest)
        self._refresh()

    def hand_back(self) -> None:
        guest, self.guest = self.guest, None
        speak("")
        if guest is not None:
            self._pages.removeWidget(guest)
            guest.deleteLater()
        self._refresh()

    def end_turn(self) -> None:
        """Come back to the progress grid: experts are still in the room, and it shows no answer or truth."""
        assert self.workspace is not None
        self.workspace.turn_to("Rounds and progress")
        self.hand_back()
        self.workspace.hand_over.setFocus()

    def complain(self, problem: str, offer_backup: bool = False) -> None:
        self.restore.setVisible(offer_backup)
        self.banner.say(problem)

    def set_appearance(self, appearance: str) -> None:
        preferences().setValue("appearance", appearance)
        apply_style(appearance)
        self._build(self.workspace.page_name if self.workspace else "")

    def closeEvent(self, event: Any) -> None:
        event.setAccepted(self.may_leave() and (self.guest is None or self.guest.close()))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward)

    def contextMenuEvent(self, event: Any) -> None:
        from elicitor_gui.plots.figure import Figure
        from elicitor_gui.ui.figure_menu import offer_figure

        widget = self.childAt(event.pos())
        figure = widget and widget.parentWidget()
        if self.guest is None and isinstance(figure, Figure):
            offer_figure(figure, event.globalPos())

    def dragEnterEvent(self, event: Any) -> None:
        event.setAccepted(self.guest is None and any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: Any) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # After the drop has ended, or the program that it came from would hang until the dialog closes.
        QTimer.singleShot(0, self, lambda: self.receive(paths))

    def receive(self, paths: list[Path]) -> None:
        """A project on its own opens, unless one is open already; anything else is imported."""
        if self.session is None and len(paths) == 1 and paths[0].suffix.lower() == PROJECT_SUFFIX:
            self.projects.open(paths[0])
        else:
            self.projects.bring_in(paths)

    def _say_stopped(self, work: str) -> None:
        self.complain(f"{work} was stopped before it finished, to make way for what you asked next.")

    def _build(self, tab: str = "") -> None:
        old = self.start or self.workspace
        self.start = self.workspace = None
        if self.session is None:
            self.start = StartPage(self.projects)
            self._pages.addWidget(self.start)
        else:
            from elicitor_gui.ui.workspace import Workspace

            self.workspace = Workspace(self.session, self.hand_over)
            # Added while it is still empty, since Qt styles every widget afresh when it changes parent.
            self._pages.addWidget(self.workspace)
            self.workspace.turn_to(tab)
        if old is not None:
            self._pages.removeWidget(old)
            old.deleteLater()
        self._refresh()

    def _refresh(self) -> None:
        title = "Elicitor"
        if self.session is not None:
            settings = self.session.study.settings
            name = settings.title or self.session.project.path.stem
            title = f"{name}{' (illustrative example)' * settings.illustrative} – Elicitor"
        self.setWindowTitle(title.replace("[*]", "[*][*]"))
        self.menus.refresh()
