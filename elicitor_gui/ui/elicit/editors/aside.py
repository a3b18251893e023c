"""What an expert reads beside the scale: the question's evidence, and whatever else joins it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from elicitor_gui.exchange.trial_picture import trial_picture
from elicitor_gui.plots.drawings import png_of
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.editors.read_back import SIDE_WIDTH
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, boxed, button, column, empty, row, scrolling
from elicitor_gui.ui.widgets.focus import give_focus


class Aside(Card):
    """It takes no room while it has nothing to show."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Study, Question] | None = None
        self._joined = False
        self._trial: tuple[bytes, str] | None = None
        self.notes, self.enlarge = _selectable(Label()), button(tr("Enlarge"), self._open, "link")
        self._images, self._guests = column(), column()
        self._evidence = boxed(
            column(row((Label(tr("Evidence"), "heading"), 1), self.enlarge), self.notes, self._images)
        )
        self._area = scrolling(column(self._guests, self._evidence, STRETCH, spacing=12))
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._area.setAccessibleName(tr("Evidence"))
        self.column.addWidget(self._area)
        self.setFixedWidth(SIDE_WIDTH)
        self._evidence.hide()
        self.hide()

    def draw(self, study: Study, question: Question, with_trial: bool = True) -> None:
        before, self._shown = self._shown and self._shown[1], (study, question)
        trial, self._trial = self._trial, trial_picture(question) if with_trial else None
        self.notes.say(question.evidence_text.strip())
        if before is None or (before.id, before.images, trial) != (question.id, question.images, self._trial):
            empty(self._images)
            for part in _pictures(study, question, self._trial, SIDE_WIDTH - 40, 400):
                self._images.addWidget(part)
            self._area.verticalScrollBar().setValue(0)
        self._evidence.setVisible(bool(self.notes.text() or question.images or self._trial))
        self.setVisible(self._joined or not self._evidence.isHidden())

    def join(self, guest: QWidget, shown: bool) -> None:
        """Hold a widget above the evidence."""
        if not self.isAncestorOf(guest):
            self._guests.addWidget(guest)
        self._joined = shown
        guest.setVisible(shown)
        self.setVisible(shown or not self._evidence.isHidden())

    def _open(self) -> None:
        assert self._shown is not None
        read_in_full(self.parentWidget() or self, *self._shown)


def read_in_full(parent: QWidget, study: Study, question: Question) -> None:
    """Open the whole wording and evidence, with images at a size that can be read."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Evidence"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    texts = Label(question.text, "long_question"), _selectable(Label(question.evidence_text, "prompt"))
    pictures = _pictures(study, question, trial_picture(question), 780, 1600)
    area = scrolling(column(*texts, *pictures, STRETCH, spacing=12))
    area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    close = button(tr("Close"), dialog.close)
    close.setDefault(True)
    dialog.setLayout(column(area, row(STRETCH, close), margin=16))
    area.setFocus()
    dialog.resize(840, 620 if pictures else 400)
    dialog.open()
    dialog.finished.connect(lambda: give_focus(parent))


def picture_label(data: bytes, width: int, height: int) -> QLabel:
    """An image, shrunk to fit if need be, and sharp on a dense screen."""
    label, pixmap = Label(tr("This image cannot be shown."), "muted", wrap=False), QPixmap()
    if pixmap.loadFromData(data):
        size = pixmap.size().boundedTo(
            pixmap.size().scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio)
        )
        ratio = label.devicePixelRatioF()
        pixmap = pixmap.scaled(size * ratio, mode=Qt.TransformationMode.SmoothTransformation)
        pixmap.setDevicePixelRatio(ratio)
        label.setPixmap(pixmap)
        label.setFixedSize(size)
    return label


def _pictures(
    study: Study, question: Question, trial: tuple[bytes, str] | None, width: int, height: int
) -> list[QWidget]:
    shown = [(png_of(trial[0]), trial[1])] if trial else []
    shown += [(study.attachments.get(image.attachment, b""), image.caption) for image in question.images]
    return [
        part
        for data, caption in shown
        for part in (picture_label(data, width, height), Label(caption, "muted"))
    ]


def _selectable(label: Label) -> Label:
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setMinimumWidth(1)  # Or one long web address would widen the column.
    return label
