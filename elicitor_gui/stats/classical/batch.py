"""The classical model on many reduced studies at once.

A *case* is the study with some calibration questions and experts left out. Arrays are indexed in the
order case, question, expert or cut-off. The whole study is a batch of one case, so the model, leave-out
and cross-validation all run this code.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.classical.assessments import Assessments, Mask
from elicitor_gui.stats.classical.item import Item, widened
from elicitor_gui.stats.classical.weighting import Weighting
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.scoring.significance import bin_chances, bin_divergence

Indices = NDArray[np.intp]

_SAME = 1 - 1e-9
"""Scores whose ratio is above this agree to ten digits, and count as equal."""


class Scores(NamedTuple):
    """NaN where there is nothing to score."""

    calibration: Floats
    information: Floats


class Seeds:
    """A panel's calibration questions, with the work that all cases share."""

    def __init__(self, assessments: Assessments, weighting: Weighting) -> None:
        self.questions = assessments.calibrating
        if len(self.questions) == 0:
            raise Refusal(
                "no_calibration_questions",
                "There are no calibration questions: no quantity has both a true value and an answer.",
            )
        self.weighting, self.levels, self.chances = (
            weighting,
            assessments.levels,
            bin_chances(assessments.levels),
        )
        self.quantiles, self.truths = (
            assessments.quantiles[self.questions],
            assessments.truths[self.questions],
        )
        self.answered = assessments.answered[self.questions]
        # A true value equal to a quantile is in the lower bin.
        bins = (self.quantiles < self.truths[:, None, None]).sum(axis=2)
        self.hits = ((bins[:, :, None] == np.arange(len(self.chances))) & self.answered[:, :, None]) * 1.0
        self._items: dict[tuple[int, float, float], tuple[Item, Floats]] = {}

    @property
    def batch_size(self) -> int:
        """How many cases keep a batch's arrays near a megabyte each."""
        questions, experts = self.answered.shape
        return max(1, 250_000 // (experts * max(questions, experts)))

    def item(self, question: int, least: float, greatest: float) -> tuple[Item, Floats]:
        """A question on the range around these extremes, and each expert's probability below the truth."""
        key = (question, least, greatest)
        if key not in self._items:
            ends = widened(least, greatest, self.weighting.overshoot)
            item = Item(self.levels, self.quantiles[question], *ends)
            self._items[key] = item, item.cdf(self.truths[question : question + 1])[0]
        return self._items[key]


class Batch:
    """`questions` and `experts` mark what each case keeps. A single row of experts serves every case."""

    def __init__(self, seeds: Seeds, questions: Mask, experts: Mask | None = None) -> None:
        self.seeds = seeds
        present = np.ones((1, seeds.answered.shape[1]), dtype=bool) if experts is None else experts
        offered = seeds.answered & present[:, None, :]
        self.answered = offered & questions[:, :, None]
        self._find_items(offered)

        self.hits = np.where(present[:, :, None], np.tensordot(questions * 1.0, seeds.hits, 1), 0.0)
        counts = self.hits.sum(axis=2)
        # An expert who answered nothing has no score, and does not bring N down to zero.
        self.fewest = np.where(counts > 0, counts, len(seeds.questions)).min(axis=1)
        total = (questions[:, None, :] * 1.0 @ (self.item_information * offered))[:, 0]
        self.experts = Scores(self._calibration(self.hits), _mean(total, counts))

    def _find_items(self, offered: Mask) -> None:
        """Leaving experts out can narrow a question's range, but only in a few different ways."""
        seeds = self.seeds
        least = np.minimum(np.where(offered, seeds.quantiles[:, :, 0], np.inf).min(axis=2), seeds.truths)
        greatest = np.maximum(np.where(offered, seeds.quantiles[:, :, -1], -np.inf).max(axis=2), seeds.truths)
        self.item_information, self._below = np.empty(offered.shape), np.empty(offered.shape)
        self._items: list[tuple[int, Item, Mask]] = []
        for question, (lows, highs) in enumerate(zip(least.T, greatest.T, strict=True)):
            for low, high in set(zip(lows.tolist(), highs.tolist(), strict=True)):
                item, below = seeds.item(question, low, high)
                cases = (lows == low) & (highs == high)
                self.item_information[cases, question], self._below[cases, question] = item.information, below
                self._items.append((question, item, np.broadcast_to(cases, len(self.answered))))

    def _calibration(self, hits: Floats) -> Floats:
        seeds = self.seeds
        statistic = 2 * seeds.weighting.power * self.fewest[:, None] * bin_divergence(hits, seeds.chances)
        # The chi-square tail is slow, and counts in a few bins give few distinct statistics.
        distinct, where = np.unique(statistic, return_inverse=True)
        return np.where(hits.any(axis=2), special.chdtrc(len(seeds.levels), distinct)[where], np.nan)

    def weights(self, experts: Scores) -> Floats:
        """Weights from these scores, before any cut-off, by case, question and expert. Not normalised."""
        return merit(self.seeds.weighting, experts, self.item_information) * self.answered

    def decision_makers(self) -> tuple[Floats, Scores]:
        """Each case's cut-off, and the scores of its decision maker."""
        weighting, weights = self.seeds.weighting, self.weights(self.experts)
        if not weighting.scheme.earned:
            return np.zeros(len(weights)), self.score(weights)
        if weighting.cutoff == "best":
            return self._best(weights)
        cutoffs = np.full(len(weights), float(weighting.cutoff))
        return cutoffs, self.score(weights * passes(self.experts.calibration, cutoffs[:, None])[:, None, :])

    def score(self, weights: Floats) -> Scores:
        """The scores of one pool in each case."""
        cases, everyone = np.arange(len(weights)), np.ones((len(weights), 1, weights.shape[2]))
        calibration, totals = self._pool_calibration(weights, everyone)
        return Scores(
            calibration[:, 0], self._pool_information(weights, cases, everyone[:, 0], totals[:, :, 0])
        )

    def _best(self, weights: Floats) -> tuple[Floats, Scores]:
        cutoffs = np.sort(self.experts.calibration, axis=1)
        kept = passes(self.experts.calibration[:, None, :], cutoffs[:, :, None]).astype(float)
        calibration, totals = self._pool_calibration(weights, kept)

        # Information is the costly part. By convexity a pool's is at most the weighted mean of its
        # members', so after trying the most promising cut-off, most others are beaten untried.
        ceiling = _share((weights * self.item_information) @ kept.transpose(0, 2, 1), totals)
        promise = np.nan_to_num(calibration * _mean(ceiling.sum(axis=1), (totals > 0).sum(axis=1)), nan=-1)
        promise[:, 1:][cutoffs[:, :-1] >= cutoffs[:, 1:] * _SAME] = -1
        information = np.full(cutoffs.shape, np.nan)

        def attempt(cases: Indices, chosen: Indices) -> Floats:
            information[cases, chosen] = self._pool_information(
                weights, cases, kept[cases, chosen], totals[cases, :, chosen]
            )
            promise[cases, chosen] = -1
            return np.nan_to_num(calibration * information, nan=0)

        cases = np.arange(len(weights))
        to_beat = attempt(cases, promise.argmax(axis=1)).max(axis=1, keepdims=True)
        combined = attempt(*np.nonzero(promise >= to_beat * _SAME**2))
        # Of pools that score the same, the lowest cut-off keeps the most experts.
        winners = (combined >= combined.max(axis=1, keepdims=True) * _SAME) & ~np.isnan(information)
        best = (cases, winners.argmax(axis=1))
        return cutoffs[best], Scores(calibration[best], information[best])

    def _pool_calibration(self, weights: Floats, kept: Floats) -> tuple[Floats, Floats]:
        """Calibration by case and cut-off, and the sum of the weights on each question.

        The truth is above a pool's quantile exactly when the pool puts more than that level below it.
        """
        members = kept.transpose(0, 2, 1)
        totals = weights @ members
        below = _share((weights * self._below) @ members, totals)
        passed = [totals > 0, *(below > level + 1e-12 for level in self.seeds.levels)]
        above = np.stack([np.add.reduce(side, axis=1, dtype=np.int32) for side in passed], axis=2)
        return self._calibration(-np.diff(above, append=0) * 1.0), totals

    def _pool_information(self, weights: Floats, cases: Indices, kept: Floats, totals: Floats) -> Floats:
        """The mean information of pools, each of the `kept` experts in one of `cases`."""
        total, pooled = np.zeros(len(cases)), totals > 0
        for question, item, applies in self._items:
            rows = np.flatnonzero(pooled[:, question] & applies[cases])
            if len(rows):
                shares = weights[cases[rows], question] * kept[rows] / totals[rows, question, None]
                total[rows] += item.pooled_information(shares)
        return _mean(total, pooled.sum(axis=1))


def merit(weighting: Weighting, experts: Scores, item_information: Floats) -> Floats:
    """What each expert's answer is worth, before the cut-off. It broadcasts to case, question and expert."""
    scheme = weighting.scheme
    if not scheme.earned:
        return weighting.fixed(item_information.shape[-1])
    information = item_information if scheme.by_question else experts.information[:, None, :]
    # The floor keeps a pool in being where every score has underflowed. Unscored experts get nothing.
    earned = np.maximum(experts.calibration, 1e-280)[:, None, :] * np.maximum(information, 1e-12)
    return np.fmax(earned, 0)


def passes(calibration: Floats, cutoff: Floats | float) -> Mask:
    return calibration >= cutoff * _SAME


def _mean(total: Floats, count: NDArray[np.number]) -> Floats:
    return np.where(count > 0, total / np.maximum(count, 1), np.nan)


def _share(part: Floats, whole: Floats) -> Floats:
    return part / np.maximum(whole, np.finfo(float).tiny)
