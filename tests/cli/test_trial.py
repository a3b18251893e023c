"""`elicitor trial`, on files as people save them."""

import pytest

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.exchange.cells.writing import xlsx_bytes
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_rows import MOST_PATIENTS, TrialRows
from elicitor_gui.study.structure.dependence import pair_topics
from elicitor_gui.study.study import Study

CLEAN = "time,event\n2.5,1\n4,0\n9,1\n"


@pytest.fixture
def run(tmp_path, capsys):
    """Gives the project's study afterwards; or the message, having checked that nothing changed."""
    question = Question.make(name="Alive", kind="survival", settings={"target_time": 60})
    path = ProjectFile.create(tmp_path / "study.elicit", Study.of([question])).path

    def with_file(content, *options, command="trial"):
        before, file = path.read_bytes(), tmp_path / ("rows.csv" if isinstance(content, str) else "rows.xlsx")
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        places = [str(path), str(file)] if command == "trial" else [str(file), "--into", str(path)]
        if main([command, *places, *options]) == 0:
            return el.load(path)
        assert path.read_bytes() == before
        return capsys.readouterr().err

    return with_file


def rows_of(study, at=0):
    rows = study.get(TrialRows, study.questions[at].id)
    return rows.died, rows.censored


SAVED = [
    CLEAN,
    "Overall survival;\n\nOS_months;Status\n2,5;Dead\n4;alive\n9;dead\n",
    "time,censored\n9,no\n2.5,No\n4,yes\n",
    "Survival time (months)\tDied\n2.5\tTRUE\n4\tFALSE\n9\tTRUE\n\nCut on 3 May\n",
    "USUBJID,AVAL,CNSR\na,2.5,0\nb,4,1\nc,9,0\n",
    'time,"Status (0 = dead, 1 = alive)"\n2.5,0\n4,1\n9,0\n',
    "pfs_months,pfs_event,os_months,os_event,weight\n1,1,2.5,1.0,71\n2,1,4,0.0,80\n3,1,9,1.0,64\n",
    "OS_MONTHS,OS_STATUS\n2.5,1:DECEASED\n4,0:LIVING\n9,1:DECEASED\n",
    xlsx_bytes(
        {"Notes": [["About", "it"]], "Data": [["Trial"], ["months", "dead"], [2.5, 1], [4, 0], [9, 1]]}
    ),
]


@pytest.mark.parametrize("content", SAVED, ids=range(len(SAVED)))
def test_files_as_saved_give_the_same_rows(run, content):
    assert rows_of(run(content)) == ((2.5, 9), (4,))


@pytest.mark.parametrize("content", SAVED, ids=range(len(SAVED)))
def test_the_ordinary_import_says_what_to_do_with_them(run, content):
    assert "These are a trial's patients, and no answers" in run(content, command="import")


def test_answers_about_events_are_not_taken_for_a_trial(run):
    study = run(
        "expert,question,event,time,probability\nA,Flood,1,3,0.2\nB,Flood,1,4,0.3\n", command="import"
    )
    assert "a trial's patients" not in str(study)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("time,event\n2,0\n4,0\n", "Nobody died in the trial"),
        ("time,event,arm\n2,1,A\n4,0,B\n", "Which arm is “Alive” about? Give --arm with “A” or “B”"),
        ("time,event\n2,1\n3,0\n4,2\n", "row 4, column B: “2” is not an event code"),
        ("time,status\n2,1\n4,2\n5,2\n", "row 3, column B: The events are coded 1 and 2"),
        ("time,event\n2,1\n0,1\n", "row 3, column A: A time must be above 0, not 0"),
        ("time,event\n2,1\n-3,1\n", "row 3, column A: A time must be above 0, not -3"),
        ("time,event\n2,1\nNA,1\n", "row 3, column A: The time is missing"),
        ("time,event\n2,1\n3,\n", "row 3, column B: The event is missing"),
        ("time,event,arm\n2,1,A\n3,1,\n", "row 3, column C: The arm is missing"),
        ("time,event,weight\n2,1,1\n4,0,0.6\n", "row 3, column C: “weight” looks like case weights"),
        ("id,time,event\n7,2,1\n7,4,0\n", "row 3, column A: This patient is also in row 2"),
        ("time,cens\n2,1\n4,0\n", "a 1 could be a death or a censored time"),
        ("x,y\n2,1\n4,0\n", "Which column holds each patient's time?"),
        ("time,event\n200,1\n900,0\n", "If the times are in months, they go past the time asked about"),
        ("time,event\n", "has no patients"),
        ("time,event\n" + "1,1\n" * (MOST_PATIENTS + 1), "more than 100,000 rows"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_rows_are_refused_with_their_cause(run, content, message):
    assert message in run(content)


def test_columns_and_codes_can_be_named(run):
    options = "--column", "time=X", "--column", "event=y", "--one-means", "censored"
    assert rows_of(run("x,y\n2,1\n4,0\n", *options)) == ((4,), (2,))


def test_times_are_put_into_the_question_s_unit(run):
    curve = run("os_years,event\n0.5,1\n1,0\n1.5,1\n3,0\n").questions[0].trial.curve
    assert (curve.unit, curve.ticks, curve.at_risk) == (
        "months",
        (0, 6, 12, 18, 24, 30, 36),
        (4, 4, 3, 2, 1, 1, 1),
    )
    assert [curve.survival[curve.times.index(at)] for at in (5, 6, 17, 18)] == [1, 0.75, 0.75, 0.375]


def test_two_arms_become_two_paired_questions_and_a_later_cut_replaces_both(run):
    first = "months,dead,trt\n2,1,Placebo\n4,0,placebo\n5,1,Drug\n"
    study = run(first, "--at", "120")
    assert [one.name for one in study.questions] == ["Alive", "Placebo at 120 months", "Drug at 120 months"]
    assert [one.questions for one in pair_topics(study)] == [study.questions[1:]]
    assert "Several questions are about survival" in run(first)
    study = run(first + "8,1,Drug\n", "--question", "Placebo at 120 months")
    assert len(study.questions) == 3 and [rows_of(study, at) for at in (1, 2)] == [((2,), (4,)), ((5, 8), ())]


def test_groups_under_an_unknown_heading_are_never_pooled_unasked(run):
    rows = "time,event,cohort\n" + "".join(f"{at},1,{'AB'[at % 2]}\n" for at in range(1, 13))
    assert "“cohort” puts the patients in 2 groups" in (message := run(rows))
    assert "--column arm=cohort or --one-arm" in message
    assert len(rows_of(run(rows, "--one-arm"))[0]) == 12
    assert rows_of(run(rows, "--column", "arm=cohort", "--arm", "A"))[0] == (2, 4, 6, 8, 10, 12)
