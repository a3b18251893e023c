"""From a distribution function at a scale's slices to the lines that show it: curves, bars, steps, spikes."""

from typing import NamedTuple

import numpy as np

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.translation import tr

_BAR = np.array([-0.4, -0.4, 0.4, 0.4])
_MARGIN = 4
"""Points at each end of a line that `peak_height` may take for a pole."""


class Spike(NamedTuple):
    position: float
    chance: float
    label: str

    @property
    def height(self) -> float:
        """A chance is not a density, so it has a scale of its own, on which even a small one shows."""
        return 0.15 + 0.75 * self.chance


def spikes(scale: Scale, cdf: Floats) -> list[Spike]:
    """The scale's lumps that have a chance. On a log scale zero has no place, and stands at the left end."""
    found = []
    for at in scale.lumps:
        index, position = int(np.searchsorted(scale.slices, at)), float(scale.position(at))
        position = 0 if index == 1 and scale.spacing != "linear" else position
        if (chance := float(cdf[index] - cdf[index - 1])) > 1e-9 and 0 <= position <= 1:
            label = tr("Exactly {value}: {chance}", value=scale.label(at), chance=percent(round(chance, 12)))
            found.append(Spike(position, chance, label))
    return found


def density_line(scale: Scale, cdfs: Floats, apart: bool = False) -> tuple[Floats, Floats]:
    """Positions, and for each row of `cdfs` the mean density in each slice, without the lumps.

    Counts give the outline of their bars, which with `apart` have gaps between them.
    """
    masses, edges = np.maximum(np.diff(cdfs), 0), scale.slices
    if scale.lumps:
        masses[..., np.searchsorted(edges, scale.lumps) - 1] = 0
        own = np.searchsorted(edges, scale.even_slices)
        masses, edges = np.add.reduceat(masses[..., : own[-1]], own[:-1], axis=-1), edges[own]
    places = scale.position(edges)
    middles, widths = (places[1:] + places[:-1]) / 2, np.diff(places)
    density = masses / widths
    if not scale.has_bars:
        along = np.concatenate((places[:1], middles, places[-1:]))
        return along, np.concatenate((density[..., :1], density, density[..., -1:]), axis=-1)
    if apart:
        along, up = (middles[:, None] + widths[:, None] * _BAR).ravel(), density[..., None] * [0, 1, 1, 0]
        up = up.reshape(*density.shape[:-1], -1)
    else:
        along, up = places.repeat(2)[1:-1], density.repeat(2, axis=-1)
    floor = np.zeros((*density.shape[:-1], _MARGIN))
    along = np.concatenate((along[:1].repeat(_MARGIN), along, along[-1:].repeat(_MARGIN)))
    return along, np.concatenate((floor, up, floor), axis=-1)


def cumulative_line(scale: Scale, cdfs: Floats) -> tuple[Floats, Floats]:
    """For counts it steps up at each whole number."""
    places = np.maximum(scale.position(scale.slices), -0.01)
    if not scale.has_bars:
        return places, cdfs
    middles = (places[1:] + places[:-1]) / 2
    return np.concatenate((places[:1], middles.repeat(2), places[-1:])), cdfs.repeat(2, axis=-1)


def peak_height(density: Floats) -> float:
    """The height to make room for. A pole at a limit is cut off."""
    inner = float(density[_MARGIN:-_MARGIN].max())
    return min(float(density.max()), 1.5 * inner) or float(density.max())
