import csv
import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.formats import FORMATS, export, render
from elicitor_gui.exchange.reading import load
from elicitor_gui.exchange.writers import Request
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing, roster
from elicitor_gui.study.judging import answering
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.methods.probability import EventProbability
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Discussion, Round
from elicitor_gui.study.study import Study
from tests.exchange.samples import answers, content, problems_of, study_of
from tests.joint_studies import joint_study, normal
from tests.reference import DATA
from tests.studies import answer, experts, small_study

NAME, FORMER = "Panellist 1", "Formerly Known"


@pytest.fixture(scope="module")
def whole():
    """A study with a history, and answers in every state."""
    start = joint_study()
    study = Study().after(Study().edit("Create", start.records(), names=start.names))

    def put(*records):
        nonlocal study
        study = study.after(study.edit("Change", records))

    a, b, c, wet = (study.get(Question, id) for id in ("a", "b", "c", "wet"))
    for name in (FORMER, "Panellist 2"):
        study = study.after(roster.rename_expert(study, study.experts[1], name))
    study = study.after(editing.add_image(study, a, b"\x89PNG", f"Drawn by {NAME}"))
    accepted = answering.accept(study.answer("a", "e0", 1), a)
    put(accepted.but(rationale=f"{FORMER} says so"))
    put(accepted.but(rationale=f"=1+1, as {NAME} said\nat once"), study.settings.but(pin="pin-hash"))
    put(
        Round(number=2),
        Discussion(question="a", round=1, notes=f"{NAME.upper()} disagreed"),
        Decision(
            question="a", source="Chosen", basis=a.basis, accepted=Accepted(spec=accepted.accepted.spec)
        ),
        answer(a, "e1", Roulette(edges=(0, 50, 100, 150), chips=(1, 5, 2))),
        answer(a, "e1", Quantiles(probabilities=(1 / 3, 2 / 3), values=(0.1 + 0.2, 9), plausible_lower=0), 2),
        answer(a, GROUP, (80, 95, 120)),
        answer(b, "e1", (3, 2, None)),
        answer(wet, "e1", EventProbability(probability=0.3, low=0.2, high=0.4, view="wheel")),
    )
    put(c := c.but(unit="l/s", evidence="See the survey."), answering.decline(Answer.blank(c, "e1")))
    return study.after(removal := editing.remove(study, study.get(Question, "dry")), removal.undone())


def test_json_restores_every_record_name_image_and_edit(whole):
    data = render(whole, "json", names=True, history=True).data
    restored = study_of(data, "study.json")
    assert restored.sections == whole.after(whole.edit("", [whole.settings.but(pin="")])).sections
    assert (restored.names, restored.attachments) == (whole.names, whole.attachments)
    assert [(edit.id, edit.time, edit.title) for edit in restored.history] == [
        (edit.id, edit.time, edit.title) for edit in whole.history
    ]
    assert set(map(repr, restored.history[-1].changes)) == set(map(repr, whole.history[-1].changes))
    assert b"pin-hash" not in data


def test_json_has_the_documented_shape(whole):
    document = json.loads(render(whole, "json").data)
    assert [one["name"] for one in document["experts"]] == ["Expert Alder", "Expert Birch"]
    first, prior = document["answers"][0], document["priors"][0]
    assert (first["expert"], first["question"], first["probabilities"]) == (
        "Expert Alder",
        "Inflow",
        [0.25, 0.5, 0.75],
    )
    assert first["values"] == pytest.approx(stats.norm(100, 10).ppf([0.25, 0.5, 0.75]))
    assert (prior["family"], prior["accepted"]) == ("normal", True)
    assert (prior["parameters"], prior["q95"]) == (
        pytest.approx({"mean": 100, "sd": 10}),
        pytest.approx(116.4485),
    )
    usable = [one for one in document["answers"] if one["status"] in ("answered", "accepted")]
    assert len(document["priors"]) == len(usable) == len(document["answers"]) - 3
    assert (document["study_priors"][0]["source"], document["study_priors"][0]["chosen"]) == ("Chosen", True)


def test_a_value_edited_in_the_json_is_the_one_imported(whole):
    document = json.loads(render(whole, "json").data)
    document["answers"] = [
        one | {"probability": 0.9} for one in document["answers"] if one["question"] == "Flood"
    ]
    restored = study_of(json.dumps(document), "study.json")
    assert [one.response.probability for one in restored.answers] == [0.9]
    assert Study().after(*restored.history).answers == restored.answers


def test_an_approved_prior_that_cannot_be_built_is_not_imported(whole):
    text = render(whole, "json").data.replace(b'"spec":{"family":"normal"', b'"spec":{"family":"other"')
    assert "unknown family" in problems_of(text, "study.json")[0]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_tables_restore_questions_and_answers(whole, format):
    questions, said = content(whole)
    questions["Inflow"]["images"] = ()
    assert content(study_of(render(whole, format, names=True).data)) == (questions, said)


@pytest.mark.parametrize("names", [False, True])
@pytest.mark.parametrize("format", ["csv", "xlsx", "json"])
def test_importing_an_export_into_its_own_project_adds_nothing(whole, format, names):
    merged = merge(whole, {"export": study_of(render(whole, format, names).data, into=whole)})
    assert (merged.edit.changes, merged.conflicts) == ((), ())


def test_a_cell_edited_in_the_table_overrules_the_record_and_withdraws_the_approval(whole):
    rows = list(csv.DictReader(io.StringIO(render(whole, "csv").data.decode("utf-8-sig"))))
    assert (rows[0]["status"], rows[0]["family"], float(rows[0]["sd"])) == (
        "accepted",
        "normal",
        pytest.approx(10),
    )
    assert [row["source"] for row in rows if row["status"] == "study prior"] == ["Chosen"]
    rows[0]["50%"] = "101"
    text = io.StringIO()
    csv.writer(text).writerows([rows[0], rows[0].values()])
    (edited,) = study_of(text.getvalue()).answers
    assert (edited.response.values[1], edited.accepted) == (101, None)


