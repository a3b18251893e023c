"""One uncertain number."""

from elicitor_gui.study.kinds.kind import IN_UNITS, Kind, Pooling, pooled
from elicitor_gui.study.kinds.lump import LumpSettings
from elicitor_gui.study.kinds.truth import NUMBER

ONE_VALUE = "value"

QUANTITY = Kind(
    title="A quantity",
    about=ONE_VALUE,
    asked=True,
    one_value=True,
    pairable=True,
    rows=(
        "unit",
        "sign",
        "limits",
        "scale",
        "reference",
        "method",
        "levels",
        "family",
        "truth",
        "parent",
        "share_group",
    ),
    values=IN_UNITS,
    pooling=Pooling(("linear", "log", "quantile"), pooled, preview="grid"),
    truth=NUMBER,
    settings=LumpSettings,
)
