"""Beneath the pools: which result is the study's prior, and the buttons that choose it."""

from PySide6.QtWidgets import QMenu, QPushButton

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Notes
from elicitor_gui.phrasing import counted
from elicitor_gui.study.common_family import families_for
from elicitor_gui.study.pooling.choosing import choose, unchoose, undecided
from elicitor_gui.study.pooling.combining import SOURCES, result, study_prior
from elicitor_gui.study.pooling.sources import COOKE
from elicitor_gui.study.records.decision import Decision, Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.widgets.basics import Card, Label, button, caption, column, row, tick_box, tip
from elicitor_gui.ui.widgets.choices import Choice


class Choosing(Card):
    def __init__(self, board: Board) -> None:
        self._board, self._session = board, board.session
        self.standing, self.detail = Label(role="heading"), Label(role="small")
        self.summarised = tick_box("As one family", lambda ticked: board.select(summarised=ticked))
        self.summarised.setToolTip(tip("Fit a single named distribution to the pool, for simpler model code"))
        self.family = Choice(
            "Family for the pool", {}, lambda name: board.select(summarised=True, family=name)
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
        super().__init__(row((texts, 1), self.summarised, self.family, self.more, self.use), margin=8)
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
        summarised = recipe.summarised and self._summarisable
        suits = summarised and recipe.family in families_for(self._question)
        return recipe.but(summarised=summarised, family=recipe.family if suits else "")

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
        preview, problem = self._preview(recipe)
        if problem or stale:
            self.detail.say(problem or stale, "error")
        elif held and held.notes and not preview:
            self.detail.say(_first(held.notes), "warning")
        else:
            aside = (
                "" if is_held or derived or not (chosen or recipe.summarised) else "Selected, not stored: "
            )
            self.detail.say(aside + (preview or SOURCES[recipe.source].summary), "small")
        self.summarised.setChecked(recipe.summarised)
        self.family.offer({"": "The nearest"} | families_for(question))
        self.family.show_value(recipe.family)
        for part in (self.summarised, self.family):
            part.setVisible(self._summarisable)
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

    def _preview(self, recipe: Recipe) -> tuple[str, str]:
        """What the selection would give if that needs saying, and why it gives nothing if so."""
        comparison = self._board.comparison
        blank = comparison and any(
            one.key == recipe.source and one.median is None for one in comparison.results
        )
        if not (recipe.summarised or blank or (comparison and recipe.source in COOKE)):
            return "", ""
        try:
            return _first(result(self._session.study, self._question, recipe).notes), ""
        except InputError as error:
            return "", str(error)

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
