"""What ties questions together: formulas, scenarios, relations, orders and choices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.library.editor import require_known
from elicitor_gui.library.questions import QuestionEdits
from elicitor_gui.stats.coherence import LINKS
from elicitor_gui.study import editing
from elicitor_gui.study.decide import choices
from elicitor_gui.study.naming import QuestionLike
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Derivation, Relation, Scenario
from elicitor_gui.study.structure import coherence, orders, references
from elicitor_gui.study.structure.groups import use_dirichlet


class StructureEdits(QuestionEdits):
    def add_formula(self, name: str, formula: str, **fields: object) -> Question:
        """Add a derived quantity such as ``[Treated risk] / [Control risk]``, or change that one's formula.

        `fields` are those of `add_question`, such as `unit`. Returns the question.
        """
        return self._derive(name, fields, lambda one: references.read_formula(self.study, one, formula))

    def add_path(self, name: str, end: QuestionLike, **fields: object) -> Question:
        """Like `add_formula`, for the chance of the whole path through an event tree to the branch `end`."""
        study, last = self.study, self._question(end)
        require_known("end of a path", [last.name], (one.name for one in references.path_ends(study)))
        return self._derive(
            name,
            fields,
            lambda one: references.read_formula(study, one, references.path_formula(study, one, last)),
        )

    def add_scenarios(
        self, name: str, scenarios: Mapping[str, str], otherwise: str | None = None, **fields: object
    ) -> Question:
        """Like `add_formula`, for a mixture of scenarios.

        Parameters
        ----------
        name
            Of the derived quantity.
        scenarios
            By the event or share that gives each scenario's chance, the quantity as judged under it.
        otherwise
            The quantity if none of them happens.
        """
        known = references.references(self.study)
        require_known("question or part", [*scenarios.values(), *filter(None, [otherwise])], known)
        chances = (
            label for label, one in known.items() if references.is_chance(self._question(one.question))
        )
        require_known("event or share", scenarios, chances)
        rows = [Scenario(chance=known[chance], value=known[value]) for chance, value in scenarios.items()]
        rows += [Scenario(value=known[otherwise])] if otherwise else []
        return self._derive(name, fields, lambda one: Derivation.make(question=one.id, scenarios=rows))

    def clear_formula(self, question: QuestionLike) -> None:
        """Take away a derived quantity's formula or scenarios, and keep the question."""
        asked = self._question(question)
        self._drop(f"Change how “{asked.name}” is worked out", self.study.get(Derivation, asked.id))

    def relate(self, link: str, events: Sequence[QuestionLike]) -> None:
        """Declare a logical tie between events. An unknown `link` is answered with those that there are."""
        require_known("relation", [link], LINKS)
        asked = self._questions(events)
        if other := next((one for one in asked if not one.traits.values.point), None):
            raise InputError(f"“{other.name}” is not an event.")
        self._apply(coherence.relate(self.study, link, [one.id for one in asked]))

    def remove_relation(self, events: Sequence[QuestionLike]) -> None:
        """Remove the relations between exactly these events."""
        ids = {one.id for one in self._questions(events)}
        if not (held := [one for one in self.study.all(Relation) if {*one.events} == ids]):
            raise InputError("No relation joins exactly these events.")
        self._drop("Remove a relation between events", *held)

    def declare_order(self, questions: Sequence[QuestionLike], *, falls: bool) -> None:
        """Declare that each quantity is at most the one before it or, unless it `falls`, at least."""
        self._apply(orders.declare_order(self.study, self._questions(questions), falls))

    def cap_tails(self, questions: Sequence[QuestionLike], capped: bool = True) -> None:
        """Accept, for the order of these quantities, curves that cross only beyond their quartiles."""
        self._apply(orders.cap_tails(self.study, [self._order(questions)], capped))

    def remove_order(self, questions: Sequence[QuestionLike]) -> None:
        """Remove the order of exactly these quantities."""
        self._apply(orders.remove_order(self.study, self._order(questions)))

    def use_dirichlet(self, share_group: str, chosen: bool = True) -> None:
        """Replace the priors of the shares of one whole by one Dirichlet, or stop doing so."""
        require_known("share group", [share_group], {one.whole_label for one in self.study.questions} - {""})
        self._apply(use_dirichlet(self.study, share_group, chosen))

    def save_choice(self, name: str, options: Mapping[str, str | float], unit: str = "") -> None:
        """Save a choice between options, with a formula for the value of each, in place of any so named."""
        choice = choices.read_choice(study := self.study, name, options, unit)
        held = next((one for one in choices.choices(study) if one.name == choice.name), choice)
        self._apply(choices.save_choice(study, choice.but(id=held.id)))

    def remove_choice(self, name: str) -> None:
        """Remove a saved choice."""
        self._apply(choices.remove_choice(self.study, choices.choice_named(self.study, name)))

    def _order(self, questions: Sequence[QuestionLike]) -> Order:
        study, ids = self.study, {one.id for one in self._questions(questions)}
        live = {one.id for one in study.questions}
        if held := next((one for one in study.all(Order) if live & {*one.questions} == ids), None):
            return held
        raise InputError("No order holds exactly these quantities.")

    def _derive(self, name: str, fields: dict[str, Any], make: Callable[[Question], Derivation]) -> Question:
        study = self.study
        if (held := study.questions_by_name.get(name.strip())) is None or held.traits.asked:
            question = self._new_question(name, "", "derived", fields)
            edit = editing.add_question(study, question)
        else:
            question = held.but(**(changes := self._changes(held, fields)))
            edit = editing.change_question(study, held, **changes)
        self._apply(replace(edit, changes=edit.changes + study.edit("", [make(question)]).changes))
        return self._question(question)
