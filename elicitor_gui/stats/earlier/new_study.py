"""The true value in a new study, if it is one more draw from what the earlier ones were drawn from."""

import math
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import counted
from elicitor_gui.stats.conversion import DistributionLike, as_distribution
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.earlier.evidence import (
    BinomialResults,
    MeanPrior,
    NormalParts,
    NormalResults,
    StudyResults,
    refocused,
)
from elicitor_gui.stats.families import Exact, Exp, Expit, HalfNormal, Normal, Piecewise, Shifted, shifted
from elicitor_gui.stats.families.curves import QuantileCurve
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.improper import Improper, ImproperPrior
from elicitor_gui.stats.numerics import invert

FEW = 5
"""With fewer studies than this, the prior for tau decides much of the result."""
_FARTHEST_SCORE = 36
_TAUS = 81
_KNOTS: Floats = np.r_[-6:-4:0.5, -4:-2:0.25, -2:2:0.125, 2:4:0.25, 4:6.1:0.5]
_BACK: dict[str, Callable[[QuantileCurve], Distribution]] = {
    "linear": lambda curve: curve,
    "log": Exp,
    "log_odds": Expit,
}
_TAU_SCALES = {"log": 0.5, "log_odds": 1.0}


class NewStudyPrior(Shifted):
    """The distribution that `prior_from_studies` gives. It is stored as a curve through 57 quantiles.

    Examples
    --------
    >>> prior_from_studies(successes=[23, 12, 19, 9], trials=[107, 44, 51, 39]).studies
    4

    References
    ----------
    The manual: A prior from earlier studies (earlier-studies.md).
    """

    def __init__(self, base: Distribution, tau: Distribution, tau_prior: Distribution, studies: int) -> None:
        super().__init__(base, 0, 1)
        self.tau, self.tau_prior, self.studies = tau, tau_prior, studies
        self.sensitivity: Mapping[float, NewStudyPrior] = {}
        self.notes: Notes = ()

    def describe(self) -> str:
        return f"Prior for a new study, from {counted(self.studies, 'earlier one')}"


def prior_from_studies(
    *,
    successes: ArrayLike | None = None,
    trials: ArrayLike | None = None,
    estimates: ArrayLike | None = None,
    standard_errors: ArrayLike | None = None,
    tau_prior: DistributionLike | None = None,
    mean_prior: DistributionLike | Improper | None = None,
    sd: float | None = None,
    log: bool = False,
) -> NewStudyPrior:
    """The meta-analytic-predictive prior: what earlier studies say of the true value in a new one.

    Each study's true value is normal around an overall mean, with standard deviation tau.

    Parameters
    ----------
    successes, trials
        For a proportion. The model is for its log-odds, and zeros need no correction.
    estimates, standard_errors
        For anything else.
    tau_prior
        Any proper prior that cannot go below 0. The default is half-normal, with scale 1 for log-odds, 0.5
        with `log`, and otherwise half of `sd`.
    mean_prior
        A normal distribution, on the model's scale. The default has mean 0 and sd 2 for log-odds, and is
        otherwise flat.
    sd
        The standard deviation of one patient's result. Without it or `tau_prior`, the scale of tau is
        guessed from the estimates, with a warning.
    log
        Whether the estimates are ratios or rates, and the standard errors those of their logarithms.

    Returns
    -------
    NewStudyPrior
        A distribution. Its `tau` is the posterior of tau, and `tau_prior` the prior. Below five studies,
        `sensitivity` holds the results with tau's prior scaled by 0.5 and by 2.

    Examples
    --------
    >>> prior = prior_from_studies(successes=[23, 12, 19, 9], trials=[107, 44, 51, 39])
    >>> round(prior.median(), 2), round(prior.tau.median(), 1)
    (0.27, 0.3)

    References
    ----------
    Neuenschwander, Capkun-Niggli, Branson and Spiegelhalter (2010). Summarizing historical information on
    controls in clinical trials. Clinical Trials 7, 5-18.
    """
    given = [one is not None for one in (successes, trials, estimates, standard_errors)]
    if successes is not None and trials is not None and sum(given) == 2 and not log:
        return new_study(BinomialResults.of(successes, trials), "log_odds", tau_prior, mean_prior)
    if estimates is None or standard_errors is None or sum(given) != 2:
        raise InputError(
            "Give successes and trials; or else estimates and standard_errors, perhaps with log."
        )
    if log and (estimates := number_list(estimates, "estimates")).min(initial=1) <= 0:
        raise InputError("With log, give the ratios or rates themselves, which are above 0.")
    results = NormalResults.of(np.log(estimates) if log else estimates, standard_errors)
    return new_study(results, "log" if log else "linear", tau_prior, mean_prior, sd)


