"""The list of what is missing or doubtful. Each item leads to its place."""

from itertools import groupby
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from elicitor_gui.phrasing import a_few, counted
from elicitor_gui.study.checking import CONCERNS, Finding, Place, findings
from elicitor_gui.ui.privacy.doubts import review_names
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row, tip
from elicitor_gui.ui.widgets.task import TaskBar

if TYPE_CHECKING:
    from elicitor_gui.ui.window import MainWindow

PLACES: dict[Place, str] = {
    "about": "About the study",
    "expert": "Experts",
    "training": "Exercises",
    "question": "Questions",
    "order": "Order",
    "room": "Room",
    "prior": "Pools",
}
_MOST_UNDER_ONE = 500
_FINDING = Qt.ItemDataRole.UserRole


class FindingList(QWidget):
    left = Signal()
    """The window has turned to the place of a finding."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.findings: list[Finding] = []
        self.summary, self.task = Label(" ", "heading"), TaskBar()
        self.tree = QTreeWidget()
        self.tree.setUniformRowHeights(True)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.setAccessibleName("Missing or doubtful")
        self.tree.setHeaderLabels(["What", "Whose, or why", ""])
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, 300)
        self.tree.setColumnWidth(2, 80)
        self.tree.itemActivated.connect(self._go)
        self.go = button("Go there", lambda: self._go(self.tree.currentItem()))
        self.setLayout(column(row((self.summary, 1), self.go), self.task, (self.tree, 1)))
        self.look()

    def look(self) -> None:
        study = self._session.study
        self.go.setEnabled(False)
        self.task.run("Checking", lambda progress: findings(study, progress), self._show, self.summary.say)

    def hideEvent(self, event: object) -> None:
        self.task.drop()

    def _show(self, found: list[Finding]) -> None:
        self.findings = found
        self.tree.clear()
        # What may be wrong matters more than what is merely lacking.
        ranked = sorted(enumerate(found), key=lambda pair: not pair[1].concern.doubtful)
        for code, group in groupby(ranked, lambda pair: pair[1].code):
            (first, one), *rest = same = list(group)
            what, kind = CONCERNS[code].what, "Doubtful" if one.concern.doubtful else "Missing"
            if rest:
                parent = self._item(self.tree, first, f"{what}: {counted(len(same), 'question')}", "", kind)
                for at, one in same[:_MOST_UNDER_ONE]:
                    self._item(parent, at, one.topic.name if one.topic else "", self._whose(one))
            else:
                self._item(
                    self.tree,
                    first,
                    f"{what}: {one.topic.name}" if one.topic else what,
                    self._whose(one),
                    kind,
                )
        self.tree.setCurrentIndex(self.tree.model().index(0, 0))
        self.go.setEnabled(bool(found))
        self.summary.say(
            f"{counted(len(found), 'thing')} to look at" if found else "Nothing is missing or doubtful"
        )

    def _whose(self, finding: Finding) -> str:
        study = self._session.study
        everyone = len(finding.experts) == len(study.experts) > 2
        names = "Everyone" if everyone else a_few([study.label(one) for one in finding.experts])
        return names or finding.detail

    @staticmethod
    def _item(parent: QTreeWidget | QTreeWidgetItem, at: int, *texts: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(parent, list(texts))
        item.setData(0, _FINDING, at)
        for place, text in enumerate(texts[:2]):
            item.setToolTip(place, tip(text) if text else "")
        return item

    def _go(self, item: QTreeWidgetItem | None) -> None:
        if item is None:
            return
        session, finding = self._session, self.findings[item.data(0, _FINDING)]
        expert, place = next(iter(finding.experts), None), finding.concern.place
        if place == "names":
            review_names(self, session)
            self.look()
            return
        self.left.emit()
        session.select(finding.topic.question.id if finding.topic else None, expert, session.study.last_round)
        if finding.topic and place == "judgement":
            held = (
                finding.topic.standing(expert or "")
                if finding.code not in ("draft", "needs_review")
                else None
            )
            session.open_topic(finding.topic, expert, held.round if held else None)
        else:
            session.sent_to.emit(PLACES[place])


class CheckDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check the Study")
        self.list = FindingList(session)
        self.list.left.connect(self.reject)
        self.setLayout(
            column((self.list, 1), row(STRETCH, button("Close", self.reject)), margin=16, spacing=10)
        )
        self.resize(900, 520)


def check_study(window: "MainWindow") -> None:
    assert window.session is not None
    dialog = CheckDialog(window, window.session)
    dialog.exec()
    dialog.deleteLater()
