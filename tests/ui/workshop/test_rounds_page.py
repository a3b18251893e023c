from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from elicitor_gui.exchange.reading import read
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.records.round import Discussion
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.agenda import agenda
from elicitor_gui.study.workshop.answer_files import questionnaire
from elicitor_gui.study.workshop.movement import Move, Movement
from elicitor_gui.study.workshop.pin import hash_matches
from elicitor_gui.study.workshop.progress_grid import ProgressGrid
from tests.joint_studies import joint_study
from tests.planted import NAMES, TRUTH, VALUES, WORDS, found, planted_project
from tests.studies import answer, generated_study, small_study
from tests.ui.user_actions import choose, click, click_text, settle, type_in, visible_text

PAGE = "Rounds and progress"


@pytest.fixture
def planted(window, tmp_path):
    (tmp_path / "project").mkdir()
    window.show_project(planted_project(tmp_path / "project" / "study.elicit"))
    return window.session.project


def command(window, name):
    window.menus.actions[name].trigger()
    settle()


def marks(grid):
    return [
        [grid.mark(row, column) for column in range(len(grid.experts))] for row in range(len(grid.topics))
    ]


def test_the_grid_follows_edits_and_opens_an_answer(window, opened, qtbot):
    view = opened(small_study(), PAGE).grid
    session = window.session
    dose, flood = session.study.questions
    changed = [answer(dose, "e1", (1, None, 3)), answer(flood, "e2", None, declined=True)]
    session.apply(session.study.edit("Change", changed, remove=[session.study.answer("flood", "e0", 1)]))
    qtbot.waitUntil(lambda: view.total.text() == "4 of 6 done")
    assert marks(view.model.grid) == [
        ["answered", "draft", "answered"],
        ["not asked", "answered", "declined"],
    ]
    assert view.model.headerData(2, Qt.Orientation.Horizontal) == "Cedar\n2/2"
    session.apply(editing.remove(session.study, session.study.experts[0]))
    qtbot.waitUntil(lambda: view.total.text() == "3 of 4 done")
    view.table.setCurrentIndex(view.model.index(1, 1))
    QTest.keyClick(view.table, Qt.Key.Key_Return)
    assert (window.workspace.tab_name, session.question.id, session.expert.id) == ("Elicit", "flood", "e2")


def test_an_edit_costs_the_grid_only_its_own_row():
    study, grid = generated_study(5, 10), ProgressGrid()
    grid.follow(study, 1)
    assert grid.work(60) and grid.finished_by_expert() == [10] * 5
    grid.follow(study.after(study.edit("Remove", remove=[study.answer("q3", "e0", 1)])), 1)
    assert grid.finished_by_expert() == [9] * 5
    assert grid.work(60) and grid.finished_by_expert() == [9, 10, 10, 10, 10]


def test_a_round_is_locked_revealed_discussed_and_followed(window, planted, qtbot):
    page = window.workspace.turn_to(PAGE)
    settle()
    qtbot.waitUntil(lambda: "1 of 6 done; 1 answer moved" in visible_text(page))
    click_text(page, "Lock")
    assert planted.study.is_locked(2) and not page.export.isEnabled()
    room = window.workspace.turn_to("Room")
    room.turn_to("Answers")
    assert "Round 2 is still private" in visible_text(room) and room.room.slide.scene is None

    click_text(room, "Reveal the round")
    assert "1 moved and 2 left an earlier answer standing." in room.stage.caption.text()
    assert [line.key for line in room.room.slide.scene.earlier] == ["Expert Birch"]
    click(room.next)
    text = room.stage.text.toPlainText()
    assert "Still about 41.4 mg, and less sure" in text and "birch-rationale" in text
    assert found([*NAMES, "Panellist", TRUTH], text, visible_text(room)) == []
    type_in(room.notes, "Agreed on the range")
    assert read_study(planted.path).get(Discussion, "dose/2").notes == "Agreed on the range"
    window.session.select(question="flood")
    assert room.notes.text() == ""

    click_text(room, "Open round 3")
    assert page.isVisible() and page.title.text() == "Round 3"
    window.session.undo()
    assert page.title.text() == "Round 2"


def test_an_empty_study_says_what_to_do(opened):
    assert "Add a question" in visible_text(opened(Study(), PAGE))


def export(window, dialogs, qtbot, folder, prepare):
    def act(dialog):
        click(dialog.kind.buttons["elicit"])
        prepare(dialog)
        click(dialog.go)
        qtbot.waitUntil(lambda: not dialog.isVisible())

    dialogs.expect(act)
    dialogs.expect_files(folder)
    command(window, "Send the Questions")


