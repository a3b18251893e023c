import io
import re
import struct
import zipfile
import zlib

import pytest

from elicitor_gui.exchange import workbook
from elicitor_gui.exchange.form_writing import form_bytes
from elicitor_gui.exchange.problems import Unreadable
from elicitor_gui.exchange.reading import read
from elicitor_gui.exchange.sources import Source
from elicitor_gui.exchange.writers.sheets import xlsx_bytes
from elicitor_gui.study import editing
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.panel.answer_files import questionnaire
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.results import status
from elicitor_gui.study.rules import checked
from elicitor_gui.study.study import Study
from elicitor_gui.study.topic import Status
from tests.planted import NOT_FOR_ALDER, found, planted_project
from tests.studies import small_study


def blank_form(study):
    return form_bytes(questionnaire(study, study.experts[0], study.last_round))


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def filled(study, *typed):
    """The form with `typed` in its answer cells, from the top."""
    ((_, rows),) = workbook.sheets(Source("form.xlsx", blank_form(study)))
    cells = [row for row in rows if re.fullmatch(r"consent|value \d+|rationale|decline", row[0])]
    for row, value in zip(cells, typed, strict=False):
        row[2] = value
    return Source("form.xlsx", xlsx_bytes({"Answers": rows}))


def imported(study, source):
    merged = merge(study, read([source], into=study).studies)
    assert not merged.unsettled, merged.dispute
    return checked(study, merged.edit)


def asking(**fields):
    study = small_study(answered=False)
    return Study.of([study.settings, *study.experts, Question(id="q", name="Q", **fields)], study.names)


def test_the_form_holds_the_earlier_answer_and_nothing_of_anyone_else(tmp_path):
    files = parts(blank_form(planted_project(tmp_path / "study.elicit").study)).values()
    assert found(NOT_FOR_ALDER, *files) == []
    assert found(["Your answer in round 1: 25%: 20; 50%: 30; 75%: 50"], *files)


def test_a_filled_form_comes_back_once(tmp_path):
    before = planted_project(tmp_path / "study.elicit").study
    source = filled(before, "Yes", 5, 10, "12,5 mg", 20, "", "=1+1 is my reason", "", "", "", "Yes")
    study = imported(before, source)
    dose = study.answer("dose", "e0", 2)
    assert (dose.response.values, dose.response.plausible_lower) == ((10, 12.5, 20), 5)
    assert dose.rationale == "=1+1 is my reason"
    assert study.answer("flood", "e0", 2).declined and study.experts[0].consented
    assert study.questions == before.questions and study.names == before.names and study.is_locked(1)
    assert not merge(study, read([source]).studies).edit.changes


@pytest.mark.parametrize(
    ("fields", "typed", "expected"),
    [
        ({"kind": "event"}, [0.7], {"probability": 0.007}),
        ({"kind": "event"}, ["20%"], {"probability": 0.2}),
        ({"kind": "event"}, ["1 in 200"], {"probability": 0.005}),
        ({"method": "tertiles"}, ["", 1, 2, 3], {"probabilities": (1 / 3, 0.5, 2 / 3), "values": (1, 2, 3)}),
        ({"method": "roulette"}, ["", 1, 2, 3], {"method": "quantiles", "values": (1, 2, 3)}),
        ({"method": "four_point"}, [1, 9, 4, 80], {"lowest": 1, "highest": 9, "best": 4, "confidence": 0.8}),
        ({"kind": "population"}, [100, 125, 145, 30], {"median": 100, "octile": 145, "gap": 30}),
        (
            {"kind": "shares", "categories": ("a", "b"), "method": "shares"},
            [30, 70, 50],
            {"estimates": (0.3, 0.7), "confidence": 0.5},
        ),
        (
            {"kind": "shares", "categories": ("a", "b")},
            [20, 30, 40, 60, 70, 80],
            {"values": ((0.2, 0.3, 0.4), (0.6, 0.7, 0.8))},
        ),
    ],
)
def test_every_kind_of_question(fields, typed, expected):
    study = asking(**fields)
    answer = imported(study, filled(study, *typed)).answer("q", "e0", 1)
    assert {field: getattr(answer.response, field) for field in expected} == expected
    assert status(study.questions[0], answer) is Status.ANSWERED


def test_values_out_of_order_are_kept_as_a_draft():
    study = asking()
    source = filled(study, "", 3, 2, 1)
    assert "kept as a draft" in read([source]).notes[0]
    assert status(study.questions[0], imported(study, source).answer("q", "e0", 1)) is Status.DRAFT


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (["lots"], "row 6, column C: “lots” is not a number"),
        ([120], "not between 0 and 100"),
        ([20, "", "Yes"], "both answered and declined"),
        ([20, "", "Perhaps"], "Yes or No"),
    ],
)
def test_what_cannot_be_read_is_named(typed, message):
    with pytest.raises(Unreadable, match=message):
        read([filled(asking(kind="event"), *typed)])


def test_an_empty_form_adds_nothing_and_says_so():
    study = asking()
    returned = read([Source("form.xlsx", blank_form(study))])
    assert returned.notes == ["form.xlsx: no question has been answered."]
    assert not merge(study, returned.studies).edit.changes


def test_a_question_changed_since_is_left_to_the_facilitator():
    source = filled(asking(unit="mg"), "", 1, 2, 3)
    (conflict,) = merge(asking(unit="g"), read([source]).studies).unsettled
    assert "mg" in conflict.options["theirs"]


def test_a_form_is_not_credited_to_someone_else_with_the_same_code_name():
    study = asking()
    other = Study.of([study.settings, *study.questions, study.experts[0].but(id="newcomer")])
    assert imported(other, filled(study, "", 1, 2, 3)).answer("q", "newcomer", 1) is None


def test_cells_are_validated_and_wording_stays_text():
    files = parts(blank_form(asking(wording="=1+1", evidence="=2+2\n<r>x</r>", lower=0, upper=250)))
    sheet = files["xl/worksheets/sheet1.xml"].decode()
    assert sheet.count("<formula1>0.0</formula1><formula2>250.0</formula2>") == 5
    assert all(formula.startswith("IF(AND(COUNT(") for formula in re.findall("<f>(.*?)</f>", sheet))
    assert b"&lt;r&gt;x" in files["xl/sharedStrings.xml"]


def test_pictures_go_with_the_evidence():
    header = b"IHDR" + struct.pack(">IIBBBBB", 2000, 1000, 8, 0, 0, 0, 0)
    png = (
        b"\x89PNG\r\n\x1a\n\0\0\0\r"
        + header
        + struct.pack(">I", zlib.crc32(header))
        + b"\0\0\0\0IEND\0\0\0\0"
    )
    study = asking()
    for data in (png, b"RIFF" + bytes(100)):
        study = study.after(editing.add_image(study, study.questions[0], data))
    files = parts(blank_form(study))
    assert png in files.values() and b"cannot be shown" in files["xl/sharedStrings.xml"]
