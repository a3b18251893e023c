"""One expert's questionnaire as a spreadsheet, for those who cannot install anything."""

import io
import json
import re
import textwrap
from itertools import groupby
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import XlsxWriterException
from xlsxwriter.image import Image

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.writing import LONGEST_CELL
from elicitor_gui.exchange.forms import keys
from elicitor_gui.exchange.forms.keys import ANSWER_COLUMN, KEY_COLUMN
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.languages import language_of, without_evidence
from elicitor_gui.study.methods import form_method
from elicitor_gui.study.methods.drafts import shown
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.migrations import FORMAT_VERSION
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Assignment
from elicitor_gui.study.structure.dependence import PairTopic, pair_topics
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival.trial import curve_for_experts
from elicitor_gui.study.survival.wording import curve_caption, curve_lines
from elicitor_gui.study.values import reference_line
from elicitor_gui.study.workshop.disclosing import disclosed_in
from elicitor_gui.study.workshop.turn import owes_consent
from elicitor_gui.translation import in_language, reading_language, tr

_WIDTHS = (62, 18, 12, 30)
_LINE_POINTS = 15
_LINES_IN_A_ROW = 20
_IMAGE_PIXELS = 820, 400
_LARGEST = 1e300
_LONGEST_TITLE, _LONGEST_MESSAGE = 31, 255
_LONGEST_CELL = 32_000
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 18},
    "question": {"bold": True, "font_size": 13, "bg_color": "#E3ECF7"},
    "text": {},
    "muted": {"font_color": "#555555"},
    "prompt": {"align": "right"},
    "label": {"align": "right", "bold": True},
    "problem": {"font_color": "#B3261E"},
    "answer": {"locked": False, "bg_color": "#FFF8D6", "border": 1, "border_color": "#B8B08A"},
}
# A cell formatted as text keeps a rationale that starts with "=" or "-" from becoming a formula.
_STYLES["prose"] = _STYLES["answer"] | {"num_format": "@", "valign": "top"}


def form_bytes(questionnaire: Study) -> bytes:
    """The form for a study made by `study.workshop.answer_files.questionnaire`, in its expert's language."""
    data, language = io.BytesIO(), language_of(questionnaire, questionnaire.roster[0])
    with in_language(language), xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = _FormSheet(book, questionnaire)
        sheet.opening()
        # A derived result is left out: a sheet cannot work it out, so there would be nothing to judge.
        asked = [QuestionTopic(questionnaire, one) for one in questionnaire.questions if one.traits.asked]
        for number, topic in enumerate(asked, 1):
            sheet.question(number, topic)
        for number, pair in enumerate(pair_topics(questionnaire), len(asked) + 1):
            sheet.pair(number, pair)
    return data.getvalue()


