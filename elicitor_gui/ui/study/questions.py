"""Writing a question."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from elicitor_gui.phrasing import counted
from elicitor_gui.study import editing
from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.kinds.kind import Row
from elicitor_gui.study.levels import parse_levels, spell_levels
from elicitor_gui.study.limits import approvals_withdrawn
from elicitor_gui.study.methods import method, methods_for, usual_method
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.study.records.language import QuestionTranslation
from elicitor_gui.ui.adding import add_question
from elicitor_gui.ui.elicit.editors.set_up import SetUpForm
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.study.family_row import FamilyRow
from elicitor_gui.ui.study.images import ImageList
from elicitor_gui.ui.study.kind_settings import SettingsRows
from elicitor_gui.ui.study.languages import TranslationChoice
from elicitor_gui.ui.study.order import OrderButtons
from elicitor_gui.ui.study.review import ReviewBar
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import (
    STRETCH,
    Card,
    EmptyState,
    Label,
    OrEmpty,
    boxed,
    button,
    column,
    form,
    row,
    scrolling,
)
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import LineField, NumberField, TextField

_WORDING = "The question as the expert will read it"
_MORE_WAYS = "Limits of 0 and 1, or 0 and 100, add the ways to ask for a proportion; 0 and none, for a rate."


class QuestionPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.language = TranslationChoice(QuestionTranslation, self.refresh)
        self._drawn = ""
        meaning = partial(self.language.over, "reference_name")
        self.name = LineField("Short name", self._writing("name"), "For lists, tables and model code")
        self.wording = TextField("Wording", self._writing("wording"), _WORDING)
        self.kind = Choice("Kind", {name: kind.title for name, kind in KINDS.items()}, self._choose_kind)
        self.unit = LineField("Unit", self._setting("unit"), "kg, %, days")
        signs = {None: "Choose…", False: "No, it is 0 or more", True: "Yes"}
        self.sign = Choice("Can it be negative?", signs, self._choose_sign)
        self._sign_needed = Label("Until you say, its priors can be negative.", "warning")
        self.lower_limit = NumberField("Hard lower limit", self._setting("lower"), "None")
        self.upper_limit = NumberField("Hard upper limit", self._setting("upper"), "None")
        scales = {"linear": "Linear", "log": "Logarithmic, for values that span powers of ten"}
        scales |= {"log_odds": "Log-odds, for a rare risk"}
        self.heading = LineField("Section", self._setting("heading"), "A heading in the list of questions")
        self.reference = NumberField("Reference value", self._setting("reference"), "None")
        self.reference_name = LineField(
            "What it means", self._writing("reference_name"), "Such as: no effect"
        )
        self.scale = Choice("Scale", scales, self._choose_scale)
        self.settings = SettingsRows(session, self._change_settings)
        self.method = Choice("Way of asking", {}, self._choosing("method"))
        self.set_up = SetUpForm(session)
        self.family = FamilyRow(session)
        self._more_ways = Label(_MORE_WAYS, "small")
        self.levels = LineField("Levels", lambda text: self._change(levels=parse_levels(text)), "5, 50, 95")
        self.truth = NumberField("True value", self._setting("truth"), "If known; experts never see it")
        outcomes = {None: "Not known", 1.0: "It happened", 0.0: "It did not happen"}
        self.outcome = Choice("Outcome", outcomes, self._choosing("truth"))
        self.parent_choice = Choice("Conditional on", {}, self._choosing("parent"))
        group_hint = "Give the parts of one whole the same label"
        self.share_group = LineField("Share of", self._setting("share_group"), group_hint)
        self.evidence = TextField("Evidence", self._writing("evidence"), "Notes shown to the expert", lines=6)
        self.images = ImageList(session)
        self._optional: dict[Row, tuple[str, QWidget]] = {
            "unit": ("Unit", self.unit),
            "sign": ("Can it be negative?", boxed(column(self.sign, self._sign_needed, spacing=2))),
            "limits": ("Hard limits", boxed(self._limits_row())),
            "scale": ("Scale", self.scale),
            "reference": (
                "Reference value",
                boxed(row((self.reference, 1), (meaning(self.reference_name), 2))),
            ),
            "method": ("Way of asking", boxed(column(self.method, self.set_up, self._more_ways, spacing=2))),
            "levels": ("Levels", self.levels),
            "family": ("Family", self.family),
            "truth": ("True value", self.truth),
            "outcome": ("Outcome", self.outcome),
            "parent": ("Conditional on", self.parent_choice),
            "share_group": ("Share of", self.share_group),
            "formula": (
                "",
                button("Write its formula in the Elicit tab", partial(self._go, "Answer"), "link"),
            ),
        }
        self._form: QFormLayout = form(
            ("Language", self.language),
            ("Short name", self.language.over("name", self.name)),
            ("Wording", self.language.over("wording", self.wording)),
            ("Kind", self.kind),
            *self.settings.rows,
            *self._optional.values(),
            ("Section", self.heading),
        )
        self.review = ReviewBar(session)
        self.order = OrderButtons(session, "question", lambda: (session.study.questions, session.question))
        self.add = button("Add a question", partial(add_question, session))
        self.duplicate = button("Duplicate", self._duplicate)
        ask = button("Ask it", partial(self._go, "Answer"), "primary")
        notes = self.language.over("evidence", self.evidence)
        evidence = Card(scrolling(column(Label("Evidence", "heading"), notes, self.images, STRETCH)))
        cards = row((Card(scrolling(column(self._form, STRETCH))), 3), (evidence, 2))
        buttons = row(self.add, self.duplicate, self.order, STRETCH, ask)
        self._page = boxed(column((cards, 1), self.review, buttons))
        self.first = button("Add a question", partial(add_question, session), "primary")
        advice = "Write the first one, or bring in a list or a whole study with File › Import."
        self._stack = OrEmpty(EmptyState("No questions yet", advice, self.first), self._page)
        self.setLayout(column(self._stack))
        self.setFocusProxy(self.name)
        self._parents_from: Any = None

    def refresh(self) -> None:
        study, question = self.session.study, self.session.question
        self._stack.show_content(question is not None)
        if question is None:
            return
        if question.id != self._drawn and not (question.wording or question.translations):
            self.language.show_value("")  # A new question is written before it is translated.
        self._drawn = question.id
        self.language.draw(study, question)
        for name in ("unit", "share_group", "heading"):
            getattr(self, name).show_text(getattr(question, name), question.id)
        for number, name in (
            (self.lower_limit, "lower"),
            (self.upper_limit, "upper"),
            (self.truth, "truth"),
            (self.reference, "reference"),
        ):
            number.unit = question.unit
            number.show_value(getattr(question, name), question.id)
        self.settings.draw(self._form, question)
        self.wording.edit.setPlaceholderText(question.settings.wording(question) or _WORDING)
        self.levels.show_text(spell_levels(question.levels), question.id)
        self.family.draw(question)
        self.kind.show_value(question.kind)
        self.scale.show_value(question.scale)
        self.outcome.show_value(question.truth)
        self.method.offer({name: method(name).title for name in methods_for(question)})
        self.method.show_value(usual_method(question))
        self.set_up.draw(question, usual_method(question) or "")
        self.set_up.setVisible(bool(self.set_up.controls))
        if study.questions is not self._parents_from:
            self._parents_from = study.questions
            self.parent_choice.offer({None: "Nothing"} | {one.id: one.name for one in study.questions})
        self.parent_choice.show_value(question.parent)
        for optional, (_, widget) in self._optional.items():
            fixed = {"limits": "upper"}.get(optional, optional) in question.settings.fixed
            self._form.setRowVisible(widget, optional in question.traits.rows and not fixed)
        negative = (question.can_be_negative or None) if question.lower is None else question.lower < 0
        self.sign.show_value(negative)
        self._sign_needed.setVisible(negative is None)
        self.sign.setEnabled(question.scale == "linear" and not question.lower)
        self._more_ways.setVisible(
            "limits" in question.traits.rows and question.traits.one_value and question.lower != 0
        )
        self.order.refresh()

    def _limits_row(self) -> Any:
        between = Label("to", "muted", wrap=False)
        between.setFixedHeight(28)
        layout = row((self.lower_limit, 1), between, (self.upper_limit, 1))
        for part in (self.lower_limit, between, self.upper_limit):
            layout.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        return layout

    def _change(self, **fields: Any) -> None:
        assert self.session.question is not None
        edit = editing.change_question(self.session.study, self.session.question, **fields)
        self.session.apply(edit)
        if lapsed := approvals_withdrawn(edit):
            self.session.tell(
                f"The answers still count. Approval is withdrawn from {counted(lapsed, 'prior')} that passed "
                "the new limit."
            )

    def _setting(self, name: str) -> Callable[[Any], None]:
        return lambda value: self._change(**{name: value})

    def _writing(self, name: str) -> Callable[[str], None]:
        return lambda text: self._change(**self.language.change(self.session.question, name, text))

    def _choosing(self, name: str) -> Callable[[Any], None]:
        return lambda value: self._choose(**{name: value})

    def _choose(self, **fields: Any) -> None:
        with self.session.reporting():
            self._change(**fields)
        self.refresh()

    def _choose_kind(self, kind: str) -> None:
        if self.session.question is not None and kind != self.session.question.kind:
            self._choose(**editing.fields_for_kind(self.session.question, kind))

    def _choose_sign(self, negative: bool | None) -> None:
        if self.session.question is not None and negative is not None:
            self._choose(**editing.fields_for_sign(self.session.question, negative))
        self.refresh()

    def _choose_scale(self, scale: str) -> None:
        assert self.session.question is not None
        lower = self.session.question.lower
        upper, whole = self.session.question.upper, 100 if is_percent(self.session.question.unit) else 1
        self._choose(
            scale=scale,
            lower=0 if scale != "linear" and lower is None else lower,
            upper=whole if scale == "log_odds" and upper is None else upper,
        )

    def _change_settings(self, **fields: Any) -> None:
        assert self.session.question is not None
        self._change(**editing.fields_for_settings(self.session.question, **fields))

    def _duplicate(self) -> None:
        add_question(self.session, like=self.session.question)

    def _go(self, tab: str) -> None:
        self.session.sent_to.emit(tab)
