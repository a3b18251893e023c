"""Who answers. The real name is kept apart from the record, so that it can be withheld or erased."""

from collections.abc import Container, Iterator
from itertools import count
from typing import TYPE_CHECKING

from pydantic import Field

from elicitor_gui.errors import InputError
from elicitor_gui.study.record import Line, Stored, Text, Time, new_id

if TYPE_CHECKING:
    from elicitor_gui.study.study import Study

GROUP = "group"
"""Stands in for an expert's id on the group's consensus answer."""
GROUP_LABEL = "Consensus"

# Letters and numbers would collide with the names that studies arrive with ("Expert 1", "B").
_TREES = (
    *("Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Ginkgo", "Hornbeam", "Ironwood", "Juniper"),
    *("Kauri", "Larch", "Maple", "Nutmeg", "Oak", "Pine", "Quince", "Redwood", "Spruce", "Teak"),
    *("Upas", "Viburnum", "Walnut", "Yew", "Zelkova"),
)


class Expert(Stored):
    table = "experts"

    id: str = Field(default_factory=new_id)
    position: float = 0
    code: Line = Field(min_length=1)
    name_id: str = ""
    """Where `Study.names` holds the real name; empty if there is none."""
    expertise: Text = ""
    interests: Text = ""
    groups: tuple[Line, ...] = ()
    consented: Time | None = None

    @property
    def key(self) -> str:
        return self.id

    def check(self, study: "Study", before: "Study") -> None:
        if self.code == GROUP_LABEL or self.id == GROUP:
            raise InputError(f"“{GROUP_LABEL}” is kept for the group's own answer.")
        if any(other.code == self.code and other.id != self.id for other in study.experts):
            raise InputError(f"Another expert already has the code name “{self.code}”.")


def owners_of(expert: str, *questions: str) -> tuple[str, ...]:
    """The owners of a judgement on these questions. The group is no record, so it owns nothing."""
    return questions if expert == GROUP else (*questions, expert)


def code_names(taken: Container[str]) -> Iterator[str]:
    """Unused code names, without end."""
    for lap in count(1):
        for tree in _TREES:
            code = f"Expert {tree}" if lap == 1 else f"Expert {tree} {lap}"
            if code not in taken:
                yield code
