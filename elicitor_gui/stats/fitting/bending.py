"""Bending a familiar curve through the points, as little as will do: the search for a smooth curve's slopes.

It is penalised least squares in the logs of the slopes. Everything is measured on the smooth curve's line,
against normal scores, in a way that is the same when the question is turned round.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families.smooth import CENTRES, KNOTS, STEP, rises_at
from elicitor_gui.stats.fitting.descent import Place, Tolerances, descend

# The weights of the penalties, chosen on some thousands of real answers.
_MISS, _MISS_OF_FEW = 2.5, 5.0
"""Of a miss, in tolerances. Up to three points hold no wobble worth smoothing away, and are held harder."""
_FREE_MISS, _EDGE = 0.8, 25.0
"""Past this many tolerances a miss costs so much that the curve stays close."""
_RUNAWAY = 20.0
"""Of a mean that is too far from the median."""
_BEND, _TILT = 0.225, 0.8
"""Of the second and first derivatives of the log slope. The first levels it off beyond the outer points."""
_SHOULDER, _FREE_SHOULDER = 1.2, 0.6
"""Between the outer points, of a log slope that curves down. At 1, a normal's density would be level."""
_STEEP, _FREE_STEEP = 2.0, 1.7
"""Of a tail that is this many times as steep as the outer gap and the familiar curve would have it."""
_DIP, _AT_FIRST = 65.0, 0.08
"""Of a dip in the log density. The full weight from the start would be too stiff to search."""
_FORCED = -0.05, 0.35
"""That weight fades to nothing as the dip that the points force, however they are missed, passes these."""
_PLAY = 0.5
"""How far, in scores, the peak may lie outside the densest gap."""
_LOG_SLOPES = math.log(2), math.log(8) + CENTRES[-1] - np.abs(CENTRES)
"""On a log scale, a slope that is never too steep, and those beyond which the variance could overflow."""

_COUNT, _MIDDLE = len(CENTRES), len(CENTRES) // 2
_SCORES = np.r_[-1e3, -7:-3.4:0.25, np.arange(-54, 55) / 16, 3.5:7.1:0.25, 1e3]
_GAPS, _ROWS = np.diff(_SCORES), np.arange(len(_SCORES), dtype=float)
_AT_CENTRES = slice(_SCORES.searchsorted(CENTRES[0]), _SCORES.searchsorted(CENTRES[-1]) + 1, 4)
_RISES = rises_at(_SCORES)
_MEAN_LESS_MEDIAN = np.exp(-(_SCORES**2) / 2) * np.gradient(_SCORES) / math.sqrt(2 * math.pi)
_MEAN_LESS_MEDIAN[_SCORES == 0] -= _MEAN_LESS_MEDIAN.sum()
_LOGS = np.eye(_COUNT, _COUNT + 2, 1)
"""The derivatives of the log slopes, after a column for their values."""
_FIRST = np.diff(np.eye(_COUNT), axis=0)
_SECOND = np.diff(np.eye(_COUNT)[np.r_[0, :_COUNT, -1]], 2, axis=0) / STEP**2
_OF_BEND, _OF_STEEPNESS = np.vstack([_SECOND, _FIRST / STEP, _SECOND]), np.vstack([np.eye(_COUNT), -_FIRST])
_NORMAL_STEPS = np.diff(-(CENTRES**2) / 2)


class JudgingScale(NamedTuple):
    """The scale on which peaks and tails are judged, from a place t on the line."""

    stretch: Callable[[Floats], tuple[Floats, Floats]]
    """The log of its derivative in t, and the derivative of that."""
    value: Callable[[Floats], Floats]


def _odds_stretch(t: Floats) -> tuple[Floats, Floats]:
    return 2 * special.log_expit(t) - t, -np.tanh(t / 2)


AS_IT_IS = JudgingScale(lambda t: (0 * t, 0 * t), lambda t: t)
FROM_LOG = JudgingScale(lambda t: (t, np.ones_like(t)), lambda t: np.exp(np.minimum(t, 300)))
FROM_MIRRORED_LOG = JudgingScale(lambda t: (-t, -np.ones_like(t)), lambda t: -np.exp(np.minimum(-t, 300)))
FROM_LOG_ODDS = JudgingScale(_odds_stretch, special.expit)


@dataclass(frozen=True)
class Targets:
    """Places on the line, and the score that each should have. The stated values come first, rising."""

    places: Floats
    scores: Floats
    below: Floats
    above: Floats
    """How far a score may fall short, or overshoot. It is infinite on the free side of a plausible limit."""
    stated: int


