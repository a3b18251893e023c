"""The settings that only one kind of question has."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Notes
from elicitor_gui.phrasing import exact_number, listed
from elicitor_gui.study.record import Record

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution
    from elicitor_gui.study.kinds.kind import Kind
    from elicitor_gui.study.records.question import Question


class Setting(NamedTuple):
    """A field of the settings, as it is typed into the editor or a table's column."""

    field: str
    label: str
    hint: str = ""
    many: bool = False
    read: Callable[[str], Any] = str
    choices: tuple[tuple[Any, str], ...] = ()
    """Each value that it can have, the default first, with the words that stand for it."""
    write: Callable[[Any], str] = str
    row: bool = True
    """False if its kind's own editor shows it."""

    def value(self, texts: Iterable[str]) -> Any:
        read = self._chosen if self.choices else self.read
        values = tuple(read(text.strip()) for text in texts if text.strip())
        return values if self.many else next(iter(values), self.choices[0][0] if self.choices else None)

    def _chosen(self, text: str) -> Any:
        for value, words in self.choices:
            if text.casefold() in (words.casefold(), str(value).casefold()):
                return value
        offered = listed((f"“{words}”" for _, words in self.choices), "or")
        raise InputError(f"{self.label}: choose {offered}, not “{text[:60]}”.")

    def texts(self, settings: "KindSettings") -> list[str]:
        value = getattr(settings, self.field)
        if self.choices:
            return [words for one, words in self.choices if one == value and one is not None]
        values = value if self.many else () if value is None else (value,)
        return [exact_number(one) if isinstance(one, float) else self.write(one) for one in values]


class Implied(NamedTuple):
    """A quantity that follows from the one asked: `factor` times a function of it, as formulas name it."""

    function: str
    factor: float
    distribution: Callable[["Distribution"], "Distribution"]
    """From that of the quantity asked."""


class KindSettings(Record):
    """They give an answer's numbers their meaning, so a change sends earlier answers for review."""

    typed: ClassVar[tuple[Setting, ...]] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        """The labels of a prior's marginals."""
        return ("",)

    @property
    def fixed(self) -> Mapping[str, Any]:
        """The unit, limits or scale that go with these settings."""
        return {}

    @property
    def problem(self) -> str:
        """Why the question cannot be answered yet, for the facilitator."""
        return ""

    @property
    def judged(self) -> tuple[str, ...]:
        """The parts that experts are shown. The others follow from them, and are for the analyst."""
        return self.parts

    @property
    def implied(self) -> dict[str, Implied]:
        """By label. No prior stores them, but Results, draws, formulas and code have them as parts."""
        return {}

    def read_back(self, distribution: "Distribution") -> tuple[str, ...]:
        """What a prior means for this kind of question, in the current language."""
        return ()

    def doubts(self, question: "Question", prior: "Distribution") -> Notes:
        """About the study's prior, for the facilitator and the analyst."""
        return ()

    def wording(self, question: "Question") -> str:
        """What the expert reads, in the current language, unless the facilitator words the question."""
        return ""

    def completed(self, written: str, language: str) -> str:
        """The facilitator's wording, with whatever it leaves out that the expert must know."""
        return written

    def adjusted(self, kind: "Kind") -> "Kind":
        """The kind's traits, as they are with these settings."""
        return kind

    def check(self, question: "Question") -> None:
        """Raise `InputError` if a question of this kind cannot have these fields."""
