"""Survival curves and draws, as a cost-effectiveness model reads them."""

import csv
import io

import numpy as np
import pytest
from python_calamine import CalamineWorkbook
from scipy import stats

from elicitor_gui.cli.main import main
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.writers import Request, survival
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.records.survival_choices import TimeSpan
from elicitor_gui.study.survival.choices import change_choices
from elicitor_gui.study.survival.editing import remove_trial
from tests.extrapolated import CONTROL, TREATED, arm, put, two_arms
from tests.studies import small_study


def yearly(study):
    choices = {"model": "weibull", "cycle": TimeSpan(length=1, unit="years")}
    return study.after(change_choices(study, study.questions[0], "Choose", **choices))


def rows(data, **where):
    found = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    return [row for row in found if all(row[name] == value for name, value in where.items())]


def numbers(table, *names):
    return np.array([[float(row[name]) for name in names] for row in table]).squeeze()


STUDY = yearly(two_arms())
CYCLES = [f"cycle_{at}" for at in range(1, 21)]


@pytest.fixture(scope="module")
def files():
    return render(STUDY, "survival-csv", request=Request(draws=2000)).folder


def test_the_parameters_rebuild_each_drawn_curve(files):
    shape, scale = numbers(
        rows(files["parameter_draws.csv"], question=CONTROL, model="weibull"), "shape", "scale"
    ).T
    wanted = stats.weibull_min.sf(12 * np.arange(1, 21), shape[:, None], scale=scale[:, None])
    alive, dying = (
        numbers(rows(files[f"{name}_draws.csv"], question=CONTROL), *CYCLES) for name in ("survival", "dying")
    )
    assert np.allclose(alive, wanted) and np.allclose(np.cumprod(1 - dying, axis=1), wanted)
    assert stats.kstest(alive[:, 4], stats.beta(6, 34).cdf).pvalue > 0.01


def test_a_cohort_that_follows_the_table_has_the_mean_survival(files):
    end, alive, dying = numbers(rows(files["cycles.csv"], question=TREATED), "end", "survival", "dying").T
    assert np.cumprod(1 - dying) == pytest.approx(alive)
    assert alive[end == 60] == pytest.approx(7 / 32, abs=1e-4)
    at_target = numbers(
        rows(files["curves.csv"], question=TREATED, time="60"), "survival_lower", "survival_upper"
    )
    assert at_target == pytest.approx(np.tile(stats.beta(7, 25).interval(0.95), (6, 1)), abs=3e-4)


def test_a_draw_is_the_same_in_every_export_and_keeps_the_arms_together(files):
    control, treated = (
        numbers(rows(files["survival_draws.csv"], question=one), "cycle_5") for one in (CONTROL, TREATED)
    )
    assert np.mean((control > np.median(control)) == (treated > np.median(treated))) == pytest.approx(
        0.75, abs=0.03
    )
    alone = render(STUDY, "survival-csv", request=Request((TREATED,), 2000)).folder
    assert rows(alone["survival_draws.csv"]) == rows(files["survival_draws.csv"], question=TREATED)
    joint = render(STUDY, "draws", request=Request(draws=2000)).data
    assert numbers(rows(joint), TREATED) == pytest.approx(100 * treated)


def test_a_workbook_that_would_be_too_large_holds_the_first_draws(files, monkeypatch):
    monkeypatch.setattr(survival, "_MOST_WORKBOOK_CELLS", 5000)
    output = render(STUDY, "survival-xlsx", request=Request(draws=2000))
    book = CalamineWorkbook.from_filelike(io.BytesIO(output.data))
    assert [f"{name.lower().replace(' ', '_')}.csv" for name in book.sheet_names] == list(files)
    found = [
        row[3:]
        for row in book.get_sheet_by_name("Survival draws", load_merged_cells=False).to_python()
        if row[0] == CONTROL
    ]
    assert np.allclose(found, numbers(rows(files["survival_draws.csv"]), *CYCLES)[:20])
    assert "the first 20 of 2,000 draws" in " ".join(output.notes)


def test_no_patients_time_and_no_formula_is_written():
    times = [3.14159, 7.38906, 11.11317, 22.45916, 29.60881]
    study = yearly(two_arms(arms=[arm(name, times, [1, 1, 1, 0, 0]) for name in ("Control", "Treated")]))
    study = put(study, study.questions[0].but(name='=1+1, "5%d" ü'))
    written = render(study, "survival-csv", request=Request(draws=3)).folder
    assert not any(str(time).encode() in data for time in times for data in written.values())
    assert len(rows(written["dying_draws.csv"], question='\'=1+1, "5%d" ü')) == 3


def test_what_cannot_be_exported_is_named():
    with pytest.raises(InputError, match="No question is about survival"):
        render(small_study(), "survival-csv")
    with pytest.raises(InputError, match="at most"):
        render(STUDY, "survival-csv", request=Request(draws=10**7))
    output = render(
        STUDY.after(remove_trial(STUDY, STUDY.questions[1])), "survival-csv", request=Request(draws=3)
    )
    assert f"“{TREATED}” is left out. It has no rows of a trial." in " ".join(output.notes)


def test_the_command_writes_a_folder(tmp_path):
    ProjectFile.create(project := tmp_path / "trial.elicit", STUDY)
    assert (
        main(
            ["export", str(project), "--format", "survival-csv", "--draws", "5", "-o", str(tmp_path / "out")]
        )
        == 0
    )
    assert len(rows((tmp_path / "out" / "parameter_draws.csv").read_bytes())) == 2 * 6 * 5


def test_no_real_name_is_written():
    study = put(STUDY, STUDY.questions[0].but(name="As Panellist 1 asked"))
    output = render(study, "survival-csv", request=Request(draws=3))
    assert b"As [name] asked" in output.folder["models.csv"]
    assert not any(b"Panellist" in data for data in output.folder.values())
