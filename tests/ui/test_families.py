"""Choosing one family for a question's answers, and one for its pool."""

from elicitor_gui.study.judging import answering
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.workshop import rounds
from tests.studies import small_study
from tests.ui.user_actions import choose, click


def test_a_family_for_every_answer_withdraws_approval_until_it_is_undone(window, opened):
    study = small_study()
    accepted = answering.accept(study.answers_to("dose")[0], study.questions[0])
    opened(study.after(study.edit("", [accepted])), "Set up")
    session = window.session
    choose(window.workspace.turn_to("Questions").family.choice, "weibull")
    assert (session.question.family, session.study.current(accepted).withdrawn) == ("weibull", True)
    session.undo()
    assert session.study.current(accepted) == accepted


def test_a_locked_answer_is_shown_with_the_family_that_it_had(window, opened):
    opened(small_study(), "Set up")
    session = window.session
    session.apply(rounds.open_next(session.study))
    row = window.workspace.turn_to("Questions").family
    choose(row.choice, "logistic")
    assert "its round was locked" in row.exceptions.text()
    session.select(expert="e0", round=1)
    assert window.workspace.turn_to("Answer").editor.panel.asked.prior.family != "logistic"


def test_the_family_that_summarises_a_pool_is_chosen_with_its_error_in_sight(window, opened):
    opened(small_study(), "Priors")
    choosing = window.workspace.turn_to("Pools").choosing
    choose(choosing.family, "weibull")
    assert choosing.summarised.isChecked() and "Weibull" in choosing.detail.text()
    assert "out by at most" in choosing.detail.text()
    click(choosing.use)
    assert window.session.study.get(Decision, "dose").accepted.spec.family == "weibull"
