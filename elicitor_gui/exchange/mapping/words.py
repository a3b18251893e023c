"""The words that people head columns with, and what a heading such as ``Depth - lowest (m)`` says."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from elicitor_gui.exchange.cells.headings import is_level, squeezed
from elicitor_gui.exchange.mapping.roles import PERCENTAGE, bin_role, role_names

LEVEL = "level"
"""Which one depends on the other headings."""

# In order of preference: the first that a table has gets the role.
EXPERT_WORDS = (
    *("expert", "expertid", "forecaster", "assessor", "expertname", "expertcode", "expertno", "expertnumber"),
    *("participant", "participantid", "participantname", "respondent", "respondentid", "respondentname"),
    *("panellist", "panelist", "judge", "sme", "name", "yourname", "fullname", "whatisyourname?", "userid"),
)
ITEM_WORDS = ("itemid", "item", "questionid", "shortname")
"""As Anduryl writes it. Beside one of these, `question` is the wording."""
QUESTION_WORDS = ("question", "questionname")
VAGUE = {
    "question": ("variable", "parameter", "quantity", "event"),
    "rationale": ("justification", "reason", "reasons", "comment", "comments"),
    "true value": ("actual", "actualvalue"),
    "value": ("value", "estimate", "answer", "response"),
    "part": ("part", "quantile", "percentile", "outputtypeid", "quantilelevel"),
}
"""These count only in a table of answers that has no better heading for the role."""
_SYNONYMS = {
    "probability": "prob forecast",
    PERCENTAGE: "probability% probability[%]",
    "rationale": "reasoning",
    "status": "responsetype",
    "wording": "questiontext description",
    "unit": "units",
    "common family": "distributionfamily fittedfamily",
    "true value": "truth realization realisation",
    "round": "roundnumber roundno elicitationround",
    "from": "binfrom binlower binstart",
    "to": "binto binupper binend",
    "chips": "chip nchips",
}
RESEMBLANCES = {
    "expert": r"expert|who|person|name|partic|respond|judge|assess|forecaster|rater|user|model|team|mail",
    "question": r"quest|^q[ "
    r"_]?(?:id|no)?$|item|claim|param|variable|species|scenario|target$|topic|event|site|year|group",
    "outcome": r"outcome|happen|occur|resol",
    "true value": r"tru(?:e|th)|observed|actual",
    "probability": r"prob|chance|likelihood",
    "confidence": r"sure|conf|certain|belief",
}
"""Reason enough to ask about a heading, or to suggest its role, but not to give it."""
_NEVER_GUESSED = (
    "expert",
    "question",
    "date",
    "expert id",
    "ignore",
    "part",
    "value",
    "low",
    "best",
    "likeliest",
    "high",
)
HOUSEKEEPING = re.compile(
    r"x?|\d|unnamed:0|id|no|nr|index|row(?:names?|id|number)?|timestamp|sent|submitted(?:at|on)?|date|time"
    r"|(?:start|end|completion|lastmodified|recorded)(?:time|date)|(?:recipient)?e?mail(?:address)?"
    r"|recipient(?:first|last)name|responseid|ipaddress|progress|duration\(inseconds\)"
    r"|external(?:data)?reference|location(?:latitude|longitude)|distributionchannel|userlanguage"
)
"""Squeezed headings of what survey tools and R add to a table."""

_KIND = (
    r"(?: ?(?:plausible|possible|realistic|reasonable))?(?: ?(?:estimate|est|guess|value|bound|limit|ci))?"
)
_SIDES = {
    "plausible lower": "plausible ?(?:lower|low|min|minimum)(?: limit| bound)?",
    "plausible upper": "plausible ?(?:upper|high|max|maximum)(?: limit| bound)?",
    "lower": "lower(?: ?limit)?",
    "upper": "upper(?: ?limit)?",
    "min": f"min(?:imum)?{_KIND}",
    "max": f"max(?:imum)?{_KIND}",
    "low": f"(?:lowest|lower|low|lwr){_KIND}",
    "high": f"(?:highest|higher|high|upper|upr){_KIND}",
    "best": "best(?: ?(?:estimate|est|guess|value))?|central estimate",
    "likeliest": "(?:mode|most ?likely|likeliest)(?: ?(?:estimate|est|guess|value))?",
    "confidence": "(?:level of |how )?conf(?:idence|ident)?(?: ?level)?",
    "rationale": "rationale|reasoning|(?:notes? ?/ ?)?comments?",
}
_SIDE = {token: re.compile(pattern) for token, pattern in _SIDES.items()}
_NUMBER = r"\d{1,3}(?:[.,]\d{1,6})?"
_MARKED_LEVEL = (
    rf"{_NUMBER} ?(?:st|nd|rd|th)?[ -]?(?:%[ -]?t?ile|%|percentile|pctile|pctl|pct|centile)"
    rf"(?: (?:quantile|percentile|value))?|\d\d?th|[pq]{_NUMBER}(?:th)?|(?<= )0\.\d{{1,4}}$"
    r"|median|(?:lower|upper) (?:quartile|tertile)"
)
_EDGE = r"-?\d{1,15}(?:\.\d{1,15})?"
_BIN = rf"({_EDGE}) ?(?:-|–|,|to) ?({_EDGE})"
_ANY_SIDE = "|".join(
    _SIDES[token]
    for token in ("plausible lower", "plausible upper", "min", "max", "low", "high", "best", "likeliest")
)
_WITHIN = re.compile(
    rf"(?<![^\W_])(?:(?:(?:{_ANY_SIDE})[ :(\[]+)?(?P<level>{_MARKED_LEVEL})(?: \((?:{_ANY_SIDE})\))?"
    rf"|{_ANY_SIDE}|{_SIDES['confidence']}|{_SIDES['rationale']})(?:(?![^\W_])|(?<=[a-z])(?=\d+$))|[(\[]{_BIN}[)\]]",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"(.*?)[ _]*(?:\(([^()]{1,30})\)|\[([^\[\]]{1,30})\])", re.DOTALL)
_SHORT_UNIT = re.compile(r"[^\d\s]\S{0,2}|.*[/%°$£€].*|days|years")
_NO_UNIT = re.compile(r"-?\d.*(?:-|–|to|;).*|optional|required")


class Said(NamedTuple):
    token: str
    """A role; or `LEVEL`, ``min``, ``max``, ``lower`` or ``upper``, which depend on their neighbours."""
    text: str
    """The words that say so, in lower case."""
    label: str = ""
    unit: str = ""


def plain_names() -> dict[str, str]:
    """The role of each squeezed heading that has only one meaning."""
    names = {
        key: role for key, role in role_names().items() if role not in _NEVER_GUESSED and role not in _SIDES
    }
    return names | {word: role for role, words in _SYNONYMS.items() for word in words.split()}


@lru_cache(maxsize=65_536)
def part_named(text: str, bare_bins: bool = False) -> Said | None:
    """What a whole heading or word says about a part of an answer, with any unit after it."""
    if len(text) > 80:
        return None
    tidy = " ".join(text.casefold().split()).rstrip(":*")
    spaced = " ".join(re.sub(r"[_.\-]", " ", tidy).split())
    if token := next((token for token, pattern in _SIDE.items() if pattern.fullmatch(spaced)), None):
        return Said(token, tidy)
    if is_level(tidy):
        return Said(LEVEL, tidy)
    if match := re.fullmatch(rf"[(\[]{'?' * bare_bins}{_BIN}[)\]]{'?' * bare_bins}", tidy):
        return Said(bin_role(float(match[1]), float(match[2])), tidy)
    if (match := _BRACKETED.fullmatch(text.strip())) and (said := part_named(match[1])) and not said.unit:
        inside = (match[2] or match[3]).strip()
        if not inside.isdigit() and (gloss := part_named(inside)):
            return gloss if gloss.token == LEVEL and said.token not in (LEVEL, "confidence") else said
        return said._replace(unit="" if _NO_UNIT.fullmatch(inside.casefold()) else inside)
    return None


@lru_cache(maxsize=65_536)
def parts_within(heading: str, own: tuple[tuple[str, str], ...] = ()) -> tuple[Said, ...]:
    """Each way to read a heading as a label and a part, the likeliest first. `own` gives a person's words."""
    text, unit = " ".join(heading[:1000].split()), ""
    if (match := _BRACKETED.fullmatch(text)) and not _names_a_part(match[2] or match[3], own):
        inside = (match[2] or match[3]).strip()
        if not re.fullmatch(_BIN, inside):
            text, unit = match[1], "" if _NO_UNIT.fullmatch(inside.casefold()) else inside
    spaced = re.sub(r"_|(?<!\d)\.|\.(?!\d)", " ", text)
    found: list[tuple[re.Match[str], Said | None]] = [
        (one, part_named(one["level"] or one[0])) for one in _WITHIN.finditer(spaced)
    ]
    for role, word in own:
        pattern = rf"(?<![^\W_]){re.escape(word)}(?![^\W_])"
        found += [(one, Said(role, "")) for one in re.finditer(pattern, text, re.IGNORECASE)][-1:]
    ways = []
    for match, said in reversed(found):
        label, own_unit = _without_unit(without(text, *match.span()))
        numbered = match.start() == 0 and re.fullmatch(r"q[\d.]+", said.text if said else "")  # As in Q1_a.
        if said and label and not numbered:
            ways.append(said._replace(label=label, unit=own_unit or unit))
    return tuple(ways)


