import inspect
import re

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el

pytestmark = pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
SAMPLE = el.observe("binomial", successes=3, trials=10)
# A number from each public function that takes a distribution, for one from 0 to 1.
USES = {
    "as_distribution": lambda x: el.as_distribution(x).mean(),
    "assurance": lambda x: el.assurance(x, n=50, sd=1).value,
    "conjugate_mixture": lambda x: el.conjugate_mixture(x, "beta").mean(),
    "copula_draws": lambda x: el.copula_draws([x], [[1]], 1, 0)[0, 0],
    "dirichlet_from_marginals": lambda x: el.dirichlet_from_marginals([x, x, x]).dirichlet.alpha[0],
    "effective_sample_size": lambda x: el.effective_sample_size(x, SAMPLE).value,
    "pool": lambda x: el.pool([x, el.Beta(2, 2)]).mean(),
    "prior_predictive": lambda x: el.prior_predictive(x, SAMPLE).p_value,
    "robust": lambda x: el.robust(x, 0.2).mean(),
    "summarise": lambda x: el.summarise(x).distribution.mean(),
    "survival_posterior": lambda x: (
        el.survival_posterior(range(1, 21), [1, 0] * 10, x, 40).survival(40).mean()
    ),
    "update": lambda x: el.update(x, SAMPLE).mean(),
    "with_lump": lambda x: el.with_lump(x, 0.5).mean(),
    "write_prior": lambda x: len(el.write_prior(x, "jags")),
}
OTHER_USES = {
    "elir": (stats.beta(3, 7), lambda x: el.elir(x), 10),
    "heterogeneity_bands": (stats.lognorm(1, 1), lambda x: sum(el.heterogeneity_bands(x).values()), 1),
    "tau_from_ratio": (stats.lognorm(1, 1), lambda x: el.tau_from_ratio(x).median(), np.log(2) / 3.92),
    "prior_from_studies": (
        stats.halfnorm(0, 0.5),
        lambda x: el.prior_from_studies(estimates=[1, 1], standard_errors=[1, 1], tau_prior=x).mean(),
        1,
    ),
}


def annotations():
    for name in el.__all__:
        if inspect.isfunction(function := getattr(el, name)):
            yield (
                name,
                " ".join(str(one.annotation) for one in inspect.signature(function).parameters.values()),
            )


def test_no_public_function_insists_on_a_bare_distribution_or_study():
    like = {name for name, text in annotations() if re.search("FromScipy|DistributionLike", text)}
    bare = {name for name, text in annotations() if re.search(r"\b(Distribution|Prior)\b", text)}
    assert bare - like == set()
    assert like - USES.keys() - OTHER_USES.keys() == set()
    assert [
        name for name, text in annotations() if re.search(r"\bStudy\b", text) and "Holds" not in text
    ] == []


@pytest.mark.parametrize("name", USES)
def test_holders_give_what_their_distribution_gives(project, name):
    project.add_question("Rate", lower=0, upper=1)
    project.answer("Rate", "Ada", [0.2, 0.3, 0.4])
    fits, held = el.fit([0.2, 0.3, 0.4], [0.25, 0.5, 0.75], 0, 1), el.study_prior(project, "Rate")
    maker = el.decision_maker(project, "Rate", "equal")
    for given, plain in (
        (fits, fits.suggested.distribution),
        (fits["beta"], fits["beta"].distribution),
        (held, held.prior),
        (maker, maker.distribution),
        (stats.beta(3, 7), el.Beta(3, 7)),
    ):
        assert USES[name](given) == USES[name](plain)
    assert np.isfinite(USES[name](stats.johnsonsb(1, 1.5)))
    with pytest.raises(el.InputError):
        USES[name]("beta")


@pytest.mark.parametrize("name", OTHER_USES)
def test_the_rest_take_scipys(name):
    given, use, wanted = OTHER_USES[name]
    assert use(given) == pytest.approx(wanted, rel=1e-3)


@pytest.mark.parametrize(
    "frozen",
    [
        *(
            stats.norm(1, 2),
            stats.t(4, 1, 2),
            stats.cauchy(1, 2),
            stats.logistic(1, 2),
            stats.skewnorm(3, 1, 2),
        ),
        *(
            stats.uniform(1, 2),
            stats.triang(0.2, 1, 2),
            stats.beta(b=2, a=3, scale=100),
            stats.halfcauchy(0, 2),
        ),
        *(stats.truncnorm(-1, np.inf, 1, 2), stats.gamma(3, 1, 2), stats.erlang(3), stats.chi2(3, scale=2)),
        *(
            stats.expon(1, 2),
            stats.lognorm(0.5, scale=2),
            stats.weibull_min(2, 0, 3),
            stats.invgamma(3, 0, 2),
        ),
        *(stats.halfnorm(0, 2), stats.poisson(3), stats.binom(9, 0.3), stats.bernoulli(0.3)),
        *(stats.betabinom(9, 2, 3), stats.nbinom(3, 0.2), stats.poisson(3, loc=2), stats.geom(0.3)),
    ],
    ids=lambda one: one.dist.name,
)
def test_scipys_become_families_that_can_be_stored(frozen):
    ours, at = el.as_distribution(frozen), frozen.ppf([0.01, 0.3, 0.6, 0.99])
    assert ours.cdf(at) == pytest.approx(frozen.cdf(at), rel=1e-9)
    assert ours.spec()
