"""Every public name is typed and documented, its example runs, and the manual's reference is current."""

import doctest
import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import elicitor_gui as el

ROOT = Path(__file__).parents[1]
REFERENCE = runpy.run_path(str(ROOT / "packaging" / "reference.py"))
public, sections, entries, members = (REFERENCE[key] for key in ("public", "sections", "entries", "members"))
every = pytest.mark.parametrize("name", el.__all__)


def listed(section):
    return [one.strip("*\\ ") for head in entries(section) for one in head.split(",")]


def annotations(name):
    thing = public(name)
    if isinstance(thing, type):
        return [one.declaration for one in members(thing)]
    return [REFERENCE["declaration"](name)]


RESULTS = set(
    re.findall(r"\w+", " ".join(re.split("->|^\\w+:", one)[-1] for n in el.__all__ for one in annotations(n)))
)


@every
def test_the_docstring_is_complete(name):
    thing = public(name)
    parts = sections(thing.__doc__ or "")
    assert parts[""] and ">>>" in parts["Examples"] and parts["References"]
    for page in re.findall(r"[\w-]+\.md", parts["References"]):
        assert (ROOT / "docs" / page).exists()
    if not isinstance(thing, type):
        assert parts["Returns"]
    elif "Parameters" not in parts:
        # A script does not make it, or else each of its fields says what it is.
        assert name in RESULTS | {"Project"} or all(one.text for one in members(thing))
        return
    assert sorted(listed(parts.get("Parameters", ""))) == sorted(inspect.signature(thing).parameters)
    assert all(entries(parts.get("Parameters", "")).values())


@every
@pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
def test_the_examples_run(name, tmp_path, monkeypatch, qapp):
    """With only the public names in reach, as a reader has them."""
    monkeypatch.chdir(tmp_path)
    thing, report = public(name), []
    for text in [thing.__doc__, *(one.text for one in (members(thing) if isinstance(thing, type) else ()))]:
        names = {one: getattr(el, one) for one in el.__all__} | {"el": el}
        test = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
        doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.append)
    assert not report, "".join(report)


def test_every_edit_of_a_project_says_what_it_does():
    assert [one.name for one in members(el.Project) if not one.text] == []


def test_nothing_public_is_typed_as_any():
    untyped = [one for name in el.__all__ for one in annotations(name) if re.search(r"\bAny\b", one)]
    # A data frame's class depends on which library is installed.
    assert [one for one in untyped if not one.startswith("to_frame(")] == []


def test_what_a_public_function_returns_is_public():
    functions = [public(name) for name in el.__all__ if not isinstance(public(name), type)]
    returned = {
        word
        for function in functions
        for word in re.findall(r"\w+", REFERENCE["declaration"](function.__name__).rpartition("->")[2])
        if inspect.isclass(found := function.__globals__.get(word))
        and found.__module__.startswith("elicitor_gui")
    }
    assert returned - set(el.__all__) == set()


def test_the_reference_is_current():
    is_current = REFERENCE["PAGE"].read_text("utf-8") == REFERENCE["page"]()
    assert is_current, "Run: .venv/bin/python packaging/reference.py"


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(AttributeError, match=r"no attribute 'fitt'\. Did you mean 'fit'"):
        _ = el.fitt
    with pytest.raises(AttributeError, match=r"no attribute 'zzz'\.$"):
        _ = el.zzz


# Each `ignore` marks a mistake that mypy must find, since an unused one is an error.
SCRIPT = """
from typing import assert_type

import elicitor_gui as el

fits = el.fit([20, 30, 50], [0.25, 0.5, 0.75], lower=0)
assert_type(fits["gamma"], el.Fit)
dose = fits.suggested.distribution
pooled = el.pool([fits, dose, el.Gamma(4, 0.1)], weights=[2, 1, 1])
assert_type(pooled, el.Distribution)
assert_type(pooled.cdf(30), float)
assert_type(el.Beta(2, 8).sf(0.5), float)
assert_type(el.Poisson(2).pdf(1), float)
assert_type(pooled.expect(lambda x: x**2) + pooled.mode(), float)
pooled.ppf([0.05, 0.95]).tolist(), pooled.rvs(10).mean(), pooled.to_scipy().entropy()
assert_type(el.kaplan_meier([1, 2], [1, 0]).survival(1), float)
hedged = el.robust(el.Beta(30, 70))
assert_type(el.update(hedged, el.observe("binomial", successes=9, trials=12)).mean(), float)
assert_type(el.classical_model(el.load("study.elicit")), el.ClassicalModel)

el.fitt  # type: ignore[attr-defined]
el.fit([1], [0.5], lower="none")  # type: ignore[arg-type]
pooled.men()  # type: ignore[attr-defined]
"""


def test_mypy_sees_the_api(tmp_path):
    pytest.importorskip("mypy")
    (script := tmp_path / "script.py").write_text(SCRIPT)
    # From the project's folder, whose cache makes it quick.
    command = [sys.executable, "-m", "mypy", str(script)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
