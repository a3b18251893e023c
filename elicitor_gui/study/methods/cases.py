"""A regression, judged one concrete case at a time. Values are held in the outcome's own unit."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Self, cast

from pydantic import Field

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import listed, percent
from elicitor_gui.stats.regression import judging
from elicitor_gui.stats.regression.judging import CaseFit, ElicitedRegression
from elicitor_gui.stats.regression.links import unlinked
from elicitor_gui.stats.regression.matching import earlier_place
from elicitor_gui.stats.regression.prior import RegressionPrior
from elicitor_gui.study.kinds.regression import RegressionSettings, regression_settings
from elicitor_gui.study.kinds.settings import KindSettings
from elicitor_gui.study.levels import MOST_LEVELS, QUARTILES
from elicitor_gui.study.methods import case_entries
from elicitor_gui.study.methods.case_entries import CaseStep, Supposition
from elicitor_gui.study.methods.case_read_back import misses, read_back
from elicitor_gui.study.methods.drafts import shown
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.options import Value
from elicitor_gui.study.methods.proportion import Share
from elicitor_gui.study.methods.read_back import sure_of
from elicitor_gui.study.methods.response import Example, Feedback, Response
from elicitor_gui.study.values import typed_value
from elicitor_gui.translation import tr, tr_plural, translatable

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.stats.families import LogNormal
    from elicitor_gui.study.records.question import Question

NOT_READY = translatable("This question cannot be answered until its predictors are complete.")
_MOST_SAID = 7
Row = tuple[Value | None, ...]


class CaseQuantiles(Response):
    title = "A range for each case"
    gives = "regression"
    rests_on_limits = False
    example = Example((5, 19, 10, 30, 60, 45, 30, 60))

    method: Literal["cases"] = "cases"
    probabilities: tuple[Share, ...] = Field(default=QUARTILES, min_length=2, max_length=MOST_LEVELS)
    values: tuple[Row, ...] = ()
    """A row for each defining case, then for each extra one."""
    suppose: Row = ()
    """For each defining case, the truth that was supposed for its anchor."""
    then: Row = ()
    """Its middle value under that supposition. Without one, the dependence is assumed."""
    gaps: Row = ()
    """Quantiles of the gap, or the ratio, between two alike individuals."""

    @classmethod
    def blank(cls, question: "Question") -> Self:
        settings, levels = regression_settings(question), question.levels
        levels, count = levels if len(levels) > 1 else QUARTILES, len(settings.judged)
        row, none = (None,) * len(levels), (None,) * count
        rows = (row,) * (count + len(settings.extra_cases))
        return cls(
            probabilities=levels, values=rows, suppose=none, then=none, gaps=row * settings.outcome.spread
        )

    def steps(self, question: "Question") -> list[CaseStep]:
        return list(case_entries.steps(question, self.probabilities, partial(self.supposition, question)))

    def entries(self, question: "Question") -> list[Entry]:
        return [entry for step in self.steps(question) for entry in step.entries]

    def rebased(self, before: KindSettings, now: KindSettings) -> Self:
        """Each row stays with its case when knots, levels or cases come and go."""
        if before == now or not (
            isinstance(before, RegressionSettings) and isinstance(now, RegressionSettings)
        ):
            return self
        if before.problem or now.problem:
            raise InputError(tr(NOT_READY))
        (old, cases, extra), (model, *asked) = before.plan, now.plan
        places = [earlier_place(case, model, old, (*cases, *extra)) for some in asked for case in some]
        links = [*enumerate(before.design.anchors)][1:]
        kept = [
            places[at] if anchor is not None and (places[at], places[anchor]) in links else None
            for at, anchor in enumerate(now.design.anchors)
        ]
        blank = (None,) * len(self.probabilities)
        same_gaps = before.outcome.link == now.outcome.link and before.outcome.spread
        return self.but(
            values=[blank if at is None else self.row(f"values.{at}") for at in places],
            suppose=[None if at is None else self.value_of(f"suppose.{at}") for at in kept],
            then=[None if at is None else self.value_of(f"then.{at}") for at in kept],
            gaps=(self.gaps if same_gaps else blank) * now.outcome.spread,
        )

    def row(self, path: str) -> list[Any]:
        """The quantiles at ``gaps`` or ``values.2``, with None for those still to give."""
        held, count = self.value_of(path) or (), len(self.probabilities)
        return [*held[:count], *[None] * (count - len(held))]

    def stated_values(self) -> list[float]:
        return [x for row in (*self.values, self.suppose, self.then) for x in row if x is not None]

    def fit(self, question: "Question", index: int) -> CaseFit:
        """One case, as it was judged by itself."""
        with _about(question, index):
            if None in (values := self.row(f"values.{index}")):
                raise Refusal("unfinished", tr("Give all its values."))
            return judging.case_fit(regression_settings(question).plan.model, values, self.probabilities)

    def supposition(self, question: "Question", index: int) -> Supposition | None:
        """The one that is held, or else a fresh one. None until the case and its anchor are given."""
        design, held = regression_settings(question).design, self.value_of(f"suppose.{index}")
        try:
            anchor, own = self.fit(question, design.anchors[index] or 0), self.fit(question, index)
        except InputError:
            return None
        middle = float(unlinked(design.model, own.m))
        if held is not None:
            with suppress(Refusal):
                return Supposition(held, middle, judging.allowed(design.model, anchor, own, held))
        value = judging.supposed(design.model, anchor)
        return Supposition(value, middle, judging.allowed(design.model, anchor, own, value))

    def supposing(self, question: "Question", index: int, then: float | None) -> Self:
        """With a conditional middle value, and the supposition that it answers; or with neither."""
        supposed = None if then is None else self.supposition(question, index)
        return self.with_values({f"suppose.{index}": supposed and supposed.value, f"then.{index}": then})

    def dependence(self, question: "Question", index: int) -> float | None:
        """A defining case's correlation with its anchor, if that was asked."""
        design = regression_settings(question).design
        suppose, then = self.value_of(f"suppose.{index}"), self.value_of(f"then.{index}")
        if then is None or (anchor := design.anchors[index]) is None:
            return None
        fits = self.fit(question, anchor), self.fit(question, index)
        with _about(question, index):
            if suppose is None:
                raise Refusal("unfinished", tr("Give the value that you supposed."))
            return judging.dependence(design.model, *fits, suppose, then)

    def spread(self, question: "Question") -> "LogNormal | None":
        if not (outcome := regression_settings(question).outcome).spread:
            return None
        with _about(question, None):
            if None in (gaps := self.row("gaps")):
                raise Refusal("unfinished", tr("Give all its values."))
            return judging.residual_spread(outcome.link, gaps, self.probabilities)

    def is_sound(self, question: "Question", step: CaseStep) -> bool:
        """Whether nothing that the step needs is missing or refused."""
        try:
            if step.case is None:
                self.spread(question)
            else:
                (self.fit if step.row else self.dependence)(question, step.place)
        except InputError:
            return False
        return True

    def prior(self, question: "Question") -> ElicitedRegression:
        settings = regression_settings(question)
        if settings.problem:
            raise Refusal("unfinished", tr(NOT_READY))
        model, cases, extra = settings.plan
        missing = {at: case for at, case in enumerate((*cases, *extra)) if None in self.row(f"values.{at}")}
        # What is wrong is said before what is missing, so that it shows while its step is in hand.
        fits = [self.fit(question, at) for at in range(len(cases) + len(extra)) if at not in missing]
        anchors = enumerate(settings.design.anchors)
        asked = [
            self.dependence(question, at) for at, anchor in anchors if missing.keys().isdisjoint((at, anchor))
        ]
        if missing:
            titles = (tr("“{label}”", label=model.in_brief(case)) for case in missing.values())
            raise Refusal("unfinished", tr("Still to finish: {cases}.", cases=listed(titles)))
        return ElicitedRegression(settings.design, fits, asked, extra, self.spread(question))

    def sketch(self, question: "Question") -> tuple[ElicitedRegression | None, list[int]]:
        """What a draft says so far, less whatever is refused; and the defining cases that it still lacks.

        Those get stand-ins, so the prior means nothing wherever it depends on them.
        """
        settings = regression_settings(question)
        _, cases, extra = settings.plan
        fits: dict[int, CaseFit] = {}
        asked: list[float | None] = [None] * len(cases)
        for at in range(len(cases) + len(extra)):
            with suppress(InputError):
                fits[at] = self.fit(question, at)
                if at < len(cases):
                    asked[at] = self.dependence(question, at)
        lacking = [at for at in range(len(cases)) if at not in fits]
        if len(lacking) == len(cases):
            return None, lacking
        more = {at: case for at, case in enumerate(extra, len(cases)) if at in fits and not lacking}
        used = [fits.get(at) or fits[min(fits)] for at in (*range(len(cases)), *more)]
        return ElicitedRegression(settings.design, used, asked, [*more.values()]), lacking

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        said = read_back(question, cast(RegressionPrior, prior), self.then)
        workings = prior if isinstance(prior, ElicitedRegression) else self.prior(question)
        return said._replace(warnings=(*misses(question, workings), *said.warnings))

    def misfit(self, question: "Question", prior: "Prior") -> float:
        _, cases, extra = regression_settings(question).plan
        return max(self.fit(question, at).misfit for at in range(len(cases) + len(extra)))

    def describe(self, question: "Question") -> str:
        said, typed = [], partial(shown, write=partial(typed_value, question))
        for step in case_entries.steps(question, self.probabilities):
            if step.row:
                values = map(shown if step.case is None else typed, self.row(step.row))
                said.append(f"{step.title}: {', '.join(values)}")
            elif (then := self.value_of(f"then.{step.place}")) is not None:
                said[-1] += f", and {typed(then)} supposing {typed(self.value_of(f'suppose.{step.place}'))}"
        return f"{'; '.join(said) or 'unfinished'} (at {', '.join(map(percent, self.probabilities))})"

    def tabled(self, question: "Question") -> tuple[tuple[str, ...], list[list[str]]]:
        rows, typed = [], partial(shown, write=partial(typed_value, question))
        steps = list(case_entries.steps(question, self.probabilities))
        for step in steps:
            if step.row:
                write = shown if step.case is None else typed
                rows.append([step.title, *map(write, self.row(step.row)), ""])
            elif (then := self.value_of(f"then.{step.place}")) is not None:
                anchor = next(one.title for one in steps if one.place == step.anchor)
                rows[-1][-1] = (
                    f"{typed(then)}, supposing {typed(self.value_of(f'suppose.{step.place}'))} for {anchor}"
                )
        return ("Case", *map(percent, self.probabilities), "Conditional median"), rows

    def in_words(self, question: "Question") -> str:
        said = []
        for step in case_entries.steps(question, self.probabilities):
            if not step.row or None in (given := self.row(step.row)):
                continue
            row, levels = cast("list[float]", given), self.probabilities
            if step.case is not None and levels[1:-1] == (0.5,):
                sure = sure_of(question, row[1], levels[2] - levels[0], row[0], row[2])
                said.append(tr("{label}: {value}", label=step.title, value=sure))
            else:
                low, high = map(step.entries[0].stated, (row[0], row[-1]))
                said.append(tr("{case}: probably {low} to {high}", case=step.title, low=low, high=high))
        if (more := len(said) - _MOST_SAID) > 1:
            said[_MOST_SAID:] = [tr_plural("and {count} more", "and {count} more", more)]
        return "; ".join(said)


@contextmanager
def _about(question: "Question", index: int | None) -> Iterator[None]:
    """A refusal says which case it is about; with None, that it is about the gaps."""
    try:
        yield
    except Refusal as refusal:
        model, cases, extra = regression_settings(question).plan
        title = tr(case_entries.DIFFERENCES) if index is None else model.in_brief((*cases, *extra)[index])
        reason = tr("{label}: {value}", label=title, value=refusal.reason)
        raise Refusal(refusal.code, reason, **refusal.bounds) from None
