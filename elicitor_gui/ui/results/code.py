"""A preview of model code, for one record's prior or for the whole study."""

from collections.abc import Callable

from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.code import TARGETS, ModelCode, write_prior, write_study
from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.writers import Request
from elicitor_gui.progress import Progress
from elicitor_gui.study.listing import ListedRecord, outcome
from elicitor_gui.study.privacy.sharing import Disguise
from elicitor_gui.study.study import Study
from elicitor_gui.ui.preferences import preferences
from elicitor_gui.ui.results.page import RecordPage
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.dialogs import file_to_save

MOST_SHOWN = 150_000
"""Characters in the preview. Copy and Save always give everything."""


class CodePage(RecordPage):
    doing = "Writing the code"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.code: str = ""
        self.target = Choice("Program", {key: one.title for key, one in TARGETS.items()}, self._retarget)
        if (last := preferences().value("code_target")) in TARGETS:
            self.target.show_value(last)
        self.scope = Choice("Code for", {False: "This prior", True: "Whole study"}, lambda _: self.restart())
        self.copy_button, self.save_button = button("Copy code", self.copy), button("Save…", self.save)
        self.message = Label(role="warning")
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("Model code")
        self.preview.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(12)
        self.preview.setFont(font)
        bar = row(self.target, self.scope, STRETCH, self.copy_button, self.save_button)
        self.setLayout(column(bar, self.task, self.message, (self.preview, 1)))

    def show_record(self, study: Study, entry: ListedRecord) -> None:
        if self.scope.value() and self._subject and self._subject[0] is study:
            self._subject = study, entry
        else:
            super().show_record(study, entry)

    def restart(self) -> None:
        self._offer("")
        super().restart()

    def work(self, study: Study, entry: ListedRecord) -> Callable[[Progress], str]:
        target = self.target.value()
        if self.scope.value():
            return lambda progress: write_study(study, target, progress)
        return lambda progress: _code_of(study, entry, target, progress)

    def draw(self, result: str) -> None:
        self._offer(result)
        self.preview.setPlainText(result[:MOST_SHOWN])
        self.message.say(
            "Only the start is shown. Copy and Save give all of it." * (len(result) > MOST_SHOWN)
        )

    def draw_message(self, message: str) -> None:
        self.draw("")
        self.message.say(message)

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(self.code)
        self._session.tell(f"The code for {TARGETS[self.target.value()].title} was copied.")

    def save(self) -> None:
        target, code = TARGETS[self.target.value()], self.code
        kinds = {f"Code for {target.title}": target.suffix}
        if isinstance(code, ModelCode) and (
            path := file_to_save(self, "Save the model code", "priors", kinds)
        ):
            with self._session.reporting():
                code.save(path)
                self._session.tell(f"The code was saved as {path.name}.")

    def _offer(self, code: str) -> None:
        self.code = code
        for action in (self.copy_button, self.save_button):
            action.setEnabled(bool(code))

    def _retarget(self, target: str) -> None:
        preferences().setValue("code_target", target)
        self.restart()


def _code_of(study: Study, entry: ListedRecord, target: str, progress: Progress) -> str:
    if entry.judgement is None or len(entry.topic.questions) > 1:
        # As an export, study priors bring their sources, their dependence and whatever they are derived from.
        names = tuple(question.name for question in entry.topic.questions)
        return ModelCode.of(render(study, target, request=Request(names, progress=progress)))
    found = outcome(entry)
    if found.prior is None:
        raise InputError(" ".join(["This answer gives no prior.", *found.notes]))
    return write_prior(found.prior, target, Disguise(study).text(entry.question.name, "name"))
