import csv
import io
import json
import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from elicitor_gui.exchange.formats import FORMATS
from elicitor_gui.stats.families import Discrete, Mixture, Normal
from elicitor_gui.stats.improper import Improper
from elicitor_gui.study.judging import answers as study_results
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Round
from elicitor_gui.study.study import Study
from elicitor_gui.ui.results.columns import COLUMNS
from tests.exchange.code.cases import decided
from tests.joint_studies import joint_study, normal
from tests.studies import answer, generated_study, small_study
from tests.ui.user_actions import choose, click, click_text, settle, type_in, visible_text

HEADINGS = [one.heading for one in COLUMNS]


def workshop():
    """The small study, with a second round that holds a consensus of Normal(30, 5) and a draft."""
    study = small_study()
    dose = study.get(Question, "dose")
    later = answer(dose, GROUP, normal(30, 5), 2, rationale="<b>Agreed</b>"), answer(dose, "e0", (9, 5, 1), 2)
    return Study.of([*study.records(), Round(number=2), *later], study.names)


@pytest.fixture
def wait(qtbot, window):
    def until_idle():
        qtbot.waitUntil(
            lambda: not (window.workspace.deck.currentWidget().busy or window.task.busy), timeout=60_000
        )
        settle()

    return until_idle


@pytest.fixture
def results(opened, wait):
    def open_results(study):
        tab = opened(study, "Results")
        wait()
        return tab

    return open_results


def cells(tab, heading):
    model = tab.table.model()
    return [model.index(at, HEADINGS.index(heading)).data() for at in range(model.rowCount())]


def click_row(tab, at):
    click(tab.table, tab.table.visualRect(tab.table.model().index(at, 0)).center())


def click_heading(tab, heading):
    header = tab.table.horizontalHeader()
    click(header, QPoint(header.sectionViewportPosition(HEADINGS.index(heading)) + 25, 8))


def copied():
    return QGuiApplication.clipboard().text()


def test_lists_every_record_with_its_status_and_quantiles(results):
    tab = results(workshop())
    assert cells(tab, "Question") == ["Dose"] * 6 + ["Flood"] * 4
    assert cells(tab, "Status")[:6] == ["Default", *["Answered"] * 3, "Draft", "Answered"]
    assert [cells(tab, heading)[5] for heading in ("Prior", "5%", "Median", "95%")] == [
        "Normal",
        "21.8",
        "30",
        "38.2",
    ]
    assert cells(tab, "Median")[6:] == ["21.7%", "20%", "35%", "10%"]
    assert tab.count.text() == "10 records"


def test_filters_combine_and_can_be_cleared(results, wait):
    tab = results(workshop())
    QTest.keyClicks(tab.words, "RIVER")
    choose(tab.whose, "e1")
    wait()
    assert (cells(tab, "Median"), tab.count.text()) == (["35%"], "1 of 10")
    choose(tab.state, "draft")
    wait()
    assert "No record matches" in visible_text(tab)
    click_text(tab, "Clear the filters")
    choose(tab.round, 2)
    wait()
    assert cells(tab, "Status") == ["Draft", "Answered"]


def test_sorts_both_ways_with_blanks_last_and_keeps_the_record(results, wait):
    tab = results(workshop())
    click_row(tab, 8)
    for expected in (["10%", "20%", "21.7%", "35%"], ["35%", "21.7%", "20%", "10%"]):
        click_heading(tab, "Median")
        wait()
        medians = cells(tab, "Median")
        assert ([one for one in medians if "%" in one], medians[-1]) == (expected, "")
        assert medians[tab.table.currentIndex().row()] == "35%"
    assert tab.table.model().headerData(HEADINGS.index("Median"), Qt.Orientation.Horizontal) == "Median ↓"
    click_heading(tab, "Median")
    wait()
    assert cells(tab, "From")[0] == "Study prior"


def test_summary_shows_plot_parameters_and_plain_text(results, wait):
    tab = results(workshop())
    click_row(tab, 5)
    wait()
    assert tab.summary.numbers.rows == [("30", "5", "21.8", "26.6", "30", "33.4", "38.2")]
    assert "mean = 30; sd = 5" in visible_text(tab)
    assert "<b>Agreed</b>" in visible_text(tab)
    choose(tab.summary.view, "Cumulative")
    assert tab.summary.figures["Cumulative"].main.isVisible()
    click_row(tab, 4)
    wait()
    assert tab.summary.caution.isVisible()
    assert not tab.summary.numbers.isVisible()
    click_row(tab, 8)
    wait()
    assert (tab.summary.squares.isVisible(), tab.summary.squares.share) == (True, 0.35)


def test_shares_are_shown_part_by_part_and_derived_priors_appear(results, wait):
    tab = results(joint_study())
    choose(tab.whose, "/priors")
    wait()
    click_row(tab, 3)
    wait()
    choose(tab.summary.part, "Town")
    assert tab.summary.numbers.rows[0][0] == "0.5"
    assert float(cells(tab, "Median")[9]) == pytest.approx(40, abs=0.3)


def test_a_pool_shows_its_parts(results):
    tab = results(Study.of(decided("dose", Mixture([Normal(9, 2), Normal(4, 1)], [3, 1]))))
    assert tab.summary.summary.facts["Part 1"] == "Weight 0.25. Normal: mean = 4; sd = 1"
    assert "Weight 0.75. Normal: mean = 9; sd = 2" in visible_text(tab)


def test_a_discrete_prior_is_drawn_as_bars(results):
    tab = results(Study.of(decided("die", Discrete(range(1, 7), [1, 1, 1, 2, 2, 3]))))
    figure = tab.summary.figures["Density"]
    tops = np.interp(figure.x.position([1, 3.5, 4, 6]), *figure.main.getData())
    assert figure.y.value(tops) == pytest.approx([0.1, 0, 0.2, 0.3])
    assert tab.summary.numbers.rows[0][0] == "4.2"


