import math
import re

import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.stats.coherence import LINKS
from elicitor_gui.stats.dependence import correlation_matrix
from elicitor_gui.stats.elicitation import beta_priors
from elicitor_gui.stats.elicitation.beta_binomial import beta_chaloner_duncan, beta_chaloner_duncan_edge
from elicitor_gui.stats.elicitation.bisection import bisection_points
from elicitor_gui.stats.elicitation.four_point import four_point_points
from elicitor_gui.stats.elicitation.ranges import range_points
from elicitor_gui.stats.elicitation.rate import gamma_from_counts
from elicitor_gui.stats.fitting import fit
from elicitor_gui.stats.population import NormalPopulation, normal_population
from elicitor_gui.stats.shares import dirichlet_from_estimates
from elicitor_gui.study.judging.consistency import side_by_side
from elicitor_gui.study.numbers import parse_number, parse_probability
from elicitor_gui.translation import speaking
from tests.pseudo_language import PSEUDO

QUARTILES = 0.25, 0.5, 0.75


def english_in(*texts):
    return re.findall("[A-Za-z]+", " ".join(texts))


@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        (bisection_points, [[math.inf]], "to a finite value."),
        (bisection_points, [[5, 4]], "Move answer 2, 4, to above 5."),
        (bisection_points, [[5, 6, 7]], "Move answer 3, 7, to below 5."),
        (range_points, [[(None, None, 0.5)]], "being anywhere to 100%, or"),
        (range_points, [[(3, None, 0.4), (None, 3, 0.5)]], "being below 3 to 60%, or"),
        (range_points, [[(None, 3, 0.4), (None, 2, 0.5)]], "being below 2 to between 0% and 40%, or"),
        (range_points, [[(None, 3, 0.4), (3, None, 0.5)]], "being above 3 to 60%, or"),
        (range_points, [[(None, 3, 0.4), (4, None, 0.7)]], "being above 4 to between 0% and 60%, or"),
        (range_points, [[(1, 3, 0.4), (1, 3, 0.5)]], "being between 1 and 3 to 40%, or"),
        (range_points, [[(1, 3, 0.4), (1, 2, 0.5)]], "between 1 and 2 to between 0% and 40%, or"),
        (range_points, [[(3, 1, 0.4)]], "The range between 3 and 1 must"),
        (beta_priors.fox_interval, [2, 0.5], "The most likely value must be from 0%"),
        (beta_priors.beta_equivalent_sample, [0, 10, "mean"], "The estimate must be above 0%"),
        (beta_priors.beta_equivalent_sample, [2, 10, "mode"], "The estimate must be from 0%"),
        (beta_priors.quantile_level_range, [0, 0.5, "mean"], "The best estimate must be above 0%"),
        (beta_priors.quantile_level_range, [0.5, 1], "The second value must be above 0%"),
        (beta_chaloner_duncan, [20, 5, 0.5, 0.95], "Raise the chance of 4 from 50%"),
        (beta_chaloner_duncan, [20, 5, 0.5, 0.5], "Raise the chances of both 4 and 6"),
        (beta_chaloner_duncan_edge, [20, 0, 0.5, 0.01], "of the chance of 1. Any lower"),
        (four_point_points, [1, 3, 4, 0.8], "between 1 and 3, or widen"),
        (normal_population, [1, 2, 2, 1], "Move the third answer above the second, 2."),
        (gamma_from_counts, [[10, 12, 200], [0.05, 0.5, 0.95]], "Move the answer of 12 to between"),
        (dirichlet_from_estimates, [[0.5, 0.7], 10], "120%. Take away 20%."),
        (dirichlet_from_estimates, [[0.5, 0.3], 10], "80%. Add 20%."),
        (correlation_matrix, [{(1, 2): 0.9, (2, 3): 0.9, (1, 3): 0.1}], "cannot all be true"),
        (fit, [[1, 2, 3], QUARTILES, 2], "1 is below the lower limit, 2."),
        (fit, [[1, 2, 3], QUARTILES, 0, 2], "3 is above the upper limit, 2."),
        (parse_number, ["1,500"], "could mean 1.5 or 1500"),
        (parse_probability, ["30"], "does not. For 30 in 100, write 30%."),
        (parse_probability, ["4:1"], "could mean 1 in 5 or 4 in 5"),
    ],
)
def test_each_variant_of_a_refusal_is_translated_whole(function, arguments, expected):
    with pytest.raises(InputError, match=re.escape(expected)):
        function(*arguments)
    with speaking(PSEUDO), pytest.raises(InputError) as refusal:
        function(*arguments)
    assert english_in(str(refusal.value).replace("inf,", "")) == []


def test_fits_speak_the_language_of_the_moment_and_keep_english_for_scripts():
    fits = fit([1, 2, 100], QUARTILES, lower=0)
    with speaking(PSEUDO):
        assert english_in(fits.why_skipped("beta"), *(one for found in fits for one in found.cautions)) == []
        assert fits.skipped["beta"] == "needs an upper limit"
        assert "has no mean" in fits["log_t"].notes
    assert fits.why_skipped("beta") == "The Beta family needs an upper limit."
    assert "Log t has no mean." in fits["log_t"].cautions


def test_relations_and_comparisons_are_translated():
    with speaking(PSEUDO):
        relations = [link.wording.format(1, 2, 3, all=4) for link in LINKS.values()]
        rows, verdict = side_by_side(NormalPopulation(0, 5, 5, 1), NormalPopulation(3, 5, 5, 1))
    assert english_in(*relations, verdict, *(row[0] for row in rows)) == []
    assert LINKS["complement"].wording.format("A", "B") == "B happens exactly when A does not"
