"""A planned trial with its priors: assurance at a size, against size, and the least size for a target."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from elicitor_gui.errors import Refusal
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import in_hundreds, whole_number
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.assurance.nodes import Lump, even_levels, nodes_of
from elicitor_gui.stats.assurance.outcomes import MOST_EXACT, Power, TrialAnalysis, require_possible
from elicitor_gui.stats.dependence import correlation
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families import Discrete

LARGEST = 10**9
_LOOK_BACK = 1e7
"""How many binomial terms may be spent on the sizes just below one that reaches the target."""


@dataclass(frozen=True)
class Assurance:
    """The chance that a trial of one size succeeds.

    Examples
    --------
    >>> round(assurance(Normal(3, 2), "normal", n=100, sd=8).ceiling, 2)
    0.93

    References
    ----------
    O'Hagan, A., Stevens, J. W. and Campbell, M. J. (2005). Pharmaceutical Statistics 4(3), 187-201.
    """

    value: float
    ceiling: float
    """The limit of `value` as the trial grows. It is not a strict bound."""
    true_success: float
    """The chance of a success with an effect that truly passes the margin."""
    both_of_two: float
    """The chance that two such trials both succeed."""
    n: tuple[int, int] | None
    """Patients on control and on treatment. None if the size is a number of events."""
    events: float | None
    """As given, or as expected from the patients. None unless the outcome is a time to an event."""
    approximate: bool
    notes: Notes
    trial: "PlannedTrial" = field(repr=False, compare=False)

    def curve(self, sizes: Sequence[float]) -> list[float]:
        """Assurance at other numbers of control patients, or of events, with the same allocation."""
        return [self.trial.at(size).value for size in sizes]


@dataclass(frozen=True)
class PlannedTrial:
    """Its size is the number of patients on control, or of events in both arms."""

    analysis: TrialAnalysis
    test: type[Power]
    effect: Distribution
    other: Distribution = field(default_factory=lambda: Discrete([1], [1]))
    allocation: float = 1
    no_effect: float = 0
    concordance: float = 0.5
    few: bool = False

    def __post_init__(self) -> None:
        scale, (low, high) = self.analysis.scale, self.test.limits
        if not 0 <= self.no_effect <= 1:
            raise Refusal("bad_input", "The chance of no effect must lie between 0 and 1.")
        if not 0 < self.concordance < 1:
            raise Refusal("probability_out_of_range", "A concordance must be above 0 and below 1.")
        if not 0 < self.allocation < math.inf:
            raise Refusal("bad_input", "The number treated for each control must be above 0.")
        outside = float(self.other.cdf(low) + (1 - self.other.chance_below(high) if high == 1 else 0))
        require_possible(outside, self.test.other, self.test.limits)
        if scale.null == 1:
            require_possible(float(self.effect.cdf(0)), scale.title.split(" ", 1)[1], (0, math.inf))
        if scale.null == 0 and list(self.effect.lumps()) == [1] and not self.effect.discrete:
            raise Refusal("unsuited", f"An effect with a lump at 1 is a ratio, and not {scale.title}.")
        if scale.null is None:
            outside = 1 - self.effect.chance_within(0, scale.whole)
            require_possible(outside, "treated arm's rate", (0, 1))

    @cached_property
    def lump(self) -> Lump:
        if (null := self.analysis.scale.null) is None:
            return Lump(self.no_effect, False, None)
        own, below = float(self.effect.chance_of(null)), float(self.effect.chance_below(null))
        if own and self.no_effect:
            raise Refusal("bad_input", "The effect has its own chance of no effect. Do not give another.")
        return Lump(own or self.no_effect, bool(own), below * (1 - self.no_effect))

    @cached_property
    def power(self) -> Power:
        r = float(correlation(self.concordance))
        return self.test(self.analysis, nodes_of(self.effect, self.lump, self.other, r, self.few))

    def chances(self, margin: float = 0) -> tuple[float, float]:
        """That the effect is worse than the margin, and that it is better."""
        scale, sign = self.analysis.scale, self.analysis.sign
        if scale.null is not None:
            edge = float(scale.link.back(sign * margin))
            sides = float(self.effect.chance_below(edge)), float(self.effect.sf(edge))
        else:
            r, levels = correlation(self.concordance), even_levels()
            edges = scale.whole * self.other.ppf(levels)
            below, not_above = (
                float(ndtr((ndtri(np.clip(level, 0, 1)) - r * ndtri(levels)) / np.sqrt(1 - r * r)).mean())
                for level in (self.effect.chance_below(edges), self.effect.cdf(edges))
            )
            sides = below, 1 - not_above
        worse, better = ((1 - self.no_effect) * side for side in sides[::sign])
        return worse + self.no_effect * (margin > 0), better + self.no_effect * (margin < 0)

    @cached_property
    def ceiling(self) -> float:
        worse, better = self.chances(self.analysis.margin)
        return better + self.analysis.alpha * max(1 - worse - better, 0)

    def doubts(self) -> Notes:
        worse, better = self.chances(self.analysis.margin)
        side, beyond = "higher" if self.analysis.sign > 0 else "lower", self.analysis.margin
        text = (
            f"With {side} values taken as better, the treatment is more likely to "
            f"{'miss the margin than to pass it' if beyond else 'harm than to help'}. Check the direction."
        )
        return (Note("favours_harm", text),) * (worse > better + 1e-9)

    @property
    def smallest(self) -> int:
        return 1 if self.test.in_events else max(2, math.floor(1 / self.allocation + 1e-9) + 1)

    def arms(self, size: Any) -> tuple[Any, Any]:
        if self.test.in_events:
            return size / (1 + self.allocation), size * self.allocation / (1 + self.allocation)
        return size, np.ceil(size * self.allocation * (1 - 1e-14))

    def at(self, size: float) -> Assurance:
        if self.test.in_events and not 1 <= size < math.inf:
            raise Refusal("bad_input", "A trial needs at least one event.")
        if not self.test.in_events and not (self.smallest <= size < math.inf and size == int(size)):
            raise Refusal("bad_input", "Each arm needs a whole number of patients, and at least two.")
        control, treated = map(float, self.arms(size))
        exact = self.power.exact(control, treated)
        powers = self.power.rough(control, treated) if exact is None else exact
        value, true_success, both = self._averages(powers).tolist()
        approximate = exact is None and bool(self.test.rough_method)
        label = hint("approximate", f"Above {MOST_EXACT} in an arm, the {self.test.rough_method} is used.")
        n = None if self.test.in_events else (int(control), int(treated))
        events, notes = self.power.events(control, treated), (*self.test.notes, *[label] * approximate)
        return Assurance(value, self.ceiling, true_success, both, n, events, approximate, notes, self)

    def sweep(self, sizes: Floats) -> Floats:
        """Rows of assurance, true success and both of two, by the test's rough method."""
        return self._averages(self.power.rough(*self.arms(sizes[:, None])))

    def _averages(self, powers: Floats) -> Floats:
        weights = self.power.weights
        averages = powers @ weights, powers @ (weights * (self.power.gain > 0)), (powers * powers) @ weights
        return np.clip(averages, 0, 1)

    def least(self, target: float, progress: Progress = unwatched) -> int:
        if not 0 < target <= 1:
            raise Refusal("bad_input", "The target must be a chance above 0, and at most 1.")
        wanted, ceiling = f"an assurance of {in_hundreds(target)}", in_hundreds(self.ceiling)
        if target >= self.ceiling:
            reason = f"No size reaches {wanted}: the ceiling is {ceiling}."
            raise Refusal("above_ceiling", reason, ceiling=self.ceiling)

        def reaches(size: int) -> bool:
            progress(0)
            return self.at(size).value >= target

        first = size = self.smallest
        while not reaches(size):
            if size > LARGEST:
                reason = f"No size up to {whole_number(LARGEST)} reaches {wanted}: the ceiling is {ceiling}."
                raise Refusal("above_ceiling", reason, ceiling=self.ceiling)
            first, size = size + 1, math.ceil(size * 1.5)
        size = first + bisect_left(range(first, size), True, key=reaches)
        if self.test.jagged and size <= 1.2 * MOST_EXACT:
            back = int(_LOOK_BACK / (len(self.power.weights) * size * (1 + self.allocation)))
            return next(filter(reaches, range(max(self.smallest, size - back), size)), size)
        return size
