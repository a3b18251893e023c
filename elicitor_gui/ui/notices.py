"""Messages over the foot of the window: they never block, and a failed save stays until it is mended."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from elicitor_gui.store.database import SUFFIX
from elicitor_gui.translation import tr, tr_plural
from elicitor_gui.ui.preferences import remember
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import button, set_role
from elicitor_gui.ui.widgets.dialogs import file_to_save
from elicitor_gui.ui.widgets.tray import Banner, Tray

_NEWS_MS = 8000


class News(Banner):
    """It goes by itself, or at a click."""

    def __init__(self) -> None:
        super().__init__(dismissable=False)
        set_role(self, "news")
        self._expiry = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._expiry.timeout.connect(self.hide)

    def say(self, message: str) -> None:
        super().say(message)
        self._expiry.start()

    def mousePressEvent(self, event: object) -> None:
        self.hide()


class Notices(View):
    """All that a session has to say. Only with `may_move` does it offer to save the project elsewhere."""

    def __init__(self, session: Session, may_move: bool = True, width: int = 460, along: float = 0.5) -> None:
        super().__init__(session)
        self.retry = button(tr("Try again"), session.refresh)
        self.elsewhere = button(tr("Save somewhere else…"), self.move_project, "primary")
        self.failure = Banner(self.retry, *([self.elsewhere] if may_move else []), dismissable=False)
        self.message, self.news = Banner(), News()
        self._advice = "" if may_move else tr("Please fetch the facilitator.")
        self._about: object = None
        """The study as it was when a problem was told. The message goes with the next edit."""
        session.told.connect(self._told)
        self.tray = Tray(self.news, self.message, self.failure, width=width, along=along)
        self.setFixedSize(0, 0)

    def float_over(self, page: QWidget) -> None:
        self.setParent(page)
        self.tray.float_over(page)

    def refresh(self) -> None:
        project = self.session.project
        waiting = project.unsaved and tr_plural(
            "{count} edit not saved yet; nothing is lost.",
            "{count} edits not saved yet; nothing is lost.",
            project.unsaved,
        )
        self.failure.say(
            project.failure and " ".join(filter(None, (project.failure, waiting or "", self._advice)))
        )
        if self._about is not None and self._about is not project.study:
            self._about = None
            self.message.say("")
        if project.notices and not self._advice:
            self.message.say(" ".join(project.notices))
            project.notices.clear()

    def move_project(self) -> None:
        project = self.session.project
        if path := file_to_save(
            self, tr("Save the project somewhere else"), project.path.stem, {tr("Elicitor project"): SUFFIX}
        ):
            with self.session.reporting():
                project.move_to(path)
                remember(path)

    def _told(self, message: str, problem: bool) -> None:
        if self.window().isVisible() and not self.isVisible():
            return
        self._about = self.session.project.study
        self.message.say(message if problem else "")
        self.news.say("" if problem else message)
