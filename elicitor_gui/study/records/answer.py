"""One expert's answer to one question in one round."""

from typing import TYPE_CHECKING, Annotated, Self

from pydantic import BeforeValidator, Field, SerializeAsAny

from elicitor_gui.errors import InputError
from elicitor_gui.stats.spec import Spec
from elicitor_gui.study.methods import method, parse_response
from elicitor_gui.study.methods.response import Points, Response
from elicitor_gui.study.record import Record, Stored, Text, Time, now
from elicitor_gui.study.records.expert import GROUP, owners_of
from elicitor_gui.study.records.question import Basis, Question
from elicitor_gui.version import __version__

if TYPE_CHECKING:
    from elicitor_gui.study.study import Study

AnyResponse = Annotated[SerializeAsAny[Response], BeforeValidator(parse_response)]


class Accepted(Record):
    """A prior exactly as it was approved. No later version of the program fits it again."""

    spec: Spec
    version: str = __version__
    time: Time = Field(default_factory=now)


class Attempt(Record):
    """A response that was set aside when the question was asked again, or in another way."""

    response: AnyResponse
    basis: Basis
    accepted: Accepted | None = None
    time: Time | None = None


class Answer(Stored):
    table = "answers"

    question: str
    expert: str
    round: int = Field(default=1, ge=1)
    basis: Basis
    response: AnyResponse | None = None
    declined: bool = False
    rationale: Text = ""
    accepted: Accepted | None = None
    withdrawn: bool = False
    """Whether an earlier approval was withdrawn by revising the answer."""
    attempts: tuple[Attempt, ...] = ()
    time: Time | None = None
    """When it was last changed; unknown for answers read from other programs' files."""

    @classmethod
    def blank(cls, question: Question, expert: str, round: int = 1) -> Self:
        return cls(question=question.id, expert=expert, round=round, basis=question.basis)

    @property
    def key(self) -> str:
        return f"{self.expert}/{self.round}"

    @property
    def section(self) -> str:
        return self.question

    @property
    def owners(self) -> tuple[str, ...]:
        return owners_of(self.expert, self.question)

    def points(self, question: Question) -> Points:
        return self.response.points(question) if self.response else ((), ())

    def confirmed(self, basis: Basis) -> Self:
        """The same numbers on another basis. An approval outlives a relabelled unit, but not new limits."""
        keeps = self.accepted is None or self.basis.but(unit=basis.unit) == basis
        return self.but(basis=basis) if keeps else self.but(basis=basis, accepted=None, withdrawn=True)

    def check(self, study: "Study", before: "Study") -> None:
        if self.response:
            method(self.response.method)  # One that is not in the table could not be read back.
        if self.round not in study.round_numbers:
            raise InputError(f"Round {self.round} has not been opened.")
        if self.expert != GROUP and before.is_locked(self.round) and study.is_locked(self.round):
            earlier = before.answer(self.question, self.expert, self.round)
            if earlier is None or (earlier.response, earlier.declined) != (self.response, self.declined):
                raise InputError(f"Round {self.round} is locked. Unlock it, or open the next round.")
