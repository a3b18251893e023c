"""Numbers and probabilities as people read them."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Literal

from elicitor_gui.translation import ENGLISH, current_catalogue, decimal_mark, tr, tr_plural

RARE, UNCOMMON = 0.001, 0.01
"""Below the first, a chance reads as a frequency. So it does below the second, on a scale for rare events."""
_RAREST = 1e-15

_MARK = "\u200e"
"""Invisible, and runs from left to right as a Latin letter does."""
_LEFTWARD = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
"""The blocks of Hebrew, Arabic and the other scripts that run from right to left."""
_HAS_LEFTWARD = re.compile(f"[{_LEFTWARD}]").search
_STRETCH = re.compile(rf"[^\s:;,.){_LEFTWARD}](?:[^\n{_LEFTWARD}]*[^\s{_LEFTWARD}])?")


def exact_number(value: float) -> str:
    """A stated value with nothing rounded away that a person could have typed."""
    return _local(_tidy(f"{value:.15g}"))


def rounded_number(value: float, digits: int = 3, spread: float | None = None) -> str:
    """A computed value to `digits` significant digits.

    With `spread`, digits are added until a hundredth of it shows, so years near 2030 stay apart.
    """
    if math.isnan(value):
        return tr("undefined")
    if math.isinf(value):
        return tr("infinite") if value > 0 else tr("minus infinity")
    if value == 0:
        return "0"
    if spread and 0 < spread < math.inf:
        digits = min(15, max(digits, _decade(value) - _decade(spread) + 2))
    if not 1e-4 <= abs(value) < 1e9 and digits < 10:
        return _local(_tidy(f"{value:.{digits - 1}e}"))
    whole_digits = _decade(value) + 1
    text = exact_number(float(f"{value:.{max(digits, min(whole_digits, 4))}g}"))
    # A narrow space groups thousands; a comma or point would be misread in half the world.
    return (
        f"{int(text):,}".replace(",", "\u202f") if whole_digits > 4 and text.lstrip("-").isdigit() else text
    )


def brief_number(value: float) -> str:
    """A round value with all its digits, in whichever notation is shorter: for ticks and markers."""
    plain = plain_number(float(f"{value:.12g}"), 12)
    return (
        plain
        if 1e-7 <= abs(value) < 1e6 or not value
        else min(plain, _local(_tidy(f"{value:.11e}")), key=len)
    )


def plain_number(value: float, digits: int = 3, spread: float | None = None) -> str:
    """As `rounded_number`, but a small value is written out, since ``7e-6`` means little to most experts."""
    text = rounded_number(value, digits, spread)
    return _local(f"{Decimal(text.replace(',', '.')):f}") if 1e-10 <= abs(value) < 1e-4 else text


def percent(probability: float, digits: int = 3) -> str:
    """`0.25` as ``25%``. A rare chance is ``1 in 20,000``, and so is one that was typed as ``1 in 300``."""
    if _RAREST <= probability < RARE:
        return frequency(probability, digits)
    if RARE < probability < UNCOMMON and not _is_round(probability, 3) and _is_round(1 / probability, 3):
        return frequency(probability)
    return in_hundreds(probability, digits)


def stated_chance(probability: float) -> str:
    """A chance or a share that somebody gave, unrounded, and in a form that can be typed back."""
    typed = probability < RARE or (probability < UNCOMMON and _is_round(1 / probability, 3))
    exact = exact_frequency(probability) if typed or is_recurring(probability) else ""
    return exact or f"{plain_number(100 * probability, 13)}%"


def is_recurring(share: float) -> bool:
    """Whether it has no end as a decimal, like ``1 in 18``."""
    return share > 0 and not _is_round(share, 10)


def in_hundreds(share: float, digits: int = 3) -> str:
    """In per cent however small, as for a weight. Enough digits are kept that only all reads as 100%."""
    if 0.9 < share < 1:
        digits = max(digits, 2 - _decade(1 - share) - 1)
    return tr("{number}%", number=plain_number(100 * share, digits))


def frequency(probability: float, digits: int = 3) -> str:
    """A small chance above 0, as it was typed if it is round, or else as one in so many."""
    if probability < _RAREST:
        return in_hundreds(probability, digits)
    return exact_frequency(probability) or _times_in(1, round(float(f"{1 / probability:.{max(digits, 2)}g}")))


def exact_frequency(probability: float) -> str:
    """``1 in 20,000`` or ``3 in 10,000``; empty unless that is just what the chance is."""
    if probability < _RAREST:
        return ""
    if _is_round(cases := 1 / probability, min(7, _decade(cases * 1.000001) + 1)):
        return _times_in(1, round(cases))
    for digits in (1, 2):
        if _is_round(probability, digits):
            total = 10 ** (digits - 1 - _decade(probability))
            return _times_in(round(probability * total), total)
    return ""


def whole_number(count: int) -> str:
    """In English a comma groups thousands: a count of cases cannot be taken for a decimal."""
    return str(count) if count < 10_000 else f"{count:,}".replace(",", _thousands_mark())


def chance(probability: float) -> str:
    """A probability as a frequency: ``1 in 40``, ``about 3 in 10``, ``about 999 in 1000``."""
    if probability <= 0:
        return tr("no chance")
    if probability >= 1:
        return tr("certain")
    rarer = min(probability, 1 - probability)
    if rarer < 0.095:
        total = round(float(f"{1 / rarer:.2g}"))
        count = 1
    else:
        total = next((n for n in (2, 3, 4, 5, 10, 20) if abs(round(rarer * n) / n - rarer) < 0.004), 100)
        count = round(rarer * total)
    exact = math.isclose(count / total, rarer, rel_tol=1e-6)
    times, cases = whole_number(count if probability <= 0.5 else total - count), whole_number(total)
    if exact:
        return tr("{times} in {cases}", times=times, cases=cases)
    return tr("about {times} in {cases}", times=times, cases=cases)


def with_unit(text: str, unit: str) -> str:
    """A formatted number followed by its unit."""
    if _HAS_LEFTWARD(unit):
        return f"{_MARK}{text} {unit}{_MARK}"
    return f"{text}{unit}" if unit in ("", "%", "°") else f"{text} {unit}"


def in_reading_order(text: str) -> str:
    """Beside right-to-left words, ``(10 to 40)`` would be drawn as ``(to 40 10)``. Marks keep it whole.

    Numbers that have only right-to-left words around them are part of that text, and are left to it.
    """

    def marked(stretch: re.Match[str]) -> str:
        words = stretch[0]
        return f"{_MARK}{words.strip(_MARK)}{_MARK}" if any(map(str.isalpha, words)) else words

    if not _HAS_LEFTWARD(text):
        return text
    letters = [bool(_HAS_LEFTWARD(letter)) for letter in text if letter.isalpha()]
    # A line takes the direction of its first letter, which in a sentence of ours may begin a name.
    ours = 2 * sum(letters) < len(letters) and _HAS_LEFTWARD(text[0])
    return _MARK * bool(ours) + _STRETCH.sub(marked, text)


def opening(text: str, length: int) -> str:
    """The start of a text on one line, with an ellipsis if there is more."""
    text = _on_one_line(text)
    return text[:length] + "…" * (len(text) > length)


def abridged(text: str, length: int) -> str:
    """A long wording loses its middle, since related questions often differ only at the end."""
    text = _on_one_line(text)
    if len(text) <= length:
        return text
    start, end = text[: length // 3], text[-2 * length // 3 :]
    return f"{start.rsplit(' ', 1)[0]} … {end.split(' ', 1)[-1]}"


def sentence(text: str) -> str:
    """With a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    """``1 expert``, ``3 experts``. English only: what an expert reads needs `tr_plural`."""
    return f"{count} {noun if count == 1 else noun + 's'}"


