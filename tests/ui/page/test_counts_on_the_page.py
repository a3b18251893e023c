"""Counts and lumps in the browser page."""

import pytest

from elicitor_gui.study.judging.answers import prior_of
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Round
from tests.browser import study_with, taken

COUNT = Question(id="q", name="Outbreaks", kind="count", upper=10)
EFFECT = Question(id="q", name="Effect", lower=-10, upper=10, settings={"lump": "no_effect"})


def test_markers_snap_and_tie_and_a_fraction_is_named(visit):
    page = visit(study := study_with(COUNT)).begin()
    page.place(0.01, 0.83, 0.21, 0.19, 0.22)
    assert [page.box(f"values.{at}").input_value() for at in range(3)] == ["2", "2", "2"]
    page.drag("values.1", 0.42)
    assert "at least 1 in 2 that the count is 2 to 4." in page.text
    page.type("values.0", "1.5")
    assert "A count is a whole number, and 1.5 is not." in page.text
    page.type("values.0", "0")
    assert taken(study, page.copied()).answers[0].response.values == (0, 2, 4)


def test_numbers_that_are_all_zero_lead_on_to_the_chance_of_zero(visit):
    page = visit(study := study_with(COUNT)).begin()
    for at in range(3):
        assert not page.box("on_lower").is_visible()
        page.type(f"values.{at}", "0")
    assert not page.box("on_upper").is_visible()
    page.type("on_lower", "90%")
    assert prior_of(COUNT, taken(study, page.copied()).answers[0]).pdf(0) == pytest.approx(0.9, abs=1e-4)


def test_chips_on_counts_follow_the_chance_of_none(visit):
    question = COUNT.but(upper=3, method="count_chips", settings={"lump": "zero"})
    page = visit(study := study_with(question)).begin()
    page.type("lump_chance", "40%")
    assert page.tab.locator(".ends").all_inner_texts() == ["1", "2", "3"]
    page.tab.locator(".pile").nth(1).click()
    prior = prior_of(question, taken(study, page.copied()).answers[0])
    assert prior.pdf(range(4)) == pytest.approx([0.4, 0, 0.6, 0])


def test_certainty_skips_the_rest_and_a_later_round_shows_the_lump(visit):
    page = visit(study := study_with(EFFECT)).begin()
    for field, text in {"values.0": "1", "values.1": "2", "values.2": "3"}.items():
        page.type(f"rest.{field}", text)
    assert "What follows supposes that there is some effect." in page.text
    page.type("lump_chance", "100%")
    assert not page.box("rest.values.0").is_visible()
    page.type("lump_chance", "30%")
    study = taken(study, page.copied())
    page = visit(study.after(study.edit("Next round", [Round(number=2)]))).begin()
    assert page.tab.inner_text(".spike") == "30%"
    page.press("Revise")
    assert page.box("rest.values.2").input_value() == "3"