class _FormSheet:
    def __init__(self, book: Any, study: Study) -> None:
        assignment = study.get(Assignment)
        assert assignment is not None
        self._study, self._expert, self._round = study, assignment.expert, assignment.round
        self._styles = {
            name: book.add_format({"text_wrap": True, "valign": "vcenter"} | style)
            for name, style in _STYLES.items()
        }
        self._row = 0
        self._sheet = sheet = book.add_worksheet(re.sub(r"[][:*?/\\']", " ", tr("Answers"))[:_LONGEST_TITLE])
        sheet.set_column(KEY_COLUMN, KEY_COLUMN, None, None, {"hidden": True})
        for column, width in enumerate(_WIDTHS, 1):
            sheet.set_column(column, column, width)
        sheet.hide_gridlines(2)
        sheet.fit_to_pages(1, 0)
        sheet.protect(options={"format_rows": True, "format_columns": True})

    def opening(self) -> None:
        settings, code = self._study.settings, self._study.label(self._expert)
        self._key(keys.MARK)
        self._text(settings.shown("title") or tr("Questions"), "title")
        addressee = keys.Addressee(
            study=settings.id,
            expert=self._expert,
            code=code,
            round=self._round,
            format=FORMAT_VERSION,
            yes=tr("Yes"),
            no=tr("No"),
        )
        self._record(addressee.model_dump(exclude_defaults=True))
        self._text(tr("For {expert}, round {round}", expert=code, round=self._round), "muted")
        self._text(settings.shown("introduction"))
        instructions = tr(
            "Type your answers in the yellow cells, save the file, and send it back. Give your own "
            "judgement, and be as unsure as you really are. You may decline any question."
        )
        self._text(instructions, "muted")
        if owes_consent(self._study):
            self._text(settings.shown("consent"))
            self._yes_or_no(keys.CONSENT, tr("Do you agree to take part on these terms?"))

    def question(self, number: int, topic: QuestionTopic) -> None:
        self._row += 1
        question, method = topic.question, form_method(topic.question)
        asked = {"question": _stored(question), "blank": method.blank(question).model_dump()}
        whole = asked | {"seen": question.seen_in(reading_language()).model_dump(exclude_defaults=True)}
        self._record(whole if len(json.dumps(whole)) < _LONGEST_CELL else asked)
        self._text(f"{number}. {question.text}", "question")
        if parent := self._study.get(Question, question.parent or ""):
            self._text(
                tr("Suppose that the outcome asked about here has happened: {question}", question=parent.text)
            )
        self._text(reference_line(question), "muted")
        self._text(question.evidence_text, "muted")
        if curve := curve_for_experts(question):
            self._text("\n".join([curve_caption(curve), *curve_lines(curve)]), "muted")
        for image in question.images:
            self._image(self._study.attachments[image.attachment])
            self._text(image.caption, "muted")
        self._ask(topic, method.form_entries(question))

    def pair(self, number: int, topic: PairTopic) -> None:
        self._row += 1
        self._record({"pair": [*map(_stored, topic.questions)]})
        self._text(f"{number}. {topic.text}", "question")
        self._text("\n".join(topic.wordings), "muted")
        self._ask(topic, [topic.entry])

    def _ask(self, topic: Topic[Any], entries: list[Entry]) -> None:
        if earlier := topic.standing(self._expert, self._round):
            self._earlier(topic, earlier)
        if others := disclosed_in(self._study, topic.id):
            self._text(tr("What the others said"))
        for other in others:
            self._text(f"{other.code}: {other.said}. {other.rationale}", "muted")
        self._entries(entries)
        self._prompt(keys.RATIONALE, tr("Your reasons (optional)"), lines=4)
        self._sheet.merge_range(self._row, ANSWER_COLUMN, self._row, len(_WIDTHS), "", self._styles["prose"])
        self._row += 1
        self._yes_or_no(keys.DECLINE, tr("Do you decline to answer this question?"))

    def _earlier(self, topic: Topic[Any], answer: Judgement) -> None:
        if answer.declined:
            given = tr(
                "In round {round} you declined. That stands if you leave this question empty.",
                round=answer.round,
            )
        else:
            given = tr(
                "Your answer in round {round}: {answer}. It stands if you leave this question empty.",
                round=answer.round,
                answer=topic.said(answer, plainly=True),
            )
        self._text(given)
        self._text(answer.rationale and tr("Your reasons then: {reasons}", reasons=answer.rationale), "muted")

    def _key(self, key: str) -> None:
        self._sheet.write_string(self._row, KEY_COLUMN, key)

    def _record(self, record: dict[str, Any]) -> None:
        text = json.dumps(record)
        if len(text) > LONGEST_CELL:
            raise InputError("A question's wording is too long for a form. Move some of it to the evidence.")
        self._key(text)

    def _string(self, column: int, text: str, style: str) -> None:
        # Without the space, XlsxWriter would take "<r>…</r>" for its own markup.
        self._sheet.write_string(self._row, column, text + " " * text.endswith("</r>"), self._styles[style])

    def _text(self, text: str, style: str = "text") -> None:
        """Across the sheet. Merged cells do not grow to fit, so their height is set here."""
        scale = _STYLES[style].get("font_size", 10) / 10
        width = int(sum(_WIDTHS) / scale)
        for paragraph in filter(str.strip, text.splitlines()):
            for piece in textwrap.wrap(paragraph, width * _LINES_IN_A_ROW):
                self._sheet.merge_range(self._row, 1, self._row, len(_WIDTHS), "", self._styles[style])
                self._string(1, piece, style)
                self._sheet.set_row(self._row, _LINE_POINTS * scale * len(textwrap.wrap(piece, width)) + 6)
                self._row += 1

    def _image(self, data: bytes) -> None:
        try:
            image = Image(io.BytesIO(data))
            width, height = image.width * 96 / image.x_dpi, image.height * 96 / image.y_dpi
        except XlsxWriterException:
            self._text(
                tr("(A picture here cannot be shown in a spreadsheet. Ask the facilitator for it.)"), "muted"
            )
            return
        scale = min(1, _IMAGE_PIXELS[0] / width, _IMAGE_PIXELS[1] / height)
        self._sheet.set_row_pixels(self._row, int(height * scale) + 8)
        self._sheet.insert_image(self._row, 1, image, {"x_scale": scale, "y_scale": scale, "y_offset": 4})
        self._row += 1

    def _prompt(self, key: str, prompt: str, lines: int = 1) -> None:
        self._key(key)
        self._string(1, prompt, "prompt")
        self._sheet.set_row(self._row, _LINE_POINTS * max(lines, _lines(prompt)) + 6)

    def _answer_cell(self, validation: dict[str, Any], advice: str) -> None:
        # A longer text would make XlsxWriter drop the whole check.
        validation |= {
            "error_title": tr("Check this answer")[:_LONGEST_TITLE],
            "error_message": advice[:_LONGEST_MESSAGE],
        }
        self._sheet.write_blank(self._row, ANSWER_COLUMN, None, self._styles["answer"])
        self._sheet.data_validation(self._row, ANSWER_COLUMN, self._row, ANSWER_COLUMN, validation)
        self._row += 1

    def _entries(self, entries: list[Entry]) -> None:
        """A prompt that several entries share, such as that of roulette's bins, is said once."""
        rows = {}
        for prompt, run in groupby(entries, lambda entry: entry.prompt):
            shared = len(together := list(run)) > 1
            self._text(prompt if shared else "")
            for entry in together:
                rows[entry.field] = self._row
                if shared:
                    self._prompt(keys.entry_key(entry.field), entry.label)
                else:
                    self._labelled_prompt(entry)
                self._number_cell(entry)
        labels = {entry.field: entry.label for entry in entries}
        for entry in entries:
            if entry.above in rows:
                self._check_order(rows[entry.field], rows[entry.above], labels[entry.above])

    def _labelled_prompt(self, entry: Entry) -> None:
        label = tr("{label} (optional)", label=entry.label) if entry.optional else entry.label
        self._prompt(keys.entry_key(entry.field), "", lines=_lines(label) + _lines(entry.prompt))
        styles = self._styles
        self._sheet.write_rich_string(
            self._row, 1, styles["label"], label, f"\n{entry.prompt}", styles["prompt"]
        )

    def _number_cell(self, entry: Entry) -> None:
        low, high = (None if limit is None else entry.shown(limit) for limit in (entry.lower, entry.upper))
        gaps = {"low": shown(low), "high": shown(high)}
        in_per_cent = entry.measure in ("chance", "proportion")
        self._string(
            ANSWER_COLUMN + 1, tr("% ({low} to {high})", **gaps) if in_per_cent else entry.unit, "text"
        )
        whole = entry.measure == "count" or entry.whole
        if whole and high is None:
            advice = tr("Type a whole number, at least {low}.", **gaps)
        elif whole:
            advice = tr("Type a whole number, from {low} to {high}.", **gaps)
        elif low is not None and high is not None:
            advice = tr("Type a plain number, from {low} to {high}.", **gaps)
        elif low is not None:
            advice = tr("Type a plain number, at least {low}.", **gaps)
        else:
            advice = (
                tr("Type a plain number.")
                if high is None
                else tr("Type a plain number, at most {high}.", **gaps)
            )
        if entry.measure == "chance":  # It may be written as 1 in 2000.
            cell = f"C{self._row + 1}"
            allowed = f"=OR(ISTEXT({cell}),AND({cell}>={low},{cell}<={high}))"
            self._answer_cell({"validate": "custom", "value": allowed}, advice)
            return
        self._answer_cell(
            {
                "validate": "integer" if whole else "decimal",
                "criteria": "between",
                "minimum": -_LARGEST if low is None else low,
                "maximum": _LARGEST if high is None else high,
            },
            advice,
        )

    def _check_order(self, row: int, lower_row: int, lower_label: str) -> None:
        here, lower = f"C{row + 1}", f"C{lower_row + 1}"
        advice = tr("Must not be below “{label}”", label=lower_label)[:_LONGEST_MESSAGE].replace('"', '""')
        check = f'=IF(AND(COUNT({lower},{here})=2,{here}<{lower}),"{advice}","")'
        self._sheet.write_formula(row, ANSWER_COLUMN + 2, check, self._styles["problem"], "")

    def _yes_or_no(self, key: str, prompt: str) -> None:
        self._prompt(key, prompt)
        self._answer_cell({"validate": "list", "source": [tr("Yes"), tr("No")]}, tr("Choose Yes or No."))


def _stored(question: Question) -> dict[str, Any]:
    return without_evidence(question).model_dump(exclude_defaults=True)


def _lines(prompt: str) -> int:
    return len(textwrap.wrap(prompt, _WIDTHS[0]))