def labelled_parts(texts: Collection[str], own: tuple[tuple[str, str], ...] = ()) -> dict[str, Said]:
    """A label counts if it comes with two parts: ``Max depth`` alone is no answer."""
    parts: dict[str, set[str]] = {}
    for said in (said for text in texts for said in parts_within(text, own)):
        parts.setdefault(said.label.casefold(), set()).add(said.text or said.token)
    found: dict[str, Said] = {}
    spelling: dict[str, str] = {}
    for text in texts:
        for said in parts_within(text, own):
            if text not in found and (not said.text or len(parts[said.label.casefold()]) > 1):
                found[text] = said._replace(label=spelling.setdefault(said.label.casefold(), said.label))
    return found


def without(text: str, start: int, end: int) -> str:
    """What is left of a heading when some words are cut out of it."""
    before, after = text[:start].rstrip(" _.:,-–"), text[end:].lstrip(" _.:,-–")
    if re.search(r"\b(?:the|your)$", before, re.I) and (
        asked := re.match(r"(?:for|of) (?:the )?(.+)", after)
    ):
        return asked[1]  # As in "What is your best estimate for the depth?"
    if before.endswith(("(", "[")):
        before = before[:-1].rstrip(" _:,-–")
    if after.startswith((")", "]")):
        after = after[1:].lstrip(" _:,-–")
    return f"{before} {after}".strip()


def _without_unit(label: str) -> tuple[str, str]:
    match = _BRACKETED.fullmatch(label)
    if match and match[1] and _SHORT_UNIT.fullmatch(inside := match[2] or match[3]):
        return match[1], inside
    return label, ""


def _names_a_part(text: str, own: tuple[tuple[str, str], ...]) -> bool:
    return bool(_WITHIN.search(text)) or any(word.casefold() == text.casefold() for _, word in own)


def is_anchor(heading: str) -> bool:
    """Whether it heads experts or questions."""
    return squeezed(heading) in (*EXPERT_WORDS, *ITEM_WORDS, *QUESTION_WORDS, *VAGUE["question"])
