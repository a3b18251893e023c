"""Fitting every family to one set of judgements, and suggesting one."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families import Smooth, Truncated
from elicitor_gui.stats.fitting.default import FARTHEST_MEAN, WELL, familiar
from elicitor_gui.stats.fitting.feedback import overflows
from elicitor_gui.stats.fitting.notebook import fit_html, fits_html
from elicitor_gui.stats.fitting.points import TOLERANCE, Plausible, Points, checked_points
from elicitor_gui.stats.fitting.table import FAMILIES, family_title, known_family
from elicitor_gui.stats.spec import Parameters
from elicitor_gui.translation import ENGLISH, speaking, tr

_STEEPEST_LOG = 15
"""The variance of a tail with this slope in the logarithm is about the largest floating-point number."""


@dataclass(frozen=True)
class Fit:
    """One family's fit to an expert's points. It works wherever a distribution does.

    Examples
    --------
    >>> fit([8, 10, 12], [0.25, 0.5, 0.75])["normal"].distribution
    Normal(mean 10, sd 2.97)

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    family: str
    whole: Distribution
    """The distribution before any truncation."""
    points: Points
    fitted: tuple[float, ...]
    """The fitted probability below each of `points.values`."""
    size: int
    """How many parameters were fitted."""

    @property
    def truncated(self) -> bool:
        return FAMILIES[self.family].truncated(self.points)

    @cached_property
    def distribution(self) -> Distribution:
        return (
            Truncated(self.whole, *FAMILIES[self.family].cuts(self.points)) if self.truncated else self.whole
        )

    @property
    def asked(self) -> Distribution:
        """What the points describe."""
        return self.distribution

    @property
    def reproduces(self) -> bool:
        """Whether it gives the answers back exactly."""
        return self.misfit < 1e-9

    @property
    def parameters(self) -> Parameters:
        return self.distribution.parameters

    @cached_property
    def sse(self) -> float:
        """The sum of squared differences between fitted and stated probabilities."""
        return math.dist(self.fitted, self.points.probabilities) ** 2

    @property
    def misfit(self) -> float:
        """The largest gap between a fitted probability and the stated one."""
        pairs = zip(self.fitted, self.points.probabilities, strict=True)
        return max((abs(fitted - p) for fitted, p in pairs), default=0)

    @cached_property
    def close(self) -> bool:
        """Whether every fitted probability is within 0.1 sqrt(p (1 - p)) of the stated p, and at most 2%
        lies beyond either plausible limit."""
        return _near(self.fitted, self.points) and (
            self.points.plausible == (None, None)
            or not any(one.flagged for one in overflows(self.distribution, *self.points.plausible))
        )

    @property
    def cautions(self) -> Notes:
        """The notes as whole sentences, in the reader's language."""
        family, power = family_title(self.family), min(self.distribution.tail_powers())
        found = []
        if self.truncated:
            found.append(hint("truncated", tr("{family} is truncated at the limits.", family=family)))
        if power <= 1:
            found.append(Note("no_mean", tr("{family} has no mean.", family=family)))
        elif power <= 2:
            found.append(Note("no_variance", tr("{family} has no finite variance.", family=family)))
        if self.family in ("smooth", "exact") and self.points.parted != self.points.values:
            text = tr(
                "{family} moves tied values, and values on a limit, very slightly apart.", family=family
            )
            found.append(hint("ties_parted", text))
        elif not _near(self.fitted, self.points):
            rows = zip(self.points.values, self.points.probabilities, self.fitted, strict=True)
            x, p, fitted = max(rows, key=lambda row: (row[2] - row[1]) ** 2 / (row[1] * (1 - row[1])))
            # Translators: {fitted} and {stated} are chances of being below the value.
            text = tr(
                "{family} misses: {fitted} below {value}, not {stated}.",
                family=family,
                fitted=percent(round(fitted, 6)),
                value=exact_number(x),
                stated=percent(p),
            )
            found.append(Note("misfit", text))
        return tuple(found)

    @property
    def notes(self) -> Notes:
        """The cautions for scripts: in English, and each reads on from the family's name."""
        with speaking(ENGLISH):
            title = family_title(self.family)
            return tuple(one.reworded(one.removeprefix(title).strip(" .")) for one in self.cautions)

    def __repr__(self) -> str:
        return f"<Fit {self.family}: {self.distribution.describe()}, sse {self.sse:.3g}>"

    def _repr_html_(self) -> str:
        return fit_html(self)


