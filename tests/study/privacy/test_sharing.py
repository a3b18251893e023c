import json
import re

import pytest

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.exchange.formats import FORMATS, render
from elicitor_gui.exchange.forms.writing import form_bytes
from elicitor_gui.exchange.writers import Request
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing, roster
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.privacy import masking
from elicitor_gui.study.privacy.erasure import Erasure
from elicitor_gui.study.privacy.sharing import Sharing, shared
from elicitor_gui.study.record import rewritten
from elicitor_gui.study.records.decision import QuestionWeight, Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.workshop.answer_files import questionnaires
from tests.exchange.samples import study_of
from tests.planted_at_random import TAKEN_BACK, UNUSABLE, Planted, leaked
from tests.reference import DATA
from tests.studies import answer

pytestmark = pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
WORDS = DATA / "privacy" / "names_that_are_words.csv"


def imported(path, tmp_path):
    assert main(["import", str(path), "--into", str(tmp_path / "study.elicit")]) == 0
    return ProjectFile.open(tmp_path / "study.elicit")


def exports(study, **options):
    for format in FORMATS:
        output = render(study, format, request=Request(draws=20), **options)
        names = "\n".join([*output.folder, *output.notes]).encode()
        yield format, b"\n".join([output.data, *output.beside.values(), *output.folder.values(), names])


@pytest.mark.parametrize("seed", range(5))
def test_no_default_output_holds_a_secret(qapp, seed, tmp_path, capsys):
    planted = Planted(tmp_path / "study.elicit", seed)
    study, path = planted.study, str(planted.project.path)
    assert set(leaked(TAKEN_BACK + UNUSABLE, planted.project.path.read_bytes())) == {*TAKEN_BACK, *UNUSABLE}
    outputs = dict(exports(study))
    planted.project.save_copy(tmp_path / "copy.elicit", shared(study))
    outputs["copy"] = (tmp_path / "copy.elicit").read_bytes()
    for command in ("check", "score", "weigh"):
        for words in ([command, path], [command, path, "--json"]):
            assert main(words) == 0
            outputs[" ".join(words)] = "".join(capsys.readouterr()).encode()
    for name, data in outputs.items():
        assert leaked([*planted.names, *TAKEN_BACK, *UNUSABLE, "in-Leeds"], data) == [], name
    report = el.write_report(study, tmp_path / f"report.{'docx' if seed % 2 else 'html'}").read_bytes()
    assert leaked([*planted.names, *TAKEN_BACK, *UNUSABLE, "[name]"], report) == ["[name]"]

    for at, view in enumerate(questionnaires(study, study.experts[:2], 1)):
        write_answer_file(file := tmp_path / f"{at}.elicit", view)
        secrets = [*planted.names, *TAKEN_BACK, *UNUSABLE, str(planted.truth), f"{21.7301 - at:.4f}"]
        assert leaked(secrets, file.read_bytes()) == leaked(secrets, form_bytes(view)) == []


def test_history_brings_what_was_taken_back_but_never_a_name_or_an_unusable_answer(qapp, tmp_path):
    planted = Planted(tmp_path / "study.elicit", 0)
    secrets = [*planted.names, *TAKEN_BACK, *UNUSABLE]
    path = tmp_path / "whole.json"
    assert main(["export", str(planted.project.path), "--format", "json", "--history", "-o", str(path)]) == 0
    assert leaked(secrets, path.read_bytes()) == TAKEN_BACK
    assert leaked(UNUSABLE, render(planted.study, "json", names=True, history=True).data) == []


