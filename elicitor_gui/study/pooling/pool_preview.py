"""The experts' answers to one question, made ready to be drawn and pooled again whenever a weight moves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.families import Probability
from elicitor_gui.stats.pooling import METHODS
from elicitor_gui.stats.pooling.grid import PoolGrid
from elicitor_gui.study.pooling.expert_priors import ExpertPrior
from elicitor_gui.study.records.question import Question

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
LEVEL_NAMES = ("5%", "25%", "Median", "75%", "95%")
_NUDGED_LEVELS = np.add.outer([-0.002, 0, 0.002], LEVELS).ravel()
_MOST_LEFT_OUT = 40


class Pooled(NamedTuple):
    """One row for each row of weights; NaN where there is no such pool."""

    quantiles: Floats
    cdfs: Floats
    shifts: Floats
    """The largest difference in probability from the first row's pool."""


class PoolPreview(ABC):
    """`part` names one marginal of a joint prior. Distribution functions are taken at the values `x`."""

    def __init__(self, question: Question, held_priors: Sequence[ExpertPrior], part: str, x: Floats) -> None:
        self.question, self.held_priors, self.part, self.x = question, held_priors, part, x
        self.outlines = [self.outline(one.prior) for one in held_priors]

    def outline(self, prior: Prior) -> tuple[Floats, Floats]:
        return outline_of(prior.marginals()[self.part], self.x)

    @abstractmethod
    def pooled(self, method: str, weights: Floats) -> Pooled: ...


class _OneQuantity(PoolPreview):
    def __init__(self, question: Question, held_priors: Sequence[ExpertPrior], part: str, x: Floats) -> None:
        super().__init__(question, held_priors, part, x)
        parts = [one.prior.marginals()[part] for one in held_priors]
        # Numbers are read from a grid of their own, so that they do not depend on the scale.
        self._grid, self._drawn = PoolGrid(parts, np.empty(0)), PoolGrid(parts, x)
        self._shown = np.searchsorted(self._drawn.x, self._drawn.places(x))

    def pooled(self, method: str, weights: Floats) -> Pooled:
        cdfs, drawn = (METHODS[method].on_grid(grid, weights) for grid in (self._grid, self._drawn))
        below, quantiles, above = np.hsplit(self._grid.values_at(cdfs, _NUDGED_LEVELS), 3)
        # Between two humps the pool is flat, so a small error in probability is a large one in value.
        errors = (above - below).max(axis=1) - self._grid.whole_numbers
        for row in np.flatnonzero(errors > 0.2 * (quantiles[:, -1] - quantiles[:, 0])):
            pool = self.question.traits.pooling.combine(self._grid.parts, weights[row], method)
            quantiles[row] = pool.marginals()[""].ppf(LEVELS)
        return Pooled(quantiles, drawn[:, self._shown], _shifts(cdfs))


class _Event(PoolPreview):
    def pooled(self, method: str, weights: Floats) -> Pooled:
        stated = np.array([quantiles[2] for quantiles, _ in self.outlines])
        chances = np.full((len(weights), 1), np.nan)
        for chance, row in zip(chances, weights, strict=True):
            if (used := row > 0).any():
                with suppress(InputError):
                    chance[0] = METHODS[method].probabilities(stated[used], row[used])
        return Pooled(chances.repeat(len(LEVELS), 1), np.zeros((len(weights), len(self.x))), _shifts(chances))


class _Several(PoolPreview):
    """A marginal of the pool is not the pool of the marginals, so each joint pool is made in full."""

    def pooled(self, method: str, weights: Floats) -> Pooled:
        quantiles, cdfs = (np.full((len(weights), size), np.nan) for size in (len(LEVELS), len(self.x)))
        priors = [one.prior for one in self.held_priors]
        for at, row in enumerate(weights[: None if len(priors) <= _MOST_LEFT_OUT else 1] if priors else ()):
            with suppress(InputError):
                quantiles[at], cdfs[at] = self.outline(
                    self.question.traits.pooling.combine(priors, row, method)
                )
        return Pooled(quantiles, cdfs, _shifts(cdfs))


def outline_of(distribution: Distribution, x: Floats) -> tuple[Floats, Floats]:
    """The quantiles at `LEVELS`, and the distribution function at `x`."""
    if isinstance(distribution, Probability):
        return chance_outline(distribution), np.zeros(len(x))
    return distribution.ppf(LEVELS), distribution.cdf(x)


def chance_outline(prior: Probability) -> Floats:
    """In place of quantiles: the range that was given stands where the interval would."""
    low, high = (prior.p if end is None else end for end in (prior.low, prior.high))
    return np.array([low, prior.p, prior.p, prior.p, high])


def _shifts(rows: Floats) -> Floats:
    return np.abs(rows - rows[0]).max(axis=1)


_PREVIEWS: dict[str, type[PoolPreview]] = {"grid": _OneQuantity, "chances": _Event, "whole": _Several}


def preview_of(question: Question, held_priors: Sequence[ExpertPrior], part: str, x: Floats) -> PoolPreview:
    return _PREVIEWS[question.traits.pooling.preview if held_priors else "whole"](
        question, held_priors, part, x
    )
