"""The priors put to the test: the experts' scores and weights, and the comparison with default priors."""

from collections.abc import Iterator, Sequence
from functools import partial

from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.priors.posteriors import figure_of
from elicitor_gui.plots.scoring.score_sheet import figures_of
from elicitor_gui.progress import Progress
from elicitor_gui.report.content import Draft, Heading, Plots, noted, paragraphs, table
from elicitor_gui.study.priors import sensitivity_table
from elicitor_gui.study.priors.sensitivity import Comparison, comparisons
from elicitor_gui.study.records.analysis import Observations
from elicitor_gui.study.result_table import cell_text
from elicitor_gui.study.scoring.score_sheet import Part, QuantityPart
from elicitor_gui.study.study import Study


def scores(parts: Sequence[Part]) -> Iterator[Draft]:
    for part in parts:
        yield Heading(3, part.title)
        yield from paragraphs(part.summary)
        for one in part.tables:
            rows = ([cell_text(cell) for cell in row] for row in one.rows)
            yield from table(f"{one.title}.", [column.heading for column in one.columns], rows)
            yield from noted(one.notes)
        yield Plots(partial(figures_of, part), _height(part))


def against_defaults(study: Study, progress: Progress) -> Iterator[Draft]:
    observed = [question for question in study.questions if study.get(Observations, question.id)]
    for done, question in enumerate(observed):
        progress(done / len(observed))
        for at, comparison in enumerate(comparisons(study, question)):
            if at == 0:
                yield Heading(3, question.name)
                yield from paragraphs(
                    "Data: " * (not comparison.planned) + sensitivity_table.basis(comparison)
                )
            yield from paragraphs(sensitivity_table.verdict(comparison))
            of = comparison.part and f" of {comparison.part}"
            yield from table(
                f"Each prior{of}, before any data."
                if comparison.planned
                else f"The posterior{of} under each prior.",
                sensitivity_table.headings(comparison.threshold, comparison.below, comparison.planned),
                sensitivity_table.worded_rows(comparison),
            )
            yield from noted(sensitivity_table.notes(comparison, brief=True))
            yield Plots(partial(_posteriors, comparison), 320)


def _height(part: Part) -> int:
    """Enough for each calibration question to have its name, where there is a row for each."""
    if not isinstance(part, QuantityPart):
        return 360
    return min(72 + 15 * max(len(one.answers) for one in part.scores.values()), 820)


def _posteriors(comparison: Comparison) -> Iterator[tuple[str, Figure]]:
    subject = f"{comparison.question.name}{comparison.part and f', {comparison.part}'}"
    drawn = "priors (dashed), the likelihood (grey) and posteriors (solid)"
    yield f"{subject}: {'the priors' if comparison.planned else drawn}.", figure_of(comparison)
