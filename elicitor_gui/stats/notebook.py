"""Priors and fits as HTML for a notebook. Colours follow the notebook's text, so any theme suits."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent, rounded_number
from elicitor_gui.stats.numerics import Floats

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution, Prior

QUANTILE_HEADINGS = ("5%", "Median", "95%")
MOST_ROWS = 40
_BLUE = "#2f7fc1"
_MOST_BARS = 120


class Html(str):
    """Markup. Any other text is escaped."""


def tag(name: str, *content: str, style: str = "") -> Html:
    inner = "".join(part if isinstance(part, Html) else escape(part) for part in content)
    # The class keeps Jupyter from reading text between dollar signs as mathematics.
    plain = ' class="tex2jax_ignore mathjax_ignore"' if name == "div" else ""
    return Html(f"""<{name}{plain}{f' style="{style}"' if style else ""}>{inner}</{name}>""")


def card(title: str, *content: str, remarks: Iterable[str] = ()) -> Html:
    return tag("div", tag("p", tag("b", title)), *content, *(tag("p", tag("small", one)) for one in remarks))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    def line(cell: str, texts: Sequence[str]) -> Html:
        return tag("tr", *(tag(cell, text, style="text-align:left;padding:2px 10px") for text in texts))

    return tag("table", tag("thead", line("th", headings)), tag("tbody", *(line("td", row) for row in rows)))


def quantile_cells(distribution: "Distribution") -> list[str]:
    values = distribution.ppf([0.05, 0.5, 0.95])
    return [rounded_number(value, spread=values[2] - values[0] or None) for value in values]


def prior_html(prior: "Prior") -> Html:
    parts = prior.marginals()
    if list(parts) == [""]:
        one = parts[""]
        mean, sd = one.mean(), one.std()
        moments = [
            rounded_number(value, spread=spread) if np.isfinite(value) else "none"
            for value, spread in ((mean, sd if 0 < sd < np.inf else None), (sd, None))
        ]
        numbers = table(("Mean", "SD", *QUANTILE_HEADINGS), [[*moments, *quantile_cells(one)]])
        return card(prior.describe(), picture(one, 360, 110, labelled=True), numbers)
    rows = [[label, picture(part), *quantile_cells(part)] for label, part in parts.items()]
    return card(prior.describe(), table(("Part", "", *QUANTILE_HEADINGS), rows) if rows else "")


def shown_range(distribution: "Distribution") -> tuple[float, float]:
    """Nearly all the mass, short of tails that would squeeze the rest."""
    low, left, right, high = distribution.ppf([0.002, 0.1, 0.9, 0.998])
    if distribution.has_atoms:
        reach = (high - low) / 20 or abs(low) / 2 or 0.5
        return low - reach, high + reach
    return max(low, left - 1.5 * (right - left)), min(high, right + 1.5 * (right - left))


def picture(
    distribution: "Distribution",
    width: int = 140,
    height: int = 30,
    ends: tuple[float, float] | None = None,
    labelled: bool = False,
) -> Html:
    """The density, with a stem for each value that has a chance of its own."""
    try:
        low, high = ends or shown_range(distribution)
    except InputError:
        return Html()
    if not 0 < high - low < np.inf:
        return Html()
    floor, marks = height - (18 if labelled else 1), []

    def across(x: Floats) -> Floats:
        return 2 + (width - 4) * (x - low) / (high - low)

    def label(x: float, y: float, text: str) -> str:
        anchor = "start" if x < 30 else "end" if x > width - 30 else "middle"
        return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(text)}</text>'

    values, chances = distribution.atoms()
    seen = (low <= values) & (values <= high)
    values, chances = values[seen], chances[seen]
    if not distribution.discrete or len(values) > _MOST_BARS:
        # Chances of narrow bins, unlike the density, are finite at a pole and miss no spike.
        edges = np.linspace(low, high, width // 2)
        if distribution.whole_numbers:
            edges = np.unique(edges.round())
        masses = np.diff(distribution.cdf(edges))
        if distribution.discrete:
            values, chances = values[:0], chances[:0]
        masses = (masses - np.histogram(-values, -edges[::-1], weights=chances)[0][::-1]) / np.diff(edges)
        tops = floor - (floor - 2) * masses.clip(0) / (masses.max() or 1)
        middles = across((edges[:-1] + edges[1:]) / 2)
        line = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(middles, tops, strict=True))
        outline = f"{middles[0]:.1f},{floor} {line} {middles[-1]:.1f},{floor}"
        marks.append(f'<polygon points="{outline}" fill="{_BLUE}" fill-opacity=".25" stroke="{_BLUE}"/>')
    tallest = chances.max(initial=0) if distribution.discrete else 1
    for x, chance in zip(across(values), chances, strict=True):
        top = floor - (floor - 2) * chance / tallest
        marks.append(f'<path d="M{x:.1f} {floor}V{top:.1f}" stroke="{_BLUE}" stroke-width="3"/>')
        if labelled and not distribution.discrete and len(values) < 4:
            marks.append(label(x, max(top - 4, 10), percent(round(chance, 4))))
    marks.append(f'<path d="M0 {floor}H{width}" stroke="currentColor" stroke-opacity=".4"/>')
    for tick in _ticks(low, high, distribution.whole_numbers) if labelled else ():
        x = float(across(tick))
        marks.append(f'<path d="M{x:.1f} {floor}v4" stroke="currentColor"/>')
        marks.append(label(x, height - 3, f"{tick + 0:.12g}"))
    return Html(
        f'<svg width="{width}" height="{height}" font-size="11" fill="currentColor" role="img" '
        f'aria-label="{escape(distribution.describe())}">{"".join(marks)}</svg>'
    )


def _ticks(low: float, high: float, whole: bool) -> Floats:
    least = max((high - low) / 6, whole)
    step = next(s for s in 10 ** np.floor(np.log10(least)) * np.array([1, 2, 5, 10]) if s >= least)
    return np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step
