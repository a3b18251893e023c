"""From judgements about cases to the joint prior."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import a_few, counted, exact_number, rounded_number
from elicitor_gui.stats.families import LogNormal
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.fitting import fit
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.regression.design import Design
from elicitor_gui.stats.regression.links import linked, unlinked
from elicitor_gui.stats.regression.model import Case, RegressionModel
from elicitor_gui.stats.regression.predictor import Value
from elicitor_gui.stats.regression.prior import NormalRegression, lower_root
from elicitor_gui.translation import tr

QUARTILE, NINTH_DECILE = special.ndtri([0.75, 0.9]).tolist()
STRONGEST = 0.99
MOST_EXTRA = 100
_MOST_MISFIT = 0.05

Answer = Mapping[str, float | Sequence[float] | Mapping[str, Value] | None]


class CaseFit(NamedTuple):
    """The normal fitted to one case's quantiles, on the link's scale."""

    m: float
    s: float
    misfit: float = 0
    """The largest gap between a stated probability and the fitted one."""


class ElicitedRegression(NormalRegression):
    """One expert's prior, with its workings. `m`, `s`, `spread_ratio` and `flagged` list extra cases last.

    Examples
    --------
    >>> dose = {"name": "dose", "kind": "line", "reference": 10, "range": [10, 100]}
    >>> answers = [{"values": [0.1, 0.15, 0.2]}, {"values": [0.2, 0.3, 0.4]}]
    >>> regression_prior({"link": "logit", "predictors": [dose]}, answers).covariance().shape
    (2, 2)

    References
    ----------
    The manual: Dose-response and regression (regression.md).
    """

    def __init__(
        self,
        design: Design,
        fits: Sequence[CaseFit],
        asked: Sequence[float | None],
        extra: Sequence[Case] = (),
        spread: LogNormal | None = None,
    ) -> None:
        """`asked` is each defining case's correlation with its anchor, or None to assume it."""
        count = len(design.cases)
        self.cases = (*design.cases, *extra)
        self.m, self.s, misfits = np.array(fits).T
        self.lopsided = (misfits > _MOST_MISFIT).tolist()
        self.r = [given if given is not None else r for given, r in zip(asked, design.unasked, strict=True)]
        self.assumed = [given is None and r is not None for given, r in zip(asked, self.r, strict=True)]
        paths = np.eye(count)
        for index in design.order:
            if (r := self.r[index]) and (anchor := design.anchors[index]) is not None:
                paths[index] = r * paths[anchor] + math.sqrt(1 - r * r) * paths[index]
        rows = np.array([*design.matrix, *map(design.model.row, extra)])
        mu = design.inverse @ self.m[:count]
        if extra:
            # Solved in standard scores of the defining cases, where the units of the columns play no part.
            basis = design.inverse * self.s[:count]
            mu += basis @ np.linalg.lstsq(rows @ basis / self.s[:, None], (self.m - rows @ mu) / self.s)[0]
        super().__init__(design, mu, lower_root(design.inverse @ (self.s[:count, None] * paths)), spread)
        means, sds = (moments[:, 0] for moments in self._moments(rows))
        self.medians = unlinked(design.model, means)
        self.spread_ratio = sds / self.s
        self.off_centre = np.abs(means - self.m) > QUARTILE * self.s
        self.flagged = (self.off_centre | (self.spread_ratio < 2 / 3) | (self.spread_ratio > 3 / 2)).tolist()

    @property
    def notes(self) -> Notes:
        labels = [f"“{label}”" for label in self.model.labels(self.cases)]
        found = list(self.design.notes)
        if flagged := [label for label, flag in zip(labels, self.flagged, strict=True) if flag]:
            text = (
                f"The model misses the answer for {a_few(flagged)}. Revise it, or add a knot or interaction."
            )
            found.append(Note("case_missed", text))
        if lopsided := [label for label, flag in zip(labels, self.lopsided, strict=True) if flag]:
            text = f"The answer for {a_few(lopsided)} is too lopsided for a normal curve on the link's scale."
            found.append(Note("case_lopsided", text))
        if assumed := [label for label, flag in zip(labels, self.assumed, strict=False) if flag]:
            found.append(hint("dependence_assumed", f"The dependence was assumed for {a_few(assumed)}."))
        return tuple(found)