def test_answer_files_go_out_and_come_back(window, planted, dialogs, qtbot, tmp_path, home):
    folder, backups = tmp_path / "out", set(home.rglob("*.elicit"))
    folder.mkdir()
    export(
        window,
        dialogs,
        qtbot,
        folder,
        lambda dialog: dialog.experts.item(1).setCheckState(Qt.CheckState.Unchecked),
    )
    paths = sorted(folder.iterdir())
    assert [path.stem for path in paths] == [
        f"Small study - round 2 - Expert {tree}" for tree in ("Alder", "Cedar")
    ]
    assert set(home.rglob("*.elicit")) == backups
    for path in paths:
        file = ProjectFile.open(path)
        file.apply(
            file.study.edit("Answer", [answer(file.study.questions[1], file.study.experts[0].id, 0.9, 2)])
        )

    export(window, dialogs, qtbot, folder, lambda dialog: None)

    assert len(list(folder.iterdir())) == 5
    merged = merge(planted.study, read([folder], read_project=read_study).studies)
    assert not merged.conflicts and merged.summary == "Adds 2 answers."


def test_forms_can_be_named_after_their_experts(window, planted, dialogs, qtbot, tmp_path):
    def prepare(dialog):
        click_text(dialog, "Spreadsheet forms")
        click(dialog.named)

    export(window, dialogs, qtbot, tmp_path, prepare)
    assert (tmp_path / "Small study - round 2 - Zorblat Quenthick.xlsx").read_bytes().startswith(b"PK")


def test_setting_and_removing_the_pin(window, opened, dialogs):
    def set_it(dialog):
        QTest.keyClicks(dialog.first, "1357")
        QTest.keyClicks(dialog.second, "135\r")
        assert dialog.problem.text() == "The two do not match."
        QTest.keyClicks(dialog.first, "1357")
        QTest.keyClicks(dialog.second, "1357\r")

    opened(small_study())
    dialogs.expect(set_it)
    command(window, "Set the PIN")
    assert hash_matches(window.session.study.settings.pin, "1357") and not hash_matches(
        window.session.study.settings.pin, ""
    )
    dialogs.expect_button("Remove the PIN")
    command(window, "Set the PIN")
    assert window.session.study.settings.pin == ""


def test_erasing_from_the_window(window, planted, dialogs, qtbot, tmp_path, home):
    def erase(dialog):
        assert list(dialog.expert.options.values())[-1].endswith(" (Ombrix Tallowend), removed")
        choose(dialog.expert, "e1")
        qtbot.waitUntil(dialog.sure.isEnabled)
        assert not dialog.erase.isEnabled()
        click(dialog.sure)
        click(dialog.erase)

    write_answer_file(tmp_path / "birch.elicit", questionnaire(planted.study, planted.study.experts[1], 2))
    ProjectFile.open(tmp_path / "birch.elicit")
    dialogs.expect_button("Cancel")
    command(window, "Erase This Expert")
    assert not window.task.busy
    dialogs.expect(erase)
    command(window, "Erase This Expert")
    qtbot.waitUntil(lambda: "is erased" in visible_text(window))
    files = [path.read_bytes() for path in (planted.path, *home.rglob("*")) if path.is_file()]
    assert found([*NAMES, *WORDS, *VALUES], *files) == []
    assert list(window.workspace.expert.options) == ["e0", "e2"]


def test_the_anonymised_copy_from_the_window(window, planted, dialogs, qtbot, tmp_path):
    dialogs.expect_button("Save…")
    dialogs.expect_files(tmp_path / "copy.elicit")
    command(window, "Save an Anonymised Copy")
    qtbot.waitUntil(lambda: "code names only" in visible_text(window))
    assert found([*NAMES, "Expert Birch"], (tmp_path / "copy.elicit").read_bytes()) == ["Expert Birch"]


def test_every_kind_of_question_can_be_revealed_and_asked_again(window, opened, qtbot):
    page, session = opened(joint_study(), PAGE), window.session
    click_text(page, "Reveal")
    room = window.workspace.turn_to("Room")
    for question in (one for one in session.study.questions if one.traits.asked):
        session.select(question=question.id)
        room.turn_to("Answers")
        assert room.stage.stack.isVisible() == bool(session.study.answers_to(question.id))
    click_text(room, "Open round 2")
    command(window, "Hand Over to the Expert")
    click_text(window.guest, "Start the questions")
    while window.guest.page == "Question":
        asking = window.guest.deck.currentWidget()
        if asking.page.earlier.isVisible():
            click(asking.page.keep)
        click(asking.next)
    counts = Counter(Move.of(topic, session.expert.id, 2).movement for topic in agenda(session.study))
    assert counts[Movement.STAYED] > 3 and not counts[Movement.CARRIED] + counts[Movement.MOVED]