class Fits:
    """The fits of several families to the same points. Each is solved when it is first needed.

    Examples
    --------
    >>> fits = fit([20, 30, 45], [0.25, 0.5, 0.75], lower=0)
    >>> fits.suggested.family, fits["gamma"].close, "beta" in fits
    ('lognormal', True, False)

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    known: ClassVar[Collection[str]] = FAMILIES

    def __init__(self, points: Points, families: Iterable[str], df: float) -> None:
        self.points, self.df = points, float(df)
        self.families = tuple(dict.fromkeys(known_family(name, self.known) for name in families))
        self._outcomes: dict[str, Fit | None] = {}

    def get(self, family: str) -> Fit | None:
        """That family's fit, or None if it was not asked for or cannot be fitted."""
        return self._outcome(family) if family in self.families else None

    def __getitem__(self, family: str) -> Fit:
        if found := self.get(known_family(family, self.known)):
            return found
        raise NotFitted("not_fitted", self.why_skipped(family))

    def __contains__(self, family: str) -> bool:
        return self.get(family) is not None

    def __iter__(self) -> Iterator[Fit]:
        return (found for family in self.families if (found := self.get(family)))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return fits_html(self)

    @property
    def solved(self) -> list[Fit]:
        """Those that have been needed so far."""
        return [outcome for outcome in self._outcomes.values() if outcome]

    @property
    def skipped(self) -> dict[str, str]:
        """The reason for each family that could not be fitted, worded as `Fit.notes` are."""
        with speaking(ENGLISH):
            reasons = {name: self.why_skipped(name) for name in self.families if name not in self}
        return {name: reason.partition(" family ")[2].removesuffix(".") for name, reason in reasons.items()}

    def why_skipped(self, family: str) -> str:
        if family not in self.families:
            return f"The {family} family was not among the families asked for."
        return FAMILIES[family].obstacle(self.points) or tr(
            "The {family} family has no valid fit to these points.", family=family_title(family)
        )

    @cached_property
    def suggested(self) -> Fit:
        """The default prior: the familiar family for the limits if it fits well, and otherwise `smooth`, or
        `exact` where no smooth curve is close. Where `smooth` was not asked for, the plainest close fit.
        """
        if "smooth" in self.families:
            best = self._default()
        else:
            best = min(
                (found for found in self if found.close and _dependable(found)), key=_rank, default=None
            )
        return best or self.get("exact") or self.best_parametric or self[self.families[0]]

    @property
    def notes(self) -> Notes:
        """Those of the suggested fit, as whole sentences."""
        try:
            found = self.suggested
        except NotFitted as refusal:
            return (Note(refusal.code, refusal.reason),)
        beyond = (
            Note(
                "beyond_plausible",
                f"The fit puts {percent(one.mass, 2)} {one.side} the plausible limit of "
                f"{exact_number(one.limit)}.",
            )
            for one in overflows(found.distribution, *self.points.plausible)
            if one.flagged
        )
        return *found.cautions, *beyond

    def _default(self) -> Fit | None:
        points = self.points
        if FAMILIES["smooth"].obstacle(points):
            return None
        family, misses, *_ = familiar(points, self._misses)
        found = self.get(family) if family and np.abs(misses).max() <= WELL else None
        if found and _dependable(found):
            drift = abs(found.distribution.mean() - points.middle) if not points.log_scale else 0
            if drift <= FARTHEST_MEAN * points.range:
                return found
        found = self.get("smooth")
        if found is None or not _dependable(found):
            return None
        parted = found.fitted if points.parted == points.values else found.distribution.cdf(points.parted)
        if _near(parted, points):
            return found
        # The exact curve takes no notice of plausible limits, and can miss them by far more.
        own, exact = self._misses("smooth"), self._misses("exact")
        return found if own is not None and exact is not None and max(abs(own)) < max(abs(exact)) else None

    @cached_property
    def best_parametric(self) -> Fit | None:
        """The nearest fit other than `exact`, to show beside it. One with a finite variance is preferred."""
        others = [found for found in self if found.family != "exact"]
        return min(others, key=lambda found: (not _dependable(found), *_rank(found)[2:]), default=None)

    def _misses(self, family: str) -> Floats | None:
        if (found := self._outcome(family)) is None:
            return None
        values, levels, tolerances, sides = self.points.checks
        limits = values[len(found.fitted) :]
        misses = np.array([*found.fitted, *(found.distribution.cdf(limits) if len(limits) else ())]) - levels
        return np.where(misses * sides > 0, 0, misses) / tolerances

    def _outcome(self, family: str) -> Fit | None:
        if family not in self._outcomes:
            self._outcomes[family] = self._solve(family)
        return self._outcomes[family]

    def _solve(self, family: str) -> Fit | None:
        if FAMILIES[family].obstacle(self.points):
            return None
        try:
            distribution, fitted, size = FAMILIES[family].solve(self.points, self.df, self._misses)
        except (InputError, ArithmeticError):
            return None
        return Fit(family, distribution, self.points, tuple(fitted), size)


