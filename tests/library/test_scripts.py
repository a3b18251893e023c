"""The manual's two whole scripts, which `test_manual.py` also runs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import elicitor_gui as el
from tests.reference import real_data

ROOT = Path(el.__file__).parents[1]
BLOCKS = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/analyst.md").read_text("utf-8"), re.M | re.S)
TRIAL, TREE = (text for text in BLOCKS if "Project.create(" in text)


def test_mypy_passes_them_and_sees_a_misspelt_method(tmp_path):
    pytest.importorskip("mypy")
    scripts = {"trial": TRIAL, "tree": TREE, "wrong": TREE.replace("add_path", "add_paht")}
    for name, text in scripts.items():
        (tmp_path / f"{name}.py").write_text(text, "utf-8")
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", *tmp_path.glob("*.py")]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert re.findall(r"(\w+)\.py:\d+: error", printed) == ["wrong"], printed


@pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
def test_the_second_runs_on_cotopaxi(tmp_path, monkeypatch, qapp):
    branch = "Next eruption, andesitic magma, Plinian eruption"
    script, names = TREE.replace('"volcano", "Lahar"', f"{str(real_data('cotopaxi'))!r}, {branch!r}"), {}
    monkeypatch.chdir(tmp_path)
    exec(script, names)
    assert next(iter(names["ranking"].first_order)) == branch
    assert "Cooke" in el.study_prior(names["project"], branch).source
