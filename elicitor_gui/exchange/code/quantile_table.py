"""Any distribution as a cubic spline in the normal score, right in density as well as in probability.

Data can put a whole posterior where the prior has almost nothing, between two experts or beyond them all.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from elicitor_gui.exchange.code.survey import Survey
from elicitor_gui.stats.distribution import Distribution, Floats, finite_sorted
from elicitor_gui.stats.families import Smooth
from elicitor_gui.stats.families.real_line import LOG_ROOT_2PI
from elicitor_gui.stats.families.smooth import KNOTS, Line
from elicitor_gui.stats.numerics import Curve, gauss_nodes

MOST_ROWS = 1000
_PROBABILITY, _DENSITY = 4e-5, 0.01
"""The errors at which a piece is no longer divided. The second is relative."""
_TRUSTED = 1e-5
"""A smaller mass is found from the density, since a difference of probabilities has too few digits."""
_CLOSEST = 2e-15
"""Scores cannot be told apart more finely than this."""
_LEAST_GAP = 8e-15
"""Between written scores. JAGS takes constants within 3.6e-15 of each other for the same one."""
_FAR = 1000.0
"""The score to which the straight tails are drawn."""
_VANISHED = 800.0
"""The place on a line at which a value is exactly its limit."""
_NODES, _WEIGHTS = gauss_nodes(np.array(0.0), np.array(1.0), 5)


class QuantileTable(NamedTuple):
    """A share v of the way from one score to the next, the place on the `line` is the straight one between
    theirs, plus v (1 - v) ((1 - v) early + v late)."""

    line: Line
    scores: Floats
    places: Floats
    early: Floats
    late: Floats

    def at(self, z: Floats) -> Floats:
        """The values at these scores."""
        position = np.interp(z, self.scores, np.arange(len(self.scores)))
        piece = np.minimum(position.astype(int), len(self.early) - 1)
        v = position - piece
        bow = v * (1 - v) * ((1 - v) * self.early[piece] + v * self.late[piece])
        with np.errstate(over="ignore"):
            return self.line.from_line(np.interp(z, self.scores, self.places) + bow)

    def error(self, distribution: Distribution) -> float:
        """The largest difference found between its cumulative probabilities and the true ones, rounded up."""
        z = np.r_[self.scores[:-1] + np.diff(self.scores) * np.arange(0.1, 1, 0.2)[:, None]].ravel()
        z = np.r_[z[np.abs(z) < 6], -5:5:0.05]
        x, levels = self.at(z), special.ndtr(z)
        # A value that holds probability of its own comes back from the line with its last digits changed.
        limit = min(np.abs(finite_sorted(distribution.support())), default=0)
        slack = 1e-14 * (np.abs(x).clip(0, 1e300) + limit)
        low, high = distribution.cdf(np.array([x - slack, x + slack]))
        # The margin covers a peak that falls between the points at which the error was measured.
        return rounded_up(1.15 * max((low - levels).max(), (levels - high).max(), 1e-5))


def rounded_up(error: float) -> float:
    unit = 10.0 ** (math.floor(math.log10(error)) - 1)
    return float(f"{math.ceil(error / unit) * unit:.2g}")


def smooth_table(curve: Smooth) -> QuantileTable:
    """Exact, since that family is such a spline."""
    rises, slopes = curve.spline(KNOTS)
    return _table(curve.line, KNOTS, curve.middle + rises, slopes[:-1], slopes[1:])


def _table(line: Line, scores: Floats, places: Floats, first: Floats, last: Floats) -> QuantileTable:
    """From the slopes at the two ends of each piece. Straight tails are added."""
    runs, rises = np.diff(scores), np.diff(places)
    ends = places[0] - first[0] * (_FAR + scores[0]), places[-1] + last[-1] * (_FAR - scores[-1])
    early, late = (np.r_[0, bow, 0] for bow in (first * runs - rises, rises - last * runs))
    return QuantileTable(line, np.r_[-_FAR, scores, _FAR], np.r_[ends[0], places, ends[1]], early, late)


class _Pieces(NamedTuple):
    """Each has its start, middle and end, the log density at each, and the log masses of its halves."""

    places: Floats
    heights: Floats
    masses: Floats


def tabulate(survey: Survey, raised: Callable[[Floats, Floats], Floats] | None = None) -> QuantileTable:
    """Divide each piece until a cubic serves. `raised` turns places and log densities into those to use."""
    with np.errstate(all="ignore"):
        return _Tabulator(survey, raised or (lambda _, heights: heights)).table()


class _Tabulator:
    def __init__(self, survey: Survey, raised: Callable[[Floats, Floats], Floats]) -> None:
        self.survey, self.raised = survey, raised
        d, outline = survey.distribution, survey.outline()
        corners = finite_sorted(d.corners())
        lumps = d.cdf(corners) - d.cdf(np.nextafter(corners, -np.inf))
        self.on_limits = [bool(lumps[corners == limit].sum() > 1e-9) for limit in d.support()]
        inner = (d.support()[0] < corners) & (corners < d.support()[1])
        # A value that holds probability of its own gets a level piece.
        self.lumps = survey.line.to_line(corners[inner & (lumps > 1e-9)])[:, None]
        self.sides = self.lumps + np.array([-1e-12, 1e-12]) * (np.abs(self.lumps) + np.ptp(survey.grid))
        bends = survey.places(corners[inner & (lumps <= 1e-9)])
        self.edges = finite_sorted(outline, bends[:: 3 * len(bends) // MOST_ROWS + 1], self.sides)

    def table(self) -> QuantileTable:
        pieces = self._measured(self.edges)
        for _ in range(25):
            scores = self._scores(pieces)
            rough = self._rough(pieces, scores)
            if not rough.any() or len(rough) + 2 * rough.sum() > MOST_ROWS - 6:
                break
            starts, _, ends = pieces.places[rough].T
            thirds = self._measured(starts[:, None] + (ends - starts)[:, None] * np.arange(4) / 3)
            joined = [np.concatenate([old[~rough], new]) for old, new in zip(pieces, thirds, strict=True)]
            pieces = _Pieces(*(column[joined[0][:, 0].argsort()] for column in joined))
        return self._finished(pieces, self._scores(pieces))

    def _measured(self, edges: Floats) -> _Pieces:
        """The pieces between the edges along the last axis."""
        starts, ends = edges[..., :-1].ravel(), edges[..., 1:].ravel()
        places = np.column_stack([starts, (starts + ends) / 2, ends])
        inside = places + (ends - starts)[:, None] * np.array([1e-7, 0, -1e-7])
        own = self.survey.log_density(inside)
        heights = self.raised(inside, own)
        # Nodes are crowded as a density that is straight in logs would have them, however steep it is.
        fall = np.nan_to_num(-np.abs(np.diff(heights)), nan=0, neginf=0).clip(max=-1e-6)[..., None]
        onward = np.log1p(_NODES * np.expm1(fall)) / fall
        shares = np.where(np.diff(heights)[..., None] > 0, 1 - onward, onward)
        nodes = places[:, :2, None] + np.diff(places)[..., None] * shares
        logs = (
            self.raised(nodes, self.survey.log_density(nodes)) - fall * onward + np.log(np.expm1(fall) / fall)
        )
        masses = np.logaddexp.reduce(logs + np.log(_WEIGHTS), axis=-1) + np.log(np.diff(places))
        known = np.diff(self.survey.below(places))
        trusted = (known > _TRUSTED) & (heights == own).all(axis=1, keepdims=True)
        return _Pieces(places, heights, np.where(trusted, np.log(known), masses))

    def _scores(self, pieces: _Pieces) -> Floats:
        """At each piece's start, middle and end. Each side is summed from its own tail, to keep digits."""
        below = self.survey.below(pieces.places[[0, -1], [0, -1]])
        tails = []
        for known, row, end in ((below[0], 0, 0), (1 - below[1], -1, -1)):
            fall = abs(pieces.heights[row, end] - pieces.heights[row, 1]) / np.ptp(pieces.places[row]) * 2
            guess = pieces.heights[row, end] - np.log(np.nan_to_num(fall).clip(1e-300))
            tails.append(np.log(known) if known > _TRUSTED else np.clip(guess, -1e5, math.log(_TRUSTED)))
        masses = np.r_[tails[0], pieces.masses.ravel(), tails[1]]
        before, after = np.logaddexp.accumulate(masses), np.logaddexp.accumulate(masses[::-1])[::-1]
        self.log_total = before[-1]
        before, after = before[:-1] - self.log_total, after[1:] - self.log_total
        z = np.copysign(special.ndtri_exp(np.minimum(before, after)), before - after)
        return np.column_stack([z[:-1:2], z[1::2], z[2::2]])

    def _slopes(self, pieces: _Pieces, scores: Floats) -> Floats:
        """Of the place in the score, at each piece's start, middle and end, as multiples of its secant."""
        logs = self.log_total - scores**2 / 2 - LOG_ROOT_2PI - pieces.heights
        return np.nan_to_num(np.exp(logs) * (np.ptp(scores, axis=1) / np.ptp(pieces.places, axis=1))[:, None])

    def _rough(self, pieces: _Pieces, scores: Floats) -> NDArray[np.bool_]:
        runs, rises = np.ptp(scores, axis=1), np.ptp(pieces.places, axis=1)
        slopes, v = self._slopes(pieces, scores), (scores[:, 1] - scores[:, 0]) / runs
        early, late = slopes[:, 0] - 1, 1 - slopes[:, 2]
        miss = np.abs(v + v * (1 - v) * ((1 - v) * early + v * late) - 0.5) / slopes[:, 1]
        slope = 1 + (1 - v) * (1 - 3 * v) * early + v * (2 - 3 * v) * late
        # A cubic's slope is out by up to three times its miss, away from the middle.
        density = np.maximum(np.abs(slope / slopes[:, 1] - 1), 3 * miss)
        good = (density < _DENSITY * (1 + (scores**2).min(axis=1) / 200)) & (
            miss * np.exp(np.logaddexp(*pieces.masses.T)) < _PROBABILITY
        )
        return ~good & (runs > 300 * _CLOSEST) & (rises > 1e-11 * np.abs(pieces.places).max(axis=1))

    def _finished(self, pieces: _Pieces, scores: Floats) -> QuantileTable:
        edges = np.r_[pieces.places[:, 0], pieces.places[-1, 2]]
        z = apart(short(np.r_[scores[:, 0], scores[-1, 2]].clip(1 - _FAR, _FAR - 1)))
        places = short(edges)
        for lump, (before, after) in zip(self.lumps, self.sides, strict=True):
            places[(before <= edges) & (edges <= after)] = lump
        # Slopes of up to three times the secant keep a cubic rising.
        first, _, last = (self._slopes(pieces, scores).clip(0, 3) * (np.diff(places) / np.diff(z))[:, None]).T
        line, z, places, early, late = _table(self.survey.line, z, places, first, last)
        for end, inner, outwards in ((0, 1, -1), (-1, -2, 1)):
            if self.on_limits[end]:
                z[end], places[end] = z[inner] + outwards * 1e-9, outwards * _VANISHED
        early, late = (np.array([float(f"{bow:.4g}") for bow in bows]) for bows in (early, late))
        return QuantileTable(line, z, places, early, late)


