import math
import random

import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import chance, exact_number, rounded_number
from elicitor_gui.study.numbers import decimal_clue, parse_number, parse_probability

CLEAR = {
    "0,25": 0.25,
    "0.5": 0.5,
    ".5": 0.5,
    ",5": 0.5,
    "0,125": 0.125,
    "0.125": 0.125,
    "1e-3": 0.001,
    "1,5E+0003": 1500,
    "5.895E+03": 5895,
    "−4": -4,
    " +7 ": 7,
    "1 200,5": 1200.5,
    "1\u202f200\u202f000": 1.2e6,
    "1\xa0200": 1200,
    "1'200.5": 1200.5,
    "1,200.5": 1200.5,
    "1.200,5": 1200.5,
    "1,000,000": 1e6,
    "1.000.000": 1e6,
    "12,34,567": 1234567,
    "1234,567": 1234.567,
    "7%": 0.07,
    "12,5 %": 0.125,
    "1 in 200": 0.005,
    "1/4": 0.25,
    "2.5 million": 2.5e6,
    "3 x 10^-2": 0.03,
    "5.": 5,
}


@pytest.mark.parametrize("decimal", [None, ".", ",", "?"])
def test_clear_numbers_are_the_same_under_every_decimal_mark(decimal):
    assert {text: parse_number(text, decimal) for text in CLEAR} == CLEAR


def test_the_decimal_mark_settles_only_what_is_ambiguous():
    assert [parse_number("1,500", mark) for mark in ".,"] == [1500, 1.5]
    assert [parse_number("-1.500", mark) for mark in (".", ",", None)] == [-1.5, -1500, -1.5]
    for text, mark in (("1,500", None), ("1,500", "?"), ("1.500", "?")):
        with pytest.raises(InputError, match=r"1\.5 or 1500"):
            parse_number(text, mark)


def test_per_cent_follows_the_unit():
    assert [parse_number(text, unit="wt%") for text in ("12%", "12", "1 in 200")] == [12, 12, 0.5]
    assert [parse_number(text, unit="fraction") for text in ("12%", "12")] == [0.12, 12]
    assert parse_number("12 km/h", unit="km/h") == parse_number("$12", unit="$") == 12


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a",
        "abc",
        "nan",
        "inf",
        "1e999",
        "1 2",
        "1,2,3",
        "1.2.3",
        "10-20",
        "1/0",
        "1_0",
        "10³",
        "<5",
        "1 1/2",
        "1,200,5",
        "12 kg",
        "1/2/2024",
        "9" * 101,
    ],
)
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(InputError):
        parse_number(text)


def test_probabilities():
    expected = {
        "0.2": 0.2,
        "0,2": 0.2,
        "20%": 0.2,
        "20 per cent": 0.2,
        "1 in 5": 0.2,
        "2 out of 10": 0.2,
        "1/3": 1 / 3,
        "4:1 against": 0.2,
        "4 to 1 on": 0.8,
        "1:1": 0.5,
        "evens": 0.5,
        "1 in 50,000": 2e-5,
        "1 in 50.000": 2e-5,
        "One in a million": 1e-6,
        "one in ten thousand": 1e-4,
        "1 in 2.5": 0.4,
        "0": 0,
        "100%": 1,
    }
    assert {text: parse_probability(text) for text in expected} == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("20", "write 20%"),
        ("4:1", "1 in 5 or 4 in 5"),
        ("-0.1", "between 0 and 1"),
        ("6 in 5", "between 0"),
        ("likely", "not a probability"),
        ("0:0 on", "not a probability"),
    ],
)
def test_bad_probabilities_say_why(text, message):
    with pytest.raises(InputError, match=message):
        parse_probability(text)


def test_what_the_program_writes_reads_back():
    generator = random.Random(1)
    for _ in range(500):
        value = generator.choice((-1, 1)) * 10 ** generator.uniform(-12, 12)
        assert parse_number(exact_number(value)) == pytest.approx(value, rel=1e-14)
        assert parse_number(rounded_number(value)) == pytest.approx(value, rel=1e-2)
    assert parse_probability(chance(2e-5)) == 2e-5


def test_clues():
    clues = {
        "0,25": ",",
        "1.000.000": ",",
        "1 200,500": ",",
        "1,200.5": ".",
        "12.5%": ".",
        "1,500": None,
        "1.500": None,
        "12": None,
        "Dr. No": None,
        "1.2.2024": None,
    }
    assert {text: decimal_clue(text) for text in clues} == clues


def test_generated_text_gives_a_finite_number_or_our_own_error():
    pieces = [*"0159.,,  -−+e%/:'٣²\0", "000", "e308", " in ", " to ", " against", "million", "one", "x10^"]
    generator = random.Random(2)
    read = 0
    for _ in range(20_000):
        text = "".join(generator.choices(pieces, k=generator.randint(1, 7)))
        decimal_clue(text)
        for parse in (parse_number, parse_probability):
            try:
                assert math.isfinite(parse(text, generator.choice((None, ".", ",", "?"))))
                read += 1
            except InputError:
                pass
    assert read > 1000
