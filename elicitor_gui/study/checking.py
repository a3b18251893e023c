"""Everything that is missing or doubtful in a study, each with the place where it can be put right."""

from collections.abc import Iterable, Iterator
from statistics import median
from typing import Any, Literal, NamedTuple

from elicitor_gui.notes import warnings_in
from elicitor_gui.phrasing import counted
from elicitor_gui.progress import Progress, stage, unwatched
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.joint.order_standing import order_doubts
from elicitor_gui.study.judging.answers import prior_of, standing_answers
from elicitor_gui.study.judging.topic import Status, Topic
from elicitor_gui.study.limits import stated_values
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.pooling.consensus import Stance, consensus_answer, signatures
from elicitor_gui.study.privacy.sharing import Sharing
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.rewording import unrecorded
from elicitor_gui.study.roster import codes_follow_entry
from elicitor_gui.study.structure.coherence import cross_check
from elicitor_gui.study.structure.dependence import pair_topics
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.practice import completed
from elicitor_gui.study.workshop.agenda import topic_for

Place = Literal["about", "expert", "training", "question", "judgement", "order", "room", "prior", "names"]
Found = tuple[str, str]
"""The code of a finding, and whose it is, by id; empty for nobody's."""

_FAR = 100


class Concern(NamedTuple):
    what: str
    place: Place
    doubtful: bool = False
    """Whether it is there and may be wrong, rather than missing."""


CONCERNS = {
    "no_purpose": Concern("No purpose recorded", "about"),
    "no_protocol": Concern("No protocol recorded", "about"),
    "no_facilitator": Concern("No facilitator recorded", "about"),
    "no_questions": Concern("No questions", "question"),
    "no_experts": Concern("No expert whose answers count", "expert"),
    "no_expertise": Concern("No expertise recorded", "expert"),
    "no_interests": Concern("No declaration of interests", "expert"),
    "no_consent": Concern("No consent recorded", "expert"),
    "no_withdrawal_reason": Concern("No reason for withdrawing", "expert"),
    "no_training": Concern("No training exercise finished", "training"),
    "unfinished_question": Concern("The question is unfinished, and cannot be answered", "question"),
    "no_wording": Concern("No wording beyond the short name", "question"),
    "no_answer": Concern("No answer", "judgement"),
    "draft": Concern("Answer unfinished", "judgement"),
    "needs_review": Concern("Answer not reviewed since the question changed", "judgement"),
    "not_accepted": Concern("Answer not accepted", "judgement"),
    "result_not_accepted": Concern("Derived result not accepted", "judgement"),
    "no_rationale": Concern("No rationale", "judgement"),
    "no_consensus_rationale": Concern("No rationale for the consensus", "room"),
    "not_signed": Concern("Consensus not signed in its present form", "room"),
    "no_dissent_reason": Concern("No reason for dissenting", "room"),
    "no_prior": Concern("No prior", "prior"),
    "not_chosen": Concern("No final prior chosen; the default is shown", "prior"),
    "out_of_date": Concern("The chosen prior is out of date", "prior", True),
    "prior_warning": Concern("The prior comes with a warning", "prior", True),
    "reworded": Concern("Reworded, and nobody has said whether the meaning changed", "question", True),
    "earlier_wording": Concern("Answered under another wording; ask whether it holds", "judgement", True),
    "earlier_trial": Concern(
        "Answered with another view of the trial; ask whether it holds", "judgement", True
    ),
    "sign_unsaid": Concern("Nobody has said whether it can be negative", "question", True),
    "far_from_panel": Concern(
        f"Over {_FAR} times from the panel's middle; check its unit", "judgement", True
    ),
    "beyond_plausible": Concern("The curve passes the expert's plausible limits", "judgement", True),
    "incoherent": Concern("At odds with the same expert's other answers", "judgement", True),
    "out_of_order": Concern("The answers break a declared order, and give no draws", "order", True),
    "priors_out_of_order": Concern("The priors break a declared order, and give no draws", "order", True),
    "unsound_order": Concern("A declared order cannot hold", "order", True),
    "refused": Concern("Consent refused, so no answer of theirs is used", "expert", True),
    "codes_in_order": Concern("Code names follow the order of entry, which decodes them", "expert", True),
    "code_is_name": Concern("The code name gives the expert away", "expert", True),
    "undecided_names": Concern("Words that may be names are masked until you decide", "names", True),
}
_UNFINISHED = {
    Status.NOT_ASKED: "no_answer",
    Status.DRAFT: "draft",
    Status.REVIEW: "needs_review",
    Status.ANSWERED: "not_accepted",
}


class Finding(NamedTuple):
    code: str
    experts: tuple[str, ...] = ()
    topic: Topic[Any] | None = None
    detail: str = ""

    @property
    def concern(self) -> Concern:
        return CONCERNS[self.code]


def findings(study: Study, progress: Progress = unwatched) -> list[Finding]:
    """All of them, in the order of `CONCERNS`."""
    found = [*of_setting(study), *of_pairs(study)]
    for done, question in enumerate(study.questions):
        stage(progress, 0, 0.9)(done / len(study.questions))
        found += of_question(study, question)
    return in_order([*found, *_of_privacy(study)])


def in_order(found: Iterable[Finding]) -> list[Finding]:
    ranks = {code: rank for rank, code in enumerate(CONCERNS)}
    return sorted(found, key=lambda one: ranks[one.code])


