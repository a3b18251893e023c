"""What the forms of format 1 asked. They named no method, ignored the set-up, and numbered their rows."""

from elicitor_gui.exchange.forms.keys import AskedQuestion, entry_key
from elicitor_gui.study.methods import method, usual_method
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.set_up import SetUp


def as_asked(question: Question, rows: dict[str, int]) -> tuple[AskedQuestion, dict[str, int]]:
    """The question, and its rows under the keys that a form has now."""
    parts, levels = range(len(question.parts)), len(question.levels)
    fields = {
        "probability": ["probability"],
        "quantiles": _quantiles(levels),
        "tertiles": _quantiles(3),
        "four_point": ["lowest", "highest", "best", "confidence"],
        "population": ["median", "quartile", "octile", "gap"],
        "shares": [*(f"estimates.{part}" for part in parts), "confidence"],
        "share_quantiles": [
            f"values.{part}.{at}" for part in parts for at in range(levels if levels > 1 else 3)
        ],
    }
    name = name if (name := usual_method(question) or "") in fields else "quantiles"
    keys = {f"value {number}": entry_key(field) for number, field in enumerate(fields[name])}
    blank = method(name).blank(question.but(set_up=SetUp()))
    return AskedQuestion(question=question, blank=blank), {
        keys.get(key, key): row for key, row in rows.items()
    }


def _quantiles(levels: int) -> list[str]:
    return ["plausible_lower", *(f"values.{at}" for at in range(levels)), "plausible_upper"]
