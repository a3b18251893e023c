"""Redraw the manual's pictures from the real window: `python -m tests.screenshots`."""

import os
import tempfile
from pathlib import Path

import elicitor_gui as el
from elicitor_gui.ui.examples import examples
from elicitor_gui.ui.importing.dialog import ImportDialog
from tests.benchmarks.bench_stalls import longest_hold
from tests.benchmarks.window import window_on
from tests.reference import DATA
from tests.ui.user_actions import click, click_text, settle

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def draw():
    PICTURES.mkdir(exist_ok=True)
    with window_on(el.load(next(iter(examples().values())))) as (window, elicit):

        def save(name, tab):
            longest_hold(window, lambda: window.workspace.turn_to(tab))
            settle()
            window.grab().save(str(PICTURES / f"{name}.png"))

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
