"""The commands and code in the manual run as written, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from elicitor_gui.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda page: page.name
)
def test_commands_and_code_run(page, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        for line in re.findall(r"^\$ elicitor (.*)", text, re.MULTILINE):
            command, _, target = line.partition(" > ")
            with (
                Path(target.strip() or "printed.txt").open("w", encoding="utf-8") as out,
                redirect_stdout(out),
            ):
                assert main(shlex.split(command, comments=True)) == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        (
            "from elicitor_gui.cli.main import main\ntry: main(['--help'])\nexcept SystemExit: pass",
            "PySide6 scipy numpy",
        ),
        ("import elicitor_gui", "PySide6 numpy"),
        ("import elicitor_gui as el\nfor name in el.__all__: getattr(el, name)", "PySide6 scipy.stats"),
    ],
)
def test_heavy_libraries_stay_unloaded(code, unwanted):
    check = f"{code}\nimport sys\nprint([name for name in {unwanted.split()} if name in sys.modules])"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout.endswith(
        "[]\n"
    )
