"""The edits that give a survival question its trial, its other arms and its later times."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, count

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.study.durations import converted
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.kinds.survival import SurvivalSettings, survival_settings
from elicitor_gui.study.limits import carried_records
from elicitor_gui.study.privacy.history import throughout
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import AskedPair, Derivation, Reference
from elicitor_gui.study.records.trial_evidence import TrialCurve
from elicitor_gui.study.records.trial_rows import TrialRows
from elicitor_gui.study.study import Study, next_position
from elicitor_gui.study.survival.chains import chain_to, settings_of, usual_name
from elicitor_gui.study.survival.summary import summarised
from elicitor_gui.study.survival.trial import Arm, patients_in, patients_of


def own_arm(question: Question, arms: Sequence[Arm]) -> Arm | None:
    """The one that the question names, or the only one of a file that names none."""
    name = (settings_of(question).arm or "").casefold()
    named = (one for one in arms if one.name.casefold() == name or not one.name)
    return next(named, arms[0] if len(arms) == 1 and not name else None)


def passes_the_target(question: Question, arm: Arm) -> bool:
    """Which most often means that the times are in another unit than was thought."""
    settings = settings_of(question)
    return converted(arm.follow_up, arm.unit, settings.time_unit) > (settings.target_time or float("inf"))


def add_trial(study: Study, question: Question, arm: Arm, others: Sequence[Arm] = ()) -> Edit:
    """Each of the `others` goes to the question that is paired with this one for it, or else to a new one."""
    settings, adding = settings_of(question), _Adding(study, question)
    if settings.earlier_time is not None:
        raise InputError("A trial belongs to the first time asked about, and not to a later one.")
    if arm.name and not settings.arm and not study.all(Answer, question.id):
        question = question.but(settings=settings.but(arm=arm.name))
    questions = [adding.named(question)]
    paired = {(settings_of(one).arm or "").casefold(): one for one in other_arms(study, question)}
    questions += [paired.get(one.name.casefold()) or adding.arm(question, one.name) for one in others]
    records: list[Stored] = []
    for one, patients in zip(questions, (arm, *others), strict=True):
        if not patients.died:
            raise Refusal("no_events", f"Nobody died in {patients.title}, so there is no survival curve.")
        rows = TrialRows.make(
            question=one.id, unit=patients.unit, died=patients.died, censored=patients.censored
        )
        unit = settings_of(one).time_unit
        so_far = study.after(study.edit("", records))  # A concordance has seen both arms.
        records += [*_with_curve(so_far, one, summarised(patients_in(rows, unit), unit)), rows]
    return study.edit(f"Import a trial for “{questions[0].name}”", [*records, *_pairs(study, questions)])


def remove_trial(study: Study, question: Question) -> Edit:
    rows = filter(None, [study.get(TrialRows, question.id)])
    return study.edit(f"Remove the trial of “{question.name}”", _with_curve(study, question, None), rows)


def choose_window(study: Study, question: Question, start: float) -> Edit:
    """Rest the constant-hazard scenario on the time from `start` on."""
    settings = settings_of(question)
    if (patients := patients_of(study, question)) is None:
        raise InputError("That needs the trial's rows. Import them again.")
    if (curve := summarised(patients, settings.time_unit, start)).window is None:
        raise Refusal("no_events", f"Nobody died after {settings.said(start)}. Choose an earlier time.")
    changed = question.but(trial=question.trial.but(curve=curve))
    return study.edit(f"Change the scenario of “{question.name}”", [changed])


def has_held_rows(study: Study) -> bool:
    return any(change.record.confidential for edit in study.history for change in edit.changes)


def without_rows(study: Study) -> Study:
    """As if no trial's rows had ever been in it. The curves stay."""
    return throughout(study, lambda record: None if record.confidential else record, lambda text, _: text)


def other_arms(study: Study, question: Question) -> list[Question]:
    ids = {one for pair in study.all(AskedPair) if question.id in pair.owners for one in pair.owners}
    paired = (one for one in study.questions if one.id in ids - {question.id})
    return [one for one in paired if (settings := survival_settings(one)) and settings.earlier_time is None]


