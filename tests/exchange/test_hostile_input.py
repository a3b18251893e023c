"""Generated damage gives only our own errors, and files past a limit are refused before they are unpacked."""

import io
import json
import random
import tracemalloc
import zipfile
from contextlib import suppress

import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.reading import load
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.rules import checked
from elicitor_gui.study.study import Study
from tests.exchange import samples
from tests.exchange.samples import problems_of, study_of, workbook
from tests.joint_studies import joint_study
from tests.reference import DATA
from tests.studies import small_study

TRIES = 60
TEXTS = {
    name: getattr(samples, name)
    for name in ("QUANTILES", "FORECASTS", "DTT", "IDEA", "SHARES", "QUESTIONNAIRE", "SEED")
} | {name: (DATA / "shelf" / name).read_text() for name in ("quartiles.csv", "roulette.csv")}
PIECES = [
    *',;\t\n\r"\0 -%.0519{é', "", "1e308", "-1e308", "1e-320", "nan", "inf", "q1", "0%", "100%", "log", "1/0",
    "x" * 600, "Consensus", "needs review", "(1-1]", "0001-01-01T00:00+23:00",
]  # fmt: skip
ODD = [
    None,
    True,
    -1,
    0,
    1e308,
    10**30,
    "",
    "x",
    "group",
    "0001-01-01T00:00+23:00",
    [],
    [[]],
    {},
    {"method": 1},
]


def survives(data, name="file"):
    """Whether it imports. Whatever does can also be merged into a project, and only once."""
    with suppress(InputError):
        study = study_of(data, name)
        checked(small_study(), merge(small_study(), {name: study}, prefer="theirs").edit)
        assert not merge(study, {name: study}).edit.changes
        return True
    return False


def scrambled(text, generator):
    for _ in range(generator.randint(1, 3)):
        start = generator.randrange(len(text))
        end = start + generator.choice((0, 1, 4)) if generator.random() < 0.6 else text.find(",", start)
        text = text[:start] + generator.choice(PIECES) + text[max(start, end) :]
    return text


@pytest.mark.parametrize("name", [*TEXTS, "export"])
def test_damaged_text(name):
    generator = random.Random(name)
    text = TEXTS.get(name) or render(joint_study(), "csv").data.decode()
    assert {survives(scrambled(text, generator)) for _ in range(TRIES)} == {True, False}


def test_damaged_json():
    generator = random.Random(1)
    study = joint_study()
    text = render(Study().after(Study().edit("Create", study.records())), "json").data
    outcomes = set()
    for _ in range(TRIES):
        holder = node = document = json.loads(text)
        while isinstance(node, dict | list) and node and (node is document or generator.random() < 0.85):
            holder, key = node, generator.choice(list(node) if isinstance(node, dict) else range(len(node)))
            node = holder[key]
        holder[key] = generator.choice(ODD)
        outcomes.add(survives(json.dumps(document)))
    assert outcomes == {True, False}
    assert "not valid JSON" in problems_of('{"questions":' + "[" * 100_000)[0]


def repacked(data, change):
    source, packed = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, change(name, source.read(name)))
    return packed.getvalue()


XLSX = workbook({"Data": [["expert", "question", "5%", "95%"], ["A", "x", 1, (2, "0%")]]})
ODS = (DATA / "tables" / "answers.ods").read_bytes()
XLS = (DATA / "tables" / "answers.xls").read_bytes()


@pytest.mark.parametrize("data", [XLSX, ODS, XLS], ids=["xlsx", "ods", "xls"])
def test_damaged_workbooks(data):
    generator = random.Random(len(data))

    def flipped(data):
        data = bytearray(data)
        for _ in range(3 * bool(data)):
            data[generator.randrange(len(data))] = generator.choice(b'09AZ<>"\0\xff')
        return bytes(data)

    damaged = [data] + [flipped(data) for _ in range(TRIES // 2)] + [data[: len(data) // 2]]
    if data is not XLS:
        parts = ("sheet1.xml", "content.xml", "styles.xml")
        damaged += [
            repacked(data, lambda name, xml: flipped(xml) if name.endswith(parts) else xml)
            for _ in range(TRIES // 2)
        ]
    assert set(map(survives, damaged)) == {True, False}


def refused_cheaply(data):
    tracemalloc.start()
    try:
        (problem,) = problems_of(data)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
    return problem


def test_a_zip_bomb_is_refused_unopened_even_if_it_lies_about_its_size():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(size := 101_000_000))
    assert "100,000,000 bytes unpacked" in refused_cheaply(packed.getvalue())
    lying = packed.getvalue().replace(size.to_bytes(4, "little"), (1000).to_bytes(4, "little"))
    assert "is damaged" in refused_cheaply(lying)


def test_a_small_workbook_that_spans_a_vast_area_is_refused():
    assert "cells" in refused_cheaply(workbook({"Data": {0: ["question"], 1_000_000: {16_000: "x"}}}))
    many = b'<table:table-row table:number-rows-repeated="999999999"'
    assert "cells" in refused_cheaply(repacked(ODS, lambda _, xml: xml.replace(b"<table:table-row", many, 1)))


def test_limits_on_files_rows_and_experts(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(InputError, match="100,000,000 bytes"):
        load(tmp_path / "huge.csv")
    assert "1,048,576 rows" in problems_of("question" + "\n" * 1_100_000)[0]
    assert "lists and objects" in problems_of('{"questions": [' + "{}," * 3_000_000)[0]
    rows = "".join(f"E{number},x,0.5\n" for number in range(1001))
    assert "at most 1,000 experts" in problems_of(f"expert,question,probability\n{rows}")[0]
    assert len(problems_of("expert,question,probability\n" + "A,x,bad\n" * 5000)) == 1000
