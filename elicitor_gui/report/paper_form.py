"""A questionnaire to print. It asks for the same entries, in the same words, as every other form."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QTextDocument

from elicitor_gui.exchange.trial_picture import trial_picture
from elicitor_gui.plots.drawings import png_of
from elicitor_gui.report.content import WIDTH, Picture
from elicitor_gui.report.pictures import ensure_application, evidence_picture
from elicitor_gui.report.typesetting import STYLES, font
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.methods import form_method
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Assignment
from elicitor_gui.study.structure.dependence import pair_topics
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import reference_line
from elicitor_gui.study.workshop.disclosing import disclosed_in
from elicitor_gui.study.workshop.turn import owes_consent
from elicitor_gui.translation import tr

_LEFT, _TOP, _HEIGHT, _GAP = 77, 70, 970, 26
_BOX = "border: 1px solid #555"
_MUTED = "color: #555"


def paper_bytes(questionnaire: Study) -> bytes:
    """A4 pages for a study made by `study.workshop.answer_files.questionnaire`. No display is needed."""
    ensure_application()
    form = _PaperForm(questionnaire)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(form.title)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    pages = _pages([form.document(part, writer) for part in form.parts()])
    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            for y, document, start in page:
                painter.save()
                painter.translate(QPointF(_LEFT, _TOP + y - start))
                document.drawContents(painter, QRectF(0, start, WIDTH, _HEIGHT))
                painter.restore()
            # Loose sheets must find their way back to their expert.
            painter.setFont(font(STYLES["note"]))
            foot = QRectF(_LEFT, _TOP + _HEIGHT + 14, WIDTH, 20)
            painter.drawText(foot, Qt.AlignmentFlag.AlignLeft, form.addressee)
            painter.drawText(foot, Qt.AlignmentFlag.AlignRight, f"{number} / {len(pages)}")
    return bytes(buffer.data().data())


def _pages(documents: list[QTextDocument]) -> list[list[tuple[float, QTextDocument, float]]]:
    """Each part, with its place on the page and how far into it that is. Only a very long one is cut."""
    pages: list[list[tuple[float, QTextDocument, float]]] = [[]]
    y = 0.0
    for document in documents:
        height = document.size().height()
        if y and y + height > _HEIGHT:
            pages.append([])
            y = 0
        pages[-1].append((y, document, 0))
        y += height + _GAP
        if height > _HEIGHT:
            document.setPageSize(QSizeF(WIDTH, _HEIGHT))
            pages += ([(0, document, _HEIGHT * at)] for at in range(1, document.pageCount()))
    return pages


class _PaperForm:
    def __init__(self, study: Study) -> None:
        assignment = study.get(Assignment)
        assert assignment is not None
        self._study, self._expert, self._round = study, assignment.expert, assignment.round
        self._images: dict[str, QImage] = {}
        self.title = study.settings.shown("title") or tr("Questions")
        self.addressee = tr(
            "For {expert}, round {round}", expert=study.label(self._expert), round=self._round
        )

    def parts(self) -> Iterator[str]:
        """The opening, then each question. A derived result is left out, since paper cannot work it out."""
        study = self._study
        yield "".join(self._opening())
        asked = [QuestionTopic(study, one) for one in study.questions if one.traits.asked]
        for number, topic in enumerate(asked, 1):
            entries = form_method(topic.question).form_entries(topic.question)
            yield "".join(
                [_heading(number, topic), *self._evidence(topic.question), *self._ask(topic, entries)]
            )
        for number, pair in enumerate(pair_topics(study), len(asked) + 1):
            yield "".join(
                [_heading(number, pair), *map(_text, pair.wordings), *self._ask(pair, [pair.entry])]
            )

    def document(self, html: str, device: QPdfWriter) -> QTextDocument:
        document = QTextDocument()
        document.documentLayout().setPaintDevice(device)
        document.setDefaultFont(font(STYLES["body"]))
        document.setDocumentMargin(1)
        for name, image in self._images.items():
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        document.setHtml(html)
        document.setTextWidth(WIDTH)
        self._images = {}
        return document

    def _opening(self) -> Iterator[str]:
        settings = self._study.settings
        yield _text(self.title, "font-size: 24px; font-weight: 600")
        yield _text(self.addressee, _MUTED)
        yield _text(settings.shown("introduction"))
        yield _text(
            tr(
                "Write your answers in the boxes. Give your own judgement, and be as unsure as you really "
                "are. You may decline any question."
            )
        )
        if owes_consent(self._study):
            yield _text(settings.shown("consent"))
            yield _text(f"{tr('Do you agree to take part on these terms?')}   ☐ {tr('Yes')}   ☐ {tr('No')}")

    def _evidence(self, question: Question) -> Iterator[str]:
        if parent := self._study.get(Question, question.parent or ""):
            yield _text(
                tr("Suppose that the outcome asked about here has happened: {question}", question=parent.text)
            )
        yield _text(reference_line(question), _MUTED)
        yield _text(question.evidence_text, _MUTED)
        shown = [
            (one.attachment, self._study.attachments[one.attachment], one.caption) for one in question.images
        ]
        if trial := trial_picture(question):
            shown.insert(0, (f"trial{question.position}", png_of(trial[0]), trial[1]))
        for name, data, caption in shown:
            picture = evidence_picture(data, "")
            if isinstance(picture, Picture) and isinstance(picture.data, bytes):
                self._images[name] = QImage.fromData(picture.data)
                size = f'width="{picture.width}" height="{picture.height}"'
                yield f'<p><img src="{name}" {size}></p>'
            yield _text(caption, _MUTED)

    def _ask(self, topic: Topic[Any], entries: list[Entry]) -> Iterator[str]:
        if earlier := topic.standing(self._expert, self._round):
            answer = topic.said(earlier, plainly=True)
            yield _text(
                tr(
                    "Your answer in round {round}: {answer}. It stands if you leave this question empty.",
                    round=earlier.round,
                    answer=answer,
                )
            )
            yield _text(
                earlier.rationale and tr("Your reasons then: {reasons}", reasons=earlier.rationale), _MUTED
            )
        for one in disclosed_in(self._study, topic.id):
            yield _text(f"{one.code}: {one.said}. {one.rationale}", _MUTED)
        yield '<table width="100%" cellpadding="4" style="border-collapse: collapse; margin-top: 8px">'
        for prompt, run in groupby(entries, lambda entry: entry.prompt):
            shared = len(together := list(run)) > 1
            if shared:
                yield f'<tr><td colspan="3">{escape(prompt)}</td></tr>'
            yield from (_row(entry, "" if shared else prompt) for entry in together)
        yield f'<tr><td colspan="3">{escape(tr("Your reasons (optional)"))}</td></tr>'
        yield f'<tr><td colspan="3" style="{_BOX}"><br><br><br></td></tr></table>'
        yield _text(f"☐ {tr('I decline to answer this question.')}")


def _heading(number: int, topic: Topic[Any]) -> str:
    return _text(f"{number}. {topic.text}", "font-size: 17px; font-weight: 600")


def _row(entry: Entry, prompt: str) -> str:
    label = tr("{label} (optional)", label=entry.label) if entry.optional else entry.label
    asked = f"<b>{escape(label)}</b>" + f"<br>{escape(prompt)}" * bool(prompt)
    unit = f'<td width="14%" valign="middle">{escape(entry.unit)}</td>'
    return f'<tr><td width="64%">{asked}</td><td width="22%" style="{_BOX}"></td>{unit}</tr>'


def _text(text: str, style: str = "") -> str:
    return f'<p style="white-space: pre-wrap; {style}">{escape(text.strip())}</p>' if text.strip() else ""
