"""Targets that take priors one at a time, and only some sorts: brms and RBesT."""

from abc import abstractmethod
from typing import NoReturn

from elicitor_gui.errors import Refusal
from elicitor_gui.exchange.code.program import Script, paragraphs
from elicitor_gui.exchange.code.study_writer import StudyWriter
from elicitor_gui.notes import Note
from elicitor_gui.phrasing import listed
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.regression.prior import RegressionPrior
from elicitor_gui.study.implied_parts import implied_parts
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Reference
from elicitor_gui.study.structure.model import JointModel, left_out
from elicitor_gui.study.study import Study


class Separate(Script):
    """Each is a package for R, whose name is the target's title."""

    @abstractmethod
    def single(self, name: str, distribution: Distribution) -> None:
        """It has a density, or is a fixed number."""

    def regression(self, name: str, prior: RegressionPrior) -> None:
        self.refuse("a regression")

    def add(self, name: str, prior: Prior) -> None:
        self.comment(f"{name}: {prior.describe()}.")
        if isinstance(prior, RegressionPrior):
            self.regression(name, prior)
        elif not prior.marginals():
            self.refuse("an improper prior", "Stan, PyMC and NumPyro can.")
        elif not isinstance(prior, Distribution):
            self.refuse("a joint prior, and its parts alone would lose their dependence")
        elif prior.has_atoms and len(set(prior.support())) > 1:
            self.refuse("a prior on single values" if prior.discrete else "a lump")
        else:
            self.single(name, prior)

    def refuse(self, what: str, advice: str = "Stan, JAGS, PyMC, NumPyro and R can.") -> NoReturn:
        raise Refusal("not_expressible", f"{self.title} cannot hold {what}. {advice}")

    def text(self) -> str:
        return paragraphs("\n".join([*self.header, f"library({self.title})"]), "\n".join(self.lines))


class SeparateWriter(StudyWriter[Separate]):
    def __init__(self, program: Separate, study: Study, model: JointModel) -> None:
        super().__init__(program, study, model)
        ties = [one.questions for some in (model.copulas, model.orders, model.groups) for one in some]
        for questions in ties:
            names = listed(f"“{one.name}”" for one in questions)
            text = f"{program.title} takes priors one at a time, so what ties {names} together is lost."
            program.note(Note("dependence_lost", text))

    def add(self, question: Question) -> None:
        program, name, held = self.program, self._names[question.id], study_prior(self.study, question)
        self._add_title(question)
        self._add_source(question)
        try:
            if held is None:
                raise Refusal("undefined", "It has no prior.")
            if derived := self.model.derived.get(question.id):
                program.comment(f"Derived: {derived.text}. Use it in place of its inputs, not with them.")
            prior = self.model.marginal(Reference(question=question.id)) or held.prior
            # What an analyst's model needs is any part that is implied, such as tau.
            for label, part in (implied := implied_parts(question, prior)).items():
                program.add(program.names.claim(f"{name} {label}"), part.distribution)
            if not implied:
                program.add(name, prior)
            self.written = True
        except Refusal as refusal:
            program.note(left_out(question, str(refusal)))
