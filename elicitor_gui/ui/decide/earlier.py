"""Earlier studies of a question, what they predict for a new one, and making that the question's prior."""

from functools import cached_property
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.plots.priors.forest import ForestFigure
from elicitor_gui.stats.updating.robust import USUAL_WEIGHT
from elicitor_gui.study.earlier.editing import change_studies
from elicitor_gui.study.earlier.measures import MEASURES
from elicitor_gui.study.earlier.predicting import (
    heterogeneity_questions,
    measure_in,
    studies_of,
    takes_studies,
)
from elicitor_gui.study.naming import question_in
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.pooling.combining import StudyPrior, study_prior
from elicitor_gui.study.priors.earlier import EarlierAccount, earlier_studies, experts_recipe
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.decide.study_rows import StudyRows
from elicitor_gui.ui.priors.page import options_card
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import (
    STRETCH,
    Card,
    EmptyState,
    Label,
    OrEmpty,
    boxed,
    button,
    column,
    form,
    row,
    tick_box,
)
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import NumberField, ProbabilityField
from elicitor_gui.ui.widgets.table import TableWidget
from elicitor_gui.ui.widgets.task import TaskBar


class EarlierPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.account: EarlierAccount | None = None
        self.question = Choice("Question", {}, session.select)
        self.question.setMaximumWidth(390)
        self.rows, self.task = StudyRows(self._change), TaskBar()
        self.summary, self.notes = Label(role="prompt"), Label(role="small")
        self.table = TableWidget("Priors for a new study", ["", "2.5%", "Median", "97.5%"], fitted=True)
        self.table.widen(0, 240)
        self._drawn = column(self.summary, self.table, self.notes, spacing=6)
        self._results = OrEmpty(EmptyState(), boxed(self._drawn))
        content = row(self.rows, (Card((self._results, 1), self.task), 1), self._options())
        top = row(Label("Question", "muted", False), self.question, STRETCH)
        nothing = EmptyState("No question suits", "Add a question about a continuous quantity under Set up.")
        self._body = OrEmpty(nothing, boxed(column(top, (content, 1))))
        self.setLayout(column(self._body))

    @cached_property
    def figure(self) -> ForestFigure:
        made = ForestFigure()
        self._drawn.insertWidget(1, made, 1)
        return made

    def _options(self) -> Card:
        measures = {name: one.title for name, one in MEASURES.items()}
        self.measure = Choice(
            "What the estimates are",
            measures,
            lambda name: self._choose_model(measure=name, heterogeneity=""),
        )
        self.heterogeneity = Choice("Prior for tau", {}, lambda id: self._choose_model(heterogeneity=id))
        self.tau_scale = NumberField("Scale of tau", lambda x: self._change(tau_scale=x), "default")
        self.sd = NumberField("One patient's sd", lambda x: self._change(sd=x))
        self._form = form(("Scale of tau", self.tau_scale), ("One patient's sd", self.sd))
        self.how, self.standing = Label(role="small"), Label(role="small")
        self.weight = ProbabilityField("Weight of the studies", self._set_weight)
        self.conjugate = tick_box("As a conjugate mixture", lambda _: None)
        self.robust = tick_box("Robust", lambda _: None)
        self.mix = button("Mix with the experts' prior", lambda: self._adopt(mixed=True))
        self.use = button("Use the studies alone", self._adopt, "primary")
        model = Label("Differences between studies", "heading"), self.heterogeneity, self._form, self.how
        weight = row(Label("Weight of the studies", "muted", False), self.weight)
        foot = self.standing, row(self.conjugate, self.robust), weight, self.mix, self.use
        return options_card(self.measure, *model, foot=foot)

    @property
    def _question(self) -> Question:
        return question_in(self.session.study, self.question.value())

    def refresh(self) -> None:
        study, current = self.session.study, self.session.question
        suited = {one.id: one.name for one in study.questions if takes_studies(one)}
        self._body.show_content(bool(suited))
        self.account = None
        if not suited:
            self.task.drop()
            return
        self.question.offer(suited)
        self.question.show_value(current.id if current and current.id in suited else next(iter(suited)))
        question = self._question
        given = studies_of(study, question)
        measure = measure_in(question, given)
        self.rows.show_studies(question, given)
        self.measure.show_value(measure)
        self.measure.setEnabled(not (given.rows and given.rows[0].counted))
        elicited = {one.id: f"Elicited: {one.name}" for one in heterogeneity_questions(study, measure)}
        self.heterogeneity.offer({"": "Half-normal prior for tau"} | elicited)
        self.heterogeneity.show_value(given.heterogeneity)
        self._form.setRowVisible(self.tau_scale, not given.heterogeneity)
        self._form.setRowVisible(self.sd, measure == "mean")
        for field, value in (
            (self.tau_scale, given.tau_scale),
            (self.sd, given.sd),
            (self.weight, given.weight),
        ):
            field.show_value(value, question.id)
        self._offer()
        if given.rows:
            self.task.run(
                "Combining the studies",
                lambda _: (earlier_studies(study, question), study_prior(study, question)),
                lambda found: self._show(*found),
                lambda problem: self._say("No prior from these studies" if problem else "Stopped", problem),
            )
        else:
            self.task.drop()
            self._say("No earlier studies yet", "Type, paste or import them on the left, one study a row.")

    def _say(self, title: str, advice: str) -> None:
        self._results.say(title, advice)
        self.how.say("")
        self.standing.say("")

    def _show(self, account: EarlierAccount, held: StudyPrior | None) -> None:
        self.account = account
        self.summary.setText(account.summary)
        self.figure.draw(account)
        self.table.show_rows(account.worded_rows)
        self.notes.say(
            " ".join(account.notes), "warning" if any(one.warns for one in account.notes) else "small"
        )
        self.how.say(account.earlier.how)
        if held and held.chosen:
            detail = held.stale or " ".join(one for one in held.notes if one.code == "conjugate")
            self.standing.say(f"Chosen: {held.source}. {detail}", "error" if held.stale else "small")
        else:
            self.standing.say("These studies are not yet part of the question's prior.", "small")
        self._results.show_content()
        self._offer()

    def _offer(self) -> None:
        self.use.setEnabled(self.account is not None)
        self.mix.setEnabled(self.account is not None and len(self.account.priors) > 1)

    def _change(self, **fields: Any) -> None:
        self.session.apply(change_studies(self.session.study, self._question, **fields))

    def _choose_model(self, **fields: Any) -> None:
        with self.session.reporting():
            self._change(**fields)
        self.refresh()

    def _set_weight(self, weight: float | None) -> None:
        if weight is None or not 0 < weight < 1:
            raise InputError("Give a share between 0% and 100%.")
        self._change(weight=weight)

    def _adopt(self, mixed: bool = False) -> None:
        study, question = self.session.study, self._question
        recipe = Recipe(source="studies")
        if mixed:
            recipe = experts_recipe(study, question).but(studies=studies_of(study, question).weight)
        vague = USUAL_WEIGHT if self.robust.isChecked() else None
        with self.session.reporting():
            self.session.apply(
                choose(study, question, recipe.but(conjugate=self.conjugate.isChecked(), vague=vague))
            )
            self.session.tell(f"Saved as the prior for “{question.name}”. It is now exported and reported.")
