from elicitor_gui.study.pooling.combining import study_prior
from tests.studies import small_study
from tests.ui.user_actions import choose, click, settle, type_in, visible_text


def test_a_prior_is_entered_with_its_source_before_anyone_answers(opened, qtbot):
    page = opened(small_study(answered=False), "Pools")
    session = page.session
    session.select("dose")
    click(page.enter)
    dialog = page.entering
    choose(dialog.family, "gamma")
    type_in(dialog.numbers[0], "-3")
    type_in(dialog.numbers[1], "0,5")
    assert "must be a positive" in dialog.meaning.text()
    type_in(dialog.numbers[0], "3")
    assert "5.3" in dialog.meaning.text()
    assert not dialog.use.isEnabled()
    qtbot.keyClicks(dialog.source, "Smith (2020)")
    click(dialog.use)
    settle()
    assert study_prior(session.study, session.question).prior.parameters == {"shape": 3, "rate": 0.5}
    assert "Smith (2020)" in visible_text(page)
    click(page.clear)
    assert study_prior(session.study, session.question) is None
