from importlib.resources import files

from PySide6.QtGui import QGuiApplication

from elicitor_gui.loading import load
from elicitor_gui.progress import unwatched
from elicitor_gui.report.content import Plots
from elicitor_gui.report.sections.outline import compose
from elicitor_gui.study.decide.choices import choices
from tests.joint_studies import joint_study, with_formula
from tests.studies import small_study
from tests.ui.user_actions import choose, click, click_text, settle, type_in, visible_text


def page(opened, qtbot, study):
    view = opened(study, "Which inputs matter")

    def text():
        qtbot.waitUntil(lambda: not view.task.busy, timeout=20_000)
        settle()
        return visible_text(view)

    return view, text


def test_a_derived_quantity_is_ranked_in_pairs_on_logs_and_for_an_expert(opened, qtbot):
    view, text = page(opened, qtbot, with_formula(joint_study(), "exp(Inflow / 3 + Leakage)"))
    assert "Use the log of the result." in text()
    click(view.log)
    click(view.pairs)
    assert "unreliable" not in text()
    click_text(view, "Copy table")
    assert QGuiApplication.clipboard().text().splitlines()[1:] == [
        "Inflow\t92%",
        "Leakage\t8%",
        "Inflow with Leakage\t100%",
    ]
    choose(view.whose, "e1")
    assert "“Inflow” has no answer yet" in text()


def test_a_choice_is_set_out_valued_and_undone(opened, qtbot):
    view, text = page(opened, qtbot, small_study())
    assert "Nothing to rank yet" in text()
    click_text(view, "New choice")
    assert "Write a formula for the value of “Option 1”" in text()
    first, second = view.editor.rows
    type_in(first.formula, "30")
    type_in(second.name, "Option 1")
    assert "name of its own" in second.name.problem
    type_in(second.name, "Treat")
    type_in(second.formula, "Dosage")
    assert "No question is called “Dosage”" in second.formula.problem
    type_in(second.formula, "Dose")
    assert "“Treat” has the highest expected value" in text()
    click(view.editor.add)
    click(view.editor.rows[0].remove)
    assert [row.formula.text() for row in view.editor.rows[:2]] == ["[Dose]", ""]
    click(view.editor.remove)
    assert not choices(view.session.study)
    for _ in range(3):
        view.session.undo()
    assert "Of single inputs, “Dose” is worth most" in text()


def test_the_report_ranks_each_derived_quantity_and_values_each_choice():
    study = load(files("elicitor_gui.resources") / "examples" / "inputs.json")
    blocks = compose(study, False, unwatched, wanted={"inputs", "methods"}).blocks
    said = " ".join(getattr(one, "text", "") for one in blocks)
    assert "“Floods in 30 years” matters most" in said
    assert "“Build the wall” has the highest expected value" in said
    assert "Strong, M., Oakley" in said
    figures = [figure for one in blocks if isinstance(one, Plots) for _, figure in one.make()]
    assert [one.accessibleDescription().count(":") for one in figures] == [3, 4]
