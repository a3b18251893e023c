"""Build the desktop bundle for this platform, in the folder dist. It needs the network once."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "build" / "bundle"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
PYINSTALLER = "pyinstaller==6.22.3", "pyinstaller-hooks-contrib==2026.11"


def environment(home: Path) -> Path:
    """A new environment, and the folder of its programs."""
    venv.create(home, with_pip=True, clear=True, symlinks=os.name != "nt")
    return home / PROGRAMS


def main() -> None:
    # An environment is used again until the pins or the requirements change.
    home, stamp = WORK / "environment", WORK / "environment" / "installed"
    wanted = (
        sys.version.encode()
        + (HERE / "constraints.txt").read_bytes()
        + (ROOT / "pyproject.toml").read_bytes()
    )
    python = (
        home / PROGRAMS if stamp.exists() and stamp.read_bytes() == wanted else environment(home)
    ) / "python"
    # Setuptools would ship whatever an earlier build left here, deleted modules included.
    shutil.rmtree(ROOT / "build" / "lib", ignore_errors=True)
    install = [
        "pip",
        "install",
        "--quiet",
        "--only-binary=:all:",
        "-c",
        HERE / "constraints.txt",
        ROOT,
        *PYINSTALLER,
    ]
    freeze = ["PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", HERE / "elicitor.spec"]
    for step in (install, [*freeze, "--workpath", WORK, "--distpath", ROOT / "dist"]):
        # Away from the checkout, so that the installed package is the one that is found.
        if subprocess.call([python, "-m", *map(str, step)], cwd=WORK):
            sys.exit("The bundle was not built; the reason is above.")
        stamp.write_bytes(wanted)
    print(f"Built {ROOT / 'dist' / ('Elicitor.app' if sys.platform == 'darwin' else 'elicitor')}")


if __name__ == "__main__":
    main()
