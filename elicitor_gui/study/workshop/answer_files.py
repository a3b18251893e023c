"""What one expert may see of a study, and what may come back from their answer file.

Both are allow-lists: a field or a kind of record that is added to the study stays behind until named here.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import TypeVar

from elicitor_gui.errors import InputError
from elicitor_gui.study.languages import language_of, only_in, without_evidence
from elicitor_gui.study.privacy.sharing import ForExperts, images_in_use
from elicitor_gui.study.record import Stored, rewritten
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import AskedPair, Derivation, DirichletGroup, Relation
from elicitor_gui.study.records.round import Assignment, Disclosure, Receipt, Round
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.records.training import OwnContent, Practice
from elicitor_gui.study.structure.dependence import pair_topics
from elicitor_gui.study.structure.orders import orders
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.agenda import agenda
from elicitor_gui.translation import in_language

R = TypeVar("R", bound=Stored)

_SHOWN: dict[type[Stored], tuple[str, ...]] = {
    Settings: (
        *("id", "title", "introduction", "consent", "language", "translations"),
        *("illustrative", "show_parameters", "probability_scale"),
    ),
    Expert: ("id", "code", "language", "consented", "refused"),
    Question: (
        *(
            "id",
            "position",
            "name",
            "wording",
            "meaning",
            "kind",
            "unit",
            "lower",
            "upper",
            "scale",
            "settings",
        ),
        *("evidence", "images", "method", "family", "levels", "set_up", "parent", "share_group"),
        *("reference", "reference_name", "heading", "translations", "trial"),
    ),
    Derivation: ("question", "formula", "inputs", "scenarios"),
}


def questionnaires(
    study: Study, experts: Iterable[Expert], round: int, panel: bool = False
) -> Iterable[Study]:
    """For each expert, all that they may see in a round: the content of an answer file, or of a turn.

    With `panel`, that includes what the facilitator has revealed of the others' answers.
    """
    rewrite = ForExperts(study)
    topics = agenda(study)
    used = dict.fromkeys(question for topic in topics for question in topic.questions)
    questions = [rewritten(_shown(one).but(trial=one.trial.for_experts), rewrite) for one in used]
    if not questions:
        raise InputError("There are no questions to answer yet. Add some on the Set up tab.")
    asked = {question.id for question in questions}
    settings = rewritten(_shown(study.settings), rewrite)
    common = [
        *(rewritten(one, rewrite) for one in study.all(OwnContent)),
        *(one for one in study.all(Relation) if asked.issuperset(one.events)),
        *(AskedPair(first=topic.question.id, second=topic.questions[1].id) for topic in pair_topics(study)),
        *(_shown(one) for one in study.all(Derivation) if one.question in asked),
        *orders(study),
        *study.all(DirichletGroup),
        *(Round(number=number) for number in range(2, round + 1)),
    ]
    others = _others(study, round) if panel else lambda expert, language: []
    for expert in experts:
        answers = [
            rewritten(_shown(answer), rewrite)
            for topic in topics
            for answer in (topic.standing(expert.id, round, earlier=True), topic.get(expert.id, round))
            if answer is not None
        ]
        practice = [one for one in study.all(Practice) if one.expert == expert.id]
        assignment = Assignment(expert=expert.id, round=round)
        language = language_of(study, expert)
        texts = [only_in(settings, language), *(only_in(one, language) for one in questions)]
        view = Study.of(
            [*texts, *common, _shown(expert), assignment, *answers, *practice, *others(expert, language)]
        )
        yield replace(
            view,
            attachments={
                key: rewrite.images.shown[key] for key in images_in_use(view) if key in rewrite.images.shown
            },
        )


def _others(study: Study, round: int) -> Callable[[Expert, str], list[Disclosure]]:
    from elicitor_gui.study.workshop.disclosing import Disclosures

    by_language = cache(lambda language: Disclosures(study, round))

    def disclosed(expert: Expert, language: str) -> list[Disclosure]:
        with in_language(language):
            return [
                one for question in study.questions for one in by_language(language).to(expert.id, question)
            ]

    return disclosed


def questionnaire(study: Study, expert: Expert, round: int) -> Study:
    return next(iter(questionnaires(study, [expert], round)))


def _shown(record: R) -> R:
    fields = record.shown_fields() if isinstance(record, Judgement) else _SHOWN[type(record)]
    return type(record).make(**{field: getattr(record, field) for field in fields})


def returned(file: Study, study: Study) -> Study:
    """What an answer file has to say to `study`. Any other study is given back as it is.

    That is the expert's own work in the round, less whatever a newer copy of the file is known to have
    replaced, with the questions as the expert saw them.
    """
    assignment = file.get(Assignment)
    expert = file.get(Expert, assignment.expert) if assignment else None
    if assignment is None or expert is None:
        return file
    authors = {change.record.place: edit.id for edit in file.history[1:] for change in edit.changes}
    outdated = {one for receipt in study.all(Receipt, expert.id) for one in receipt.replaced}
    # What comes back as it went out says nothing to the study that sent it.
    stranger = study.current(expert) is None
    work: list[Stored] = [
        record
        for record in file.records()
        if isinstance(record, Judgement | Practice) and record.expert == expert.id
        if not isinstance(record, Judgement) or record.round == assignment.round
        if (stranger or record.place in authors) and authors.get(record.place) not in outdated
    ]
    answered = {owner for record in work for owner in record.owners}
    questions = [_shown(one) for one in file.questions if one.id in answered]
    language = language_of(file, expert)
    work = [_with_seen(one, file, language) if isinstance(one, Judgement) else one for one in work]
    # The evidence went out with names withheld, and that is no reason to query ours.
    questions = [without_evidence(one) if study.current(one) else one for one in questions]
    settings = study.settings if study.settings.id == file.settings.id else _shown(file.settings)
    rounds = [Round(number=number) for number in range(2, assignment.round + 1)]
    lost = (
        one
        for one in file.all(Derivation)
        if one.question in answered and not study.get(Question, one.question)
    )
    # The file may have been sent in another language than the expert's own.
    person = _shown(expert.but(language=(study.current(expert) or expert).language))
    records: list[Stored] = [settings, person, *rounds, *questions, *lost, *work]
    standing = set(authors.values())
    replaced = [edit.id for edit in file.history[1:] if edit.id not in standing]
    if not outdated.issuperset(replaced):
        records.append(Receipt(expert=expert.id, last_edit=file.history[-1].id, replaced=tuple(replaced)))
    return replace(Study.of(records, attachments=file.attachments), history=file.history)


def _with_seen(judgement: Judgement, file: Study, language: str) -> Judgement:
    """Saying what its questions were in the file, in case ours have changed since."""
    earlier = {one.question: one for one in judgement.seen}
    questions = filter(None, (file.get(Question, one) for one in judgement.questions))
    return judgement.but(seen=[earlier.get(one.id, one.seen_in(language)) for one in questions])
