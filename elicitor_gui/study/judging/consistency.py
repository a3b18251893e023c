"""How far one expert's two answers to the same question agree."""

from collections.abc import Container

import numpy as np

from elicitor_gui.phrasing import percent, rounded_number
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Probability
from elicitor_gui.translation import tr, tr_plural, translatable

_LEVELS = {translatable("Low (5%)"): 0.05, translatable("Middle"): 0.5, translatable("High (95%)"): 0.95}
_CLOSE = 0.1


def side_by_side(
    now: Prior, earlier: Prior, hidden: Container[str] = ()
) -> tuple[list[tuple[str, str, str]], str]:
    """Rows of a label and each answer's figure, and a sentence on how much they differ."""
    if isinstance(now, Probability) and isinstance(earlier, Probability):
        return [(tr("Chance"), percent(now.mean()), percent(earlier.mean()))], ""
    parts, others = now.marginals(), earlier.marginals()
    pairs = {one: (part, others[one]) for one, part in parts.items() if one in others and one not in hidden}
    rows = []
    for label, (one, other) in pairs.items():
        spread = float(np.diff(one.interval(0.9))[0])
        levels = {now.marginal_title(label): 0.5} if label else {tr(name): p for name, p in _LEVELS.items()}
        for name, level in levels.items():
            new, old = (rounded_number(float(side.ppf(level)), 3, spread) for side in (one, other))
            rows.append((name, new, old))
    gap = max((_largest_gap(*pair) for pair in pairs.values()), default=0.0)
    if gap <= _CLOSE:
        return rows, tr("The two agree closely.")
    return rows, tr_plural(
        "The two differ by up to {count} chance in 100. Which do you believe more?",
        "The two differ by up to {count} chances in 100. Which do you believe more?",
        round(100 * gap),
    )


def _largest_gap(one: Distribution, other: Distribution) -> float:
    """The most by which the two differ on the chance of being below any value, to within about 0.02."""
    levels = np.linspace(0.01, 0.99, 50)
    values = np.r_[one.ppf(levels), other.ppf(levels)]
    return float(np.abs(other.cdf(values) - one.cdf(values)).max())
