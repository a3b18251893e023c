"""Set up a private environment with pinned versions, then: run [ARGS] | test [ARGS] | bench [NAMES]."""

import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PINS = ROOT / "packaging" / "constraints.txt"
ACTIONS = {
    "run": ["-m", "elicitor_gui"],
    "test": ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"],
    "bench": ["-m", "tests.benchmarks"],
}
NEEDED = (
    "It needs the network, and Windows 10, macOS 13, a Linux with glibc 2.34, or later. "
    "A 64-bit Python 3.11 to 3.14 suits them all; python.org has one."
)


def install() -> None:
    """From wheels alone, so that nothing is compiled: the pinned ones, or else the newest that fit."""
    print("Installing into .venv; this needs the network once.", file=sys.stderr)
    if fresh := not PYTHON.exists():
        try:
            venv.create(HOME, with_pip=True, symlinks=sys.platform != "win32")
        except subprocess.CalledProcessError:
            shutil.rmtree(HOME, ignore_errors=True)
            sys.exit("This Python cannot make an environment. On Debian and Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--only-binary=:all:", "-e", f"{ROOT}[test]"]
    here = f"Python {platform.python_version()} on {platform.platform()}"
    if subprocess.call([*pip, "-c", str(PINS)], stdout=sys.stderr):
        print(f"The pinned versions cannot be had for {here}. Trying the newest that can.", file=sys.stderr)
        if subprocess.call(pip, stdout=sys.stderr):
            if fresh:  # The next try may be with another Python.
                shutil.rmtree(HOME, ignore_errors=True)
            sys.exit(f"Elicitor could not be installed for {here}; pip's message is above. {NEEDED}")
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", str(ROOT / "elicitor_gui")], stdout=sys.stderr)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Elicitor cannot run on Python {platform.python_version()}. {NEEDED}")
    if len(sys.argv) < 2 or sys.argv[1] not in ACTIONS:
        sys.exit(__doc__)
    stamp, wanted = (
        HOME / "installed",
        bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes(),
    )
    if not stamp.exists() or stamp.read_bytes() != wanted:
        install()
        stamp.write_bytes(wanted)
    action, *arguments = sys.argv[1:]
    return subprocess.call([str(PYTHON), *ACTIONS[action], *arguments], cwd=None if action == "run" else ROOT)


if __name__ == "__main__":
    sys.exit(main())
