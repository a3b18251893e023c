import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from elicitor_gui.plots.answers.regression import curve_scenes
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.disclosing import bands_of, middle_curves
from tests.regressions import (
    AGE,
    DOSE,
    DOSE_ANSWER,
    KNOTS,
    PRESSURE,
    PRESSURE_ANSWER,
    SITE,
    given,
    panel_on,
    regression,
)
from tests.ui.user_actions import choose, click, move, press, release, type_in


def stored(view):
    return view.session.study.answer("q", "e0", 1).response


def place(panel, *values):
    for value in values:
        click(panel.markers, panel.markers.point_at(value))


def test_a_dose_response_is_answered_with_the_mouse(opened):
    editor = opened(panel_on(DOSE)).editor
    panel = editor.panel
    assert [marker.value for marker in panel.markers.markers] == [None] * 3
    place(panel, 5, 19, 10)
    click(panel.next)
    place(panel, 30, 60, 45)
    click(panel.next)
    assert (
        "proved to be 31%. For “Dose 100 mg”, the curve through your answer has its middle at 44.7%"
        in panel.prompt.text()
    )
    place(panel, 60)
    assert stored(editor) == DOSE_ANSWER.with_values({"suppose.1": 31})
    place(panel, 90)
    assert "Keep the new middle value between" in editor.warnings.text()
    assert not editor.footer.accept.isEnabled()
    click(panel.skip)
    assert (stored(editor).suppose, editor.footer.accept.isEnabled()) == ((None, None), True)


def test_a_click_past_a_neighbour_places_nothing(opened):
    editor = opened(panel_on(DOSE)).editor
    place(editor.panel, 40, 55, 70)
    assert stored(editor).values[0] == (40, None, 55)
    place(editor.panel, 48)
    assert stored(editor).values[0] == (40, 48, 55)


def test_the_curve_follows_a_drag_and_the_scale_holds_still(opened):
    editor = opened(panel_on(DOSE, DOSE_ANSWER.but(then=()))).editor
    panel, scale = editor.panel, editor.panel.markers.scale
    press(panel.markers, panel.markers.point_at(19))
    move(panel.markers, panel.markers.point_at(40))
    assert panel.figure.shown.prior.at({}).ppf(0.75) > 25
    assert stored(editor).values[0] == (5, 10, 19)
    release(panel.markers, panel.markers.point_at(40))
    assert (stored(editor).values[0], panel.markers.scale) == ((5, 10, 40), scale)
    QTest.keyClick(panel.markers.handles[2], Qt.Key.Key_Up)
    assert stored(editor).values[0][2] > 40
    click(panel.close_up)
    assert panel.markers.scale.high < scale.high
    other = QPointF(panel.figure.across([100])[0], 0.5)
    click(panel.markers, panel.figure.plotItem.vb.mapViewToScene(other))
    assert panel.step.title == "Dose 100 mg"


def test_the_curve_grows_as_its_knots_are_given(opened):
    question = regression("proportion", KNOTS, SITE)
    blank = (None,) * 3
    panel = opened(panel_on(question, given(question, (5, 10, 15), (20, 30, 40), *[blank] * 3))).editor.panel
    drawn = panel.figure.shown.stretch.values
    assert (panel.step.title, drawn[0], drawn[-1]) == ("Dose 100 mg", 0, 50)
    choose(panel.axis_choice, "Site")
    assert (panel.figure.shown.along.others, panel.figure.shown.prior) == ("Dose 100 mg", None)


def test_the_residual_spread_is_dragged_and_drawn(opened):
    editor = opened(panel_on(PRESSURE, PRESSURE_ANSWER.but(gaps=(8, None, 18)))).editor
    panel = editor.panel
    click(panel.gaps, panel.gaps.point_at(12))
    assert stored(editor) == PRESSURE_ANSWER
    assert panel.figure.shown.individuals[:, 0] == pytest.approx([99.307, 140.693], abs=0.001)