def short(rising: Floats) -> Floats:
    """With no more digits than it takes to keep each within a hundred-thousandth of its smaller gap."""
    gaps = np.abs(np.diff(rising))
    gaps = np.minimum(np.r_[gaps, np.inf], np.r_[np.inf, gaps]).clip(1e-300)
    return np.array(
        [round(x, 5 - math.floor(math.log10(gap))) for x, gap in zip(rising.tolist(), gaps, strict=True)]
    )


def apart(scores: Floats) -> Floats:
    """With ties prised apart, as interpolation requires."""
    rising = scores.tolist()
    for at in range(1, len(rising)):
        rising[at] = max(rising[at], rising[at - 1] + _LEAST_GAP * max(1, abs(rising[at])))
    return np.array(rising)


def sampled(curves: Curve, places: Floats, tolerance: Curve) -> tuple[Floats, Floats]:
    """Places, and a row of values for each of some curves, between which straight lines serve."""
    values = curves(places)
    for _ in range(20):
        middles = places[:-1] / 2 + places[1:] / 2
        true = curves(middles)
        missed = (np.abs(true - (values[:, :-1] + values[:, 1:]) / 2) > tolerance(true)).any(axis=0)
        rough = np.flatnonzero(missed & (places[:-1] < middles) & (middles < places[1:]))
        if not 0 < len(rough) <= MOST_ROWS - len(places):
            break
        places = np.insert(places, rough + 1, middles[rough])
        values = np.insert(values, rough + 1, true[:, rough], axis=1)
    return places, values
