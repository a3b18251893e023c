"""The three files, read back by other programs' parsers."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from base64 import b64decode

import docx
import lxml.html
import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.plots.theme import DARK, LIGHT, set_theme
from elicitor_gui.progress import Cancelled
from elicitor_gui.report.content import WIDTH, Heading, Paragraph, table
from elicitor_gui.report.typesetting import Typesetter
from elicitor_gui.report.writers.pages import HEIGHT, Cutter, paginate
from elicitor_gui.stats.improper import Improper
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Image
from elicitor_gui.study.study import Study
from tests.asked import FINISHED
from tests.joint_studies import put
from tests.reported import AWKWARD, NAMES, workshop
from tests.studies import answer, experts, small_study

pytestmark = pytest.mark.usefixtures("qapp")
FIGURES = 12
"""In `workshop`: the summary, evidence, chips, posteriors, two of moves, two of intervals, four densities."""


def photograph():
    image, buffer = QImage(60, 40, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("teal"))
    image.setText("Author", NAMES["n0"])
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def written(factory, suffix):
    return el.write_report(workshop(photograph()), factory.mktemp("report") / f"record{suffix}")


def pdf_text(path):
    if shutil.which("pdftotext") is None:
        pytest.skip("needs poppler's pdftotext")
    return subprocess.run(
        ["pdftotext", "-layout", path, "-"], capture_output=True, check=True
    ).stdout.decode()


def pictures(page):
    sources = (one.get("src").removeprefix("data:image/png;base64,") for one in page.iter("img"))
    return list(map(b64decode, sources))


def test_html_is_self_contained_and_keeps_text_as_text(tmp_path_factory):
    set_theme(DARK)
    try:
        page = lxml.html.parse(written(tmp_path_factory, ".html")).getroot()
    finally:
        set_theme(LIGHT)
    assert AWKWARD in page.text_content() and page.findtext(".//h1") == "Étude <u>α</u>"
    assert not page.xpath("//script | //b | //i | //u | //link | //iframe")
    assert all(link.startswith(("#", "data:")) for _, _, link, _ in page.iterlinks())
    assert {link[1:] for link in page.xpath("//a/@href")} == set(page.xpath("//@id"))
    _, evidence, *figures = pictures(page)
    assert len(figures) == FIGURES - 2 and b"Quarryman" not in evidence
    assert QImage.fromData(evidence).pixelColor(5, 5) == QColor("teal")
    for image in map(QImage.fromData, figures):
        assert image.pixelColor(0, 0) == QColor("white")
        small = image.scaledToWidth(160)
        assert len({small.pixel(x, y) for x in range(160) for y in range(small.height())}) > 10


def test_docx_has_real_headings_tables_pictures_and_page_numbers(tmp_path_factory):
    path = written(tmp_path_factory, ".docx")
    document = docx.Document(path)
    assert AWKWARD in [one.text for one in document.paragraphs]
    assert "5.2  Flood" in [one.text for one in document.paragraphs if one.style.name == "Heading 2"]
    assert "Far too low." in [cell.text for one in document.tables for row in one.rows for cell in row.cells]
    assert len(document.inline_shapes) == len(document.part.package.image_parts) == FIGURES
    assert 'w:instr="PAGE"' in document.sections[0].footer.part.element.xml
    with zipfile.ZipFile(path) as archive:
        assert not [name for name in archive.namelist() if b"Quarryman" in archive.read(name)]


def test_pdf_pages_are_numbered_as_its_contents_say(tmp_path_factory):
    pages = pdf_text(written(tmp_path_factory, ".pdf")).split("\f")[:-1]
    assert AWKWARD in " ".join(" ".join(pages).split())
    assert all(f"Page {number} of {len(pages)}" in page for number, page in enumerate(pages, 1))
    contents = re.findall(r"^ *([\d.A]+) +(\S.*?) {2,}(\d+)$", pages[0], re.MULTILINE)
    assert len(contents) == 13
    for number, title, page in contents:
        assert f"{number} {title}" in " ".join(pages[int(page) - 1].split())


def test_long_text_is_divided_between_pages_and_never_cut():
    setter, long, unbroken = Typesetter(), " ".join(f"word{n}𝛽" for n in range(2500)), "x" * 400
    blocks = [Heading(2, unbroken, "5.1"), Paragraph(long, "quote")]
    blocks += table("Caption", ["Who", "Why", "Size"], [["A", long, "1.5"], ["B", unbroken, "2"]] * 2)
    pages = paginate(strip for block in blocks for strip in Cutter(setter).strips(block))
    words = [one for page in pages for _, strip in page for one in strip.words]
    assert " ".join(one.text for one in words if one.text.startswith("word")) == " ".join([long] * 3)
    assert sum(one.text.count("x") for one in words) == 3 * len(unbroken)
    assert all(one.x >= 0 and one.x + setter.width(one.text, one.style) <= WIDTH + 1 for one in words)
    assert all(y + strip.height <= HEIGHT for page in pages for y, strip in page if strip.height)
    assert pages[-1][0][1].words[0].text == "Who"


def test_a_wide_table_is_divided_rather_than_its_numbers():
    setter, cells = Typesetter(), ["Expert Alder", *(f"{n}234567.891234" for n in range(1, 12))]
    parts = setter.divided(*table("Wide.", ["Who", *"abcdefghijk"], [cells]))
    assert len(parts) > 1 and all(part.rows[0][0] == "Expert Alder" for part in parts)
    words = [one.text for part in parts for strip in Cutter(setter).strips(part) for one in strip.words]
    assert [word for word in words if word[0].isdigit()] == cells[1:]


@pytest.mark.parametrize("suffix", [".html", ".pdf", ".docx"])
def test_an_empty_study_has_a_report(tmp_path, suffix):
    assert el.write_report(Study(), tmp_path / f"empty{suffix}").stat().st_size > 1000


def test_control_characters_a_damaged_image_and_an_improper_prior_are_survived(tmp_path):
    study = small_study()
    dose = study.questions[0].but(name="Do\x00se", images=(Image(attachment="lost"),))
    flat = Decision(
        question=dose.id, source="Flat", basis=dose.basis, accepted=Accepted(spec=Improper().spec())
    )
    study = Study(study.sections, study.names, {"lost": b"\x89PNG and no more"})
    study = put(study, dose, flat, answer(dose, "e0", (1, 2, 3), rationale="a\x0bb\x1b\uffff"))
    document = docx.Document(el.write_report(study, tmp_path / "odd.docx"))
    said = [one.text for one in document.paragraphs]
    assert "5.1  Dose" in said and "An image of the evidence is damaged, and cannot be shown." in said
    assert {"a\nb", "Flat"} <= {
        cell.text for one in document.tables for row in one.rows for cell in row.cells
    }


@pytest.mark.parametrize("stop", [0.1, 0.6, 0.95])
def test_cancelling_leaves_an_earlier_report_alone(tmp_path, stop):
    (path := tmp_path / "record.pdf").write_text("earlier")
    seen = []

    def progress(fraction):
        seen.append(fraction)
        if fraction > stop:
            raise Cancelled

    with pytest.raises(Cancelled):
        el.write_report(small_study(), path, progress=progress)
    assert seen == sorted(seen) and [one.read_text() for one in tmp_path.iterdir()] == ["earlier"]


def test_the_command_needs_no_display(tmp_path):
    ProjectFile.create(tmp_path / "study.elicit", small_study())
    env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QT_" not in key}
    command = [sys.executable, "-W", "error", "-m", "elicitor_gui", "report", "study.elicit", "-o", "a.pdf"]
    done = subprocess.run(
        command, cwd=tmp_path, env=env | {"LC_ALL": "C.UTF-8"}, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "Wrote a.pdf\n")
    assert done.stderr.startswith("The code names follow the order of entry") and done.stderr.count("\n") == 1
    assert "Expert Birch" in (text := pdf_text(tmp_path / "a.pdf")) and "Panellist" not in text


def test_the_command_shows_names_on_request_and_refuses_bad_places(tmp_path, capsys):
    project = str(ProjectFile.create(tmp_path / "study.elicit", small_study()).path)
    assert main(["report", project, "-o", str(tmp_path / "a.HTML"), "--names"]) == 0
    assert "Panellist 2" in (tmp_path / "a.HTML").read_text(encoding="utf-8")
    for name, cause in (("a.txt", ".pdf, .docx or .html"), ("nowhere/a.pdf", "no folder")):
        assert main(["report", project, "-o", str(tmp_path / name)]) == 2
        assert cause in capsys.readouterr().err


def test_every_way_of_asking_can_be_reported(tmp_path):
    people, names = experts(2)
    records = list(people)
    for at, (asked, response) in enumerate(FINISHED):
        question = asked.but(id=f"q{at}", name=response.title + str(at), position=at)
        records += [question, *(answer(question, one.id, response) for one in people)]
    text = " ".join(pdf_text(el.write_report(Study.of(records, names), tmp_path / "all.pdf")).split())
    assert text.count("The answers side by side, and combined") == len(FINISHED)
