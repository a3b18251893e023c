"""What the rules of probability demand of related events."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from elicitor_gui.translation import tr, translatable

Known = Sequence[float | None]
Bounds = tuple[float, float]
Web = tuple[tuple[str, tuple[int, ...]], ...]
"""Links, each with the indices of its events."""

MOST_JOINT_EVENTS = 12
"""Each event doubles the combinations that a joint check has to weigh."""


class Link(NamedTuple):
    title: str
    message: str
    size: int | None
    """How many events it joins; None for any number from two."""
    bounds: Callable[[Known, int], Bounds]
    """Where one event's probability must lie, given those of the others that are known."""
    holds: Callable[..., Any]
    """Whether it allows a combination: an array of 0s and 1s for each event."""

    @property
    def wording(self) -> str:
        """A sentence in which {0}, {1} and {2} stand for the events, and {all} for a list of them."""
        return tr(self.message, first="{0}", second="{1}", third="{2}", events="{all}")


def _others(known: Known, index: int) -> list[float | None]:
    return [p for at, p in enumerate(known) if at != index]


def _total(probabilities: Known, unknown: float) -> float:
    return sum(unknown if p is None else p for p in probabilities)


def _exclusive(known: Known, index: int) -> Bounds:
    return 0.0, max(0.0, 1 - _total(_others(known, index), unknown=0))


def _exhaustive(known: Known, index: int) -> Bounds:
    return max(0.0, 1 - _total(_others(known, index), unknown=1)), 1.0


def _partition(known: Known, index: int) -> Bounds:
    return _exhaustive(known, index)[0], _exclusive(known, index)[1]


def _exactly_one(*happened: Any) -> Any:
    return sum(happened) == 1


def _implies(known: Known, index: int) -> Bounds:
    return (0.0, _total(known[1:], unknown=1)) if index == 0 else (_total(known[:1], unknown=0), 1.0)


def _conjunction(known: Known, index: int) -> Bounds:
    both, *parts = known
    if index == 0:
        return max(0.0, _total(parts, unknown=0) - 1), min(1.0 if p is None else p for p in parts)
    other = parts[2 - index]
    return both or 0.0, 1.0 if both is None or other is None else min(1.0, 1 + both - other)


LINKS = {
    "complement": Link(
        "Opposites",
        translatable("{second} happens exactly when {first} does not"),
        2,
        _partition,
        _exactly_one,
    ),
    "implies": Link(
        "One implies the other",
        translatable("{first} cannot happen without {second}"),
        2,
        _implies,
        lambda a, b: a <= b,
    ),
    "partition": Link(
        "Exclusive and exhaustive",
        translatable("Exactly one of {events} happens"),
        None,
        _partition,
        _exactly_one,
    ),
    "exclusive": Link(
        "Exclusive",
        translatable("At most one of {events} happens"),
        None,
        _exclusive,
        lambda *each: sum(each) <= 1,
    ),
    "exhaustive": Link(
        "Exhaustive",
        translatable("At least one of {events} happens"),
        None,
        _exhaustive,
        lambda *each: sum(each) >= 1,
    ),
    "conjunction": Link(
        "Both of two",
        translatable("{first} means that both {second} and {third} happen"),
        3,
        _conjunction,
        lambda both, a, b: both == a * b,
    ),
}


def broken_bounds(link: str, known: Known, index: int) -> Bounds | None:
    """Where event `index` should lie, if its probability lies elsewhere. Unanswered events are None."""
    low, high = LINKS[link].bounds(known, index)
    if (p := known[index]) is None:
        return None
    slack = 1e-12 + _rounding(link, known)
    if LINKS[link].bounds is _partition and None not in known:
        return (low, high) if abs(_total(known, 0) - 1) > slack else None
    return None if low - slack <= p <= high + slack else (low, high)


def jointly_broken_bounds(links: Web, known: Known, index: int) -> Bounds | None:
    """The same under several links at once. Nothing is said if the other events already contradict them."""
    if (p := known[index]) is None or len(known) > MOST_JOINT_EVENTS:
        return None
    others, slack = list(known), 1e-7  # The solver's own tolerance.
    for link, events in links:
        stated = [known[at] for at in events]
        if (rounding := _rounding(link, stated)) and 0 < abs(_total(stated, 0) - 1) <= rounding + 1e-12:
            slack = rounding + 1e-7
            for at in () if index in events else events:
                others[at] = (known[at] or 0) / _total(stated, 0)
    others[index] = None
    bounds = _joint_bounds(links, tuple(others), index)
    return None if bounds is None or bounds[0] - slack <= p <= bounds[1] + slack else bounds


def _rounding(link: str, known: Known) -> float:
    """Three equal chances cannot be stated exactly, so 33% each passes."""
    return 0.01 * (link == "partition" and len(known) > 2 and None not in known)


@lru_cache(maxsize=1024)
def _joint_bounds(links: Web, known: tuple[float | None, ...], index: int) -> Bounds | None:
    """A linear programme in the probabilities of the combinations that the links allow."""
    import numpy as np
    from scipy.optimize import linprog

    happened = np.indices((2,) * len(known)).reshape(len(known), -1)
    for link, events in links:
        happened = happened[:, LINKS[link].holds(*happened[list(events)])]
    if not happened.size:
        return None
    given = {at: p for at, p in enumerate(known) if p is not None}
    rows, totals = np.vstack([np.ones(happened.shape[1]), happened[list(given)]]), [1, *given.values()]
    low, high = (linprog(sign * happened[index], A_eq=rows, b_eq=totals) for sign in (1, -1))
    if not (low.success and high.success) or low.fun is None or high.fun is None:
        return None
    return round(low.fun, 12) + 0.0, round(-high.fun, 12) + 0.0
