"""The editor's rows for the settings that only some kinds of question have."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from PySide6.QtWidgets import QFormLayout, QLayout

from elicitor_gui.errors import InputError
from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.kinds.settings import Setting
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.tabs import load
from elicitor_gui.ui.widgets.basics import boxed, column
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import LineField, TextField

EDITORS: dict[str, str] = {
    "regression": "study.predictors:PredictorEditor",
    "survival": "study.trial:TrialEditor",
}
"""By kind, its own widget under the rows, named as in `ui.tabs`. It takes the session, and can `draw`."""


class SettingsRows:
    def __init__(self, session: Session, change: Callable[..., None]) -> None:
        self._session, self._change = session, change
        typed = (one for kind in KINDS.values() for one in kind.settings.typed)
        self.fields = {one: self._field(one) for one in typed if one.row}
        self.editors: dict[str, Any] = {}
        self._place = boxed(column())
        self.rows = [*((setting.label, field) for setting, field in self.fields.items()), ("", self._place)]

    def draw(self, form: QFormLayout, question: Question) -> None:
        for setting, field in self.fields.items():
            form.setRowVisible(field, shown := setting in question.settings.typed)
            if setting.choices and shown:
                field.show_value(getattr(question.settings, setting.field))
            elif shown and not _is_being_typed(setting, field, question):
                field.show_text("\n".join(setting.texts(question.settings)), question.id)
        if question.kind in EDITORS and question.kind not in self.editors:
            self.editors[question.kind] = load(EDITORS[question.kind])(self._session)
            cast(QLayout, self._place.layout()).addWidget(self.editors[question.kind])
        form.setRowVisible(self._place, question.kind in self.editors)
        for kind, editor in self.editors.items():
            editor.setVisible(kind == question.kind)
            if kind == question.kind:
                editor.draw(question)

    def _field(self, setting: Setting) -> Any:
        def choose(value: Any) -> None:
            with self._session.reporting():
                self._change(**{setting.field: value})

        def enter(text: str) -> None:
            self._change(**{setting.field: setting.value(text.splitlines())})

        if setting.choices:
            return Choice(setting.label, dict(setting.choices), choose)
        return (partial(TextField, lines=4) if setting.many else LineField)(
            setting.label, enter, setting.hint
        )


def _is_being_typed(setting: Setting, field: TextField | LineField, question: Question) -> bool:
    """A list is saved as it is typed, and a line that has just been begun must stay."""
    with suppress(InputError):
        held = getattr(question.settings, setting.field)
        return setting.many and field.edit.hasFocus() and setting.value(field.text().splitlines()) == held
    return False
