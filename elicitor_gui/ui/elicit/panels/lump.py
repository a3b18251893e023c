"""The chance of a question's lump, asked above the panel of whichever method asks about the rest."""

from dataclasses import replace
from typing import cast

from PySide6.QtWidgets import QWidget

from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families.lump import without_lump
from elicitor_gui.study.kinds.lump import lump_of, otherwise
from elicitor_gui.study.methods import method
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.lump import CHANCE, LumpAndRest
from elicitor_gui.study.methods.response import Response
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.entry_panel import EntryPanel
from elicitor_gui.ui.elicit.panels.panel import Asked, Desk
from elicitor_gui.ui.elicit.panels.scales import CHANCES
from elicitor_gui.ui.widgets.basics import Label, boxed, column, keep_room, row

_WORDS_WIDTH = 320


class LumpPanel(EntryPanel[LumpAndRest]):
    """`rest` holds the other panel, which knows nothing of the lump. It is out of sight until it is due."""

    def __init__(self, desk: Desk, rest: QWidget) -> None:
        super().__init__(desk)
        self._rest, self._has_lump = keep_room(rest), False
        self.suppose = Label(role="heading")
        self.prompt.setMinimumHeight(0)
        self.sliders[CHANCE], field = self.line(""), self.field(CHANCE)
        self._titles[CHANCE].hide()  # The prompt says it, and the other panel needs the room.
        field.setFixedWidth(170)
        words = boxed(column(self.prompt, field, self.suppose, spacing=2))
        words.setFixedWidth(_WORDS_WIDTH)
        self.setLayout(row(words, (self.sliders[CHANCE], 1), spacing=0))
        self.hide()

    def take_from(self, asked: Asked, held: Response | None) -> Asked:
        """Show the lump's part, and return what is left for the other panel.

        The chance in `held` stands even while the rest is being asked in another way.
        """
        lump = lump_of(asked.question)
        self._has_lump = lump is not None
        if not asked.dragging:
            self.setVisible(self._has_lump)
            self._rest.setVisible(lump is None or not self._rest.isHidden())
        if lump is None:
            return asked
        question = otherwise(asked.question)
        chance = held.value_of(CHANCE) if held and held.suits(asked.question) else None
        rest = asked.response and asked.response.otherwise
        if not asked.dragging or chance != self.response.lump_chance:
            whole = LumpAndRest(lump_chance=chance, rest=rest or method(asked.method).blank(question))
            self.present(replace(asked, response=whole))
        if not asked.dragging:
            self._rest.setVisible(chance not in (None, 1) or (chance is None and rest is not None))
            certain = tr("Then nothing more is asked.")
            self.suppose.setText(
                certain if chance == 1 else " " if self._rest.isHidden() else tr(lump.words.suppose)
            )
        priors = {"": asked.prior, **asked.overlays}
        left = {name: prior and without_lump(cast(Distribution, prior)) for name, prior in priors.items()}
        return replace(
            asked,
            question=question,
            response=rest,
            prior=left.pop(""),
            overlays={name: prior for name, prior in left.items() if prior},
        )

    def around(self, response: Response) -> Response:
        """The whole answer, given it or only its rest."""
        if self._has_lump and response.otherwise is response:
            return self.response.but(rest=response)
        return response

    def in_hand(self) -> dict[str, Entry]:
        return {CHANCE: LumpAndRest.chance_entry(self.asked.question)}

    def draw_picture(self) -> None:
        self.mark(self.sliders[CHANCE], CHANCES, [CHANCE])

    def ask(self, part: str) -> str:
        return self.conclude()

    def conclude(self) -> str:
        return self.entries[CHANCE].prompt

    def entered(self, part: str) -> None:
        if self._rest.isVisible():
            self._rest.setFocus()
