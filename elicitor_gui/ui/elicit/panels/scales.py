"""The scale that an answer is drawn on, and its curves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from elicitor_gui.plots.answers.distributions import Curves
from elicitor_gui.plots.answers.reference import reference_mark
from elicitor_gui.plots.answers.spans import Span, SpanFigure
from elicitor_gui.plots.scale import RARE_RISKS, Scale, Tick
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.panel import Asked


class _Blank(Scale):
    def ticks(self, pixels: float) -> list[Tick]:
        return []


BLANK: Scale = _Blank()
"""For an axis that has no range yet."""
CHANCES = Scale.of_probability()


def value_scale(
    asked: Asked, old: Scale | None, values: Iterable[float | None], margin: float = 0.6, part: str = ""
) -> Scale | None:
    """For values of the quantity, or of one part of it; None until there is something to size it by."""
    question, known = asked.question, {value for value in values if value is not None}
    if asked.dragging or (asked.steady and old):
        return old
    if asked.distribution is not None:
        return steadied(old, Scale.showing([asked.distribution], question, known), known)
    if references := asked.curves(part).values():
        return steadied(old, Scale.showing(references, question, known), known)
    if len(known) > 1:
        return steadied(old, Scale.of(question, known, margin), known)
    return Scale.between_limits(question)


def proportion_scale(
    asked: Asked, old: Scale | None, values: Iterable[float | None], marks: Iterable[float] = ()
) -> Scale:
    """From 0% to 100%; or a tenth of that, and so on, when everything lies that near one end.

    `values` get room to be dragged, and `marks` need only be in sight.
    """
    if asked.steady and old:
        return old
    known, whole = [value for value in values if value is not None], asked.question.upper or 1
    body = [] if asked.distribution is None else (asked.distribution.ppf([0.01, 0.99]) / whole).tolist()
    body = [*body, *marks]
    if asked.question.scale == "log_odds":
        rare = Scale(*RARE_RISKS, "log_odds", "probability")
        return steadied(old, rare.zoomed([*known, *body], 0.3), known) if known else rare
    from_zero = max([*(2.5 * value for value in known), *body], default=1)
    from_one = max([*(2.5 * (1 - value) for value in known), *(1 - value for value in body)], default=1)
    width = next(
        (10.0**-power for power in range(9, 0, -1) if 0 < min(from_zero, from_one) < 10.0**-power), 1
    )
    return replace(CHANCES, high=width) if from_zero < from_one else replace(CHANCES, low=1 - width)


def steadied(old: Scale | None, new: Scale, values: Iterable[float]) -> Scale:
    """The old scale while it still serves, so that markers do not jump when they are let go."""
    if old is None or old.spacing != new.spacing:
        return new
    start, end = old.position([new.low, new.high])
    roomy = all(0.04 < old.position(value) < 0.96 for value in values)
    return old if roomy and start > -0.25 and end < 1.25 and end - start > 0.4 else new


def curves(asked: Asked, scale: Scale | None, title: str = "") -> Curves:
    """The answer's curve and its overlays; nothing while there is no scale."""
    if scale is None:
        return Curves(BLANK)
    return Curves(
        scale,
        asked.distribution,
        asked.curves(),
        tr("This answer"),
        title=title,
        reference=reference_mark(asked.question),
        steady=asked.dragging,
    )


def draw_answer(
    figure: SpanFigure,
    asked: Asked,
    scale: Scale | None,
    spans: Sequence[Span] = (),
    others: Mapping[str, Distribution] | None = None,
) -> None:
    """A scale of proportions, and spans on it, run from 0 to 1 whatever the question's units."""
    whole = 1.0
    if scale is not None and scale.labels == "probability":
        whole = asked.question.upper or 1
        scale = replace(
            scale,
            low=scale.low * whole,
            high=scale.high * whole,
            labels="number",
            limits=(0, whole),
            whole=whole,
        )
    drawn = curves(asked, scale)
    figure.draw(replace(drawn, others={**drawn.others, **others}) if others else drawn)
    figure.pick_out([(low * whole, high * whole, text) for low, high, text in spans if scale])
