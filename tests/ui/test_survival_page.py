"""Priors › Survival, and the same results in the report."""

from python_calamine import CalamineWorkbook

from elicitor_gui.report.formats import write_report
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.records.survival_choices import SurvivalChoices
from elicitor_gui.study.study import Study
from tests.extrapolated import beta, put, two_arms, with_later_time
from tests.studies import answer, small_study
from tests.ui.user_actions import choose, click, click_text, type_in, visible_text


def test_choices_are_saved_and_undone(opened, window, qtbot):
    page = opened(with_later_time(two_arms()), "Survival")

    def wait():
        qtbot.waitUntil(lambda: not page.task.busy, timeout=20_000)

    wait()
    assert {row[2] for row in page.table.rows} == {"14.4% (5.9 to 27.4)"}  # Beta(6, 34)
    assert "is not counted twice" in visible_text(page) and "As a check" in visible_text(page)
    choose(page.model, "lognormal")
    type_in(page.horizon, "120")
    wait()
    assert "Log-normal model" in page.headline.text() and "up to 120 months" in page.headline.text()
    assert page.table.rows[page.table.chosen][0] == "Log-normal (used)"
    for text, problem in (("0", "above 0"), ("500", "longer than the horizon")):
        type_in(page.cycle, text)
        assert problem in page.cycle.problem
    saved = ProjectFile.open(window.session.project.path).study.get(SurvivalChoices, "control")
    assert (saved.model, saved.horizon.length, saved.cycle) == ("lognormal", 120, None)
    window.session.undo()
    wait()
    assert page.horizon.text() == "240" and page.table.rows[page.table.chosen][0] == "Log-normal (used)"
    click(page.zoom)
    assert page.figure.x.high == 75
    window.session.select(window.session.study.questions[2].id)
    wait()
    assert page.account.arm.question.id == "control"


def test_one_experts_curves_are_shown_and_the_studys_exported(opened, window, qtbot, dialogs, tmp_path):
    study = two_arms()
    page = opened(put(study, answer(study.questions[0], "e1", beta(30, 70))), "Survival")
    qtbot.waitUntil(lambda: not page.task.busy, timeout=20_000)
    choose(page.whose, "e1")
    qtbot.waitUntil(lambda: not page.task.busy, timeout=20_000)
    assert page.table.rows[1][2].startswith("29.9%") and page.table.rows[1][-1] == "8.6 !"

    def few_draws(dialog):
        type_in(dialog.draws, "5")
        click_text(dialog, "Export…")

    dialogs.expect(few_draws)
    dialogs.expect_files(path := tmp_path / "curves.xlsx")
    click_text(page, "Export with the study's prior…")
    qtbot.waitUntil(lambda: path.exists() and not window.task.busy, timeout=90_000)
    assert (
        len(
            CalamineWorkbook.from_path(path)
            .get_sheet_by_name("Dying draws", load_merged_cells=False)
            .to_python()
        )
        == 1 + 2 * 5
    )


def test_the_page_says_what_to_do_next(opened, qtbot):
    assert "import the trial's rows" in visible_text(opened(small_study(), "Survival"))
    study = two_arms()
    page = opened(Study.of([one for one in study.records() if one.table != "answers"]), "Survival")
    qtbot.waitUntil(lambda: not page.task.busy, timeout=20_000)
    assert "has no answer yet" in visible_text(page)


def test_the_report_gives_the_curves_and_their_method(qapp, tmp_path):
    study = two_arms()
    write_report(study, path := tmp_path / "record.html")
    text = path.read_text(encoding="utf-8")
    for words in (
        "100 patients, of whom 61 died",
        "14.4% (5.9 to 27.4)",
        "ignores the trial",
        "Latimer, N. R.",
    ):
        assert words in text
    write_report(Study.of([one for one in study.records() if not one.confidential]), path)
    text = path.read_text(encoding="utf-8")
    assert "No models were fitted" in text and "Kaplan, E. L." in text and "Latimer" not in text