def of_setting(study: Study) -> list[Finding]:
    settings = study.settings
    lacking = {
        f"no_{name}": getattr(settings, name).strip() for name in ("purpose", "protocol", "facilitator")
    }
    lacking |= {"no_questions": study.questions, "no_experts": study.experts}
    found = [(code, "") for code, held in lacking.items() if not held]
    for expert in study.experts:
        held = {
            "no_expertise": expert.expertise.strip(),
            "no_interests": expert.interests.strip(),
            "no_consent": expert.consented or not settings.consent.strip(),
            "no_training": completed(study, expert.id) or not expert.is_asked,
        }
        found += [(code, expert.id) for code, there in held.items() if not there]
    left = (one for one in study.roster if one.withdrawal and not one.withdrawal.reason.strip())
    return _gathered(study, [*found, *(("no_withdrawal_reason", one.id) for one in left)])


def of_pairs(study: Study) -> list[Finding]:
    return [one for topic in pair_topics(study) for one in _gathered(study, _of_judgements(topic), topic)]


def of_question(study: Study, question: Question) -> list[Finding]:
    topic, final = topic_for(study, question), study_prior(study, question)
    found = list(_of_judgements(topic))
    if question.traits.asked:
        found += [*of_wording(question), *_of_answers(study, question), *_of_consensus(study, question)]
    else:
        found = [("result_not_accepted", expert) for _, expert in found]
    if final is None:
        found.append(("no_prior", ""))
    elif final.stale:
        found.append(("out_of_date", ""))
    elif not final.chosen and question.traits.asked and question.truth is None:
        found.append(("not_chosen", ""))
    warnings = " ".join(note for note in warnings_in(final.notes) if note != final.stale) if final else ""
    detailed = [*order_doubts(study, question), *[("prior_warning", (), warnings)] * bool(warnings)]
    return _gathered(study, found, topic) + [Finding(code, ids, topic, text) for code, ids, text in detailed]


def _gathered(study: Study, found: Iterable[Found], topic: Topic[Any] | None = None) -> list[Finding]:
    experts: dict[str, set[str]] = {}
    for code, expert in found:
        experts.setdefault(code, set()).update([expert] if expert else [])
    return [Finding(code, tuple(sorted(ids, key=study.label)), topic) for code, ids in experts.items()]


def _of_judgements(topic: Topic[Any]) -> Iterator[Found]:
    """Of each expert, the latest judgement that was begun, and any earlier one that stands meanwhile."""
    states = ((one.expert, topic.status(one, topic.study.last_round)) for one in topic.judgements())
    latest = {expert: state for expert, state in states if state is not Status.NOT_ASKED}
    for expert in topic.study.experts:
        state = latest.get(expert.id, Status.NOT_ASKED)
        if state in _UNFINISHED and (expert.is_asked or state is not Status.NOT_ASKED):
            yield _UNFINISHED[state], expert.id
    if topic.question.traits.asked:
        yield from (("no_rationale", one.expert) for one in topic.counting() if not one.rationale.strip())


def of_wording(question: Question) -> Iterator[Found]:
    if question.settings.problem:
        yield "unfinished_question", ""
    if not question.is_worded:
        yield "no_wording", ""
    if question.former_meaning is not None:
        yield "reworded", ""
    if "sign" in question.traits.rows and question.lower is None and not question.can_be_negative:
        yield "sign_unsaid", ""


def _of_answers(study: Study, question: Question) -> Iterator[Found]:
    answers = standing_answers(study, question)
    yield from (("far_from_panel", expert) for expert in _far(answers) if question.traits.one_value)
    for answer in answers:
        response = answer.response
        prior = (
            prior_of(question, answer) if response and response.otherwise.plausible != (None, None) else None
        )
        if response and isinstance(prior, Distribution) and response.overflows(prior):
            yield "beyond_plausible", answer.expert
        earlier = unrecorded(study).get(answer.place, ())
        if any(one.wording.split() != question.text_in(one.language).split() for one in earlier):
            yield "earlier_wording", answer.expert
        if any(one.trial != question.trial.as_shown for one in (*answer.seen, *earlier)):
            yield "earlier_trial", answer.expert
        if cross_check(study, question, answer):
            yield "incoherent", answer.expert


def _far(answers: Iterable[Answer]) -> list[str]:
    """Those whose whole range is that far away. Of two answers, neither is the odd one."""
    stated = {one.expert: values for one in answers if (values := stated_values(one)) and min(values) > 0}
    middle = median(map(median, stated.values())) if len(stated) > 2 else 0
    return [
        expert
        for expert, values in stated.items()
        if middle and (min(values) > _FAR * middle or max(values) < middle / _FAR)
    ]


def _of_consensus(study: Study, question: Question) -> Iterator[Found]:
    if (agreed := consensus_answer(study, question)) is None:
        return
    if any(one.trial != question.trial.as_shown for one in agreed.seen):
        yield "earlier_trial", agreed.expert
    if not agreed.rationale.strip():
        yield "no_consensus_rationale", ""
    asked = {expert.id for expert in study.experts if expert.is_asked}
    for one in signatures(study, question):
        if one.stance in (Stance.WAITING, Stance.LAPSED) and one.expert in asked:
            yield "not_signed", one.expert
        elif one.stance is Stance.DISSENTS and not one.dissent.strip():
            yield "no_dissent_reason", one.expert


def _of_privacy(study: Study) -> list[Finding]:
    """For the facilitator alone, so the report leaves these out."""
    sharing = Sharing(study)
    found = [("refused", one.id) for one in study.roster if one.refused]
    found += [("codes_in_order", "")] * codes_follow_entry(study)
    found += [
        ("code_is_name", one.id)
        for one in study.roster
        if sharing.disguise.text(one.code, "notes") != one.code
    ]
    undecided = len(sharing.undecided)
    names = Finding("undecided_names", detail=f"{counted(undecided, 'place')}.")
    return _gathered(study, found) + [names] * bool(undecided)
