"""The study's own texts and settings."""

from os import PathLike
from pathlib import Path
from typing import Any

from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.training import read_content
from elicitor_gui.library.editor import StudyEditor, require_known
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.naming import QuestionLike
from elicitor_gui.study.records.language import QuestionTranslation, StudyTranslation, Translation, with_text
from elicitor_gui.study.records.settings import ProbabilityScale
from elicitor_gui.study.rewording import change_language
from elicitor_gui.study.training.exercises import use_content, use_standard_content
from elicitor_gui.study.workshop.pin import remove_pin, set_pin

_TEXTS = ("title", "purpose", "facilitator", "protocol", "introduction", "consent")


class SettingUp(StudyEditor):
    def change_study(self, **fields: object) -> None:
        """Change the study's texts and settings.

        Parameters
        ----------
        **fields
            The texts `title`, `purpose`, `facilitator`, `protocol`, `introduction` and `consent`;
            `show_parameters`; and for the scale of probabilities `spacing`, `labels`, `max_odds`, `guides`
            and `anchors`.
        """
        require_known("setting", fields, [*_TEXTS, "show_parameters", *ProbabilityScale.model_fields])
        scale = {name: fields.pop(name) for name in ProbabilityScale.model_fields if name in fields}
        held = self.study.settings
        self._put("Edit the study", held.but(**fields, probability_scale=held.probability_scale.but(**scale)))

    def set_language(self, language: str, expert: str | None = None) -> None:
        """Set the language that the study is written in, or that one expert reads, such as ``fr``."""
        study = self.study
        self._apply(
            change_language(study, study.settings if expert is None else self._expert(expert), language)
        )

    def translate(self, language: str, question: QuestionLike | None = None, **texts: str) -> None:
        """Give texts in another language. An empty text takes its translation away.

        Parameters
        ----------
        language
            A code such as ``fr``.
        question
            Whose texts they are; None for the study's.
        **texts
            A question's `wording`, `evidence`, `name` and `reference_name`, or the study's `title`,
            `introduction` and `consent`.
        """
        study = self.study
        if question is None:
            held = _with_texts(study.settings.translations, StudyTranslation.make(language=language), texts)
            self._put("Translate the study's texts", study.settings.but(translations=held))
        else:
            asked = self._question(question)
            held = _with_texts(asked.translations, QuestionTranslation.make(language=language), texts)
            self._apply(change_question(study, asked, translations=held))

    def set_pin(self, pin: str | None) -> None:
        """Set the PIN that leaves expert mode, or remove it with None."""
        self._apply(remove_pin(self.study) if pin is None else set_pin(self.study, pin))

    def use_training(self, path: str | PathLike[str] | None) -> None:
        """Train the experts with the content in a file, or with None the standard content."""
        if path is None:
            self._apply(use_standard_content(self.study))
        else:
            self._apply(use_content(self.study, read_content(Source.from_file(Path(path)))))


def _with_texts(held: tuple[Any, ...], blank: Translation, texts: dict[str, str]) -> tuple[Any, ...]:
    require_known("text", texts, (name for name, _ in blank if name != "language"))
    for field, text in texts.items():
        held = with_text(held, blank, field, text)
    return held