def test_history_follows_edits_and_undo(results, wait, window):
    tab, session = results(small_study()), window.session
    click_row(tab, 1)
    click_text(tab, "History")
    revised = answer(session.question, "e0", (21, 33, 52), rationale="New trial")
    session.apply(session.study.edit("Revise the dose", [revised]))
    session.undo()
    wait()
    undone, revision, _ = tab.history.text.toPlainText().split("\n\n")
    assert "Undo: Revise the dose" in undone
    assert "33" in revision
    assert "Rationale: New trial" in revision


def test_model_code_for_one_prior_and_the_study(results, wait, dialogs, tmp_path):
    tab = results(small_study())
    click_row(tab, 5)
    click_text(tab, "Model code")
    choose(tab.code.target, "jags")
    wait()
    click_text(tab, "Copy code")
    assert "Flood <- 0.2\n" in copied()
    assert "Dose" not in copied()
    choose(tab.code.scope, True)
    wait()
    dialogs.expect_files(tmp_path / "model.jags")
    click_text(tab, "Save…")
    assert (tmp_path / "model.jags").read_text() == tab.code.preview.toPlainText()
    assert "Dose_z ~ dnorm" in tab.code.preview.toPlainText()


def test_code_that_cannot_be_written_says_why(results, wait):
    tab = results(Study.of(decided("rate", Improper(0, lower_power=-0.5))))
    click_text(tab, "Model code")
    wait()
    assert "SciPy cannot hold an improper prior" in visible_text(tab)
    assert not tab.code.copy_button.isEnabled()


def test_copy_gives_the_listed_rows_unrounded_and_inert(results, wait):
    study = small_study()
    renamed = study.get(Question, "flood").but(name="=1+1")
    tab = results(study.after(study.edit("Rename", [renamed])))
    QTest.keyClicks(tab.words, "=1")
    wait()
    click_text(tab, "Copy")
    wait()
    rows = list(csv.DictReader(io.StringIO(copied()), delimiter="\t"))
    assert [float(row["Median"]) for row in rows] == pytest.approx([0.65 / 3, 0.2, 0.35, 0.1], rel=1e-12)
    assert not rows[0]["Question"].startswith("=")
    assert "Panellist" not in copied()
    click(tab.names)
    wait()
    click_row(tab, 1)
    QTest.keyClick(tab.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    wait()
    assert "Panellist 1" in copied().splitlines()[-1]


def test_open_goes_to_the_answer(results, window):
    tab = results(workshop())
    click_row(tab, 2)
    click_text(tab, "Open in Elicit")
    assert (window.workspace.tab_name, window.session.expert.id, window.session.round) == ("Elicit", "e1", 1)


def exporting(key, verb="Export…", then=lambda dialog: None):
    def act(dialog):
        choose(dialog.format, key)
        then(dialog)
        click_text(dialog, verb)

    return act


def test_every_format_is_exported_without_real_names(results, wait, dialogs, tmp_path):
    tab = results(small_study())
    for key, format in FORMATS.items():
        (folder := tmp_path / key).mkdir()
        dialogs.expect(exporting(key))
        dialogs.expect_files(folder / f"out{format.suffix}")
        click_text(tab, "Export…")
        wait()
        written = b"".join(path.read_bytes() for path in folder.rglob("*.*"))
        assert written, key
        assert b"Panellist" not in written


def test_real_names_only_when_ticked_each_time(results, wait, dialogs):
    tab = results(small_study())
    for then, named in ((lambda dialog: click(dialog.sharing.names), True), (lambda dialog: None, False)):
        dialogs.expect(exporting("json", "Copy", then))
        click_text(tab, "Export…")
        wait()
        assert (json.loads(copied())["experts"][0]["name"] == "Panellist 1") == named


def test_draws_take_a_count_and_refuse_a_bad_one(results, wait, dialogs):
    def count(dialog):
        type_in(dialog.draws, "2.5")
        click_text(dialog, "Copy")
        assert "Give a whole number" in visible_text(dialog)
        type_in(dialog.draws, "7")
        choose(dialog.questions, ("Dose",))

    tab = results(small_study())
    dialogs.expect(exporting("draws", "Copy", count))
    click_text(tab, "Export…")
    wait()
    assert (copied().split()[0], len(copied().split())) == ("Dose", 8)


def test_a_failed_export_names_its_cause(results, wait, dialogs, tmp_path, window):
    tab = results(small_study())
    dialogs.expect(exporting("csv"))
    dialogs.expect_files(tmp_path / "gone" / "out.csv")
    click_text(tab, "Export…")
    wait()
    assert "out.csv" in window.banner.label.text()


def test_only_visible_rows_are_fitted_and_never_on_the_gui_thread(results, wait, monkeypatch):
    seen, fit = [], study_results.prior_of
    monkeypatch.setattr(
        study_results, "prior_of", lambda *given: seen.append(threading.current_thread()) or fit(*given)
    )
    tab = results(generated_study(10, 60))
    tab.table.scrollToBottom()
    wait()
    assert cells(tab, "Median")[-1]
    assert 40 < len(seen) < 80
    assert threading.main_thread() not in seen


def test_cancelling_a_sort_leaves_the_list_as_the_controls_say(results, wait):
    tab = results(generated_study(10, 60, seed=5))
    click_heading(tab, "Median")
    tab.task.cancel()
    wait()
    assert tab.table.horizontalHeader().sortIndicatorSection() == -1
    assert cells(tab, "From")[0] == "Study prior"


def test_an_empty_study_says_what_to_do(results):
    assert "No results yet" in visible_text(results(Study()))
