"""A whole study added to a program: its priors, where each came from, and the ties between them."""

from collections.abc import Sequence

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.exchange.code.derived import choose_scenario, formula
from elicitor_gui.exchange.code.graph import Graph
from elicitor_gui.exchange.code.priors import add_part, add_prior
from elicitor_gui.exchange.code.program import Program
from elicitor_gui.exchange.code.scenarios import reversible
from elicitor_gui.exchange.code.separate import Separate, SeparateWriter
from elicitor_gui.exchange.code.study_writer import StudyWriter
from elicitor_gui.exchange.code.terms import Term, linear
from elicitor_gui.notes import Note
from elicitor_gui.phrasing import listed, rounded_number
from elicitor_gui.progress import Progress
from elicitor_gui.study.joint.implied import derived_prior
from elicitor_gui.study.pooling.combining import beliefs_of, prior_notes, study_prior
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Reference
from elicitor_gui.study.structure.groups import ShareGroup
from elicitor_gui.study.structure.model import Computed, Copula, JointModel, joint_model, left_out
from elicitor_gui.study.structure.shared_level import Ordered
from elicitor_gui.study.study import Study


def add_study(
    program: Program | Separate, study: Study, only: Sequence[Question] | None, progress: Progress
) -> None:
    """Add every question, or `only` some and all that they rest on."""
    wanted = study.questions if only is None else only
    # The fitting is done here, where it can be watched and cancelled; the joint model then reuses it.
    for done, question in enumerate(wanted):
        progress(done / len(wanted) / 2)
        if question.traits.asked:
            study_prior(study, question)
    model = joint_model(beliefs_of(study), wanted)
    writer = (
        _JointWriter(program, study, model)
        if isinstance(program, Program)
        else SeparateWriter(program, study, model)
    )
    questions = model.questions.values()
    for done, question in enumerate(questions):
        progress((1 + done / len(questions)) / 2)
        writer.add(question)
    if not writer.written:
        lack = (
            f"There is no prior that {program.title} can hold."
            if questions
            else "There is no prior to write yet."
        )
        raise Refusal("no_priors", " ".join([lack, *program.notes[:3]]))
    program.notes += prior_notes(study, writer.sourced)


