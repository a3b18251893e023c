"""The published sources of the methods, and a record of those that one report has cited."""

from typing import NamedTuple


class Work(NamedTuple):
    short: str
    """As it is cited."""
    entry: str


WORKS = {
    "cases": Work(
        "Bedrick and others 1996",
        "Bedrick, E. J., Christensen, R. and Johnson, W. (1996). A new perspective on priors for generalized "
        "linear models. Journal of the American Statistical Association 91(436), 1450–1460.",
    ),
    "conditional_medians": Work(
        "Kadane and others 1980",
        "Kadane, J. B., Dickey, J. M., Winkler, R. L., Smith, W. S. and Peters, S. C. (1980). Interactive "
        "elicitation of opinion for a normal linear model. Journal of the American Statistical Association "
        "75(372), 845–854.",
    ),
    "brier": Work(
        "Brier 1950",
        "Brier, G. W. (1950). Verification of forecasts expressed in terms of probability. Monthly Weather "
        "Review 78(1), 1–3.",
    ),
    "copula": Work(
        "Clemen and Reilly 1999",
        "Clemen, R. T. and Reilly, T. (1999). Correlations and copulas for decision and risk analysis. "
        "Management Science 45(2), 208–224.",
    ),
    "cooke": Work(
        "Cooke 1991",
        "Cooke, R. M. (1991). Experts in Uncertainty: Opinion and Subjective Probability in Science. Oxford "
        "University Press.",
    ),
    "pools": Work(
        "Genest and Zidek 1986",
        "Genest, C. and Zidek, J. V. (1986). Combining probability distributions: a critique and an "
        "annotated bibliography. Statistical Science 1(1), 114–135.",
    ),
    "kaplan_meier": Work(
        "Kaplan and Meier 1958",
        "Kaplan, E. L. and Meier, P. (1958). Nonparametric estimation from incomplete observations. Journal "
        "of the American Statistical Association 53(282), 457–481.",
    ),
    "survival_models": Work(
        "Latimer 2013",
        "Latimer, N. R. (2013). Survival analysis for economic evaluations alongside clinical trials: "
        "extrapolation with patient-level data. Medical Decision Making 33(6), 743–754.",
    ),
    "survival_opinion": Work(
        "Oakley and others 2025",
        "Oakley, J. E. and others (2025). Expert Elicitation for Long-term Survival Outcomes. NICE Decision "
        "Support Unit, Technical Support Document 26.",
    ),
    "metalog": Work(
        "Keelin 2016", "Keelin, T. W. (2016). The metalog distributions. Decision Analysis 13(4), 243–277."
    ),
    "quantile_pool": Work(
        "Lichtendahl and others 2013",
        "Lichtendahl, K. C., Grushka-Cockayne, Y. and Winkler, R. L. (2013). Is it better to average "
        "probabilities or quantiles? Management Science 59(7), 1594–1611.",
    ),
    "match": Work(
        "Morris and others 2014",
        "Morris, D. E., Oakley, J. E. and Crowe, J. A. (2014). A web-based tool for eliciting probability "
        "distributions from experts. Environmental Modelling & Software 52, 1–4.",
    ),
    "worth": Work(
        "Neuenschwander and others 2020",
        "Neuenschwander, B., Weber, S., Schmidli, H. and O'Hagan, A. (2020). Predictively consistent prior "
        "effective sample sizes. Biometrics 76(2), 578–587.",
    ),
    "assurance": Work(
        "O'Hagan and others 2005",
        "O'Hagan, A., Stevens, J. W. and Campbell, M. J. (2005). Assurance in clinical trial design. "
        "Pharmaceutical Statistics 4(3), 187–201.",
    ),
    "judgements": Work(
        "O'Hagan and others 2006",
        "O'Hagan, A., Buck, C. E., Daneshkhah, A., Eiser, J. R., Garthwaite, P. H., Jenkinson, D. J., "
        "Oakley, J. E. and Rakow, T. (2006). Uncertain Judgements: Eliciting Experts' Probabilities. Wiley.",
    ),
    "four_point": Work(
        "Speirs-Bridge and others 2010",
        "Speirs-Bridge, A., Fidler, F., McBride, M., Flander, L., Cumming, G. and Burgman, M. (2010). "
        "Reducing overconfidence in the interval judgments of experts. Risk Analysis 30(3), 512–523.",
    ),
    "inputs": Work(
        "Strong and others 2014",
        "Strong, M., Oakley, J. E. and Brennan, A. (2014). Estimating multiparameter partial expected value "
        "of perfect information from a probabilistic sensitivity analysis sample: a nonparametric regression "
        "approach. Medical Decision Making 34(3), 311–326.",
    ),
    "winkler": Work(
        "Winkler 1967",
        "Winkler, R. L. (1967). The assessment of prior distributions in Bayesian analysis. Journal of the "
        "American Statistical Association 62(319), 776–800.",
    ),
    "earlier": Work(
        "Neuenschwander and others 2010",
        "Neuenschwander, B., Capkun-Niggli, G., Branson, M. and Spiegelhalter, D. J. (2010). Summarizing "
        "historical information on controls in clinical trials. Clinical Trials 7(1), 5–18.",
    ),
    "proportions": Work(
        "Zapata-Vázquez and others 2014",
        "Zapata-Vázquez, R., O'Hagan, A. and Bastos, L. S. (2014). Eliciting expert judgements about a set "
        "of proportions. Journal of Applied Statistics 41, 1919–1933.",
    ),
}

OF_METHODS = {
    **dict.fromkeys(("quantiles", "bisection", "probability"), "judgements"),
    **dict.fromkeys(("tertiles", "roulette", "ranges"), "match"),
    **dict.fromkeys(("equivalent_sample", "future_sample"), "winkler"),
    "four_point": "four_point",
    "cases": "cases",
    "share_quantiles": "proportions",
}
"""A way of asking that has no row is named without a source."""


class Citations:
    def __init__(self) -> None:
        self._cited: set[Work] = set()

    def __call__(self, key: str) -> str:
        """The citation, for the text. The work is then in `references`."""
        self._cited.add(WORKS[key])
        return WORKS[key].short

    @property
    def references(self) -> list[str]:
        return [work.entry for work in sorted(self._cited)]
