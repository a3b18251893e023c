"""Every kind of prior, and one study that holds them all, so that each program runs only once."""

from functools import cache

import numpy as np

from elicitor_gui.stats import families as f
from elicitor_gui.stats.families.logarithm import Log
from elicitor_gui.stats.families.triangular import Triangular
from elicitor_gui.stats.improper import Improper, ImproperPopulation, ImproperShares
from elicitor_gui.stats.maxent.counts import Geometric
from elicitor_gui.stats.maxent.solution import maximum_entropy
from elicitor_gui.stats.models.posterior import update
from elicitor_gui.stats.pooling import CountLogPool, LogPool, QuantilePool
from elicitor_gui.stats.population import InverseChi, NormalPopulation
from elicitor_gui.stats.shares import Dirichlet
from elicitor_gui.stats.updating.robust import JointMixture
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance, Derivation, Reference, Scenario
from elicitor_gui.study.structure.references import read_formula
from elicitor_gui.study.study import Study
from tests.joint_studies import joint_study

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
WORDING = 'Δ café <b>\n=1+1\t*/ """ \\\r} stop("out") \u2028 x <- 1 \x00 #include <a> \\'

_SLOPES = np.exp(np.sin(np.arange(27) / 3))
# No scale is near 1 and no two parameters are alike, so a wrong convention cannot pass.
_PLAIN = {
    "normal": f.Normal(-12, 5),
    "student_t": f.StudentT(7, 3, 4),
    "skew_normal": f.SkewNormal(2, 6, -3),
    "logistic": f.Logistic(20, 4),
    "exponential": f.Exponential(0.2),
    "gamma": f.Gamma(3.84, 0.3),
    "lognormal": f.LogNormal(2, 0.5),
    "log_t": f.LogT(1.5, 0.4, 3),
    "weibull": f.Weibull(1.7, 9),
    "beta": f.Beta(2, 8),
    "logit_normal": f.LogitNormal(-1, 0.6),
    "uniform": f.Uniform(3, 11),
    "inverse_gamma": f.InverseGamma(4, 30),
    "half_normal": f.HalfNormal(7),
    "smooth": f.Smooth(12, _SLOPES),
    "metalog": f.Metalog([10, 3, 1.2, 2, 1.5]),
    "exact": f.Exact([50, 70, 75, 120, 150], [0.1, 0.45, 0.6, 0.7, 0.8]),
    "triangular": Triangular(lower=2, mode=5, upper=13),
}
_POISSON, _SPREAD, _WIDE = f.Poisson(3.8), f.NegativeBinomial(6, 2.5), f.NegativeBinomial(400, 0.6)
COUNTS = {
    "poisson": _POISSON,
    "negative_binomial": _SPREAD,
    "binomial": f.Binomial(20, 0.3),
    "beta_binomial": f.BetaBinomial(20, 2, 3.5),
    "wide_count": _WIDE,
    "shifted_count": f.Shifted(_POISSON, 10),
    "cut_count": f.Truncated(_SPREAD, 2, 9),
    "rounded": f.Rounded(f.Shifted(f.Exp(f.Exact([0.4, 1.5, 2.3], [0.2, 0.55, 0.8])), -0.5)),
    "histogram": f.Histogram([0.5, 1.5, 2.5, 5.5, 6.5], [0.22, 0, 0.47, 0.31]),
    "hurdle": f.Hurdle(_POISSON, 0.35),
    "spread_hurdle": f.Hurdle(_SPREAD, 0.12),
    "far_hurdle": f.Hurdle(f.Poisson(60), 0.3),
    "wide_hurdle": f.Hurdle(_WIDE, 0.3),
    "count_pool": f.Mixture([f.Hurdle(_POISSON, 0.35), f.Poisson(30)], [3, 2]),
    "wide_count_pool": f.Mixture([_POISSON, f.Shifted(_WIDE, 90)], [3, 2]),
    "count_log_pool": CountLogPool([_POISSON, _SPREAD]),
}
LUMPS = {
    "lump_above": f.Lumped(_PLAIN["gamma"], 0.35),
    "lump_within": f.Lumped(f.Normal(1, 3), 0.4),
    "lump_at_one": f.Lumped(f.LogNormal(-0.3, 0.4), 0.3, at=1),
    "lump_pool": f.Mixture([f.Lumped(f.Normal(1, 3), 0.4), f.Lumped(_PLAIN["gamma"], 0.2)]),
}
_GAMMA, _STEPS = _PLAIN["gamma"], f.Piecewise([0, 2, 3, 9], [0, 0.3, 0.8, 1])
SINGLES = {
    **_PLAIN,
    **{f"cut_{name}": f.Truncated(d, *d.ppf([0.15, 0.8])) for name, d in _PLAIN.items()},
    "fractional_t": f.StudentT(0, 2, 1.6),
    "above_normal": f.Truncated(f.Normal(3, 5), lower=0),
    "below_gamma": f.Truncated(_GAMMA, upper=14),
    "far_normal": f.Truncated(f.Normal(0, 2), 16, 20),
    "tiny_gamma": f.Gamma(9, 5e7),
    "peaked_gamma": f.Gamma(2e7, 4000),
    "huge_normal": f.Normal(3e9, 2e8),
    "wide_lognormal": f.LogNormal(-3, 4),
    "shifted_gamma": f.Shifted(f.Gamma(3.84, 3.28), 0.5),
    "stretched_beta": f.Shifted(f.Beta(2.5, 1.5), 23, 77),
    "mirrored_lognormal": f.Mirrored(f.LogNormal(2, 0.5), -4),
    "cut_mirrored_gamma": f.Truncated(f.Mirrored(_GAMMA, 100), lower=85),
    "cut_shifted_weibull": f.Truncated(f.Shifted(_PLAIN["weibull"], 5), upper=15),
    "exp_metalog": f.Shifted(f.Exp(f.Metalog([1, 0.4, 0.1])), 2),
    "expit_exact": f.Shifted(f.Expit(f.Exact([-1.4, -0.8, 0], [0.25, 0.5, 0.75])), 0, 100),
    "mirrored_exact": f.Mirrored(f.Exp(f.Exact([0, 1, 3], [0.1, 0.4, 0.9], taper=0.1)), 30),
    "smooth_above": f.Smooth(12, _SLOPES / 3, lower=2),
    "smooth_below": f.Smooth(12, _SLOPES / 3, upper=20),
    "smooth_between": f.Smooth(12, _SLOPES / 2, 3, 40),
    "piecewise": _STEPS,
    "log_piecewise": f.Piecewise([0.01, 1, 30, 4000], [0, 0.1, 0.6, 1], log=True),
    "gapped_piecewise": f.Piecewise([0, 2, 2, 3, 5, 6], [0, 0.2, 0.4, 0.6, 0.6, 1]),
    "plain_pool": f.Mixture([_GAMMA, f.LogNormal(2, 0.5), f.Weibull(2, 20)], [5, 3, 2]),
    "mixed_pool": f.Mixture([f.Mirrored(_GAMMA, 30), _PLAIN["skew_normal"], _STEPS], [1, 2, 4]),
    "log_pool": LogPool([_GAMMA, f.LogNormal(2, 0.5)], [1, 2]),
    "quantile_pool": QuantilePool([_GAMMA, _PLAIN["metalog"]], [3, 1]),
    "inverse_chi": InverseChi(5, 12),
    "maximum_entropy": maximum_entropy(lower=0, upper=10, mean=3, quantiles=[(2, 0.4)]).distribution,
    "posterior": update(f.LogitNormal(-1, 0.6), Sample(model="binomial", size=12, total=9)),
    "discrete": f.Discrete([-1, 0.5, 2, 7], [0.13, 0.3, 0.22, 0.35]),
    **COUNTS,
    **LUMPS,
    "log": f.Shifted(Log(f.Shifted(_GAMMA, 1)), 0, 1 / 3.92),
    "geometric": Geometric(2, 0.6),
    "probability": f.Probability(0.2, 0.1, 0.3),
}
_POPULATION = NormalPopulation(100, 3, 6, 20)
SEVERAL = {
    "dirichlet": Dirichlet([2, 3, 5], "abc"),
    "population": _POPULATION,
    "robust": JointMixture([Dirichlet([20, 4], "ab"), Dirichlet([1, 1], "ab")], [0.7, 0.3]),
}
IMPROPER = {
    "haldane": Improper(0, 1, -1, -1),
    "jeffreys": Improper(2, lower_power=-0.5),
    "negative": Improper(upper=0, upper_power=-1),
    "level": Improper(),
    "both": ImproperPopulation(-1),
    "split": ImproperShares(("a", "b", "c")),
}
# Each gets one observation, so that the samplers have to follow its density and gradient.
OBSERVED = {
    f"seen_{name}": SINGLES[name]
    for name in ("expit_exact", "mixed_pool", "plain_pool", "cut_mirrored_gamma", "huge_normal")
}
FORMULA = (
    "-(Leakage - 9) ^ 2 / (2 * 3) - (1 - log10(Inflow)) + sqrt(abs(-Leakage)) * exp(1 / 2)"
    " + min(log(Inflow), Leakage) / max(2, logit([Land: Farm]) + 3) + expit(-Leakage + 5) - 2 ^ -[Land: Town]"
)

