"""What every way of asking provides."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from elicitor_gui.study.record import Record

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question


Points = tuple[tuple[float, ...], tuple[float, ...]]
"""Values, and the probability below each."""


class Feedback(NamedTuple):
    """An answer read back in plain words."""

    statements: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


class Response(Record):
    """The raw input as it was given. It may be unfinished or incoherent; the answer is then a draft."""

    title: ClassVar[str]
    """The method's name for the facilitator."""
    gives: ClassVar[str] = "value"
    """What it finds out. It is offered for each kind of question that `asks_for` this."""
    rests_on_limits: ClassVar[bool] = True
    """Whether its numbers would mean something else under another upper limit."""

    method: str

    @classmethod
    def suits(cls, question: "Question") -> bool:
        return question.asks_for == cls.gives

    @classmethod
    def blank(cls, question: "Question") -> Self:
        """Where a new answer starts: the question's set-up, and no judgement."""
        return cls.make()

    def stated_values(self) -> list[float]:
        """The values of the quantity that it holds possible, which a hard limit must allow."""
        return []

    def points(self, question: "Question") -> Points:
        """The points of the distribution function that were judged, if any. A draft raises `Refusal`."""
        return (), ()

    @property
    def quantiles(self) -> Mapping[float, float | None]:
        """The values that were asked for directly, by level. One that is still to give is None."""
        return {}

    @property
    def plausible(self) -> tuple[float | None, float | None]:
        return None, None

    @property
    def chance(self) -> float | None:
        """The probability of an event."""
        return None

    @property
    def histogram(self) -> tuple[tuple[float, ...], tuple[int, ...]] | None:
        """The edges of bins, and the chips in each."""
        return None

    @property
    def chosen_family(self) -> str | None:
        """The family that a person picked in place of the suggested one."""
        return None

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