def searchable(output):
    files = [output.data, *output.beside.values(), *output.folder.values()]
    if output.data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(output.data))
        files = map(archive.read, archive.namelist())
    return b"".join(files).decode(errors="replace").casefold()


@pytest.mark.parametrize("format", FORMATS)
def test_no_real_name_leaves_unless_asked_for(whole, format):
    text = searchable(render(whole, format, request=Request(draws=5)))
    assert text
    assert "panellist" not in text
    assert FORMER.casefold() not in text


@pytest.mark.parametrize("format", ["csv", "xlsx", "json", "shelf"])
def test_real_names_are_shown_when_asked_for(format):
    assert NAME.casefold() in searchable(render(small_study(), format, names=True))


TEXT = st.text("=+-@'\",;\t\n ab1é<>/r_x0", min_size=1, max_size=8).map(str.strip).filter(bool)
TEXT |= st.sampled_from(["=HYPERLINK(1)", "'=1", "<r>x</r>", "_x0041_", "http://example.org", "007", "NA"])
VALUES = st.lists(st.floats(-1e12, 1e12, allow_subnormal=False), min_size=3, max_size=3)


@settings(max_examples=40)
@given(TEXT, TEXT, TEXT, VALUES, st.sampled_from(["csv", "xlsx", "json"]))
def test_any_text_and_numbers_come_back_and_never_as_a_formula(name, title, rationale, values, format):
    (person,), _ = experts(1)
    question = Question(name=title, wording=rationale)
    # Decreasing values make a draft, so that nothing is fitted.
    given = answer(question, person.id, [*sorted(values, reverse=True)[:2], None], rationale=rationale)
    study = Study.of([person, question, given], {person.name_id: name})
    output = render(study, format, names=True)
    assert content(study_of(output.data)) == content(study)
    if format == "csv":
        cells = [cell for row in csv.reader(io.StringIO(output.data.decode())) for cell in row]
        risky = [cell for cell in cells if cell.lstrip()[:1] in tuple("=+-@")]
        assert all(float(cell) in values for cell in risky)
    if format == "xlsx":
        assert "<f>" not in (text := searchable(output))
        assert "<hyperlink " not in text


def test_excalibur_round_trip(tmp_path):
    (first, second), names = experts(2)
    long, longer = (
        Question(name=f"Depth of the well {n}", position=n, lower=0, scale="log", truth=n) for n in (1, 2)
    )
    given = [answer(long, "e0", (1.2345678, 20, 3e12)), answer(longer, "e0", (1, 2, 3))]
    fitted = Quantiles(probabilities=(0.1, 0.9), values=stats.lognorm(1).ppf([0.1, 0.9]), family="lognormal")
    study = Study.of([first, second, long, longer, *given, answer(long, "e1", fitted)], names)
    assert [path.name for path in export(study, "excalibur", tmp_path / "a.dtt")] == ["a.dtt", "a.rls"]
    line = (tmp_path / "a.dtt").read_text().splitlines()[2]
    assert line.startswith(
        "    1    Alder    2 Depth of the~2 LOG  1.00000E+0000  2.00000E+0000  3.00000E+0000"
    )
    back = load(tmp_path / "a.dtt")
    assert [(one.wording, one.truth) for one in back.questions] == [(long.name, 1), (longer.name, 2)]
    stated, read_off, _ = (one.response.values for one in back.answers)
    assert stated == (1.2345678, 20, 3e12)
    assert read_off == pytest.approx(stats.lognorm(1).ppf([0.25, 0.5, 0.75]), rel=1e-5)


def test_excalibur_refuses_a_value_that_it_would_read_as_missing():
    study = small_study()
    dose = study.questions[0].but(lower=None)
    with pytest.raises(InputError, match="as missing"):
        render(study.after(study.edit("", [dose, answer(dose, "e0", (-995, 0, 5))])), "excalibur")


def test_shelf_round_trip(tmp_path):
    study = load(DATA / "shelf")
    assert len(export(study, "shelf", tmp_path / "out", names=True)) == 3
    assert content(load(tmp_path / "out")) == content(study)
    assert render(small_study(), "shelf").data.decode().splitlines()[1:3] == ["L,0,0,0", "Q1,20,25,10"]


def test_a_question_s_name_cannot_lead_out_of_the_folder():
    questions = [Question(name=name) for name in ("../up", "..\\UP", "nul")]
    study = Study.of([*experts(1)[0], *questions, *(answer(one, "e0", normal(0, 1)) for one in questions)])
    assert sorted(render(study, "shelf").folder) == ["_UP 2.csv", "_up.csv", "nul 3.csv"]


def test_chosen_questions_only():
    rows = answers(study_of(render(small_study(), "csv", request=Request(("Flood",))).data))
    assert {question for _, question, _ in rows} == {"Flood"}
    with pytest.raises(InputError, match="No question is called"):
        render(small_study(), "csv", request=Request(("Fire",)))


def test_an_export_never_replaces_a_project_or_leaves_half_a_file(tmp_path, monkeypatch):
    ProjectFile.create(tmp_path / "project.csv", small_study())
    with pytest.raises(InputError, match="never replaces"):
        export(small_study(), "csv", tmp_path / "project.csv")
    (tmp_path / "old.csv").write_text("old")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        export(small_study(), "csv", tmp_path / "old.csv")
    assert (tmp_path / "old.csv").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old.csv", "project.csv"]
