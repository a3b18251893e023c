"""A prior as plain data, for tables and JSON."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from elicitor_gui.exchange.cells.writing import LONGEST_CELL
from elicitor_gui.exchange.columns import PRIOR_COLUMNS
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.pool_parts import pool_parts, shown_parameters
from elicitor_gui.study.implied_parts import implied_parts
from elicitor_gui.study.judging.answers import prior_of, status
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def assessed(study: Study, question: Question) -> Iterator[tuple[Answer, Status, Prior | None]]:
    """Every answer to a question, with a prior if it counts."""
    for answer in study.answers_to(question.id):
        state = status(question, answer)
        yield answer, state, prior_of(question, answer) if state.usable else None


def prior_entry(prior: Prior) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "family": prior.family,
        "parameters": prior.parameters,
        "description": prior.describe(),
    }
    summaries = {label: _summary(marginal) for label, marginal in prior.marginals().items()}
    entry |= summaries[""] if list(summaries) == [""] else {"marginals": summaries}
    return entry | {"spec": prior.spec().model_dump(exclude_defaults=True)}


def implied_entry(question: Question, prior: Prior) -> dict[str, Any]:
    parts = {label: prior_entry(one.distribution) for label, one in implied_parts(question, prior).items()}
    return {"implied": parts} if parts else {}


def prior_cells(prior: Prior) -> dict[str, Any]:
    summary = _summary(single).values() if (single := prior.marginals().get("")) else ()
    return dict(
        zip(PRIOR_COLUMNS, (prior.family, prior.describe(), _parameters(prior), *summary), strict=False)
    )


def parts_cell(prior: Prior) -> str:
    """A line for each part of a pool, as far as a spreadsheet's cell holds them."""
    lines = [
        f"{number}: weight={_exact(weight)}; family={part.family}; {_parameters(part)}"
        for number, weight, part in pool_parts(prior)
    ]
    kept = [
        line
        for line, end in zip(lines, accumulate(len(one) + 1 for one in lines), strict=True)
        if end < LONGEST_CELL - 100
    ]
    more = [f"And {len(lines) - len(kept)} more, which the XLSX and JSON exports hold."]
    return "\n".join(kept + more * (len(kept) < len(lines)))


def _parameters(prior: Prior) -> str:
    return "; ".join(
        f"{name}={' '.join(map(_exact, value)) if isinstance(value, tuple) else _exact(value)}"
        for name, value in shown_parameters(prior).items()
    )


def _exact(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _summary(distribution: Distribution) -> dict[str, float | str | None]:
    """Infinity is the text ``inf``, and what is undefined is None."""
    values = distribution.mean(), distribution.std(), *distribution.ppf([0.05, 0.5, 0.95])
    return {
        name: float(f"{value:.12g}") if math.isfinite(value) else None if math.isnan(value) else str(value)
        for name, value in zip(("mean", "sd", "q05", "median", "q95"), map(float, values), strict=True)
    }
