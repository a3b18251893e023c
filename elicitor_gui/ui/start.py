"""What the window offers before a project is open."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLabel, QWidget

from elicitor_gui.ui.examples import examples
from elicitor_gui.ui.preferences import recent_projects
from elicitor_gui.ui.style import application_icon
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, boxed, button, column, row

if TYPE_CHECKING:
    from elicitor_gui.ui.projects import Projects


class StartPage(QWidget):
    def __init__(self, projects: "Projects") -> None:
        super().__init__()
        icon = QLabel()
        icon.setPixmap(application_icon().pixmap(64, 64))
        motto = Label("Turn what experts know into prior distributions.", "muted")
        self.new = button("New project…", projects.new, "large")
        self.like = button("New project like another…", projects.new_like, "large")
        self.open = button("Open a project or answer file…", projects.choose, "large")
        self.bring = button("Import a study or spreadsheet…", projects.choose_import, "large")
        self.recent = [
            button(path.stem[:45], partial(projects.open, path), "link", str(path))
            for path in recent_projects()
        ]
        self.examples = [
            button(title, partial(projects.open_example, path), "link") for title, path in examples().items()
        ]
        nothing = [] if self.recent else [Label("Projects that you open will be listed here.", "muted")]
        recent = Card(
            Label("Recent", "heading"),
            *nothing,
            column(*self.recent, spacing=0),
            STRETCH,
            spacing=4,
            margin=16,
        )
        about = Label("For trying things out. They are illustrative, and no basis for a decision.", "muted")
        trying = Card(
            Label("Examples", "heading"),
            about,
            column(*self.examples, spacing=0),
            STRETCH,
            spacing=4,
            margin=16,
        )
        page = boxed(
            column(
                row(icon, (column(Label("Elicitor", "display"), motto, spacing=0), 1), spacing=16),
                column(
                    row((self.new, 1), (self.like, 1), spacing=12),
                    row((self.open, 1), (self.bring, 1), spacing=12),
                    spacing=12,
                ),
                row((recent, 1), (trying, 1), spacing=12),
                spacing=24,
            )
        )
        page.setFixedWidth(820)
        self.setLayout(column(STRETCH, row(STRETCH, page, STRETCH), STRETCH, STRETCH))

    def showEvent(self, event: object) -> None:
        self.new.setFocus()
