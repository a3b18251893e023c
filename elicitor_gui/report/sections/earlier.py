"""A question's earlier studies, and the prior that they give for a new one."""

from collections.abc import Iterator
from functools import partial

from elicitor_gui.errors import InputError
from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.priors.forest import ForestFigure, height_for
from elicitor_gui.report.content import Draft, Heading, Plots, noted, paragraphs, table
from elicitor_gui.report.sections.sources import Citations
from elicitor_gui.report.wording import in_unit
from elicitor_gui.study.earlier.predicting import has_studies, studies_of
from elicitor_gui.study.priors.earlier import COUNTS, ESTIMATES, EarlierAccount, as_given, earlier_studies
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def earlier_evidence(study: Study, question: Question, cite: Citations) -> Iterator[Draft]:
    if not has_studies(study, question):
        return
    given = studies_of(study, question)
    columns = COUNTS if given.rows[0].counted else ESTIMATES | {"trials": "Patients"}
    yield Heading(3, "Earlier studies")
    yield from table("The earlier studies, as given.", list(columns.values()), as_given(given, columns))
    try:
        account = earlier_studies(study, question)
    except InputError as error:
        yield from paragraphs(f"They give no prior. {error}", role="caution")
        return
    yield from paragraphs(f"{account.summary} {account.earlier.how} See {cite('earlier')}.")
    headings = [column.title for column in account.table.columns]
    yield from table(f"Priors for a new study{in_unit(question)}, and tau.", headings, account.worded_rows)
    yield from noted(account.notes)
    yield Plots(partial(_forest, account), height_for(account))


def _forest(account: EarlierAccount) -> Iterator[tuple[str, Figure]]:
    figure = ForestFigure()
    figure.draw(account)
    key = "each study with its 95% interval, over the 95% range for a new one; and the priors"
    yield f"{account.earlier.question.name}: {key}.", figure
