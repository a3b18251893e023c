"""What the writer of a report may choose: its sections, and the width of its intervals."""

from collections.abc import Iterable
from dataclasses import dataclass

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import listed, percent

SECTIONS = {
    "summary": "Summary",
    "purpose": "Purpose and protocol",
    "experts": "Experts",
    "methods": "Methods",
    "questions": "Questions",
    "structure": "How the questions hang together",
    "scores": "Scores, weights and robustness",
    "defaults": "Comparison with default priors",
    "assurance": "Assurance",
    "inputs": "Which inputs matter",
    "missing": "What is still missing",
    "revisions": "Appendix: revisions",
}
"""Their titles, in order, by the names that scripts use. The references come with the methods."""
USUAL_INTERVAL = 0.9


def chosen_sections(names: Iterable[str] | None) -> set[str]:
    """None chooses them all."""
    chosen = set(SECTIONS if names is None else [names] if isinstance(names, str) else names)
    if unknown := sorted(map(str, chosen - set(SECTIONS))):
        raise InputError(f"A report has no section “{unknown[0][:40]}”. Choose from {listed(SECTIONS)}.")
    if not chosen:
        raise InputError("A report needs at least one section.")
    return chosen


@dataclass(frozen=True)
class Coverage:
    """How much probability an interval holds. As much lies below it as above."""

    share: float = USUAL_INTERVAL

    def __post_init__(self) -> None:
        if not 0.5 < self.share <= 0.999:
            raise InputError(
                "The interval must hold more than 0.5 (50%) and at most 0.999 (99.9%), not "
                f"{self.share:g}. The middle half is always shown."
            )

    def __str__(self) -> str:
        return f"{percent(self.share, 6)} interval"

    @property
    def levels(self) -> tuple[float, ...]:
        """Its ends, the quartiles and the median."""
        tail = round((1 - self.share) / 2, 12)
        return tail, 0.25, 0.5, 0.75, 1 - tail

    @property
    def level_names(self) -> list[str]:
        return ["Median" if level == 0.5 else f"{100 * level:.6g}%" for level in self.levels]

    @property
    def key(self) -> str:
        """To a figure of intervals."""
        return f"Line: {self}. Bar: middle half. Notch or dot: median. Arrow: median off the scale."
