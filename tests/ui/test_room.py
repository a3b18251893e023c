import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontInfo
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from elicitor_gui.exchange.formats import render
from elicitor_gui.plots.saving import picture
from elicitor_gui.store.log import read_study
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.records.decision import SignOff
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.agenda import agenda
from elicitor_gui.study.workshop.steps import Hold, RoomStep
from tests.count_studies import count_study
from tests.joint_studies import joint_study
from tests.studies import answer, generated_study, small_study
from tests.ui.user_actions import choose, click, click_text, settle, visible_text

Key = Qt.Key


def revealed(study, *records):
    study = study.of([*study.records(), *records], study.names)
    return study.after(rounds.reveal(study, 1))


def projected(page):
    click(page.project)
    page.projector.showNormal()
    page.projector.resize(1366, 768)
    settle()
    return page.projector


def seen_on(projector):
    settle()
    stage = projector.stage
    figure = picture(stage.stack.currentWidget(), ".svg").decode() if stage.stack.isVisible() else ""
    hidden = [one.toolTip() + one.windowTitle() for one in projector.findChildren(QWidget)]
    return "\n".join([visible_text(projector), stage.text.toPlainText(), figure, *hidden])


def test_a_clicker_reveals_nothing_and_shows_no_pool_before_the_group_has_spoken(opened):
    page = opened(small_study(), "Room")
    session, projector = page.session, projected(page)
    for _ in range(8):
        QTest.keyClick(projector, Key.Key_PageDown)
        assert "Expert" not in seen_on(projector)
    assert not session.study.is_locked(1)
    session.select("dose")
    session.apply(rounds.reveal(session.study, 1))
    walked = []
    for key in (Key.Key_Right, Key.Key_Space, Key.Key_PageDown, Key.Key_Down, Key.Key_Return):
        QTest.keyClick(projector, key)
        walked.append((session.question.id, page.room.step))
        assert "Linear" not in seen_on(projector)
        assert all(name.startswith("Expert ") for name in page.consensus.editor.references)
    assert walked == [*(("dose", step) for step in list(RoomStep)[1:5]), ("flood", RoomStep.QUESTION)]
    QTest.keyClick(projector, Key.Key_PageUp)
    session.apply(session.study.edit("Agree", [answer(session.question, GROUP, (20, 30, 40))]))
    page.turn_to("Pools")
    assert "Linear pool" in seen_on(projector)
    session.undo()
    page.turn_to("Pools")
    assert "Linear" not in seen_on(projector)


def test_a_study_that_seeks_no_consensus_has_its_pools_after_the_reasons(opened):
    page = opened(revealed(small_study()), "Room")
    page.session.select("flood")
    click(page.seeks)
    for _ in range(3):
        QTest.keyClick(page.window().focusWidget(), Key.Key_Space)
    assert page.room.step is RoomStep.POOLS
    assert page.room.slide.scene.numbers.rows["linear"] == ["21.7%"]


def test_a_consensus_that_later_answers_overtook_does_not_free_the_pools(opened):
    study = small_study()
    dose = study.questions[0]
    page = opened(revealed(study, answer(dose, GROUP, (20, 30, 40))), "Room")
    session = page.session
    click(page.next_round)
    session.apply(session.study.edit("Revise", [answer(dose, "e0", (1, 2, 3), round=2)]))
    session.apply(rounds.reveal(session.study, 2))
    session.sent_to.emit("Room")
    page.turn_to("Pools")
    assert page.room.hold is Hold.UNSPOKEN


def test_one_question_can_be_shown_while_the_round_stays_open(opened):
    page = opened(small_study(), "Room")
    click(page.next)
    click_text(page, "Show this question only")
    assert len(page.room.slide.scene.experts) == 3 and not page.session.study.is_locked(1)
    page.session.select("flood")
    click(page.next)
    assert page.room.hold is Hold.PRIVATE


