"""A turn that holds every sort of topic, as the expert sees it."""

import pytest

from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.agenda import agenda
from tests.joint_studies import joint_study, normal, ordered_study, put
from tests.pseudo_language import all_in_pseudo, untranslated
from tests.studies import answer
from tests.ui.user_actions import click, click_text, settle, type_in, visible_text


def hand_over(window):
    window.menus.actions["Hand Over to the Expert"].trigger()
    settle()
    return window.guest


def wait(qtbot, editor):
    qtbot.waitUntil(lambda: not (hasattr(editor, "task") and editor.task.busy), timeout=20_000)
    settle()


def turn_to(mode, id, qtbot):
    mode.session.select_topic(next(one for one in agenda(mode.session.study) if one.id == id))
    mode.turn_to("Question")
    wait(qtbot, editor := mode.deck.currentWidget().editor)
    return editor


def states(window, *ids):
    return [one.status_of("e0", 1) for one in agenda(window.session.study) if one.id in ids]


def test_an_expert_judges_a_pair_and_its_result_and_takes_it_back(window, opened, qtbot):
    opened(joint_study())
    mode = hand_over(window)
    click(turn_to(mode, "net", qtbot).footer.accept)
    assert "Formula" not in visible_text(mode) and states(window, "net") == [Status.ACCEPTED]
    type_in(turn_to(mode, "a/b", qtbot).chance.field, "20%")
    assert states(window, "a/b", "net") == [Status.ANSWERED, Status.REVIEW]
    mode.turn_to("Review")
    assert "2 questions still to do" in visible_text(mode)
    click_text(mode, "Undo")
    assert mode.deck.currentWidget().editor.chance.value == pytest.approx(2 / 3)
    assert states(window, "net") == [Status.ACCEPTED]


def test_the_review_names_a_broken_order(window, opened):
    opened(put(study := ordered_study(), answer(study.questions_by_name["B"], "e0", normal(90, 16))))
    (mode := hand_over(window)).turn_to("Review")
    assert "Move the high end of “B” down" in visible_text(mode)


def test_the_grid_and_results_open_a_pair_on_its_page(window, opened, qtbot):
    grid = opened(joint_study(), "Rounds and progress").grid
    row = [one.id for one in grid.model.grid.topics].index("a/b")
    grid.table.activated.emit(grid.model.index(row, 0))
    assert "that “Outflow rate” is above its middle value of 60" in visible_text(window)
    tab = window.workspace.turn_to("Results")
    tab.table.go_to(next(one for one in tab.table.records.listing if one.topic.id == "a/b"))
    qtbot.waitUntil(lambda: not tab.busy, timeout=20_000)
    assert "Inflow and Outflow rate – Expert Alder" in visible_text(tab)
    click_text(tab, "Open in Elicit")
    assert "that “Outflow rate” is above its middle value of 60" in visible_text(window)


def test_nothing_in_a_turn_escapes_the_catalogue(window, opened, qtbot):
    study = joint_study()
    study = put(
        study.after(rounds.open_next(study)), answer(study.questions[0], "e0", normal(90, 5), round=2)
    )
    opened(study)
    left = set()
    with all_in_pseudo():
        mode = hand_over(window)
        for name in ("Welcome", "Practice", "Review", "Leave"):
            mode.turn_to(name)
            settle()
            left |= {*untranslated(mode, study)}
        for topic in agenda(study):
            editor = turn_to(mode, topic.id, qtbot)
            if (page := mode.deck.currentWidget().page).earlier.isVisible() and page.keep.isEnabled():
                click(page.keep)
            if editor.footer.accept.isEnabled():
                click(editor.footer.accept)
            wait(qtbot, editor)
            left |= {*untranslated(mode, study, allowed=["Ctrl+Return"])}
    assert left == set()
