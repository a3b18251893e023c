"""The report: how its time grows, how long it holds the window, and its time beside 0.1.0's."""

import random
import tempfile
import time
from itertools import count
from pathlib import Path

import numpy as np

from elicitor_gui.report.formats import FORMATS, write_report
from elicitor_gui.study.pooling.combining import study_prior
from tests.benchmarks.released import versions
from tests.benchmarks.timing import Ratio, medians, seconds
from tests.benchmarks.window import bare_repaint
from tests.studies import generated_study

_SEEDS = count(1)
# As in the window, the program is loaded already.
_WRITE = """
import sys, time
import elicitor_gui as el
from tests.studies import generated_study
el.write_report(generated_study(2, 2, 0, 0), sys.argv[2])
study, start = el.load(sys.argv[1]), time.perf_counter()
el.write_report(study, sys.argv[2])
print(time.perf_counter() - start)
"""


def _fresh(questions):
    """Never seen before, so that no fit is remembered."""
    return generated_study(20, questions, next(_SEEDS), calibration=5)


def _written(questions, path, **options):
    study = _fresh(questions)
    return seconds(lambda: write_report(study, path, **options))


def run():
    yield from _by_itself()
    with versions() as both:
        seed = random.randrange(10**6)
        projects = {one: one.generated(20, 100, seed) for one in both}
        for suffix in (".pdf", ".docx"):
            then, now = (
                float(one.python("-c", _WRITE, path, f"report{suffix}")) for one, path in projects.items()
            )
            name, detail = (
                f"{suffix} of the usual study: times as fast as released",
                f"{then:.1f} s, now {now:.1f} s",
            )
            yield Ratio(name, then / now, at_least=3, detail=detail)


def _by_itself():
    with bare_repaint() as repaint, tempfile.TemporaryDirectory() as folder:
        (unit,) = medians(repaint, repeats=50)
        steps, times = [], {}

        def timed(step):
            start, result = time.perf_counter(), step()
            steps.append(time.perf_counter() - start)
            return result

        for suffix in FORMATS:
            path = Path(folder, f"report{suffix}")
            _written(5, path)
            before, large, after = _written(10, path), _written(100, path, on_gui=timed), _written(10, path)
            small, times[suffix] = (before + after) / 2, large
            detail = f"{large:.1f} s against {small:.1f} s"
            yield Ratio(f"{suffix}: 100 questions / 10, 20 experts", large / small, at_most=12, detail=detail)
        study = _fresh(100)
        fits = seconds(lambda: [study_prior(study, question) for question in study.questions])
        detail = f"{times['.pdf']:.1f} s against {fits:.1f} s"
        yield Ratio("PDF of 100 questions / fitting their answers", times[".pdf"] / fits, detail=detail)
        longest = np.quantile(steps, 0.99)
        detail = f"{1000 * longest:.0f} ms against {1000 * unit:.1f} ms"
        yield Ratio(
            "a step on the GUI thread, 99th percentile / bare repaint", longest / unit, 60, detail=detail
        )
