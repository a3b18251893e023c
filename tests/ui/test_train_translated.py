import pytest
from PySide6.QtWidgets import QPushButton

from elicitor_gui.plots.answers.distributions import Curves, DensityFigure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.families import Normal
from elicitor_gui.study.records.training import Anchoring, Content, Interval
from elicitor_gui.study.rules import checked
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.exercises import EXERCISES, use_content
from elicitor_gui.study.training.practice import reply, run_of
from elicitor_gui.translation import speaking, tr
from elicitor_gui.ui.train.props import Lamps
from elicitor_gui.ui.widgets.basics import Label, boxed, button, column
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import LineField
from elicitor_gui.ui.widgets.table import TableWidget
from tests.pseudo_language import PSEUDO, untranslated
from tests.studies import small_study
from tests.trained import REPLIES, practised
from tests.ui.user_actions import click, settle, visible_text


@pytest.fixture
def course(opened):
    def at(exercise, study):
        view = opened(Study.of(study.records(), study.names), "Train").turn_to("Exercises")
        view.turn_to(exercise)
        settle()
        return view

    with speaking(PSEUDO):
        yield at


@pytest.mark.parametrize("exercise", EXERCISES)
def test_no_page_of_an_exercise_is_left_in_english(course, exercise):
    view = course(exercise, small_study())
    session = view.session
    while (run := run_of(session.study, exercise, "e0")).step:
        if len(run.replies) < 3 or run.step is run.steps[-1]:
            settle()
            if run.step.kind in ("chance", "range"):
                click(view.page.next)
            assert untranslated(view) == []
        session.apply(reply(session.study, run, REPLIES[run.step.kind]))
    settle()
    assert untranslated(view) == []
    for rule in view.page.findChildren(QPushButton):
        click(rule)
        assert untranslated(view) == []


def test_own_content_is_shown_as_written(course):
    own = Content(
        anchoring=Anchoring(subject="the share of {0} in {subject", truth=5),
        intervals=(Interval(text="How long is the equator?", unit="{low}", truth=40075),),
    )
    study = small_study()
    study = checked(study, use_content(study, own))
    view = course("intervals", practised(study, "anchoring", replies=[(10,)]))
    assert untranslated(view, view.session.study) == []
    assert "How long is the equator?" in visible_text(view) and "{low}" in visible_text(view)
    view.turn_to("anchoring")
    settle()
    assert "the share of {0} in {subject" in visible_text(view)


def test_what_is_stored_does_not_depend_on_the_language():
    study = small_study()
    for exercise in EXERCISES:
        with speaking(PSEUDO):
            study = practised(study, exercise, replies=[REPLIES[run_of(study, exercise, "e0").step.kind]])
        assert len(run_of(study, exercise, "e0").replies) == 1
    with speaking(PSEUDO):
        edit = reply(study, run_of(study, "anchoring", "e0"), (0,))
    assert edit.label == "Practise “The wheel of fortune” (Expert Alder)"


def test_english_is_found_wherever_it_shows(qtbot):
    study, lamps = small_study(), Lamps([])
    wording = study.questions[0].wording
    with speaking(PSEUDO):
        figure, table, hidden = DensityFigure(), TableWidget("1", ["heading"]), Label("hidden")
        figure.draw(Curves(Scale(), others={"legend": Normal(0, 1)}, title="axis"))
        figure.set_y(Scale(), ticks=[(0.5, "tick")])
        table.show_rows([["cell"]])
        parts = (
            *map(Label, ("label", tr("Below {value}", value="gap"), "5e-5", wording, f"{wording[:9]}…")),
            button(tr("Back"), print, hint="tooltip"),
            LineField("name", print, "placeholder"),
            Choice("2", {1: "3", 2: "option"}, print),
        )
        page = boxed(column(*parts, table, figure, lamps, hidden))
    qtbot.addWidget(page)
    hidden.hide()
    page.show()
    settle()
    assert set(untranslated(page, study, allowed=["The lamp is dark"])) == {
        *("label", "Ḃéĺóŵ gap", "tooltip", "name", "placeholder", "option"),
        *("heading", "cell", "legend", "axis", "tick", "Ready"),
    }
