"""The assurance of each saved trial design."""

from collections.abc import Iterator
from functools import partial

from elicitor_gui.errors import InputError
from elicitor_gui.plots.decide.assurance import AssuranceFigure
from elicitor_gui.plots.figure import Figure
from elicitor_gui.report.content import Draft, Heading, Plots, noted, paragraphs, table
from elicitor_gui.report.sections.sources import Citations
from elicitor_gui.study.decide.assurance import assure
from elicitor_gui.study.decide.assurance_account import COLUMNS, AssuranceAccount, account_of
from elicitor_gui.study.decide.designs import designs
from elicitor_gui.study.naming import question_in
from elicitor_gui.study.study import Study

_HEIGHT = 320


def assurance(study: Study, cite: Citations) -> Iterator[Draft]:
    if saved := designs(study):
        yield from paragraphs(
            "Assurance is the chance that a trial succeeds: its power, averaged over the priors "
            f"({cite('assurance')}). The ceiling is its limit as the trial grows. In a true success, "
            "the effect really is as the test concludes. “Both of two” is for two such trials of one effect."
        )
    for design in saved:
        name = question_in(study, design.question).name
        yield Heading(3, name)
        try:
            account = account_of(study, assure(study, design))
        except InputError as error:
            yield from paragraphs(f"Its assurance cannot be worked out. {error}", role="note")
            continue
        yield from paragraphs(account.summary, f"{account.reading} {account.test}")
        yield Plots(partial(_figure, account), _HEIGHT)
        caption = f"{name}: assurance with {account.size_text(account.found.size)}."
        yield from table(caption, COLUMNS, map(account.row, account.lines))
        yield from noted(account.notes)


def _figure(account: AssuranceAccount) -> Iterator[tuple[str, Figure]]:
    figure = AssuranceFigure()
    figure.draw(account)
    yield f"{account.question.name}: assurance against size. The upright line is the planned size.", figure
