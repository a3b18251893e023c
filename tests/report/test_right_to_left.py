"""Right-to-left words must not reorder the numbers around them. Qt's layout stands for any reader's."""

import shutil
import subprocess

import docx
import lxml.html
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLayout, QTextOption

import elicitor_gui as el
from elicitor_gui.phrasing import with_unit
from elicitor_gui.report.content import printable
from elicitor_gui.report.direction import is_leftward, stretches
from tests.exchange.samples import study_of
from tests.report.test_formats import pdf_text

pytestmark = pytest.mark.usefixtures("qapp")
TABLE = "expert,question,unit,lower,5%,50%,95%\nAnn,Depth,متر,0,10,20,40"
REASON = "بئر 77 أعمق حسب مسح USGS لعام 1999 فقط"
DIRECTIONS = [Qt.LayoutDirection.LeftToRight, Qt.LayoutDirection.LayoutDirectionAuto]


def drawn(text, words, direction):
    """These words of the text, from left to right."""
    layout, option = QTextLayout(text), QTextOption()
    option.setTextDirection(direction)
    layout.setTextOption(option)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return sorted(words, key=lambda word: line.cursorToX(text.index(word) + 1)[0])


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_an_interval_keeps_its_order(direction):
    for text in ("20 متر (10 to 40)", "עומק הבאר: 20 (10 to 40)", "أحمد said 10 to 40"):
        assert drawn(printable(text), ["40", "to", "10"], direction) == ["10", "to", "40"]
        assert printable(printable(text)) == printable(text)
    span = " – ".join(with_unit(number, "متر") for number in ("10", "40"))
    assert drawn(span, ["40", "10"], direction) == ["10", "40"]


def test_a_right_to_left_sentence_keeps_its_own():
    text = printable("بين 10 و 40 متر حسب مسح USGS لعام 1999 فقط")
    assert drawn(text, ["10", "40", "USGS", "1999"], DIRECTIONS[1]) == ["1999", "USGS", "40", "10"]


@pytest.mark.parametrize(
    ("suffix", "cells"),
    [
        (".html", lambda path: lxml.html.fromstring(path.read_text("utf-8")).xpath("//td/text()")),
        (".docx", lambda path: [one.text for one in docx.Document(path).element.xpath("//w:p")]),
    ],
)
def test_the_summary_in_a_page_or_document(tmp_path, suffix, cells):
    path = el.write_report(study_of(TABLE), tmp_path / f"record{suffix}")
    summary = next(str(text) for text in cells(path) if "(10 to 40)" in text)
    assert drawn(summary, ["40", "10", "to", "20"], DIRECTIONS[0]) == ["20", "10", "to", "40"]


def test_the_summary_in_a_pdf(tmp_path):
    assert "10 to 40)" in pdf_text(el.write_report(study_of(TABLE), tmp_path / "record.pdf"))


@pytest.mark.parametrize(
    ("text", "leftward"),
    [
        (REASON, True),
        ("עומק הבאר", True),
        ("USGS يقول إن العمق أكبر من ذلك", True),
        ("20 كيلومتر مكعب (10 to 40)", False),
        ("أحمد said that it is deeper", False),
        ("Zürich, 1999", False),
        ("§5.1", False),
    ],
)
def test_which_way_a_paragraph_runs(text, leftward):
    assert is_leftward(printable(text)) == leftward


def test_word_is_told_which_stretches_run_leftward():
    assert stretches("بين 10 و USGS map 40.", True) == [
        ("بين 10 و ", True),
        ("USGS map", False),
        (" 40.", True),
    ]
    assert stretches("In بئر 7 شمال, 20", False) == [("In ", False), ("بئر 7 شمال", True), (", 20", False)]


def reasoned(path):
    study = study_of(TABLE)
    return el.write_report(study.after(study.edit("", [study.answers[0].but(rationale=REASON)])), path)


def test_only_the_rationale_is_set_from_the_right_in_a_page_or_document(tmp_path):
    page = lxml.html.fromstring(reasoned(tmp_path / "a.html").read_text("utf-8"))
    assert page.xpath("//*[@dir='rtl']/text()") == [printable(REASON)]
    paragraphs = docx.Document(reasoned(tmp_path / "a.docx")).element.xpath("//w:p[w:pPr/w:bidi]")
    assert [one.text for one in paragraphs] == [printable(REASON)]


@pytest.mark.skipif(shutil.which("pdftotext") is None, reason="needs poppler's pdftotext")
def test_a_rationale_starts_at_the_right_margin_of_a_pdf(tmp_path):
    command = ["pdftotext", "-bbox", reasoned(tmp_path / "a.pdf"), "-"]
    page = lxml.html.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)
    first, later, last = (
        float(page.xpath(f"//word[contains(., '{word}')]/@xmax")[0]) for word in ("77", "USGS", "1999")
    )
    right_margin = 0.75 * (77 + 640)
    assert right_margin - 40 < first and first > later > last