def bend(targets: Targets, familiar: Floats, view: JudgingScale, reach: float | None) -> tuple[float, Floats]:
    """The middle and the slopes of the spline.

    `familiar` holds the places of the unbent curve at the knots. In the view's values, the mean is kept
    within `reach` of the median. On a log scale `reach` is None: x and 1/x must be treated alike.
    """
    curve, count = _Curve(targets, familiar, view, reach), len(targets.places)
    bands = _bands(targets, familiar, view, reach is None, curve.steepness)

    def weighed(part: slice, factor: float) -> Tolerances:
        scaled = np.ones(len(bands.low))
        scaled[part] = factor
        return bands._replace(below=scaled * bands.below, above=scaled * bands.above)

    gently = weighed(slice(1 - _COUNT, None), _AT_FIRST)
    place = descend(curve.measure, gently, Place(curve.start, *curve.measure(curve.start)))
    if bands.cost(place.measures) > gently.cost(place.measures) + 1e-3:
        place = descend(curve.measure, bands, place)
    # Closeness comes before all else, so the other penalties give way until it is reached.
    for care in (0.25, 0.05, 0.005):
        misses = place.measures[:count]
        if not np.maximum(misses / targets.above, -misses / targets.below).max() > 0.98:
            break
        place = descend(curve.measure, weighed(slice(2 * count, None), care), place)
    return float(curve.places(place.unknowns)[len(_SCORES) // 2]), np.exp(place.unknowns[:-1])


class _Curve:
    """The unknowns are the logs of the slopes, and then a shift of the whole curve."""

    def __init__(self, targets: Targets, familiar: Floats, view: JudgingScale, reach: float | None) -> None:
        self.targets, self.view, self.reach = targets, view, reach
        places, scores = targets.places[: targets.stated], targets.scores[: targets.stated]
        secants = (places[1:] - places[:-1]) / np.maximum(scores[1:] - scores[:-1], 0.1)
        between = (scores[1:] + scores[:-1]) / 2
        # The curve is pinned where the points are most crowded, since there the least slip matters most.
        crowding = (secants.min() / secants) ** 4
        crowding /= crowding.sum()
        self.anchor = crowding @ (places[1:] + places[:-1]) / 2
        self.rises = np.empty((len(_SCORES), _COUNT + 1))
        self.rises[:, :-1], self.rises[:, -1] = _RISES - rises_at(crowding[None] @ between), secants.min()
        logs, stretch = _steepness(familiar, view)
        self.steepness = logs + stretch
        self.unbent = logs + np.logaddexp(0, stretch - stretch[_MIDDLE])
        first = logs + np.interp(CENTRES, between, np.log(secants) - np.interp(between, CENTRES, logs))
        self.start = np.append(first, 0)

    def places(self, unknowns: Floats) -> Floats:
        linear = np.exp(unknowns)
        linear[-1] = unknowns[-1]
        return self.anchor + self.rises @ linear

    def measure(self, unknowns: Floats) -> tuple[Floats, Floats]:
        """Everything that `_bands` weighs, in its order. Each has its value, then its derivatives."""
        chain = np.exp(unknowns)
        chain[-1] = unknowns[-1]
        places = self.anchor + self.rises.dot(chain)
        chain[-1] = 1
        stretch, lean = self.view.stretch(places[_AT_CENTRES])
        logs, stretched = _LOGS.copy(), np.empty(_LOGS.shape)
        logs[:, 0], stretched[:, 0] = unknowns[:-1], stretch
        stretched[:, 1:] = lean[:, None] * (self.rises[_AT_CENTRES] * chain)
        # Towards a limit the slope is judged on the line. Away from it, it is judged in the value itself, or
        # a tail that is straight on the line would be far heavier than the points show.
        outwards = stretched - stretched[_MIDDLE]
        bent = logs + special.expit(outwards[:, :1]) * outwards
        bent[:, 0] = unknowns[:-1] + np.logaddexp(0, outwards[:, 0]) - self.unbent
        count = len(self.targets.places)
        every = np.zeros((2 * count + 1 + len(_OF_BEND) + len(_OF_STEEPNESS), _COUNT + 2))
        every[:count, 0], every[:count, 1:] = self._misses(places, chain)
        every[count : 2 * count] = every[:count]
        every[2 * count, 0], every[2 * count, 1:] = self._drift(places, chain)
        _OF_BEND.dot(bent, every[2 * count + 1 : -len(_OF_STEEPNESS)])
        _OF_STEEPNESS.dot(logs + stretched, every[-len(_OF_STEEPNESS) :])
        return every[:, 0].copy(), every[:, 1:].copy()

    def _misses(self, places: Floats, chain: Floats) -> tuple[Floats, Floats]:
        """The scores at the targets are read off a straight line between the two rows around each."""
        at = self.targets.places
        misses, blend = np.empty(len(at)), np.zeros((len(at), len(places)))
        for index, position in enumerate(np.interp(at, places, _ROWS).tolist()):
            row = int(position) if position < len(_GAPS) else len(_GAPS) - 1
            share, rate = position - row, _GAPS[row] / (places[row] - places[row + 1])
            misses[index] = _SCORES[row] + share * _GAPS[row]
            blend[index, row], blend[index, row + 1] = rate * (1 - share), rate * share
        return misses - self.targets.scores, blend.dot(self.rises) * chain

    def _drift(self, places: Floats, chain: Floats) -> tuple[float, Floats | float]:
        """The log of the mean's distance from the median, in reaches, once that could matter."""
        if self.reach and abs(gap := _MEAN_LESS_MEDIAN.dot(self.view.value(places))) > self.reach / math.e:
            pulls = _MEAN_LESS_MEDIAN * np.exp(np.minimum(self.view.stretch(places)[0], 300))
            return math.log(abs(gap) / self.reach), pulls.dot(self.rises) * chain / gap
        return -1, 0


def _bands(
    targets: Targets, familiar: Floats, view: JudgingScale, log_scale: bool, steepness: Floats
) -> Tolerances:
    scores, below, above = targets.scores[: targets.stated], targets.below, targets.above
    inside = np.minimum(CENTRES - scores[0], scores[-1] - CENTRES)
    steepest = _steepest(targets, familiar, view, steepness)
    steepest = steepest.clip(*_LOG_SLOPES) if log_scale else steepest
    miss, (falling, rising) = _MISS if targets.stated > 3 else _MISS_OF_FEW, _dip_weights(targets, view)
    rows: list[tuple[int, tuple[ArrayLike, ...]]] = [
        (len(below), (0, 0, miss / below, miss / above)),
        (len(below), (-_FREE_MISS * below, _FREE_MISS * above, _EDGE / below, _EDGE / above)),
        (1, (-np.inf, 0, 0, _RUNAWAY)),
        (_COUNT, (0, 0, _BEND, _BEND)),
        (_COUNT - 1, (0, 0, _TILT, _TILT)),
        (_COUNT, (-_FREE_SHOULDER, np.inf, _SHOULDER * np.minimum(np.maximum(0.5 + inside, 0), 1), 0)),
        (_COUNT, (-np.inf, steepest, 0, _STEEP * (inside < 0))),
        (_COUNT - 1, (-_NORMAL_STEPS, -_NORMAL_STEPS, _DIP * falling, _DIP * rising)),
    ]
    low, high, under, over = np.empty((4, sum(count for count, _ in rows)))
    start = 0
    for count, band in rows:
        part = slice(start, start := start + count)
        low[part], high[part], under[part], over[part] = band
    return Tolerances(low, high, under, over)


def _steepness(knots: Floats, view: JudgingScale) -> tuple[Floats, Floats]:
    """At the centres of a curve through these places, its log slope and the view's stretch."""
    return np.log((knots[1:] - knots[:-1]) / STEP), view.stretch((knots[1:] + knots[:-1]) / 2)[0]


def _steepest(targets: Targets, familiar: Floats, view: JudgingScale, steepness: Floats) -> Floats:
    """The greatest log slope in the view that the outer gap on each side gives reason for."""
    ends = np.array([0, 1, targets.stated - 2, targets.stated - 1])
    scores, side = targets.scores[ends], (targets.scores[0] < CENTRES).astype(int)
    values = view.value(np.array([targets.places[ends], np.interp(scores, KNOTS, familiar)]))
    gaps = np.concatenate([scores, values.ravel()])
    runs, stated, unbent = np.log(np.maximum(gaps[1::2] - gaps[::2], 1e-300)).reshape(3, 2).take(side, axis=1)
    return math.log(_FREE_STEEP) + stated + np.maximum(steepness - unbent, -runs)


def _dip_weights(targets: Targets, view: JudgingScale) -> Floats:
    """At each step of the log density, the weights of a fall and of a rise.

    The peak belongs in or beside the densest gap, softly where gaps are alike, so that it does not flicker
    between two places during a drag. A dip that the points force is left alone.
    """
    order = targets.places.argsort()
    aims, padded = targets.scores, np.empty((4, len(order) + 2))
    padded[:, 0], padded[:, -1] = -np.inf, np.inf
    padded[:, 1:-1] = np.array([targets.places, aims - targets.below, aims, aims + targets.above]).take(
        order, 1
    )
    values, scores = view.value(padded[0]), padded[1:]
    widths = values[1:] - values[:-1]
    least, levels, most = special.ndtr(scores)
    emptiest = np.maximum(least[1:] - most[:-1], 0) / widths
    rims = np.minimum(np.maximum.accumulate(emptiest)[:-2], np.maximum.accumulate(emptiest[::-1])[-3::-1])
    forced = np.log((rims * widths[1:-1] / (most[2:-1] - least[1:-2])).max())
    densities = (levels[1:] - levels[:-1]) / widths
    shares = (densities / densities.max()) ** 16
    wrong = np.array([scores[1, :-1, None] - _PLAY > KNOTS[1:-1], scores[1, 1:, None] + _PLAY < KNOTS[1:-1]])
    return np.interp(forced, _FORCED, (1, 0)) ** 2 * np.sqrt(shares / shares.sum() @ wrong)