def test_the_numbers_are_the_experts_own_and_can_be_sorted(opened):
    study = small_study()
    page = opened(revealed(study, study.questions[0].but(reference=90, reference_name="toxic")), "Room")
    projector = projected(page)
    click(page.next)
    scene = page.room.slide.scene
    assert scene.numbers.header == ["25%", "Median", "75%"]
    assert scene.numbers.rows["Expert Birch"] == ["25", "40", "55"]
    assert [line.label[7:] for line in scene.experts] == ["Alder", "Birch", "Cedar"]
    assert ">55<" in seen_on(projector) and "toxic" in seen_on(projector)
    figure = projector.stage.stack.currentWidget()
    assert figure.small_font().pixelSize() * figure.transform().m11() >= 22
    assert QFontInfo(projector.stage.wording.font()).pixelSize() >= 34
    QTest.keyClick(projector, Key.Key_S)
    assert [line.label[7:] for line in page.room.slide.scene.experts] == ["Cedar", "Alder", "Birch"]
    click(page.next)
    assert [one.lead[7:] for one in page.room.slide.passages] == ["Cedar", "Alder", "Birch"]


def test_rare_risks_read_as_frequencies_and_fill_the_scale(opened):
    study = small_study()
    chances = [answer(study.questions[1], f"e{at}", 1 / n) for at, n in enumerate((20_000, 5000, 100_000))]
    page = opened(revealed(study, *chances), "Room")
    page.session.select("flood")
    click(page.next)
    scene = page.room.slide.scene
    assert scene.numbers.rows["Expert Alder"] == ["1 in 20,000"]
    low, high = scene.scale.position([1e-5, 2e-4])
    assert 0 < low < 0.3 and 0.7 < high < 1


def test_an_uncertain_rare_risk_reads_as_it_was_given(opened):
    study = small_study(answered=False)
    risk = study.questions[0].but(unit="", upper=1, scale="log_odds")
    page = opened(revealed(study, risk, answer(risk, "e0", (1 / 90_000, 1 / 20_000, 1 / 7000))), "Room")
    click(page.next)
    scene = page.room.slide.scene
    assert scene.numbers.rows["Expert Alder"] == ["1 in 90,000", "1 in 20,000", "1 in 7000"]
    assert scene.scale.spacing == "log_odds" and scene.scale.high < 0.01


def test_concordances_are_revealed(opened):
    study = generated_study(3, 2, calibration=0)
    pairs = [
        Concordance(first="q0", second="q1", expert=f"e{at}", round=1, stated=p, rationale=f"reason {at}")
        for at, p in enumerate((0.6, 0.75, 0.3))
    ]
    page = opened(revealed(study, *pairs), "Room")
    choose(page.pair, "q1")
    click(page.next)
    assert list(page.room.slide.scene.numbers.rows.values()) == [["60%"], ["75%"], ["30%"]]
    click(page.next)
    assert "reason 1" in page.stage.text.toPlainText()


def test_next_walks_through_every_sort_of_topic(opened, qtbot):
    page = opened(revealed(joint_study()), "Room")
    click(page.seeks)
    topics, visited = agenda(page.session.study), []
    page.session.select_topic(topics[0])
    for _ in range(8 * len(topics)):
        qtbot.waitUntil(lambda: not page.room.task.busy, timeout=60_000)
        visited.append(page.session.topic.id)
        if page.room.step is RoomStep.POOLS and not page.room.hold and page.session.question.traits.asked:
            assert page.room.slide.scene.results
        click(page.next)
    assert list(dict.fromkeys(visited)) == [topic.id for topic in topics]


def test_next_shows_each_share_in_turn(opened):
    page = opened(revealed(joint_study()), "Room")
    land = next(one for one in page.session.study.questions if one.in_shares)
    page.session.select(land.id)
    for part in land.parts:
        click(page.next)
        assert page.room.slide.scene.title == part
    click(page.next)
    assert page.room.step is RoomStep.REASONS


def test_long_reasons_are_paged_before_the_next_step(opened):
    study = small_study()
    wordy = study.answer("dose", "e0", 1).but(rationale="Because. " * 400)
    page = opened(revealed(study, wordy), "Room")
    projector = projected(page)
    page.turn_to("Reasons")
    settle()
    bar, places = projector.stage.text.verticalScrollBar(), []
    while page.room.step is RoomStep.REASONS:
        places.append(bar.value() / bar.maximum())
        QTest.keyClick(projector, Key.Key_PageDown)
    assert places[0] == 0 and places[-1] == 1 and places == sorted(set(places))


