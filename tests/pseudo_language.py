"""A language made by putting an accent on every letter, so that a plain letter shows text left in English.

with speaking(PSEUDO):
    page = ...  # Make it, and act on it.
    assert untranslated(page, study) == []
"""

import gettext
import html
import re
from contextlib import contextmanager
from string import ascii_letters
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QHeaderView, QTabBar, QWidget

from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.live import LiveFigure
from elicitor_gui.translation import speaking

_ACCENTED = "áḃçďéḟĝĥíĵķĺḿñóṕɋŕšţúṽŵẋýž"
_ACCENTS = str.maketrans(ascii_letters, _ACCENTED + _ACCENTED.upper())
_PROPERTIES = (
    *("text", "plainText", "title", "placeholderText"),
    *("toolTip", "accessibleName", "accessibleDescription"),
)
_ROLES = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole


def accented(message):
    """Gaps are kept, so English that is passed into one shows too."""
    return re.sub(r"\{[^{}]*\}|([^{}]+)", lambda m: m[1].translate(_ACCENTS) if m[1] else m[0], message)


class PseudoLanguage(gettext.NullTranslations):
    def gettext(self, message):
        return "0,5" if message == "0.5" else accented(message)

    def ngettext(self, one, many, count):
        return accented(one if count == 1 else many)


PSEUDO = PseudoLanguage()


@contextmanager
def all_in_pseudo():
    """Also for a turn or a file, which takes its language from its expert."""
    with patch("elicitor_gui.translation.catalogue_for", lambda code: PSEUDO), speaking(PSEUDO):
        yield


def untranslated(widget, study=None, allowed=()):
    """The texts in sight in `widget` that hold English, other than the study's own texts and `allowed`."""
    own = [study.names, *(record.model_dump() for record in study.records())] if study else []
    known = sorted({_tidy(text) for text in _strings([own, list(allowed)])} - {""}, key=len, reverse=True)
    return sorted({text for text in map(_tidy, visible_texts(widget)) if _has_english(text, known)})


def visible_texts(widget):
    assert widget.isVisible()
    for one in [widget, *widget.findChildren(QWidget)]:
        if one.isVisible():
            texts = [*map(one.property, _PROPERTIES), *_items(one), *_painted(one)]
            yield from (text for text in texts if isinstance(text, str) and text)


def _items(widget):
    if isinstance(widget, QHeaderView):
        for section in range(widget.count()):
            yield from (widget.model().headerData(section, widget.orientation(), role) for role in _ROLES)
    elif isinstance(widget, QAbstractItemView | QComboBox):
        model = widget.model()
        for row in range(model.rowCount()):
            cell = model.index(row, 0)
            while cell.isValid():
                yield from map(cell.data, _ROLES)
                cell = cell.siblingAtColumn(cell.column() + 1)
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))


def _painted(widget):
    """What our own code draws: captions, legends, ticks and axis titles."""
    axes = [widget.plotItem.getAxis(side) for side in widget.scales] if isinstance(widget, Figure) else []
    texts, draw = [axis.labelText for axis in axes], QPainter.drawText

    def note(painter, *arguments):
        texts.extend(arguments)
        return draw(painter, *arguments)

    for axis in axes:
        axis.picture = None  # Or its ticks would be replayed, and not drawn.
    if isinstance(widget, LiveFigure):
        widget.redraw(all_of_it=True)
    if type(widget).__module__.startswith("elicitor_gui"):
        with patch.object(QPainter, "drawText", note):
            widget.grab()
    return texts


def _strings(value):
    if isinstance(value, str):
        yield from value.splitlines()
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def _tidy(text):
    if re.search(r"</\w+>", text):
        text = re.sub(r"<[^>]*>", " ", text)
    return " ".join(html.unescape(text).split())


def _has_english(text, known):
    for own in known:
        if own in text:
            text = re.sub(rf"(?<![A-Za-z]){re.escape(own)}(?![A-Za-z])", "", text)
    # What is left of a long text that was cut short.
    pieces = text.split("…")
    if len(pieces) > 1:
        pieces = [piece for piece in pieces if not any(piece.strip() in own for own in known)]
    return any(re.search("[A-Za-z]", re.sub(r"\de[-+]?\d", "", piece)) for piece in pieces)
