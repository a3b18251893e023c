"""A question's set-up, from format 1 to format 2."""

from typing import Any

# Format 1 held all these fields side by side. These were their defaults.
_FIELDS: dict[str, dict[str, Any]] = {
    "bisection": {"depth": 3},
    "centre_and_quantile": {"centre_is": "mode", "threshold": None},
    "chaloner_duncan": {"trials": 10},
    "equivalent_sample": {"estimate_is": "mean"},
    "four_point": {"confidence": None},
    "fox": {"k": 0.5},
    "future_sample": {"study_finds": None, "study_size": None},
    "ranges": {"ranges": []},
    "rate": {"exposure": None, "tail": 0.1},
    "roulette": {"bins_from": None, "bins_to": None, "bins": 10},
    "share_quantiles": {"cautious": False},
}


def upgraded(old: dict[str, Any]) -> dict[str, Any]:
    """The fields of each method that was set up. A field that format 1 lacked raises `KeyError`."""
    if unknown := set(old.keys()).difference(*_FIELDS.values()):
        raise KeyError(unknown)
    new = {
        method: {name: old.get(name, usual) for name, usual in fields.items()}
        for method, fields in _FIELDS.items()
    }
    return {method: fields for method, fields in new.items() if fields != _FIELDS[method]}
