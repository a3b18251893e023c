"""Chips on single counts, or on runs of them where there are many."""

from itertools import pairwise
from typing import TYPE_CHECKING, Literal, Self

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.fitting import Fits
from elicitor_gui.stats.fitting.counts import fit_count_chips
from elicitor_gui.study.methods.counts import CountResponse, count_fits
from elicitor_gui.study.methods.entries import require_whole
from elicitor_gui.study.methods.options import Option
from elicitor_gui.study.methods.points import PointsResponse
from elicitor_gui.study.methods.response import Example, Feedback, Points, Response
from elicitor_gui.study.methods.roulette import Roulette, RouletteSetUp
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question

MOST_BARS = 60
_WORTH_SAYING = 0.005


def count_edges(first: float, last: float) -> list[float]:
    """At halves. Each bin is one count or, past `MOST_BARS` of them, a round number of counts."""
    require_whole(first)
    require_whole(last)
    if not first < last <= 1e12:
        raise InputError(tr("The bins must run from a lower value to a higher one."))
    widths = (lead * 10**power for power in range(13) for lead in (1, 2, 5))
    width = next(width for width in widths if last - first < MOST_BARS * width)
    return [*(start - 0.5 for start in range(int(first), int(last) + 1, width)), last + 0.5]


class CountChipsSetUp(RouletteSetUp):
    @classmethod
    def options(cls, question: "Question") -> dict[str, Option]:
        return {name: option for name, option in super().options(question).items() if name != "bins"}

    def edges(self, question: "Question") -> list[float]:
        first, last = self.ends(question)
        return [] if first is None or last is None else count_edges(first, last)


class ChipsOnCounts(CountResponse, Roulette):
    title = "Chips on counts"
    set_up_record = CountChipsSetUp
    example = Example((2, 5, 6, 4, 2, 1), unit="outbreaks", set_up={"count_chips": {"bins_to": 5}})

    method: Literal["count_chips"] = "count_chips"  # type: ignore[assignment]

    @classmethod
    def taken_from(cls, other: Response) -> "ChipsOnCounts | None":
        """Only bins with edges at halves say which counts they hold."""
        edges, chips = other.histogram or ((), ())
        return cls(edges=edges, chips=chips) if edges and all(edge % 1 == 0.5 for edge in edges) else None

    @property
    def bins(self) -> list[tuple[float, float]]:
        return [(low + 0.5, high - 0.5) for low, high in pairwise(self.edges)]

    def laid_out(self, low: float, high: float, bins: int, log: bool) -> Self:
        return self.but(edges=(edges := count_edges(low, high)), chips=(0,) * len(edges[1:]))

    def _next_edge(self, upwards: bool, limit: float | None) -> float:
        width = max(high - low for low, high in pairwise(self.edges))
        edge = self.edges[-1] + width if upwards else self.edges[0] - width
        return edge if limit is None else min(edge, limit + 0.5) if upwards else max(edge, limit - 0.5)

    def _label(self, question: "Question", low: float, high: float) -> str:
        if low < high:
            return super()._label(question, low, high)
        return tr("Chips on {value}", value=exact_number(low))

    def fits(self, question: "Question") -> Fits:
        return count_fits(fit_count_chips, self.edges, self.chips, question)

    def points(self, question: "Question") -> Points:
        """A count with no chips adds no point, so each is the quantile at its level."""
        edges, levels = super().points(question)
        rows = zip(edges[1:], pairwise(levels), strict=True)
        values, reached = zip(*((edge - 0.5, to) for edge, (start, to) in rows if start < to), strict=True)
        return values, reached

    def describe(self, question: "Question") -> str:
        parts = [
            f"{run_of(*ends)}: {count}" for ends, count in zip(self.bins, self.chips, strict=True) if count
        ]
        return f"Chips on {'; '.join(parts)}" if parts else "No chips yet"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        assert isinstance(prior, Distribution)
        statements, warnings = PointsResponse.feedback(self, question, prior)
        low, *_, high = self.given_values()
        beyond = float(prior.chance_below(low) + prior.sf(high))
        if beyond >= _WORTH_SAYING:
            said = tr("The chance of a count beyond your chips is {chance}.", chance=percent(beyond, 2))
        elif (low, high) != (question.lower, question.upper):
            said = tr("A count beyond your chips is all but ruled out.")
        else:
            return Feedback(statements, warnings)
        return Feedback((*statements, said), warnings)


def run_of(first: float, last: float) -> str:
    """``3``, or ``10–19``."""
    return "–".join(dict.fromkeys(map(exact_number, (first, last))))
