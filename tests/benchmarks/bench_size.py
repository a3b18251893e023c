"""The usual study (20 experts, 100 questions) against ten times either, freshly generated."""

import random
import tempfile
import tracemalloc
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

from elicitor_gui.store.project import ProjectFile
from tests.benchmarks.timing import Ratio, medians
from tests.benchmarks.window import window_on
from tests.studies import generated_study
from tests.ui.user_actions import settle

LARGER = {"experts": (200, 100), "questions": (20, 1000)}


def run():
    seed = random.randrange(10**6)
    usual = generated_study(20, 100, seed)
    for what, size in LARGER.items():
        studies = usual, generated_study(*size, seed)
        with tempfile.TemporaryDirectory() as folder:
            paths = [
                ProjectFile.create(Path(folder) / f"{at}.elicit", one).path for at, one in enumerate(studies)
            ]
            small, large = medians(*(partial(ProjectFile.open, path) for path in paths), repeats=5)
            yield _ratio(f"Open, 10x {what}", small, large, 12)
            small, large = (_peak(partial(ProjectFile.open, path)) for path in paths)
            yield Ratio(
                f"Open, 10x {what}: memory",
                large / small,
                12,
                detail=f"{small / 1e6:.0f} and {large / 1e6:.0f} MB",
            )
        with ExitStack() as stack:
            windows = [stack.enter_context(window_on(study)) for study in studies]
            for name, step in (("Save one answer", _save), ("Undo", _undo), ("Switch question", _switch)):
                times = medians(*(partial(step, *window, count()) for window in windows), repeats=30)
                yield _ratio(f"{name} in the window, 10x {what}", *times, 1.5)


def _save(window, tab, steps):
    response = tab.editor.panel.asked.response
    tab.editor.commit(response.but(plausible_upper=2 * response.values[-1] + next(steps)))
    settle()


def _undo(window, tab, steps):
    window.session.undo()
    settle()


def _switch(window, tab, steps):
    window.session.step(questions=1)
    settle()


def _ratio(name, small, large, most):
    return Ratio(name, large / small, most, detail=f"{1000 * small:.1f} and {1000 * large:.1f} ms")


def _peak(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