@pytest.mark.parametrize("history", [False, True])
def test_a_shared_history_undoes_and_merges_back_as_nothing(qapp, history, tmp_path):
    planted = Planted(tmp_path / "study.elicit", 1)
    again = study_of(render(planted.study, "json", history=history).data, "study.json")
    merged = merge(planted.study, {"export": again})
    assert (merged.edit.changes, merged.conflicts) == ((), ())
    planted.project.save_copy(tmp_path / "copy.elicit", shared(planted.study, history=history))
    copy = ProjectFile.open(tmp_path / "copy.elicit")
    final, steps = set(map(repr, copy.study.records())), len(copy.done)
    for step in [copy.undo] * steps:
        step()
    assert steps > 15 and not copy.study.questions
    for step in [copy.redo] * steps:
        step()
    assert set(map(repr, copy.study.records())) == final


def test_revisions_of_what_stands_are_kept(tmp_path):
    project = imported(WORDS, tmp_path)
    question, expert = project.study.questions[0], project.study.experts[0].id
    for middle in (2.25, 2.5):
        project.apply(project.study.edit("Answer", [answer(question, expert, (1, middle, 3))]))
    assert leaked(["2.25", "2.5"], render(project.study, "json").data) == ["2.25", "2.5"]


def texts(study):
    found = []
    for record in (one for edit in study.history for change in edit.changes if (one := change.after)):
        rewritten(record, lambda text, field: found.append(text) or text)
    return found


@pytest.mark.parametrize("seed", range(12))
def test_erasing_changes_no_word_that_was_not_approved(qapp, seed, tmp_path):
    planted = Planted(tmp_path / "study.elicit", seed)
    at = planted.random.randrange(7)
    person, erasure = planted.people[at], Erasure(planted.study, planted.ids[at])
    verdicts = {
        word: planted.random.choice([True, False, None])
        for one in person.doubtful
        for word in re.findall("«(.*?)»", one)
    }
    assert {doubt.word for doubt in erasure.doubts} <= set(verdicts)
    after = erasure.carried_out({doubt.mention.key: verdicts[doubt.word] for doubt in erasure.doubts})

    def expected(marked):
        for sentence in (
            *person.certain,
            *(one for one in person.doubtful if verdicts[re.search("«(.*?)»", one)[1]]),
        ):
            marked = marked.replace(sentence, re.sub("«.*?»", "[erased]", sentence))
        return marked.replace("«", "").replace("»", "")

    written = [text for text in texts(after) if " | " in text]
    assert len(written) > 15 and set(written) <= set(map(expected, planted.marked.values()))
    undecided = [word for word, verdict in verdicts.items() if verdict is None and word != "Rice"]
    assert leaked([person.name, *undecided], render(after, "json", history=True).data) == []
    assert leaked([person.name, *undecided], render(after, "json", names=True).data) == []


def test_erasing_may_and_will_rice_leaves_anns_words_until_she_is_ruled_on(tmp_path):
    project = imported(WORDS, tmp_path)
    said = "Rice is sown in May, and it may fail. Will prices rise?"
    for expert in project.study.experts[:2]:
        project.rewrite(lambda study: Erasure(study, expert.id).carried_out())  # noqa: B023
    study = ProjectFile.open(project.path).study
    assert [one.rationale for one in study.answers] == [said, ""]
    assert [one.wording for one in study.questions] == [
        "What will the rice yield be?",
        "How much rain falls in May?",
    ]
    assert (
        shared(study).answers[0].rationale == "[name] is sown in [name], and it may fail. [name] prices rise?"
    )
    doubts = Sharing(study).undecided
    assert [doubt.word for doubt in doubts] == ["May", "May", "Rice", "Will"]
    project.apply(masking.rule(project.study, {doubt.mention.key: False for doubt in doubts}))
    assert shared(ProjectFile.open(project.path).study).answers[0].rationale == said
    assert "undecided_names" not in [note.code for note in render(project.study, "csv").notes]


