"""Today's program beside the released one, each in processes of its own, on projects generated afresh."""

import json
import random
from functools import partial
from pathlib import Path

from tests.benchmarks.released import versions
from tests.benchmarks.timing import Ratio, Unavailable, seconds

_OPEN = """
import json, re, sys, time
from pathlib import Path
from elicitor_gui.ui.application import start_application
from elicitor_gui.ui.window import MainWindow

application = start_application()
window = MainWindow()
window.resize(1366, 768)
window.show()
start = time.perf_counter()
window.show_project(Stored.open(sys.argv[1]))
application.processEvents()
taken = time.perf_counter() - start
list(window.workspace.idle_work)
application.processEvents()
status = Path("/proc/self/status").read_text()
held = (int(re.search(rf"{key}:\\s*(\\d+)", status)[1]) / 1024 for key in ("VmRSS", "VmHWM"))
print(json.dumps([taken, *held]))
"""


def run():
    with versions() as both:
        for rows in (_exports, _opening):
            yield from rows(both, random.randrange(10**6))


def _exports(both, seed):
    projects = {one: one.generated(20, 1000, seed) for one in both}
    for format in ("csv", "json"):
        then, now = (
            seconds(partial(one.elicitor, "export", path, "--format", format, "-o", f"out.{format}"))
            for one, path in projects.items()
        )
        name = f"Export 20,000 answers as {format.upper()}: times as fast"
        yield Ratio(name, then / now, at_least=4, detail=f"{then:.1f} s, now {now:.1f} s")


def _opening(both, seed):
    if not Path("/proc/self/status").exists():
        raise Unavailable("resident memory is read from Linux's /proc")
    (then, held, _), (now, holds, peak) = (
        json.loads(one.script(_OPEN, one.generated(200, 1000, seed))) for one in both
    )
    yield Ratio("MB with 200,000 answers open in the window", holds, 800, detail=f"{held:.0f} MB then")
    yield Ratio("MB at the peak of opening them", peak, 800)
    yield Ratio(
        "Opening them: times as fast", then / now, at_least=1, detail=f"{then:.1f} s, now {now:.1f} s"
    )
