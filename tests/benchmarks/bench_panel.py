"""Private turns, the progress grid, answer files and erasing, at the usual size and ten times that."""

import tempfile
from itertools import count
from pathlib import Path

from elicitor_gui.exchange.forms.writing import form_bytes
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.answer_files import questionnaire, questionnaires
from elicitor_gui.ui.workshop.expert_mode import hand_over
from tests.benchmarks.timing import Ratio, medians
from tests.benchmarks.window import quiet_repaint, window_on
from tests.planted import erased
from tests.studies import generated_study
from tests.ui.user_actions import settle


def run():
    usual, large = generated_study(20, 100, seed=5), generated_study(20, 1000, seed=6)
    yield from _turns(usual, large)
    yield from _files(usual, large)
    yield from _grid(generated_study(200, 1000, seed=7))


def _growth(name, works, at_most, repeats):
    small, large = medians(*works, repeats=repeats)
    detail = f"{1000 * large:.1f} ms against {1000 * small:.1f} ms"
    return Ratio(f"{name}: 1,000 questions against 100", large / small, at_most, detail=detail)


def _turns(usual, large):
    with window_on(usual) as (first, _), window_on(large) as (second, _):
        steps, pages = count(), []
        for window in (first, second):
            window.show()  # Each turn puts every other window away.
            hand_over(window)
            window.guest.turn_to("Question")
            pages.append(window.guest.deck.currentWidget())
        first.show()

        def save(page):
            page.editor.commit(
                Quantiles(probabilities=(0.05, 0.5, 0.95), values=(5, 20, 60 + next(steps) / 9))
            )
            settle()

        def there_and_back(page):
            for target in (page.next, page.back):
                target.click()
                settle()

        for name, act in (("Save an answer in expert mode", save), ("Turn the page", there_and_back)):
            yield _growth(name, [lambda page=page, act=act: act(page) for page in pages], 1.5, 30)


def _files(usual, large):
    def answered(study):
        later = study.after(rounds.open_next(study))
        files = {}
        for expert, content in zip(later.experts[:5], questionnaires(later, later.experts, 2), strict=False):
            file = Study().after(Study().edit("Make", content.records()))
            files[expert.id] = file.after(file.edit("Answer", [one.but(round=2) for one in file.answers]))
        return later, files

    def recorded(study):
        return Study().after(Study().edit("Make", study.records(), names=study.names))

    def sent(study):
        return questionnaire(study, study.experts[0], 1)

    with tempfile.TemporaryDirectory() as folder:
        paths = (Path(folder) / f"{number}.elicit" for number in count())
        for name, prepare, act in (
            ("Write an answer file", recorded, lambda study: write_answer_file(next(paths), sent(study))),
            ("Write a form", recorded, lambda study: form_bytes(sent(study))),
            ("Merge five answer files", answered, lambda both: merge(*both)),
            ("Erase an expert", recorded, lambda study: erased(study, "e0")),
        ):
            inputs = map(prepare, (usual, large))
            yield _growth(name, [lambda given=given, act=act: act(given) for given in inputs], 12, 3)


def _grid(study):
    with window_on(study, "Rounds and progress") as (window, page):
        bar, steps, session = (
            page.grid.table.verticalScrollBar(),
            count(),
            window.session,
        )

        def edit():
            held = session.study.answer("q1", "e1", 1)
            session.apply(session.study.edit("Explain", [held.but(rationale=str(next(steps)))]))

        for name, step in (("a page down", lambda: bar.setValue(20 * next(steps))), ("an edit", edit)):
            # The totals follow in idle moments, and would slow a bare repaint that was timed meanwhile.
            (taken,) = medians(lambda step=step: (step(), settle(), settle(), settle()), repeats=20)
            title = f"Grid of 200 by 1,000, {name}, in bare repaints"
            yield Ratio(title, taken / quiet_repaint(), 60, detail=f"{1000 * taken:.0f} ms")
