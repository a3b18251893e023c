"""Something that experts judge, and the one rule for which of their judgements stands."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Self

from elicitor_gui.phrasing import listed
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.expert import GROUP, Expert
from elicitor_gui.study.records.judgement import topic_id
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import J, Study
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior


class Status(StrEnum):
    NOT_ASKED = "not asked"
    DRAFT = "draft"
    REVIEW = "needs review"
    DECLINED = "declined"
    ANSWERED = "answered"
    ACCEPTED = "accepted"

    @property
    def usable(self) -> bool:
        """Whether the judgement counts in pools and scores."""
        return self in (Status.ANSWERED, Status.ACCEPTED)

    @property
    def finished(self) -> bool:
        """Whether nothing more is needed from the expert."""
        return self.usable or self is Status.DECLINED


class Topic(ABC, Generic[J]):
    """A question, a pair of quantities or a derived result, in one state of the study.

    A `round` of None means the latest.
    """

    record: type[J]
    measure = ""
    """What a judgement is called, where the family of its prior would not say."""

    def __init__(self, study: Study, *questions: Question) -> None:
        self.study, self.questions, self.question = study, questions, questions[0]
        self.id = topic_id(*(one.id for one in questions)) if len(questions) > 1 else self.question.id

    @abstractmethod
    def _status(self, judgement: J, round: int | None) -> Status:
        """Of a judgement in which something is given."""

    @abstractmethod
    def prior(self, judgement: J) -> "Prior | None":
        """What the judgement comes to. Drafts and declined ones have none."""

    @abstractmethod
    def _said(self, judgement: J, plainly: bool) -> str: ...

    @abstractmethod
    def accepted(self, judgement: J) -> J:
        """The judgement approved, or an `InputError` that says why it cannot be."""

    def _problem(self, judgement: J) -> str:
        return ""

    def _confirmed(self, judgement: J) -> J:
        return self.accepted(judgement)

    def _is_reworded(self, judgement: J) -> bool:
        """Whether it was given to a question that has since come to mean something else."""
        meanings = {question.id: question.meaning for question in self.questions}
        return any(meanings[one.question] != one.meaning for one in judgement.seen)

    def problem(self, judgement: J) -> str:
        """Why what is given does not count, or may not; empty if nothing is amiss."""
        if judgement.seen and self._is_reworded(judgement):
            return tr("The question has been reworded since.")
        return self._problem(judgement)

    def confirmed(self, judgement: J) -> J:
        """A judgement that needs review, found by its expert to hold still."""
        return (judgement if judgement.declined else self._confirmed(judgement)).but(seen=())

    @property
    def name(self) -> str:
        return listed(question.name for question in self.questions)

    @property
    def title(self) -> str:
        """For the middle of a sentence to the facilitator."""
        return " and ".join(f"“{question.name}”" for question in self.questions)

    @property
    def text(self) -> str:
        """What the expert reads in a list."""
        return self.question.text

    @property
    def wording(self) -> str:
        """What was asked, in full."""
        return self.question.text if self.question.is_worded else ""

    @property
    def unit(self) -> str:
        return self.question.unit

    @property
    def context(self) -> tuple[int, ...]:
        """Where two topics that are both alive have the same, any one judgement has the same status."""
        return tuple(map(id, self.questions))

    @cached_property
    def state(self) -> tuple[int, ...]:
        """The same, with the same judgements too."""
        return *self.context, id(self.study.sections.get((self.record.table, self.id)))

    def within(self, study: Study) -> Self | None:
        """The same topic in another state of the study, unless a question has gone."""
        questions = [held for question in self.questions if (held := study.current(question))]
        return type(self)(study, *questions) if len(questions) == len(self.questions) else None

    def blank(self, expert: str, round: int) -> J:
        about = dict(zip(self.record.about, (question.id for question in self.questions), strict=True))
        return self.record.make(**about, expert=expert, round=round)

    def get(self, expert: str, round: int) -> J | None:
        return self.study.get(self.record, f"{expert}/{round}", self.id)

    def held(self, expert: str, round: int) -> J:
        return self.get(expert, round) or self.blank(expert, round)

    def judgements(self, experts: Iterable[Expert] | None = None) -> list[J]:
        return self.study.judgements(self.record, self.id, experts)

    def edit(self, verb: str, judgement: J) -> Edit:
        """The edit that stores a judgement, labelled like ``Accept “Dose” (Expert Alder)``."""
        return self.study.edit(f"{verb} {self.title} ({self.study.label(judgement.expert)})", [judgement])

    def status(self, judgement: J | None, round: int | None = None) -> Status:
        if judgement is None or (judgement.given is None and not judgement.declined):
            return Status.NOT_ASKED
        if judgement.seen and self._is_reworded(judgement):
            return Status.REVIEW
        return Status.DECLINED if judgement.given is None else self._status(judgement, round)

    def status_of(self, expert: str, round: int) -> Status:
        """Of what was given in that very round."""
        return self.status(self.get(expert, round), round)

    def said(self, judgement: J | None, plainly: bool = False) -> str:
        """A judgement on one line, as it was given; or `plainly`, for an expert to read."""
        if judgement is None or judgement.given is None:
            return tr("declined") if judgement is not None and judgement.declined else ""
        return self._said(judgement, plainly)

    def standing(self, expert: str, round: int | None = None, earlier: bool = False) -> J | None:
        """The last finished judgement as of a round, or else of the `earlier` rounds alone.

        So one that is left unfinished lets the one before it stand, and declining does not.
        """
        last = round or self.study.last_round
        for number in reversed(self.study.round_numbers):
            if number <= last - earlier and self.status(held := self.get(expert, number), last).finished:
                return held
        return None

    def counting(self, round: int | None = None, experts: Iterable[str] | None = None) -> list[J]:
        """What stands and was not declined, in the order of the experts."""
        ids = (expert.id for expert in self.study.experts) if experts is None else experts
        return [held for one in ids if (held := self.standing(one, round)) and not held.declined]

    def consensus(self, round: int | None = None) -> J | None:
        return next(iter(self.counting(round, [GROUP])), None)

    def last_word(self, round: int | None = None) -> J | None:
        """The consensus, unless an expert has said something new in a later round."""
        if (agreed := self.consensus(round)) is None or agreed.round == (round or self.study.last_round):
            return agreed
        then, now = ({one.expert: one.given for one in self.counting(at)} for at in (agreed.round, round))
        return agreed if then == now else None
