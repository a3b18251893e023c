"""Rounds: locking, revealing, discussing, and opening the next."""

from elicitor_gui.errors import InputError
from elicitor_gui.study.answering import set_aside
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.record import now
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import MOST_ROUNDS, Discussion, Round
from elicitor_gui.study.results import status
from elicitor_gui.study.study import Study


def round_of(study: Study, number: int) -> Round:
    return study.get(Round, str(number)) or Round(number=number)


def asked_questions(study: Study) -> list[Question]:
    """Those that experts answer. A derived quantity follows from their other answers."""
    return [question for question in study.questions if question.traits.asked]


def lock(study: Study, number: int, locked: bool = True) -> Edit:
    verb = "Lock" if locked else "Unlock"
    return study.edit(f"{verb} round {number}", [round_of(study, number).but(locked=locked)])


def reveal(study: Study, number: int) -> Edit:
    """Answers given after this would not be independent, so it locks the round too."""
    return study.edit(f"Reveal round {number}", [round_of(study, number).but(locked=True, revealed=True)])


def open_next(study: Study) -> Edit:
    last = study.last_round
    if last == MOST_ROUNDS:
        raise InputError(f"A study can have at most {MOST_ROUNDS} rounds.")
    rounds = [round_of(study, last).but(locked=True), Round(number=last + 1, opened=now())]
    return study.edit(f"Open round {last + 1}", rounds)


def require_open(study: Study, number: int) -> None:
    if study.is_locked(number):
        raise InputError(f"Round {number} is locked. Unlock it, or open the next round.")


def require_answers(study: Study, number: int) -> None:
    if not any(answer.round == number for answer in study.answers):
        raise InputError(f"Nobody has answered in round {number} yet.")


def discussion(study: Study, question: Question, number: int) -> Discussion:
    blank = Discussion(question=question.id, round=number)
    return study.current(blank) or blank


def note_discussion(study: Study, question: Question, number: int, notes: str) -> Edit:
    record = discussion(study, question, number).but(notes=notes)
    label = f"Note the discussion of “{question.name}”"
    return study.edit(label, [record]) if notes else study.edit(label, remove=[record])


def earlier_answer(study: Study, question: Question, expert: str, number: int) -> Answer | None:
    """The expert's last finished answer before a round, which stands unless they give another."""
    answers = (study.answer(question.id, expert, earlier) for earlier in range(number - 1, 0, -1))
    return next((answer for answer in answers if status(question, answer).finished), None)


def kept(earlier: Answer, answer: Answer) -> Answer:
    """`answer`, saying that the expert stands by their earlier one. Any new response is kept beside it."""
    if answer.response != earlier.response:
        answer = set_aside(answer)
    return answer.but(
        response=earlier.response,
        declined=earlier.declined,
        basis=earlier.basis,
        accepted=earlier.accepted,
        withdrawn=False,
        rationale=answer.rationale or earlier.rationale,
        time=now(),
    )


def said(question: Question, answer: Answer | None) -> str:
    """An answer on one line, as it was given."""
    if answer is None or answer.response is None:
        return "declined" if answer is not None and answer.declined else ""
    text, unit = answer.response.describe(question.on(answer.basis)), answer.basis.unit
    return (
        f"{text} (in {unit})"
        if unit and unit not in text.split() and not question.traits.values.point
        else text
    )


def said_plainly(question: Question, answer: Answer | None) -> str:
    """The same for an expert to read."""
    words = answer and answer.response and answer.response.in_words(question.on(answer.basis))
    return words or said(question, answer)


def stopped_at(study: Study, expert: str, number: int) -> Question | None:
    """The first unfinished question from the one last worked on, going round; None when all are finished."""
    questions = asked_questions(study)
    answers = [study.answer(question.id, expert, number) for question in questions]
    _, last = max(((one.time, at) for at, one in enumerate(answers) if one and one.time), default=("", 0))
    order = (*range(last, len(questions)), *range(last))
    return next((questions[at] for at in order if not status(questions[at], answers[at]).finished), None)


def next_to_answer(study: Study, last: Expert, number: int) -> Expert:
    """The first expert from `last` on, going round, who has a question left; `last` when nobody has."""
    waiting = sorted(study.experts, key=lambda one: one.position < last.position)
    return next((one for one in waiting if stopped_at(study, one.id, number)), last)
