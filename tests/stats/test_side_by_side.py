import numpy as np
import pytest
from scipy import stats

from elicitor_gui.stats.families import Normal
from elicitor_gui.stats.families.side_by_side import SideBySide
from elicitor_gui.stats.families.smooth import CENTRES, Smooth


@pytest.mark.parametrize("function", ["cdf", "sf", "logpdf", "ppf", "isf"])
@pytest.mark.parametrize("x", [0.3, [], [0, 1e-9, 0.5, 1, 40, np.inf, np.nan], [[0.1, 0.2], [0.7, -1]]])
def test_each_distribution_gives_what_it_would_alone(function, x):
    even, bent = np.ones(len(CENTRES)), Smooth(3, np.exp(np.sin(CENTRES)), lower=0)
    parts = [Smooth(2, even, lower=0), Normal(1, 2), Smooth(5, even / 2, lower=0), Smooth(1, 3 * even), bent]
    alone = [stats.lognorm(1, scale=2), stats.norm(1, 2), stats.lognorm(0.5, scale=5), stats.norm(1, 3), bent]
    for found, one in zip(SideBySide(parts).each(function, x), alone, strict=True):
        assert np.shape(found) == np.shape(x)
        np.testing.assert_allclose(found, getattr(one, function)(x), rtol=1e-9, atol=1e-12)
