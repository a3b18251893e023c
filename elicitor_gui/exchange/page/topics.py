"""Each question or pair: what the page shows of it, and what it carries back about it."""

import hashlib
from contextlib import suppress
from typing import Any, NamedTuple

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.page.block import SentTopic
from elicitor_gui.exchange.page.earlier import looking_back
from elicitor_gui.exchange.page.groups import Json, chance_group, groups_of
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.methods import form_method
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Assignment
from elicitor_gui.study.records.trial_evidence import NO_TRIAL
from elicitor_gui.study.structure.dependence import PairTopic
from elicitor_gui.translation import reading_language, tr


class PageTopic(NamedTuple):
    shown: Json
    sent: SentTopic


def question_topic(topic: QuestionTopic, assignment: Assignment) -> PageTopic:
    question, study, method = topic.question, topic.study, form_method(topic.question)
    blank, entries = method.blank(question), method.form_entries(question)
    parent = study.get(Question, question.parent or "")
    shares = [entry.field for entry in entries if entry.measure == "proportion" and question.in_shares]
    shown: Json = {
        "text": question.text,
        "heading": question.heading,
        "notes": [
            tr("Suppose that the outcome asked about here has happened: {question}", question=parent.text)
        ]
        if parent
        else [],
        "evidence": question.evidence_text,
        "images": [
            {"image": one.attachment, "caption": one.caption}
            for one in question.images
            if one.attachment in study.attachments
        ],
        "groups": groups_of(question, blank, entries, study.settings.probability_scale),
        "shares": shares if len(shares) == len(question.parts) else [],
    }
    earlier = topic.standing(assignment.expert, assignment.round)
    prior = topic.prior(earlier) if earlier else None
    own: Json = {}
    if earlier and earlier.response and prior:
        own = {"values": _carried(earlier.response, blank, entries, question)}
        if not question.traits.values.point:
            feedback = earlier.response.feedback(question, prior)
            own["statements"] = [*feedback.statements, *feedback.warnings]
    held = topic.get(assignment.expert, assignment.round)
    if held and held is not earlier and held.response and held.basis == question.basis:
        values = _carried(held.response, blank, entries, question)
        shown["begun"] = {"values": values, "rationale": held.rationale, "revising": True}
    shown |= looking_back(topic, prior) | _earlier(topic, earlier, own)
    return _keyed(shown, topic, assignment, earlier, blank=blank)


def pair_topic(topic: PairTopic, assignment: Assignment) -> PageTopic:
    shown: Json = {"text": topic.text, "heading": "", "notes": topic.wordings, "evidence": "", "images": []}
    shown |= {"groups": [chance_group(topic.entry, topic.question)], "shares": []}
    earlier = topic.standing(assignment.expert, assignment.round)
    values = {topic.entry.field: earlier.stated} if earlier and earlier.stated else {}
    shown |= looking_back(topic, None) | _earlier(topic, earlier, {"values": values})
    return _keyed(shown, topic, assignment, earlier)


def _earlier(topic: Topic[Any], earlier: Judgement | None, own: Json) -> Json:
    if earlier is None:
        return {}
    said = tr("Declined") if earlier.declined else topic.said(earlier, plainly=True)
    title = tr("Your answer in round {round}", round=earlier.round)
    return {"earlier": {"title": title, "said": said, "rationale": earlier.rationale, "statements": []} | own}


def _carried(earlier: Response, blank: Response, entries: list[Entry], question: Question) -> Json:
    """The values to start a revision from, if the same things are asked."""
    if (earlier.method, earlier.otherwise.method) != (blank.method, blank.otherwise.method):
        return {}
    values = {one.field: held for one in entries if (held := earlier.value_of(one.field)) is not None}
    now, then = (
        [one.label for one in form.entries(question)] for form in (blank.with_values(values), earlier)
    )
    return values if now == then else {}


def _keyed(
    shown: Json, topic: Topic[Any], assignment: Assignment, earlier: Judgement | None, **more: Any
) -> PageTopic:
    held = topic.get(assignment.expert, assignment.round)
    approvable = None
    if earlier and earlier.given is not None and not earlier.accepted:
        with suppress(InputError):  # A pair may conflict with the expert's others.
            approvable = topic.accepted(earlier).accepted.spec
    sent = SentTopic(
        prior=approvable,
        questions=tuple(
            one.but(evidence="", images=(), trial=NO_TRIAL, translations=()) for one in topic.questions
        ),
        seen=tuple(one.seen_in(reading_language()) for one in topic.questions),
        earlier=earlier and earlier.model_dump(mode="json"),
        held=held and held.model_dump(mode="json"),
        **more,
    )
    # A draft is kept under this key, so it outlives a new page only where the question is just as it was.
    key = hashlib.sha256(sent.model_dump_json().encode()).hexdigest()[:20]
    return PageTopic(shown | {"key": key, "approvable": approvable is not None}, sent)
