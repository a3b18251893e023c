"""A study as HTML for a notebook. Notebooks get passed on, so it shows only what may be shared."""

from elicitor_gui.errors import ElicitorError
from elicitor_gui.phrasing import counted
from elicitor_gui.stats.notebook import (
    MOST_ROWS,
    QUANTILE_HEADINGS,
    Html,
    card,
    picture,
    quantile_cells,
    table,
)
from elicitor_gui.study.judging.answers import prior_of
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.privacy.sharing import shared
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def study_html(study: Study) -> Html:
    study = shared(study)
    rows = [row for question in study.questions[:MOST_ROWS] for row in _rows(study, question)]
    experts = [study.label(expert.id) for expert in study.experts_by_code]
    remarks = [
        counted(len(experts), "expert") + (": " + ", ".join(experts)) * (0 < len(experts) <= MOST_ROWS)
    ]
    if (more := len(study.questions) - MOST_ROWS) > 0:
        remarks.insert(0, f"And {counted(more, 'more question')}.")
    headings = ("Question", "Unit", "Answered by", "Prior", *QUANTILE_HEADINGS, "From")
    body = table(headings, rows) if rows else "No questions yet."
    return card(study.settings.title or "Study", body, remarks=remarks)


def _rows(study: Study, question: Question) -> list[list[str]]:
    answered = len({answer.expert for answer in study.answers_to(question) if prior_of(question, answer)})
    start, blank = [question.unit, str(answered) if question.traits.asked else ""], [""] * 3
    try:
        found = study_prior(study, question)
    except ElicitorError as error:
        return [[question.name, *start, "", *blank, str(error)]]
    if found is None:
        return [[question.name, *start, "None yet", *blank, ""]]
    parts = found.prior.marginals()
    if not parts or any(part.discrete and len(part.atoms()[0]) == 1 for part in parts.values()):
        return [[question.name, *start, found.prior.describe(), *blank, found.how]]
    if list(parts) == [""]:
        return [[question.name, *start, picture(parts[""]), *quantile_cells(parts[""]), found.how]]
    # A part, such as a coefficient, need not be in the question's unit.
    rows = [[f"↳ {label}", "", "", picture(part), *quantile_cells(part), ""] for label, part in parts.items()]
    return [[question.name, "", start[1], "", *blank, found.how], *rows]
