"""What the experts are asked."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, SerializeAsAny, ValidationInfo, field_validator, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number
from elicitor_gui.study.kinds import KINDS, USUAL_KIND
from elicitor_gui.study.kinds.kind import Kind
from elicitor_gui.study.kinds.settings import KindSettings
from elicitor_gui.study.levels import MOST_LEVELS, QUARTILES
from elicitor_gui.study.record import Line, Record, Stored, Text, new_id
from elicitor_gui.study.records.language import Language, QuestionTranslation, in_order, translated
from elicitor_gui.study.records.set_up import SetUp
from elicitor_gui.study.records.trial_evidence import NO_TRIAL, TrialCut, TrialEvidence
from elicitor_gui.study.values import stated_value
from elicitor_gui.translation import in_language, reading_language, tr, translatable

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution, Prior
    from elicitor_gui.study.study import Study


class Image(Record):
    attachment: str
    caption: Line = ""


class Seen(Record):
    """How a question read when somebody judged it."""

    question: str
    meaning: str = ""
    wording: Text
    evidence: Text = ""
    images: tuple[Image, ...] = ()
    language: Language = ""
    """Of the translation that was read; empty if it was read as written."""
    trial: TrialCut | None = None

    @property
    def content(self) -> tuple[object, ...]:
        """Spreadsheets trim text and change its line ends, which changes nothing for a reader."""
        return self.wording.split(), self.evidence.split(), self.images, self.trial


class _OfKind(Record):
    meaning: str = ""
    """An id that changes when a rewording makes it another question."""
    kind: str = USUAL_KIND
    settings: SerializeAsAny[KindSettings] = Field(default={}, validate_default=True)
    unit: Line = Field(default="", validate_default=True)
    lower: float | None = Field(default=None, validate_default=True)
    upper: float | None = Field(default=None, validate_default=True)

    @model_validator(mode="before")
    @classmethod
    def _as_its_kind_has_it(cls, given: Any) -> Any:
        kind = KINDS.get(str(given.get("kind"))) if isinstance(given, dict) else None
        if kind is None or not kind.usual:
            return given
        lacking = (name for name in kind.usual if name in cls.model_fields and given.get(name) is None)
        return given | {name: kind.usual[name] for name in lacking}

    @field_validator("kind")
    @classmethod
    def _is_known(cls, kind: str) -> str:
        if kind not in KINDS:
            raise InputError(f"“{kind[:40]}” is not a kind of question. Choose from: {', '.join(KINDS)}.")
        return kind

    @field_validator("settings", mode="before")
    @classmethod
    def _of_its_kind(cls, given: Any, context: ValidationInfo) -> Any:
        wanted = KINDS[context.data.get("kind", USUAL_KIND)].settings
        if given == {}:
            return _blank(wanted)
        return (
            given
            if type(given) is wanted
            else wanted.model_validate(dict(given) if isinstance(given, Record) else given)
        )

    @field_validator("unit", "lower", "upper", "scale", check_fields=False)
    @classmethod
    def _as_its_settings_have_it(cls, given: Any, context: ValidationInfo) -> Any:
        settings = context.data.get("settings")
        return given if settings is None else settings.fixed.get(context.field_name, given)

    @property
    def traits(self) -> Kind:
        return self.settings.adjusted(KINDS[self.kind])


@cache
def _blank(settings: type[KindSettings]) -> KindSettings:
    return settings()


class Basis(_OfKind):
    """What gives an answer's numbers their meaning. Each answer keeps the basis that it was given on."""

    def __eq__(self, other: object) -> bool:
        # Compared once for every answer shown, so without pydantic's slower general checks.
        return isinstance(other, Basis) and self.__dict__ == other.__dict__

    def change_to(self, other: "Basis") -> str:
        """Why what was given on this basis does not hold on the other."""
        if self.meaning != other.meaning:
            return tr("The question has been reworded since.")
        if (self.kind, self.settings) != (other.kind, other.settings):
            return tr("The kind of question, or its parts, have changed since.")
        if self.unit != other.unit:
            return tr("The question's unit has changed since.")
        return tr("The question's limits have changed since.")


@lru_cache(maxsize=16_384)
def _basis(
    meaning: str, kind: str, settings: KindSettings, unit: str, lower: float | None, upper: float | None
) -> Basis:
    return Basis(meaning=meaning, kind=kind, settings=settings, unit=unit, lower=lower, upper=upper)


