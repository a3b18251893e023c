"""Ratios measured side by side. A benchmark is a `bench_*.py` module whose `run()` yields `Ratio`s."""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np

PEERS = Path(__file__).parents[2] / ".peers"
BUSY = time.perf_counter if sys.platform == "win32" else time.process_time
"""The processor time of all our threads, which other programs do not add to. Windows rounds it."""
ANDURYL = ["anduryl==1.2.2", "numpy<1.24", "pydantic<2"]


@dataclass(frozen=True)
class Ratio:
    name: str
    value: float
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def holds(self):
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )


class Unavailable(Exception):
    """A peer or data set cannot be had here; the benchmark says so and goes on."""


def clear_caches():
    """Empty every cached function and weak dictionary in the package's modules and their classes."""
    for clear in _clearers(len(sys.modules)):
        clear()


def afresh(work, *arguments, **options):
    clear_caches()
    return work(*arguments, **options)


@cache
def _clearers(_modules_loaded):
    modules = [module for name, module in [*sys.modules.items()] if name.split(".")[0] == "elicitor_gui"]
    held = {id(one): one for module in modules for one in vars(module).values()}
    for owner in [one for one in held.values() if isinstance(one, type)]:
        if owner.__module__.startswith("elicitor_gui"):
            held |= {
                id(one): one.__func__ if hasattr(type(one), "__func__") else one
                for one in vars(owner).values()
            }
    weak = [one.clear for one in held.values() if isinstance(one, WeakKeyDictionary | WeakValueDictionary)]
    return weak + [one.cache_clear for one in held.values() if hasattr(type(one), "cache_clear")]


def seconds(work, clock=time.perf_counter):
    start = clock()
    work()
    return clock() - start


def side_by_side(*works, repeats=7, clock=time.perf_counter):
    """Each work's times, taken in turn after a warm-up so that all see the same machine."""
    times = [[seconds(work, clock) for work in works] for _ in range(repeats + 1)]
    return np.array(times[1:]).T


def medians(*works, repeats=7):
    return np.median(side_by_side(*works, repeats=repeats), axis=1)


def studies(name):
    folder = os.environ.get("ELICITOR_STUDIES")
    if not folder or not (Path(folder) / name).exists():
        raise Unavailable(f"set ELICITOR_STUDIES to a folder that holds {name}")
    return Path(folder) / name


def run_peer(name, requirements, version, script, payload):
    """Run `script` in the peer's own environment, with JSON on standard input and output."""
    home = PEERS / name
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    try:
        if not (home / "installed").exists():
            base = shutil.which(f"python{version}")
            if base is None:
                raise Unavailable(f"{name} needs python{version} on the path")
            # PYENV_VERSION lets a pyenv shim find that version; other launchers ignore it.
            _call([base, "-m", "venv", home], env={**os.environ, "PYENV_VERSION": version})
            _call([python, "-m", "pip", "install", "--quiet", *requirements])
            (home / "installed").touch()
        return json.loads(_call([python, script], input=json.dumps(payload)).splitlines()[-1])
    except subprocess.CalledProcessError as error:
        raise Unavailable(f"{name} could not be installed or run: {error.stderr.strip()[-300:]}") from None


def _call(command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout
