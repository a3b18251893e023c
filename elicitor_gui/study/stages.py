"""How far a study has come, and what to do next. Nothing here tells of a value, so the room may see it."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from elicitor_gui.phrasing import counted, listed
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.checking import Finding, Place, of_setting, of_wording
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.pooling.consensus import Stance, has_last_word, signatures
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Receipt
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.agenda import agenda, stopped_at, topic_for
from elicitor_gui.study.workshop.rounds import round_of

Destination = (
    Place | Literal["new_question", "import", "send", "merge", "rounds", "score", "check", "report", "export"]
)
State = Literal["done", "to do", "optional"]
_WORDING = {
    "unfinished_question": ("unfinished", "Finish its settings. Until then it cannot be answered."),
    "reworded": ("reworded", "Say whether the meaning changed. Until then its answers do not count."),
    "no_wording": ("with no wording", "Word each question so that its answer could not be disputed."),
    "sign_unsaid": ("with no lower limit", "Say whether it can be negative. Until you do, its priors can."),
}


class Errand(NamedTuple):
    text: str
    place: Destination
    topic: Topic[Any] | None = None
    expert: str | None = None


class WorkStage(NamedTuple):
    title: str
    state: State
    standing: str
    advice: str
    errands: tuple[Errand, ...]
    """The first is the usual one."""


def stages(study: Study, found: Sequence[Finding] = (), progress: Progress = unwatched) -> list[WorkStage]:
    """Always the same stages. Only the `findings`, which are slow to make, show a prior to be out of date."""
    wanted = [one for one in study.questions if one.traits.asked and one.truth is None]
    stale = {one.topic.id for one in found if one.topic and one.code == "out_of_date"}
    undecided = [one for one in wanted if study.choice(one) is None]
    setting = {one.code: one for one in of_setting(study)}
    # Priors can be chosen with no workshop, or before it is over, and nothing is then waiting on one.
    settled = bool(wanted) and not undecided
    reopened = study.last_round > 1 and not study.is_locked(study.last_round)
    return [
        _questions(study),
        _waived(_experts(study), settled),
        _description(setting),
        _training(study, setting),
        _waived(_answers(study, progress), settled and not reopened),
        _waived(_revealing(study), settled or len(study.experts) == 1 or _all_agreed(study, undecided)),
        _consensus(study, wanted, progress),
        _scoring(study),
        _priors(study, wanted, undecided, [one for one in study.questions if one.id in stale]),
        _REPORT,
    ]


def next_stage(among: Sequence[WorkStage]) -> WorkStage:
    return next(one for one in among if one.state == "to do")


def _waived(stage: WorkStage, needless: bool) -> WorkStage:
    return stage._replace(state="optional") if needless and stage.state == "to do" else stage


def _first(study: Study, questions: Sequence[Question]) -> Topic[Any] | None:
    return topic_for(study, questions[0]) if questions else None


def _all_agreed(study: Study, questions: Sequence[Question]) -> bool:
    return bool(questions) and all(has_last_word(study, one) for one in questions)


def _questions(study: Study) -> WorkStage:
    title, count = "Write the questions", counted(len(study.questions), "question")
    if not study.questions:
        advice = "Add the first question, or import questions and answers from a spreadsheet."
        errands = Errand("Add a question", "new_question"), Errand("Import…", "import")
        return WorkStage(title, "to do", "None yet", advice, errands)
    amiss: dict[str, list[Question]] = {code: [] for code in _WORDING}
    for one in (one for one in study.questions if one.traits.asked):
        # Once experts have answered a question, it has served as it is.
        served = study.choice(one) or study.answers_to(one.id)
        for found, _ in of_wording(one):
            amiss[found] += [one] * (found == "reworded" or not served)
    code = next((code for code in _WORDING if amiss[code]), None)
    if code is None:
        return WorkStage(title, "done", count, "", (Errand("Go to the questions", "question"),))
    lack, advice = _WORDING[code]
    errand = Errand("Go to the questions", "question", _first(study, amiss[code]))
    return WorkStage(title, "to do", f"{count}, {len(amiss[code])} {lack}", advice, (errand,))


def _experts(study: Study) -> WorkStage:
    return WorkStage(
        "Add the experts",
        "done" if study.experts else "to do",
        counted(len(study.experts), "expert") if study.experts else "None yet",
        "Each expert gets a code name. Real names are optional.",
        (Errand("Go to the experts", "expert"),),
    )


def _description(setting: dict[str, Finding]) -> WorkStage:
    lacking = [name for name in ("purpose", "protocol", "facilitator") if f"no_{name}" in setting]
    standing = f"The report will lack the {listed(lacking)}" if lacking else "Recorded"
    errand = Errand("Describe it", "about")
    return WorkStage("Describe the study", "optional" if lacking else "done", standing, "", (errand,))


def _training(study: Study, setting: dict[str, Finding]) -> WorkStage:
    asked = sum(one.is_asked for one in study.experts)
    waiting = setting["no_training"].experts if "no_training" in setting else ()
    return WorkStage(
        "Train the experts",
        "done" if asked and not waiting else "optional",
        f"{asked - len(waiting)} of {asked} finished an exercise" if asked else "",
        "",
        (Errand("Go to the exercises", "training", None, next(iter(waiting), None)),),
    )


def _answers(study: Study, progress: Progress) -> WorkStage:
    round, asked = study.last_round, [one for one in study.roster if one.is_asked]
    waiting, given = [], 0
    for done, expert in enumerate(asked):
        progress(done / len(asked))
        given += sum(one.status_of(expert.id, round).finished for one in agenda(study))
        if topic := stopped_at(study, expert.id, round):
            waiting.append(Errand(f"Ask {expert.code} here", "judgement", topic, expert.id))
    ready = bool(study.experts and study.questions)
    title = "Collect the answers" + f" of round {round}" * (round > 1)
    standing = f"{len(asked) - len(waiting)} of {counted(len(asked), 'expert')} finished" * ready
    look = Errand("See the progress", "rounds")
    if not ready or not waiting or study.is_locked(round):
        standing += "; the round is locked" * (ready and study.is_locked(round))
        return WorkStage(title, "done" if ready else "to do", standing, "", (look,))
    send, merge = Errand("Send the questions…", "send"), Errand("Merge returned files…", "merge")
    if not given:
        advice = "Send each expert the questions and merge what comes back, or ask them at this computer."
        return WorkStage(title, "to do", standing, advice, (send, merge, waiting[0]))
    standing += f"; {counted(len(asked) * len(agenda(study)) - given, 'answer')} to come"
    advice = "Ask the rest here, or merge what has come back. To go on without them, lock the round."
    ways = (merge, waiting[0]) if study.all(Receipt) else (waiting[0], merge)
    return WorkStage(title, "to do", standing, advice, (*ways, send, look))


def _revealing(study: Study) -> WorkStage:
    round = round_of(study, study.last_round)
    return WorkStage(
        "Reveal and discuss",
        "done" if round.revealed else "to do",
        f"Round {round.number} is {'revealed' if round.revealed else 'still private'}",
        "Show the panel each other's answers and reasons, under code names. With no meeting, reveal them and "
        "ask again in a new round, or go straight to the pools.",
        (
            Errand("Go to the room", "room", _first(study, study.questions)),
            Errand("Go to the rounds", "rounds"),
            Errand("Go to the pools", "prior"),
        ),
    )


def _consensus(study: Study, wanted: Sequence[Question], progress: Progress) -> WorkStage:
    asked, agreed, unsigned = {one.id for one in study.experts if one.is_asked}, set(), set()
    for done, question in enumerate(wanted):
        progress(done / len(wanted))
        if has_last_word(study, question):
            agreed.add(question.id)
            stances = {one.stance for one in signatures(study, question) if one.expert in asked}
            unsigned |= {question.id} if stances & {Stance.WAITING, Stance.LAPSED} else set()
    # Whoever chooses a prior for a question with no consensus has decided to do without one.
    left = [one for one in wanted if one.id in unsigned or not (one.id in agreed or study.choice(one))]
    state: State = "done" if wanted and len(agreed) == len(wanted) and not unsigned else "optional"
    standing = f"Given for {len(agreed)} of {counted(len(wanted), 'question')}" * bool(wanted)
    return WorkStage(
        "Agree a consensus",
        "to do" if (left or not study.questions) and len(study.experts) != 1 else state,
        standing + f", {len(unsigned)} not signed by all" * bool(unsigned),
        "Enter the group's answer, and who agrees with it. Or pool the answers, or ask again in a new round.",
        (
            Errand("Go to the room", "room", _first(study, left)),
            Errand("Go to the pools", "prior", _first(study, left)),
            Errand("Go to the rounds", "rounds"),
        ),
    )


def _scoring(study: Study) -> WorkStage:
    known = any(one.truth is not None for one in study.questions)
    standing = "Scores can weight the pools" if known else "This needs questions with true values"
    return WorkStage("Score the experts", "optional", standing, "", (Errand("Go to the scores", "score"),))


def _priors(
    study: Study, wanted: Sequence[Question], undecided: Sequence[Question], stale: Sequence[Question]
) -> WorkStage:
    standing = f"Chosen for {len(wanted) - len(undecided)} of {counted(len(wanted), 'question')}"
    return WorkStage(
        "Choose the priors",
        "to do" if undecided or stale or not study.questions else "done" if wanted else "optional",
        standing * bool(wanted) + f", {len(stale)} out of date" * bool(stale),
        "Choose the consensus or a pool for each question. Until you do, exports use a default, and say so."
        if undecided
        else "Answers or weights have changed since a prior was chosen. Choose it again.",
        (Errand("Go to the pools", "prior", _first(study, [*undecided, *stale])),),
    )


_REPORT = WorkStage(
    "Write the report",
    "to do",
    "",
    "Check the study for gaps, write its record, and export the priors or their model code.",
    (Errand("Write the report…", "report"), Errand("Check the study…", "check"), Errand("Export…", "export")),
)
