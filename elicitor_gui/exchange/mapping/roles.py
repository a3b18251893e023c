"""What a column can be. A role's name is the heading that it has in a plain table."""

import re
from functools import lru_cache

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells import headings
from elicitor_gui.exchange.cells.sheet import Sheet
from elicitor_gui.phrasing import exact_number
from elicitor_gui.study.kinds import every_setting

IGNORE = "ignore"
PERCENTAGE = "probability (%)"

_WHO_AND_WHAT = {
    "expert": "Expert",
    "question": "Question",
    "round": "Round",
    "date": "Date (the latest counts)",
    "status": "Status",
    "rationale": "Rationale",
}
_ANSWER = {
    "low": "Low estimate",
    "best": "Best estimate",
    "likeliest": "Likeliest value (mode)",
    "high": "High estimate",
    "confidence": "Confidence in the range",
    "probability": "Probability",
    PERCENTAGE: "Probability in per cent",
    "plausible lower": "Lowest plausible value",
    "plausible upper": "Highest plausible value",
}
_LONG = {
    "part": "Which part the row holds",
    "value": "Value of that part",
    "from": "Bin from",
    "to": "Bin to",
    "chips": "Chips in the bin",
}
_QUESTION = {
    "unit": "Unit",
    "true value": "True value",
    "outcome": "Outcome (yes or no)",
    "lower": "Hard lower limit",
    "upper": "Hard upper limit",
    "scale": "Scale (linear or log)",
    "common family": "Family for all its answers",
    "wording": "Wording",
    "evidence": "Evidence",
    "kind": "Kind of question",
    "share group": "Share group",
    "conditional on": "Conditional on",
}
_OWN = {
    "expert id": "Expert's id in Elicitor",
    "answered at": "Time of the answer",
    "wording seen": "Earlier wording that was answered",
    "record": "Elicitor's record",
}

JOINED = ("expert", "question")
"""Several columns can have these, and their cells are joined."""
PARTS = frozenset(_ANSWER)
"""With the levels and bins, what a word in a `part` column can mean."""
USUAL_LEVELS = ("1%", "2.5%", "5%", "10%", "25%", "50%", "75%", "90%", "95%", "97.5%", "99%")

_BIN = re.compile(r"bin (\S+) to (\S+)")


def role_groups() -> dict[str, dict[str, str]]:
    """The plain title of every role, under headings for a menu. Any other level is a role too."""
    settings = {field.replace("_", " "): setting.label for field, setting in every_setting().items()}
    return {
        "Who and what": _WHO_AND_WHAT,
        "Quantiles": {level: role_title(level) for level in USUAL_LEVELS},
        "Other answers": _ANSWER,
        "One value a row": _LONG,
        "About the question": _QUESTION | settings,
        "From Elicitor": _OWN,
        "": {IGNORE: "Leave out"},
    }


def role_title(role: str) -> str:
    if level_of(role) is not None:
        return f"{role} quantile"
    titles = (group[role] for group in role_groups().values() if role in group)
    return next(titles, role.capitalize() or "Not read")


def role_names() -> dict[str, str]:
    """By squeezed heading."""
    named = [*_WHO_AND_WHAT, *_ANSWER, *_LONG, *_QUESTION, *_OWN, IGNORE]
    named += [field.replace("_", " ") for field in every_setting()]
    return {headings.squeezed(role): role for role in named}


def role_named(text: str) -> str:
    """The role that a person means by ``true_value``, ``p5`` or ``median``."""
    tidy = " ".join(text.casefold().split())
    if role := role_names().get(headings.squeezed(tidy)):
        return role
    if headings.is_level(tidy):
        scratch = Sheet("", [[text]])
        (level,) = headings.levels(scratch, {(0, 0): tidy})
        if not scratch.problems:
            return level_role(level)
    known = ", ".join(role for role in role_names().values() if role not in _OWN)
    raise InputError(f"“{text}” is not a role. Give a level such as 5%, or one of: {known}.")


def level_role(level: float) -> str:
    return f"{exact_number(float(f'{100 * level:.15g}'))}%"


@lru_cache(maxsize=4096)
def level_of(role: str) -> float | None:
    if not (role[:1].isdigit() and role.endswith("%")):
        return None
    level = float(role[:-1]) / 100
    return next((third for third in (1 / 3, 2 / 3) if abs(level - third) < 1e-6), float(f"{level:.15g}"))


def bin_role(low: float, high: float) -> str:
    return f"bin {exact_number(low)} to {exact_number(high)}"


@lru_cache(maxsize=4096)
def bin_of(role: str) -> tuple[float, float] | None:
    return (float(match[1]), float(match[2])) if (match := _BIN.fullmatch(role)) else None


def is_answer(role: str) -> bool:
    """Whether a column with this role holds the numbers of answers."""
    return role in PARTS or role in ("value", "chips") or level_of(role) is not None or bool(bin_of(role))
