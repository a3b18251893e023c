"""Which inputs matter to each derived quantity, and to each choice."""

from collections.abc import Iterator
from functools import partial

from elicitor_gui.errors import InputError
from elicitor_gui.plots.decide.inputs import InputsFigure, height_for, shows_all
from elicitor_gui.plots.figure import Figure
from elicitor_gui.progress import Progress, stage
from elicitor_gui.report.content import Draft, Heading, Plots, noted, paragraphs, table
from elicitor_gui.report.sections.sources import Citations
from elicitor_gui.study.decide.accounts import OPTION_COLUMNS, InputAccount, of_choice, of_shares
from elicitor_gui.study.decide.choices import choices
from elicitor_gui.study.decide.input_draws import DRAWS
from elicitor_gui.study.decide.inputs import rank_inputs, value_of_learning
from elicitor_gui.study.records.alternatives import Alternatives
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.references import written
from elicitor_gui.study.study import Study


def which_inputs_matter(study: Study, cite: Citations, progress: Progress) -> Iterator[Draft]:
    subjects = [partial(_derived, study, one) for one in study.questions if not one.traits.asked]
    subjects += [partial(_choice, study, one) for one in choices(study)]
    if subjects:
        yield from paragraphs(
            f"These results come from {DRAWS:,} joint draws of the final priors, by regression on each input "
            f"({cite('inputs')})."
        )
    for done, blocks in enumerate(subjects):
        try:
            yield from blocks(stage(progress, done / len(subjects), (done + 1) / len(subjects)))
        except InputError as error:
            yield from paragraphs(f"Its inputs cannot be ranked. {error}", role="note")


def _derived(study: Study, question: Question, progress: Progress) -> Iterator[Draft]:
    yield Heading(3, question.name)
    found = rank_inputs(study, question, progress=progress)
    if found.try_log:
        yield from paragraphs("Its own variance rests on a few extreme draws, so that of its log is used.")
        found = rank_inputs(study, question, log=True, progress=progress)
    account = of_shares(question, found)
    yield from paragraphs(account.summary)
    yield from _ranking(question.name, account)


def _choice(study: Study, choice: Alternatives, progress: Progress) -> Iterator[Draft]:
    yield Heading(3, f"Choice: {choice.name}")
    account = of_choice(choice, value_of_learning(study, choice, progress=progress))
    yield from paragraphs(account.summary)
    formulas = (written(study, one.derivation()) for one in choice.options)
    rows = ([name, formula, *rest] for (name, *rest), formula in zip(account.options, formulas, strict=True))
    yield from table(
        f"The options of “{choice.name}”.", [OPTION_COLUMNS[0], "Value", *OPTION_COLUMNS[1:]], rows
    )
    yield from _ranking(choice.name, account)


def _ranking(name: str, account: InputAccount) -> Iterator[Draft]:
    caption = f"{name}: the inputs, ranked."
    yield Plots(partial(_figure, caption, account), height_for(account))
    if not shows_all(account):
        yield from table(caption, account.columns, account.rows)
    yield from noted(account.notes)


def _figure(caption: str, account: InputAccount) -> Iterator[tuple[str, Figure]]:
    figure = InputsFigure()
    figure.draw(account)
    yield caption, figure
