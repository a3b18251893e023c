"""Whether two quantities move together: one chance for each pair, with a cloud that follows it."""

from typing import Any

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.dependence import PairFigure
from elicitor_gui.stats.dependence import LEAST, MOST
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.joint import dependence
from elicitor_gui.study.joint.beliefs import held_prior
from elicitor_gui.study.methods.response import Feedback
from elicitor_gui.study.record import now
from elicitor_gui.study.records.expert import GROUP, GROUP_LABEL
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.ui.joint.frame import Approval, ReadBack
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
    row,
    tip,
)
from elicitor_gui.ui.widgets.choices import Choice, Segments
from elicitor_gui.ui.widgets.fields import send_typing
from elicitor_gui.ui.widgets.percent_line import PercentLine
from elicitor_gui.ui.widgets.table import Table

_WORDS = (0.1, "They move in opposite ways"), (0.5, "Unrelated"), (0.9, "They move together")


class DependenceView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.record: Concordance | None = None
        self._pair: list[Question] = []
        self._pairs: list[dependence.Pair] = []
        self._drawn: Any = None
        self._in_hand: str | None = None
        self._allowed: tuple[float, float] | None = None
        self.first, self.second = (
            Choice(name, {}, self._turn) for name in ("First quantity", "Second quantity")
        )
        self.whose = Segments("Whose answer", {"expert": "This expert", GROUP: GROUP_LABEL}, self._turn)
        self.prompt, self.figure = Label(role="prompt"), PairFigure()
        self.chance = PercentLine("Chance that both are on the same side", _WORDS, (LEAST, MOST))
        self.chance.moved.connect(self._preview)
        self.chance.settled.connect(self._state)
        self.table = Table("Pairs answered", ["Pair", "Chance"], fitted=True)
        self.table.widen(1, 84)
        self.table.cellClicked.connect(lambda at, _: self.turn_to(*self._pairs[at]))
        self.approve = button("Approve the nearest valid answers", self._approve)
        self.clear = button("Clear this answer", lambda: self._state(None), "link")
        self.note = Label(role="small")
        self.read_back = ReadBack("What your answer implies", self.note, self.table, self.approve, self.clear)
        self.approval = Approval(self._explain, self._accept, self._revise)
        self.unanswered = EmptyState("", "", button("Go to that question", self._go_and_answer, "primary"))
        self._asking = boxed(column(self.prompt, (self.figure, 1), self.chance, spacing=2))
        top = row(self.first, Label("and", wrap=False), self.second, STRETCH, self.whose)
        main = row((Card(top, (self._asking, 1), (self.unanswered, 1)), 1), self.read_back)
        body = boxed(column((main, 1), self.approval))
        nothing = EmptyState(
            "Nothing to pair yet",
            "With two quantities and an expert in the study, you can ask here whether the quantities "
            "move together.",
            button("Go to Study", lambda: session.sent_to.emit("Study"), "primary"),
        )
        self._stack = OrEmpty(nothing, body)
        self.setLayout(column(self._stack))

    def turn_to(self, first: str, second: str) -> None:
        self.first.show_value(first)
        self._offer(second)
        self._turn(None)

    def refresh(self) -> None:
        study, expert = self.session.study, self.session.expert
        self._quantities = {one.id: one for one in dependence.pairable(study)}
        self._stack.show_content(expert is not None and len(self._quantities) > 1)
        if expert is None or len(self._quantities) < 2:
            return
        self._offer(self.second.value())
        self._pair = [self._quantities[choice.value()] for choice in (self.first, self.second)]
        holder = GROUP if self.whose.value() == GROUP else expert.id
        self.record = record = dependence.concordance_of(study, self._pair[0].id, self._pair[1].id, holder)
        asked = self._draw_pair(holder)
        self._allowed = dependence.allowed_range(study, record)
        band = None if self._allowed == (LEAST, MOST) else self._allowed
        self.chance.show_value(record.probability, band, record.key)
        self._preview(record.probability, dependence.conflict(study, record))
        self._draw_answers(record, narrowed=band is not None)
        self.approval.rationale.show_text(record.rationale, record.key)
        ready = asked and record.probability is not None and not dependence.conflict(study, record)
        rounds = () if holder == GROUP else (self.session.round, study.last_round)
        locked = next(filter(study.is_locked, rounds), None)
        for part in (self.chance, self.approve, self.clear):
            part.setEnabled(locked is None)
        self.approval.draw(
            ready, record.accepted, record.withdrawn and record.probability is not None, locked
        )

    def _offer(self, second: str | None) -> None:
        names = {id: one.name for id, one in self._quantities.items()}
        # The first quantity follows the list of questions, until another is chosen here.
        in_hand = self.session.question.id if self.session.question else None
        followed, self._in_hand = in_hand if in_hand != self._in_hand else None, in_hand
        first = next(one for one in (followed, self.first.value(), *names) if one in names)
        self.first.offer(names)
        self.first.show_value(first)
        del names[first]
        self.second.offer(names)
        self.second.show_value(second if second in names else next(iter(names)))

    def _draw_pair(self, holder: str) -> bool:
        """Whether both quantities have been judged, so that the question can be put."""
        study = self.session.study
        priors = [
            held_prior(study, one, None if holder == GROUP else holder, self.session.round)
            for one in self._pair
        ]
        judged = [
            (one, prior)
            for one, prior in zip(self._pair, priors, strict=True)
            if isinstance(prior, Distribution)
        ]
        self._asking.setVisible(len(judged) == 2)
        self.unanswered.setVisible(len(judged) < 2)
        if len(judged) < 2:
            self._lacking = next(one for one in self._pair if one not in [question for question, _ in judged])
            self.unanswered.say(
                f"Answer “{self._lacking.name}” first",
                "Each quantity is judged by itself before the two are paired.",
            )
        elif (drawn := [(one, prior.spec()) for one, prior in judged]) != self._drawn:
            self._drawn = drawn
            self.figure.show_pair(*judged)
            self.prompt.setText(dependence.wording(*judged))
        return len(judged) == 2

    def _draw_answers(self, record: Concordance, narrowed: bool) -> None:
        study = self.session.study
        answers, changes = (
            dependence.concordances(study, record.expert),
            dependence.suggestions(study, record.expert),
        )
        self._pairs = list(answers)
        rows = [
            (
                dependence.pair_label(study, pair).replace("“", "").replace("”", ""),
                " → ".join(percent(value, 2) for value in changes.get(pair, [answers[pair]])),
            )
            for pair in answers
        ]
        self.table.show_rows(rows)
        for at, (pair, _) in enumerate(rows):
            if cell := self.table.item(at, 0):
                cell.setToolTip(tip(pair))
        self.table.setVisible(bool(rows))
        self.approve.setVisible(bool(changes))
        self.clear.setVisible(record.probability is not None)
        notes = ["The thick part of the line is what the other answers allow."] * narrowed
        if record.stated and record.adjusted:
            notes.append(f"You first said {percent(record.stated)}, then approved the nearest valid answer.")
        if record.expert == GROUP:
            notes.append("Where the group gives no answer, the study uses the experts' average.")
        self.note.say(" ".join(notes))

    def _preview(self, probability: float | None, conflict: str | None = None) -> None:
        self.figure.show_concordance(probability)
        if conflict is None:
            conflict = dependence.conflict_within(self._allowed, probability)
        statements: tuple[str, ...] = ("Your answer will be read back to you here.",)
        if probability is not None:
            statements = dependence.statements(self._pair[0], self._pair[1], probability)
        self.read_back.say(Feedback(statements, (conflict,) * bool(conflict)))

    def _turn(self, _: object) -> None:
        send_typing()
        self.refresh()

    def _go_and_answer(self) -> None:
        self.session.select(self._lacking.id)
        self.session.sent_to.emit("Answer")

    def _held(self) -> Concordance:
        assert self.record is not None
        return self.record

    def _store(self, verb: str, record: Concordance) -> None:
        study = self.session.study
        with self.session.reporting():
            self.session.apply(dependence.record_edit(study, verb, record))
        if self.session.study is study:
            self.invalidate()

    def _state(self, probability: float | None) -> None:
        self._store("Relate", dependence.stated(self._held(), probability))

    def _explain(self, rationale: str) -> None:
        if rationale != self._held().rationale:
            self._store("Explain", self._held().but(rationale=rationale, time=now()))

    def _accept(self) -> None:
        with self.session.reporting():
            self._store("Accept", dependence.accepted(self.session.study, self._held()))

    def _revise(self) -> None:
        self._store("Revise", dependence.withdrawn(self._held()))

    def _approve(self) -> None:
        self.session.apply(dependence.approve_suggestions(self.session.study, self._held().expert))
