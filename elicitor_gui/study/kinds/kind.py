"""What a kind of question declares. Nothing that differs between kinds has a default."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from elicitor_gui.study.kinds.settings import KindSettings
from elicitor_gui.study.kinds.truth import Truth

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior

Row = Literal[
    "unit",
    "sign",
    "limits",
    "scale",
    "reference",
    "method",
    "levels",
    "family",
    "truth",
    "outcome",
    "parent",
    "share_group",
    "formula",
]


class Values(NamedTuple):
    """How values are worded and drawn."""

    in_per_cent: bool
    """They are held from 0 to 1, and shown in per cent with no unit."""
    point: bool
    """An answer is one number, and has no curve."""
    axis: str = ""
    """The title of an axis, in place of the unit."""
    whole: bool = False
    """They are whole numbers, and priors are discrete."""


IN_UNITS = Values(in_per_cent=False, point=False)


class Pooling(NamedTuple):
    methods: tuple[str, ...]
    """Rows of `stats.pooling.METHODS`. The first is the default."""
    combine: Callable[[Any, Any, str], "Prior"]
    """From priors, their weights and a method."""
    preview: Literal["grid", "chances", "whole"] = "whole"
    """How pools follow a moving weight. Making each of them whole suits any kind, but is the slowest."""
    note: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind:
    title: str
    about: str
    """What a prior describes. Ways of asking and models for data are offered where they give the same."""
    asked: bool
    """If not, its priors are worked out from other questions, and experts judge the result."""
    one_value: bool
    """Whether an answer is one distribution within the hard limits, as other programs' files hold it."""
    pairable: bool
    """Whether experts can be asked how it moves with another."""
    rows: tuple[Row, ...]
    """The editor's rows for the fields that any question has."""
    values: Values
    pooling: Pooling
    truth: Truth | None
    """How its true value is given, which also says how answers are scored. None if they cannot be."""
    settings: type[KindSettings] = KindSettings
    usual: Mapping[str, Any] = field(default_factory=dict)
    """Fields that a question of this kind has unless it is given others."""
    example: Mapping[str, Any] = field(default_factory=dict)
    """Settings with which it can be asked."""


def pooled(priors: Any, weights: Any, method: str) -> "Prior":
    """The pool of distributions, or of chances."""
    from elicitor_gui.stats.pooling import pool

    return pool(priors, weights, method)
