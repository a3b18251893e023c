"""The panel: who is on it, and what they have declared."""

from typing import Any

from PySide6.QtCore import QSignalBlocker

from elicitor_gui.study import editing
from elicitor_gui.study.record import local_time
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.workshop.turn import consent
from elicitor_gui.ui.adding import add_expert
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.study.order import OrderButtons
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import (
    STRETCH,
    Card,
    Label,
    boxed,
    button,
    column,
    form,
    row,
    scrolling,
    tick_box,
)
from elicitor_gui.ui.widgets.fields import LineField, TextField
from elicitor_gui.ui.widgets.table import TableWidget


class ExpertPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableWidget("Experts", ["Code name", "Name", "Groups"], text_columns=3)
        self.table.setSelectionMode(TableWidget.SelectionMode.SingleSelection)
        self.table.currentCellChanged.connect(self._picked)
        self.name = LineField("Name", self._rename, "Optional; left out of exports unless you ask")
        self.code = LineField("Code name", lambda text: self._change(code=text))
        self.expertise = TextField("Expertise", lambda text: self._change(expertise=text))
        self.interests = TextField(
            "Declared interests", lambda text: self._change(interests=text), "Or “None”"
        )
        self.groups = LineField(
            "Groups", self._set_groups, "For pooling subgroups, such as: clinicians, north"
        )
        self.consent = tick_box("", self._record_consent)
        self.consent.setAccessibleName("Consent")
        self.consent.setMinimumHeight(28)
        self._form = boxed(
            form(
                ("Name", self.name),
                ("Code name", self.code),
                ("Expertise", self.expertise),
                ("Declared interests", self.interests),
                ("Groups", self.groups),
                ("Consent", self.consent),
            )
        )
        self._advice = Label(
            "Add the first expert. Each gets a code name, which is all that others see.", "prompt"
        )
        self.add_button = button("Add an expert", self.add, "primary")
        self.order = OrderButtons(session, "expert", lambda: (session.study.experts, session.expert))
        details = Card(scrolling(column(self._advice, self._form, STRETCH)))
        self.setLayout(
            column((row((self.table, 1), (details, 1)), 1), row(self.add_button, self.order, STRETCH))
        )
        self.setFocusProxy(self.add_button)

    def add(self) -> None:
        add_expert(self.session)
        self.name.setFocus()

    def refresh(self) -> None:
        study, expert = self.session.study, self.session.expert
        with QSignalBlocker(self.table):
            self.table.show_rows(
                [(one.code, study.real_name(one), ", ".join(one.groups)) for one in study.experts]
            )
            if expert is not None:
                self.table.selectRow([one.id for one in study.experts].index(expert.id))
        self.order.refresh()
        self._form.setVisible(expert is not None)
        self._advice.setVisible(expert is None)
        if expert is not None:
            self.name.show_text(study.real_name(expert), expert.id)
            self.code.show_text(expert.code, expert.id)
            self.expertise.show_text(expert.expertise, expert.id)
            self.interests.show_text(expert.interests, expert.id)
            self.groups.show_text(", ".join(expert.groups), expert.id)
            self.consent.setChecked(expert.consented is not None)
            self.consent.setText(
                f"Given {local_time(expert.consented)}" if expert.consented else "Tick when they have agreed"
            )

    def _expert(self) -> Expert:
        assert self.session.expert is not None
        return self.session.expert

    def _picked(self, at: int) -> None:
        if at >= 0:
            self.session.select(expert=self.session.study.experts[at].id)

    def _change(self, **fields: Any) -> None:
        expert = self._expert().but(**fields)
        self.session.apply(self.session.study.edit(f"Edit {expert.code}", [expert]))

    def _record_consent(self, given: bool) -> None:
        self.session.apply(consent(self.session.study, self._expert(), given))

    def _rename(self, name: str) -> None:
        self.session.apply(editing.rename_expert(self.session.study, self._expert(), name))

    def _set_groups(self, text: str) -> None:
        names = (name.strip() for name in text.replace(";", ",").split(","))
        self._change(groups=tuple(dict.fromkeys(filter(None, names))))
