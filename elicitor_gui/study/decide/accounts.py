"""Which inputs matter, in the same words and bars for the window, the command and the report."""

from dataclasses import dataclass
from typing import NamedTuple

from elicitor_gui.notes import Notes, hint
from elicitor_gui.phrasing import a_few, in_hundreds, percent, rounded_number, with_unit
from elicitor_gui.stats.inputs.columns import MOST_PAIRED, Group
from elicitor_gui.stats.inputs.information import InformationValue
from elicitor_gui.stats.inputs.variance import VarianceShares
from elicitor_gui.study.records.alternatives import Alternatives
from elicitor_gui.study.records.question import Question

OPTION_COLUMNS = ("Option", "Expected value", "Chance that it turns out best")


class InputBar(NamedTuple):
    inputs: Group
    value: float
    text: str

    @property
    def label(self) -> str:
        return " with ".join(self.inputs)


@dataclass(frozen=True)
class InputAccount:
    summary: str
    measure: str
    bars: list[InputBar]
    """The inputs and then any pairs, each greatest first."""
    whole: float
    """The most that a bar could be."""
    notes: Notes
    options: tuple[tuple[str, str, str], ...] = ()
    """Rows under `OPTION_COLUMNS`."""

    @property
    def columns(self) -> tuple[str, str]:
        return "Input", self.measure

    @property
    def rows(self) -> list[tuple[str, str]]:
        return [(bar.label, bar.text) for bar in self.bars]


def subject_title(question: Question) -> str:
    return f"Path to {question.name}" if question.traits.asked else question.name


def of_shares(question: Question, found: VarianceShares) -> InputAccount:
    bars = [InputBar(group, share, _share(share)) for group, share in _groups(found.first_order, found.pairs)]
    subject = (
        f"the chance of the path to “{question.name}”" if question.traits.asked else f"“{question.name}”"
    )
    subject = f"the log of {subject}" if found.log else subject
    if bars[0].value < 0.01:
        summary = f"No input by itself accounts for 1% of the variance of {subject}. Look at pairs."
    else:
        leaders = [f"“{bar.label}”" for bar in bars[: len(found.first_order)] if bar.text == bars[0].text]
        lead = "matters most. Learning it" if len(leaders) == 1 else "matter most. Learning any one"
        summary = (
            f"{a_few(leaders)} {lead} exactly would remove about {bars[0].text} of the variance of {subject}."
        )
    total = hint(
        "shares_total",
        f"The single inputs' shares come to {_share(sum(found.first_order.values()))}. They need not make "
        "100%: inputs that act together leave a remainder, and dependent ones overlap.",
    )
    notes = *found.notes, total, *_on_pairs(found.first_order, found.pairs)
    return InputAccount(summary, "Share of the variance" + " of the log" * found.log, bars, 1, notes)


def of_choice(choice: Alternatives, found: InformationValue) -> InputAccount:
    def amount(value: float, spread: float | None = None) -> str:
        return with_unit(rounded_number(value, 3 if spread else 2, spread), choice.unit)

    unclear = {one if isinstance(one, tuple) else (one,) for one in found.too_small}
    bars = [
        InputBar(group, 0, "too small to tell") if group in unclear else InputBar(group, value, amount(value))
        for group, value in _groups(found.evppi, found.pairs)
    ]
    summary = f"“{found.best_option}” has the highest expected value."
    if not found.evpi:
        summary += " No option beats it in any draw, so learning more would not change the choice."
    else:
        leader = max(bars[: len(found.evppi)], key=lambda bar: bar.value)
        summary += f" Learning everything first would be worth {amount(found.evpi)} (the EVPI). " + (
            f"Of single inputs, “{leader.label}” is worth most: {leader.text}."
            if leader.value
            else "No single input is clearly worth learning."
        )
    spread = max(found.means.values()) - min(found.means.values())
    options = tuple(
        (name, amount(mean, spread or found.evpi or None), percent(round(found.chance_best[name], 3), 2))
        for name, mean in found.means.items()
    )
    adding = hint(
        "values_do_not_add",
        "Each value is the expected gain from learning that input before choosing. They do not add up.",
    )
    notes = *found.notes, adding, *_on_pairs(found.evppi, found.pairs)
    return InputAccount(summary, "Value of learning it (EVPPI)", bars, found.evpi, notes, options)


def _groups(single: dict[str, float], pairs: dict[Group, float]) -> list[tuple[Group, float]]:
    return [*(((name,), value) for name, value in single.items()), *pairs.items()]


def _share(share: float) -> str:
    return "under 1%" if share < 0.01 else in_hundreds(round(share, 2))


def _on_pairs(single: dict[str, float], pairs: dict[Group, float]) -> Notes:
    note = hint("leading_pairs", f"Only the {MOST_PAIRED} leading inputs are paired.")
    return (note,) * (bool(pairs) and len(single) > MOST_PAIRED)
