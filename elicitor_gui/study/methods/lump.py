"""The chance of a question's lump, and then an answer by any method that supposes it ruled out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, cast

from pydantic import BeforeValidator, Field, SerializeAsAny

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent, stated_chance
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Discrete, with_lump
from elicitor_gui.stats.families.lump import without_lump
from elicitor_gui.stats.remembering import quantiles_of
from elicitor_gui.study.kinds.lump import LUMPS, AskedLump, lump_of, otherwise
from elicitor_gui.study.methods import form_method, parse_response
from elicitor_gui.study.methods.drafts import shown_percent
from elicitor_gui.study.methods.entries import Entry, EntryCondition
from elicitor_gui.study.methods.response import Feedback, Response
from elicitor_gui.study.values import computed_value
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.stats.fitting import Overflow
    from elicitor_gui.study.records.question import Question

CHANCE, _REST = "lump_chance", "rest."
_UNSURE = EntryCondition(CHANCE, (1,), is_so=False)


class LumpAndRest(Response):
    """It has no points, quantiles or chips of its own, since those of the rest are not the whole prior's."""

    title = "The chance of a lump, then the rest"

    method: Literal["lump"] = "lump"
    lump_chance: float | None = Field(default=None, ge=0, le=1)
    rest: Annotated[SerializeAsAny[Response], BeforeValidator(parse_response)]

    @classmethod
    def suits(cls, question: "Question") -> bool:
        return lump_of(question) is not None

    @staticmethod
    def chance_entry(question: "Question") -> Entry:
        words = _lump(question).words
        return Entry.chance(CHANCE, tr(words.label), tr(words.prompt))

    @classmethod
    def blank(cls, question: "Question") -> Self:
        return cls(rest=form_method(rest := otherwise(question)).blank(rest))

    @property
    def otherwise(self) -> Response:
        return self.rest

    def entries(self, question: "Question") -> list[Entry]:
        words = _lump(question).words
        rest = (
            replace(
                entry,
                field=_REST + entry.field,
                prompt=f"{tr(words.suppose)} {entry.prompt}",
                above=entry.above and _REST + entry.above,
                only_if=(_UNSURE, *(one._replace(field=_REST + one.field) for one in entry.only_if)),
            )
            for entry in self.rest.entries(otherwise(question))
        )
        first = self.chance_entry(question)
        return [replace(first, prompt=f"{first.prompt} {tr(words.skip)}"), *rest]

    def value_of(self, field: str) -> Any:
        return self.lump_chance if field == CHANCE else self.rest.value_of(field.removeprefix(_REST))

    def with_values(self, values: Mapping[str, Any]) -> Self:
        rest = {field.removeprefix(_REST): value for field, value in values.items() if field != CHANCE}
        chance = values.get(CHANCE, self.lump_chance)
        return self.but(lump_chance=chance, rest=self.rest.with_values(rest) if rest else self.rest)

    def stated_values(self) -> list[float]:
        return self.rest.stated_values()

    def check(self, question: "Question") -> None:
        if self.required(question, CHANCE) != [1]:
            self.rest.check(self._left_of(question))

    def prior(self, question: "Question") -> Distribution:
        (chance,) = self.required(question, CHANCE)
        at = _lump(question).at
        if chance == 1:
            return Discrete([at], [1])
        return with_lump(cast(Distribution, self.rest.prior(self._left_of(question))), chance, at)

    def _left_of(self, question: "Question") -> "Question":
        if not self.rest.suits(left := otherwise(question)):
            raise InputError(tr("This question can no longer be asked in the way that it was answered."))
        return left

    def misfit(self, question: "Question", prior: Prior) -> float | None:
        rest = without_lump(prior.marginals()[""])
        return None if rest is None else self.rest.misfit(otherwise(question), rest)

    def overflows(self, prior: Distribution) -> "list[Overflow]":
        """The limits were given supposing no lump."""
        rest = without_lump(prior)
        return [] if rest is None else self.rest.overflows(rest)

    def describe(self, question: "Question") -> str:
        said = f"{_lump(question).words.label}: {shown_percent(self.lump_chance)}"
        return (
            said if self.lump_chance == 1 else f"{said}. Otherwise: {self.rest.describe(otherwise(question))}"
        )

    def in_words(self, question: "Question") -> str:
        if self.lump_chance in (None, 1) or not (rest := self.rest.in_words(otherwise(question))):
            return super().in_words(question)
        return tr(_lump(question).words.both, chance=stated_chance(self.lump_chance), answer=rest)

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        assert isinstance(prior, Distribution) and self.lump_chance is not None
        words, chance = _lump(question).words, self.lump_chance
        said = [tr(words.said, chance=stated_chance(chance))]
        if (rest := without_lump(prior)) is None:
            return Feedback(tuple(said))
        low, middle, high = quantiles_of(rest, (0.25, 0.5, 0.75))
        value = computed_value(question, middle, high - low)
        said.append(
            tr(
                "All told, the chance that “{name}” is above {value} is {chance}.",
                name=question.shown(),
                value=value,
                chance=percent(float(prior.sf(middle)), 2),
            )
        )
        statements, warnings = self.rest.feedback(otherwise(question), rest)
        return Feedback((*said, tr(words.rest), *statements), warnings)


def _lump(question: "Question") -> AskedLump:
    """An answer outlives its question's lump if the facilitator confirms it, and must still be shown."""
    return lump_of(question) or LUMPS["zero"]
