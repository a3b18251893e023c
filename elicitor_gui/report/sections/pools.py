"""The answers that stand, beside each way of combining them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from elicitor_gui.errors import InputError
from elicitor_gui.plots.answers.reference import reference_mark
from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.pooling.pools import IntervalFigure, PoolDensityFigure, PoolFigure, Scene
from elicitor_gui.plots.pooling.scales import chance_scale
from elicitor_gui.plots.scale import Scale
from elicitor_gui.report.choices import Coverage
from elicitor_gui.report.content import Draft, Heading, Plots, paragraphs, table
from elicitor_gui.report.wording import in_unit, spelt
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families import Probability
from elicitor_gui.stats.families.lump import without_lump
from elicitor_gui.stats.families.side_by_side import SideBySide
from elicitor_gui.study.kinds.truth import NUMBER
from elicitor_gui.study.pooling.combining import StudyPrior, result
from elicitor_gui.study.pooling.comparison import Outline
from elicitor_gui.study.pooling.expert_priors import ExpertPrior
from elicitor_gui.study.pooling.pool_preview import chance_outline
from elicitor_gui.study.pooling.sources import Result, scored_source, shares_text
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import value_title

_MOST_IN_FULL = 5
"""Of a larger panel, the densities are shown only around the final prior, or one outlier would hide it."""


def side_by_side(
    study: Study,
    question: Question,
    held_priors: Sequence[ExpertPrior],
    final: StudyPrior | None,
    coverage: Coverage,
    plotted: bool = True,
) -> Iterator[Draft]:
    results = _results(study, question, len(held_priors) > 1)
    shown = {source: (one.source, one.prior) for source, one in results.items()}
    current = final and not final.stale and (final.source, final.how)
    same = (source for source, one in results.items() if (one.source, one.how) == current)
    chosen = next(same, "final") if final else ""
    if final:
        shown[chosen] = final.source if chosen in results else "Final prior", final.prior
    experts = {one.expert: (study.label(one.expert), one.prior) for one in held_priors}
    yield Heading(3, f"The answers side by side{', and combined' * bool(results)}")
    rows: list[list[str]] = []
    for part in question.judged_in(held_priors[0].prior):
        drawn = {
            key: one for key, (_, prior) in (experts | shown).items() if (one := prior.marginals().get(part))
        }
        if question.traits.values.point:
            # A distribution of an event's chance, such as a default prior, gives the event its mean.
            drawn |= {
                key: Probability(one.mean()) for key, one in drawn.items() if not isinstance(one, Probability)
            }
        present = [key for key in experts if key in drawn]
        found = _each_quantiles([drawn[key] for key in present], coverage)
        own = [Outline(key, experts[key][0], values) for key, values in zip(present, found, strict=True)]
        made = [
            Outline(key, label, quantiles(drawn[key], coverage))
            for key, (label, _) in shown.items()
            if key in drawn
        ]
        scale = scale_around(
            question, [*_ends([*own, *made]), question.truth, question.reference], drawn.values(), 0.03
        )
        scene = Scene(scale, value_title(question, part), own, made, chosen if chosen in drawn else "")
        yield from _figures(question, part, drawn, scene, coverage) if plotted else ()
        # What a derived question comes to for each expert is in no other table.
        listed = [*own, *made] if not question.traits.asked else made if results else []
        rows += ([line.label, part, *_cells(question, line)] for line in listed)
    columns = ("Probability",) if question.traits.values.point else coverage.level_names
    yield from table(f"The results{in_unit(question)}.", ["Result", "Part", *columns], rows)
    yield from paragraphs(" ".join(_weights(study, question, results)), role="note")


def interval_plot(scene: Scene, caption: str) -> Plots:
    rows = len(scene.experts) + len(scene.results)
    height = 100 + 14 * len(scene.experts) + 18 * len(scene.results) + min(6 * rows, 5 * max(0, 12 - rows))
    return Plots(partial(_drawn, scene, caption), min(height, 760), IntervalFigure)


def _results(study: Study, question: Question, several: bool) -> dict[str, Result]:
    """Every way of combining that gives something, by source."""
    sources = [*question.traits.pooling.methods, scored_source(study)] if several else []
    results = {}
    for source in (*sources, "consensus"):
        with suppress(InputError):
            results[source] = result(study, question, Recipe(source=source, weighted=True))
    return results


def _weights(study: Study, question: Question, results: Mapping[str, Result]) -> Iterator[str]:
    if pools := [results[method] for method in question.traits.pooling.methods if method in results]:
        yield pools[0].how + " The other pools use the same weights." * (len(pools) > 1)
    yield from (f"{one.source}: {shares_text(study, one.shares)}." for one in results.values() if one.shares)


@lru_cache(maxsize=2048)
def quantiles(marginal: Distribution, coverage: Coverage) -> Floats:
    """At its levels. A pool's are found by search, and the final prior's are wanted several times."""
    return chance_outline(marginal) if isinstance(marginal, Probability) else marginal.ppf(coverage.levels)


def _each_quantiles(marginals: Sequence[Distribution], coverage: Coverage) -> Iterator[Floats]:
    if any(isinstance(one, Probability) for one in marginals):
        return (quantiles(one, coverage) for one in marginals)
    return SideBySide(marginals).each("ppf", coverage.levels)


def _cells(question: Question, line: Outline) -> list[str]:
    assert line.quantiles is not None
    values = line.quantiles.tolist()
    return spelt(question, values[2:3] if question.traits.values.point else values, values[3] - values[1])


def scale_around(
    question: Question, values: Sequence[float | None], drawn: Iterable[Distribution], margin: float
) -> Scale:
    """No further than any of the distributions can reach, unless one of the values is."""
    if question.traits.values.point:
        return chance_scale([value for value in values if value is not None])
    drawn = list(drawn)
    # A large lump can hold all the quantiles, and the rest must still show.
    rests = [rest.interval(0.8) for one in drawn if one.lumps() and (rest := without_lump(one))]
    values = [*values, *(end for rest in rests for end in rest), *(at for one in drawn for at in one.lumps())]
    lows, highs = zip(*(one.support() for one in drawn), strict=True)
    lower, upper = (min(lows), max(highs)) if min(lows) < max(highs) else (None, None)
    scale = Scale.of(question, values).zoomed(values, margin, lower, upper).fitted_to(drawn)
    return replace(scale, labels="probability") if question.in_per_cent else scale


def _ends(lines: Sequence[Outline]) -> list[float]:
    return [float(line.quantiles[end]) for line in lines if line.quantiles is not None for end in (0, -1)]


def _figures(
    question: Question, part: str, drawn: Mapping[str, Distribution], scene: Scene, coverage: Coverage
) -> Iterator[Plots]:
    subject, event = f"{question.name}{part and f', {part}'}", question.traits.values.point
    ranged = any(isinstance(one, Probability) and one.low is not None for one in drawn.values())
    key = " A line is a stated range." * ranged if event else f" {coverage.key}"
    lit = " The shaded row is the final prior." * bool(scene.selected)
    truth = question.truth if question.traits.truth is NUMBER else None
    # The rows leave no room for the reference's label, so the caption has it.
    reference = reference_mark(question)
    marked = replace(scene, event=event, truth=truth, reference=reference and (reference[0], ""))
    dashed = f" Grey dashes: the reference value, {reference[1]}." if reference else ""
    yield interval_plot(marked, f"{subject}: the answers that stand.{key}{lit}{dashed}")
    if question.in_per_cent:
        return
    final = [line for line in scene.results if line.key == scene.selected]
    close = bool(final) and len(scene.experts) > _MOST_IN_FULL
    scale = scale_around(question, _ends(final if close else [*scene.experts, *final]), drawn.values(), 0.25)
    x = scale.slices
    cdfs = SideBySide([drawn[line.key] for line in scene.experts]).each("cdf", x)
    # Only the final prior is drawn over the experts. The other results stay, blank, so it keeps its colour.
    curves = replace(
        scene,
        scale=scale,
        reference=reference_mark(question),
        experts=[replace(line, cdf=cdf) for line, cdf in zip(scene.experts, cdfs, strict=True)],
        results=[
            replace(line, cdf=drawn[line.key].cdf(x)) if line in final else Outline(line.key, line.label)
            for line in scene.results
        ],
    )
    thick = f" (thin) and of the final prior (thick){', close up' * close}" * bool(final)
    caption = f"{subject}: the {'chances' if scale.has_bars else 'density'} of each expert's answer{thick}."
    yield Plots(partial(_drawn, curves, caption), 200, PoolDensityFigure)


def _drawn(scene: Scene, caption: str, figure: PoolFigure) -> Iterator[tuple[str, Figure]]:
    figure.draw(scene)
    yield caption, figure