def ask_other_arm(study: Study, question: Question, arm: str = "Other arm") -> tuple[Edit, Question]:
    """The same question about another arm, with their concordance asked of everyone."""
    adding = _Adding(study, question)
    first, other = adding.named(question), adding.arm(question, arm)
    edit = study.edit(f"Add question “{other.name}”", [first, other, *_pairs(study, [first, other])])
    return edit, other


def ask_later_time(study: Study, question: Question, time: float) -> tuple[Edit, Question]:
    """A question about those who are still alive, and the product that makes it a share of all patients."""
    settings, adding = settings_of(question), _Adding(study, question)
    if settings.target_time is None:
        raise InputError("Give this question its own time first.")
    chain = chain_to(study, question)
    if settings_of(chain[0]).earlier_time is not None:
        raise InputError("Start from the question about all patients.")
    later = settings.but(earlier_time=settings.target_time, target_time=time)
    conditional = adding.like(question, later)
    inputs = [Reference(question=one.id) for one in (*chain, conditional)]
    of_all = later.but(earlier_time=None)
    product = adding.placed(
        Question(
            name=usual_name(of_all),
            kind="derived",
            unit="%",
            heading=question.heading,
            wording=of_all.wording(question),
        )
    )
    formula = "x0" + "".join(f" * x{at} / 100" for at in range(1, len(inputs)))
    derivation = Derivation.make(question=product.id, formula=formula, inputs=inputs)
    records = adding.named(question), conditional, product, derivation
    return study.edit(f"Add question “{conditional.name}”", records), conditional


def broken_link(study: Study, question: Question) -> str:
    """Why a later time no longer follows on from the time before it; empty if it does."""
    if survival_settings(question) is None or len(chain := chain_to(study, question)) < 2:
        return ""
    before, own = settings_of(chain[-2]), settings_of(question)
    if own.earlier_time == converted(before.target_time or 0, before.time_unit, own.time_unit):
        return ""
    return (
        f"This asks about those alive at {own.said(own.earlier_time or 0)}, but “{chain[-2].name}” "
        "asks about another time, so their product means nothing."
    )


def _with_curve(study: Study, question: Question, curve: TrialCurve | None) -> list[Stored]:
    """With the judgements so far, which keep what they saw."""
    changed = question.but(trial=question.trial.but(curve=curve))
    return [changed, *carried_records(study, changed)]


def _pairs(study: Study, questions: Sequence[Question]) -> Iterator[AskedPair]:
    pairs = (AskedPair(first=first.id, second=second.id) for first, second in combinations(questions, 2))
    return (pair for pair in pairs if not study.current(pair))


class _Adding:
    """Gives the new questions of one edit their places, and names that are free."""

    def __init__(self, study: Study, first: Question) -> None:
        self._names = set(study.questions_by_name)
        self._places = count(max(next_position(study.questions), first.position + 1))
        later = (one.position for one in study.questions if one.position > first.position)
        room = min(later, default=first.position + 1) - first.position
        self._beside = (first.position + room * at / (at + 1) for at in count(1))

    def _free(self, name: str) -> str:
        names = (name + f" ({number})" * (number > 1) for number in count(1))
        self._names.add(free := next(one for one in names if one not in self._names))
        return free

    def named(self, question: Question) -> Question:
        """Experts read the names of a pair, so one that is still a placeholder is replaced."""
        settings = settings_of(question)
        if re.fullmatch(r"Question \d+", question.name) and settings.target_time:
            return question.but(name=self._free(usual_name(settings)))
        return question

    def placed(self, question: Question) -> Question:
        return question.but(name=self._free(question.name), position=next(self._places))

    def like(self, question: Question, settings: SurvivalSettings) -> Question:
        asking = {
            field: getattr(question, field) for field in ("kind", "method", "levels", "family", "heading")
        }
        trial = question.trial.but(curve=None, population=None)
        return self.placed(Question.make(name=usual_name(settings), settings=settings, trial=trial, **asking))

    def arm(self, question: Question, name: str) -> Question:
        other = self.like(question, settings_of(question).but(arm=name))
        trial = other.trial.but(population=question.trial.population)
        return other.but(trial=trial, position=next(self._beside))
