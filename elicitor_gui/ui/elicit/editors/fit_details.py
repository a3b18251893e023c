"""For answers that end as points: stated against fitted values, and the families to choose and overlay."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QTableWidgetItem, QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import chance, exact_number, percent
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.fitting import Fit, Fits, family_title
from elicitor_gui.stats.remembering import quantiles_of
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.values import computed_value, reads_in_per_cent
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.panel import Asked, Desk
from elicitor_gui.ui.widgets.basics import Label, boxed, column, row, tip
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import NumberField
from elicitor_gui.ui.widgets.live_table import LiveTable
from elicitor_gui.ui.widgets.sentences import Sentences
from elicitor_gui.ui.widgets.table import TableWidget

_T_FAMILIES = ("student_t", "log_t", "mirror_log_t")
_PAUSE_MS = 80


class FitDetails(QWidget):
    def __init__(self, desk: Desk, redraw: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self._redraw = desk, redraw
        self._response: Response | None = None
        self._ticked: set[str] = set()
        self._listed: list[str] = []
        self._fits: Fits | None = None
        self._drawn: str | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._list)
        self.stated = LiveTable(
            tr("Stated against fitted values"), [tr("Chance below"), tr("You said"), tr("The curve")]
        )
        self.family = Choice(tr("Family"), {}, lambda family: self._change(family=family))
        self.family.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.notes = Sentences(tr("Notes on the family"))
        self.df = NumberField(tr("Degrees of freedom"), lambda df: self._change(df=df or 3))
        self._df_row = boxed(row(Label(tr("Degrees of freedom"), "muted", wrap=False), self.df))
        self.families = TableWidget(
            tr("Families to overlay"), [tr("Tick to overlay"), tr("Largest miss")], fitted=True
        )
        self.families.widen(0, 170)
        self.families.setSelectionMode(TableWidget.SelectionMode.NoSelection)
        self.families.itemChanged.connect(self._tick)
        choice = row(Label(tr("Family"), "muted", wrap=False), (self.family, 1))
        self._technical = boxed(column(choice, self.notes, self._df_row, self.families, spacing=5))
        self.setLayout(column(self.stated, self._technical))

    def overlays(self, asked: Asked) -> dict[str, Distribution]:
        """The ticked families; and beside the exact curve, which explains nothing, the nearest other."""
        response = asked.response
        if (
            not (response and asked.prior and asked.technical)
            or not (self._ticked or asked.prior.family == "exact")
            or (fits := response.fits(asked.question)) is None
        ):
            return {}
        shown = [fit for family in fits.families if family in self._ticked and (fit := fits.get(family))]
        if response.chosen_family is None and asked.prior.family == "exact" and fits.best_parametric:
            shown.append(fits.best_parametric)
        return {family_title(fit.family): fit.distribution for fit in shown}

    def draw(self, asked: Asked) -> None:
        if asked.dragging and self.isVisible() and self.visibleRegion().isEmpty():
            return  # It is scrolled out of sight, and catches up on release.
        response = asked.response
        try:
            fits = response.fits(asked.question) if response else None
        except InputError:
            fits = None
        self.setVisible(fits is not None)
        if response is None or fits is None:
            return
        self._response, question = response, asked.question
        heading, rows = _compared(asked, fits)
        self.stated.show_rows(rows, [heading, tr("You said"), tr("The curve")])
        self.stated.setVisible(bool(rows))
        self._technical.setVisible(asked.technical)
        if not asked.technical:
            return
        # An accepted prior is shown as it was stored, whatever would be suggested today.
        family = asked.prior.family if asked.prior else response.chosen_family
        self._fits = fits
        if asked.dragging and self._listed:
            self._pause.start()  # The families that are not drawn catch up when the mouse pauses.
        else:
            self._list()
        if not asked.dragging or family != self._drawn:
            self._offer(question, response, family)
        fit = fits.get(family or "")
        unfitted = question.family in fits.families and question.family not in fits
        reasons = (fits.why_skipped(question.family),) if unfitted else ()
        self.notes.say((*reasons, *(fit.cautions if fit else ())), asked.dragging)
        if not asked.dragging:
            self._df_row.setVisible(family in _T_FAMILIES)
        self.df.show_value(fits.df, asked.slot)

    def _offer(self, question: Question, response: Response, family: str | None) -> None:
        self._drawn = family
        if response.chosen_family:
            suggested = tr("The question's own") if question.family else tr("Suggested")
        elif family == question.family:
            suggested = tr("For all answers: {family}", family=family_title(question.family))
        else:
            suggested = tr("Suggested: {family}", family=family_title(family or ""))
        options = [*self._listed, *({response.chosen_family} - {None, *self._listed})]
        self.family.offer({None: suggested} | {name: family_title(str(name)) for name in options})
        self.family.show_value(response.chosen_family)

    def _list(self) -> None:
        assert self._fits is not None
        self._pause.stop()
        table, fits = self.families, {fit.family: fit for fit in self._fits}
        with QSignalBlocker(table):
            rows = [(family_title(name), _miss(fit)) for name, fit in fits.items()]
            table.show_rows(rows)
            if list(fits) != self._listed:
                self._listed = list(fits)
                for at, name in enumerate(fits):
                    if item := table.item(at, 0):
                        item.setCheckState(
                            Qt.CheckState.Checked if name in self._ticked else Qt.CheckState.Unchecked
                        )
                skipped = (name for name in self._fits.families if name not in fits)
                table.setToolTip(tip("\n".join(map(self._fits.why_skipped, skipped))))

    def _tick(self, item: QTableWidgetItem) -> None:
        self._ticked ^= {self._listed[item.row()]}
        self._redraw()

    def _change(self, **fields: Any) -> None:
        if self._response is not None:
            self._desk.commit(self._response.but(**fields))


def _compared(asked: Asked, fits: Fits) -> tuple[str, list[tuple[str, ...]]]:
    """What the rows go by, and the stated and fitted number in each."""
    question, prior = asked.question, asked.distribution
    values, levels, whole = fits.points.values, fits.points.probabilities, question.traits.values.whole
    if prior is None:
        return "", []
    if whole and not getattr(fits.points, "in_steps", False):
        # The least change in a chance can move a count by a whole step, so chances are compared.
        chances = zip(values, levels, prior.cdf(values).tolist(), strict=True)
        return tr("At most"), [
            (exact_number(x), *(percent(round(p, 2)) for p in pair)) for x, *pair in chances
        ]
    spread = values[-1] - values[0] if values else None
    # Beside values in per cent, a level is a frequency.
    level = chance if reads_in_per_cent(question) and question.scale != "log_odds" else percent
    return tr("How sure") if whole else tr("Chance below"), [
        (level(p), *(computed_value(question, one, spread, "", 4) for one in pair))
        for p, *pair in zip(levels, values, quantiles_of(prior, levels), strict=True)
    ]


def _miss(fit: Fit) -> str:
    return f"{'✓ ' if fit.close else ''}{100 * fit.misfit:.1f}%"
