"""Relations between questions, and quantities derived from others."""

from typing import TYPE_CHECKING, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.stats.coherence import LINKS
from elicitor_gui.stats.formula import Formula
from elicitor_gui.study.record import Line, Record, Stored, new_id
from elicitor_gui.study.records.judgement import Judgement, topic_id
from elicitor_gui.study.records.question import Question

if TYPE_CHECKING:
    from elicitor_gui.study.study import Study

MOST_INPUTS = 50
LONGEST_CHAIN = 30
"""How many derived quantities may stand one on another."""


class Relation(Stored):
    """A logical tie between events, which holds for every expert."""

    table = "relations"

    id: str = Field(default_factory=new_id)
    link: str
    """A row of `stats.coherence.LINKS`."""
    events: tuple[str, ...] = Field(max_length=MOST_INPUTS)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.link not in LINKS:
            raise InputError(f"Events can be related as: {', '.join(LINKS)}.")
        count = LINKS[self.link].size
        if len(set(self.events)) < max(len(self.events), 2) or count not in (None, len(self.events)):
            raise InputError(f"Choose {count or 'two or more'} different events.")
        return self

    @property
    def key(self) -> str:
        return self.id

    @property
    def owners(self) -> tuple[str, ...]:
        return self.events


class _OfTwo(Record):
    first: str
    second: str

    @model_validator(mode="after")
    def _is_a_pair(self) -> Self:
        if self.first == self.second:
            raise InputError("Choose two different quantities.")
        return self


class AskedPair(_OfTwo, Stored):
    """Two quantities whose dependence is put to every expert, though nobody may have judged it yet."""

    table = "asked_pairs"

    @property
    def key(self) -> str:
        return topic_id(self.first, self.second)

    @property
    def owners(self) -> tuple[str, ...]:
        return self.first, self.second


class Concordance(_OfTwo, Judgement):
    """One expert's chance that two quantities fall on the same side of their medians."""

    table = "concordances"
    about, content = ("first", "second"), ("stated", "adjusted")

    stated: float | None = Field(default=None, ge=0.01, le=0.99)
    adjusted: float | None = Field(default=None, gt=0, lt=1)
    """The nearest valid answer, where the expert approved one in place of `stated`."""

    @property
    def given(self) -> float | None:
        return self.adjusted or self.stated


class Reference(Record):
    """A question by its id, or one share of it, or one of a population's quantities."""

    question: str
    part: Line = ""


class Scenario(Record):
    chance: Reference | None = None
    """The event or share that gives the scenario's probability; None for “otherwise”."""
    value: Reference
    """The quantity as judged under this scenario."""


class Derivation(Stored):
    """How a derived question follows from others: by a formula, or else as a mixture of scenarios."""

    table = "derivations"

    question: str
    formula: str = ""
    """With `x0`, `x1`, ... for the `inputs`, so that renaming a question changes nothing here."""
    inputs: tuple[Reference, ...] = Field(default=(), max_length=MOST_INPUTS)
    scenarios: tuple[Scenario, ...] = Field(default=(), max_length=MOST_INPUTS)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if bool(self.formula) == bool(self.scenarios):
            raise InputError("Give either a formula or some scenarios.")
        if set(Formula(self.formula).names if self.formula else ()) != set(self.variables):
            raise InputError("The formula does not match the list of its quantities.")
        chances = [scenario.chance for scenario in self.scenarios]
        if len(set(chances)) < len(chances):
            raise InputError("Each scenario can be listed only once.")
        return self

    @property
    def variables(self) -> dict[str, Reference]:
        return {f"x{at}": reference for at, reference in enumerate(self.inputs)}

    @property
    def references(self) -> tuple[Reference, ...]:
        in_scenarios = (one for scenario in self.scenarios for one in (scenario.chance, scenario.value))
        return (*self.inputs, *filter(None, in_scenarios))

    @property
    def key(self) -> str:
        return self.question

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.question,)

    def check(self, study: "Study", before: "Study") -> None:
        layer = {self.question}
        for _ in range(LONGEST_CHAIN + 1):
            derivations = filter(
                None, (study.get(Derivation, one) for one in layer if _is_derived(study, one))
            )
            layer = {reference.question for one in derivations for reference in one.references}
            if self.question in layer:
                raise InputError("A quantity cannot be worked out from itself, even by way of others.")
        if layer:
            raise InputError(f"At most {LONGEST_CHAIN} derived quantities can stand one on another.")


class Verdict(Judgement):
    """What one expert made of the result that their answers imply for a derived question."""

    table = "verdicts"
    about, content = ("question",), ("grounds", "unit")

    question: str
    grounds: str = ""
    """A digest of all that the accepted result rested on. The approval lapses when that changes."""
    unit: Line | None = None
    """The one that the result was shown in; None where that was not recorded."""

    @property
    def given(self) -> str | None:
        return self.grounds if self.accepted else None


def _is_derived(study: "Study", question_id: str) -> bool:
    question = study.get(Question, question_id)
    return question is not None and not question.traits.asked


class DirichletGroup(Stored):
    """The choice to replace the priors of the quantities that share this label by one Dirichlet."""

    table = "dirichlet_groups"

    share_group: Line

    @property
    def key(self) -> str:
        return self.share_group
