"""A made-up question about survival, to practise on."""

import numpy as np

from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_evidence import TrialEvidence
from elicitor_gui.study.survival.summary import summarised
from elicitor_gui.study.survival.trial import Patients
from elicitor_gui.translation import tr

_PATIENTS = 160


def practice_survival_question() -> Question:
    """In the current language. Its trial followed each patient for between 18 and 37 months."""
    generator = np.random.default_rng(3)
    deaths, ends = 34 * generator.weibull(0.95, _PATIENTS), generator.uniform(18, 37, _PATIENTS)
    curve = summarised(Patients(np.minimum(deaths, ends), (deaths <= ends).astype(int)), "months")
    return Question.make(
        id="practice_survival",
        name=tr("Survival in a made-up trial"),
        kind="survival",
        settings={"target_time": 60},
        trial=TrialEvidence(curve=curve),
    )
