"""What is loaded when, in a process of its own."""

import json
import subprocess
import sys

from elicitor_gui.ui.examples import examples

SCRIPT = """
import os, sys
from elicitor_gui.cli.main import main

def heavy():
    return [name for name in ("numpy", "scipy", "pydantic", "pyqtgraph") if name in sys.modules]

def painted(label, _):
    from PySide6.QtCore import QTimer
    if label.text() == "Examples":
        print(heavy(), flush=True)
        timer = QTimer(label, interval=10)
        timer.timeout.connect(lambda: len(heavy()) == 4 and os._exit(0))
        timer.start()

def watch(event, arguments):
    if event == "import" and arguments[0] == "elicitor_gui.ui.start":
        from elicitor_gui.ui.widgets.basics import Label
        Label.paintEvent = painted

sys.addaudithook(watch)
main([])
"""


def test_the_start_page_is_painted_first_and_the_rest_loads_unasked():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "[]")


def test_every_example_is_listed_by_its_title_with_the_first_workshop_first():
    first = next(iter(examples().values()))
    assert first.stem == "first-workshop"
    paths = first.parent.glob("*.json")
    assert examples() == {json.loads(path.read_bytes())["settings"]["title"]: path for path in paths}


def test_no_two_examples_share_a_question_so_that_they_can_go_into_one_project():
    ids = [one["id"] for path in examples().values() for one in json.loads(path.read_bytes())["questions"]]
    assert len(ids) == len(set(ids))
