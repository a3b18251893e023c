"""The ways of asking. Each is one module, with one `Response`, and one row here."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from elicitor_gui.errors import InputError
from elicitor_gui.study.methods.response import Response

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

# In the order offered: the first that suits a question is its usual method. Modules load on first use.
METHODS = {
    "probability": "probability:EventProbability",
    "quantiles": "quantiles:Quantiles",
    "tertiles": "tertiles:Tertiles",
    "bisection": "bisection:Bisection",
    "roulette": "roulette:Roulette",
    "ranges": "ranges:Ranges",
    "four_point": "four_point:FourPoint",
    "fox": "fox:Fox",
    "chaloner_duncan": "chaloner_duncan:ChalonerDuncan",
    "equivalent_sample": "equivalent_sample:EquivalentSample",
    "future_sample": "future_sample:FutureSample",
    "centre_and_quantile": "centre_and_quantile:CentreAndQuantile",
    "rate": "rate:Rate",
    "population": "population:Population",
    "share_quantiles": "shares:ShareQuantiles",
    "shares": "shares:Shares",
}


@cache
def method(name: str) -> type[Response]:
    if name not in METHODS:
        raise InputError(f"“{name}” is not a way of asking that this version knows.")
    return resolve_name(f"{__name__}.{METHODS[name]}")


def methods_for(question: "Question") -> list[str]:
    return [name for name in METHODS if method(name).suits(question)]


def usual_method(question: "Question") -> str | None:
    """The facilitator's choice if it suits, or else the first that does. Derived questions have none."""
    names = (name for name in (question.method, *METHODS) if name in METHODS)
    return next((name for name in names if method(name).suits(question)), None)


def parse_response(data: Any) -> Any:
    return method(str(data.get("method"))).model_validate(data) if isinstance(data, dict) else data
