"""What was judged of the same arm at other times. It is only a check, or the experts would count twice."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.posterior import column_quantiles
from elicitor_gui.study.durations import converted
from elicitor_gui.study.joint.draws import joint_draws
from elicitor_gui.study.kinds.survival import survival_settings
from elicitor_gui.study.survival.editing import broken_link, chain_to, settings_of
from elicitor_gui.study.survival.results import Extrapolation

_DRAWS = 20_000


@dataclass(frozen=True)
class TimeCheck:
    """The 2.5%, 50% and 97.5% points of the share of all patients who are alive at `time`."""

    time: float
    judged: Floats
    modelled: Floats

    @property
    def agrees(self) -> bool:
        return bool(self.judged[0] <= self.modelled[1] <= self.judged[2])


def time_checks(arm: Extrapolation) -> list[TimeCheck]:
    """Against the model that is used. A time that is not yet answered is left out."""
    return sorted(_checks(arm), key=lambda check: check.time)


def _checks(arm: Extrapolation) -> Iterator[TimeCheck]:
    study, name = arm.study, settings_of(arm.question).arm
    for question in study.questions:
        if not (settings := survival_settings(question)) or not settings.target_time:
            continue
        chain = chain_to(study, question)
        first = settings_of(chain[0])
        same_arm = chain[0] == arm.question or (name and first.arm == name and first.earlier_time is None)
        time = converted(settings.target_time, settings.time_unit, arm.timeline.unit)
        if same_arm and time != arm.timeline.target and not any(broken_link(study, one) for one in chain):
            with suppress(InputError):
                columns = joint_draws(study, _DRAWS, expert=arm.expert, only=chain).columns
                if len(columns) == len(chain):
                    judged = column_quantiles(np.prod([one / 100 for one in columns.values()], axis=0))
                    yield TimeCheck(time, judged, arm.used.posterior.band(time)[:, 0])
