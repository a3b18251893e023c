from importlib.resources import files

import pytest
from PySide6.QtGui import QGuiApplication

from elicitor_gui.loading import load
from elicitor_gui.progress import unwatched
from elicitor_gui.report.content import Plots
from elicitor_gui.report.sections.outline import compose
from elicitor_gui.study.decide.designs import designs
from tests.studies import small_study
from tests.ui.user_actions import choose, click, drag, pick, settle, type_in, visible_text

EXAMPLE = files("elicitor_gui.resources") / "examples" / "assurance.json"


def page(opened, qtbot, study):
    view = opened(study, "Assurance")

    def text():
        qtbot.waitUntil(lambda: not view.task.busy, timeout=20_000)
        settle()
        return visible_text(view)

    text()
    return view, text


def test_a_design_is_asked_for_dragged_exported_and_undone(opened, qtbot):
    view, text = page(opened, qtbot, small_study())
    assert "Say what the values of “Dose” are" in text()
    choose(view.editor.scale, "difference")
    assert "higher or lower" in text()
    choose(view.editor.better, "higher")
    type_in(view.editor.fields["sd"], "-1")
    assert "above 0" in view.editor.fields["sd"].problem
    type_in(view.editor.fields["sd"], "150")
    assert "With 100 patients in each arm" in text()
    drag(view.sizes, view.sizes.point_at(100), view.sizes.point_at(200))
    assert designs(view.session.study)[0].size == 200
    assert "With 200 patients in each arm, assurance is" in text()
    pick(view.export, "Copy the curves")
    assert QGuiApplication.clipboard().text().startswith("Patients in each arm\tThe study's prior\tExpert")
    pick(view.export, "Copy the picture")
    assert QGuiApplication.clipboard().image().width() > 700
    view.session.undo()
    assert "With 100 patients in each arm" in text()
    click(view.editor.remove)
    assert "Say what the values" in text()


@pytest.mark.parametrize(("question", "better"), [("fall", 8), ("or", 2.5), ("hr", 0.65)])
def test_what_if_starts_from_the_prior_and_alters_nothing(opened, qtbot, question, better):
    view, text = page(opened, qtbot, load(EXAMPLE))
    choose(view.editor.question, question)
    text()
    study, before, markers = view.session.study, view.account.found.value, view.what_if.markers
    median = markers.markers[1].value
    type_in(view.what_if.fields[1], repr(median))
    text()
    assert view.tried.found.value == pytest.approx(before, abs=1e-3)
    drag(markers, markers.point_at(median), markers.point_at(better))
    assert "What if: about" in text()
    assert view.tried.found.value > before + 0.1
    type_in(view.what_if.fields[0], "99")
    assert "below the median" in view.what_if.fields[0].problem
    type_in(view.what_if.no_effect, "100%")
    text()
    assert view.tried.found.value == pytest.approx(0.025, abs=0.002)
    click(view.what_if.reset)
    assert "What if: about" not in text()
    assert view.session.study is study


def test_the_report_has_each_design(qapp):
    blocks = compose(load(EXAMPLE), False, unwatched, wanted={"assurance", "methods"}).blocks
    said = " ".join(getattr(one, "text", "") for one in blocks)
    assert "read as a hazard ratio, treated over control. Values below 1 are a benefit" in said
    assert "Assurance in clinical trial design" in said
    figures = [figure for one in blocks if isinstance(one, Plots) for _, figure in one.make()]
    assert [one.accessibleDescription()[:8] for one in figures] == ["With 150", "With 200", "With 600"]
