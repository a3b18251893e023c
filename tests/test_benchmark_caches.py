"""The benchmarks find the package's caches for themselves, so that none is timed warm."""

from functools import lru_cache
from weakref import WeakKeyDictionary

from elicitor_gui import phrasing
from tests.benchmarks import timing


def test_a_new_cache_of_each_sort_is_cleared(monkeypatch):
    class Holder:
        __module__ = phrasing.__name__
        method = staticmethod(lru_cache(abs))

    function, known = lru_cache(abs), WeakKeyDictionary({Holder: 1})
    for name, new in {"Holder": Holder, "function": function, "known": known}.items():
        monkeypatch.setattr(phrasing, name, new, raising=False)
    function(-1), Holder.method(-1)
    timing._clearers.cache_clear()
    timing.clear_caches()
    assert (function.cache_info().currsize, Holder.method.cache_info().currsize, len(known)) == (0, 0, 0)
