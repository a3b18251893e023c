"""Beneath the pools: which result is the study's prior, and the buttons that choose it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Notes
from elicitor_gui.phrasing import counted, in_hundreds
from elicitor_gui.stats.updating.robust import USUAL_WEIGHT
from elicitor_gui.study.common_family import families_for
from elicitor_gui.study.earlier.predicting import has_studies, studies_of, takes_studies
from elicitor_gui.study.pooling.choosing import choose, unchoose, undecided
from elicitor_gui.study.pooling.combining import SOURCES, beliefs_of, result, study_prior
from elicitor_gui.study.pooling.conjugates import CONJUGATES
from elicitor_gui.study.pooling.sources import COOKE
from elicitor_gui.study.records.decision import Decision, Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.breaches import breaches_at
from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.widgets.basics import Card, Label, boxed, button, caption, column, row, tick_box, tip
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import ProbabilityField


class Choosing(Card):
    def __init__(self, board: Board) -> None:
        self._board, self._session = board, board.session
        self.standing, self.detail = Label(role="heading"), Label(role="small")
        self.summarised = tick_box("As one family", lambda ticked: self._reshape(summarised=ticked))
        self.summarised.setToolTip(tip("Fit a single named distribution to the pool, for simpler model code"))
        self.conjugate = tick_box("As a mixture", lambda ticked: self._reshape(conjugate=ticked))
        self.conjugate.setToolTip(
            tip("A small conjugate mixture of betas, gammas or normals, with its worth")
        )
        self.mixture = Label(role="small")
        self.robust = tick_box("Robust", lambda on: board.select(vague=USUAL_WEIGHT if on else None))
        self.vague = ProbabilityField("Weight of the vague part", self._set_vague, "vague share")
        self.vague.setFixedWidth(110)
        self.studies = tick_box("", self._mix_studies)
        self.family = Choice(
            "Family for the pool",
            {},
            lambda name: board.select(summarised=not self._recipe.conjugate, family=name),
        )
        self.family.setFixedWidth(140)
        self.use = button("", lambda: self._choose(self._recipe), "primary")
        # Wide enough for any source, so that its neighbours stay where they are.
        self.use.setMinimumWidth(210)
        self.more, self.menu = QPushButton("More  "), QMenu()
        self.menu.setParent(self.more, self.menu.windowFlags())
        self.more.setMenu(self.menu)
        self.everywhere = self.menu.addAction("", lambda: board.bulk.choose(self._recipe))
        self.again = self.menu.addAction("Bring Every Chosen Prior up to Date", board.bulk.choose_again)
        self.one_expert = self.menu.addAction("", self._choose_expert)
        self.clear = self.menu.addAction("Clear the Choice", self._clear)
        texts = column(self.standing, self.detail, spacing=0)
        # What comes and goes is above the controls, so that they keep their place at the foot of the page.
        extras = row(self.studies, self.robust, self.vague)
        strip = row((self.mixture, 1), extras)
        self._strip = boxed(strip)
        controls = row(self.summarised, self.conjugate, self.family, self.more, self.use)
        foot = row((texts, 1), controls)
        strip.setAlignment(extras, Qt.AlignmentFlag.AlignBottom)
        foot.setAlignment(controls, Qt.AlignmentFlag.AlignBottom)
        super().__init__(self._strip, foot, margin=8)
        self.setMinimumHeight(66)

    @property
    def _question(self) -> Question:
        assert self._session.question is not None
        return self._session.question

    @property
    def _summarisable(self) -> bool:
        return self._question.traits.one_value and self._board.recipe.source != "consensus"

    @property
    def _recipe(self) -> Recipe:
        recipe = self._board.recipe
        question = self._question
        conjugate = recipe.conjugate and takes_studies(question)
        summarised = recipe.summarised and self._summarisable and not conjugate
        suits = recipe.family in (CONJUGATES if conjugate else families_for(question) if summarised else ())
        return recipe.but(
            summarised=summarised,
            conjugate=conjugate,
            family=recipe.family if suits else "",
            vague=recipe.vague if conjugate else None,
            studies=recipe.studies if self._mixable else None,
        )

    @property
    def _mixable(self) -> bool:
        return has_studies(self._session.study, self._question) and self._board.recipe.source != "studies"

    def refresh(self) -> None:
        board, study, question, recipe = self._board, self._session.study, self._question, self._recipe
        held, decision = study_prior(study, question), study.get(Decision, question.id)
        derived, chosen = not question.traits.asked, bool(held and held.chosen)
        stale = held.stale if held else ""
        is_held = chosen and not stale and decision is not None and decision.recipe == recipe
        if held is None:
            self.standing.say("The study has no prior for this question yet", "heading")
        else:
            # The tick vouches for all that is on show, so it goes while something else is selected.
            lead = "Study's prior" if chosen or derived else "Until you choose, exports use"
            self.standing.say(f"{'✓ ' * is_held}{lead}: {held.source}", "good" if is_held else "heading")
        self.standing.setToolTip(tip(" ".join([held.how, *held.notes])[:1500] if held else ""))
        notes, problem = self._preview(recipe)
        self._show_strip(recipe, notes)
        preview = "" if recipe.conjugate else _first(notes)
        broken = breaches_at(beliefs_of(study), question, held.prior) if held else []
        if fault := problem or stale or "".join(f"{one.found} It gives no draws." for one in broken[:1]):
            self.detail.say(fault, "error")
        elif held and held.notes and not preview and not recipe.conjugate:
            self.detail.say(_first(held.notes), "warning")
        else:
            aside = (
                ""
                if is_held
                or derived
                or not (chosen or recipe.summarised or recipe.conjugate or recipe.studies)
                else "Selected, not stored: "
            )
            self.detail.say(aside + (preview or SOURCES[recipe.source].summary), "small")
        self.summarised.setChecked(recipe.summarised)
        self.conjugate.setChecked(recipe.conjugate)
        self.conjugate.setVisible(takes_studies(question))
        usual = {"": "The usual"}
        self.family.offer(
            usual | CONJUGATES if recipe.conjugate else {"": "The nearest"} | families_for(question)
        )
        self.family.show_value(recipe.family)
        self.summarised.setVisible(self._summarisable)
        self.family.setVisible(self._summarisable or recipe.conjugate)
        self.use.setText(caption(f"Use: {SOURCES[recipe.source].title}"))
        self.use.setEnabled(not problem and not is_held)
        for control in (self.use, self.more):
            control.setVisible(not derived)
        waiting = undecided(study, recipe)
        self.everywhere.setText(f"Use This for {counted(len(waiting), 'Undecided Question')}")
        self.everywhere.setEnabled(bool(waiting))
        whose = study.label(board.focus) if board.focus else "the Selected Expert"
        self.one_expert.setText(caption(f"Use the Answer of {whose} Alone"))
        self.one_expert.setEnabled(bool(board.focus))
        self.clear.setEnabled(decision is not None)

    def _show_strip(self, recipe: Recipe, notes: Notes) -> None:
        weight = recipe.studies or studies_of(self._session.study, self._question).weight
        self._strip.setVisible(recipe.conjugate or self._mixable)
        self.mixture.setText(" ".join(notes[:3]) if recipe.conjugate else "")
        self.studies.setText(f"With {in_hundreds(weight)} earlier studies")
        self.studies.setChecked(bool(recipe.studies))
        self.studies.setVisible(self._mixable)
        self.robust.setChecked(bool(recipe.vague))
        self.vague.show_value(recipe.vague)
        for part in (self.robust, self.vague):
            part.setVisible(recipe.conjugate)

    def _reshape(self, summarised: bool = False, conjugate: bool = False) -> None:
        family = self._board.recipe.family if conjugate == self._board.recipe.conjugate else ""
        self._board.select(summarised=summarised, conjugate=conjugate, family=family)

    def _set_vague(self, weight: float | None) -> None:
        if weight in (0, 1):
            raise InputError("Give a share between 0% and 100%.")
        self._board.select(vague=weight)

    def _mix_studies(self, ticked: bool) -> None:
        self._board.select(studies=studies_of(self._session.study, self._question).weight if ticked else None)

    def _preview(self, recipe: Recipe) -> tuple[Notes, str]:
        """What the selection would give if that needs saying, and why it gives nothing if so."""
        comparison = self._board.comparison
        blank = comparison and any(
            one.key == recipe.source and one.median is None for one in comparison.results
        )
        if not (
            recipe.summarised
            or recipe.conjugate
            or recipe.studies
            or blank
            or (comparison and recipe.source in COOKE)
        ):
            return (), ""
        try:
            return result(self._session.study, self._question, recipe).notes, ""
        except InputError as error:
            return (), str(error)

    def _choose(self, recipe: Recipe) -> None:
        with self._session.reporting():
            self._session.apply(choose(self._session.study, self._question, recipe))

    def _choose_expert(self) -> None:
        self._choose(Recipe(source="expert", expert=self._board.focus, round=self._recipe.round))

    def _clear(self) -> None:
        self._session.apply(unchoose(self._session.study, self._question))


def _first(notes: Notes) -> str:
    """There is room for one. The Results tab has all those of the study's prior."""
    return "".join(notes[:1]) + f" ({counted(len(notes) - 1, 'more note')})" * (len(notes) > 1)