def test_the_awkward_file_of_names_gives_nobody_away(qapp, tmp_path):
    project = imported(DATA / "privacy" / "names_in_rationales.csv", tmp_path)
    photo = (DATA / "privacy" / "photo_with_exif_author.jpg").read_bytes()
    project.apply(editing.add_image(project.study, project.study.questions[0], photo))
    secrets = [
        "anneke",
        "vosberg",
        "quillfeather",
        "tarnowski",
        "mueller",
        "muller",
        "Dr Wu",
        "王伟",
        "山田",
        "الفارسي",
    ]
    for name, data in exports(project.study):
        assert leaked([*secrets, ".example", "EXIFMARK"], data) == [], name
    kept = "[name], who heads the Geological Survey, is too high. [name] too."
    assert kept in [one.rationale for one in shared(project.study).answers]


def test_questions_that_are_masked_alike_stay_apart_and_can_be_asked_for(tmp_path):
    project = imported(DATA / "privacy" / "names_in_rationales.csv", tmp_path)
    for name in ("Vosberg well", "Tarnowski well"):
        project.apply(editing.add_question(project.study, Question(name=name)))
    assert sorted(shared(project.study).questions_by_name) == ["Depth", "[name] well", "[name] well 2"]
    assert b"[name] well" in render(project.study, "csv", request=Request(("Vosberg well",))).data


def test_no_output_lists_people_in_the_order_of_entry(qapp, tmp_path, capsys):
    project = ProjectFile.create(tmp_path / "study.elicit")
    project.apply(editing.add_question(project.study, question := Question(name="Depth", truth=21)))
    for at in range(9):
        project.apply(roster.add_expert(project.study, f"Panellist {at}"))
        expert = project.study.roster[-1].id
        weight = QuestionWeight(question=question.id, expert=expert, weight=1 + at)
        project.apply(
            project.study.edit(
                f"Answer ({project.study.label(expert)})",
                [answer(question, expert, (10, 20 + 4 * at % 9, 40)), weight],
            )
        )
    project.apply(choose(project.study, question, Recipe(source="linear", weighted=True)))
    old = [expert.code for expert in project.study.roster]
    project.apply(roster.reshuffle(project.study))
    study, codes = project.study, sorted(expert.code for expert in project.study.roster)
    assert not set(old) & set(codes) and not study_prior(study, question).stale

    def order(text):
        return list(dict.fromkeys(re.findall("|".join([*codes, *old]), text.replace("\n# ", " "))))

    document = json.loads(render(study, "json").data)
    report = el.write_report(study, tmp_path / "report.html").read_text(encoding="utf-8")
    assert main(["score", str(project.path)]) == 0
    shown = [render(study, format).data.decode() for format in ("csv", "shelf", "r")]
    shown += [json.dumps(document[key]) for key in ("experts", "answers", "records")]
    for text in (
        *shown,
        capsys.readouterr().out,
        report,
        report.partition("Appendix: revisions")[2].rpartition("Appendix")[2],
    ):
        assert order(text) == codes
    assert [one["position"] for one in document["experts"]] == list(range(9))
    stored = document["records"]["decisions"][0]["accepted"]["spec"]["parameters"]["weights"]
    assert stored != sorted(stored)
    assert not document["study_priors"][0]["stale"]
    draws = [
        render(one, "draws", request=Request(draws=50)).data
        for one in (study, study.after(roster.reshuffle(study)))
    ]
    assert draws[0] == draws[1]


def test_every_field_of_text_is_searched_or_known_to_hold_no_words_of_a_persons():
    fields = set()
    for sample in DATA.glob("format-*.elicit"):
        for record in el.load(sample).records():
            rewritten(record, lambda text, field: fields.add(field) or text)
    ids = "id name_id question expert first second events parent attachment meaning former_meaning last_edit"
    ids += " replaced grounds without mention codes pin version language questions control sd heterogeneity"
    times = "time consented refused opened completed date"
    ours = "kind method family parameters scale spacing link formula exercise replies model summary base view"
    ours += " weights cutoff lessons records choices estimate_is centre_is"
    ours += " better effect_measure lump outline measured time_unit"
    # A unit is never changed, a code name is what is shown, and doubts never leave the project.
    assert fields - masking.TEXTS <= {*ids.split(), *times.split(), *ours.split(), "unit", "code", "doubts"}
