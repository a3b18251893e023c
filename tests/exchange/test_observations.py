"""Typed, pasted and imported observations."""

import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.cells.writing import xlsx_bytes
from elicitor_gui.exchange.observations import data_columns, typed_numbers
from elicitor_gui.progress import unwatched


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1 2.5\t-3e2\n4", (1, 2.5, -300, 4)),
        ("1, 2, 3,", (1, 2, 3)),
        ("100,200,300", (100, 200, 300)),
        ("1.5,2.5", (1.5, 2.5)),
        ("1,5; 2,25;1,125", (1.5, 2.25, 1.125)),
        ("Weight (kg)\r\n70\r\n81,5\r\n", (70, 81.5)),
        ("", ()),
    ],
)
def test_typed_lists(text, numbers):
    assert typed_numbers(text) == numbers


@pytest.mark.parametrize("text", ["1 x 3", "1,500 2,500", "1\nnan", "inf"])
def test_what_is_not_plainly_a_number_is_refused(text):
    with pytest.raises(InputError):
        typed_numbers(text)


def read(name, data, unit=""):
    return {one.title: one.read(unit, Options(), unwatched) for one in data_columns(Source(name, data))}


@pytest.mark.parametrize(
    ("data", "columns"),
    [
        (b"id,dose\na,1.5\nb,\nc,NA\nd,4\n", {"dose": [1.5, 4]}),
        (b"\xef\xbb\xbfx;y\r\n1,5;2\r\n2,125;3\r\n", {"x": [1.5, 2.125], "y": [2, 3]}),
        (b"Trial 7\n\nid,dose\na,1\nb,2\nTotal,3\n", {"dose": [1, 2]}),
        (b"1,5\n2,5\n", {"column 1": [1.5, 2.5]}),
        (b"\n\n1\t2\n3\t4", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("dose\n1\n2\n".encode("utf-16"), {"dose": [1, 2]}),
    ],
)
def test_text_files(data, columns):
    assert read("data.csv", data) == columns


def test_a_workbook():
    book = xlsx_bytes({"First": [["dose"], [1.125], [2]], "Second": [["name", "n"], ["a", 7]]})
    assert read("data.xlsx", book) == {"First: dose": [1.125, 2], "Second: n": [7]}


def test_a_bad_cell_is_named_and_a_file_without_numbers_is_refused():
    with pytest.raises(InputError, match="row 3"):
        read("data.csv", b"dose\n1\n<LOD\n")
    with pytest.raises(InputError, match="no column of numbers"):
        read("data.csv", b"only\nwords\n")
