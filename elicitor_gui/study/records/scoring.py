"""How experts are scored and weighted."""

from typing import Annotated, Literal

from pydantic import Field

from elicitor_gui.study.record import Stored

MOST_LEFT_OUT = 10


class Scoring(Stored):
    """The settings of the classical model. See `stats.classical.weighting.Weighting`."""

    table = "scoring"

    weights: Literal["equal", "global", "item", "user"] = "global"
    cutoff: Annotated[float, Field(ge=0, le=1)] | Literal["best"] = "best"
    overshoot: float = Field(default=0.1, ge=0.001, le=100)
    power: float = Field(default=1, gt=0, le=1)
    round: int | None = Field(default=None, ge=1)
    """The round as of which answers are scored; None for the latest."""
    keep_dropouts: bool = False
    """Whether to score experts who answered fewer than half as many calibration questions as the fullest."""
    by_confidence: bool = False
    """Whether events are true-or-false statements, scored by the confidence in the answer chosen."""

    @property
    def key(self) -> str:
        return ""


class UserWeight(Stored):
    """The weight that the facilitator gave an expert. An expert without one has weight 1."""

    table = "user_weights"

    expert: str
    weight: float = Field(ge=0, le=1e100)

    @property
    def key(self) -> str:
        return self.expert

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.expert,)


class RobustnessCheck(Stored):
    """A check that belongs to the study. Its results are worked out afresh, so they are never stale."""

    table = "robustness_checks"

    kind: Literal["questions", "experts", "cross_validation"]
    most: int = Field(default=1, ge=1, le=MOST_LEFT_OUT)
    """The most questions or experts left out at once."""

    @property
    def key(self) -> str:
        return self.kind
