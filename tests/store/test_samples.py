"""Projects as each format version stored them. The samples are never rewritten: every release opens them."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

import elicitor_gui as el
from elicitor_gui.exchange.formats import FORMATS
from elicitor_gui.stats.catalogue import build
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.methods import METHODS
from elicitor_gui.study.migrations import FORMAT_VERSION
from elicitor_gui.study.pooling.combining import beliefs_of
from elicitor_gui.study.records import TABLES
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.structure.dependence import concordances, pair_topics
from elicitor_gui.study.structure.groups import use_dirichlet
from elicitor_gui.study.workshop.agenda import topic_for
from tests.reference import DATA

SAMPLES = sorted(DATA.glob("format-*.elicit"))
WHOLE = DATA / "format-1.elicit"
NEWEST = DATA / f"format-{FORMAT_VERSION}-whole.elicit"


def leaves(data):
    """Every value that says something, wherever a later format has put it. Set-ups have their own test."""
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key != "set_up"]
    return sum(map(leaves, data), Counter()) if isinstance(data, list) else Counter([data] if data else [])


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_every_stored_field_is_read(sample, tmp_path):
    copy = shutil.copyfile(sample, tmp_path / sample.name)
    with closing(sqlite3.connect(copy)) as database:
        rows = database.execute("SELECT changes FROM edits ORDER BY position").fetchall()
    for (text,), edit in zip(rows, ProjectFile.open(copy).study.history, strict=True):
        for (table, stored), change in zip(json.loads(text), edit.changes, strict=True):
            assert change.record.table == table
            assert (
                leaves(stored) <= leaves(change.after.model_dump(mode="json"))
                if change.after
                else isinstance(stored, list)
            )


def test_the_newest_sample_holds_every_kind_of_record_and_response():
    study, answer_file = map(read_study, (NEWEST, DATA / f"format-{FORMAT_VERSION}-answer-file.elicit"))
    assert set(TABLES) - {record.table for record in study.records()} == {"assignments", "disclosures"}
    assert {"assignments", "disclosures"} <= {record.table for record in answer_file.records()}
    assert {one.response.method for one in study.answers if one.response} == {*METHODS, "lump"}


@pytest.mark.parametrize("sample", [WHOLE, NEWEST], ids=lambda path: path.stem)
def test_every_chosen_prior_is_rebuilt_as_it_was_stored(sample):
    for decision in read_study(sample).all(Decision):
        assert build(decision.accepted.spec).spec() == decision.accepted.spec


def test_format_1_means_what_it_meant(tmp_path):
    project = ProjectFile.open(shutil.copyfile(WHOLE, tmp_path / "sample.elicit"))
    study = project.study
    assert [study.label(expert.id, real=True) for expert in study.experts] == ["Panellist 1", "Panellist 2"]
    assert study.attachments[study.questions[0].images[0].attachment].startswith(b"\x89PNG")
    assert el.study_prior(study, study.questions[0]).prior.median() == pytest.approx(98, abs=0.5)
    project.redo()
    assert len(project.study.questions) == len(study.questions) - 1


@pytest.mark.parametrize("suffix", [".elicit", ".json"])
def test_concordances_and_verdicts_of_format_1_give_the_results_that_they_gave(suffix):
    """The figures are those of version 0.1.0, which made the sample in its second round."""
    study = el.load(DATA / f"format-1-rounds{suffix}")
    net = study.questions_by_name["Net flow"]
    holders = ("e0", 1), ("e0", 2), ("e1", 1), ("e1", 2), (None, None)
    spreads = [el.derived_prior(study, net, *holder).prior.std() for holder in holders]
    assert spreads == pytest.approx([6.650883, 4.926457, 13.78638, 13.78638, 13.64786], abs=1e-6)
    assert concordances(beliefs_of(study)) == pytest.approx({("a", "b"): 0.6, ("a", "c"): 0.6})
    assert [(one.expert, one.round) for one in topic_for(study, net).counting()] == [("e0", 1), ("e1", 1)]
    accepted, other = pair_topics(study)[0].counting()
    assert (accepted.round, accepted.rationale, other.accepted) == (1, "Both follow the rain.", None)
    assert build(accepted.accepted.spec).p == 0.8
    land = study.questions_by_name["Land"]
    assert (land.parts[2], topic_for(study, land).status_of("e0", 1)) == ("Built up", Status.REVIEW)
    assert study.questions_by_name["Small breach"].set_up.of("roulette").bins == 5
    assert len(study.history) == 22
    # Shares were one Dirichlet then, and an approval that rests on them holds again once they are.
    either = study.questions_by_name["Either flow"]
    assert topic_for(study, either).counting() == []
    assert len(topic_for(study.after(use_dirichlet(study, "Breach", True)), either).counting()) == 1


@pytest.mark.parametrize("name", ["format-1", "format-1-rounds"])
def test_a_json_export_of_format_1_holds_the_same_study(name):
    study, exported = el.load(DATA / f"{name}.elicit"), el.load(DATA / f"{name}.json")
    for record in study.records():
        hidden = {"pin", "name_id"}
        assert exported.current(record).model_dump(exclude=hidden) == record.model_dump(exclude=hidden)


def test_a_smooth_prior_of_format_2_means_what_it_meant():
    study = el.load(DATA / "format-2.elicit")
    prior = el.prior_of(study.questions[0], study.answers[0])
    assert prior.ppf([0.05, 0.5, 0.95]) == pytest.approx([24.5151, 58.3709, 80.0515], abs=1e-4)


@pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
@pytest.mark.parametrize("sample", [WHOLE, NEWEST], ids=lambda path: path.stem)
def test_every_kind_of_record_survives_json(sample, tmp_path):
    study = el.load(sample)
    el.export(study, "json", tmp_path / "study.json", names=True)
    restored = el.load(tmp_path / "study.json")
    hidden = {"pin", "name_id"}
    for record in study.records():
        if record.table == "trial_rows":  # Patient data stay in the project.
            assert restored.current(record) is None
        else:
            assert restored.current(record).model_dump(exclude=hidden) == record.model_dump(exclude=hidden)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
def test_every_kind_of_record_is_exported_without_real_names(format, tmp_path):
    el.export(el.load(NEWEST), format, tmp_path / f"study{FORMATS[format].suffix}")
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert written
    assert b"Panellist" not in written
