"""Run the generated model code in every program that it is written for.

PyMC and NumPyro come from PyPI, and CmdStan from conda-forge if micromamba is on the path. They are kept in
.proofs/. R, brms, JAGS and LibreOffice must come from the system; any that is absent is skipped.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON_HOME, STAN_HOME = ROOT / ".proofs" / "python", ROOT / ".proofs" / "stan"
PYTHON = PYTHON_HOME / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def installed(home: Path, *steps: list[str | Path]) -> bool:
    stamp = home / "installed"
    if not stamp.exists() and not any(subprocess.call(step) for step in steps):
        stamp.touch()
    return stamp.exists()


tests: list[str | Path] = [sys.executable, ROOT / "packaging/bootstrap.py", "test", "tests/exchange/code"]
if installed(
    PYTHON_HOME,
    [sys.executable, "-m", "venv", PYTHON_HOME],
    [PYTHON, "-m", "pip", "install", "--quiet", "pymc", "numpyro"],
):
    os.environ["ELICITOR_MODELLING_PYTHON"] = str(PYTHON)
if (micromamba := shutil.which("micromamba")) and installed(
    STAN_HOME,
    [micromamba, "create", "-qy", "-p", STAN_HOME, "--override-channels", "-c", "conda-forge", "cmdstan"],
):
    # Activating the environment sets CMDSTAN and the compiler.
    tests = [micromamba, "run", "-p", STAN_HOME, *tests]
sys.exit(subprocess.call([*tests, *sys.argv[1:]]))
