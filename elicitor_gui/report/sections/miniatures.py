"""Small pictures side by side: the final priors in the summary, and each expert's chips."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from elicitor_gui.phrasing import counted
from elicitor_gui.plots.answers.distributions import silhouette, spikes_of
from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.tiles import Tile, TileFigure
from elicitor_gui.report.choices import Coverage
from elicitor_gui.report.content import Plots, printable
from elicitor_gui.report.sections.pools import quantiles, scale_around
from elicitor_gui.report.wording import SPACINGS, spelt
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.families import Probability
from elicitor_gui.study.methods.count_chips import run_of
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import typed_value

_TALLEST = 440
"""Two such figures fill a page."""
_LONG_TITLE = 36


def density_tiles(question: Question, prior: Prior, number: str, coverage: Coverage) -> Iterator[Tile]:
    """One for each part. A single probability has no density."""
    if isinstance(prior, Probability):
        return
    for part, marginal in question.judged_in(prior).items():
        low, middle, high = quantiles(marginal, coverage)[::2].tolist()
        scale = scale_around(question, [low, high], [marginal], margin=0.3)
        places = scale.position([middle, low, high]).tolist()
        half = 0.5 / (scale.high - scale.low) if scale.has_bars else 0
        lumps = [spike.label for spike in spikes_of(marginal, scale)][:1]
        unit = f" ({question.shown_unit})" * bool(question.shown_unit)
        yield Tile(
            printable(f"{number} {question.name}{part and f': {part}'}{unit}"),
            list(zip(places, spelt(question, [middle, low, high], high - low), strict=True)),
            silhouette(marginal, scale),
            (places[1] - half, places[2] + half),
            reference=None if question.reference is None else float(scale.position(question.reference)),
            aside=", ".join(filter(None, [*lumps, SPACINGS[scale.spacing]])),
        )


def densities(tiles: Sequence[Tile], coverage: Coverage) -> Iterator[Plots]:
    dashed = " Dashed: the reference value." * any(
        one.reference is not None and 0 <= one.reference <= 1 for one in tiles
    )
    caption = f"The final priors, each on its own scale. Shaded: the {coverage}, with its median.{dashed}"
    roomy = len(tiles) < 5 or any(len(one.title) > _LONG_TITLE for one in tiles)
    return _grids(tiles, 2 if roomy else 3, 84, caption)


def chips(study: Study, question: Question, answers: Sequence[Answer], when: str) -> Iterator[Plots]:
    """Each grid has the bins, and the unit, that its expert was given."""
    tiles = []
    for answer in answers:
        response = answer.response.otherwise if answer.response and not answer.declined else None
        grid = response.histogram if response else None
        if grid is None or not any(grid[1]):
            continue
        (edges, counts), asked = grid, question.on(answer.basis)
        scale = Scale(edges[0], edges[-1], "log" if getattr(response, "log_bins", False) else "linear")
        places = scale.position(edges).tolist()
        ticks = [(place, typed_value(asked, edge)) for place, edge in zip(places, edges, strict=True)]
        if asked.traits.values.whole:  # The edges are at halves.
            bars = zip(pairwise(places), pairwise(edges), strict=True)
            ticks = [(sum(ends) / 2, run_of(low + 0.5, high - 0.5)) for ends, (low, high) in bars]
        tiles.append(
            Tile(
                printable(f"{study.label(answer.expert)}: {counted(sum(counts), 'chip')}"),
                [ticks[0], ticks[-1], *ticks[2:-1:2], *ticks[1:-1:2]],
                edges=places,
                chips=counts,
                aside=", ".join(filter(None, [asked.unit, SPACINGS[scale.spacing]])),
            )
        )
    return _grids(tiles, 2, 140, f"{question.name}: the chips as they were placed{when}.")


def _grids(tiles: Sequence[Tile], columns: int, height: int, caption: str) -> Iterator[Plots]:
    most = columns * (_TALLEST // height)
    for start in range(0, len(tiles), most):
        some, said = tiles[start : start + most], "Continued." if start else caption
        yield Plots(partial(_drawn, said, some, columns), height * -(-len(some) // columns))


def _drawn(caption: str, tiles: Sequence[Tile], columns: int) -> Iterator[tuple[str, Figure]]:
    yield caption, TileFigure(caption, tiles, columns)
