"""Print every benchmark's ratios beside their targets. Names on the command line choose some of them."""

import importlib
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import Unavailable

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
names = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
if unknown := set(sys.argv[1:]) - set(names):
    sys.exit(f"No benchmark is called {', '.join(sorted(unknown))}. Choose from: {', '.join(names)}")

if len(chosen := sys.argv[1:] or names) > 1:
    # What one benchmark leaves in a process can double the times of the next.
    sys.exit(max(subprocess.call([sys.executable, "-m", "tests.benchmarks", name]) for name in chosen))

print(f"\n{chosen[0]}: Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
with tempfile.TemporaryDirectory() as home:
    os.environ["ELICITOR_HOME"] = home
    try:
        for ratio in importlib.import_module(f"tests.benchmarks.bench_{chosen[0]}").run():
            target = f"<= {ratio.at_most:g}" if ratio.at_most else ""
            target += f">= {ratio.at_least:g}" if ratio.at_least else ""
            verdict = ("ok" if ratio.holds else "MISSED") if target else ""
            print(f"  {ratio.name:66}{ratio.value:9.2f} {target:8}{verdict:7}{ratio.detail}", flush=True)
    except Unavailable as reason:
        print(f"  not measured: {reason}")