def case_fit(model: RegressionModel, values: Sequence[float], levels: Sequence[float]) -> CaseFit:
    return _normal(_rising(values, levels, linked(model, values)), tuple(levels))


def supposed(model: RegressionModel, anchor: CaseFit) -> float:
    """The anchor's 90% point, rounded by no more than a quarter of its standard deviation."""
    low, point, high = unlinked(model, anchor.m + anchor.s * (NINTH_DECILE + np.array([-0.25, 0, 0.25])))
    rounded = (float(f"{point:.{digits}g}") for digits in range(2, 17))
    return next((value for value in rounded if low < value < high), float(point))


def allowed(model: RegressionModel, anchor: CaseFit, own: CaseFit, suppose: float) -> tuple[float, float]:
    """The conditional middle values for which |r| <= 0.99."""
    reach = STRONGEST * abs(_surprise(model, anchor, suppose)) * own.s
    return float(unlinked(model, own.m - reach)), float(unlinked(model, own.m + reach))


def dependence(model: RegressionModel, anchor: CaseFit, own: CaseFit, suppose: float, then: float) -> float:
    """r, from the middle value `then` that a case would have if the truth for its anchor were `suppose`."""
    r = float(linked(model, then) - own.m) / own.s / _surprise(model, anchor, suppose)
    if abs(r) > STRONGEST + 1e-9:
        low, high = allowed(model, anchor, own, suppose)
        reason = tr(
            "Keep the new middle value between {low} and {high}, or clear it. With the value that was "
            "supposed, it can move no further unless your range for this case is wider.",
            low=rounded_number(low, 4, high - low),
            high=rounded_number(high, 4, high - low),
        )
        raise Refusal("dependence_too_strong", reason, bounds=[low, high])
    return r


def residual_spread(link: str, gaps: Sequence[float], levels: Sequence[float]) -> LogNormal:
    """Sigma, from quantiles of the median gap between two alike individuals: a ratio under the log link."""
    if link == "logit":
        raise InputError("A proportion has no residual spread, so give no gaps with the logit link.")
    if min(gaps, default=2) <= (link == "log"):
        reason = tr("Keep every ratio above 1.") if link == "log" else tr("Keep every value above 0.")
        raise Refusal("outside_link", reason)
    sigmas = (np.log(gaps) if link == "log" else np.array(gaps)) / (math.sqrt(2) * QUARTILE)
    return LogNormal(*_normal(_rising(gaps, levels, np.log(sigmas)), tuple(levels))[:2])


def individuals(model: RegressionModel, averages: ArrayLike, sigma: float) -> Floats:
    """The 5% and 95% points of individuals, or of their long-run rates, about each average."""
    centres = linked(model, averages) - (model.link == "log") * sigma * sigma / 2
    return unlinked(model, np.add.outer(special.ndtri([0.05, 0.95]) * sigma, centres))


