"""The Results tab and model code, on a study of the usual size and on larger ones."""

import time
from functools import partial
from itertools import count

from elicitor_gui.exchange.code import write_study
from tests.benchmarks.bench_stalls import longest_hold
from tests.benchmarks.timing import Ratio, seconds
from tests.benchmarks.window import quiet_repaint, window_on
from tests.studies import generated_study
from tests.ui.user_actions import settle


def wait(tab):
    while tab.busy:
        settle()
        time.sleep(0.002)


def steps(window, tab):
    """What holds the GUI thread, by name. Whatever follows is done in the background."""
    session, bar, turns = window.session, tab.table.verticalScrollBar(), count(1)
    answer = session.study.answers_to(session.question.id)[0]

    def edit():
        session.apply(session.study.edit("Explain", [answer.but(rationale=str(next(turns)))]))

    return {
        "jump down the list": lambda: bar.setValue(next(turns) * 7919 % bar.maximum()),
        "choose a record": lambda: tab.table.selectRow(next(turns) % 20),
        "follow an edit": edit,
        "type in the filter": lambda: tab.words.setText(f"question {next(turns) % 9}"),
    }


def run():
    # The limit is for the usual size.
    for experts, questions, most in ((20, 100, 60), (50, 400, None)):
        with window_on(generated_study(experts, questions, seed=7), "Results") as (window, tab):
            wait(tab)
            for name, step in steps(window, tab).items():
                worst = max(longest_hold(window, step, turns=4) for _ in range(20))
                title = f"{experts * questions} answers, {name}: longest hold / repaint"
                yield Ratio(title, worst / quiet_repaint(), most, detail=f"{1000 * worst:.0f} ms")
                wait(tab)
    for seed, target in enumerate(("r", "jags")):
        studies = (generated_study(10, size, seed + size) for size in (30, 300))
        small, large = (seconds(partial(write_study, study, target)) for study in studies)
        detail = f"{large:.1f} s against {small:.2f} s"
        yield Ratio(f"{target} code, ten times the questions", large / small, 12, detail=detail)