def listed(items: Iterable[str], joiner: Literal["and", "or"] = "and") -> str:
    """``a, b and c``."""
    *first, last = list(items) or [""]
    if not first:
        return last
    if joiner == "or":
        return tr("{items} or {last}", items=", ".join(first), last=last)
    return tr("{items} and {last}", items=", ".join(first), last=last)


def a_few(items: Sequence[str], most: int = 3) -> str:
    """``a, b and c``, or of more than `most`, ``a, b and 7 more``."""
    if len(items) <= most:
        return listed(items)
    first, rest = ", ".join(items[: most - 1]), len(items) - most + 1
    return tr_plural("{items} and {count:,} more", "{items} and {count:,} more", rest, items=first)


def _on_one_line(text: str) -> str:
    """A space that must not break stays, as before a French question mark."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", text).strip()


def _thousands_mark() -> str:
    return "," if current_catalogue() is ENGLISH else "\u202f"


def _times_in(times: int, cases: int) -> str:
    return tr("{times} in {cases}", times=times, cases=whole_number(cases))


def _is_round(value: float, digits: int) -> bool:
    return math.isclose(float(f"{value:.{digits}g}"), value, rel_tol=1e-13)


def _decade(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def _local(number: str) -> str:
    """With the language's decimal mark. ``1,125`` could be taken for a thousand, and ``1,1250`` cannot."""
    if "." not in number or decimal_mark() == ".":
        return number
    return number.replace(".", ",") + "0" * bool(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", number))


def _tidy(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    if not exponent:
        return "0" if text == "-0" else text
    return f"{mantissa.rstrip('0').rstrip('.') if '.' in mantissa else mantissa}e{int(exponent)}"
