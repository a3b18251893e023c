"""What a way of asking looks like to the editor around it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, Protocol, TypeVar, cast

from PySide6.QtWidgets import QWidget

from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.study.methods import method
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study

Given = TypeVar("Given", bound=Response)


@dataclass(frozen=True)
class Asked:
    """Everything that a panel shows. It holds nothing of any other expert, except in `overlays`."""

    slot: tuple[str, str, int]
    """Question, expert and round. Fields take it as `of`."""
    question: Question
    method: str
    response: Response | None
    """None until something is given; otherwise of this panel's method."""
    prior: Prior | None
    """None while the response is a draft."""
    settings: Settings
    facilitator: bool
    """False in expert mode, where options that are the facilitator's are hidden."""
    dragging: bool = False
    """True during a preview."""
    overlays: Mapping[str, Prior] = field(default_factory=dict)
    dropped: bool = False
    """Whether the response is still just as a drag or a click left it."""
    complete: bool = False
    """Whether there was a prior before any drag began. What could anchor an answer waits for this."""
    study: Study | None = None
    """Only for the rows of the question's trial."""

    @property
    def steady(self) -> bool:
        """Whether scales must hold still, since the pointer is on one."""
        return self.dragging or self.dropped

    @cached_property
    def held(self) -> Response:
        """The response; or, until there is one, a blank that is set up as the question says."""
        return self.response or method(self.method).blank(self.question)

    @cached_property
    def distribution(self) -> Distribution | None:
        """The prior, if it is of one quantity."""
        return self.prior if isinstance(self.prior, Distribution) else None

    def curves(self, part: str = "") -> dict[str, Distribution]:
        """The overlays of the quantity, or of one share, or of one of a population's quantities."""
        return {name: marginals[part] for name, marginals in self._marginals.items() if part in marginals}

    @cached_property
    def _marginals(self) -> dict[str, dict[str, Distribution]]:
        return {name: prior.marginals() for name, prior in self.overlays.items()}

    @property
    def technical(self) -> bool:
        """Whether families and cumulative curves are shown."""
        return self.facilitator or self.settings.show_parameters


class Desk(Protocol):
    def preview(self, response: Response) -> None:
        """Show what a response would imply, without storing it."""

    def commit(self, response: Response) -> None:
        """Store a response, finished or not."""

    def configure(self, settings: Settings) -> None:
        """Store a facilitator's choice of how to ask."""


class Panel(QWidget, Generic[Given]):
    """Proposes responses to its desk, and is handed the outcome through `present`. It stores nothing."""

    asked: Asked
    shows_trial = False

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    @property
    def response(self) -> Given:
        return cast(Given, self.asked.held)

    def present(self, asked: Asked) -> None:
        moved_on = not hasattr(self, "asked") or (asked.slot, asked.method) != (
            self.asked.slot,
            self.asked.method,
        )
        if not (moved_on or asked.dragging) and self.asked.steady:
            same = (asked.response, asked.question) == (self.asked.response, self.asked.question)
            asked = replace(asked, dropped=same)
        settled = not asked.dragging or (not moved_on and self.asked.complete)
        self.asked = replace(asked, complete=settled and asked.prior is not None)
        if moved_on:
            self.reset()
        self.draw()

    def zoom(self) -> None:
        """Let the scales follow the answer again."""
        self.asked = replace(self.asked, dropped=False)
        self.draw()

    def reset(self) -> None:
        """Forget any state of the panel's own: `asked` is now another answer."""

    def draw(self) -> None:
        """Show `asked`. This runs at every step of a drag."""
        raise NotImplementedError
