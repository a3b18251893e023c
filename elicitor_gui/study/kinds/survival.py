"""The share of one arm's patients who are alive at one time, usually beyond the end of a trial."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from pydantic import model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import in_hundreds
from elicitor_gui.study.durations import TIME_UNITS, TimeUnit, duration
from elicitor_gui.study.kinds.kind import IN_UNITS, Kind
from elicitor_gui.study.kinds.quantity import ONE_VALUE, QUANTITY
from elicitor_gui.study.kinds.settings import KindSettings, Setting
from elicitor_gui.study.kinds.truth import NUMBER
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.study.record import Line
from elicitor_gui.translation import in_language, tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution
    from elicitor_gui.study.records.question import Question
    from elicitor_gui.study.records.trial_evidence import TrialCurve


class SurvivalSettings(KindSettings):
    typed = (
        Setting("arm", "Arm", "Such as standard care"),
        Setting("target_time", "Alive at", "The time asked about", read=parse_number),
        Setting("time_unit", "Unit of time", choices=tuple((unit, unit) for unit in TIME_UNITS)),
        Setting("earlier_time", "Of those alive at", "Blank for all patients", read=parse_number),
    )

    arm: Line | None = None
    target_time: float | None = None
    time_unit: TimeUnit = "months"
    earlier_time: float | None = None
    """If it is given, the answer is a share of those who are alive then."""

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if any(time is not None and time <= 0 for time in (self.target_time, self.earlier_time)):
            raise InputError("A time must be above 0.")
        if self.target_time and self.earlier_time and self.earlier_time >= self.target_time:
            times = f"{self.said(self.target_time)}, must be later than {self.said(self.earlier_time)}"
            raise InputError(f"The time asked about, {times}.")
        return self

    @property
    def fixed(self) -> Mapping[str, Any]:
        return {"unit": "%", "lower": 0.0, "upper": 100.0}

    @property
    def problem(self) -> str:
        return "Fill in “Alive at”, the time asked about." * (self.target_time is None)

    def said(self, time: float) -> str:
        return duration(time, self.time_unit)

    def wording(self, question: "Question") -> str:
        if self.target_time is None:
            return ""
        time = self.said(self.target_time)
        if self.earlier_time is None:
            asked = tr("Of all such patients, what share will be alive at {time}?", time=time)
        else:
            asked = tr(
                "Of those who are alive at {earlier}, what share will still be alive at {time}?",
                earlier=self.said(self.earlier_time),
                time=time,
            )
        return self._for_arm(asked)

    def completed(self, written: str, language: str) -> str:
        """A name as short as “A” could be there by chance."""
        arm = (self.arm or "").casefold()
        named = len(arm) > 2 and arm in written.casefold()
        with in_language(language):
            return written if named or written.startswith(self._for_arm("")) else self._for_arm(written)

    def _for_arm(self, asked: str) -> str:
        if not self.arm:
            return asked
        return " ".join([tr("Think of patients like those in the arm “{arm}”.", arm=self.arm), asked])

    def flags(self, question: "Question", curve: "TrialCurve | None", prior: "Distribution") -> Notes:
        """Where over 5% of a prior in per cent is above the trial's band or the general population."""
        from elicitor_gui.stats.survival.opinion import FLAGGED

        notes = []
        top = curve.last_upper if curve and (self.target_time or 0) > curve.times[-1] else None
        if top and (above := float(prior.sf(100 * top))) > FLAGGED:
            text = tr(
                "This gives a chance of {chance} to more than {share} being alive. The trial suggests that "
                "no more than that were alive when it ended.",
                chance=share_in_words(above),
                share=share_in_words(top),
            )
            notes.append(Note("above_trial", text))
        if (population := question.trial.population) and (above := float(prior.sf(population))) > FLAGGED:
            text = tr(
                "This gives a chance of {chance} to more than {share} being alive, which is more than in the "
                "general population.",
                chance=share_in_words(above),
                share=share_in_words(population / 100),
            )
            notes.append(Note("above_population", text))
        return tuple(notes)

    def curve(self, question: "Question") -> "TrialCurve | None":
        """In the question's unit of time. A share of those alive earlier has none."""
        held = question.trial.curve
        return held.in_unit(self.time_unit) if held and self.earlier_time is None else None

    def doubts(self, question: "Question", prior: "Distribution") -> Notes:
        slip = Note("under_one_percent", "It is most likely under 1%. If 0.25 means 25%, write 25.")
        return self.flags(question, self.curve(question), prior) + (slip,) * bool(prior.cdf(1) > 0.75)


def share_in_words(share: float) -> str:
    return in_hundreds(share, 2) if share >= 0.001 else tr("under {share}", share=in_hundreds(0.001))


def survival_settings(question: "Question") -> SurvivalSettings | None:
    """None for a question of any other kind."""
    return question.settings if isinstance(question.settings, SurvivalSettings) else None


SURVIVAL = Kind(
    title="Survival beyond a trial",
    about=ONE_VALUE,
    asked=True,
    one_value=True,
    pairable=True,
    rows=("method", "levels", "truth"),
    values=IN_UNITS,
    pooling=QUANTITY.pooling,
    truth=NUMBER,
    settings=SurvivalSettings,
    example={"arm": "Standard care", "target_time": 60},
)
