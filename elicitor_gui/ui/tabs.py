"""The tabs, in the order of the work. Each is imported when it is first wanted, to keep start-up short."""

from elicitor_gui.ui.view import View


def _study() -> type[View]:
    from elicitor_gui.ui.study.tab import StudyTab

    return StudyTab


def _train() -> type[View]:
    from elicitor_gui.ui.train.tab import TrainTab

    return TrainTab


def _elicit() -> type[View]:
    from elicitor_gui.ui.elicit.tab import ElicitTab

    return ElicitTab


def _combine() -> type[View]:
    from elicitor_gui.ui.combine.tab import CombineTab

    return CombineTab


def _score() -> type[View]:
    from elicitor_gui.ui.score.tab import ScoreTab

    return ScoreTab


def _priors() -> type[View]:
    from elicitor_gui.ui.priors.tab import PriorsTab

    return PriorsTab


def _results() -> type[View]:
    from elicitor_gui.ui.results.tab import ResultsTab

    return ResultsTab


TABS = {
    "Study": _study,
    "Train": _train,
    "Elicit": _elicit,
    "Combine": _combine,
    "Score": _score,
    "Priors": _priors,
    "Results": _results,
}
