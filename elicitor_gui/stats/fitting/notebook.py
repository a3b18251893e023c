"""Fits as HTML for a notebook."""

from typing import TYPE_CHECKING

from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.notebook import (
    QUANTILE_HEADINGS,
    Html,
    card,
    picture,
    quantile_cells,
    shown_range,
    table,
)

if TYPE_CHECKING:
    from elicitor_gui.stats.fitting.fits import Fit, Fits


def fit_html(fit: "Fit") -> Html:
    points = zip(fit.points.values, fit.points.probabilities, fit.fitted, strict=True)
    rows = [[exact_number(x), percent(stated), percent(round(fitted, 3))] for x, stated, fitted in points]
    return card(
        fit.distribution.describe(),
        picture(fit.distribution, 360, 110, labelled=True),
        table(("Value", "Stated", "Fitted"), rows),
        remarks=fit.cautions,
    )


def fits_html(fits: "Fits") -> Html:
    if not fits:
        return card("No family fits", remarks=map(fits.why_skipped, fits.families))
    best = fits.suggested
    ends = shown_range(best.distribution)
    rows = [
        [
            fit.family + " (suggested)" * (fit is best),
            picture(fit.distribution, ends=ends),
            *quantile_cells(fit.distribution),
            f"{fit.misfit:.3f}",
            fit.distribution.describe(),
        ]
        for fit in sorted(fits, key=lambda fit: (fit is not best, round(fit.misfit, 6)))
    ]
    headings = ("Family", "", *QUANTILE_HEADINGS, "Largest miss", "Distribution")
    return card("Fits", table(headings, rows), remarks=fits.notes)
