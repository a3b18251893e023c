"""Which language each expert reads a study in."""

from typing import TypeVar

from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.records.trial_evidence import NO_TRIAL
from elicitor_gui.study.study import Study
from elicitor_gui.translation import languages

Translated = TypeVar("Translated", Question, Settings)


def language_of(study: Study, expert: Expert) -> str:
    return expert.language or study.settings.language


def language_read(study: Study, expert: str) -> str:
    """By an expert's id. The group reads a question as it was written."""
    held = study.get(Expert, expert)
    return language_of(study, held) if held else ""


def language_names(study: Study) -> dict[str, str]:
    """Those that can be chosen. One that came from another computer may be known only by its code."""
    texts: tuple[Question | Settings, ...] = (study.settings, *study.questions)
    used = {study.settings.language, *(expert.language for expert in study.roster)}
    used |= {one.language for record in texts for one in record.translations}
    known = languages()
    return known | {code: code for code in sorted(used - {"", *known})}


def without_evidence(question: Question) -> Question:
    translations = [one.but(evidence="") for one in question.translations]
    return question.but(evidence="", images=(), trial=NO_TRIAL, translations=translations)


def only_in(record: Translated, language: str) -> Translated:
    """With its texts as written, and no translation but that one."""
    kept = tuple(one for one in record.translations if one.language == language)
    return record if kept == record.translations else record.model_copy(update={"translations": kept})