def test_the_editor_builds_a_model_and_keeps_an_unfinished_one(opened, window):
    opened(panel_on(DOSE), "Set up")
    page = window.workspace.turn_to("Questions")
    editor = page.settings.editors["regression"]
    click(editor.add)
    rows = editor.predictors[1]
    type_in(rows.fields["name"], "Arm")
    choose(rows.shape, ("category", "linear"))
    type_in(rows.fields["values"], "Control, Treated")
    assert "“Arm” needs a reference" in editor.problem.text()
    assert "“Arm” needs a reference" in window.workspace.turn_to("Answer").editor.panel.prompt.text()
    window.workspace.turn_to("Questions")
    type_in(rows.fields["reference"], "Control")
    choose(editor.join, ("Dose", "Arm"))
    assert [field.text() for field in editor.cases][1:] == [
        "Dose = 100; Arm = Control",
        "Dose = 10; Arm = Treated",
        "Dose = 100; Arm = Treated",
    ]
    type_in(editor.cases[3], "Dose = 50")
    assert "do not identify" in editor.problem.text()
    type_in(editor.cases[3], "")
    type_in(editor.extra[0], "Arm = Other")
    assert "Control or Treated" in editor.extra[0].problem
    type_in(editor.extra[0], "Dose = 30 mg")
    settings = window.session.question.settings
    assert (settings.problem, settings.replaced_cases, settings.extra_cases) == ("", (), ((("Dose", 30),),))


def test_the_pools_page_draws_the_pooled_curve(opened, window):
    question = regression("any", AGE)
    higher = PRESSURE_ANSWER.but(values=((125, 130, 135), (135, 145, 155)))
    opened(panel_on(question, PRESSURE_ANSWER, higher))
    card = window.workspace.turn_to("Pools").figure
    scene = card.own["regression"].figure.shown
    assert (scene.prior.at({"Age": 70}).median(), len(scene.others)) == (pytest.approx(140), 2)
    assert list(card.part.options) == ["Age 40 years", "Age 70 years"]
    choose(card.views, "Density")
    assert not card.own["regression"].isVisible()


def test_typing_on_a_step_that_cannot_be_answered_yet_reaches_no_hidden_field(opened):
    panel = opened(panel_on(DOSE, given(DOSE, (5, 10, 19)))).editor.panel
    click(panel.next)
    assert not panel.entries
    assert panel.window().focusWidget().isVisible()


def test_the_room_shows_whole_curves_and_then_each_case(opened):
    study = panel_on(DOSE, DOSE_ANSWER, given(DOSE, (10, 20, 30), (40, 50, 60)))
    page = opened(study.after(rounds.reveal(study, 1)), "Room")
    click(page.seeks)
    click(page.next)
    assert page.room.slide.parts == ["Curves against Dose", "Dose 10 mg", "Dose 100 mg"]
    shown = page.stage.stack.currentWidget().shown
    assert shown.prior is None
    assert shown.others["Expert Birch"].at({"Dose": 100}).median() == pytest.approx(50)
    click(page.next)
    assert page.stage.stack.currentWidget().shown.title == "Dose 10 mg (%)"
    page.room.frame(part=0)
    page.turn_to("Pools")
    assert 44.7 < page.room.slide.curve.prior.at({"Dose": 100}).median() < 50


def test_a_later_round_has_the_others_curves_from_their_bands_alone():
    prior = given(DOSE, (10, 20, 35), (40, 50, 60)).prior(DOSE)
    curves = middle_curves(DOSE, {"Other": bands_of(prior, DOSE.unjudged), "You": {}})
    (scene,) = curve_scenes(DOSE, curves)
    assert list(scene.others) == ["Other"]
    drawn, wanted = (one.quantiles(scene.along.rows, (0.5,)) for one in (curves["Other"], prior))
    assert drawn == pytest.approx(wanted)
