"""The high-precision reference cases, and the real studies that are kept outside the project."""

import json
import math
import os
from pathlib import Path

import pytest

from elicitor_gui.errors import Refusal

DATA = Path(__file__).parent / "data"
_REFERENCE, _MODEL, _CLINICAL = (
    json.loads((DATA / f"{name}_values.json").read_text(encoding="utf-8"))
    for name in ("reference", "model", "clinical")
)
CASES = [*_REFERENCE, *_MODEL, *_CLINICAL["cases"]]
TRIALS = _CLINICAL["data"]


def cases(*methods):
    """Parametrise a test's `case` over the reference cases of these methods."""
    chosen = [case for case in CASES if case["method"] in methods]
    assert {case["method"] for case in chosen} == set(methods)
    return pytest.mark.parametrize("case", chosen, ids=[case["id"] for case in chosen])


def check(case, compute):
    """Compare `compute(**input)`, a dict, with the case; or its refusal with the expected code and bounds."""
    expected = dict(case["expected"])
    if "refusal" in expected:
        with pytest.raises(Refusal) as caught:
            compute(**case["input"])
        got = {"refusal": caught.value.code, **caught.value.bounds}
        expected.pop("reason", None)
    else:
        got = compute(**case["input"])
    expected.pop("for_information", None)
    _agree(got, expected, case["tolerance"], case["id"])


def _agree(got, want, tolerance, where):
    if isinstance(want, dict):
        for key, value in want.items():
            _agree(got[key], value, tolerance.get("by_output", {}).get(key, tolerance), f"{where}.{key}")
    elif isinstance(want, list):
        for index, (one, other) in enumerate(zip(got, want, strict=True)):
            _agree(one, other, tolerance, f"{where}[{index}]")
    elif want == "inf":
        assert got == math.inf, where
    elif isinstance(want, str | bool) or want is None:
        assert got == want, where
    else:
        assert abs(got - want) <= tolerance["abs"] + tolerance["rel"] * abs(want), (where, got, want)


def real_data(name):
    """A path among the real studies; skips the test when they are not at hand."""
    folder = os.environ.get("ELICITOR_STUDIES")
    if not folder or not (Path(folder) / name).exists():
        pytest.skip(f"set ELICITOR_STUDIES to a folder that holds {name}")
    return Path(folder) / name
