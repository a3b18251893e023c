"""How a whole is split between named categories."""

from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.study.kinds.kind import Kind, Pooling, Values
from elicitor_gui.study.kinds.settings import KindSettings, Setting
from elicitor_gui.study.record import Line
from elicitor_gui.translation import translatable

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior


class SharesSettings(KindSettings):
    typed = (Setting("categories", "Shares", "One on each line", many=True),)

    categories: tuple[Line, ...] = Field(default=(), max_length=50)

    @model_validator(mode="after")
    def _are_named(self) -> Self:
        if len(set(self.categories)) < len(self.categories) or "" in self.categories:
            raise InputError("Each share needs a name of its own.")
        return self

    @property
    def parts(self) -> tuple[str, ...]:
        return self.categories


def _pooled(priors: Any, weights: Any, method: str) -> "Prior":
    from elicitor_gui.stats.shares import pool_shares

    return pool_shares(priors, weights, method)


SHARES = Kind(
    title="Shares of a whole",
    about="shares",
    asked=True,
    one_value=False,
    pairable=False,
    rows=("method", "levels"),
    values=Values(in_per_cent=True, point=False, axis=translatable("Share of the whole")),
    pooling=Pooling(
        ("linear", "log"), _pooled, note=" Each share was pooled, then reconciled to one Dirichlet."
    ),
    truth=None,
    settings=SharesSettings,
    example={"categories": ("Forest", "Farm", "Town")},
)
