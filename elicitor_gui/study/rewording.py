"""What becomes of judgements when a question's wording or evidence changes."""

from functools import lru_cache
from typing import cast

from elicitor_gui.study.edit import Edit
from elicitor_gui.study.languages import language_read
from elicitor_gui.study.privacy.history import without_what_was_taken_back
from elicitor_gui.study.record import Place, Stored, new_id, rewritten
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question, Seen
from elicitor_gui.study.records.relation import Concordance, Verdict
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import J, R, Study


def judgements_on(study: Study, question: Question) -> list[Judgement]:
    """Everyone's answers and verdicts on the question, and concordances with it."""
    pairs = (one for one in study.every(Concordance) if question.id in one.questions)
    return [*study.all(Answer, question.id), *study.all(Verdict, question.id), *pairs]


def with_meaning(study: Study, before: Question, after: Question) -> Question:
    """New words make another question of one that has been judged, until the facilitator says otherwise."""
    written = not same_words(before, after, "")
    known = (one.language for one in before.translations if one.wording.strip())
    languages = {language for language in known if not same_words(before, after, language)}
    if after.meaning != before.meaning or not (written or languages):
        return after
    said = (one for one in judgements_on(study, before) if one.given is not None or one.declined)
    if written:
        judged = (one for one in said if one.time or before.wording)
    else:
        judged = (one for one in said if one.time and _read_in(study, one, before) in languages)
    if any(_meaning_of(one, before) == before.meaning for one in judged):
        return after.but(meaning=new_id(), former_meaning=before.meaning)
    return after


def same_words(one: Question, other: Question, language: str) -> bool:
    return one.text_in(language).casefold().split() == other.text_in(language).casefold().split()


def as_given(study: Study, judgement: J, before: Question, after: Question) -> J:
    """The judgement, keeping what its expert saw. One from another program's file has no time."""
    if not judgement.time:
        return judgement.having_seen(as_far_as_known(before, after), after.as_seen)
    language = language_read(study, judgement.expert)
    return judgement.having_seen(before.seen_in(language), after.seen_in(language))


def change_language(study: Study, record: Expert | Settings, language: str) -> Edit:
    """An expert's, or the study's own. What has been judged so far keeps the words that were read."""
    whose = record.code if isinstance(record, Expert) else "the study"
    changed = record.but(language=language)
    after = study.after(study.edit("", [changed]))
    kept: list[Stored] = [changed]
    for one in study.records():
        if isinstance(one, Judgement) and one.time:
            then, now = language_read(study, one.expert), language_read(after, one.expert)
            for question in (study.get(Question, key) for key in one.questions if then != now):
                assert question is not None
                one = one.having_seen(question.seen_in(then), question.seen_in(now))
            kept.append(one)
    return study.edit(f"Change the language of {whose}", kept)


def as_far_as_known(before: Question, after: Question) -> Seen:
    """How `before` read, where what it leaves blank was not recorded, rather than not shown."""
    known = {field: old for field in ("wording", "evidence", "images") if (old := getattr(before, field))}
    known |= {"trial": before.trial.as_shown} if before.trial.curve else {}
    return after.as_seen.but(meaning=before.meaning, **known)


def meaning_instead(record: R, question: str, old: str, new: str) -> R:
    """The record, with one meaning of a question in place of another."""
    changed = rewritten(record, lambda text, field: new if (field, text) == ("meaning", old) else text)
    if isinstance(changed, Judgement) and isinstance(record, Judgement) and len(record.questions) > 1:
        pairs = zip(record.seen, changed.seen, strict=True)
        return changed.but(seen=[now if then.question == question else then for then, now in pairs])
    return changed


def settle_meaning(study: Study, question: Question, changed: bool) -> Edit:
    """The facilitator's word on a rewording. If the meaning is the same, all that stood before it stands."""
    settled, former = question.but(former_meaning=None), question.former_meaning
    if changed or former is None:
        return study.edit(f"Record that “{question.name}” has a new meaning", [settled])

    owned: list[Stored] = [settled, *(one for one in study.records() if question.id in one.owners)]
    records = (meaning_instead(one, question.id, question.meaning, former) for one in owned)
    now = settled.but(meaning=former)
    return study.edit(
        f"Record that “{question.name}” means the same",
        (as_given(study, one, now, now) if isinstance(one, Judgement) else one for one in records),
    )


@lru_cache(maxsize=2)
def unrecorded(study: Study) -> dict[Place, tuple[Seen, ...]]:
    """What the history says was seen by judgements that do not say so themselves, as in format 1."""
    edited = ((old, new) for edit in study.history for old, new in edit.changes if type(old) is Question)
    if not any(isinstance(new, Question) and old.as_seen != new.as_seen for old, new in edited):
        return {}
    questions: dict[str, Question] = {}
    given_under: dict[Place, list[Question]] = {}
    for edit in without_what_was_taken_back(study).history:
        questions |= {new.id: new for _, new in edit.changes if isinstance(new, Question)}
        for old, new in edit.changes:
            if isinstance(new, Judgement) and _is_afresh(cast("Judgement | None", old), new):
                given_under[new.place] = [questions[one] for one in new.questions if one in questions]
    found = {}
    for place, then in given_under.items():
        judgement = cast(Judgement, study.sections[place[:2]][place[2]])
        for question in () if judgement.seen else then:
            judgement = as_given(study, judgement, question, questions[question.id])
            found[place] = judgement.seen
    return {place: seen for place, seen in found.items() if seen}


def _is_afresh(old: Judgement | None, new: Judgement) -> bool:
    if old is None or old.substance != new.substance:
        return True
    return bool(new.accepted and new.accepted != old.accepted) or bool(old.seen and not new.seen)


def _read_in(study: Study, judgement: Judgement, question: Question) -> str:
    seen = next((one for one in judgement.seen if one.question == question.id), None)
    return seen.language if seen else language_read(study, judgement.expert)


def _meaning_of(judgement: Judgement, question: Question) -> str:
    if isinstance(judgement, Answer) and not judgement.declined:
        return judgement.basis.meaning
    return next((one for one in judgement.seen if one.question == question.id), question).meaning
