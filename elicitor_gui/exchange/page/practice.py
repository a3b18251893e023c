"""A question to try the controls on, asked in the way that the first real one is."""

from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.rehearsals import REHEARSALS, journey
from elicitor_gui.translation import tr

_FOR_ANY_QUANTITY = ("tertiles", "bisection", "roulette", "four_point")


def practice_question(study: Study, first: Question) -> Question:
    if first.traits.values.point:
        rain = tr("Will it be raining where you are at noon, a week from today?")
        return Question(id="practice", name="practice", wording=rain, kind=first.kind)
    for rehearsal in REHEARSALS.values():
        if rehearsal.setting is None and rehearsal.is_like(study, first):
            return rehearsal.study(first).questions[-1]
    return journey().but(levels=first.levels, method=first.method * (first.method in _FOR_ANY_QUANTITY))
