"""A lump: one exact value, such as none at all, whose chance is asked before anything else."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number
from elicitor_gui.study.kinds.kind import Kind
from elicitor_gui.study.kinds.settings import KindSettings, Setting
from elicitor_gui.translation import translatable

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


class LumpWords(NamedTuple):
    label: str
    prompt: str
    suppose: str
    skip: str
    """For a form, which cannot hide what need not be answered."""
    said: str
    rest: str
    """Comes before what is read back of the rest."""
    both: str


_NONE = LumpWords(
    translatable("Chance of none at all"),
    translatable("What is the chance of none at all?"),
    translatable("Suppose there is some."),
    translatable("If you are 100% sure of none, leave the rest of this question empty."),
    translatable("You give a chance of {chance} to none at all."),
    translatable("What follows supposes that there is some."),
    translatable("{chance} chance of none at all. If there is some: {answer}"),
)
_NO_EFFECT = LumpWords(
    translatable("Chance of no effect"),
    translatable("What is the chance of no effect at all?"),
    translatable("Suppose there is some effect."),
    translatable("If you are 100% sure of no effect, leave the rest of this question empty."),
    translatable("You give a chance of {chance} to no effect at all."),
    translatable("What follows supposes that there is some effect."),
    translatable("{chance} chance of no effect. If there is some: {answer}"),
)


class AskedLump(NamedTuple):
    title: str
    at: float
    words: LumpWords


LUMPS = {
    "zero": AskedLump("The chance of none at all", 0, _NONE),
    "no_effect": AskedLump("The chance of no effect (a difference of 0)", 0, _NO_EFFECT),
    "no_effect_ratio": AskedLump("The chance of no effect (a ratio of 1)", 1, _NO_EFFECT),
}


def lump_setting(*names: str) -> Setting:
    choices = ((name, LUMPS[name].title) for name in names)
    return Setting("lump", "Ask first", choices=((None, "Nothing"), *choices))


class LumpSettings(KindSettings):
    typed = (lump_setting(*LUMPS),)

    lump: Literal["zero", "no_effect", "no_effect_ratio"] | None = None

    def adjusted(self, kind: Kind) -> Kind:
        return kind if self.lump is None else _pooled_linearly(kind)

    def check(self, question: "Question") -> None:
        if (lump := lump_of(question)) is None:
            return
        asked, at = f"“{lump.title}”", exact_number(lump.at)
        if not question.allows(lump.at):
            raise InputError(f"{asked} needs limits that allow {at}.")
        if question.whole_label:
            raise InputError(f"{asked} cannot be asked about a share of a whole.")
        if lump.words is _NO_EFFECT and not lump.at and (question.reference == 1 or question.scale == "log"):
            ratio = LUMPS["no_effect_ratio"].title
            raise InputError(f"With a log scale or a reference of 1, no effect is not 0. Choose “{ratio}”.")

    def otherwise(self, question: "Question") -> "Question":
        return question.model_copy(update={"settings": LumpSettings()})


def lump_of(question: "Question") -> AskedLump | None:
    return LUMPS.get(getattr(question.settings, "lump", None) or "")


def otherwise(question: "Question") -> "Question":
    """The question that is left once its lump is ruled out; itself, if it has none. It is never stored."""
    settings = question.settings
    return settings.otherwise(question) if isinstance(settings, LumpSettings) and settings.lump else question


@cache
def _pooled_linearly(kind: Kind) -> Kind:
    return replace(kind, pooling=kind.pooling._replace(methods=("linear",)))
