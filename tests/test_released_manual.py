"""Every command and script in the manual of 0.1.0 still runs, on the projects that 0.1.0 made."""

import re
import shutil
from dataclasses import replace

import pytest

from tests.benchmarks.released import versions
from tests.benchmarks.timing import Unavailable
from tests.manual import run_examples

# The manual's unfinished commands speak of these without making them.
_MAKE = """
from pathlib import Path
from elicitor_gui.cli.main import main
Path("returned").mkdir()
for expert, path in ("Ada", "first.csv"), ("Ben", "returned/second.csv"):
    Path(path).write_text(f"expert,question,25%,50%,75%\\n{expert},Net flow,20,30,50\\n")
assert main(["import", "first.csv", "--into", "study.elicit"]) == 0
"""


@pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
def test_the_released_manual_still_runs(tmp_path, monkeypatch, qapp):
    try:
        with versions() as (released, _):
            (made := tmp_path / "made").mkdir()
            replace(released, folder=made).python("-c", _MAKE)
            paths = [released.source / "README.md", *(released.source / "docs").glob("*.md")]
            pages = {path.stem: path.read_text("utf-8") for path in paths}
    except Unavailable as reason:
        pytest.skip(str(reason))
    ran = 0
    for name, text in pages.items():
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        ran += run_examples(text, name)
        for line in re.findall(r"^elicitor .*", text, re.MULTILINE):
            monkeypatch.chdir(shutil.copytree(made, tmp_path / str(ran)))
            ran += run_examples(f"```console\n$ {line}\n```", name)
    assert ran == sum(len(re.findall(r"^(```python|(\$ )?elicitor )", text, re.M)) for text in pages.values())