class _JointWriter(StudyWriter[Program]):
    def __init__(self, program: Program, study: Study, model: JointModel) -> None:
        super().__init__(program, study, model)
        self.values: dict[Reference, Term] = {}
        self._copulas = {one.id: copula for copula in model.copulas for one in copula.questions}
        self._groups = {one.id: group for group in model.groups for one in group.questions}
        self._orders = {one.id: order for order in model.orders for one in order.questions}
        self._scores: dict[str, Term] = {}
        self._shares: dict[str, Term] = {}
        self._choices: dict[tuple[Reference | None, ...], list[Term]] = {}
        self._reversed = reversible(program, model, self._names) if isinstance(program, Graph) else {}

    def add(self, question: Question) -> None:
        if question.id in self._copulas and question.id not in self._scores:
            self._add_copula(self._copulas[question.id])
        if (order := self._orders.get(question.id)) and question == order.questions[0]:
            self._add_order(order)
        if question.id in self._groups and question.id not in self._shares:
            self._add_group(self._groups[question.id])
        if (scenarios := self._reversed.get(question.id)) and not scenarios.choice:
            self._choices.setdefault(scenarios.mixed.selector, scenarios.begin())
        self._add_title(question)
        if question.id in self.model.derived:
            self._add_derived(question)
        else:
            self._add_asked(question)

    def _add_asked(self, question: Question) -> None:
        name = self._names[question.id]
        self._add_source(question)
        if group := self._groups.get(question.id):
            self.program.marginal(name, group.after[group.questions.index(question)])
            parts = {"": self.program.define(name, self._shares[question.id])}
        elif scenarios := self._reversed.get(question.id):
            parts = scenarios.add_input(question.id)
        else:
            above = self._orders[question.id].above[question.id] if question.id in self._orders else ()
            caps = [self.values[Reference(question=one)] for one in above]
            try:
                parts = add_prior(
                    self.program, name, self.model.priors[question.id], self._scores.get(question.id), caps
                )
            except Refusal as refusal:
                self.program.note(left_out(question, str(refusal)))
                return
        for part, (function, factor, _) in question.settings.implied.items():
            if marginal := self.model.marginal(Reference(question=question.id, part=part)):
                value = factor * self.program.apply(function, parts[""])
                parts[part] = add_part(self.program, name, part, marginal, value)
        self.written = True
        self.values |= {Reference(question=question.id, part=part): value for part, value in parts.items()}

    def _add_derived(self, question: Question) -> None:
        program, name, derived = self.program, self._names[question.id], self.model.derived[question.id]
        self.program.comment(f"Derived: {derived.text}")
        try:
            derived_prior(self.study, question)
        except InputError as error:
            program.note(Note("undefined", f"Caution: {error}"))
        if scenarios := self._reversed.get(question.id):
            value = scenarios.value
        elif isinstance(derived, Computed):
            value = formula(program, derived.tree, self.values)
        else:
            if isinstance(program, Graph):
                text = (
                    f"Caution: “{question.name}” jumps between its scenarios, so data on it can hold a chain "
                    "in one of them. Run several chains, and check that they agree."
                )
                program.note(Note("poor_mixing", text))
            if derived.selector not in self._choices:
                self._choices[derived.selector] = choose_scenario(program, name, derived, self.values)
            point, *edges = self._choices[derived.selector]
            value = program.select(point, edges, [self.values[branch.value] for branch in derived.branches])
        self.values[Reference(question=question.id)] = program.define(name, value)
        if (
            self.study.get(Decision, question.id)
            and (held := study_prior(self.study, question))
            and held.chosen
        ):
            self.program.comment(
                "The prior that was chosen for it follows. That one is independent of all the others."
            )
            self._add_source(question)
            add_prior(program, program.names.claim(f"{name}_chosen"), held.prior)

    def _add_copula(self, copula: Copula) -> None:
        names = [self._names[question.id] for question in copula.questions]
        self.program.gap()
        self.program.comment(
            f"A Gaussian copula joins {listed(names)}. The correlations of their normal scores are:"
        )
        for name, row in zip(names, copula.correlation, strict=True):
            self.program.comment(f"{name}: {', '.join(map(rounded_number, row))}")
        normals = [self.program.standard_normal(f"{name}_e") for name in names]
        for question, row in zip(copula.questions, np.linalg.cholesky(copula.correlation), strict=True):
            score = linear(0, *zip(row, normals, strict=True))
            self._scores[question.id] = self.program.let(f"{self._names[question.id]}_z", score)

    def _add_order(self, order: Ordered) -> None:
        names = [self._names[question.id] for question in order.questions]
        self.program.gap()
        self.program.comment(
            f"{listed(names)} are in order. They share one normal score, and each is capped by any that it "
            "may not exceed."
        )
        score = self._scores.get(order.questions[0].id) or self.program.standard_normal(f"{names[0]}_z")
        self._scores |= {question.id: score for question in order.questions}

    def _add_group(self, group: ShareGroup) -> None:
        self.program.gap()
        program = self.program
        program.comment(f"{group.label}: shares that add up to {rounded_number(group.whole)}. {group.method}")
        if group.dirichlet:
            shares = program.dirichlet(group.label, group.dirichlet.alpha.tolist())
        else:
            own = [
                add_prior(program, program.names.claim(f"{self._names[one.id]}_own"), prior)[""]
                for one, prior in zip(group.questions, group.before, strict=True)
            ]
            total = program.let(f"{group.label}_sum", linear(0, *((1, one) for one in own)))
            shares = [one / total for one in own]
        self._shares |= {
            one.id: group.whole * share for one, share in zip(group.questions, shares, strict=True)
        }
