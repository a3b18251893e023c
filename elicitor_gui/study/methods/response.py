"""What every way of asking provides."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from elicitor_gui.study.kinds.lump import lump_of
from elicitor_gui.study.methods.drafts import Unfinished, shown
from elicitor_gui.study.methods.entries import Entry, JudgedRange
from elicitor_gui.study.methods.options import MethodSetUp
from elicitor_gui.study.methods.read_back import unasked_statements
from elicitor_gui.study.record import Record
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution, Prior
    from elicitor_gui.stats.fitting import Fits, Overflow
    from elicitor_gui.study.kinds.settings import KindSettings
    from elicitor_gui.study.records.question import Question


Points = tuple[tuple[float, ...], tuple[float, ...]]
"""Values, and the probability below each."""
Values = Sequence[float | None]
"""One for each entry, as a response holds it. None is an entry left empty."""


class Feedback(NamedTuple):
    """An answer read back in plain words."""

    statements: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


class Example:
    """A sound answer, and the fields that a question needs for it. Tests take it through every stage."""

    def __init__(self, values: Values | Callable[["Question"], Values], **question: Any) -> None:
        self._values, self.question = values, question

    def values(self, question: "Question") -> Values:
        """They may depend on the question's parts, which its kind supplies."""
        return self._values(question) if callable(self._values) else self._values


class Response(Record):
    """The raw input as it was given. It may be unfinished or incoherent; the answer is then a draft."""

    title: ClassVar[str]
    """The method's name for the facilitator."""
    gives: ClassVar[str] = "value"
    """What it finds out. It is offered for each kind of question that `asks_for` this."""
    rests_on_limits: ClassVar[bool] = True
    """Whether its numbers would mean something else under another upper limit."""
    set_up_record: ClassVar[type[MethodSetUp]] = MethodSetUp
    example: ClassVar[Example]

    method: str

    @classmethod
    def suits(cls, question: "Question") -> bool:
        """A question with a lump is asked through `lump`, which holds a response to the rest of it."""
        return question.asks_for == cls.gives and not lump_of(question)

    @classmethod
    def taken_from(cls, other: "Response") -> "Response | None":
        """What another program's answer comes to in this method, if it can say the same."""
        return None

    @property
    def otherwise(self) -> "Response":
        """What was said supposing that there is no lump. Its method is the one that was chosen."""
        return self

    @classmethod
    def set_up(cls, question: "Question") -> Any:
        """The question's `set_up_record` for this method."""
        return question.set_up.of(cls.model_fields["method"].default)

    @classmethod
    def blank(cls, question: "Question") -> Self:
        """Where a new answer starts: no judgement, and the set-up copied into fields of the same names."""
        return cls.make(**{name: value for name, value in cls.set_up(question) if name in cls.model_fields})

    @classmethod
    def stand_in(cls, question: "Question") -> str | None:
        """The method that a form asks by instead, if this one's entries cannot hold a whole answer."""
        return None

    @classmethod
    def entries_for(cls, question: "Question") -> list[Entry]:
        """What a new answer is asked, less whatever the set-up has filled in."""
        blank = cls.blank(question)
        return [entry for entry in cls.form_entries(question) if entry.applies(blank)]

    @classmethod
    def form_entries(cls, question: "Question") -> list[Entry]:
        """The same, with those that only some answers lead on to."""
        blank = cls.blank(question)
        return [entry for entry in blank.entries(question) if blank.value_of(entry.field) is None]

    @classmethod
    def from_values(cls, question: "Question", values: Values) -> Self:
        """The response that has these values for `entries_for`."""
        fields = (entry.field for entry in cls.entries_for(question))
        return cls.blank(question).with_values(dict(zip(fields, values, strict=True)))

    @abstractmethod
    def entries(self, question: "Question") -> list[Entry]:
        """In the order asked. A prompt may quote earlier answers, but a blank's must do without them."""

    def value_of(self, field: str) -> Any:
        """What an entry holds."""
        held: Any = self
        for step in field.split("."):
            if step.isdigit() and int(step) >= len(held):
                return None
            held = held[int(step)] if step.isdigit() else getattr(held, step)
        return held

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """The response with entries given, or emptied by None."""
        fields: dict[str, Any] = {}
        for field, value in values.items():
            name, *path = field.split(".")
            fields[name] = _put(fields.get(name, getattr(self, name)), path, value)
        return self.revised(**fields)

    def revised(self, **fields: Any) -> Self:
        """Like `but`. Override where one answer undoes or proposes another."""
        return self.but(**fields)

    def rebased(self, before: "KindSettings", now: "KindSettings") -> Self:
        """What it says once it is confirmed under other settings. Override where its entries then move."""
        return self

    def required(self, question: "Question", *fields: str) -> list[Any]:
        """What these entries hold, or a `Refusal` that names those still to give."""
        values = [self.value_of(field) for field in fields]
        if None in values:
            missing = {field for field, value in zip(fields, values, strict=True) if value is None}
            raise Unfinished(lambda: [one.label for one in self.entries(question) if one.field in missing])
        return values

    def judged_range(self) -> JudgedRange | None:
        """For the general panel to draw, in the units of the entries that are values or proportions."""
        return None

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

    def fits(self, question: "Question") -> "Fits | None":
        """The families fitted to its points, if its prior is chosen among them."""
        return None

    def misfit(self, question: "Question", prior: "Prior") -> float | None:
        """The largest gap between a stated probability and the prior's; None where nothing was fitted."""
        (values, probabilities), single = self.points(question), prior.marginals().get("")
        return float(abs(single.cdf(values) - probabilities).max()) if values and single else None

    def overflows(self, prior: "Distribution") -> "list[Overflow]":
        """The plausible limits beyond which the prior puts too much."""
        from elicitor_gui.stats.fitting import overflows

        return [one for one in overflows(prior, *self.plausible) if one.flagged]

    def check(self, question: "Question") -> None:
        """Raise `Refusal` unless the response yields a prior. Override where that is cheaper than fitting."""
        self.prior(question)

    @abstractmethod
    def prior(self, question: "Question") -> "Prior":
        """What the response implies, in the question's units. A `Refusal` says what to add or move."""

    def describe(self, question: "Question") -> str:
        """The raw input on one line, for tables and reports. It works on drafts too."""
        entries = self.entries(question)
        return "; ".join(f"{one.label}: {shown(self.value_of(one.field), one.stated)}" for one in entries)

    def tabled(self, question: "Question") -> tuple[tuple[str, ...], list[list[str]]]:
        """Headings and rows, where the raw input is too much for one line. The first cell names its row."""
        return (), []

    def in_words(self, question: "Question") -> str:
        """What was given, for an expert to read."""
        return "; ".join(
            tr("{label}: {value}", label=entry.label, value=entry.stated(value))
            for entry in self.entries(question)
            if (value := self.value_of(entry.field)) is not None and entry.applies(self)
        )

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        """What `prior`, made from this response, says about things that were not asked."""
        whole = prior.marginals().get("")
        return Feedback() if whole is None else Feedback(unasked_statements(whole, question))


def _put(holder: Any, path: Sequence[str], value: Any) -> Any:
    if not path:
        return value
    if not path[0].isdigit():
        return holder.but(**{path[0]: _put(getattr(holder, path[0]), path[1:], value)})
    at = int(path[0])
    items = list(holder or ())
    items += [None] * (at + 1 - len(items))
    items[at] = _put(items[at], path[1:], value)
    return items
