"""The ways of asking. Each is one module, with one `Response`, and one row in `table`.

The table brings in numpy and scipy, so it is loaded when it is first used.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

from elicitor_gui.errors import InputError
from elicitor_gui.study.kinds.lump import lump_of, otherwise
from elicitor_gui.study.methods.response import Response

if TYPE_CHECKING:
    from elicitor_gui.study.methods.table import METHODS as METHODS
    from elicitor_gui.study.records.question import Question
else:

    def __getattr__(name: str) -> Any:
        if name != "METHODS":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _table()


_LUMP = "lump"
"""It goes round any of the methods in the table, and is never chosen itself."""


@cache
def _table() -> dict[str, type[Response]]:
    from elicitor_gui.study.methods.table import METHODS

    return METHODS


def method(name: str) -> type[Response]:
    if name == _LUMP:
        from elicitor_gui.study.methods.lump import LumpAndRest

        return LumpAndRest
    if name not in _table():
        raise InputError(f"“{name}” is not a way of asking that this version knows.")
    return _table()[name]


def methods_for(question: "Question") -> list[str]:
    return [name for name, way in _table().items() if way.suits(otherwise(question))]


def usual_method(question: "Question") -> str | None:
    """The facilitator's choice if it suits, or else the first that does. Derived questions have none."""
    names = (name for name in (question.method, *_table()) if name in _table())
    return next((name for name in names if method(name).suits(otherwise(question))), None)


def form_method(question: "Question") -> type[Response]:
    """How the question is asked where there are only entries to fill in."""
    if (name := usual_method(question)) is None:
        raise InputError(f"There is no way of asking about “{question.name}”.")
    return method(_LUMP if lump_of(question) else method(name).stand_in(question) or name)


def recast(response: Response, question: "Question") -> Response:
    """Another program's answer, in a method that suits the question if there is one that says the same."""
    if response.suits(question):
        return response
    taken = (way.taken_from(response) for way in _table().values() if way.suits(question))
    return next(filter(None, taken), response)


def parse_response(data: Any) -> Any:
    return method(str(data.get("method"))).model_validate(data) if isinstance(data, dict) else data
