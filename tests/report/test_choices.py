"""Choosing a report's sections and intervals, and what its pictures and references hold."""

import re
from statistics import NormalDist

import pytest

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.errors import InputError
from elicitor_gui.progress import unwatched
from elicitor_gui.report.choices import SECTIONS, Coverage
from elicitor_gui.report.content import WIDTH, Heading, Picture
from elicitor_gui.report.rendering import rendered
from elicitor_gui.report.sections import miniatures
from elicitor_gui.report.sections.outline import compose
from elicitor_gui.report.sections.sources import OF_METHODS, WORKS
from elicitor_gui.report.writers.pages import HEIGHT
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.methods.table import METHODS
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from tests.joint_studies import put
from tests.report.test_content import rows, sections, text
from tests.reported import RATE, workshop
from tests.studies import answer, experts, generated_study

BELIEF = NormalDist(100, 10)


def one_answer(given=None, **fields):
    question, (people, names) = Question(id="q", name="Depth", **fields), experts(1)
    given = given or tuple(map(BELIEF.inv_cdf, (0.25, 0.5, 0.75)))
    return Study.of([*people, question, answer(question, "e0", given)], names)


@pytest.fixture
def tiles(monkeypatch):
    """Those of every grid that is composed."""
    found, grids = [], miniatures._grids
    monkeypatch.setattr(miniatures, "_grids", lambda some, *rest: found.extend(some) or grids(some, *rest))
    return found


@pytest.mark.parametrize("absent", SECTIONS)
def test_a_section_that_is_left_out_is_named_on_the_cover_and_nothing_points_at_it(absent):
    report = compose(workshop(), False, unwatched, wanted=set(SECTIONS) - {absent})
    numbered = {one.number: one.text for one in report.contents}
    assert f"It leaves out “{SECTIONS[absent]}”." in text(report.cover)
    assert SECTIONS[absent] not in numbered.values() and f"“{SECTIONS[absent]}”" not in text(report.blocks)
    assert ("References" in numbered.values()) == (absent != "methods")
    assert set(re.findall(r"§([\d.]*\d)", text(report.blocks))) <= set(numbered)
    for row in rows(report.blocks, "The final priors"):
        assert absent == "questions" or numbered[row["Section"][1:]] == row["Question"]


def test_the_whole_record_does_not_call_itself_a_part():
    report = compose(workshop(), False, unwatched)
    assert "part" not in text(report.cover) + report.footer


def test_without_the_questions_their_gaps_are_named_and_their_warnings_kept():
    record = sections(workshop(), wanted=["summary", "missing"])
    assert "Unasked" in [row["Questions"] for row in rows(record["What is still missing"])]
    assert "Flood: The answers or weights have changed" in text(record["Summary"])


@pytest.mark.parametrize(
    ("share", "low", "high"), [(0.8, "87.2", "113"), (0.9, "83.6", "116"), (0.95, "80.4", "120")]
)
def test_the_interval_is_as_wide_as_was_chosen(share, low, high, tiles):
    record = sections(one_answer(), coverage=Coverage(share))
    (summary,), (final,) = rows(record["Summary"]), rows(record["Depth"], "The final prior")
    assert summary[f"Median ({100 * share:g}% interval), or probability"] == f"100 ({low} to {high})"
    assert (final[f"{50 - 50 * share:g}%"], final[f"{50 + 50 * share:g}%"]) == (low, high)
    (tile,) = tiles
    x, y = tile.curve
    assert [label for _, label in tile.ticks] == ["100", low, high]
    assert y[(x > tile.band[0]) & (x < tile.band[1])].sum() / y.sum() == pytest.approx(share, abs=0.04)


def test_chips_are_drawn_in_the_experts_own_bins(tiles):
    sections(workshop(), wanted=["questions"])
    (tile,) = tiles
    assert (tile.title, tile.chips) == ("Expert Birch: 10 chips", (1, 4, 4, 1))
    assert sorted(tile.ticks) == [(0, "10"), (0.25, "20"), (0.5, "30"), (0.75, "40"), (1, "50")]


