"""Redraw the manual's pictures from the real window: `python -m tests.screenshots`."""

import os
import tempfile
from functools import partial
from pathlib import Path

import elicitor_gui as el
from elicitor_gui.ui.importing.dialog import ImportDialog
from elicitor_gui.ui.style import RESOURCES
from tests.benchmarks.bench_stalls import longest_hold
from tests.benchmarks.window import window_on
from tests.reference import DATA
from tests.ui.user_actions import click, click_text, settle

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def _window_on(example):
    return window_on(el.load(RESOURCES / "examples" / f"{example}.json"))


def _save(window, name, tab):
    longest_hold(window, lambda: window.workspace.turn_to(tab))
    settle()
    window.grab().save(str(PICTURES / f"{name}.png"))


def draw():
    for example, tab in (("survival", "Answer"), ("dose-response", "Answer"), ("assurance", "Assurance")):
        with _window_on(example) as (window, _):
            _save(window, example, tab)
    with _window_on("first-workshop") as (window, elicit):
        save = partial(_save, window)
        save("overview", "Overview")
        save("question", "Questions")
        save("quantity", "Answer")
        window.session.select("stop", "expert-2")
        click(elicit.editor.panel.line.guides)
        click(elicit.editor.panel.line.anchors)
        save("event", "Answer")
        window.session.select("response")
        room = window.workspace.turn_to("Room")
        settle()
        click_text(room, "2 Answers")
        click_text(room, "Reveal the round")
        save("room", "Room")
        save("combine", "Pools")
        window.workspace.turn_to("Results")
        settle()
        click_text(window, "Model code")
        save("results", "Results")
        window.session.undo()  # The reveal, which locked the round.
        dialog = ImportDialog(window, window.session)
        dialog.show()
        longest_hold(window, lambda: dialog.add([DATA / "awkward/own_headings.csv"]))
        dialog.resize(1320, 520)
        settle()
        dialog.grab().save(str(PICTURES / "importing.png"))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["ELICITOR_HOME"] = home
        draw()
