"""Resident memory with Cotopaxi open and every tab visited, and again after long use."""

import gc
import json
import re
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.timing import Ratio, Unavailable, studies

STATUS = Path("/proc/self/status")


def run():
    if not STATUS.exists():
        raise Unavailable("resident memory is read from Linux's /proc")
    command = [sys.executable, "-m", __name__, studies("cotopaxi")]
    opened, warm, used, *edited = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    yield Ratio("MB with Cotopaxi open and every tab visited", opened, 300)
    detail = f"{warm:.0f} then {used:.0f} MB"
    yield Ratio("After 10,000 drag steps and 1,000 switches / before", used / warm, 1.01, detail=detail)
    yield Ratio("kB that each saved answer adds, for the undo history", (edited[1] - edited[0]) * 1024 / 300)


def _megabytes():
    gc.collect()
    return int(re.search(r"VmRSS:\s*(\d+)", STATUS.read_text())[1]) / 1024


def _measure(folder):
    import elicitor_gui as el
    from elicitor_gui.ui.tabs import TABS
    from tests.benchmarks.bench_stalls import longest_hold
    from tests.benchmarks.window import window_on
    from tests.ui.user_actions import move, press, release, settle

    def use(switches, drag_steps):
        for lap in range(switches):
            window.session.select(questions[lap % len(questions)].id)
            settle()
        markers = tab.editor.panel.markers
        low, middle, high = (markers.point_at(marker.value) for marker in markers.markers[1:4])
        press(markers, middle)
        for step in range(drag_steps):
            move(markers, low + (high - low) * (step * 0.618 % 1))
            settle()
        release(markers, middle)
        return _megabytes()

    def save(dfs):
        for df in dfs:
            tab.editor.commit(tab.editor.panel.asked.response.but(df=df))
        return _megabytes()

    with window_on(el.load(folder)) as (window, tab):
        questions = window.session.study.questions
        for name in [*TABS, "Elicit"]:
            longest_hold(window, lambda name=name: window.workspace.turn_to(name))
        list(window.workspace.idle_work)
        opened, warm, used = _megabytes(), use(3 * len(questions), 500), use(1000, 10_000)
        # The first 300 fill the store of remembered fits, which is bounded.
        print(json.dumps([opened, warm, used, save(range(4, 304)), save(range(304, 604))]))


if __name__ == "__main__":
    _measure(sys.argv[1])
