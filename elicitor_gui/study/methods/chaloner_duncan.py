"""Chaloner and Duncan's method: the likeliest count in a future sample, and the two counts beside it."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field

from elicitor_gui.stats.elicitation.beta_binomial import (
    beta_chaloner_duncan,
    beta_chaloner_duncan_edge,
    ratio_range,
    second_ratio_range,
)
from elicitor_gui.stats.families import Beta
from elicitor_gui.study.methods.drafts import shown, shown_percent
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.options import MethodSetUp, Option
from elicitor_gui.study.methods.proportion import PER_CENT, Count, ProportionResponse
from elicitor_gui.study.methods.response import Example, Feedback
from elicitor_gui.translation import tr, tr_plural

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question

MOST_TRIALS = 100


class ChalonerDuncanSetUp(MethodSetUp):
    trials: Annotated[int, Option("Cases in the imagined sample", "count", (2, MOST_TRIALS))] = 10


class ChalonerDuncan(ProportionResponse):
    title = "Likeliest count (Chaloner and Duncan)"
    set_up_record = ChalonerDuncanSetUp
    example = Example((6, 0.9, 0.95), **PER_CENT, set_up={"chaloner_duncan": {"trials": 20}})

    method: Literal["chaloner_duncan"] = "chaloner_duncan"
    trials: int = Field(default=10, ge=2, le=MOST_TRIALS)
    mode: Count | None = None
    first: float | None = Field(default=None, ge=0)
    second: float | None = Field(default=None, ge=0)
    """With `first`, the ratios of the two pairs of counts in `comparisons`."""

    def entries(self, question: "Question") -> list[Entry]:
        trials = self.trials
        likeliest = Entry.count(
            "mode",
            tr("Likeliest count, out of {trials}", trials=trials),
            tr_plural(
                "Imagine {count} new case. In how many of them is it most likely to happen?",
                "Imagine {count} new cases. In how many of them is it most likely to happen?",
                trials,
            ),
            trials,
        )
        if self.mode is not None:
            return [likeliest, *map(_compared, ("first", "second"), self.comparisons)]
        fewer = tr(
            "How likely is a count of one fewer, compared with yours? 100% means just as likely. "
            "If your count is 0, compare 1 with 0."
        )
        more = tr(
            "How likely is a count of one more, compared with yours? If your count is 0, compare 2 with 1. "
            "If it is {trials}, compare {far} with {near}.",
            trials=trials,
            far=trials - 2,
            near=trials - 1,
        )
        return [
            likeliest,
            Entry.chance("first", tr("One fewer"), fewer),
            Entry.chance("second", tr("One more"), more),
        ]

    def revised(self, **fields: Any) -> Self:
        """Ratios belong to the counts that they were given for."""
        moved = fields.get("mode", self.mode) != self.mode
        return self.but(**({"first": None, "second": None} if moved else {}) | fields)

    @property
    def at_edge(self) -> bool:
        return self.mode in (0, self.trials)

    @property
    def comparisons(self) -> tuple[tuple[int, int], ...]:
        """For each ratio, the count that is judged and the count that it is judged against."""
        if self.mode is None:
            return ()
        if not self.at_edge:
            return (self.mode - 1, self.mode), (self.mode + 1, self.mode)
        near, far = (1, 2) if self.mode == 0 else (self.mode - 1, self.mode - 2)
        return (near, self.mode), (far, near)

    @property
    def ranges(self) -> tuple[tuple[float, float], ...]:
        """What each ratio can be, given the other."""
        if self.mode is None or self.mode > self.trials:
            return ()
        if self.at_edge:
            return (0, 1), second_ratio_range(self.trials, self.first) if self.first else (0, 0)
        return tuple(ratio_range(self.trials, self.mode, other) for other in (self.second, self.first))

    def beta(self, question: "Question") -> Beta:
        (mode,) = self.required(question, "mode")
        first, second = self.required(question, "first", "second")
        return (beta_chaloner_duncan_edge if self.at_edge else beta_chaloner_duncan)(
            self.trials, mode, first, second
        )

    def describe(self, question: "Question") -> str:
        ratios = (
            f"; {count} is {shown_percent(ratio)} as likely as {against}"
            for (count, against), ratio in zip(self.comparisons, (self.first, self.second), strict=False)
        )
        return f"Likeliest count {shown(self.mode)} of {self.trials}{''.join(ratios)}"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        statements, warnings = super().feedback(question, prior)
        beta = self.beta(question)
        if beta.alpha + beta.beta > 10 * self.trials:
            warnings += (
                tr(
                    "The bars are nearly as low as they can go, where a tiny move changes a great deal. "
                    "Are you really this sure?"
                ),
            )
        return Feedback(statements, warnings)


def _compared(field: str, counts: tuple[int, int]) -> Entry:
    gaps = {"number": counts[0], "other": counts[1]}
    prompt = tr("How likely is a count of {number}, compared with {other}?", **gaps)
    return Entry.chance(field, tr("{number}, compared with {other}", **gaps), prompt)
