"""Running the examples on a page of the manual."""

import re
import shlex
from contextlib import redirect_stdout
from pathlib import Path

from elicitor_gui.cli.main import main

BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run_examples(page, name):
    """Run the scripts and commands in order, in the current folder, and say how many there were."""
    names, ran = {}, 0
    for language, text in BLOCK.findall(page):
        if language == "python":
            exec(compile(text, name, "exec"), names)
            ran += 1
        for line in re.findall(r"^\$ elicitor (.*)", text, re.MULTILINE):
            command, _, target = line.partition(" > ")
            with (
                Path(target.strip() or "printed.txt").open("w", encoding="utf-8") as out,
                redirect_stdout(out),
            ):
                assert main(shlex.split(command, comments=True)) == 0, line
            ran += 1
    return ran
