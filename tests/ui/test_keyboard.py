"""Jobs done by keyboard alone, and the slips that must not cost an answer."""

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QImage, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing
from elicitor_gui.study.judging.answers import status
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.workshop import rounds
from elicitor_gui.ui.manual import Manual
from elicitor_gui.ui.workshop.pin import PinDialog
from tests.studies import small_study
from tests.ui.user_actions import LEFT, click, click_text, release, settle, visible_text

Key, Modifier = Qt.Key, Qt.KeyboardModifier
CONTROL = Modifier.ControlModifier


def keys(window, *strokes):
    """Each stroke is text, a key, or a key with its modifier."""
    for stroke in strokes:
        if isinstance(stroke, str):
            QTest.keyClicks(window.focusWidget(), stroke)
        else:
            QTest.keyClick(window.focusWidget(), *(stroke if isinstance(stroke, tuple) else (stroke,)))
        settle()


def focused(window):
    widget = window.focusWidget()
    assert widget.isVisible() and widget.isEnabled()
    return widget.accessibleName() or widget.text()


def saved(window, question, expert="e0", round=1):
    return read_study(window.session.project.path).answer(question, expert, round)


@pytest.fixture
def turn(window, opened):
    """Expert Alder's turn, on the first question of an unanswered study."""
    opened(small_study(answered=False))
    keys(window, Key.Key_F5, Key.Key_Return)
    return window.guest


def test_a_rare_failure_from_an_empty_project(window, tmp_path):
    assert focused(window) == "New project…"
    window.show_project(ProjectFile.create(tmp_path / "pump.elicit"))
    settle()
    keys(window, Key.Key_Return, "Pump")
    for field, stroke in (("Wording", "Will it fail?"), ("Kind", Key.Key_Down)):
        assert any(keys(window, Key.Key_Tab) or focused(window) == field for _ in range(2))
        keys(window, stroke)
    keys(window, (Key.Key_4, CONTROL))
    assert focused(window) == "Add an expert"
    keys(window, Key.Key_Return, "1 in 50000", (Key.Key_R, CONTROL), "Fleet data", (Key.Key_Return, CONTROL))
    study = read_study(tmp_path / "pump.elicit")
    (question,), (answer,) = study.questions, study.answers
    assert (question.name, question.wording) == ("Pump", "Will it fail?")
    assert (answer.response.probability, answer.rationale) == (2e-5, "Fleet data")
    assert status(question, answer) is Status.ACCEPTED


def test_tab_follows_the_page_and_a_new_question_starts_at_its_field(window, opened):
    opened(small_study(answered=False))
    order = [focused(window)]
    while order[-1] != "Decline" and len(order) < 12:
        keys(window, Key.Key_Tab)
        order.append(focused(window))
    assert (order[0], order[4], order[-2:]) == (
        "Lowest plausible",
        "Highest plausible",
        ["Rationale", "Decline"],
    )
    keys(window, Key.Key_Backtab, "Too early", (Key.Key_Down, Modifier.AltModifier))
    assert focused(window) == "Chance"
    assert (saved(window, "dose").rationale, saved(window, "flood")) == ("Too early", None)


def test_a_whole_turn_ends_on_the_grid_with_the_next_expert_in_hand(window, turn):
    for value in ("0,25", "90", "30", "20", "50"):
        keys(window, value, Key.Key_Return)
    keys(window, (Key.Key_Return, CONTROL))
    assert focused(window) == "Next question"
    keys(window, Key.Key_Return, "1 in 50000", (Key.Key_Return, CONTROL), Key.Key_Return)
    assert [row[2] for row in turn.deck.currentWidget().table.rows] == [
        "About 30 mg, and 50% sure of 20 mg to 50 mg; plausibly 0.25 mg to 90 mg",
        "1 in 50,000",
    ]
    keys(window, Key.Key_Return, Key.Key_Tab, Key.Key_Return)
    assert (window.guest, window.session.expert.id, focused(window)) == (None, "e1", "Hand over")
    assert "2 of 6 done" in visible_text(window) and "implies" not in visible_text(window)


