"""What the parts of the Pools page share: the question in hand, lined up and pooled."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal

from elicitor_gui.plots.answers.reference import reference_mark
from elicitor_gui.plots.pooling.pools import Scene
from elicitor_gui.plots.pooling.scales import chance_scale, spelt
from elicitor_gui.plots.scale import Scale
from elicitor_gui.study.earlier.predicting import has_studies
from elicitor_gui.study.pooling.comparison import PoolComparison, compare
from elicitor_gui.study.pooling.consensus import consensus_answer, has_last_word
from elicitor_gui.study.pooling.expert_priors import groups
from elicitor_gui.study.pooling.sources import COOKE, cooke_applies, pool_weights, scored_source
from elicitor_gui.study.records.decision import Decision, Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import value_title
from elicitor_gui.ui.combine.everywhere import Everywhere
from elicitor_gui.ui.combine.preparation import Prepared, Wanted, is_quick, prepare
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.task import TaskBar


class Board(QObject):
    changed = Signal()
    """The study, or what is selected, is different."""
    moved = Signal()
    """`comparison` is different. This follows `changed`, and comes alone while a weight is dragged."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.task, self.bulk = TaskBar(), Everywhere(session)
        self.recipe = Recipe(source="linear", weighted=True)
        self.cooke = self._scored_with = ""
        self.part = self.focus = ""
        self.close_up: bool | None = None
        self.view = "Intervals"
        self.log_odds: bool | None = None
        """None follows the answers."""
        self.prepared: Prepared | None = None
        self.comparison: PoolComparison | None = None
        self.weights: list[float] = []
        self.stopped = False
        """Whether lining up was cancelled."""
        self._question = ""
        self._picked = self.recipe.source
        """The source that a person last selected, which a question that lacks it does not displace."""

    def select(self, **fields: Any) -> None:
        """Change the recipe: the source, the weighting, the subgroup."""
        self.recipe = self.recipe.but(**fields)
        self._picked = fields.get("source", self._picked)
        self.cooke = self.recipe.source if self.recipe.source in COOKE else self.cooke
        self.refresh()

    def look(self, **fields: Any) -> None:
        """Change only how it is drawn."""
        for name, value in fields.items():
            setattr(self, name, value)
        self._announce()

    def frame(self, part: str, close_up: bool | None) -> None:
        """Choose which marginal is drawn, and whether the scale shows everybody or the typical answer."""
        self.part, self.close_up = part, close_up
        self.refresh()

    def refresh(self) -> None:
        study, question = self.session.study, self.session.question
        if question is None:
            self._take(None)
            return
        self._settle(study, question)
        others = self._other_sources(study, question)
        if self.recipe.source not in (offered := [*question.traits.pooling.methods, *others]):
            self.recipe = self.recipe.but(source=offered[0])
        wanted = Wanted(
            question, self.recipe.round, self.recipe.group, tuple(others), self.part, self.close_up
        )
        before, self.stopped = self.prepared, False
        if before is not None and before.serves(study, wanted):
            self._take(before)
        elif is_quick(study, question) and "studies" not in others:
            self._take(prepare(study, wanted))
        else:
            self.task.run("Lining up the answers", lambda _: prepare(study, wanted), self._take, self._stop)
            self.prepared = self.comparison = None
            self._announce()

    def weigh(self, weights: Sequence[float]) -> None:
        """Pool again with these weights, which are not stored."""
        assert self.prepared is not None
        self.weights = list(weights)
        preview, others = self.prepared.preview, self.prepared.others
        self.comparison = compare(self.session.study, preview, weights, self.recipe.source, others)
        self.moved.emit()

    def scene(self) -> Scene:
        """It holds no true value, real name or rationale."""
        assert self.prepared is not None and self.comparison is not None
        question, comparison = self.prepared.preview.question, self.comparison
        return Scene(
            self._chance_scale() if question.traits.values.point else self.prepared.scale,
            value_title(question, self.part),
            comparison.experts,
            comparison.results,
            self.recipe.source,
            self.focus,
            next((line for line in comparison.without if line.key == self.focus), None),
            event=question.traits.values.point,
            reference=reference_mark(question),
        )

    def spell(self, value: float | None) -> str:
        """A value with the digits that this question's scale calls for."""
        if value is None or self.prepared is None:
            return "–"
        return spelt(value, self.prepared.scale, self.prepared.preview.question)

    def _chance_scale(self) -> Scale:
        assert self.prepared is not None
        ends = [float(p) for quantiles, _ in self.prepared.preview.outlines for p in quantiles]
        return chance_scale(ends, self.log_odds)

    def _settle(self, study: Study, question: Question) -> None:
        """On turning to a question, select what its prior is made from, or else what was last picked."""
        if (scored_with := scored_source(study)) != self._scored_with:
            self.cooke = self._scored_with = scored_with
            self.recipe = self.recipe.but(source=scored_with) if self.recipe.source in COOKE else self.recipe
        if question.id != self._question:
            self._question, self.close_up = question.id, self.close_up or None
            held, self.recipe = study.get(Decision, question.id), self.recipe.but(studies=None)
            if held and held.recipe and held.recipe.source != "expert":
                self.recipe = held.recipe if held.recipe.conjugate else held.recipe.but(vague=None)
            elif has_last_word(study, question):
                self.recipe = self.recipe.but(source="consensus")
            else:
                self.recipe = self.recipe.but(source=self.cooke if self._picked in COOKE else self._picked)
            self.cooke = self.recipe.source if self.recipe.source in COOKE else self.cooke
        round = None if self.session.round == study.last_round else self.session.round
        group = self.recipe.group if self.recipe.group in groups(study) else ""
        self.recipe = self.recipe.but(round=round, group=group)

    def _other_sources(self, study: Study, question: Question) -> list[str]:
        offered = {
            self.cooke: cooke_applies(study, question),
            "consensus": consensus_answer(study, question, self.recipe.round) is not None,
            "studies": has_studies(study, question),
            "derived": not question.traits.asked,
        }
        return [source for source, there in offered.items() if there]

    def _stop(self, _: str) -> None:
        self.stopped = True
        self._announce()

    def _take(self, prepared: Prepared | None) -> None:
        self.task.cancel()
        self.stopped = False
        self.prepared, self.comparison = prepared, None
        if prepared is not None:
            preview = prepared.preview
            self.part = preview.part
            self.focus = self.focus if any(one.expert == self.focus for one in preview.held_priors) else ""
            self.weights = pool_weights(
                self.session.study, preview.question, self.recipe, preview.held_priors
            )
            self.comparison = compare(
                self.session.study, preview, self.weights, self.recipe.source, prepared.others
            )
        self._announce()

    def _announce(self) -> None:
        self.changed.emit()
        self.moved.emit()
