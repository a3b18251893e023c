from elicitor_gui.study import roster
from elicitor_gui.study.checking import findings
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.pooling.consensus import sign
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.stages import next_stage, stages
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop import rounds
from tests.studies import answer, small_study


def next_step(study):
    stage = next_stage(stages(study, findings(study)))
    return stage.title, stage.standing, stage.errands[0].text


def put(study, *records):
    return study.after(study.edit("Put", records))


def with_priors(study, source):
    for question in study.questions:
        study = study.after(choose(study, question, Recipe(source=source)))
    return study


def test_an_empty_project_is_led_to_its_first_sending():
    study = Study()
    assert next_step(study) == ("Write the questions", "None yet", "Add a question")
    study = put(study, question := Question(name="Dose"))
    assert next_step(study)[:2] == ("Write the questions", "1 question, 1 with no wording")
    study = put(study, question := question.but(wording="What dose is needed?"))
    assert next_step(study)[1] == "1 question, 1 with no lower limit"
    study = put(study, question.but(lower=0))
    assert next_step(study)[0] == "Add the experts"
    for _ in range(2):
        study = study.after(roster.add_expert(study))
    assert next_step(study) == ("Collect the answers", "0 of 2 experts finished", "Send the questions…")


def test_a_workshop_is_led_from_its_answers_to_its_report():
    study, answered = small_study(answered=False), small_study()
    dose, flood = study.questions
    study = put(study, *(one for one in answered.answers if (one.expert, one.question) != ("e2", "flood")))
    assert next_step(study)[1:] == ("2 of 3 experts finished; 1 answer to come", "Ask Expert Cedar here")
    ask = next_stage(stages(study)).errands[0]
    assert (ask.expert, ask.topic.id) == ("e2", "flood")
    study = study.after(rounds.lock(study, 1))
    assert next_step(study)[:2] == ("Reveal and discuss", "Round 1 is still private")
    study = put(study.after(rounds.reveal(study, 1)), answer(dose, GROUP, (20, 30, 40)))
    assert next_step(study)[:2] == ("Agree a consensus", "Given for 1 of 2 questions, 1 not signed by all")
    study = study.after(sign(study, dose, ["e0", "e1", "e2"], True))
    assert next_stage(stages(study)).errands[0].topic.id == "flood"
    study = put(study, answer(flood, GROUP, 0.2))
    study = study.after(sign(study, flood, ["e0", "e1"], True))
    study = study.after(sign(study, flood, ["e2"], False, "Too high"))
    assert next_step(study)[:2] == ("Choose the priors", "Chosen for 0 of 2 questions")
    assert next_step(with_priors(study, "consensus"))[0] == "Write the report"


def test_pooling_needs_no_meeting_until_an_answer_changes_or_a_round_opens():
    study = with_priors(small_study(), "linear")
    assert next_step(study)[0] == "Write the report"
    changed = put(study, answer(study.questions[1], "e0", 0.9))
    assert next_step(changed)[:2] == ("Choose the priors", "Chosen for 2 of 2 questions, 1 out of date")
    assert next_step(study.after(rounds.open_next(study)))[0] == "Collect the answers of round 2"


def test_an_interview_goes_from_its_answers_to_its_priors():
    study = small_study()
    alone = Study.of(
        one for one in study.records() if getattr(one, "expert", getattr(one, "id", "")) not in ("e1", "e2")
    )
    assert next_step(alone)[0] == "Choose the priors"
