"""Many answers through `Project`, against the same ones imported from a file."""

import tempfile
from itertools import count
from pathlib import Path

import pandas as pd

import elicitor_gui as el
from tests.benchmarks.timing import Ratio, medians


def run():
    experts, questions = [f"Person {at}" for at in range(20)], [f"Q{at}" for at in range(250)]
    rows = [(one, name, 1.5 + at, 3.5 + at, 7.5 + at) for name in questions for at, one in enumerate(experts)]
    frame = pd.DataFrame(rows, columns=["expert", "question", "25%", "50%", "75%"]).assign(lower=0)
    answers = {
        name: {one: [1.5 + at, 3.5 + at, 7.5 + at] for at, one in enumerate(experts)} for name in questions
    }
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(table := Path(folder, "answers.csv"), index=False)
        paths = (Path(folder, f"{at}.elicit") for at in count())
        filled = el.Project.create(next(paths))
        filled.import_data(frame)
        from_file, from_frame, by_call = medians(
            lambda: el.Project.create(next(paths)).import_data(table),
            lambda: el.Project.create(next(paths)).import_data(frame),
            lambda: filled.answer_all(answers, round=filled.open_round()),
            repeats=3,
        )
    for name, time in (("from a data frame", from_frame), ("in one call", by_call)):
        detail = f"{time:.2f} s against {from_file:.2f} s"
        yield Ratio(f"5,000 answers {name}, against a CSV file", time / from_file, at_most=1.5, detail=detail)
