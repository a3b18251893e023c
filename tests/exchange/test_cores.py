"""Helping processes change only how soon an export is done."""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor, wait
from importlib.resources import files

import pytest

from elicitor_gui import cores
from elicitor_gui.exchange import writers
from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.reading import load
from elicitor_gui.progress import Cancelled, unwatched
from elicitor_gui.translation import in_language, reading_language

EXAMPLE = files("elicitor_gui.resources") / "examples" / "first-workshop.json"


@pytest.fixture(autouse=True)
def a_spare_core(monkeypatch):
    monkeypatch.setattr(cores, "_spare_cores", 1)
    yield
    assert not multiprocessing.active_children()


def until(condition):
    end = time.monotonic() + 120
    while not (met := condition()) and time.monotonic() < end:
        time.sleep(0.02)
    return met


def signed(shared, item):
    """The first item, which the caller takes, lasts until the helper is well past the last."""
    flag, ending = shared
    if item == 0:
        until(flag.exists)
    elif item == 5 and multiprocessing.parent_process():
        flag.touch()
        if ending:
            os._exit(1)
    return item, reading_language(), os.getpid()


@pytest.mark.parametrize("ending", [False, True])
def test_results_come_in_order_and_in_the_language_even_if_a_helper_ends(tmp_path, ending):
    fractions = []
    with in_language("fr"):
        done = cores.across_cores(signed, (tmp_path / "flag", ending), range(10), 1, 1, fractions.append)
    assert [one[:2] for one in done] == [(item, "fr") for item in range(10)]
    assert done[0][2] == os.getpid() != done[-1][2]
    assert fractions == sorted(fractions)


def test_cancelling_ends_the_helpers():
    def cancel(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        cores.across_cores(max, 0, range(100), 1, 1, cancel)


def test_a_script_starts_no_process(monkeypatch):
    monkeypatch.setattr(cores, "_spare_cores", 0)
    monkeypatch.delattr(cores, "_pool")
    assert cores.across_cores(max, 1, range(3), 1, 4, unwatched) == [1, 1, 2]


@pytest.mark.parametrize("format", ["csv", "json"])
def test_an_export_is_the_same_with_a_helper(monkeypatch, format):
    study = load(EXAMPLE)
    alone = render(study, format)
    monkeypatch.setattr(writers, "_ANSWERS_FOR_A_PROCESS", 1)
    monkeypatch.setattr(writers, "_BATCH", 1)
    offered, submit = [], ProcessPoolExecutor.submit
    monkeypatch.setattr(
        ProcessPoolExecutor, "submit", lambda *given: offered.append(submit(*given)) or offered[-1]
    )
    assert render(study, format, request=writers.Request(progress=lambda _: wait(offered))) == alone
    assert [len(one.result()) for one in offered] == [1] * len(study.questions)
