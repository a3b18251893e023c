"""The expert's screen: nothing moves under the mouse, and the right things are large."""

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QAbstractButton, QLabel

from elicitor_gui.study.methods import METHODS
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.ui.widgets.chip_grid import ChipGrid
from elicitor_gui.ui.widgets.draggable import Draggable
from elicitor_gui.ui.widgets.fields import NumberField
from elicitor_gui.ui.widgets.marker_scale import MarkerScale
from tests.asked import example_question
from tests.studies import experts
from tests.ui.user_actions import click, click_text, drag, settle, type_in, visible_text

RISK = Question(id="q", name="Risk", lower=0, upper=1, scale="log_odds")
RATIO = Question(id="q", name="Hazard ratio", lower=0, scale="log", reference=1, reference_name="no effect")
OWN_RANGE = "rate", "roulette", "ranges", "count_chances"


@pytest.fixture
def turn(window, opened):
    def begin(*questions):
        people, names = experts(1)
        opened(Study.of([*people, *questions], names))
        window.menus.actions["Hand Over to the Expert"].trigger()
        window.guest.turn_to("Question")
        window.showNormal()
        window.resize(1366, 768)
        settle()
        return window.guest.deck.currentWidget()

    return begin


def shown(page, sort):
    return [one for one in page.findChildren(sort) if one.isVisible()]


def still(page, widget, start, end=None):
    """Click or drag. Whatever can be dragged stays put, as do the main buttons and the scale in use."""

    def state():
        parts = [*shown(page, Draggable), page.editor.footer.accept, page.next]
        places = [(one.mapTo(page, QPoint()).toTuple(), one.size().toTuple()) for one in parts]
        return places, widget.point_at(0, 1) if isinstance(widget, ChipGrid) else getattr(widget, "scale", 0)

    before = state()
    click(widget, start) if end is None else drag(widget, start, end)
    assert state() == before


def give(page, entry, value):
    """With the mouse where there is a line for it."""
    if grids := shown(page, ChipGrid):
        return still(page, grids[0], grids[0].point_at(int(entry.field.split(".")[1]), value))
    for line in shown(page, MarkerScale):
        wanted = line.to_place is not None and line.markers[line.to_place].name
        if line.scale and wanted in (entry.label, "Best estimate") and 0 <= line.scale.position(value) <= 1:
            return still(page, line, line.point_at(value))
    fields = [one for one in shown(page, NumberField) if one.edit.accessibleName() == entry.label]
    return type_in(fields[0], entry.stated(value))


@pytest.mark.parametrize("bounded", [False, True])
@pytest.mark.parametrize("name", METHODS)
def test_nothing_moves_under_the_mouse(turn, name, bounded):
    method, question = METHODS[name], example_question(name).but(evidence="Two trials disagree. " * 40)
    if bounded and "limits" in question.traits.rows and question.upper is None and name not in OWN_RANGE:
        question = question.but(lower=0, upper=1.5 * max(method.example.values(question)))
    page = turn(question)
    panel = page.editor.panel
    for entry, value in zip(method.entries_for(question), method.example.values(question), strict=True):
        onwards = getattr(panel, "next", None)
        if onwards and all(line.to_place is None for line in shown(page, MarkerScale)):
            still(page, onwards, onwards.rect().center())
        if entry.field.startswith("statements"):
            panel.list.setCurrentRow(int(entry.field.split(".")[1]))
        worded = {one.field: one for one in panel.response.entries(question)}
        give(page, worded.get(entry.field, entry), value)
    accept = page.editor.footer.accept
    assert accept.isEnabled() or name == "shares"
    if accept.isEnabled():
        still(page, accept, accept.rect().center())
    for one in shown(page, Draggable):
        if isinstance(one, MarkerScale):
            for marker in [marker for marker in one.markers if marker.value is not None]:
                still(page, one, one.point_at(marker.value), one.point_at(marker.value) + QPointF(150, 0))
        else:
            still(page, one, QPointF(one.width() / 2, 20), QPointF(one.width() / 2 + 30, one.height() / 2))


@pytest.mark.parametrize("wording", ["How much?", "How much of it, in all? " * 20])
@pytest.mark.parametrize("name", METHODS)
def test_the_question_is_the_largest_text(turn, name, wording):
    page = turn(example_question(name).but(wording=wording, evidence="Two trials disagree."))
    title, aside = page.editor.heading.wording, page.editor.aside
    others = [one for one in shown(page, QLabel) + shown(page, QAbstractButton) if one is not title]
    assert title.fontInfo().pixelSize() > max(one.fontInfo().pixelSize() for one in others)
    assert "Two trials disagree." in visible_text(aside)
    assert aside.geometry().right() < page.editor.panel.mapTo(page.editor, QPoint()).x()