def test_a_refused_value_holds_the_page_until_it_is_corrected_or_taken_back(window, turn):
    keys(window, "5", Key.Key_Return, "9o", (Key.Key_PageDown, CONTROL))
    assert "First correct" in visible_text(turn) and focused(window) == "Highest plausible"
    keys(window, Key.Key_Escape, (Key.Key_PageDown, CONTROL))
    assert "Question 2 of 2" in visible_text(turn)
    assert saved(window, "dose").response.plausible_lower == 5


def test_an_expert_who_gives_up_on_a_refused_value_can_decline_and_go_on(window, turn):
    keys(window, "no idea", Key.Key_Return)
    click_text(turn, "Decline")
    keys(window, Key.Key_Return)
    assert saved(window, "dose").declined and "Question 2 of 2" in visible_text(turn)


def test_a_click_on_the_waiting_accept_button_accepts_the_typing(window, turn):
    keys(window, (Key.Key_PageDown, CONTROL), "20%")
    accept = turn.deck.currentWidget().editor.footer.accept
    spot = accept.mapTo(window, accept.rect().center())
    QTest.mouseClick(window.windowHandle(), LEFT, pos=spot)
    assert saved(window, "flood").response.probability == 0.2
    QTest.mouseClick(window.windowHandle(), LEFT, pos=spot)  # As in a double click.
    assert saved(window, "flood").accepted is not None


def test_a_double_click_that_turns_the_page_does_not_answer_on_the_next(window, opened):
    editor = opened(small_study()).editor
    window.session.select(question="flood")
    settle()
    scale = editor.panel.line.markers
    spot = QPointF(scale.point_at(0.9))
    for expected in (0.2, 0.9):  # The second time, the first half was on the scale too.
        kind = QEvent.Type.MouseButtonDblClick
        QApplication.sendEvent(scale, QMouseEvent(kind, spot, spot, LEFT, LEFT, Modifier.NoModifier))
        release(scale, spot)
        assert saved(window, "flood").response.probability == pytest.approx(expected, abs=0.01)


def test_a_second_click_opens_no_second_round(window, opened):
    opened(small_study(), "Set up")
    page = window.workspace.turn_to("Rounds and progress")
    click(page.next)
    click(page.next)
    assert window.session.study.last_round == 2 and "Nobody has answered in round 2" in visible_text(window)


def test_undo_says_what_changed_out_of_sight(window, opened):
    opened(small_study())
    window.session.apply(rounds.reveal(window.session.study, 1))
    window.menus.actions["Undo"].trigger()
    assert "Undone: Reveal round 1." in visible_text(window)
    keys(window, (Key.Key_R, CONTROL), "Why")
    window.menus.actions["Undo"].trigger()
    assert saved(window, "dose").rationale == "" and "Undone: Explain" not in visible_text(window)


def test_return_in_a_dialog_presses_the_button_that_has_the_focus(window, opened):
    opened(small_study())
    dialog = PinDialog(window, window.session)
    dialog.show()
    dialog.activateWindow()
    settle()
    keys(dialog, "2468", Key.Key_Return, "2468", Key.Key_Tab)
    assert focused(dialog) == "Cancel"
    keys(dialog, Key.Key_Return)
    assert not dialog.isVisible() and not window.session.study.settings.pin


def test_evidence_images_take_their_full_height(window, opened, tmp_path):
    editor = opened(small_study()).editor
    QImage(1560, 600, QImage.Format.Format_Mono).save(str(tmp_path / "chart.png"))
    session = window.session
    session.apply(editing.add_image(session.study, session.question, (tmp_path / "chart.png").read_bytes()))
    settle()
    click_text(editor, "Enlarge")
    dialog = editor.findChild(QDialog)
    assert [one.size().toTuple() for one in dialog.findChildren(QLabel) if one.pixmap()] == [(780, 300)]
    click_text(dialog, "Close")
    assert focused(window) == "Lowest plausible"


def test_the_manual_is_searched_and_its_links_reach_their_headings(window):
    for _ in range(2):
        window.menus.actions["Manual"].trigger()
    (manual,) = window.findChildren(Manual)
    settle()
    manual.search.setText("SALTED hash")
    assert manual.page.textCursor().selectedText() == "salted hash"
    assert manual.contents.isRowHidden(0) and manual.contents.currentItem().text() == "Running a panel"
    manual.page.anchorClicked.emit("panels.md#merging")
    top = manual.page.cursorForPosition(QPointF(40, 20).toPoint())
    assert top.block().text() == "Merging" and not manual.contents.isRowHidden(0)
