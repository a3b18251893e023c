"""Each way of asking, answered through the window as an expert would."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy import stats

from elicitor_gui.study.judging.answers import QuestionTopic, prior_of
from elicitor_gui.study.methods import METHODS
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from elicitor_gui.translation import speaking
from elicitor_gui.ui.elicit.editors.answer import AnswerEditor
from elicitor_gui.ui.elicit.panels import PANELS
from elicitor_gui.ui.widgets.choices import Choice
from tests.asked import FINISHED, FREE, HEIGHTS, PER_CENT, RATE, SHARE, example_question
from tests.forms import form_rows, study_of
from tests.pseudo_language import PSEUDO, untranslated
from tests.studies import answer, experts
from tests.toys import Interval
from tests.ui.user_actions import choose, click, click_text, drag, move, press, release, settle, type_in


class Interview:
    def __init__(self, editor, question):
        self.editor, self.panel, self.question = editor, editor.panel, question

    @property
    def answer(self):
        return self.editor.session.study.answer(self.question.id, "e0", 1)

    @property
    def response(self):
        return self.answer.response

    @property
    def warning(self):
        return self.editor.warnings.text()

    def type(self, **parts):
        for part, text in parts.items():
            type_in(self.panel.fields[part], text)

    def set_up(self, **options):
        for name, given in options.items():
            control = self.editor.set_up.controls[name]
            (choose if isinstance(control, Choice) else type_in)(control, given)

    def accept(self):
        click(self.editor.footer.accept)
        assert self.answer.accepted
        return prior_of(self.question, self.answer)

    def undo(self):
        self.editor.session.undo()
        settle()


@pytest.fixture
def interview(opened):
    def begin(question, method, response=None):
        people, names = experts(1)
        given = [answer(question, "e0", response)] if response else []
        tab = opened(Study.of([Settings(), question.but(method=method), *people, *given], names))
        return Interview(tab.editor, question)

    return begin


def place(line, *values):
    for value in values:
        click(line, line.point_at(value))


def slide(line, start, end):
    drag(line, line.point_at(start), line.point_at(end))


def keys(widget, *pressed):
    widget.setFocus()
    for key in pressed:
        QTest.keyClick(widget, key)
    settle()


def test_tertiles(interview):
    it = interview(PER_CENT, "tertiles")
    place(it.panel.markers, 5, 90, 40, 30, 50)
    assert it.accept().cdf([30, 40, 50]) == pytest.approx([1 / 3, 1 / 2, 2 / 3], abs=0.02)


def test_bisection_asks_one_question_at_a_time_and_goes_back(interview):
    it = interview(FREE, "bisection")
    panel, line = it.panel, it.panel.values
    it.type(plausible_lower="0", plausible_upper="500")
    place(line, 200)
    click(panel.next)
    assert "Suppose you learn that it is above 200 mm" in panel.prompt.text()
    it.type(split="150")
    assert panel.fields["split"].problem == "Must be above 200 mm."
    place(line, 240)
    click(panel.next)
    assert not it.editor.footer.accept.isEnabled()
    place(line, 170)
    click_text(panel, "Ask one more")
    assert "above 240 mm" in panel.prompt.text()
    place(line, 280)
    click(panel.back)
    slide(line, 170, 160)
    assert it.response.splits == (200, 240, 160, 280)
    slide(line, 160, 300)
    assert 160 < it.response.splits[2] < 200
    it.undo()
    assert it.accept().cdf([160, 200, 240, 280]) == pytest.approx([0.25, 0.5, 0.75, 0.875], abs=0.02)


def test_bisection_survives_undo_past_the_question_in_view(interview):
    it = interview(PER_CENT, "bisection")
    it.type(plausible_lower="5", plausible_upper="90")
    for text in ("40", "55", "30"):
        it.type(split=text)
    for _ in range(3):
        it.undo()
    assert it.panel.progress.text() == "Step 1 of 3"
    it.type(split="45")
    assert it.response.splits == (45,)


def test_ranges_show_what_is_coherent(interview):
    it = interview(RATE, "ranges")
    panel = it.panel
    for field, text, chance in ((panel.high, "1", 0.3), (panel.low, "2", 0.8)):
        type_in(field, text)
        click(panel.add)
        place(panel.sliders["probability"], chance)
    assert "above 2 to between 0% and 70%" in it.warning
    assert "above 2 per year" in panel.ask("probability")
    slide(panel.sliders["probability"], 0.8, 0.25)
    type_in(panel.low, "9")
    type_in(panel.high, "3")
    click(panel.add)
    assert panel.high.problem
    type_in(panel.high, "")
    click(panel.add)
    click(panel.remove)
    click(panel.list, panel.list.visualItemRect(panel.list.item(0)).center())
    it.type(probability="1 in 10")
    assert it.accept().cdf([1, 2]) == pytest.approx([0.1, 0.75])


def test_four_point(interview):
    it = interview(PER_CENT, "four_point")
    assert [marker.value for marker in it.panel.values.markers] == [None] * 3
    for value in (40, 60, 50):
        place(it.panel.values, value)
    assert "between 40% and 60%" in it.panel.prompt.text()
    place(it.panel.sliders["confidence"], 0.8)
    prior = it.accept()
    assert prior.cdf(60) - prior.cdf(40) == pytest.approx(0.8)


def test_roulette_is_painted_in_strokes_that_undo(interview):
    it = interview(PER_CENT, "roulette")
    grid = it.panel.grid
    drag(grid, grid.point_at(2, 1), grid.point_at(5, 4), steps=1)
    assert it.response.chips == (0, 0, 1, 2, 3, 4, 0, 0, 0, 0)
    click(grid, grid.point_at(5, 4))
    keys(grid, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_5)
    assert it.response.chips == (0, 0, 1, 2, 3, 3, 1, 5, 0, 0)
    it.undo()
    assert not it.panel.low.isVisible()
    assert it.accept().cdf([20, 40, 60, 70]) == pytest.approx([0, 0.3, 0.9, 1], abs=0.04)


def test_roulette_on_log_bins_that_are_extended_and_refined(interview):
    it = interview(RATE.but(scale="log"), "roulette")
    panel = it.panel
    type_in(panel.low, "0")
    type_in(panel.high, "1000")
    assert "must start above 0" in panel.high.problem
    type_in(panel.low, "1")
    type_in(panel.bins, "3")
    click(panel.grid, panel.grid.point_at(1, 10))
    assert "Finer bins" in it.warning
    click(panel.lower_bin)
    click(panel.higher_bin)
    assert (it.response.edges, it.response.chips) == ((0.1, 1, 10, 100, 1000, 10000), (0, 0, 10, 0, 0))
    click(panel.finer)
    assert (it.response.edges[::5], sum(it.response.chips)) == ((10, 31.62, 100), 0)


def test_fox_previews_during_a_drag_and_keeps_a_refused_answer(interview):
    it = interview(SHARE, "fox")
    line = it.panel.sliders["probability"]
    place(it.panel.values, 0.3)
    assert "between 15% and 45%" in it.panel.prompt.text()
    place(line, 0.2)
    assert "Move the chance above 30%" in it.warning
    press(line, line.point_at(0.2))
    move(line, line.point_at(0.8))
    assert (it.response.probability, it.warning) == (0.2, "")
    assert it.panel.figure.main.isVisible()
    release(line, line.point_at(0.8))
    assert it.accept().parameters == pytest.approx({"alpha": 5.032136, "beta": 10.408318})


def test_a_rare_proportion_gets_a_scale_of_its_own(interview):
    it = interview(PER_CENT, "fox")
    it.set_up(k="25%")
    it.type(mode="0.2", probability="90%")
    assert it.panel.fields["mode"].text() == "1 in 500"
    assert it.panel.values.scale.high == 0.01
    assert it.accept().mean() == pytest.approx(100 * stats.beta.mean(45.34183, 22127.57))


def test_chaloner_duncan_bars_are_dragged_into_the_drawn_region(interview):
    it = interview(SHARE, "chaloner_duncan")
    bars = it.panel.bars
    it.set_up(trials="20")
    place(it.panel.counts, 7.2)
    keys(it.panel.counts.handles[0], Qt.Key.Key_Left)
    assert [(grip.bar, grip.height) for grip in bars.grips] == [(5, None), (7, None)]
    click(bars, bars.point_at(5, 0.9))
    assert bars.grips[1].allowed == pytest.approx((0.8 / 0.9, 1))
    click(bars, bars.point_at(7, 0.5))
    assert "Raise the chance of 7" in it.warning
    drag(bars, bars.point_at(7, 0.5), bars.point_at(7, 0.94))
    keys(bars, Qt.Key.Key_Up)
    chances = stats.betabinom.pmf(range(21), 20, 16.454545, 34.272727)
    assert bars.heights == pytest.approx(chances / chances[6], rel=1e-5)
    assert it.accept().parameters == pytest.approx({"alpha": 16.454545, "beta": 34.272727})


@pytest.mark.parametrize(("mode", "near", "far"), [(0, 1, 2), (20, 19, 18)])
def test_chaloner_duncan_at_either_end(interview, mode, near, far):
    it = interview(SHARE, "chaloner_duncan")
    it.set_up(trials="20")
    it.type(mode=str(mode))
    for count, height in ((near, 0.5), (far, 0.275)):
        click(it.panel.bars, it.panel.bars.point_at(count, height))
    prior = it.accept()
    assert (prior.alpha, prior.beta)[:: -1 if mode else 1] == pytest.approx((0.804, 13.16))


def test_equivalent_sample(interview):
    it = interview(SHARE, "equivalent_sample")
    it.set_up(estimate_is="mode")
    place(it.panel.values, 0.3)
    place(it.panel.sliders["size"], 20)
    assert it.accept().parameters == pytest.approx({"alpha": 7, "beta": 15})


def test_future_samples_that_disagree_are_pointed_out(interview):
    it = interview(SHARE, "future_sample")
    place(it.panel.values, 0.3)
    assert "finds 11 out of 20" in it.panel.prompt.text()
    it.type(successes="12")
    place(it.panel.values, 0.42)
    click(it.panel.another)
    it.type(successes="0")
    place(it.panel.values, 0.1)
    assert "worth 10 cases, and another as worth 30" in it.warning
    click(it.panel.remove)
    assert it.accept().parameters == pytest.approx({"alpha": 9, "beta": 21})


def test_when_two_betas_fit_both_are_shown_and_the_expert_chooses(interview):
    it = interview(SHARE, "centre_and_quantile")
    place(it.panel.values, 0.1, 0.05)
    place(it.panel.sliders["probability"], 0.08)
    assert list(it.panel.figure.legend.entries) == ["Wider curve", "Narrower curve"]
    assert not it.editor.footer.accept.isEnabled()
    click_text(it.panel, "Narrower curve")
    assert it.accept().parameters == pytest.approx({"alpha": 3.262591, "beta": 21.363319})
    slide(it.panel.values, 0.05, 0.4)
    assert (it.response.value, it.response.choice) == (0.4, None)


def test_rate(interview):
    it = interview(RATE, "rate")
    line = it.panel.counts
    it.type(exposure="5", low="8", high="12.5")
    assert "whole number" in it.panel.fields["high"].problem
    it.type(high="14")
    assert "over 5 years" in it.panel.prompt.text()
    place(line, 12)
    assert "Raise the highest count to 19 or more" in it.warning
    slide(line, 14, 22)
    keys(line.handles[1], Qt.Key.Key_Right, Qt.Key.Key_Right)
    assert max(it.panel.bars.heights) == 1
    prior = it.accept()
    assert stats.nbinom.ppf([0.1, 0.5, 0.9], prior.shape, prior.rate / (prior.rate + 5)).tolist() == [
        8,
        14,
        22,
    ]


def test_an_exposure_is_typed_as_it_is_counted(interview):
    it = interview(RATE.but(unit="falls per 1000 bed-days"), "rate")
    assert "how many bed-days" in it.panel.prompt.text()
    it.type(exposure="2000", low="3", high="25", middle="10")
    assert it.accept().mean() == pytest.approx(6, rel=0.1)  # About 12 falls in 2000 bed-days.


@pytest.mark.parametrize(
    ("text", "chance"), [("80", 0.8), ("0,8", 0.8), ("2.5", 0.025), ("1", None), ("101", None)]
)
def test_a_bare_number_beside_a_scale_of_per_cents(interview, text, chance):
    it = interview(SHARE, "fox")
    it.type(mode="30", probability=text)
    assert (it.response.mode, it.response.probability) == (0.3, chance)


def test_population(interview):
    it = interview(HEIGHTS, "population")
    it.type(median="100", quartile="125")
    place(it.panel.values, 150)
    place(it.panel.gaps, 30)
    assert "variance is infinite" in it.warning
    slide(it.panel.values, 150, 140)
    assert "Move the third answer above 142.6" in it.warning
    slide(it.panel.values, 140, 145)
    assert all(side.figure.main.isVisible() for side in it.panel.implied.values())
    assert it.accept().parameters == pytest.approx({"m": 100, "k": 2.571429, "r": 4.544655, "s": 28.96965})


@pytest.mark.parametrize(("question", "response"), FINISHED, ids=[one.method for _, one in FINISHED])
def test_a_stored_answer_fits_the_window(interview, question, response):
    it = interview(question, "", response)
    assert it.editor.footer.accept.isEnabled()
    viewport = it.panel.parentWidget().parentWidget().parentWidget()
    assert viewport.rect().contains(it.panel.rect())


@pytest.mark.parametrize("name", [*METHODS, "interval"])
def test_the_panel_asks_each_entry_in_the_words_of_the_form(interview, name, monkeypatch):
    monkeypatch.setitem(METHODS, "interval", Interval)
    method, question = METHODS[name], example_question(name)
    printed = "\n".join(row[1] for row in form_rows(study_of(question)) if row[1:])
    it, response = interview(question, name), method.blank(question)
    for entry, value in zip(method.entries_for(question), method.example.values(question), strict=True):
        assert entry.label in printed and entry.prompt in printed
        # On screen, a prompt quotes the earlier answers that the form can only refer to.
        quoting = next(one for one in response.entries(question) if one.field == entry.field)
        if not (response.histogram and any(response.chips)):
            turn_to_the_next_entry(it.panel, quoting)
            assert quoting.prompt in it.panel.prompt.text()
        it.editor.commit(response := response.with_values({entry.field: value}))
        settle()
    assert it.accept()


def turn_to_the_next_entry(panel, entry):
    """Bisection, ranges and shares show one step, range or share at a time."""
    if entry.prompt not in panel.prompt.text():
        if hasattr(panel, "list"):
            panel.list.setCurrentRow(panel.list.currentRow() + 1)
        else:
            click(panel.next)


@pytest.mark.parametrize("name", METHODS)
def test_a_drag_builds_no_entries(interview, name, monkeypatch):
    method, question = METHODS[name], example_question(name)
    first, *rest = method.example.values(question)
    draft, finished = (method.from_values(question, [first, *more]) for more in ([None] * len(rest), rest))
    it, built = interview(question, name, finished), []
    monkeypatch.setattr(method, "entries", lambda *_: built.append(name) or [])
    for response in (draft, finished):
        it.editor.preview(response)
    assert it.panel.asked.dragging and not built


@pytest.mark.parametrize("name", METHODS)
def test_an_experts_panel_and_its_read_back_hold_no_english(opened, qtbot, name):
    method, question = METHODS[name], example_question(name)
    study, values = study_of(question), list(method.example.values(question))
    session = opened(study.after(study.edit("Show", [study.settings.but(show_parameters=True)]))).session
    allowed = "bed-days", "What your answer implies"
    with speaking(PSEUDO):
        editor = AnswerEditor(session, facilitator=False)
        qtbot.addWidget(editor)
        editor.turn_to(QuestionTopic(session.study, question), "e0", 1)
        editor.show()
        for given in range(len(values) + 1):
            editor.commit(method.from_values(question, values[:given] + [None] * (len(values) - given)))
            settle()
            parts = (
                editor.panel,
                editor.details,
                editor.warnings,
                *[editor.statements] * (given == len(values)),
            )
            for part in filter(lambda part: part.isVisible(), parts):
                assert untranslated(part, session.study, allowed) == []


def test_a_method_needs_only_its_row_to_be_set_up_and_answered(interview, monkeypatch):
    monkeypatch.setitem(METHODS, "interval", Interval)
    it = interview(PER_CENT, "interval")
    it.set_up(sure="30%")
    assert it.editor.set_up.controls["sure"].problem == "Use from 50% to 99%."
    it.set_up(sure="80%")
    assert it.panel.prompt.text() == "How low could it be? Click the line, or type it."
    place(it.panel.values, 20)
    it.type(high="120")
    assert "above the upper limit" in it.panel.fields["high"].problem
    it.type(high="50")
    slide(it.panel.values, 20, 70)
    assert 45 < it.response.low < 50
    it.undo()
    assert it.panel.figure.main.isVisible()
    assert it.accept().cdf([20, 50]) == pytest.approx([0.1, 0.9], abs=0.01)
    assert it.response.describe(PER_CENT) == "Low: 20%; High: 50%"


def test_the_general_panel_is_laid_out_afresh_for_each_method(interview):
    it = interview(PER_CENT, "fox")
    it.type(mode="30", probability="80")
    choose(it.editor.method_choice, "four_point")
    assert it.editor.panel is it.panel
    it.type(lowest="10", highest="40", best="20", confidence="80")
    assert it.accept().cdf([10, 40]) == pytest.approx([0.1, 0.9], abs=0.01)


@pytest.mark.parametrize("name", PANELS)
def test_the_general_panel_can_take_the_example_of_any_method(interview, name, monkeypatch):
    monkeypatch.delitem(PANELS, name)
    method, question = METHODS[name], example_question(name)
    it, values = interview(question, name), method.example.values(question)
    for entry, value in zip(method.entries_for(question), values, strict=True):
        it.type(**{entry.field: entry.stated(value)})
    assert it.response == method.from_values(question, values)
    assert it.accept()
