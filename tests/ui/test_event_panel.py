import random
from itertools import pairwise

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.studies import small_study
from tests.ui.user_actions import (
    choose,
    click,
    click_text,
    drag,
    move,
    press,
    release,
    settle,
    type_in,
    visible_text,
)


@pytest.fixture
def editor(opened, window):
    editor = opened(small_study(answered=False)).editor
    window.session.select("flood")
    settle()
    return editor


def said(editor):
    return editor.session.study.answer("flood", "e0", 1).response


def test_nothing_is_placed_for_the_expert(editor):
    panel = editor.panel
    assert (panel.wheel.share, panel.picture.share, panel.line.fields[0].text()) == (None, None, "")
    assert not any(handle.isVisible() for handle in panel.line.markers.handles)
    assert not editor.footer.accept.isEnabled()


@pytest.mark.parametrize("text", ["0.2", "0,2", "20%", "1 in 5", "4:1 against"])
def test_typing_moves_every_view(editor, text):
    panel = editor.panel
    type_in(panel.line.fields[0], text)
    assert (said(editor).probability, said(editor).view) == (0.2, "typed")
    assert panel.wheel.share == panel.picture.share == panel.line.markers.markers[0].value == 0.2
    assert "20 times in 100" in visible_text(editor)
    assert "1 in 5" in editor.statements.text()


def test_bad_typing_is_refused_beside_the_field_and_loses_nothing(editor):
    field = editor.panel.line.fields[0]
    type_in(field, "30%")
    type_in(field, "quite likely")
    assert "quite likely" in field.problem
    assert (field.text(), said(editor).probability) == ("quite likely", 0.3)


def test_a_drag_previews_and_commits_once(editor):
    line, edits = editor.panel.line.markers, len(editor.session.study.history)
    press(line, line.point_at(0.1))
    move(line, line.point_at(0.4))
    assert (editor.panel.wheel.share, len(editor.session.study.history)) == (0.4, edits)
    release(line, line.point_at(0.4))
    assert (said(editor).probability, len(editor.session.study.history)) == (0.4, edits + 1)


def test_a_range_and_its_ends_cannot_cross(editor):
    line = editor.panel.line.markers
    click(editor.panel.line.range_box)
    click(line, line.point_at(0.2))
    assert not editor.footer.accept.isEnabled()
    click(line, line.point_at(0.4))
    assert (said(editor).low, said(editor).probability, said(editor).high) == (0.2, 0.3, 0.4)
    drag(line, line.point_at(0.2), line.point_at(0.9))
    assert 0.39 < said(editor).low < said(editor).high == 0.4


def test_the_frequency_picture_counts_squares(editor):
    panel = editor.panel
    click(panel.picture, panel.picture.point_at(37))
    assert (said(editor).probability, said(editor).view) == (0.37, "frequency")
    click(panel.totals.buttons[1000])
    click(panel.picture, panel.picture.point_at(12))
    assert said(editor).probability == 0.012
    click(panel.to_log_odds)
    assert panel.line.markers.scale.spacing == "log_odds"


@pytest.mark.parametrize(("aid", "view"), [("Guide me", "guided_wheel"), ("Choose a ticket", "lotteries")])
def test_the_guided_search_narrows_and_goes_back(editor, aid, view):
    panel = editor.panel
    click_text(panel, aid)
    for choice, offered in (("wheel", 0.5), ("event", 0.25), ("event", 0.38)):
        assert panel.wheel.share == offered
        click(panel.search.buttons[choice])
    click(panel.search.back)
    click(panel.search.buttons["same"])
    assert (said(editor).probability, said(editor).view) == (0.38, view)
    assert said(editor).choices == ((0.5, "wheel"), (0.25, "event"), (0.38, "same"))


def test_spins_slow_down_and_land_on_the_colour_as_often_as_its_share(editor):
    panel, wheel = editor.panel, editor.panel.wheel
    type_in(panel.line.fields[0], "30%")
    wheel.random = random.Random(3)
    click(panel.spin)
    angles = []
    for time in range(0, 2601, 200):
        wheel.animation.setCurrentTime(time)
        angles.append(wheel.turned)
    speeds = [after - before for before, after in pairwise(angles)]
    assert speeds == sorted(speeds, reverse=True)
    # The pixel under the pointer is the judge of where it landed.
    landings = []
    wheel.landed.connect(landings.append)
    for spin in range(2000):
        wheel.spin()
        wheel.animation.setCurrentTime(2600)
        if spin < 25:
            pixel = wheel.grab().toImage().pixelColor(wheel.point_at(-wheel.turned, 0.6).toPoint())
            assert (pixel.name() == wheel.theme.accent) == landings[-1]
    assert sum(landings) / 2000 == pytest.approx(0.3, abs=0.03)


def test_scale_options_are_saved_with_the_study(editor):
    line = editor.panel.line
    choose(line.spacing, "log_odds")
    choose(line.reach, 1e4)
    choose(line.labels, "odds")
    click(line.guides)
    click(line.anchors)
    saved = editor.session.study.settings.probability_scale
    assert tuple(dict(saved).values()) == ("log_odds", "odds", 1e4, True, True)
    assert line.markers.scale.low == pytest.approx(1 / 10_001)


def test_a_rare_failure_by_keyboard_alone(editor):
    line = editor.panel.line
    line.fields[0].setFocus()
    QTest.keyClicks(line.fields[0].edit, "1 in 50000")
    QTest.keyClick(line.fields[0].edit, Qt.Key.Key_Return)
    assert (said(editor).probability, line.markers.scale.spacing) == (2e-5, "log_odds")
    handle = line.markers.handles[0]
    handle.setFocus()
    QTest.keyClick(handle, Qt.Key.Key_Right)
    assert handle.accessibleName() == "Chance"
    assert 2e-5 < said(editor).probability < 2.5e-5