def regression_prior(
    model: Mapping[str, object],
    answers: Sequence[Answer],
    levels: ArrayLike = (0.25, 0.5, 0.75),
    *,
    design: Mapping[str, Sequence[object]] | None = None,
    extra: Sequence[Answer] | None = None,
    gaps: ArrayLike | None = None,
) -> ElicitedRegression:
    """A joint normal prior on a regression's coefficients, from judgements about concrete cases.

    Parameters
    ----------
    model
        `link` (``identity``, ``logit`` or ``log``), `predictors`, and any `interactions` as pairs of names.
        A predictor has a `name`, a `reference` and a `kind`: a ``category`` with `levels`, a ``line`` with a
        `range`, or a ``curve`` with `knots`. The last two have a `scale`, ``linear`` or ``log``.
    answers
        One for each case: the reference; each level, far end of a range or knot; then each pair in an
        interaction. `values` are quantiles of the case's average outcome. `then`, if given, is its middle
        value if the truth for its anchor proved to be `suppose`.
    levels
        The probability below each of an answer's values.
    design
        Other `cases`, one for each coefficient, and perhaps the `anchors`, counted from 0.
    extra
        Further answers, each with its `case`. They move the mean, and leave the covariance alone.
    gaps
        Quantiles of the median difference between two alike individuals; their ratio under the log link.

    Returns
    -------
    RegressionPrior
        With `mean()`, `covariance()`, `at(case)`, `compare(first, second)`, `sigma` and `rvs()`. Its workings
        are in `m`, `s`, `r`, `assumed`, `spread_ratio` and `flagged`. `pool` combines several.

    Examples
    --------
    >>> dose = {"name": "dose", "kind": "line", "scale": "log", "reference": 10, "range": [10, 100]}
    >>> answers = [{"values": [0.05, 0.1, 0.19]}, {"values": [0.3, 0.45, 0.6], "suppose": 0.3, "then": 0.6}]
    >>> prior = regression_prior({"link": "logit", "predictors": [dose]}, answers)
    >>> round(prior.at({"dose": 30}).median(), 3)
    0.223

    References
    ----------
    Bedrick, Christensen and Johnson (1996), Journal of the American Statistical Association 91, 1450-1460.
    Kadane, Dickey, Winkler, Smith and Peters (1980), the same journal 75, 845-854.
    """
    read, chances = RegressionModel.read(model), number_list(levels, "levels").tolist()
    plan = Design(read, **_fields({} if design is None else design, "A design", "cases", "anchors"))
    given = [_fields(one, "An answer", "values", "suppose", "then") for one in answers]
    more = [_fields(one, "An extra answer", "values", "case") for one in extra or ()]
    if len(given) != len(plan.cases):
        need = f"Give {counted(len(plan.cases), 'answer')}, not {len(given)}"
        raise InputError(f"{need}: one for each of {'; '.join(plan.labels)}.")
    if len(more) > MOST_EXTRA:
        raise InputError(f"At most {MOST_EXTRA} extra cases can be used, not {len(more)}.")
    fits = [case_fit(read, number_list(one["values"], "values").tolist(), chances) for one in given + more]
    asked: list[float | None] = [None] * len(given)
    for index, (one, anchor) in enumerate(zip(given, plan.anchors, strict=True)):
        if one["then"] is not None:
            if anchor is None or one["suppose"] is None:
                raise InputError("An answer with `then` needs `suppose`, and a case that has an anchor.")
            pair = number_list([one["suppose"], one["then"]], "supposed and new middle values")
            asked[index] = dependence(read, fits[anchor], fits[index], *pair)
    spread = None if gaps is None else residual_spread(read.link, number_list(gaps, "gaps").tolist(), chances)
    return ElicitedRegression(plan, fits, asked, [read.case(one["case"]) for one in more], spread)


def _fields(given: object, what: str, *names: str) -> dict[str, Any]:
    if not isinstance(given, Mapping) or set(given) - set(names):
        raise InputError(f"{what} is a dict, and can hold only: {', '.join(names)}.")
    return {name: given.get(name) for name in names}


def _surprise(model: RegressionModel, anchor: CaseFit, suppose: float) -> float:
    if abs(score := float(linked(model, suppose) - anchor.m) / anchor.s) < 1e-6:
        raise Refusal("nothing_supposed", tr("Suppose a value well away from the earlier middle value."))
    return score


def _rising(values: Sequence[float], levels: Sequence[float], on_link: Any) -> tuple[float, ...]:
    if not 1 < len(values) == len(levels) == len(set(levels)) or not 0 < min(levels) < max(levels) < 1:
        raise InputError("Give two or more different levels between 0 and 1, and one value for each.")
    for (_, low), (_, high) in pairwise(sorted(zip(levels, values, strict=True))):
        if low >= high:
            gaps = {"low": exact_number(low), "high": exact_number(high)}
            reason = tr("The values must rise: move the value at {high} above {low}.", **gaps)
            raise Refusal("not_increasing", reason, above=low)
    return tuple(on_link.tolist())


@lru_cache(maxsize=4096)
def _normal(values: tuple[float, ...], levels: tuple[float, ...]) -> CaseFit:
    found = fit(values, levels, families="normal")["normal"]
    return CaseFit(found.whole.mean(), found.whole.std(), found.misfit)