class Question(_OfKind, Stored):
    table = "questions"

    id: str = Field(default_factory=new_id)
    position: float = 0
    name: Line
    wording: Text = ""
    former_meaning: str | None = None
    """The `meaning` before a rewording, until the facilitator says whether that changed it."""
    can_be_negative: bool = False
    """Whether the facilitator has said so. Until then, a quantity with no lower limit is asked about."""
    scale: Literal["linear", "log", "log_odds"] = "linear"
    reference: float | None = None
    """A value that is drawn and read back, such as a hazard ratio of 1."""
    reference_name: Line = ""
    """What that value means, such as ``no effect``."""
    heading: Line = ""
    """Of the section that it is listed in."""
    evidence: Text = ""
    images: tuple[Image, ...] = ()
    trial: TrialEvidence = NO_TRIAL
    translations: Annotated[tuple[QuestionTranslation, ...], AfterValidator(in_order)] = ()
    truth: float | None = None
    """The true value of a calibration question; for an event, 1 if it happened and 0 if not."""
    method: str = ""
    """How the facilitator wants it asked; empty for the usual way for its kind."""
    family: Line = ""
    """The one that is fitted to every answer; empty for each answer's suggested one."""
    levels: tuple[float, ...] = Field(default=QUARTILES, min_length=1, max_length=MOST_LEVELS)
    set_up: SetUp = SetUp.model_construct()
    parent: str | None = None
    """The question that this one is conditional on, in an event tree."""
    share_group: Line = ""
    """Quantities with the same label are shares of one whole, which is their upper limit."""

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if not self.name:
            raise InputError("A question needs a short name.")
        if self.lower is not None and self.upper is not None and self.lower >= self.upper:
            limits = f"({exact_number(self.lower)}) must be below the upper ({exact_number(self.upper)})"
            raise InputError(f"The lower limit {limits}.")
        if self.scale == "log" and (self.lower is None or self.lower < 0):
            raise InputError("A log scale needs a lower limit of 0 or more.")
        if self.scale == "log_odds" and None in (self.lower, self.upper):
            raise InputError("A log-odds scale needs both limits, such as 0 and 1, or 0% and 100%.")
        if any(a >= b for a, b in pairwise((0, *self.levels, 1))):
            raise InputError("Levels must increase, and lie between 0% and 100%.")
        self.settings.check(self)
        if self.truth is not None and self.traits.truth:
            self.traits.truth.check(self, self.truth)
        return self

    @property
    def key(self) -> str:
        return self.id

    @property
    def text(self) -> str:
        """What the expert reads: in the current language, or else as written."""
        return self.text_in(reading_language())

    @property
    def evidence_text(self) -> str:
        return self.evidence_in(reading_language())

    def shown(self, field: Literal["name", "reference_name"] = "name") -> str:
        """For read-backs and axes. Everything else knows a question by its `name` as written."""
        return translated(self.translations, reading_language(), field) or getattr(self, field)

    def text_in(self, language: str) -> str:
        if written := translated(self.translations, language, "wording") or self.wording:
            return self.settings.completed(written, language)
        with in_language(language):
            return self.settings.wording(self) or self.name

    @property
    def is_worded(self) -> bool:
        """By the facilitator, or by its kind."""
        return bool(self.wording.strip() or self.settings.wording(self))

    def evidence_in(self, language: str) -> str:
        return translated(self.translations, language, "evidence") or self.evidence

    @property
    def asks_for(self) -> str:
        return self.traits.about if self.traits.asked else ""

    @property
    def parts(self) -> tuple[str, ...]:
        return self.settings.parts

    @property
    def unjudged(self) -> set[str]:
        """The parts that are only for the analyst."""
        return {*self.parts} - {*self.settings.judged}

    def judged_in(self, prior: "Prior") -> dict[str, "Distribution"]:
        hidden = self.unjudged
        return {part: one for part, one in prior.marginals().items() if part not in hidden}

    @property
    def whole_label(self) -> str:
        """The whole that it is a share of, if its kind can be one."""
        return self.share_group if "share_group" in self.traits.rows else ""

    @property
    def in_per_cent(self) -> bool:
        return self.traits.values.in_per_cent

    @property
    def in_shares(self) -> bool:
        """Whether its parts divide one whole."""
        return self.in_per_cent and len(self.parts) > 1

    @property
    def shown_unit(self) -> str:
        """The unit to put beside a value. Per cents need none."""
        return "" if self.in_per_cent else self.unit

    @property
    def basis(self) -> Basis:
        return _basis(self.meaning, self.kind, self.settings, self.unit, self.lower, self.upper)

    @property
    def as_seen(self) -> Seen:
        """As written."""
        return self.seen_in("")

    def seen_in(self, language: str) -> Seen:
        return Seen(
            question=self.id,
            meaning=self.meaning,
            wording=self.text_in(language),
            evidence=self.evidence_in(language),
            images=self.images,
            language=language * any(one.language == language for one in self.translations),
            trial=self.trial.as_shown,
        )

    def on(self, basis: Basis) -> Self:
        """The question as it stood when an answer was given on `basis`."""
        return (
            self
            if basis == self.basis
            else self.but(**dict(basis), scale="linear", truth=None, reference=None)
        )

    def stated(self, value: float) -> str:
        """A value with this question's unit, unrounded."""
        return stated_value(self, value)

    def allows(self, value: float | None) -> bool:
        """Whether the value, if there is one, is within the hard limits."""
        return value is None or (
            (self.lower is None or value >= self.lower) and (self.upper is None or value <= self.upper)
        )

    def require_within_limits(self, value: float) -> None:
        if self.lower is not None and value < self.lower:
            message, limit = translatable("The value {value} is below the lower limit, {limit}."), self.lower
        elif self.upper is not None and value > self.upper:
            message, limit = translatable("The value {value} is above the upper limit, {limit}."), self.upper
        else:
            return
        raise InputError(tr(message, value=exact_number(value), limit=self.stated(limit)))

    def check(self, study: "Study", before: "Study") -> None:
        if len(study.questions_by_name) < len(study.questions) and any(
            other.name == self.name and other.id != self.id for other in study.questions
        ):
            raise InputError(f"Another question is already called “{self.name}”.")
        if any(image.attachment not in study.attachments for image in self.images):
            raise InputError(f"An image of “{self.name}” is missing.")
        seen, ancestor = {self.id}, study.get(Question, self.parent or "")
        while ancestor is not None:
            if ancestor.id in seen:
                raise InputError(f"“{self.name}” cannot be conditional on a question that depends on it.")
            seen.add(ancestor.id)
            ancestor = study.get(Question, ancestor.parent or "")
