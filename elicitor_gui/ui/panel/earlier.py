"""An expert's own answer from an earlier round, at hand beside the one that they are giving."""

from PySide6.QtWidgets import QWidget

from elicitor_gui.phrasing import opening
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.study.merging.lineage import substance
from elicitor_gui.study.panel import rounds
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.results import prior_of
from elicitor_gui.ui.elicit.editor import AnswerEditor
from elicitor_gui.ui.widgets.basics import Label, button, row, tip

_LONGEST_REASONS = 200


class EarlierAnswer(QWidget):
    """It goes beneath the editor, and is hidden while there is no earlier answer."""

    def __init__(self, editor: AnswerEditor) -> None:
        super().__init__()
        self._editor = editor
        self._earlier: Answer | None = None
        self._curves: dict[str, Prior] = {}
        self.said = Label(role="note")
        self.keep = button("Use that answer", self._keep, hint="Stand by it, or start from it and adjust")
        self.setLayout(row((self.said, 1), self.keep))

    def show_answer(self, question: Question, expert: str, round: int) -> None:
        """Turn the editor to an answer, with the earlier one drawn behind it."""
        study = self._editor.session.study
        earlier = rounds.earlier_answer(study, question, expert, round)
        if earlier is not self._earlier:
            self._earlier, prior = earlier, prior_of(question, earlier) if earlier else None
            self._curves = {}
            if earlier is not None and prior is not None:
                self._curves = {f"Your answer in round {earlier.round}": prior}
        self._editor.show_answer(question.id, expert, round, self._curves)
        self.setVisible(earlier is not None)
        if earlier is not None:
            reasons = opening(earlier.rationale, _LONGEST_REASONS)
            reasons = reasons and f" Your reasons: {reasons}"
            self.said.setText(
                f"In round {earlier.round} you said “{rounds.said_plainly(question, earlier)}”.{reasons}"
            )
            self.said.setToolTip(tip(earlier.rationale))
            answer = study.answer(question.id, expert, round)
            differs = answer is None or substance(answer) != substance(earlier)
            self.keep.setEnabled(differs and not study.is_locked(round))

    def _keep(self) -> None:
        if earlier := self._earlier:
            self._editor.footer.rationale.setFocus()  # This button is about to be disabled.
            self._editor.change("Keep the earlier answer to", lambda answer, _: rounds.kept(earlier, answer))
