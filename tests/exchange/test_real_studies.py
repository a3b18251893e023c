import json
import re

import pytest

from elicitor_gui.exchange.formats import export, render
from elicitor_gui.exchange.reading import load, read
from elicitor_gui.exchange.writers import Request
from elicitor_gui.study.judging.answers import standing_answers, status
from elicitor_gui.study.merging.merge import merge
from tests.exchange.samples import answers
from tests.reference import real_data


def test_every_excalibur_study_imports_with_every_complete_line_usable(tmp_path):
    folder = real_data("excalibur")
    studies = read([folder]).studies
    assert len(studies) == len(list(folder.glob("*.[dD][tT][tT]")))
    for name, study in studies.items():
        lines = [line for line in (folder / name).read_bytes().splitlines()[1:] if line.strip()]
        complete = [line for line in lines if not re.search(rb"-9.9\d+E\+0002", line)]
        assert sum(len(standing_answers(study, question)) for question in study.questions) == len(complete), (
            name
        )


def test_an_excalibur_study_exports_a_prior_for_every_answer_and_survives_its_own_format(tmp_path):
    study = load(real_data("excalibur/CREATE.DTT"))
    assert len(json.loads(render(study, "json").data)["priors"]) == 70
    export(study, "excalibur", tmp_path / "again.dtt", names=True)
    again = merge(study, {"again": load(tmp_path / "again.dtt")})
    assert (again.edit.changes, again.conflicts) == ((), ())


def test_cotopaxi():
    study = load(real_data("cotopaxi"))
    assert (len(study.experts), len(study.questions), len(study.answers)) == (17, 52, 17 * 52)
    assert sum(question.truth is not None for question in study.questions) == 14
    assert len({question.share_group for question in study.questions} - {""}) == 3
    rhyolite = study.questions_by_name["Next eruption, rhyolitic magma"]
    assert sum(question.parent == rhyolite.id for question in study.questions) == 3
    assert answers(study)["Expert 06", rhyolite.name, 1].response.values == (5, 10, 20)
    assert all(status(one, answer).usable for one in study.questions for answer in study.answers_to(one.id))
    assert b"example.org" not in render(study, "csv", names=True, request=Request((rhyolite.name,))).data


def test_elicitr():
    study = load(real_data("elicitr"))
    given = answers(study)
    assert (len(study.experts), len(study.questions), len(given)) == (6, 7, 60)
    assert [given["Expert 3", "var3", round].response.confidence for round in (1, 2)] == pytest.approx(
        [0.79, 0.72]
    )
    assert given["Expert 1", "topic_1: option_1", 1].response.estimates == (0.08, 0, 0.85, 0.02, 0.05)
