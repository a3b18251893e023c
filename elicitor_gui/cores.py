"""Sharing long work among the computer's cores."""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from elicitor_gui.progress import Progress
from elicitor_gui.translation import reading_language, set_language

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing import Queue

S = TypeVar("S")
U = TypeVar("U")
T = TypeVar("T")

_MOST_HELPERS = 7
_spare_cores = 0
_work: Callable[[Any], Any]
"""In a helping process."""


def use_every_core() -> None:
    """Only for the program itself: a new process runs the main script again, and a user's may not bear it."""
    global _spare_cores
    # Our matrices are too small to share out, and the idle threads would spin on the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    _spare_cores = min(cores - 1, _MOST_HELPERS)


def across_cores(
    work: Callable[[S, U], T], shared: S, items: Sequence[U], batch: int, helpers: int, progress: Progress
) -> list[T]:
    """`work(shared, item)` for each item, in order, with at most that many `helpers`.

    They take batches from the end, and this process from the start. It does whatever they have not
    finished when it gets there, so one that fails changes nothing.
    """
    batches = [items[at : at + batch] for at in range(0, len(items), batch)]
    offered: dict[int, Future[list[T]]] = {}
    finished: set[int] = set()
    results: list[T] = []
    with ExitStack() as stack:
        if helpers := min(helpers, _spare_cores, len(batches) - 1):
            with suppress(OSError, RuntimeError):
                pool = stack.enter_context(_pool(helpers, work, shared))
                for at in reversed(range(len(batches))):
                    offered[at] = pool.submit(_do, batches[at])
                    offered[at].add_done_callback(partial(lambda at, _: finished.add(at), at))
        for at, some in enumerate(batches):
            progress(len(finished) / len(batches))
            if (theirs := offered.get(at)) and theirs.done() and not theirs.exception():
                results += theirs.result()
            else:
                results += [work(shared, item) for item in some]
            finished.add(at)
    return results


@contextmanager
def _pool(helpers: int, work: Callable[..., Any], shared: object) -> Iterator["Executor"]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Forking is unsafe beside Qt's threads. Large arguments would block until each process had started.
    context = get_context("spawn")
    parcels, parcel = context.Queue(), pickle.dumps(partial(work, shared))
    parcels.cancel_join_thread()
    for _ in range(helpers):
        parcels.put(parcel)
    pool = ProcessPoolExecutor(helpers, context, _start, (parcels, reading_language()))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start(parcels: "Queue[bytes]", language: str) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    set_language(language)
    gc.disable()
    _work = pickle.loads(parcels.get())
    gc.freeze()
    gc.enable()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(items: Sequence[Any]) -> list[Any]:
    return [_work(item) for item in items]
