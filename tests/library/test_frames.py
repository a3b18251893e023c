import numpy as np
import pandas as pd
import polars as pl
import pytest

import elicitor_gui as el
from elicitor_gui.study.survival.trial import curve_of
from tests.studies import generated_study

pytestmark = pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
WIDE = {
    "expert": ["Ada", "Ben"],
    "question": "Dose",
    "25%": [1.125, 2.25],
    "50%": [3.125, 4],
    "75%": [5.375, 6],
}


def stated(study):
    return {study.label(one.expert, real=True): one.response.values for one in study.answers_to("Dose")}


@pytest.mark.parametrize(
    ("frame", "roles"),
    [
        (pd.DataFrame(WIDE), {}),
        (pl.DataFrame(WIDE, strict=False), {}),
        (pl.DataFrame(WIDE, strict=False).lazy(), {}),
        (pd.DataFrame(WIDE).convert_dtypes(), {}),
        (pd.DataFrame(WIDE).set_index("expert"), {}),
        (pd.DataFrame(WIDE).rename(columns={"25%": 0.25, "50%": 0.5, "75%": 0.75}), {}),
        (pd.DataFrame(WIDE).melt(["expert", "question"], var_name="level"), {}),
        (
            pd.DataFrame(WIDE).drop(columns="question").rename(columns={"expert": "Wer"}),
            {"columns": {"expert": "Wer"}, "fill": {"question": "Dose"}},
        ),
    ],
)
def test_answers_come_in_exactly_in_any_shape(frame, roles):
    assert stated(el.load(frame, **roles)) == {"Ada": (1.125, 3.125, 5.375), "Ben": (2.25, 4, 6)}


def test_an_import_is_one_edit_and_a_conflict_is_refused(project):
    with pytest.raises(el.InputError, match="prefer"):
        project.import_data(pd.DataFrame(WIDE))
    project.import_data(pd.DataFrame(WIDE), prefer="theirs")
    assert stated(project.study)["Ben"] == (2.25, 4, 6)
    project.undo()
    assert stated(project.study)["Ben"] == (25, 40, 55)


def test_what_is_no_frame_or_holds_a_bad_cell_is_refused():
    with pytest.raises(el.InputError, match="not a dict"):
        el.load(WIDE)
    with pytest.raises(el.InputError, match="The data frame, row 3"):
        el.load(pd.DataFrame(WIDE | {"50%": [3, "lots"]}))


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_answers_go_out_under_code_names_and_come_back(project, library):
    assert "Ada" not in list(el.to_frame(project, library=library)["expert"])
    assert stated(el.load(el.to_frame(project, library=library, names=True))) == stated(project.study)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_results_go_out(library):
    study = generated_study(4, 12, calibration=8)
    weights = el.to_frame(study, "weights", library=library)
    assert sorted(weights["weight"]) == sorted(one.weight for one in el.classical_model(study).experts)
    assert len(el.to_frame(study, "scores", library=library)["crps"]) == 4
    assert len(el.to_frame(study, "priors", library=library)) == 12
    assert el.to_frame(el.joint_draws(study, 50), library=library).shape == (50, 12)
    found = el.variance_shares({"a": (a := np.linspace(0, 1, 2000)), "b": a * 997 % 1}, a)
    assert list(el.to_frame(found, library=library)["input"]) == ["a", "b"]


def test_a_trials_rows_and_earlier_studies_come_from_frames(project):
    project.add_question("Alive", kind="survival", target_time=60)
    project.add_trial("Alive", pl.DataFrame({"months": np.arange(1.0, 21), "died": [True, False] * 10}))
    curve = curve_of(project.study.question("Alive"))
    assert (curve.patients, curve.deaths) == (20, 10)
    project.change_survival("Alive", model="gompertz", horizon=120)
    assert project.ask_later_time("Alive", 120).settings.earlier_time == 60
    project.add_question("Rate", lower=0, upper=1)
    project.set_earlier_studies("Rate", pd.DataFrame({"successes": [20, 31], "trials": [100, 150]}))
    assert project.choose("studies", "Rate")["Rate"].prior.median() == pytest.approx(0.205, abs=0.02)


def test_a_series_goes_by_its_labels_and_not_by_its_order(project):
    weights = pd.Series({"Ben": 1, "Ada": 3})
    assert el.decision_maker(project, "Dose", weights).weights["Ada"] == pytest.approx(0.75)
    assert el.pool({"Ada": el.Normal(0, 1), "Ben": el.Normal(4, 1)}, weights).mean() == pytest.approx(1)
    with pytest.raises(el.InputError, match="by name too"):
        el.pool([el.Normal(0, 1), el.Normal(4, 1)], weights)
    labelled = project.answer("Dose", "Cho", pd.Series({"95%": 9, "5%": 1, "50%": 4})).response
    assert labelled.quantiles == {0.05: 1, 0.5: 4, 0.95: 9}
    assert project.answer("Dose", "Cho", pd.Series([1, 4, 9])).response.quantiles == {
        0.25: 1,
        0.5: 4,
        0.75: 9,
    }


@pytest.mark.parametrize("column", [pd.Series, pl.Series])
def test_durations_are_not_taken_for_numbers(column):
    days = column(np.array([3, 40, 90], dtype="timedelta64[D]").astype("timedelta64[ms]"))
    with pytest.raises(el.InputError, match="a duration"):
        el.kaplan_meier(days, [1, 1, 0])
    with pytest.raises(el.InputError, match="list of numbers"):
        el.fit(days, [0.25, 0.5, 0.75])


def test_a_column_of_units_says_what_the_times_are_in(project):
    project.add_question("Alive", kind="survival", target_time=60)
    rows = pd.DataFrame({"AVAL": np.arange(1, 21) / 10, "AVALU": "YEARS", "CNSR": [0, 1] * 10})
    project.add_trial("Alive", rows)
    assert curve_of(project.study.question("Alive")).times[-1] == pytest.approx(24, abs=1)
    rows.loc[7, "AVALU"] = "Days"
    with pytest.raises(el.InputError, match="in days and years"):
        project.add_trial("Alive", rows)
