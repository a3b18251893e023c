"""The ways of asking. Each is one module, with one `Response`, and one row in `table`.

The table brings in numpy and scipy, so it is loaded when it is first used.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

from elicitor_gui.errors import InputError
from elicitor_gui.study.methods.response import Response

if TYPE_CHECKING:
    from elicitor_gui.study.methods.table import METHODS as METHODS
    from elicitor_gui.study.records.question import Question
else:

    def __getattr__(name: str) -> Any:
        if name != "METHODS":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _table()


@cache
def _table() -> dict[str, type[Response]]:
    from elicitor_gui.study.methods.table import METHODS

    return METHODS


def method(name: str) -> type[Response]:
    if name not in _table():
        raise InputError(f"“{name}” is not a way of asking that this version knows.")
    return _table()[name]


def methods_for(question: "Question") -> list[str]:
    return [name for name, way in _table().items() if way.suits(question)]


def usual_method(question: "Question") -> str | None:
    """The facilitator's choice if it suits, or else the first that does. Derived questions have none."""
    names = (name for name in (question.method, *_table()) if name in _table())
    return next((name for name in names if method(name).suits(question)), None)


def form_method(question: "Question") -> type[Response]:
    """How the question is asked where there are only entries to fill in."""
    if (name := usual_method(question)) is None:
        raise InputError(f"There is no way of asking about “{question.name}”.")
    return method(method(name).stand_in(question) or name)


def parse_response(data: Any) -> Any:
    return method(str(data.get("method"))).model_validate(data) if isinstance(data, dict) else data
