"""Tables that give a likeliest value between a low and a high one."""

import pytest

from elicitor_gui.study.methods.centre_and_range import CentreAndRange
from elicitor_gui.study.methods.three_point import ThreePoint
from tests.exchange.samples import refusal_of, study_of

PERT = ThreePoint(least=10, likeliest=14, most=30)
RANGE = CentreAndRange(low=10, centre=14, high=30, confidence=0.9)


@pytest.mark.parametrize(
    ("table", "response"),
    [
        ("expert,question,min,mode,max\nA,x,10,14,30", PERT),
        ("Expert;Question;Minimum;Most likely;Maximum\nA;x;10;14;30", PERT),
        ("Name,x min,x most likely,x max\nA,10,14,30", PERT),
        ("expert,question,part,value\nA,x,min,10\nA,x,mode,14\nA,x,max,30", PERT),
        ("expert,question,low,likeliest,high,confidence\nA,x,10,14,30,90", RANGE),
    ],
)
def test_a_mode_is_never_taken_for_a_median(table, response):
    study = study_of(table)
    (question,) = study.questions
    assert [one.response for one in study.answers_to(question.id)] == [response]
    assert question.method == response.method


def test_a_mode_of_working_is_no_answer():
    study = study_of("expert,question,mode,5%,50%,95%\nA,x,online,1,2,3")
    assert study.answers_to(study.questions[0].id)[0].response.values == (1, 2, 3)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("expert,question,min,mode,max\nA,x,10,40,30", "must lie from the low one to the high one"),
        ("expert,question,part,value\nA,x,5%,10\nA,x,mode,14\nA,x,95%,30", "with no quantiles"),
    ],
)
def test_a_mode_that_cannot_be_used_is_not_dropped(table, cause):
    assert cause in str(refusal_of(table))
