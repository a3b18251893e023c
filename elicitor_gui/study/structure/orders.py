"""Which quantities are declared to rise or fall in order, and the edits that declare it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import listed
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.groups import share_groups
from elicitor_gui.study.study import Study
from elicitor_gui.translation import tr

Above = dict[str, tuple[str, ...]]
"""By question id, the nearest quantities that it cannot exceed. Each comes after all that are above it."""


@dataclass(frozen=True, eq=False)
class Ladder:
    """Orders that share quantities, taken together."""

    study: Study
    orders: tuple[Order, ...]

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {one.id: one for order in self.orders for one in members(self.study, order)}

    @property
    def capped(self) -> bool:
        return any(order.capped for order in self.orders)

    @cached_property
    def _links(self) -> list[tuple[Question, Question]]:
        """The higher and the lower of each two neighbours."""
        return [link for order in self.orders for link in pairwise(_falling(self.study, order))]

    @cached_property
    def _above(self) -> dict[str, list[str]]:
        above: dict[str, list[str]] = {id: [] for id in self.questions}
        for higher, lower in self._links:
            above[lower.id].append(higher.id)
        return {id: above[id] for id in TopologicalSorter(above).static_order()}

    def among(self, answered: Collection[str]) -> Above:
        """The order passes through a quantity that has no answer. There must be no `fault`."""
        nearest: Above = {}
        for id, above in self._above.items():
            found = (one for step in above for one in ((step,) if step in answered else nearest[step]))
            nearest[id] = tuple(dict.fromkeys(found))
        return {id: above for id, above in nearest.items() if id in answered}

    @cached_property
    def fault(self) -> str:
        """Why no answers could keep it. A merge, or a change to a question, can bring this about later."""
        try:
            self.among(())
        except CycleError as cycle:
            names = listed(f"“{self.questions[id].name}”" for id in cycle.args[1][1:])
            return f"The orders make a loop through {names}, which could then only be equal."
        groups = share_groups(self.study)
        if share := next((one for one in self.questions.values() if one.whole_label in groups), None):
            return (
                f"“{share.name}” is a share of “{share.whole_label}”. Shares are scaled to add up, which "
                "could break an order, so a quantity cannot be in both."
            )
        return next(filter(None, (_mismatch(*link) for link in self._links)), "")

    def require_sound(self) -> None:
        if self.fault:
            advice = "Change that, or remove the order under Elicit › Order."
            raise Refusal("unsound_order", f"{self.fault} {advice}")


def _mismatch(higher: Question, lower: Question) -> str:
    if higher.unit != lower.unit and not (is_percent(higher.unit) and is_percent(lower.unit)):
        first, second = (
            f"“{one.name}” {f'is in {one.unit}' if one.unit else 'has no unit'}" for one in (higher, lower)
        )
        return f"{first}, and {second}. Quantities in an order need the same unit."
    if lower.traits.values.whole and not higher.traits.values.whole:
        return (
            f"“{lower.name}” is a count, so “{higher.name}” must be one too: it could cap it at a fraction."
        )
    if lower.lower is not None and (higher.lower is None or higher.lower < lower.lower):
        return (
            f"“{higher.name}” is never below “{lower.name}”, so it needs a lower limit of at least "
            f"{lower.stated(lower.lower)} too."
        )
    return ""


def can_order(question: Question) -> bool:
    return question.traits.one_value


def members(study: Study, order: Order) -> list[Question]:
    """Without any that has been removed, or has stopped being one quantity."""
    return [one for id in order.questions if (one := study.get(Question, id)) and can_order(one)]


def _falling(study: Study, order: Order) -> list[Question]:
    return members(study, order)[:: 1 if order.falls else -1]


def orders(study: Study) -> list[Order]:
    """Those in force, as their questions are listed."""
    places = {order: [one.position for one in members(study, order)] for order in study.all(Order)}
    return sorted((one for one in places if len(places[one]) > 1), key=lambda one: (places[one], one.key))


@lru_cache(maxsize=4)
def ladder_of(study: Study) -> dict[str, Ladder]:
    """By the id of each quantity that is in an order."""
    found: dict[str, Ladder] = {}
    for order in orders(study):
        touched = dict.fromkeys(found[id] for id in order.questions if id in found)
        ladder = Ladder(study, (*(one for other in touched for one in other.orders), order))
        found |= dict.fromkeys(ladder.questions, ladder)
    return found


def ladders(study: Study) -> list[Ladder]:
    return list(dict.fromkeys(ladder_of(study).values()))


def describe_order(study: Study, order: Order) -> str:
    names = listed(f"“{one.shown()}”" for one in members(study, order))
    if order.falls:
        return tr("{quantities} fall in that order: none is above the one before it.", quantities=names)
    return tr("{quantities} rise in that order: none is below the one before it.", quantities=names)


def declare_order(study: Study, questions: Sequence[Question], falls: bool) -> Edit:
    """Add an order, unless the study has it already."""
    if other := next((one for one in questions if not can_order(one)), None):
        raise InputError(f"“{other.name}” is not one quantity that experts are asked for.")
    order = Order.make(questions=[one.id for one in questions], falls=falls)
    held = any(_falling(study, one) == _falling(study, order) for one in orders(study))
    edit = study.edit("Put quantities in order", [] if held else [order])
    ladder = ladder_of(study.after(edit)).get(questions[0].id)
    if ladder and ladder.fault:
        raise Refusal("unsound_order", ladder.fault)
    return edit


def remove_order(study: Study, order: Order) -> Edit:
    return study.edit("Remove an order of quantities", remove=[order])


def cap_tails(study: Study, chosen: Sequence[Order], capped: bool) -> Edit:
    label = f"{'Cap' if capped else 'Stop capping'} the tails of ordered quantities"
    return study.edit(label, [order.but(capped=capped) for order in chosen])
