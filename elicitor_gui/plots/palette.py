"""A figure's image with one byte for each pixel, which is compressed several times as fast."""

import numpy as np
from PySide6.QtGui import QImage

_COLOURS = 256


def with_palette(image: QImage) -> QImage:
    """A figure has few colours but for its smoothed edges, where a rare shade becomes the nearest one kept.

    Qt's own conversion would fall back on a fixed palette, and dither.
    """
    pixels = np.frombuffer(image.constBits(), np.uint32)
    starts = np.r_[0, np.flatnonzero(pixels[1:] != pixels[:-1]) + 1]
    lengths = np.diff(starts, append=len(pixels))
    colours, which = np.unique(pixels[starts], return_inverse=True)
    rgb = colours.view(np.uint8).reshape(-1, 4).astype(np.float32) - 128
    kept = _kept(rgb, np.bincount(which, lengths))
    nearest = ((rgb[kept] ** 2).sum(axis=1) - 2 * rgb @ rgb[kept].T).argmin(axis=1).astype(np.uint8)
    indices = nearest[which].repeat(lengths)
    made = QImage(indices.data, image.width(), image.height(), image.width(), QImage.Format.Format_Indexed8)
    made.setColorTable(colours[kept].tolist())
    return made.copy()


def _kept(rgb: np.ndarray, areas: np.ndarray) -> np.ndarray:
    """The commonest colour in each cell of the finest grid that has few enough in use."""
    order, step = np.argsort(-areas), 1.0
    while (
        len(first := np.unique((rgb[order] + 128) // step @ 256.0 ** np.arange(4), return_index=True)[1])
        > _COLOURS
    ):
        step *= 1.5 if step > 1 else 4
    return order[first]
