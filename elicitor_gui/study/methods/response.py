"""What every way of asking provides."""

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from elicitor_gui.study.record import Record

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question


class Feedback(NamedTuple):
    """An answer read back in plain words."""

    statements: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


class Response(Record):
    """The raw input as it was given. It may be unfinished or incoherent; the answer is then a draft."""

    title: ClassVar[str]
    """The method's name for the facilitator."""
    rests_on_limits: ClassVar[bool] = True
    """Whether its numbers would mean something else under another upper limit."""

    method: str

    @classmethod
    def suits(cls, question: "Question") -> bool:
        return question.kind == "quantity"

    @classmethod
    def blank(cls, question: "Question") -> Self:
        """Where a new answer starts: the question's set-up, and no judgement."""
        return cls.make()

    def stated_values(self) -> list[float]:
        """The values of the quantity that it holds possible, which a hard limit must allow."""
        return []

    def check(self, question: "Question") -> None:
        """Raise `Refusal` unless the response yields a prior. Override where that is cheaper than fitting."""
        self.prior(question)

    @abstractmethod
    def prior(self, question: "Question") -> "Prior":
        """What the response implies, in the question's units. A `Refusal` says what to add or move."""

    @abstractmethod
    def describe(self, question: "Question") -> str:
        """The raw input on one line, for tables and reports. It works on drafts too."""

    def in_words(self, question: "Question") -> str:
        """The same for an expert to read, with its unit. It is empty where `describe` will do."""
        return ""

    @abstractmethod
    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        """What `prior`, made from this response, says about things that were not asked."""