class NotFitted(Refusal, KeyError):
    """A family was asked for that has no fit."""

    def __str__(self) -> str:
        return self.reason


def _near(fitted: Iterable[float], points: Points) -> bool:
    pairs = zip(fitted, points.probabilities, strict=True)
    return all(abs(one - p) <= TOLERANCE * math.sqrt(p * (1 - p)) for one, p in pairs)


def _dependable(found: Fit) -> bool:
    """Whether it has a variance that is finite, and small enough for a floating-point number."""
    row, points, whole = FAMILIES[found.family], found.points, found.whole
    if not row.suggestible or math.isfinite(points.upper - points.lower):
        return row.suggestible
    # An untruncated parametric variance has a closed form. Of the rest, only a steep spline can overflow.
    if row.support and not found.truncated:
        return math.isfinite(whole.var())
    if isinstance(whole, Smooth) and whole.line.limited != (False, False):
        return bool(whole.slopes[-1 if whole.line.limited[0] else 0] < _STEEPEST_LOG)
    return min(found.distribution.tail_powers()) > 2


def _rank(found: Fit) -> tuple[bool, bool, float, int]:
    # Equally good fits go by the table's order, so that rounding, and with it the unit, never decides.
    return found.truncated, found.size > 2, round(found.sse, 10), list(FAMILIES).index(found.family)


def fit(
    values: ArrayLike,
    probabilities: ArrayLike,
    lower: float | None = None,
    upper: float | None = None,
    families: str | Iterable[str] | None = None,
    *,
    log_scale: bool = False,
    df: float = 3,
    plausible: Plausible = (None, None),
) -> Fits:
    """Fit distributions to the judgements P(X <= value) = probability, by least squares in probability.

    Parameters
    ----------
    values, probabilities
        The judgements. A point with probability 0 or 1 is a limit.
    lower, upper
        Hard limits. No fit puts mass beyond them.
    families
        The names of those to fit, such as ``"gamma"``. By default, all.
    log_scale
        Whether the quantity is judged by ratios. It implies a lower limit of zero.
    df
        The degrees of freedom of the t families.
    plausible
        The lowest and highest plausible values. They bound the default's tails: about 1% may lie beyond each.

    Returns
    -------
    Fits
        The default is `suggested`, and the others are found by name.

    Examples
    --------
    >>> fit([20, 30, 45], [0.25, 0.5, 0.75], lower=0).suggested.family
    'lognormal'

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """
    if not 0 < df < math.inf:
        raise InputError(f"The degrees of freedom must be above zero and finite, not {exact_number(df)}.")
    names = list(FAMILIES if families is None else [families] if isinstance(families, str) else families)
    if not names:
        raise InputError("Name at least one family to fit.")
    return Fits(checked_points(values, probabilities, lower, upper, log_scale, plausible), names, df)
