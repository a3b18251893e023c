"""One expert's questionnaire as a spreadsheet, for those who cannot install anything."""

import io
import json
import textwrap
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import XlsxWriterException
from xlsxwriter.image import Image

from elicitor_gui.errors import InputError
from elicitor_gui.exchange import form_entries as form
from elicitor_gui.exchange.form_entries import ANSWER_COLUMN, KEY_COLUMN, Entry
from elicitor_gui.exchange.writers.sheets import LONGEST_CELL
from elicitor_gui.phrasing import exact_number
from elicitor_gui.study.panel.rounds import earlier_answer, said
from elicitor_gui.study.panel.turn import owes_consent
from elicitor_gui.study.record import Record
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Assignment
from elicitor_gui.study.study import Study

_WIDTHS = (62, 18, 12, 30)
_LINE_POINTS = 15
_LINES_IN_A_ROW = 20
_IMAGE_PIXELS = 820, 400
_LARGEST = 1e300
_INSTRUCTIONS = (
    "Type your answers in the yellow cells, save the file, and send it back. Give your own judgement, "
    "and be as unsure as you really are. You may decline any question."
)
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 18},
    "question": {"bold": True, "font_size": 13, "bg_color": "#E3ECF7"},
    "text": {},
    "muted": {"font_color": "#555555"},
    "prompt": {"align": "right"},
    "problem": {"font_color": "#B3261E"},
    "answer": {"locked": False, "bg_color": "#FFF8D6", "border": 1, "border_color": "#B8B08A"},
}
# A cell formatted as text keeps a rationale that starts with "=" or "-" from becoming a formula.
_STYLES["prose"] = _STYLES["answer"] | {"num_format": "@", "valign": "top"}


def form_bytes(questionnaire: Study) -> bytes:
    """The form for a study made by `study.panel.answer_files.questionnaire`."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = _Sheet(book, questionnaire)
        sheet.opening()
        for number, question in enumerate(questionnaire.questions, 1):
            sheet.question(number, question)
    return data.getvalue()


class _Sheet:
    def __init__(self, book: Any, study: Study) -> None:
        assignment = study.get(Assignment)
        assert assignment is not None
        self._study, self._expert, self._round = study, assignment.expert, assignment.round
        self._styles = {
            name: book.add_format({"text_wrap": True, "valign": "vcenter"} | style)
            for name, style in _STYLES.items()
        }
        self._row = 0
        self._sheet = sheet = book.add_worksheet("Answers")
        sheet.set_column(KEY_COLUMN, KEY_COLUMN, None, None, {"hidden": True})
        for column, width in enumerate(_WIDTHS, 1):
            sheet.set_column(column, column, width)
        sheet.hide_gridlines(2)
        sheet.fit_to_pages(1, 0)
        sheet.protect(options={"format_rows": True, "format_columns": True})

    def opening(self) -> None:
        settings, code = self._study.settings, self._study.label(self._expert)
        self._key(form.MARK)
        self._text(settings.title or "Questions", "title")
        self._record(form.Addressee(study=settings.id, expert=self._expert, code=code, round=self._round))
        self._text(f"For {code}, round {self._round}", "muted")
        self._text(settings.introduction)
        self._text(_INSTRUCTIONS, "muted")
        if owes_consent(self._study):
            self._text(settings.consent)
            self._yes_or_no(form.CONSENT, "Do you agree to take part on these terms?")

    def question(self, number: int, question: Question) -> None:
        self._row += 1
        self._record(question.but(evidence="", images=()))
        self._text(f"{number}. {question.text}", "question")
        if parent := self._study.get(Question, question.parent or ""):
            self._text(f"Suppose that the outcome asked about here has happened: {parent.text}")
        self._text(question.evidence, "muted")
        for image in question.images:
            self._image(self._study.attachments[image.attachment])
            self._text(image.caption, "muted")
        if earlier := earlier_answer(self._study, question, self._expert, self._round + 1):
            stands = "It stands if you leave this question empty."
            self._text(f"Your answer in round {earlier.round}: {said(question, earlier)}. {stands}")
            self._text(earlier.rationale and f"Your reasons then: {earlier.rationale}", "muted")
        for index, entry in enumerate(form.form_for(question).entries):
            self._entry(index, entry)
        self._prompt(form.RATIONALE, "Your reasons (optional)", lines=4)
        self._sheet.merge_range(self._row, ANSWER_COLUMN, self._row, len(_WIDTHS), "", self._styles["prose"])
        self._row += 1
        self._yes_or_no(form.DECLINE, "Do you decline to answer this question?")

    def _key(self, key: str) -> None:
        self._sheet.write_string(self._row, KEY_COLUMN, key)

    def _record(self, record: Record) -> None:
        text = json.dumps(record.model_dump(exclude_defaults=True))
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
                "(A picture here cannot be shown in a spreadsheet. Ask the facilitator for it.)", "muted"
            )
            return
        scale = min(1, _IMAGE_PIXELS[0] / width, _IMAGE_PIXELS[1] / height)
        self._sheet.set_row_pixels(self._row, int(height * scale) + 8)
        self._sheet.insert_image(self._row, 1, image, {"x_scale": scale, "y_scale": scale, "y_offset": 4})
        self._row += 1

    def _prompt(self, key: str, prompt: str, lines: int = 1) -> None:
        self._key(key)
        self._string(1, prompt, "prompt")
        self._sheet.set_row(self._row, _LINE_POINTS * max(lines, len(textwrap.wrap(prompt, _WIDTHS[0]))) + 6)

    def _answer_cell(self, validation: dict[str, Any]) -> None:
        self._sheet.write_blank(self._row, ANSWER_COLUMN, None, self._styles["answer"])
        self._sheet.data_validation(self._row, ANSWER_COLUMN, self._row, ANSWER_COLUMN, validation)
        self._row += 1

    def _entry(self, index: int, entry: Entry) -> None:
        self._prompt(f"value {index}", entry.prompt)
        self._string(ANSWER_COLUMN + 1, entry.unit, "text")
        if entry.rises:
            above, here = f"C{self._row}", f"C{self._row + 1}"
            check = f'=IF(AND(COUNT({above}:{here})=2,{here}<{above}),"Must not be below the last","")'
            self._sheet.write_formula(self._row, ANSWER_COLUMN + 2, check, self._styles["problem"], "")
        limits = [
            f"{words} {exact_number(limit)}"
            for words, limit in (("at least", entry.lower), ("at most", entry.upper))
            if limit is not None
        ]
        self._answer_cell(
            {
                "validate": "decimal",
                "criteria": "between",
                "minimum": -_LARGEST if entry.lower is None else entry.lower,
                "maximum": _LARGEST if entry.upper is None else entry.upper,
                "error_title": "Check this answer",
                "error_message": ", ".join(["Type a plain number", *limits]) + ".",
            }
        )

    def _yes_or_no(self, key: str, prompt: str) -> None:
        self._prompt(key, prompt)
        self._answer_cell({"validate": "list", "source": ["Yes", "No"], "error_message": "Choose Yes or No."})
