"""Tabs and pages, the overview, notices, and starting from another project."""

import threading

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.study import Study
from elicitor_gui.ui.tabs import HOMES, TABS
from elicitor_gui.ui.view import PagedTab
from tests.studies import answer, small_study
from tests.ui.user_actions import click, click_text, settle, type_in, visible_text


def place(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def test_every_page_is_reached_by_its_name_under_one_row_of_pages(opened, window):
    opened(small_study())
    assert len(HOMES) == sum(1 + len(tab.pages) for tab in TABS.values())
    for home, tab in TABS.items():
        for name in tab.pages or [home]:
            window.session.sent_to.emit(name)
            settle()
            assert (window.workspace.tab_name, window.workspace.page_name) == (home, name)
            assert sum(one.isVisible() for one in window.findChildren(PagedTab)) == bool(tab.pages)


def test_the_overview_leads_from_an_empty_project_to_sending(opened, window, qtbot, dialogs):
    def do_next(title):
        page = window.workspace.turn_to("Overview")
        qtbot.waitUntil(lambda: not page.busy)
        assert page.next.text() == f"Next: {title}"
        click(page.buttons[0])
        return window.workspace.turn_to(window.workspace.page_name)

    opened(None, "Overview")
    do_next("write the questions")
    assert window.workspace.page_name == "Questions"
    session = window.session
    session.apply(session.study.edit("Word it", [session.question.but(wording="How much?", lower=0)]))
    click_text(do_next("add the experts"), "Add an expert")
    dialogs.expect(lambda dialog: dialog.reject())
    do_next("collect the answers")
    click(window.workspace.turn_to("Overview").buttons[2])
    assert window.workspace.page_name == "Answer"


def test_the_overview_judges_no_answer_on_the_gui_thread_and_tells_of_no_value(
    window, qtbot, tmp_path, monkeypatch
):
    study, threads, status = small_study(), set(), QuestionTopic._status
    dose = study.questions[0].but(truth=7357)
    study = study.after(study.edit("Plant", [dose, answer(dose, "e0", (8641, 8642, 8643))]))
    project = ProjectFile.create(tmp_path / "study.elicit", Study.of(study.records(), study.names))
    monkeypatch.setattr(
        QuestionTopic,
        "_status",
        lambda *given: threads.add(threading.current_thread().name) or status(*given),
    )
    window.show_project(project)
    page = window.workspace.deck.currentWidget()
    qtbot.waitUntil(lambda: "doubtful" in page.gaps.text())
    assert threads == {"elicitor-task"}
    text = visible_text(window)
    assert "3 of 3 experts finished" in text
    assert not [secret for secret in ("7357", "864", "Panellist") if secret in text]


@pytest.mark.parametrize("notice", ["news", "problem", "window", "work", "failure"])
def test_a_notice_moves_nothing_and_leaves_the_top_row_clear(opened, window, qtbot, notice):
    editor, workspace, words = opened(small_study()).editor, window.workspace, "A long message. " * 30
    watched = workspace.tabs, workspace.expert, workspace.questions, editor.footer.accept
    before, release = [place(one) for one in watched], threading.Event()

    def fail():
        window.session.project.path.unlink()
        window.session.apply(
            window.session.study.edit("Edit", [window.session.study.settings.but(title="T")])
        )

    act, shown = {
        "news": (lambda: window.session.tell(words), workspace.notices.news),
        "problem": (lambda: window.session.complain(words), workspace.notices.message),
        "window": (lambda: window.complain(words), window.banner),
        "work": (lambda: window.task.run("Saving", lambda _: release.wait(5), bool), window.task),
        "failure": (fail, workspace.notices.failure),
    }[notice]
    act()
    qtbot.waitUntil(shown.isVisible)
    settle()
    release.set()
    assert [place(one) for one in watched] == before
    assert not any(place(shown).intersects(place(one)) for one in (*watched[:2], watched[3]))
    assert place(window).contains(place(shown))
    for part in shown.findChildren(QWidget):
        assert not part.isVisible() or part.height() >= max(part.heightForWidth(part.width()), 6)
    assert shown.isAncestorOf(window.childAt(window.mapFromGlobal(place(shown).center()))) or notice == "work"


@pytest.mark.parametrize("alone", [False, True])
def test_undo_takes_back_a_refused_value_with_its_error(opened, window, alone):
    editor = opened(small_study()).editor
    if alone:
        window.hand_over()
        window.guest.turn_to("Question")
        settle()
        (editor,) = [one for one in window.guest.findChildren(type(editor)) if one.isVisible()]
    changed, refused = editor.panel.fields[2], editor.panel.fields[1]
    type_in(changed, "35")
    type_in(refused, "twenty-odd")
    assert refused.problem
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert (changed.text(), refused.text(), refused.problem) == ("30", "20", "")
    assert not refused.note.isVisible()


def test_a_new_project_like_another_has_its_questions_and_none_of_its_people(
    window, dialogs, qtbot, tmp_path
):
    ProjectFile.create(tmp_path / "last year.elicit", small_study())
    dialogs.expect_files(tmp_path / "last year.elicit")
    dialogs.expect_files(tmp_path / "this year.elicit")
    click(window.start.like)
    qtbot.waitUntil(lambda: window.session is not None)
    study = window.session.study
    assert [one.name for one in study.questions] == ["Dose", "Flood"]
    assert not study.roster and b"Panellist" not in (tmp_path / "this year.elicit").read_bytes()


def test_no_project_is_made_like_a_file_that_is_not_one(window, dialogs, qtbot, tmp_path):
    dialogs.expect_files(__file__)
    dialogs.expect_files(tmp_path / "new.elicit")
    window.menus.actions["New Project Like"].trigger()
    qtbot.waitUntil(window.banner.isVisible)
    assert "is not an Elicitor project" in visible_text(window) and not (tmp_path / "new.elicit").exists()


def test_a_refusal_goes_with_the_next_edit(opened, window):
    session, shown = opened(small_study(), "Questions").session, window.workspace.notices.message
    session.complain("Round 1 is locked.")
    session.select("flood")
    settle()
    assert shown.isVisible()
    session.apply(session.study.edit("Edit", [session.study.settings.but(title="T")]))
    settle()
    assert not shown.isVisible()
