"""The members of a normal population, whose mean and spread are both uncertain."""

from typing import TYPE_CHECKING, Any

from elicitor_gui.study.kinds.kind import IN_UNITS, Kind, Pooling
from elicitor_gui.study.kinds.settings import KindSettings

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior


class PopulationSettings(KindSettings):
    @property
    def parts(self) -> tuple[str, ...]:
        return "individual", "mean", "sd"


def _pooled(priors: Any, weights: Any, method: str) -> "Prior":
    from elicitor_gui.stats.pooling.populations import pool_populations

    return pool_populations(priors, weights)


POPULATION = Kind(
    title="A normal population",
    about="population",
    asked=True,
    one_value=False,
    pairable=False,
    rows=("unit",),
    values=IN_UNITS,
    pooling=Pooling(("log",), _pooled),
    truth=None,
    settings=PopulationSettings,
)