def new_study(
    results: StudyResults,
    scale: str,
    tau_prior: DistributionLike | None = None,
    mean_prior: DistributionLike | Improper | None = None,
    sd: float | None = None,
) -> NewStudyPrior:
    """`results` are on the `scale`, and the prior is transformed back from it."""
    tau, notes = _usual_tau(results, scale, sd) if tau_prior is None else (_checked_tau(tau_prior), ())
    mean = _checked_mean(Normal(0, 2) if mean_prior is None and scale == "log_odds" else mean_prior)
    made = _predicted(results, scale, tau, mean)
    if made.studies < FEW:
        made.sensitivity = {by: _predicted(results, scale, shifted(tau, 0, by), mean) for by in (0.5, 2)}
        text = "With fewer than five studies, the width of their prior rests largely on the prior for tau."
        notes += (hint("few_studies", text),)
    if tau.sf(made.tau.median()) < 0.005 and not tau.has_atoms:
        text = "The studies differ far more than the prior for tau expects. Check their units, and its scale."
        notes += (Note("tau_conflict", text),)
    made.notes = notes
    return made


def _usual_tau(results: StudyResults, scale: str, sd: float | None) -> tuple[Distribution, Notes]:
    if sd is not None and not 0 < sd < math.inf:
        raise Refusal("bad_input", "The standard deviation of one patient's result must be above 0.")
    if scale in _TAU_SCALES:
        return HalfNormal(_TAU_SCALES[scale]), ()
    if sd is not None:
        return HalfNormal(sd / 2), ()
    text = (
        "The scale of tau was guessed from the estimates, as if a typical study had 64 patients. "
        "Give one patient's sd, or a prior for tau."
    )
    guess = max(4 * np.median(results.errors), results.estimates.std())
    return HalfNormal(guess), (Note("tau_guessed", text),)


def _checked_tau(given: DistributionLike) -> Distribution:
    if isinstance(given, ImproperPrior):
        raise Refusal("improper_prior", "The prior for tau must be proper, such as a half-normal.")
    if (tau := as_distribution(given)).support()[0] < 0:
        raise Refusal("wrong_support", "Tau is a standard deviation, so its prior cannot go below 0.")
    return tau


def _checked_mean(given: DistributionLike | Improper | None) -> MeanPrior:
    if given is None or given == Improper():
        return MeanPrior()
    prior, scores = as_distribution(given), np.array([-4.0, -1, 2, 4])
    if not np.allclose((prior.at_score(scores) - prior.mean()) / prior.std(), scores, atol=1e-4):
        raise InputError("The prior for the overall mean must be normal, or flat.")
    return MeanPrior(prior.mean(), 1 / prior.var())


def _predicted(results: StudyResults, scale: str, tau: Distribution, mean: MeanPrior) -> NewStudyPrior:
    def weighed(scores: Floats) -> tuple[NormalParts, Floats]:
        parts = results.given(tau.at_score(scores).clip(0, 1e60), mean)
        logs = parts.logs - scores[:, None] ** 2 / 2
        return parts._replace(logs=logs), special.logsumexp(logs, axis=1)

    # The nodes are even in the normal score of tau's prior, over wherever its posterior has weight.
    ends = np.array([-8.0, 8.0])
    for _ in range(6):
        scores = np.linspace(ends[0], ends[1], 21)
        low, high, settled = refocused(scores[None], weighed(scores)[1][None])
        ends = np.r_[low, high].clip(-_FARTHEST_SCORE, _FARTHEST_SCORE)
        if settled.all():
            break
    parts, logs = weighed(scores := np.linspace(ends[0], ends[1], _TAUS))
    edges = np.linspace(ends[0], ends[1], 8 * _TAUS)
    masses = special.softmax(np.interp((edges[1:] + edges[:-1]) / 2, scores, logs))
    values = np.maximum.accumulate(tau.at_score(edges).clip(0, 1e60))
    posterior = Piecewise(values, np.r_[0, masses.cumsum()])
    return NewStudyPrior(_BACK[scale](_curve(parts)), posterior, tau, results.estimates.size)


def _curve(parts: NormalParts) -> Exact:
    """Thousands of normals, as one smooth curve through their mixture's quantiles."""
    weights = special.softmax(parts.logs)
    weights, means, sds = (one[weights > 1e-13] for one in (weights, parts.means, parts.sds))
    reaches = np.geomspace(sds.min() / 8, 8 * sds.max() + np.ptp(means), 24)
    centre = means[weights.argmax()]

    def score(offsets: Floats) -> Floats:
        return special.ndtri(
            (special.ndtr((offsets[:, None] + (centre - means)) / sds) @ weights).clip(1e-15, 1 - 1e-15)
        )

    offsets = invert(score, _KNOTS, np.r_[-reaches[::-1], reaches])
    return Exact(centre + offsets, special.ndtr(_KNOTS))
