import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from elicitor_gui.study.records.round import Round
from tests.studies import small_study
from tests.ui.user_actions import choose, click, drag, move, press, release, settle, type_in, visible_text


@pytest.fixture
def editor(opened):
    return opened(small_study()).editor


def stored(editor):
    return editor.session.study.answer("dose", "e0", 1)


def test_limits_come_first_and_no_marker_is_placed(opened):
    panel = opened(small_study(answered=False)).editor.panel
    assert ("lowest" in panel.prompt.text(), panel.markers.scale) == (True, None)
    type_in(panel.fields[0], "5")
    type_in(panel.fields[-1], "100")
    assert [marker.value for marker in panel.markers.markers] == [5, None, None, None, 100]
    click(panel.markers, panel.markers.point_at(30))
    assert "Suppose you learn that it is below 30 mg" in panel.prompt.text()


def test_the_fit_follows_the_mouse_and_the_scale_holds_still(editor):
    markers, scale = editor.panel.markers, editor.panel.markers.scale
    press(markers, markers.point_at(50))
    move(markers, markers.point_at(80))
    assert editor.panel.asked.prior.cdf(80) == pytest.approx(0.75, abs=0.045)
    assert (editor.details.stated.rows[2][1], markers.scale) == ("80", scale)
    assert stored(editor).response.values == (20, 30, 50)
    release(markers, markers.point_at(80))
    assert stored(editor).response.values == (20, 30, 80)


def test_the_other_families_catch_up_when_a_drag_pauses(editor, qtbot):
    markers, table = editor.panel.markers, editor.details.families
    before = table.rows[0]
    press(markers, markers.point_at(50))
    move(markers, markers.point_at(80))
    qtbot.waitUntil(lambda: table.rows[0] != before)
    paused = list(table.rows)
    release(markers, markers.point_at(80))
    assert table.rows == paused


def test_markers_cannot_cross_by_mouse_or_keys(editor):
    markers = editor.panel.markers
    drag(markers, markers.point_at(30), markers.point_at(120))
    assert 49 <= stored(editor).response.values[1] < 50
    markers.handles[2].setFocus()
    QTest.keyClick(markers.handles[2], Qt.Key.Key_Home)
    assert 20 < stored(editor).response.values[1] <= 21


@pytest.mark.parametrize(
    ("text", "cause"),
    [("60", "Must be below 50"), ("-3", "below the lower limit"), ("lots", "lots"), ("1,500", "1500")],
)
def test_bad_values_are_named_beside_the_field(editor, text, cause):
    field = editor.panel.fields[2]
    type_in(field, text)
    assert cause in field.problem
    assert (field.text(), stored(editor).response.values) == (text, (20, 30, 50))


def test_all_values_can_be_retyped_from_left_to_right(editor):
    for field, text in zip(editor.panel.fields[1:4], ("200", "300", "500"), strict=True):
        type_in(field, text)
    assert stored(editor).response.values == (200, 300, 500)
    assert not any(field.problem for field in editor.panel.fields)


def test_a_plausible_limit_holds_the_default_in_and_flags_a_chosen_family_with_a_remedy(editor):
    type_in(editor.panel.fields[-1], "70")
    assert (editor.panel.asked.prior.sf(70) <= 0.02, editor.warnings.text()) == (True, "")
    choose(editor.details.family, "lognormal")
    assert "above 70 mg, your highest plausible value. Try the suggested family." in editor.warnings.text()


def test_the_expert_is_told_of_a_plausible_limit_that_the_curve_is_far_inside(editor):
    type_in(editor.panel.fields[-1], "5000")
    assert "almost no chance of reaching 5000 mg" in editor.statements.text()
    assert editor.panel.asked.prior.family == "lognormal"


def test_a_chosen_family_stays_chosen_and_others_overlay(editor):
    choose(editor.details.family, "weibull")
    editor.details.families.item(0, 0).setCheckState(Qt.CheckState.Checked)
    markers = editor.panel.markers
    drag(markers, markers.point_at(50), markers.point_at(60))
    assert editor.panel.asked.prior.family == "weibull"
    assert list(editor.panel.curves.density.legend.entries) == ["This answer", "Normal"]
    assert "shape" not in visible_text(editor)
    click(editor.parameters_box)
    assert "shape" in visible_text(editor)


def test_revising_visibly_withdraws_the_approval_and_undo_restores_it(editor):
    click(editor.footer.accept)
    markers = editor.panel.markers
    drag(markers, markers.point_at(30), markers.point_at(35))
    assert "no longer accepted" in visible_text(editor)
    editor.session.select("flood")
    editor.session.undo()
    settle()
    assert (editor.session.question.id, "✓ Accepted" in visible_text(editor)) == ("dose", True)


def test_typing_is_stored_for_its_own_expert_before_turning_to_another(editor):
    QTest.keyClicks(editor.footer.rationale.edit, "Half a thought")
    editor.session.select(expert="e1")
    assert [one.rationale for one in editor.session.study.answers_to("dose")] == ["Half a thought", "", ""]
    assert editor.footer.rationale.text() == ""


def test_an_answer_given_twice_is_hidden_then_shown_side_by_side(editor):
    click(editor.footer.again)
    assert not editor.attempts.table.isVisible()
    for field, text in zip(editor.panel.fields[1:4], ("40", "60", "100"), strict=True):
        type_in(field, text)
    now, earlier = map(float, editor.attempts.table.rows[1][1:])
    assert (now, earlier) == pytest.approx((60, 30), rel=0.05)
    click(editor.attempts.use)
    assert stored(editor).response.values == (20, 30, 50)


def test_a_changed_unit_asks_for_review(editor):
    session = editor.session
    session.apply(session.study.edit("Edit", [session.question.but(unit="g")]))
    assert "About 30 mg, and 50% sure of 20 mg to 50 mg" in visible_text(editor)
    assert (editor.panel.asked.prior, editor.footer.accept.isEnabled()) == (None, False)
    click(editor.footer.confirm)
    assert editor.footer.accept.isEnabled()


def test_a_locked_round_cannot_be_changed(editor):
    editor.session.apply(editor.session.study.edit("Lock", [Round(number=1, locked=True)]))
    assert not editor.panel.markers.isEnabled()
    assert "Round 1 is locked" in visible_text(editor)


def test_a_drag_interrupted_by_turning_to_another_expert_stays_with_its_own(editor):
    markers = editor.panel.markers
    press(markers, markers.point_at(50))
    move(markers, markers.point_at(80))
    editor.session.step(experts=1)
    move(markers, markers.point_at(90))
    release(markers, markers.point_at(90))
    assert [one.response.values[2] for one in editor.session.study.answers_to("dose")] == [80, 55, 30]


def test_nothing_is_accepted_while_a_refused_value_is_on_screen(editor):
    type_in(editor.panel.fields[2], "60")
    click(editor.footer.accept)
    assert (stored(editor).accepted, "First correct" in visible_text(editor)) == (None, True)
    type_in(editor.panel.fields[2], "40")
    click(editor.footer.accept)
    assert stored(editor).accepted
