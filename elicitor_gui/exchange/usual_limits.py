"""The limits that imported questions get, or are offered, when their files state none."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.notes import Note, hint
from elicitor_gui.phrasing import a_few
from elicitor_gui.study.limits import (
    NON_NEGATIVE,
    PER_CENT,
    carried,
    is_per_cent_quantity,
    is_plain_ratio,
    limited,
    stated_values,
)
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


@dataclass
class UsualLimits:
    """By question name. Each is judged on all the files at once, and only if it is new to the project."""

    options: Options
    per_cent: list[str] = field(default_factory=list)
    positive: list[str] = field(default_factory=list)
    ratios: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, studies: Mapping[str, Study], settled: Collection[str], options: Options) -> "UsualLimits":
        versions: dict[str, list[tuple[Question, list[Answer]]]] = {}
        for study in studies.values():
            for question in study.questions:
                if question.name not in settled:
                    versions.setdefault(question.name, []).append((question, study.all(Answer, question.id)))
        found = cls(options)
        for name, each in versions.items():
            if not all(_is_open(question) for question, _ in each):
                continue
            values = [x for _, answers in each for answer in answers for x in stated_values(answer)]
            if any(is_per_cent_quantity(one) for one, _ in each) and all(
                limited(one, answers, **PER_CENT) for one, answers in each
            ):
                found.per_cent.append(name)
            elif (
                values
                and min(values) >= 0
                and all(q.lower is None and limited(q, (), lower=0) for q, _ in each)
            ):
                is_ratio = all(is_plain_ratio(one) for one, _ in each)
                (found.ratios if is_ratio else found.positive).append(name)
        return found

    @property
    def asks(self) -> set[str]:
        return {
            option
            for option, names in (("per_cent_limits", self.per_cent), ("non_negative", self.positive))
            if names
        }

    @property
    def _from_zero(self) -> list[str]:
        return self.ratios + self.positive * self.options.non_negative

    def notes(self) -> Iterator[Note]:
        if self.per_cent and self.options.per_cent_limits:
            yield Note(
                "per_cent_limits",
                f"Per cent is given limits of 0 and 100: {_named(self.per_cent)}. For a change or a growth "
                "rate, clear them on the Set up tab, which keeps the answers, or import without them.",
            )
        if self._from_zero:
            yield hint("lower_limit_given", f"Given a lower limit of 0: {_named(self._from_zero)}.")
        if self.positive and not self.options.non_negative:
            yield hint(
                "may_be_negative",
                f"No answer is negative, but the priors can be: {_named(self.positive)}. If that is "
                "impossible, give a lower limit of 0 as you import, or later on the Set up tab.",
            )

    def applied(self, study: Study) -> Study:
        limits = dict.fromkeys(self.per_cent * self.options.per_cent_limits, PER_CENT)
        limits |= dict.fromkeys(self._from_zero, NON_NEGATIVE)
        changed = {one.id: one.but(**limits[one.name]) for one in study.questions if one.name in limits}

        def under_limits(record: Stored) -> Stored:
            if isinstance(record, Answer) and record.question in changed:
                return carried(record, changed[record.question])
            return changed.get(record.id, record) if isinstance(record, Question) else record

        return (
            Study.of(map(under_limits, study.records()), study.names, study.attachments) if changed else study
        )


def _is_open(question: Question) -> bool:
    """The 0 of a log scale was not stated."""
    lower = None if (question.scale, question.lower) == ("log", 0) else question.lower
    return question.traits.one_value and (lower, question.upper) == (None, None)


def _named(names: list[str]) -> str:
    return a_few([f"“{name}”" for name in names])
