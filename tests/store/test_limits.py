"""The stated limits hold for a project that is opened, and whatever can be saved opens again."""

import base64
import hashlib
import json
import weakref
from dataclasses import replace

import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.reading import load
from elicitor_gui.store.database import ProjectError
from elicitor_gui.store.log import read_study, write_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import rules
from elicitor_gui.study.pooling import combining
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Round
from elicitor_gui.study.study import Study
from tests.studies import answer, experts, small_study


def written(folder, records, **belongings):
    """With no rule applied, as another program could."""
    study = Study().after(Study().edit("Create", records))
    write_study(folder / "large.elicit", replace(study, **belongings))
    return folder / "large.elicit"


def image(size):
    return {hashlib.sha256(data := bytes(size)).hexdigest(): data}


def question(**fields):
    return Question(name="Dose").model_copy(update=fields)


LIMITS = {
    "1,000 experts": (1000, lambda n: {"records": experts(n)[0]}),
    "10,000 questions": (10_000, lambda n: {"records": [Question(name=f"Q{at}") for at in range(n)]}),
    "20 MB": (20_000_000, lambda n: {"records": [], "attachments": image(n)}),
    "name can have at most 500": (500, lambda n: {"records": [], "names": {"n0": "é" * n}}),
    "Name: .* 500 characters": (500, lambda n: {"records": [question(name="é" * n)]}),
    "Wording: .* 100000 characters": (100_000, lambda n: {"records": [question(wording="é" * n)]}),
    "Number: .* 100": (100, lambda n: {"records": [Round.model_construct(number=n)]}),
    "99": (99, lambda n: {"records": [question(levels=tuple((at + 1) / 200 for at in range(n)))]}),
}


@pytest.mark.parametrize("cause", LIMITS)
def test_a_project_opens_at_a_limit_and_is_refused_past_it(tmp_path, cause):
    most, content = LIMITS[cause]
    path = written(tmp_path, **(whole := content(most)))
    assert [*read_study(path).records()] == whole["records"]
    path.unlink()
    before = written(tmp_path, **content(most + 1)).read_bytes()
    with pytest.raises(ProjectError, match=f"large.elicit.*{cause}"):
        ProjectFile.open(path)
    assert path.read_bytes() == before


def test_one_answer_too_many_is_refused_so_that_the_project_still_opens(project, monkeypatch):
    monkeypatch.setattr(rules, "MOST_ANSWERS", 6)
    extra = answer(project.study.get(Question, "flood"), "e0", 0.5, round=2)
    project.apply(project.study.edit("Open round 2", [Round(number=2)]))
    with pytest.raises(InputError, match="at most 6 answers"):
        project.apply(project.study.edit("Answer", [extra]))
    assert len(read_study(project.path).answers) == 6
    monkeypatch.setattr(rules, "MOST_ANSWERS", 7)
    project.apply(project.study.edit("Answer", [extra]))
    monkeypatch.setattr(rules, "MOST_ANSWERS", 6)
    with pytest.raises(ProjectError, match=r"too large to open.*at most 6 answers"):
        read_study(project.path)


def test_json_cannot_bring_an_image_that_would_keep_the_project_shut(tmp_path):
    images = {key: base64.b64encode(data).decode() for key, data in image(20_000_001).items()}
    (tmp_path / "a.json").write_text(json.dumps({"questions": [{"name": "Dose"}], "attachments": images}))
    with pytest.raises(InputError, match="at most 20 MB"):
        load(tmp_path / "a.json")


def test_opened_answers_share_what_is_the_same(tmp_path):
    path = ProjectFile.create(tmp_path / "a.elicit", small_study()).path
    first, second, _ = read_study(path).answers_to("dose")
    assert first.basis is second.basis
    assert first.model_fields_set is second.model_copy(update={"rationale": "Why"}).model_fields_set


def test_a_large_study_does_not_keep_every_pool(monkeypatch):
    monkeypatch.setattr(combining, "_MOST_KNOWN_FITS", 3)
    study = small_study()
    first, last = (weakref.ref(combining.study_prior(study, one)) for one in study.questions)
    assert first() is None
    assert last() is combining.study_prior(study, study.questions[-1])
