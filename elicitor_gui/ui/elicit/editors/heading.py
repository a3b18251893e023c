"""The question as the expert reads it, with its evidence."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from elicitor_gui.phrasing import opening
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.translation import tr, tr_plural
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row, scrolling
from elicitor_gui.ui.widgets.focus import give_focus

_LONG_WORDING, _LONGEST_WORDING, _SHORT_EVIDENCE = 130, 700, 200


class QuestionHeading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.wording, self.terms = Label(role="title"), Label(role="muted")
        self.evidence = button("", self._open_evidence)
        self._shown: tuple[Study, Question] | None = None
        self.setLayout(column(self.wording, row((self.terms, 1), self.evidence), spacing=2))

    def draw(self, study: Study, question: Question) -> None:
        self._shown = study, question
        text, notes = opening(question.text, _LONGEST_WORDING), opening(question.evidence, _SHORT_EVIDENCE)
        cut = len(text) > _LONGEST_WORDING
        self.wording.say(text, "prompt" if len(text) > _LONG_WORDING else "title")
        whole = len(notes) <= _SHORT_EVIDENCE and "\n" not in question.evidence.strip()
        parent = study.get(Question, question.parent or "")
        parts = tr("Supposing: {event}.", event=parent.name) if parent else "", terms(question), notes
        self.terms.say(" ".join(filter(None, parts)))
        images = len(question.images)
        see = (
            tr_plural("See the evidence ({count} image)", "See the evidence ({count} images)", images)
            if images
            else tr("See the evidence")
        )
        self.evidence.setText(tr("Read the whole question") if cut else see)
        self.evidence.setVisible(cut or not whole or bool(images))

    def _open_evidence(self) -> None:
        assert self._shown is not None
        study, question = self._shown
        dialog = QDialog(self)
        dialog.setWindowTitle(tr("Evidence"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        notes = Label(question.evidence, "prompt")
        notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        page = column(Label(question.text, "heading"), notes, spacing=12)
        for image in question.images:
            page.addWidget(picture_label(study.attachments.get(image.attachment, b""), 780, 1600))
            page.addWidget(Label(image.caption, "muted"))
        page.addStretch(1)
        area, close = scrolling(page), button(tr("Close"), dialog.close)
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        close.setDefault(True)
        dialog.setLayout(column(area, row(STRETCH, close), margin=16))
        area.setFocus()
        dialog.resize(840, 620 if question.images else 400)
        dialog.open()
        dialog.finished.connect(lambda: give_focus(self.parentWidget() or self))


def terms(question: Question) -> str:
    """The unit and hard limits, in words."""
    if question.traits.values.point:
        return ""
    lower, upper = (
        None if limit is None else question.stated(limit) for limit in (question.lower, question.upper)
    )
    if lower and upper:
        return tr("It must lie between {lower} and {upper}.", lower=lower, upper=upper)
    if lower or upper:
        return (
            tr("It cannot be below {limit}.", limit=lower)
            if lower
            else tr("It cannot be above {limit}.", limit=upper)
        )
    if not question.unit:
        return ""
    return (
        tr("Answer in {unit}.", unit=question.unit)
        if question.traits.asked
        else tr("In {unit}.", unit=question.unit)
    )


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
