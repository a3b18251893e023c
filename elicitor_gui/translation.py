"""What an expert reads, in their language. Each message is a whole sentence or label, with named gaps."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

ENGLISH = gettext.NullTranslations()
_catalogue = ContextVar("catalogue", default=ENGLISH)
_BAD_GAP = LookupError, ValueError, AttributeError, TypeError


@contextmanager
def speaking(catalogue: gettext.NullTranslations) -> Iterator[None]:
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def current_catalogue() -> gettext.NullTranslations:
    """A cache of anything translated needs this in its key."""
    return _catalogue.get()


def tr(message: str, /, **values: object) -> str:
    """The message translated, with its ``{gaps}`` filled. A translation with a bad gap is passed over."""
    try:
        # gettext keeps a catalogue's header under the empty message.
        return message and _catalogue.get().gettext(message).format_map(values)
    except _BAD_GAP:
        return message.format_map(values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The same for a message whose form depends on ``{count}``."""
    values = {"count": count, **values}
    try:
        return _catalogue.get().ngettext(one, many, count).format_map(values)
    except _BAD_GAP:
        return ENGLISH.ngettext(one, many, count).format_map(values)


def translatable(message: str) -> str:
    """Enter a constant in the catalogue. Pass it to `tr` where it is shown."""
    return message
