"""The record and its people, as the facilitator meets them in the window."""

from PySide6.QtCore import QDate
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from elicitor_gui.cli.main import main
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing
from elicitor_gui.study.judging import answering
from elicitor_gui.study.privacy.sharing import shared
from elicitor_gui.study.workshop.progress_grid import ProgressGrid
from tests.reference import DATA
from tests.studies import small_study
from tests.ui.user_actions import choose, click, click_text, settle, type_in, visible_text


def command(window, name):
    window.menus.actions[name].trigger()
    settle()


def with_words(window, tmp_path):
    path = tmp_path / "words.elicit"
    assert main(["import", str(DATA / "privacy" / "names_that_are_words.csv"), "--into", str(path)]) == 0
    window.show_project(ProjectFile.open(path))
    return path


def test_rewording_an_answered_question_asks_whether_the_meaning_changed(opened, window):
    study = small_study()
    accepted = answering.accept(study.answer("dose", "e0", 1), study.questions[0])
    page, session = opened(study.after(study.edit("", [accepted])), "Questions"), window.session
    assert "Did the meaning change?" not in visible_text(page)
    type_in(page.wording, "What total dose is needed?")
    page.wording.send()
    assert "Did the meaning change? Experts answered “What dose is needed?”" in visible_text(page)
    session.select(question="flood")
    assert "The answers to “Dose” do not count until you say" in visible_text(window)
    session.select(question="dose")
    settle()
    click_text(page, "Same meaning")
    held = read_study(session.project.path).answer("dose", "e0", 1)
    assert held.accepted and held.basis == session.question.basis and not page.review.text.isVisible()
    session.undo()
    click_text(page, "The meaning changed")
    assert "3 answers will not count" in visible_text(page) and page.review.confirm.isVisible()


def test_removing_someone_who_answered_offers_withdrawal(opened, window, dialogs):
    def withdraw(dialog):
        assert not dialog.record.isEnabled()
        dialog.date.setDate(QDate(2026, 3, 2))
        QTest.keyClicks(dialog.reason, "Moved abroad")
        choose(dialog.answers, False)
        click(dialog.record)

    page, session = opened(small_study(), "Experts"), window.session
    session.select(expert="e2")
    dialogs.expect(withdraw)
    click_text(page, "Remove")
    study = read_study(session.project.path)
    assert (study.roster[2].withdrawal.reason, len(study.experts), len(study.answers)) == (
        "Moved abroad",
        2,
        4,
    )
    assert page.table.rows[2][-1] == "Withdrew" and "2026-03-02, answers left out" in visible_text(page)
    window.hand_over()
    assert window.guest is None and "has withdrawn" in visible_text(window)
    for tab in ("Elicit", "Pools", "Score", "Priors", "Results", "Train", "Rounds and progress", "Experts"):
        window.workspace.turn_to(tab)
        settle()
    dialogs.expect_button("They have not withdrawn")
    click(page.withdrawal)
    assert len(session.study.answers) == 6
    dialogs.expect_button("Entered by mistake: remove")
    click_text(page, "Remove")
    assert len(session.study.roster) == 2


def test_code_names_in_the_order_of_entry_are_offered_a_reshuffle(opened, window):
    page, session = opened(small_study(), "Experts"), window.session
    assert "follow the order of entry" in visible_text(page)
    click(page.reshuffle)
    assert "follow the order of entry" not in visible_text(page)
    assert not {row[0] for row in page.table.rows} & {"Expert Alder", "Expert Birch", "Expert Cedar"}
    session.undo()
    assert page.table.rows[0][:2] == ("Expert Alder", "Panellist 1")


