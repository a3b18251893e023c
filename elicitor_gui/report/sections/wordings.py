"""How a question read for those who judged it before it was changed."""

from collections.abc import Iterator

from elicitor_gui.phrasing import counted, listed, percent, sentence
from elicitor_gui.report.content import Draft, Heading, paragraphs
from elicitor_gui.report.pictures import evidence_picture
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question, Seen
from elicitor_gui.study.rewording import judgements_on, unrecorded
from elicitor_gui.study.study import Study


def earlier_wordings(study: Study, question: Question) -> Iterator[Draft]:
    readers: dict[Seen, dict[str, set[str]]] = {}
    for one in judgements_on(study, question):
        when = f"in round {one.round}" * (study.last_round > 1)
        attempts = one.attempts if isinstance(one, Answer) else ()
        earlier = ((attempt.seen, f"{when} for an answer since set aside".strip()) for attempt in attempts)
        for versions, occasion in ((one.seen or unrecorded(study).get(one.place, ()), when), *earlier):
            # One who was sent another language than their own still read the question as it stands.
            for seen in (seen for seen in versions if seen.question == question.id):
                if seen == question.seen_in(seen.language) and question.translations:
                    continue
                readers.setdefault(seen, {}).setdefault(occasion, set()).add(study.label(one.expert))
    asked = {seen for one in judgements_on(study, question) for seen in one.seen}
    if readers:
        yield Heading(3, "As the experts saw it")
    for seen, occasions in readers.items():
        who = listed(f"{listed(sorted(names))} {when}".strip() for when, names in sorted(occasions.items()))
        yield from paragraphs(
            f"An earlier version was put to {who}. {_verdict(question, seen, seen in asked)}", role="note"
        )
        yield from _differences(study, question, seen)


def _verdict(question: Question, seen: Seen, asked: bool) -> str:
    if seen.wording.split() == question.text_in(seen.language).split():
        return "The wording was the same."
    if seen.meaning == question.meaning:
        return (
            "The meaning is recorded as unchanged."
            if asked
            else "Whether it meant the same is not on record."
        )
    undecided = seen.meaning == question.former_meaning
    change = "nobody has said whether the meaning changed" if undecided else "the meaning has since changed"
    return sentence(f"{change}, so those answers count only where they have been confirmed.")


def _differences(study: Study, question: Question, seen: Seen) -> Iterator[Draft]:
    if seen.wording.split() != question.text_in(seen.language).split():
        yield from paragraphs(seen.wording, role="quote")
    if seen.evidence.split() != question.evidence_in(seen.language).split():
        told = "The evidence then read:" if seen.evidence.strip() else "There was no written evidence then."
        yield from paragraphs(told, role="note")
        yield from paragraphs(seen.evidence)
    if seen.trial != question.trial.as_shown:
        yield from paragraphs(_trial_then(seen), role="note")
    shown = {image.attachment for image in seen.images}
    if later := [str(at) for at, image in enumerate(question.images, 1) if image.attachment not in shown]:
        yield from paragraphs(f"Of the images above, they did not see number {listed(later)}.", role="note")
    for image in seen.images:
        if image not in question.images:
            data = study.attachments.get(image.attachment, b"")
            yield evidence_picture(data, f"Earlier evidence. {image.caption}")


def _trial_then(seen: Seen) -> str:
    if (cut := seen.trial) is None:
        return "They were shown no curve of the trial."
    return (
        f"The trial's curve that they saw had {counted(cut.patients, 'patient')} and "
        f"{counted(cut.deaths, 'death')}, and ended at {percent(cut.last_survival)}."
    )