# Each quantity that the code must define, by its identifier.
MARGINALS = {
    **{f"is_{name}": d for name, d in SINGLES.items()},
    **{f"is_{name}_{part}": d for name, prior in SEVERAL.items() for part, d in prior.marginals().items()},
}
TIED = {f"tied_{name}": d for name, d in SINGLES.items() if not d.has_atoms and not name.startswith("cut_")}
TIED |= {"tied_cut_gamma": SINGLES["cut_gamma"], "tied_cut_exact": SINGLES["cut_exact"]}


def decided(name, prior, position=0, **fields):
    """A question whose id is its name, and the decision that gives it this prior."""
    question = Question(id=name, name=name, position=position, **fields)
    accepted = Accepted(spec=prior.spec())
    return [question, Decision(question=name, source="Test", basis=question.basis, accepted=accepted)]


def study_of(priors, *records):
    made = [
        one for at, pair in enumerate(priors.items()) for one in decided(*pair, 100 + at, wording=WORDING)
    ]
    return Study.of([*made, *records])


@cache
def joint_proof_study():
    """The joint study, with a formula that uses every operation, and scenarios whose chances are shares."""
    base = joint_study()
    formula = Question(id="formula", name="Formula", kind="derived", position=50)
    by_land = Question(id="by_land", name="By land", kind="derived", position=51)
    scenarios = tuple(
        Scenario(chance=Reference(question="land", part=part), value=Reference(question=value))
        for part, value in zip(("Forest", "Farm", "Town"), "abc", strict=True)
    )
    derivations = read_formula(base, formula, FORMULA), Derivation(question="by_land", scenarios=scenarios)
    several = {f"is_{name}": prior for name, prior in SEVERAL.items()}
    return study_of(several, *base.records(), formula, by_land, *derivations)


@cache
def proof_study(observed=False):
    """Every case on its own; and again in pairs, since a copula takes another way through."""
    priors = {f"is_{name}": d for name, d in SINGLES.items()} | TIED
    names = list(TIED)
    pairs = [
        Concordance(first=first, second=second, expert="e0", stated=0.7)
        for first, second in zip(names[::2], names[1::2], strict=False)
    ]
    return study_of(
        priors | (IMPROPER | OBSERVED if observed else {}), *joint_proof_study().records(), *pairs
    )