def test_going_on_says_that_it_leaves_an_answer_unaccepted(turn):
    page = turn(*(Question(id=one, name=one, position=at, kind="event") for at, one in enumerate("ab")))
    assert page.next.text() == "Skip for now"
    type_in(page.editor.panel.line.fields[0], "20%")
    assert page.editor.footer.accept.height() > page.next.height()
    click_text(page, "Go on without accepting")
    assert "question 1 is saved, but not accepted" in page.place.text()
    click(page.back)
    click(page.editor.footer.accept)
    click_text(page, "Next question")
    assert page.place.text() == "Question 2 of 2"


def test_the_scale_zooms_when_asked(turn):
    page = turn(Question(id="q", name="Q", lower=0, upper=1000))
    line = page.editor.panel.markers
    for value in (100, 200):
        click(line, line.point_at(value))
    assert (line.scale.low, line.scale.high) == (0, 1000)
    click_text(page, "Fit the scale to my answer")
    assert (line.scale.low, line.scale.high) == pytest.approx((90, 210))


def test_the_facilitators_cumulative_curve_does_not_move_the_scale(opened):
    people, names = experts(1)
    question = Question(name="Q", wording="How much of it, in all? " * 12, lower=0, upper=100)
    line = opened(Study.of([*people, question], names), "Answer").editor.panel.markers
    before = line.geometry()
    for value in (10, 90, 50, 35, 65):
        click(line, line.point_at(value))
    assert line.parentWidget().curves.cumulative.isVisible() and line.geometry() == before


def test_a_beta_for_a_rare_risk_is_asked_in_log_odds(turn):
    page = turn(RISK.but(method="equivalent_sample"))
    line = page.editor.panel.values
    still(page, line, line.point_at(1e-4))
    type_in(page.editor.panel.fields["size"], "50000")
    assert line.markers[0].caption == "1 in 10,000"
    assert page.editor.panel.figure.x.position(1e-4) == pytest.approx(line.scale.position(1e-4))
    assert "There is a 5% chance that “Risk” is below 1 in 25,400." in page.editor.statements.text()


def answered(page, *typed):
    for field, text in zip(page.editor.panel.fields, typed, strict=True):
        type_in(field, text)
    return page.editor.statements.text()


def test_an_uncertain_rare_risk_reads_as_it_was_typed(turn):
    page = turn(RISK)
    typed = ["1 in 900,000", "1 in 40,000", "1 in 20,000", "1 in 10,000", "1 in 400"]
    said = answered(page, *typed)
    assert [field.text() for field in page.editor.panel.fields] == typed
    assert [marker.caption for marker in page.editor.panel.markers.markers] == typed
    # On the log scale, the 5% point is 1.645 / 0.6745 doublings from the median: 20,000 × 5.42.
    assert "There is a 5% chance that “Risk” is below 1 in 108,000." in said
    assert "e-" not in visible_text(page)


def test_the_reference_is_drawn_and_read_back(turn):
    page = turn(RATIO)
    said = answered(page, "0.05", "0.25", "0.5", "1", "5")
    assert "The chance that “Hazard ratio” is below 1 (no effect) is 3 in 4, and above it 1 in 4." in said
    panel = page.editor.panel
    assert panel.curves.density.reference.mark == (panel.markers.scale.position(1), "1 (no effect)")


def test_a_mark_off_the_scale_lies_past_its_end(turn):
    page = turn(Question(id="q", name="Q", kind="event"))
    line = page.editor.panel.line.markers
    type_in(page.editor.panel.line.fields[0], "1 in 20,000")
    assert line.place_of(1e-12).x() < line.place_of(line.scale.low).x() - 15


def test_the_frequency_picture_zooms_to_a_rare_risk(turn):
    page = turn(Question(id="q", name="Q", kind="event"))
    panel = page.editor.panel
    type_in(panel.line.fields[0], "1 in 20,000")
    assert panel.count.text() == "It happens 50 times in 1,000,000"
    still(page, panel.picture, panel.picture.point_at(100))
    assert (panel.response.probability, panel.picture.total) == (1e-4, 10**6)


def test_another_widget_can_join_the_evidence(turn):
    aside, guest = turn(RISK).editor.aside, QLabel("The panel said")
    assert not aside.isVisible()
    aside.join(guest, True)
    assert guest.isVisible()
    aside.join(guest, False)
    assert not aside.isVisible()
