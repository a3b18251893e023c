"""The sampling models, by name."""

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import listed
from elicitor_gui.stats.models.counts import (
    BinomialModel,
    NegativeBinomialModel,
    PoissonModel,
    UnknownTrials,
    WaitingTimes,
)
from elicitor_gui.stats.models.estimates import Estimate, RatioEstimate
from elicitor_gui.stats.models.model import RULES, Default, Model
from elicitor_gui.stats.models.multinomial import Multinomial
from elicitor_gui.stats.models.normal import NormalBoth, NormalMean, NormalMeanAlone, NormalSpread
from elicitor_gui.stats.models.rescaling import (
    PROBABILITY_SCALES,
    positive_scales,
    spread_scales,
    unchanged,
)

__all__ = ["MODELS", "RULES", "Default", "Model", "model_named"]

_CHANCE = "the chance of success"
_BINOMIAL = BinomialModel("binomial", "Binomial", _CHANCE, "p", PROBABILITY_SCALES)

MODELS: dict[str, Model] = {
    model.name: model
    for model in (
        _BINOMIAL,
        NegativeBinomialModel("negative_binomial", "Negative binomial", _CHANCE, "p", PROBABILITY_SCALES),
        PoissonModel("poisson", "Poisson", "events per unit of exposure", "μ", positive_scales("μ")),
        WaitingTimes("exponential", "Exponential rate", "the rate of events", "λ", positive_scales("λ"), 1),
        WaitingTimes("exponential_mean", "Exponential mean", "the mean time", "θ", positive_scales("θ"), -1),
        Multinomial("multinomial", "Multinomial", "one of the shares", "p", PROBABILITY_SCALES, _BINOMIAL),
        NormalMeanAlone("normal_mean_alone", "Normal mean, sd unknown", "the mean", "μ", (unchanged("μ"),)),
        NormalMean("normal_mean", "Normal mean, sd known", "the mean", "μ", (unchanged("μ"),)),
        Estimate("estimate", "Estimate and standard error", "what was estimated", "θ", ()),
        RatioEstimate("log_estimate", "Ratio, and SE of its log", "the ratio", "θ", ()),
        NormalSpread("normal_sd", "Normal sd, mean known", "the sd", "σ", spread_scales(1), -2),
        NormalSpread(
            "normal_variance", "Normal variance, mean known", "the variance", "v", spread_scales(2), -1
        ),
        NormalSpread(
            "normal_precision", "Normal precision, mean known", "the precision", "φ", spread_scales(-2), 1
        ),
        NormalBoth("normal", "Normal mean and spread", "the sd, at any one mean", "σ", spread_scales(1)),
        UnknownTrials("binomial_size", "Binomial, trials unknown", "the number of trials", "N", ()),
    )
}
_OTHER_NAMES = {"bernoulli": "binomial"}


def model_named(name: str) -> Model:
    key = name.lower().replace("-", "_")
    try:
        return MODELS[_OTHER_NAMES.get(key, key)]
    except KeyError:
        raise InputError(f"There is no model called '{name[:40]}'. Choose {listed(MODELS, 'or')}.") from None
