"""One step of a drag (mouse event, refit, read-back, tables, repaint) against a bare repaint."""

from operator import attrgetter

from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.methods import METHODS
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.study import Study
from tests.benchmarks.drags import drags
from tests.benchmarks.timing import Ratio
from tests.benchmarks.window import drag_against_repaint, window_on
from tests.joint_studies import joint_study, put
from tests.trained import practised
from tests.ui.user_actions import settle


def ready(tab, drag):
    """The widget and the two ends of the drag, once the page has all that it shows."""
    tab.session.select(drag.question)
    settle()
    panel = tab.editor.panel
    if drag.step is not None:
        panel.turn_to(drag.step)
    if panel.shows_trial:
        while panel.task.busy:
            settle()
        assert len(panel.figure.key.rows) == 7
    settle()
    assert panel.asked.prior or not drag.has_prior
    sliders = tab.editor.lump.sliders | getattr(panel, "sliders", {})
    widget = sliders.get(drag.widget) or attrgetter(drag.widget)(panel)
    return widget, widget.point_at(*drag.start), widget.point_at(*drag.end)


def _answers():
    unseen = {*METHODS, *(name for name, kind in KINDS.items() if kind.asked)}
    for title, drag in drags().items():
        with window_on(drag.study) as (_, tab):
            steps = drag_against_repaint(*ready(tab, drag), repeats=36)
            asked = tab.editor.panel.asked
        assert asked.prior or not drag.has_prior, title
        unseen -= {asked.method, asked.question.kind}
        yield title, steps, drag.at_most
    assert not unseen, f"no drag is timed for {unseen}"


def _sliders():
    def slid(line, start, end):
        settle()
        return drag_against_repaint(line, line.point_at(start), line.point_at(end), repeats=36)

    study = put(joint_study(), Concordance(first="b", second="c", expert="e0", stated=0.8))
    study = practised(practised(study, "base_rate"), "honesty")
    with window_on(Study.of(study.records(), study.names)) as (window, tab):
        tab.session.select("c")
        yield "Dependence", slid(tab.turn_to("Dependence").editor.chance.line, 0.2, 0.9), 5
        course = window.workspace.turn_to("Train").turn_to("Exercises")
        course.turn_to("base_rate")
        yield "Base rates", slid(course.page.picture.lines[0].line, 0.15, 0.8), 5
        course.turn_to("honesty")
        yield "Scoring rules", slid(course.page.picture.belief.line, 0.7, 0.2), 5


def run():
    slowest = []
    for rows in (_answers(), _sliders()):
        for title, steps, at_most in rows:
            slowest.append(steps.slowest / at_most)
            yield Ratio(title, steps.median, at_most, detail=steps.detail)
    middle = sorted(slowest)[len(slowest) // 2]
    yield Ratio("The usual row's 99th percentile, over its target for the median", middle, at_most=2)
