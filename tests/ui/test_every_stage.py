"""Each kind of question and each way of asking, from the editor to the report. The tables say which."""

import html

import numpy as np
import pytest

import elicitor_gui as el
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells import workbook
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.cells.writing import xlsx_bytes
from elicitor_gui.exchange.code import TARGETS
from elicitor_gui.exchange.formats import FORMATS, render
from elicitor_gui.exchange.forms.keys import ANSWER_COLUMN, entry_key
from elicitor_gui.exchange.forms.writing import form_bytes
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.kinds.truth import OUTCOME
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.methods import METHODS, form_method
from elicitor_gui.study.pooling.choosing import choose as choose_prior
from elicitor_gui.study.pooling.combining import default_recipe, result
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.structure.dependence import PairTopic, pairable
from elicitor_gui.study.structure.references import read_formula
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.agenda import topic_for
from elicitor_gui.study.workshop.answer_files import questionnaire
from elicitor_gui.study.workshop.steps import RoomStep
from tests.joint_studies import normal
from tests.studies import answer, experts
from tests.toys import WAIT, Interval
from tests.ui.user_actions import choose, click, click_text, settle, type_in

BASE = Question(id="base", name="Base")
LEVELS = 0.1, 0.5, 0.9


def cases():
    """Each method with the first kind that it suits, and each kind with the first method that suits it."""
    kinds, methods = KINDS | {"wait": WAIT}, METHODS | {"interval": Interval}
    suited = [
        (k, m)
        for k, kind in kinds.items()
        for m, way in methods.items()
        if kind.asked and kind.about == way.gives
    ]
    by_method = [next(pair for pair in suited if pair[1] == name) for name in methods]
    by_kind = [next((pair for pair in suited if pair[0] == name), (name, None)) for name in kinds]
    plain = [(*pair, None) for pair in dict.fromkeys([*by_method, *by_kind, ("wait", "interval")])]
    return [*plain, ("quantity", "quantiles", "no_effect"), ("count", "count_quantiles", "zero")]


