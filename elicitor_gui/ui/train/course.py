"""The exercises for the expert in hand. Nothing of any other expert is shown."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QProgressBar, QWidget

from elicitor_gui.study.records.training import Reply
from elicitor_gui.study.training.practice import Run, completed, go_back, reply, run_of, start_again, titles
from elicitor_gui.study.training.rehearsals import REHEARSALS, rehearsals_for, rehearsed
from elicitor_gui.translation import tr, tr_plural
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.train.rehearsal import RehearsalPage
from elicitor_gui.ui.train.results import ExerciseResult
from elicitor_gui.ui.train.steps import CONTROLS
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import (
    STRETCH,
    Card,
    EmptyState,
    Label,
    boxed,
    button,
    column,
    empty,
    row,
    scrolling,
)


class Course(View):
    finished = Signal()
    """The expert has asked to go on from the last exercise."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: object = None
        self._names: list[str] = []
        self.page = QWidget()
        """The controls of the step in hand, or the result."""
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Exercises"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self.invalidate)
        self.tally = Label(role="muted")
        self.title, self.count = Label(role="title"), Label(role="muted", wrap=False)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(140, 8)
        self.back = button(tr("Back"), lambda: session.apply(go_back(session.study, self._run())))
        self.again = button(tr("Start again"), lambda: session.apply(start_again(session.study, self._run())))
        self.next = button(tr("Next exercise"), self._go_on, "primary")
        self._holder = column(spacing=14)
        self._content = column(self._holder, STRETCH, margin=4)
        self._area = scrolling(self._content)
        side = Card(
            self.tally,
            (self.list, 1),
            Label(tr("This is practice. It never affects how your answers count."), "small"),
        )
        side.setFixedWidth(250)
        top, bottom = (
            row((self.title, 1), self.count, self._bar),
            row(self.back, self.again, STRETCH, self.next),
        )
        self._body = boxed(row(side, (Card(top, (self._area, 1), bottom, margin=16), 1)))
        advice = "Add the experts under Set up › Experts. Each then works through the exercises here."
        self._nobody = EmptyState(
            "Nobody to train yet",
            advice,
            button("Go to the experts", lambda: session.sent_to.emit("Experts"), "primary"),
        )
        self.setLayout(column(self._nobody, self._body))

    def turn_to(self, exercise: str) -> None:
        self._list(titles(self.session.study))
        self.list.setCurrentRow(self._names.index(exercise))

    def refresh(self) -> None:
        expert = self.session.expert
        self._nobody.setVisible(expert is None)
        self._body.setVisible(expert is not None)
        if expert is None:
            return
        study = self.session.study
        offered, done = titles(study), completed(study, expert.id)
        self._list(offered)
        for at, title in enumerate(offered.values()):
            self.list.item(at).setText(f"{'✓' if title in done else '○'}  {title}")
        self.tally.setText(
            tr_plural(
                "{count} of {total} exercises done",
                "{count} of {total} exercises done",
                len(done),
                total=len(offered),
            )
        )
        name = self._names[self.list.currentRow()]
        self.title.setText(offered[name])
        self.next.setText(tr("Finish") if name == self._names[-1] else tr("Next exercise"))
        if name in REHEARSALS:
            if self._shown != (shown := (name, expert.id)):
                self._shown = shown
                self._rehearse(name, expert.id)
        elif (run := run_of(study, name, expert.id)) != self._shown:
            self._shown = run
            self._show(run)

    def _list(self, offered: dict[str, str]) -> None:
        if list(offered) == self._names:
            return
        current = self._names[self.list.currentRow()] if self._names else ""
        self._names = list(offered)
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems(self._names)
            for at in range(len(offered)):
                self.list.item(at).setSizeHint(QSize(0, 34))
            self.list.setCurrentRow(self._names.index(current) if current in offered else 0)

    def _rehearse(self, name: str, expert: str) -> None:
        def finished() -> None:
            self.session.apply(rehearsed(self.session.study, expert, name))
            self.next.setFocus()

        for part in (self.count, self._bar, self.back, self.again):
            part.hide()
        self.next.show()
        empty(self._holder)
        self.page = RehearsalPage(REHEARSALS[name], rehearsals_for(self.session.study)[name], finished)
        self._holder.addWidget(self.page)
        self._content.setStretch(0, 1000)

    def _show(self, run: Run) -> None:
        step, done, total = run.step, len(run.replies), len(run.steps)
        self._content.setStretch(0, 0)
        self.count.setText(
            tr("Done") if step is None else tr("{count} of {total}", count=done + 1, total=total)
        )
        for part in (self.count, self._bar):
            part.setVisible(total > 1)
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        # Focus rests here meanwhile, so that it does not fall on a button that a held key would press.
        had_focus = self.focusWidget() not in (None, self.list)
        if had_focus:
            self._area.setFocus()
        self.back.setVisible(run.can_go_back)
        self.again.setVisible(step is None)
        self.next.setVisible(step is None)
        empty(self._holder)
        if step is None:
            self.page = ExerciseResult(run)
        else:
            prompt = Label(step.prompt, "title" if len(step.prompt) < 160 else "prompt")
            prompt.setMinimumHeight(56)  # Two lines, so that the buttons stay put from one step to the next.
            story = [Label(step.story, "prompt")] if step.story else []
            for label in (Label(run.lesson.introduction, "muted"), *story, prompt):
                self._holder.addWidget(label)
            self.page = CONTROLS[step.kind](self.session.study, run, step, self._commit)
        self._holder.addWidget(self.page)
        self._area.verticalScrollBar().setValue(0)
        if had_focus and self.page.focusProxy():
            self.page.setFocus()

    def _run(self) -> Run:
        assert isinstance(self._shown, Run)
        return self._shown

    def _commit(self, values: Reply) -> None:
        self.session.apply(reply(self.session.study, self._run(), values))

    def _go_on(self) -> None:
        if self.list.currentRow() < len(self._names) - 1:
            self.list.setCurrentRow(self.list.currentRow() + 1)
        else:
            self.finished.emit()
