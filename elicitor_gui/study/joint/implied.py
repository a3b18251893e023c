"""What one holder's priors imply for other questions."""

from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.pooling.combining import beliefs_of
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.coherence import Violation, broken_relations
from elicitor_gui.study.structure.derived import DerivedPrior, derive
from elicitor_gui.study.study import Study


def derived_prior(
    study: Study,
    question: Question,
    expert: str | None = None,
    round: int | None = None,
    progress: Progress = unwatched,
) -> DerivedPrior:
    """The prior of a derived question as of a round, or a `Refusal` that says what is lacking."""
    return derive(beliefs_of(study, expert, round), question, progress)


def violations(study: Study, expert: str | None, round: int | None = None) -> list[Violation]:
    """The relations between events that these probabilities break."""
    return broken_relations(beliefs_of(study, expert, round))
