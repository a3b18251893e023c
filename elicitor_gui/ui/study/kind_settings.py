"""The editor's rows for the settings that only some kinds of question have."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QFormLayout

from elicitor_gui.errors import InputError
from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.kinds.settings import Setting
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.widgets.fields import LineField, TextField


class SettingsRows:
    def __init__(self, change: Callable[..., None]) -> None:
        def enter(setting: Setting, text: str) -> None:
            change(**{setting.field: setting.value(text.splitlines())})

        self.fields = {
            one: (partial(TextField, lines=4) if one.many else LineField)(
                one.label, partial(enter, one), one.hint
            )
            for kind in KINDS.values()
            for one in kind.settings.typed
        }
        self.rows = [(setting.label, field) for setting, field in self.fields.items()]

    def draw(self, form: QFormLayout, question: Question) -> None:
        for setting, field in self.fields.items():
            form.setRowVisible(field, shown := setting in question.settings.typed)
            if shown and not _is_being_typed(setting, field, question):
                field.show_text("\n".join(setting.texts(question.settings)), question.id)


def _is_being_typed(setting: Setting, field: TextField | LineField, question: Question) -> bool:
    """A list is saved as it is typed, and a line that has just been begun must stay."""
    with suppress(InputError):
        held = getattr(question.settings, setting.field)
        return setting.many and field.edit.hasFocus() and setting.value(field.text().splitlines()) == held
    return False
