"""Which inputs matter: to a derived quantity, to a path of an event tree, or to a choice."""

from elicitor_gui.notes import warnings_in
from elicitor_gui.plots.decide.inputs import InputsFigure, height_for
from elicitor_gui.progress import Progress
from elicitor_gui.study.decide.accounts import (
    OPTION_COLUMNS,
    InputAccount,
    of_choice,
    of_shares,
    subject_title,
)
from elicitor_gui.study.decide.choices import blank_choice, choices, save_choice
from elicitor_gui.study.decide.inputs import rank_inputs, rankable, value_of_learning
from elicitor_gui.study.records.alternatives import Alternatives
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.decide.choice_editor import ChoiceEditor
from elicitor_gui.ui.figure_menu import copy_figure, save_figure
from elicitor_gui.ui.session import Session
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
    keep_room,
    row,
    scrolling,
    tick_box,
)
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.table import TableWidget, copy_rows
from elicitor_gui.ui.widgets.task import TaskBar

_LONGEST_LABEL = 80


class InputsPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.account: InputAccount | None = None
        self._shown: tuple[object, ...] = ()
        self._in_hand = ""
        self._choices: set[Alternatives] = set(choices(session.study))
        self.subject = Choice("Result or choice", {}, self._turn)
        self.subject.setMaximumWidth(640)
        self.whose = Choice("Whose priors", {}, lambda _: self.refresh())
        self.pairs = tick_box("Pairs too", lambda _: self.refresh())
        self.log = keep_room(tick_box("Log of the result", lambda _: self.refresh()))
        self.new = button(
            "New choice", self._add_choice, hint="Compare options, and see what is worth learning"
        )
        self.task, self.figure, self.editor = (
            keep_room(TaskBar()),
            InputsFigure(_LONGEST_LABEL),
            ChoiceEditor(session),
        )
        self.summary, self.warnings, self.notes = (
            Label(role="prompt"),
            Label(role="warning"),
            Label(role="muted"),
        )
        self.options = TableWidget("Options", OPTION_COLUMNS, fitted=True)
        self._buttons = (
            button("Copy table", self._copy_table),
            button("Copy picture", lambda: copy_figure(self.figure)),
            button("Save picture…", lambda: save_figure(self.figure)),
        )
        parts = self.summary, self.options, self.figure, self.warnings, self.notes
        self._result = OrEmpty(EmptyState(), scrolling(column(*parts, STRETCH, spacing=10)))
        card = Card((self._result, 1), row((self.task, 1), *self._buttons))
        top = row(self.subject, self.whose, self.pairs, self.log, STRETCH, self.new)
        nothing = EmptyState(
            "Nothing to rank yet",
            "Derive a question from others, and its inputs are ranked here. Or set out a choice between "
            "options, to see what is worth learning before you make it.",
            button("New choice", self._add_choice, "primary"),
            button("Go to the questions", lambda: session.sent_to.emit("Questions")),
        )
        self._stack = OrEmpty(nothing, boxed(column(top, (row((card, 1), self.editor), 1))))
        self.setLayout(column(self._stack))

    def refresh(self) -> None:
        study = self.session.study
        subject = self._offer()
        self._stack.show_content(subject is not None)
        self.whose.offer({None: "The study's priors"} | {one.id: one.code for one in study.experts_by_code})
        self.editor.setVisible(isinstance(subject, Alternatives))
        self.log.setVisible(isinstance(subject, Question))
        if isinstance(subject, Alternatives):
            self.editor.draw(subject)
        expert, pairs, log = self.whose.value(), self.pairs.isChecked(), self.log.isChecked()
        if subject is None or self._shown == (wanted := (subject.id, study, expert, pairs, log)):
            return
        if self._shown[:1] != wanted[:1]:
            self._lack("Working it out…", "")
        self._shown = wanted

        def work(progress: Progress) -> InputAccount:
            if isinstance(subject, Alternatives):
                valued = value_of_learning(study, subject, expert=expert, pairs=pairs, progress=progress)
                return of_choice(subject, valued)
            found = rank_inputs(study, subject, expert=expert, pairs=pairs, log=log, progress=progress)
            return of_shares(subject, found)

        self.task.run("Ranking the inputs", work, self._draw, self._stopped)

    def _offer(self) -> Question | Alternatives | None:
        """It turns to a choice that has just changed, as by Undo, or to a question newly taken in hand."""
        study, in_hand = self.session.study, self.session.question.id if self.session.question else ""
        questions, saved = rankable(study), choices(study)
        titles = {one.id: subject_title(one) for one in questions}
        self.subject.offer(titles | {one.id: f"Choice: {one.name}" for one in saved})
        if changed := [one for one in saved if one not in self._choices]:
            self.subject.show_value(changed[0].id)
        elif in_hand != self._in_hand and in_hand in titles:
            self.subject.show_value(in_hand)
        self._in_hand, self._choices = in_hand, set(saved)
        id = self.subject.value() or ""
        return study.get(Question, id) or study.get(Alternatives, id)

    def _turn(self, _: object) -> None:
        self.log.setChecked(False)
        self.refresh()

    def _draw(self, account: InputAccount) -> None:
        self._hold(account)
        self.summary.setText(account.summary)
        self.options.show_rows(account.options)
        self.options.setVisible(bool(account.options))
        self.figure.setFixedHeight(height_for(account))
        self.figure.draw(account)
        self.warnings.say("\n".join(warnings_in(account.notes)))
        self.notes.say("\n".join(note for note in account.notes if not note.warns))
        self._result.show_content()

    def _stopped(self, problem: str) -> None:
        self._shown = self._shown if problem else ()
        self._lack(
            "Nothing to rank yet" if problem else "Stopped", problem or "Choose again above to carry on."
        )

    def _lack(self, title: str, advice: str) -> None:
        self._hold(None)
        self._result.say(title, advice)

    def _hold(self, account: InputAccount | None) -> None:
        self.account = account
        for one in self._buttons:
            one.setEnabled(account is not None)

    def _copy_table(self) -> None:
        if self.account:
            copy_rows([self.account.columns, *self.account.rows])

    def _add_choice(self) -> None:
        self.session.apply(save_choice(self.session.study, blank_choice(self.session.study)))
        self.editor.name.setFocus()
        self.editor.name.edit.selectAll()
