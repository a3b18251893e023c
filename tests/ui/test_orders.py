from elicitor_gui.report.sections.structure import structure
from elicitor_gui.study.structure.orders import orders
from tests.joint_studies import normal, ordered_study, put
from tests.studies import answer
from tests.ui.user_actions import choose, click, click_text, move, press, release, settle, visible_text

STUDY = ordered_study()
CROSSED = put(STUDY, answer(STUDY.questions_by_name["B"], "e0", normal(90, 16)))


def order_page(opened, qtbot, study):
    view = opened(study).turn_to("Order")

    def text():
        qtbot.waitUntil(lambda: not view.task.busy, timeout=20_000)
        settle()
        return visible_text(view)

    return view, text


def test_an_order_is_declared_refused_removed_and_undone(opened, qtbot):
    view, text = order_page(opened, qtbot, STUDY)
    assert "“A”, “B” and “C” fall in that order" in text()
    choose(view.slots[0], "c")
    choose(view.slots[1], "a")
    click(view.declare)
    assert "loop" in view.problem.text()
    click_text(view, "Remove")
    assert "No orders yet" in text()
    choose(view.direction, False)
    click(view.declare)
    assert "“C” and “A” rise in that order" in text()
    view.session.undo()
    view.session.undo()
    assert orders(view.session.study) == orders(STUDY)


def test_the_page_says_who_breaks_it_and_caps_the_tails(opened, qtbot):
    view, text = order_page(opened, qtbot, CROSSED)
    assert text().count("“B” cannot be above “A”") == 2
    click_text(view, "Cap the tails")
    assert "cannot be above" not in text()
    assert "“B” is held down to “A” in about 4% of cases" in text()


def test_the_pools_page_says_that_a_prior_breaks_the_order(opened):
    view = opened(CROSSED, "Pools")
    view.session.select("b")
    settle()
    assert "“B” cannot be above “A”" in visible_text(view)


def test_a_breach_shows_during_the_drag_beside_the_neighbours(opened):
    tab = opened(STUDY)
    tab.session.select("b", "e0")
    settle()
    editor = tab.editor
    markers = editor.panel.markers
    assert list(editor.panel.asked.overlays) == ["A", "C"]
    assert "cannot be above" not in editor.warnings.text()
    press(markers, markers.point_at(85.4))
    move(markers, markers.point_at(99))
    assert "Move the high end of “B” down" in editor.warnings.text()
    assert tab.session.study.answer("b", "e0", 1) == STUDY.answer("b", "e0", 1)
    release(markers, markers.point_at(99))
    assert tab.session.study.answer("b", "e0", 1).response.values[2] > 98


def test_the_report_gives_each_standing():
    heading, _, declared, standings, caution = structure(CROSSED, lambda _: None)
    assert heading.text == "Ordered quantities"
    assert "fall in that order" in declared.text
    assert [text.split(".")[0] for _, text in standings.rows] == [
        "“B” cannot be above “A”",
        "No answer to “A”, “B” and “C”",
        "“B” cannot be above “A”",
    ]
    assert caution.role == "caution"
