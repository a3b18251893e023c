"""Lists of quantile levels as people type them."""

import re

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number
from elicitor_gui.study.numbers import parse_number

QUARTILES = (0.25, 0.5, 0.75)
MOST_LEVELS = 99
_THIRDS = {1 / 3: "1/3", 2 / 3: "2/3"}


def parse_levels(text: str) -> tuple[float, ...]:
    """``5, 50, 95``, ``2,5%; 50%; 97,5%``, ``0.1 0.5 0.9`` or ``1/3 1/2 2/3``, in rising order."""
    text = re.sub(r"\s+%", "%", text.strip())
    words = [word for word in re.split(r",?\s*[;\s]\s*" if re.search(r"[;\s]", text) else ",", text) if word]
    numbers = [parse_number(word) for word in words]
    marked = [any(sign in word for sign in "%/") for word in words]
    in_percent = any(number >= 1 for number, fraction in zip(numbers, marked, strict=True) if not fraction)
    levels = {
        float(f"{number / 100:.15g}") if in_percent and not fraction else number
        for number, fraction in zip(numbers, marked, strict=True)
    }
    if len(levels) < 2 or not all(0 < level < 1 for level in levels):
        raise InputError("Give at least two different levels between 0% and 100%, such as 5, 50, 95.")
    return tuple(sorted(levels))


def spell_levels(levels: tuple[float, ...]) -> str:
    return ", ".join(_THIRDS.get(level, f"{exact_number(round(100 * level, 12))}%") for level in levels)
