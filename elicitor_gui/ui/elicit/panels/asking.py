"""How the same thing is put to an expert in every panel."""

from elicitor_gui.phrasing import chance, percent


def level_title(level: float) -> str:
    if level == 0.5:
        return "Middle, 50–50"
    tail, side = _tail(level)
    return f"{_odds(tail)} chance {side}"


def at_level(level: float, noun: str = "value") -> str:
    """What to click or type for a quantile."""
    if level == 0.5:
        return f"the {noun} that the truth is just as likely to be above as below"
    tail, side = _tail(level)
    return f"the {noun} with a {_odds(tail)} chance that the truth is {side} it"


def plausible_limit(lower: bool) -> str:
    """What to click or type for an end of the plausible range."""
    end, beyond = ("lowest", "lower") if lower else ("highest", "higher")
    return (
        f"the {end} value that you find plausible. You would be very surprised, about 1 time in 100, "
        f"if the truth were {beyond}"
    )


def _tail(level: float) -> tuple[float, str]:
    return (level, "below") if level < 0.5 else (1 - level, "above")


def _odds(tail: float) -> str:
    return percent(tail) if chance(tail).startswith("about") else chance(tail)