def test_consensus_with_one_dissenter_takes_eight_clicks_on_one_page(opened):
    page = opened(revealed(generated_study(4, 1, calibration=0)), "Room")
    session, clicked = page.session, []

    def press(widget):
        assert page.isAncestorOf(widget)
        clicked.append(widget)
        click(widget)

    def type_here(text):
        QTest.keyClicks(page.window().focusWidget(), text)

    press(page.steps.buttons[RoomStep.CONSENSUS])
    for field, text in zip(page.consensus.editor.panel.fields, ("2", "10", "20", "45", "90"), strict=True):
        if not field.edit.hasFocus():
            press(field.edit)
            field.edit.setFocus()
        type_here(text)
    press(page.steps.buttons[RoomStep.SIGN_OFF])
    press(page.signing.rows["e1"].disagree)
    type_here("Too narrow")
    press(page.signing.finish)
    assert len(clicked) <= 8

    saved = read_study(session.project.path)
    prior, agreed = study_prior(saved, session.question), saved.answer("q0", GROUP, 1)
    assert prior.chosen and not prior.stale and agreed.accepted and agreed.response.values == (10, 20, 45)
    assert "Signed off by 3 of 4. Expert Birch dissents." in prior.how
    assert b"Expert Birch dissents" in render(saved, "csv").data
    assert saved.get(SignOff, "e1", "q0").dissent == "Too narrow"
    assert not page.signing.finish.isEnabled()
    session.apply(session.study.edit("Revise", [answer(session.question, GROUP, (10, 25, 45))]))
    assert "Signed off by 0 of 4" in page.signing.tally.text()
    click(page.signing.finish)
    assert "Signed off by 3 of 4" in page.signing.tally.text()
    assert study_prior(session.study, session.question).prior.median() == pytest.approx(25, rel=0.1)


def test_the_projector_shows_no_true_value_real_name_or_dissent(opened, window):
    study = small_study()
    named = dict.fromkeys(("wording", "evidence", "name", "reference_name"), "Does Panellist 2 need it?")
    dose = study.questions[0].but(truth=37.4219, reference=30, **named)
    secret = study.answer("dose", "e0", 1).but(rationale="As Panellist 3 says")
    page = opened(revealed(study, dose, secret, answer(dose, GROUP, (20, 30, 40))), "Room")
    page.turn_to("Sign-off")
    settle()
    click(page.signing.rows["e1"].disagree)
    QTest.keyClicks(page.signing.rows["e1"].reason.edit, "planted")
    projector = projected(page)
    for view in ("Intervals", "Density", "Cumulative"):
        choose(page.view, view)
        for step in RoomStep:
            page.turn_to(step)
            seen = seen_on(projector)
            assert "Does [name] need" in seen and ("Expert Cedar" in seen) == (step is not RoomStep.QUESTION)
            assert not [
                one for one in ("Panellist", "planted", "Cooke", "True value", "37.42") if one in seen
            ]
            assert ("Panellist" in visible_text(page)) == (step is RoomStep.SIGN_OFF)
    assert "Expert" not in visible_text(page.signing) and not window.workspace.expert.isVisible()
    for _ in range(2):
        click(page.signing.rows["e1"].disagree)
    assert page.session.study.get(SignOff, "e1", "dose").dissent == "planted"
    QTest.keyClick(projector, Key.Key_B)
    assert not visible_text(projector).strip()
    QTest.keyClick(projector, Key.Key_PageUp)
    assert page.room.step is RoomStep.SIGN_OFF and projector.stage.stack.isVisible()
    window.take_over(QWidget())
    settle()
    QTest.keyClick(projector, Key.Key_PageUp)
    assert not projector.stage.stack.isVisible() and not visible_text(projector).strip()
    window.hand_back()
    settle()
    assert projector.stage.stack.isVisible()
    QTest.keyClick(projector, Key.Key_Escape)
    assert not projector.isVisible()


def test_a_clickers_start_button_opens_the_projector_and_hands_nothing_over(opened, window):
    page = opened(small_study(), "Room")
    QTest.keyClick(window.focusWidget(), Key.Key_F5)
    assert window.guest is None and page.projector.isFullScreen()


def test_f5_opens_the_projector_from_the_list_of_questions_too(opened, window):
    page = opened(small_study(), "Room")
    window.workspace.questions.list.setFocus()
    QTest.keyClick(window.workspace.questions.list, Key.Key_F5)
    assert page.projector.isVisible() and window.guest is None


def test_the_room_sees_each_chance_of_none(opened):
    page = opened(revealed(count_study()), "Room")
    page.session.select("closures")
    click(page.next)
    numbers = page.room.slide.scene.numbers
    assert numbers.header[0] == "Chance of none at all"
    assert [row[0] for row in numbers.rows.values()] == ["40%", "10%", "70%"]