def test_what_the_room_sees_is_in_the_order_of_the_code_names(opened, window, qtbot):
    study = small_study()
    tab = opened(study.after(editing.move(study, study.roster, study.roster[2], 0)), "Pools")
    qtbot.waitUntil(lambda: tab.board.prepared is not None)
    codes = ["Expert Alder", "Expert Birch", "Expert Cedar"]
    assert [line.label for line in tab.board.scene().experts] == codes
    grid = ProgressGrid()
    grid.follow(window.session.study, 1)
    assert [one.code for one in grid.experts] == codes
    picker = window.workspace.expert
    picker.showPopup()
    assert picker.itemText(0) == "Expert Cedar (Panellist 3)"
    picker.hidePopup()
    assert picker.itemText(0) == "Expert Cedar"


def test_erasing_shows_each_doubtful_match(window, dialogs, qtbot, tmp_path):
    def erase(dialog):
        choose(dialog.expert, window.session.study.roster[0].id)
        qtbot.waitUntil(dialog.sure.isEnabled)
        assert [row[0] for row in dialog.list.table.rows] == ["Rice", "Will"]
        assert dialog.list.table.rows[0][1].startswith("«Rice» is sown in May")
        click_text(dialog, "Erase it")
        click_text(dialog, "Keep it")
        click(dialog.sure)
        click(dialog.erase)

    path = with_words(window, tmp_path)
    dialogs.expect(erase)
    command(window, "Erase This Expert")
    qtbot.waitUntil(lambda: "is erased" in visible_text(window))
    assert "[erased] is sown in May, and it may fail. Will prices rise?" in [
        one.rationale for one in read_study(path).answers
    ]


def test_the_same_review_is_offered_before_sharing_and_remembered(window, dialogs, qtbot, tmp_path):
    def review(dialog):
        qtbot.waitUntil(lambda: len(dialog.list.table.rows) == 4)
        click_text(dialog, "Select all of this word")
        click_text(dialog, "Not a name")
        click(dialog.keep)

    def export(dialog):
        qtbot.waitUntil(lambda: "masked in 4 places" in visible_text(dialog))
        click(dialog.sharing.review)
        qtbot.waitUntil(lambda: "masked in 2 places" in visible_text(dialog))
        click(dialog.copy_button)

    path = with_words(window, tmp_path)
    dialogs.expect(export)
    dialogs.expect(review)
    command(window, "Export")
    qtbot.waitUntil(lambda: "Copied." in visible_text(window))
    said = "[name] is sown in May, and it may fail. [name] prices rise?"
    assert said in QApplication.clipboard().text()
    assert said in [one.rationale for one in shared(read_study(path)).answers]


def test_each_finding_leads_to_its_place_before_the_report_is_written(opened, window, dialogs, qtbot):
    def follow(words, child=None):
        def act(dialog):
            findings = getattr(dialog, "findings", None) or dialog.list
            qtbot.waitUntil(findings.go.isEnabled)
            items = map(findings.tree.topLevelItem, range(findings.tree.topLevelItemCount()))
            item = next(one for one in items if one.text(0).startswith(words))
            findings.tree.setCurrentItem(item if child is None else item.child(child))
            click(findings.go)

        dialogs.expect(act)

    study = small_study()
    opened(study.after(study.edit("", remove=[study.answer("flood", "e1", 1)])), "Results")
    session, workspace = window.session, window.workspace
    follow("No answer: Flood")
    command(window, "Write the Report")
    assert (workspace.tab_name, session.question.id, session.expert.id) == ("Elicit", "flood", "e1")
    follow("No final prior chosen", child=0)
    command(window, "Check the Study")
    assert (workspace.tab_name, session.question.id) == ("Priors", "dose")
    follow("No purpose")
    command(window, "Check the Study")
    assert "Purpose" in visible_text(window)


def test_an_expert_who_takes_back_their_consent_in_a_turn_no_longer_counts(opened, window):
    study = small_study()
    opened(study.after(study.edit("", [study.settings.but(consent="May we publish?")])))
    window.hand_over()
    welcome = window.guest.deck.currentWidget()
    for counted in (3, 2, 3):
        click(welcome.agree)
        assert len(read_study(window.session.project.path).experts) == counted
        assert welcome.begin.isEnabled() == (counted == 3)