@pytest.mark.parametrize(
    ("study", "authors"),
    [
        (one_answer, ["O'Hagan"]),
        (workshop, ["Genest", "Lichtendahl", "Morris", "Neuenschwander", "O'Hagan"]),
        (
            lambda: generated_study(3, 8, calibration=8),
            ["Brier", "Cooke", "Genest", "Lichtendahl", "O'Hagan"],
        ),
    ],
)
def test_the_references_are_those_that_the_methods_cite(study, authors):
    record = sections(study())
    assert [one.text.split(",")[0] for one in record["References"]] == authors
    cited = [work.entry for work in WORKS.values() if work.short in text(record["Methods"])]
    assert sorted(cited) == [one.text for one in record["References"]]


def test_sources_are_listed_for_ways_of_asking_that_exist():
    assert set(OF_METHODS) <= set(METHODS) and set(OF_METHODS.values()) <= set(WORKS)


def test_a_reference_value_is_stated_with_the_chance_above_it():
    depth = sections(one_answer(unit="m", reference=110, reference_name="the old well"))["Depth"]
    assert "110 m (the old well)" in text(depth)
    assert rows(depth, "The final prior")[0]["Chance above the reference"] == "15.9%"


def test_a_rare_risk_reads_as_a_frequency():
    record = sections(one_answer((1 / 40_000, 1 / 20_000, 1 / 10_000), lower=0, upper=1, scale="log_odds"))
    assert "1 in 20,000 (" in text(record["Summary"]) and "on a log-odds scale" in text(record["Depth"])
    assert rows(record["Depth"], "Answers")[0]["25%"] == "1 in 40,000"


def test_headings_begin_runs_of_questions():
    study = workshop()
    study = put(study, *(one.but(heading="Benefits") for one in study.questions[:2]))
    blocks = compose(study, False, unwatched).blocks
    parts = [one.part for one in blocks if isinstance(one, Heading) and one.level == 2]
    assert parts == ["Benefits", "", "Other questions", ""]


def test_translations_are_given_and_a_language_does_not_decode_a_code_name():
    study = workshop()
    french = study.questions[0].but(translations=[{"language": "fr", "wording": "Quel taux ?"}])
    study = put(study, french, study.roster[1].but(language="fr"))
    record = sections(study)
    assert "Translation: Français\nQuel taux ?" in text(record[RATE.name])
    assert "Asked in: English (2) and Français (1)." in text(record["Experts"])
    assert "Language" not in rows(record["Experts"], "The panel of")[0]
    named = rows(sections(study, names=True)["Experts"], "The panel of")
    assert [row["Language"] for row in named] == ["English", "Français", "English"]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"sections": ["sumary"]}, "no section “sumary”"),
        ({"sections": []}, "at least one"),
        ({"sections": ["scores"]}, "nothing to report under “Scores"),
        ({"interval": 95}, "not 95"),
        ({"interval": 0.5}, "more than 0.5"),
    ],
)
def test_a_bad_choice_is_named(qapp, tmp_path, choice, cause):
    with pytest.raises(InputError, match=cause):
        el.write_report(one_answer(), tmp_path / "a.html", **choice)


def test_the_command_takes_sections_and_a_width(qapp, tmp_path):
    project, path = str(ProjectFile.create(tmp_path / "a.elicit", one_answer()).path), tmp_path / "a.html"
    choices = "--sections", "summary,questions,missing", "--without", "missing", "--interval", "95%"
    assert main(["report", project, "-o", str(path), *choices]) == 0
    page = path.read_text(encoding="utf-8")
    assert re.findall(r'id="section_(\w+)"', page) == ["1", "2", "2_1"] and "(80.4 to 120)" in page


@pytest.mark.parametrize("vector", [False, True])
def test_a_large_event_tree_is_divided_and_fits_the_page(qapp, vector):
    roots = [Question(id=f"r{at}", position=at, name=f"Root {at}", kind="event") for at in range(3)]
    leaves = [
        Question(position=9, name=f"{root.name}, leaf {at}", kind="event", parent=root.id)
        for root in roots
        for at in range(7)
    ]
    draft = compose(Study.of([*roots, *leaves]), False, unwatched, wanted=["structure"])
    blocks = rendered(draft, vector, lambda step: step(), unwatched).blocks
    first, second = (one for one in blocks if isinstance(one, Picture))
    assert (first.caption, second.caption) == ("Figure 1. The event tree.", "Figure 2. Continued.")
    assert first.width <= WIDTH and second.height < first.height < HEIGHT
