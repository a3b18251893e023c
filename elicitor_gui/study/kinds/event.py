"""Something that happens or does not."""

from elicitor_gui.study.kinds.kind import Kind, Pooling, Values, pooled
from elicitor_gui.study.kinds.truth import OUTCOME
from elicitor_gui.translation import translatable

EVENT = Kind(
    title="An event",
    about="chance",
    asked=True,
    one_value=False,
    pairable=False,
    rows=("outcome", "parent"),
    values=Values(in_per_cent=True, point=True, axis=translatable("Chance that it happens")),
    pooling=Pooling(("linear", "log"), pooled, preview="chances"),
    truth=OUTCOME,
)
