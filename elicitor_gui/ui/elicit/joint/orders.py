"""Quantities that rise or fall in order, and whose answers keep to that."""

from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import a_few
from elicitor_gui.progress import Progress
from elicitor_gui.study.joint.order_standing import OrderStanding, order_standings
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.order import LONGEST_ORDER, Order
from elicitor_gui.study.structure import orders
from elicitor_gui.study.structure.breaches import CAP
from elicitor_gui.study.structure.orders import Ladder
from elicitor_gui.ui.elicit.editors.read_back import SIDE_WIDTH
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
    empty,
    row,
    scrolling,
    tick_box,
    tip,
)
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.task import TaskBar

_MOST_SHOWN = 12
_DIRECTIONS = {True: "Falling: highest first", False: "Rising: lowest first"}
_CAPPING = (
    "Where two curves cross only beyond their quartiles, each draw of the lower quantity is held down to the "
    "higher one. No answer changes, and the draws, code and report say so."
)


class OrdersView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._quantities: dict[str, str] = {}
        self._shown: object = None
        self.direction = Choice("Direction", _DIRECTIONS, lambda _: self.problem.say(""))
        self.slots: list[Choice] = []
        self._slots = column(spacing=6)
        self.more = button("Add another quantity", self._add_slot, "link")
        self.problem, self.task = Label(role="error"), TaskBar()
        self.declare = button("Add this order", self._declare, "primary")
        note = Label("Draws keep the order, and in them these quantities are high or low together.", "note")
        parts = self.direction, self._slots, self.more, self.declare, self.problem, note
        side = Card(scrolling(column(Label("Put quantities in order", "heading"), *parts, STRETCH)))
        side.setFixedWidth(SIDE_WIDTH)
        self._list = column(spacing=6)
        body = boxed(row((Card(scrolling(column(self._list, STRETCH)), self.task), 1), side))
        nothing = EmptyState(
            "No quantities to order yet",
            "With two or more quantities in the same unit, you can say here that they rise or fall in order.",
            button("Add a question", lambda: session.sent_to.emit("Questions"), "primary"),
        )
        self._stack = OrEmpty(nothing, body)
        self.setLayout(column(self._stack))

    def refresh(self) -> None:
        study, round = self.session.study, self.session.round
        quantities = {one.id: one.name for one in study.questions if orders.can_order(one)}
        self._stack.show_content(len(quantities) > 1)
        if quantities != self._quantities:
            self._quantities = quantities
            self._lay_out([slot.value() for slot in self.slots])
        if self._shown == (study, round):
            return
        self._shown, ladders = (study, round), orders.ladders(study)

        def look(progress: Progress) -> dict[Ladder, list[OrderStanding]]:
            found = {}
            for done, ladder in enumerate(ladders):
                progress(done / len(ladders))
                found[ladder] = [] if ladder.fault else list(order_standings(ladder, round))
            return found

        self.task.run("Checking the orders", look, self._show, self._stopped)

    def _stopped(self, problem: str) -> None:
        self._shown = None
        if problem:
            self.session.complain(problem)

    def _show(self, found: dict[Ladder, list[OrderStanding]]) -> None:
        empty(self._list)
        if not found:
            advice = "Add one on the right. An expert whose answers break it is then told what to move."
            self._list.addWidget(EmptyState("No orders yet", advice))
        for ladder, standings in found.items():
            for order in ladder.orders:
                heading = Label(orders.describe_order(ladder.study, order), "heading")
                remove = button("Remove", partial(self._remove, order), "link")
                self._list.addWidget(boxed(row((heading, 1), remove)))
            cap = tick_box(CAP, partial(self._cap, ladder), ladder.capped)
            cap.setToolTip(tip(_CAPPING))
            self._list.addWidget(Label(ladder.fault, "error") if ladder.fault else cap)
            self._report(ladder, standings)

    def _report(self, ladder: Ladder, standings: list[OrderStanding]) -> None:
        """Those who stand alike share a line, and what is wrong comes first."""
        alike: dict[str, list[OrderStanding]] = {}
        for one in sorted(standings, key=lambda one: (one.holder is not None, not one.broken)):
            alike.setdefault(f"{one.holder is None}{one.text}", []).append(one)
        for same in list(alike.values())[:_MOST_SHOWN]:
            self._list.addWidget(self._line(ladder, same))
        if rest := sum(map(len, list(alike.values())[_MOST_SHOWN:])):
            self._list.addWidget(Label(f"And {rest} more. The report lists them all.", "muted"))

    def _line(self, ladder: Ladder, same: list[OrderStanding]) -> QWidget:
        first = same[0]
        names = [ladder.study.label(one.holder) if one.holder else "The study's priors" for one in same]
        whose = Label(a_few(names, 4))
        whose.setFixedWidth(140)
        said = Label(f"{first.text} {first.advice}".strip(), "warning" if first.broken else "muted")
        line = row(whose, (said, 1))
        if first.broken and first.holder not in (None, GROUP):
            line.addWidget(button("Open", partial(self._open, first), "link", "Go to this answer"))
        return boxed(line)

    def _open(self, standing: OrderStanding) -> None:
        topic = QuestionTopic(self.session.study, standing.broken[0].lower)
        self.session.open_topic(topic, standing.holder)

    def _lay_out(self, chosen: list[str | None]) -> None:
        empty(self._slots)
        self.slots = []
        for id in chosen or (None, None):
            self._add_slot(id)

    def _add_slot(self, id: str | None = None) -> None:
        slot = Choice(f"Quantity {len(self.slots) + 1}", self._quantities, lambda _: self.problem.say(""))
        slot.setPlaceholderText(f"{slot.accessibleName()}…")
        slot.show_value(id)
        self.slots.append(slot)
        self._slots.addWidget(slot)
        self.more.setEnabled(len(self.slots) < min(LONGEST_ORDER, len(self._quantities)))
        self.problem.say("")

    def _declare(self) -> None:
        study = self.session.study
        chosen = [study.questions_by_name[slot.currentText()] for slot in self.slots if slot.value()]
        try:
            self.session.apply(orders.declare_order(study, chosen, self.direction.value()))
        except InputError as error:
            self.problem.say(str(error))
        else:
            self._lay_out([])

    def _remove(self, order: Order) -> None:
        self.session.apply(orders.remove_order(self.session.study, order))

    def _cap(self, ladder: Ladder, capped: bool) -> None:
        self.session.apply(orders.cap_tails(self.session.study, ladder.orders, capped))