class Workshop:
    """Three experts give the method's example: in a turn, in an answer file and on a form."""

    def __init__(self, window, qtbot, folder, kind, method, lump):
        self.lump = lump
        self.window, self.qtbot, self.folder = window, qtbot, folder
        self.session, self.kind, self.method = window.session, kind, METHODS.get(method)

    @property
    def study(self):
        return self.session.study

    @property
    def question(self):
        return self.study.questions_by_name["Subject"]

    @property
    def topic(self):
        return topic_for(self.study, self.question)

    @property
    def example(self):
        return self.asked_by.from_values(self.question, self.values)

    @property
    def asked_by(self):
        return form_method(self.question) if self.lump else self.method

    @property
    def values(self):
        return [*[0.2] * bool(self.lump), *self.method.example.values(self.question)]

    def write_the_question(self):
        page = self.window.workspace.turn_to("Questions")
        click(page.add)
        type_in(page.name, "Subject")
        choose(page.kind, self.kind)
        traits = KINDS[self.kind]
        settings = traits.settings(**({"lump": self.lump} if self.lump else traits.example))
        for setting in (one for one in settings.typed if one.row):
            field, text = page.settings.fields[setting], "\n".join(setting.texts(settings))
            assert field.isVisible()
            if setting.choices:
                choose(field, getattr(settings, setting.field))
            elif setting.many:
                field.edit.insertPlainText(text)
                field.send()
            else:
                type_in(field, text)
        assert (self.question.kind, self.question.settings) == (self.kind, settings)
        if self.method is None:
            self.session.apply(
                self.study.edit("Derive", [read_formula(self.study, self.question, "2 * Base")])
            )
            return
        self.session.apply(change_question(self.study, self.question, **self.method.example.question))
        if "method" in traits.rows:
            choose(page.method, self.method.model_fields["method"].default)
        assert (self.question in pairable(self.study)) == traits.pairable
        if traits.pairable:
            self.session.apply(PairTopic(self.study, BASE, self.question).ask_everyone(True))

    def take_a_turn(self, keep=False):
        self.session.select(expert="e0")
        self.window.menus.actions["Hand Over to the Expert"].trigger()
        settle()
        guest = self.window.guest
        click(guest.deck.currentWidget().begin)
        while guest.page == "Question":
            page = guest.deck.currentWidget()
            topic, editor = page.editor.held()[0], page.editor
            if keep:
                click(page.page.keep)
            elif len(topic.questions) > 1:
                type_in(editor.chance.field, "60%")
            elif self.method and topic.id == self.question.id:
                editor.commit(self.example)
            if not keep:
                self.qtbot.waitUntil(editor.footer.accept.isEnabled, timeout=20_000)
                click(editor.footer.accept)
            click(page.next)
        click_text(guest, "I have finished")
        click_text(guest, "I am the facilitator")
        assert self.topic.status_of("e0", self.study.last_round) is Status.ACCEPTED

    def take_in(self, path):
        merged = merge(self.study, {path.name: el.load(path)})
        assert merged.conflicts == ()
        self.session.apply(merged.edit)

    def send_an_answer_file(self):
        write_answer_file(
            path := self.folder / "e1.elicit", questionnaire(self.study, self.study.experts[1], 1)
        )
        file = ProjectFile.open(path)
        topic = topic_for(file.study, file.study.current(self.question))
        held = topic.held("e1", 1)
        held = answering.respond(held, topic.question, self.example) if self.method else held
        file.apply(topic.edit("Accept", topic.accepted(held)))
        self.take_in(path)
        assert self.topic.status_of("e1", 1) is Status.ACCEPTED

    def send_a_form(self):
        form = form_bytes(questionnaire(self.study, self.study.experts[2], 1))
        ((_, rows),) = workbook.sheets(Source("form.xlsx", form))
        start = next((at for at, row in enumerate(rows) if row[1:2] == [f"2. {self.question.text}"]), None)
        assert (start is not None) == self.question.traits.asked
        if start is None:
            return
        entries = self.asked_by.entries_for(self.question)
        for entry, value in zip(entries, self.values, strict=True):
            next(row for row in rows[start:] if row[0] == entry_key(entry.field))[ANSWER_COLUMN] = (
                entry.shown(value)
            )
        (path := self.folder / "e2.xlsx").write_bytes(xlsx_bytes({"Answers": rows}))
        self.take_in(path)
        assert self.topic.get("e2", 1).response == self.example

    def hold_a_second_round(self):
        self.session.apply(rounds.open_next(self.study))
        self.take_a_turn(keep=True)
        self.session.apply(self.topic.edit("Decline", answering.decline(self.topic.held("e1", 2))))
        counted = ([one.expert for one in expert_priors(self.study, self.question, at)] for at in (1, 2))
        assert list(counted) == [["e0", "e1", "e2"], ["e0", "e2"]]

    def pool(self):
        """However like answers are pooled, they come back."""
        stated = self.example.prior(self.question) if self.method else el.Normal(200, 20)
        sources = self.question.traits.pooling.methods
        pools = [result(self.study, self.question, Recipe(source=source)).prior for source in sources]
        for pool in (*pools, el.study_prior(self.study, self.question).prior):
            assert tuple(sorted(pool.marginals())) == tuple(sorted(self.question.parts))
            for part, marginal in stated.marginals().items():
                np.testing.assert_allclose(
                    pool.marginals()[part].ppf(LEVELS), marginal.ppf(LEVELS), rtol=0.01
                )
        self.session.select(self.question.id)
        board = self.window.workspace.turn_to("Pools").board
        self.qtbot.waitUntil(lambda: board.comparison is not None, timeout=20_000)
        assert len(board.comparison.experts) == 2
        assert [line.key for line in board.comparison.results if line.median is not None][: len(sources)] == [
            *sources
        ]
        room = self.window.workspace.turn_to("Room").room
        session = self.window.session
        session.apply(rounds.show_early(session.study, session.question, session.round))
        room.look(seeks_consensus=False, step=RoomStep.POOLS)
        self.qtbot.waitUntil(lambda: room.slide.scene is not None, timeout=20_000)
        assert set(sources) <= set(room.slide.scene.numbers.rows)
        room.look(step=RoomStep.ANSWERS)
        self.qtbot.waitUntil(lambda: not room.task.busy, timeout=20_000)
        assert not self.method or len(room.slide.scene.numbers.rows) == 2

    def score(self):
        if (truth := self.question.traits.truth) is None:
            assert not {"truth", "outcome"} & set(self.question.traits.rows)
            return
        prior = self.example.prior(self.question)
        self.session.apply(
            change_question(self.study, self.question, truth=1 if truth is OUTCOME else prior.median())
        )
        if truth is OUTCOME:
            scores = el.event_scores(self.study)
            assert scores["e2"].brier_loss == pytest.approx((1 - prior.mean()) ** 2)
        else:
            scores = el.quantity_scores(self.study)
            half_step = prior.chance_of(prior.median()) / 2
            assert scores["e2"].coverage == 1
            assert scores["e2"].answers[0].pit == pytest.approx(0.5, abs=half_step + 1e-6)
            assert el.decision_maker(self.study, self.question, "equal").weights == {"e0": 0.5, "e2": 0.5}
        assert list(scores) == ["e0", "e2"]

    def export(self):
        self.session.apply(choose_prior(self.study, self.question, default_recipe(self.study, self.question)))
        for name, format in FORMATS.items():
            if name in TARGETS and not TARGETS[name].general:
                try:
                    assert b"Subject" in render(self.study, name).data
                except InputError as refusal:
                    assert f"“Subject” is left out. {TARGETS[name].title} cannot hold" in str(refusal)
                continue
            output = render(self.study, name)
            if name in ("excalibur", "shelf"):
                there = b"Subject" in output.data or "Subject.csv" in output.folder
                assert (
                    there
                    == self.question.traits.one_value
                    != any("left out" in note for note in output.notes)
                )
            elif name in (*TARGETS, "draws"):
                assert b"Subject" in output.data and b"left out" not in output.data
            else:
                (path := self.folder / f"export{format.suffix}").write_bytes(output.data)
                back = el.load(path)
                question = back.questions_by_name["Subject"]
                responses = [one.response for one in back.answers_to(question.id)]
                assert question.basis == self.question.basis
                assert responses == [one.response for one in self.study.answers_to(self.question.id)]

    def list_and_report(self):
        tab = self.window.workspace.turn_to("Results")
        self.qtbot.waitUntil(lambda: not tab.busy, timeout=20_000)
        listed = [one for one in tab.table.records.listing if one.topic.id == self.question.id]
        assert [one.judgement for one in listed] == [None, *self.topic.judgements()]
        for record in listed:
            tab.table.go_to(record)
            self.qtbot.waitUntil(lambda: not tab.busy, timeout=20_000)
            declined = record.judgement is not None and record.judgement.declined
            assert (tab.summary.summary.outcome.prior is None) == declined
        text = html.unescape(el.write_report(self.study, self.folder / "report.html").read_text("utf-8"))
        settings = self.question.settings
        words = [one for setting in settings.typed for one in setting.texts(settings)]
        words += [self.question.traits.title, self.method.title if self.method else "2 * [Base]", "Declined"]
        assert [one for one in words if one not in text] == []


@pytest.mark.parametrize(("kind", "method", "lump"), cases())
def test_every_stage(window, opened, qtbot, tmp_path, monkeypatch, kind, method, lump):
    monkeypatch.setitem(KINDS, "wait", WAIT)
    monkeypatch.setitem(METHODS, "interval", Interval)
    people, names = experts(3)
    known = [answer(BASE, one.id, normal(100, 10)) for one in people]
    opened(Study.of([Settings(title="Stages"), BASE, *people, *known], names), "Set up")
    workshop = Workshop(window, qtbot, tmp_path, kind, method, lump)
    workshop.write_the_question()
    workshop.take_a_turn()
    workshop.send_an_answer_file()
    workshop.send_a_form()
    workshop.hold_a_second_round()
    workshop.pool()
    workshop.score()
    workshop.export()
    workshop.list_and_report()
    assert read_study(window.session.project.path).sections == workshop.study.sections
