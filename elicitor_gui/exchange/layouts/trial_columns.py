"""Which columns of a table hold a trial's times, events and arms, and what an event's code means."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from elicitor_gui.exchange.cells.sheet import Sheet
from elicitor_gui.study.durations import TimeUnit

OneMeans = Literal["died", "censored"]

_UNITS: dict[str, TimeUnit] = {
    **dict.fromkeys(("months", "month", "mths", "mos", "mo", "mois", "monate", "meses", "mesi"), "months"),
    **dict.fromkeys(("years", "year", "yrs", "yr", "années", "jahre", "años", "anni"), "years"),
    **dict.fromkeys(("weeks", "week", "wks", "semaines", "wochen", "semanas", "settimane"), "weeks"),
    **dict.fromkeys(("days", "day", "jours", "tage", "días", "giorni"), "days"),
}
_TIME = {"time", "times", "t", "futime", "stime", "survtime", "ostime", "aval", "tte", "duration", "followup"}
_TIME |= {"follow", "fu", "months", "years", "weeks", "days", "temps", "zeit", "tiempo", "tempo"}
_DEATH = {"event", "events", "status", "fustat", "dead", "death", "died", "deceased", "evt", "outcome"}
_DEATH |= {"osevent", "delta", "décès", "ereignis", "evento", "statut"}
_CENSORED = {"censored", "cnsr", "alive"}
_EITHER = {"cens", "censor", "censoring", "censorship"}
"""Under these, some write 1 for a death and others for a censored time."""
_ARM = {"arm", "arms", "trt", "trtp", "trta", "treatment", "treat", "group", "rx", "tx", "strata", "therapy"}
_ARM |= {"armcd", "regimen", "allocation", "bras", "gruppe", "grupo", "gruppo"}
_OVERALL = {"os", "overall", "survival", "surv"}
_OTHER_ENDPOINTS = {"pfs", "dfs", "efs", "rfs", "ttp", "dss"}
_FILLERS = {"to", "of", "in", "is", "up", "or", "at", "last", "indicator", "flag", "vital", "study", "trial"}
_FILLERS |= {"p", "name", "yes", "no", "randomised", "randomized", "assigned", "planned"}
_WEIGHTS = {"weight", "weights", "wt", "wts", "w", "iptw", "ipw", "freq", "frequency", "count", "n"}
_PATIENT = {"id", "usubjid", "subjid", "patid"}
_OF_ANSWERS = {"expert", "experts", "question", "probability", "median"}

_OUTCOMES = {
    **dict.fromkeys(("dead", "died", "death", "deceased", "event", "1:deceased"), True),
    **dict.fromkeys(("alive", "living", "censored", "censor", "lost", "no event", "0:living"), False),
}
_FLAGS = {
    **dict.fromkeys(("1", "yes", "y", "true", "t", "oui", "ja", "sí", "sì", "wahr", "vrai"), True),
    **dict.fromkeys(("0", "no", "n", "false", "f", "non", "nein", "falsch", "faux"), False),
}


class TrialColumns(NamedTuple):
    """None where the headings do not say."""

    time: int | None = None
    event: int | None = None
    arm: int | None = None
    unit: TimeUnit | None = None
    one_means: OneMeans | None = None
    one_arm: bool = False
    """Whether a person has said that no column holds arms."""


def guessed_columns(headings: Mapping[int, str]) -> TrialColumns:
    """Overall survival is preferred to other endpoints, and two equally likely columns give neither."""
    words = {at: _words(text) for at, text in headings.items()}
    common = _FILLERS | _OVERALL | _OTHER_ENDPOINTS
    events = _DEATH | _CENSORED | _EITHER
    times = {at: held for at, held in words.items() if _says(held, _TIME, common | _UNITS.keys() | events)}
    times |= {at: held for at, held in words.items() if _says(held, set(_UNITS), common) and len(held) > 1}
    time = _likeliest(times)
    endpoint = set() if time is None else words[time] & _OTHER_ENDPOINTS
    flags = {at: held for at, held in words.items() if _says(held, events, common)}
    event = _likeliest({at: held for at, held in flags.items() if held & _OTHER_ENDPOINTS <= endpoint})
    arm = next((at for at, held in words.items() if _says(held, _ARM, _FILLERS)), None)
    return TrialColumns(time, event, arm, None, meaning_of_one("" if event is None else headings[event]))


def unit_in(heading: str) -> TimeUnit | None:
    return next((_UNITS[word] for word in sorted(_words(heading)) if word in _UNITS), None)


def names_units(heading: str) -> bool:
    return _says(_words(heading), {"avalu", "unit", "units"}, _TIME | _FILLERS)


def meaning_of_one(heading: str) -> OneMeans | None:
    key = re.search(r"\b1 ?(?:=|:|if|for) ?([^\W\d]+)", heading.casefold())
    if key and key[1] in _OUTCOMES:
        return "died" if _OUTCOMES[key[1]] else "censored"
    words = _words(heading)
    return None if words & _EITHER else "censored" if words & _CENSORED else "died"


def has_died(text: str, one_means: OneMeans | None) -> bool | None:
    """None if the cell does not say."""
    code = _code(text)
    if code in _FLAGS and one_means:
        return _FLAGS[code] == (one_means == "died")
    return _OUTCOMES.get(code)


def is_flag(text: str) -> bool:
    return _code(text) in _FLAGS


def may_be_weights(heading: str) -> bool:
    return _says(_words(heading), _WEIGHTS, {"case", "maic", "sampling", "ps", "propensity"})


def names_patients(heading: str) -> bool:
    return _says(_words(heading), _PATIENT | {"patient", "subject"}, {"no", "number"})


def trial_header(sheet: Sheet) -> int | None:
    """The row of headings above a trial's rows, if the sheet plainly holds those."""
    for row, headings in list(sheet.head.items())[:20]:
        found = guessed_columns(headings) if len(headings) < 500 else TrialColumns()
        if found.time is None or found.event is None:
            continue
        codes = [_code(cells.get(found.event, "")) for at, cells in sheet.head.items() if at > row]
        coded = sum(code in _FLAGS or code in _OUTCOMES or code == "2" for code in codes)
        if 2 * coded > len(codes) and not any(_words(text) & _OF_ANSWERS for text in headings.values()):
            return row
    return None


def _code(text: str) -> str:
    return re.sub(r"(?<=\d)[.,]0+$", "", text.casefold())


def _words(heading: str) -> set[str]:
    """Without a key to the codes, as in ``Status (1 = dead, 0 = alive)``."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"[(\[][^()\[\]]*[=/01].*", "", heading[:200].casefold())))


def _says(words: set[str], wanted: set[str], allowed: set[str]) -> bool:
    return bool(words & wanted) and words <= wanted | allowed


def _likeliest(found: Mapping[int, set[str]]) -> int | None:
    ranks = {at: (not held & _OTHER_ENDPOINTS, bool(held & _OVERALL)) for at, held in found.items()}
    best = [at for at, rank in ranks.items() if rank == max(ranks.values())]
    return best[0] if len(best) == 1 else None
