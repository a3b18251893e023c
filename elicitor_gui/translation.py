"""What an expert reads, in their language. Each message is a whole sentence or label, with named gaps."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_ENGLISH = gettext.NullTranslations()
_catalogue = ContextVar("catalogue", default=_ENGLISH)


@contextmanager
def speaking(catalogue: gettext.NullTranslations) -> Iterator[None]:
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def tr(message: str, /, **values: object) -> str:
    """The message translated, with its ``{gaps}`` filled."""
    return _catalogue.get().gettext(message).format_map(values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The same for a message whose form depends on ``{count}``."""
    return _catalogue.get().ngettext(one, many, count).format_map({"count": count, **values})


def translatable(message: str) -> str:
    """Enter a constant in the catalogue. Pass it to `tr` where it is shown."""
    return message
