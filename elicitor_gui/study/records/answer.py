"""One expert's answer to one question in one round."""

from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BeforeValidator, SerializeAsAny

from elicitor_gui.study.methods import method, parse_response
from elicitor_gui.study.methods.response import Points, Response
from elicitor_gui.study.record import Line, Record, Time
from elicitor_gui.study.records.judgement import Accepted, Judgement
from elicitor_gui.study.records.question import Basis, Question, Seen

if TYPE_CHECKING:
    from elicitor_gui.study.study import Study

AnyResponse = Annotated[SerializeAsAny[Response], BeforeValidator(parse_response)]


class _Fitted(Record):
    kept_family: Line | None = None
    """The question's family as it was, if that changed while this was locked or signed."""

    def fitted_under(self, question: Question) -> Question:
        return question if self.kept_family is None else question.but(family=self.kept_family)


class Attempt(_Fitted):
    """A response that was set aside when the question was asked again, or in another way."""

    response: AnyResponse
    basis: Basis
    accepted: Accepted | None = None
    time: Time | None = None
    seen: tuple[Seen, ...] = ()


class Answer(_Fitted, Judgement):
    table = "answers"
    about, content = ("question",), ("response", "basis")

    question: str
    basis: Basis
    response: AnyResponse | None = None
    attempts: tuple[Attempt, ...] = ()

    @classmethod
    def blank(cls, question: Question, expert: str, round: int = 1) -> Self:
        return cls(question=question.id, expert=expert, round=round, basis=question.basis)

    @property
    def given(self) -> Response | None:
        return self.response

    @property
    def position(self) -> object:
        how: dict[str, Any] = dict.fromkeys(("view", "choices", "family", "df"), True)
        return self.response and self.response.model_dump(exclude=how | {"rest": how})

    @property
    def section(self) -> str:
        return self.question

    def points(self, question: Question) -> Points:
        return self.response.points(question) if self.response else ((), ())

    def confirmed(self, basis: Basis) -> Self:
        """The same numbers on another basis. An approval outlives a relabelled unit, and nothing else."""
        keeps = self.accepted is None or self.basis.but(unit=basis.unit) == basis
        response = self.response and self.response.rebased(self.basis.settings, basis.settings)
        moved = self.but(basis=basis, response=response)
        return moved if keeps else moved.but(accepted=None, withdrawn=True)

    def emptied(self) -> Self:
        """The response is kept for comparison."""
        return self.but(response=None, attempts=self._with_own())

    def having_seen(self, then: Seen, now: Seen) -> Self:
        changed = then.content != now.content
        attempts = tuple(one.but(seen=(then,)) if changed and not one.seen else one for one in self.attempts)
        return super().having_seen(then, now).model_copy(update={"attempts": attempts})

    def remembers(self, other: Self) -> bool:
        return any(attempt.response == other.response for attempt in self.attempts)

    def remembering(self, other: Self, overruled: bool = False) -> Self:
        known = [self.response, *(attempt.response for attempt in self.attempts)]
        more = [
            one for one in (other._with_own() if overruled else other.attempts) if one.response not in known
        ]
        return self.but(attempts=(*self.attempts, *more)) if more else self

    def _with_own(self) -> tuple[Attempt, ...]:
        if self.response is None:
            return self.attempts
        own = Attempt(**{field: getattr(self, field) for field in Attempt.model_fields})
        return *self.attempts, own

    def check(self, study: "Study", before: "Study") -> None:
        if self.response:
            method(self.response.method)  # One that is not in the table could not be read back.
        super().check(study, before)
