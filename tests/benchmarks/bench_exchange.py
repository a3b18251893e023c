"""Ten times the study, to import, merge and export; and the reader against the csv module alone."""

import contextlib
import csv
import io
import tempfile
import tracemalloc
from itertools import count
from pathlib import Path

from elicitor_gui.cli.main import main
from elicitor_gui.exchange.cells.writing import csv_bytes, xlsx_bytes
from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.reading import load
from elicitor_gui.study.merging.merge import merge
from tests.benchmarks.timing import Ratio, clear_caches, medians
from tests.studies import generated_study

SIZES = ((20, 100), (40, 500))


def plain_table(study):
    rows = [["expert", "question", "unit", "lower", "upper", "scale", "5%", "50%", "95%", "probability"]]
    for question in study.questions:
        about = [question.name, question.unit, question.lower, question.upper, question.scale]
        for answer in study.answers_to(question.id):
            stated = answer.response
            numbers = (
                [None] * 3 + [stated.probability] if question.kind == "event" else [*stated.values, None]
            )
            rows.append([study.label(answer.expert, real=True), *about, *numbers])
    return rows


def peak(work):
    tracemalloc.start()
    work()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def jobs(folder, size):
    study, projects = generated_study(*size, seed=11), count()
    rows = plain_table(study)
    folder.mkdir()
    (folder / "a.csv").write_bytes(csv_bytes(rows))
    (folder / "a.xlsx").write_bytes(xlsx_bytes({"Answers": rows}))
    (folder / "half.csv").write_bytes(csv_bytes(rows[::2]))
    half, whole = load(folder / "half.csv"), load(folder / "a.csv")

    def importing(name):
        with contextlib.redirect_stdout(io.StringIO()):
            assert (
                main(["import", str(folder / name), "--into", str(folder / f"{next(projects)}.elicit")]) == 0
            )

    return {
        "import CSV": lambda: importing("a.csv"),
        "import XLSX": lambda: importing("a.xlsx"),
        "merge": lambda: merge(half, {"whole": whole}),
    }


def exports(size):
    """Every answer is fitted, so these are smaller studies."""
    study = generated_study(*size, seed=12)

    def exporting(format):
        clear_caches()
        render(study, format)

    return {f"export {format.upper()}": lambda format=format: exporting(format) for format in ("csv", "json")}


def growth(usual, large, repeats):
    for name in usual:
        small, big = medians(usual[name], large[name], repeats=repeats)
        yield Ratio(
            f"{name}: time, ten times the study", big / small, 12, detail=f"{small:.2f} s, {big:.2f} s"
        )
        small, big = peak(usual[name]) / 1e6, peak(large[name]) / 1e6
        yield Ratio(
            f"{name}: memory, ten times the study", big / small, 12, detail=f"{small:.1f} MB, {big:.1f} MB"
        )


def run():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from growth(*(jobs(folder / str(size[0]), size) for size in SIZES), repeats=3)
        path = folder / str(SIZES[0][0]) / "a.csv"
        ours, bare = medians(lambda: load(path), lambda: list(csv.reader(path.read_text().splitlines())))
        yield Ratio(
            "read 2,000 answers, against splitting the CSV alone", ours / bare, detail=f"{ours:.3f} s"
        )
    yield from growth(exports((10, 25)), exports((20, 125)), repeats=1)
