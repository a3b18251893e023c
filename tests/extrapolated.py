"""A study of the two arms of the reference trial, with opinions of survival at 60 months."""

from elicitor_gui.stats.families import Beta
from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival.editing import add_trial, ask_later_time
from elicitor_gui.study.survival.trial import Arm
from tests.reference import TRIALS
from tests.studies import answer, experts

CONTROL, TREATED = "Control at 60 months", "Treated at 60 months"


def arm(name, times, events, unit="months"):
    rows = sorted(zip(times, events, strict=True))
    return Arm(name, unit, *(tuple(time for time, event in rows if event == code) for code in (1, 0)))


def beta(a, b):
    """An answer in per cent that is fitted by just this beta."""
    return Quantiles(
        probabilities=QUARTILES, values=(100 * Beta(a, b).ppf(QUARTILES)).tolist(), family="beta"
    )


def put(study, *records):
    return study.after(study.edit("Change", records))


def two_arms(control=(6, 34), treated=(7, 25), concordance=0.75, seen=True, arms=None):
    """Of two experts, only e0 has answered."""
    people, names = experts(2)
    first = Question.make(
        id="control",
        name=CONTROL,
        kind="survival",
        settings={"arm": "Control", "target_time": 60},
        trial={"results_seen": seen},
    )
    study = Study.of([Settings(title="Two arms"), *people, first], names)
    own, other = arms or [arm(name, *TRIALS[name.lower()].values()) for name in ("Control", "Treated")]
    study = study.after(add_trial(study, first, own, [other]))
    first, second = study.questions
    stated = answer(first, "e0", beta(*control)), answer(second, "e0", beta(*treated))
    return put(study, *stated, Concordance(first=first.id, second=second.id, expert="e0", stated=concordance))


def with_later_time(study, time=120, share=(5, 7)):
    edit, later = ask_later_time(study, study.questions[0], time)
    return put(study.after(edit), answer(later, "e0", beta(*share)))
