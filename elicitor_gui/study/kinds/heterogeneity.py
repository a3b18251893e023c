"""How much true effects differ between studies, asked as the ratio across the middle 95% of them."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import in_hundreds, plain_number
from elicitor_gui.study.kinds.kind import IN_UNITS, Kind
from elicitor_gui.study.kinds.quantity import ONE_VALUE, QUANTITY
from elicitor_gui.study.kinds.settings import Implied, KindSettings, Setting
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.translation import tr, translatable

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution
    from elicitor_gui.study.records.question import Question

TAU = "tau"

_IMAGINE = translatable("Imagine many such studies, each huge. Set aside the top and bottom 2.5%.")
_ODDS_RATIOS = translatable("How many times larger is the largest odds ratio than the smallest?")
_WORDINGS = {
    "odds_ratio": (_IMAGINE, _ODDS_RATIOS),
    "ratio": (_IMAGINE, translatable("How many times larger is the largest ratio than the smallest?")),
    "control": (
        _IMAGINE,
        translatable("How many times larger are the largest odds in a control group than the smallest?"),
    ),
    "continuous": (
        translatable("Suppose that each patient's result is counted only as above or below one cut-off."),
        _IMAGINE,
        _ODDS_RATIOS,
    ),
}
_BANDS = (
    translatable("Small differences between studies (up to {high} times): {chance}."),
    translatable("Moderate differences ({low} to {high} times): {chance}."),
    translatable("Large differences ({low} to {high} times): {chance}."),
    translatable("Extreme differences (over {low} times): {chance}."),
)
_NEGLIGIBLE = 1e-3


class HeterogeneitySettings(KindSettings):
    typed = (
        Setting(
            "effect_measure",
            "Studies compare",
            choices=(
                ("odds_ratio", "Odds ratios"),
                ("ratio", "Hazard, risk or rate ratios"),
                ("control", "The odds in control groups"),
                ("continuous", "Differences in a continuous outcome"),
            ),
        ),
        Setting("outcome_sd", "Outcome's SD", "Only for a continuous outcome; 1 if empty", read=parse_number),
    )

    effect_measure: Literal["odds_ratio", "ratio", "control", "continuous"] = "odds_ratio"
    outcome_sd: float | None = None
    """Between patients. Without it, a continuous outcome's tau is in standard deviations."""

    @property
    def fixed(self) -> Mapping[str, Any]:
        return {"unit": "", "lower": 1.0}

    def check(self, question: "Question") -> None:
        if self.outcome_sd is not None and not 1e-100 <= self.outcome_sd <= 1e100:
            raise InputError("The outcome's SD must be above 0.")
        if self.outcome_sd is not None and self.effect_measure != "continuous":
            raise InputError(
                "Only a continuous outcome has an SD. Choose that under “Studies compare”, or give none."
            )

    def wording(self, question: "Question") -> str:
        return " ".join(map(tr, _WORDINGS[self.effect_measure]))

    @property
    def implied(self) -> dict[str, Implied]:
        from elicitor_gui.stats.heterogeneity import tau_from_ratio, tau_per_log_ratio

        sd = (self.outcome_sd or 1) if self.effect_measure == "continuous" else None
        return {TAU: Implied("log", tau_per_log_ratio(sd), partial(tau_from_ratio, sd=sd))}

    def read_back(self, distribution: "Distribution") -> tuple[str, ...]:
        from elicitor_gui.stats.heterogeneity import BAND_EDGES, heterogeneity_bands

        if distribution.support()[0] < 1:  # It was given before the question was of this kind.
            return ()
        edges = [plain_number(edge, 2) for edge in (1, *BAND_EDGES)]
        bands = zip(_BANDS, edges, [*edges[1:], ""], heterogeneity_bands(distribution).values(), strict=True)
        return tuple(tr(words, low=low, high=high, chance=_likely(p)) for words, low, high, p in bands)


def _likely(probability: float) -> str:
    if probability < _NEGLIGIBLE:
        return tr("almost no chance")
    if probability > 1 - _NEGLIGIBLE:
        return tr("all but certain")
    return tr("a chance of {chance}", chance=in_hundreds(probability, 2))


HETEROGENEITY = Kind(
    title="Differences between studies",
    about=ONE_VALUE,
    asked=True,
    one_value=True,
    pairable=False,
    rows=("method", "levels", "family"),
    values=IN_UNITS,
    pooling=QUANTITY.pooling,
    truth=None,
    settings=HeterogeneitySettings,
    usual={"scale": "log"},
    example={"effect_measure": "continuous", "outcome_sd": 8},
)
