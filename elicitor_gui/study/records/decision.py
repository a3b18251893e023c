"""How the answers to a question are combined, and which result is the study's prior."""

from pydantic import Field

from elicitor_gui.study.record import Line, Record, Stored, Text, Time, now
from elicitor_gui.study.records.answer import AnyResponse
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Basis


class Recipe(Record):
    """Enough to make a combined result again from the answers."""

    source: Line
    """A row of `study.pooling.combining.SOURCES`."""
    weighted: bool = False
    """Whether the chosen weights apply, rather than equal ones."""
    group: Line = ""
    round: int | None = Field(default=None, ge=1)
    """The round as of which answers count; None for the latest."""
    expert: str = ""
    """Whose answer it is, where it is one expert's."""
    summarised: bool = False
    """Whether a single family stands in for the pool."""
    family: Line = ""
    """Which one, or which of `CONJUGATES`; empty for the nearest or the usual."""
    conjugate: bool = False
    """Whether a small conjugate mixture stands in for it instead."""
    studies: float | None = Field(default=None, gt=0, lt=1)
    """The weight of the earlier studies' prior, if it is mixed in."""
    vague: float | None = Field(default=None, gt=0, lt=1)
    """The weight of a vague prior that is mixed in, to make the result robust."""


class Decision(Stored):
    table = "decisions"

    question: str
    source: Line
    """A few words for tables, such as ``Linear pool`` or ``Jeffreys prior``."""
    how: Text = ""
    """How the prior was made, in full, for the report."""
    basis: Basis
    accepted: Accepted
    recipe: Recipe | None = None
    """None for a prior that does not come from the answers."""
    expert: str = ""
    """Whose answer such a prior was started from, if anybody's."""
    without: tuple[str, ...] = ()
    """The experts whose answers already could not be used when it was chosen."""

    @property
    def is_pooled(self) -> bool:
        """A stored pool holds the distribution of everyone in it."""
        return self.recipe is not None and self.recipe.source not in ("consensus", "expert", "studies")

    @property
    def key(self) -> str:
        return self.question

    @property
    def owners(self) -> tuple[str, ...]:
        expert = self.recipe.expert if self.recipe else self.expert
        return (self.question, expert) if expert else (self.question,)


class _OfExpertOnQuestion(Stored):
    question: str
    expert: str

    @property
    def key(self) -> str:
        return self.expert

    @property
    def section(self) -> str:
        return self.question

    @property
    def owners(self) -> tuple[str, ...]:
        return self.question, self.expert


class QuestionWeight(_OfExpertOnQuestion):
    """The weight that the facilitator gave an expert on one question, in place of their usual one."""

    table = "question_weights"

    weight: float = Field(ge=0, le=1e100)


class SignOff(_OfExpertOnQuestion):
    """One expert's word on the group's consensus. It holds only while the consensus stays as they saw it."""

    table = "sign_offs"

    agrees: bool
    dissent: Text = ""
    response: AnyResponse
    basis: Basis
    time: Time = Field(default_factory=now)
