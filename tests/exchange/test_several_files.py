"""What one file says about a question bears on the answers in another, whichever comes first."""

from itertools import permutations

import pytest

from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.reading import read
from elicitor_gui.study.judging.answers import status
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.study import Study
from tests.exchange.samples import answers

HEADER = "expert,question,5%,50%,95%\n"


def imported(*tables, into=None, prefer=None):
    sources = [Source(f"{index}.csv", table.encode()) for index, table in enumerate(tables)]
    return merge(into or Study(), read(sources, into=into).studies, prefer=prefer)


@pytest.mark.parametrize(
    ("unit", "cells", "values"),
    [
        ("%", "5%,12%,30%", (5, 12, 30)),
        ("%", "5%,12,300%", (5, 12, 300)),
        ("%", "1 in 200,0.7,0.9", (0.5, 0.7, 0.9)),
        ("kg", "1 kg,2 kg,3 kg", (1, 2, 3)),
    ],
)
def test_a_unit_in_any_file_says_what_the_numbers_mean(unit, cells, values):
    tables = f"{HEADER}A,x,{cells}", f"question,unit\nx,{unit}", "question,wording\nx,How much?"
    for order in permutations(tables):
        merged = imported(*order)
        (answer,) = merged.result.answers
        assert not merged.conflicts
        assert answer.response.values == values
        assert status(merged.result.questions[0], answer) is Status.ANSWERED


def test_a_later_unit_of_per_cent_never_reinterprets_fractions():
    study = imported(f"{HEADER}A,x,5%,12%,30%\nA,y,5,12,30").result
    units = "question,unit\nx,%\ny,%"
    assert [one.title for one in imported(units, into=study).unsettled] == ["“x” is different in the file"]
    taken = imported(units, into=study, prefer="theirs").result
    states = [status(one, answers(taken)["A", one.name, 1]) for one in taken.questions]
    assert states == [Status.REVIEW, Status.ANSWERED]


def test_answers_beyond_the_limits_in_another_file_are_pointed_out():
    for order in permutations([f"{HEADER}A,x,1,2,3\nB,x,1,2,4", "question,upper\nx,3"]):
        assert imported(*order).outcome.endswith("only drafts: 1 answer.")
