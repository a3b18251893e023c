"""Test Elicitor for Windows, build its bundle and installer, and try them: natively, or under Wine."""

import argparse
import os
import runpy
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

from build import HERE, ROOT
from wine import python_under_wine

VERSION = runpy.run_path(str(ROOT / "elicitor_gui" / "version.py"))["__version__"]
INSTALLER = Path("dist", f"Elicitor-{VERSION}-setup.exe")
STEPS = "test", "bundle", "installer", "try"
NO_HANGING = "--override-ini=faulthandler_timeout=400", "--override-ini=faulthandler_exit_on_timeout=true"


def run(command: Sequence[str | Path], folder: Path) -> bool:
    """Through pipes, since Python under Wine cannot start with its streams on a file."""
    streams = subprocess.PIPE
    with subprocess.Popen(
        command, cwd=folder, stdin=streams, stdout=streams, stderr=subprocess.STDOUT
    ) as process:
        assert process.stdin and process.stdout
        process.stdin.close()
        while said := os.read(process.stdout.fileno(), 4096):
            sys.stdout.buffer.write(said)
            sys.stdout.flush()
    return process.returncode == 0


def mirrored(copy: Path) -> Path:
    """The checkout as it is now, apart from its own .venv and build, which are Linux's."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    files = {Path(name) for name in names if (ROOT / name).is_file()}
    for folder in {name.parts[0] for name in files}:
        for old in list((copy / folder).rglob("*")):
            if old.is_file() and old.suffix != ".pyc" and old.relative_to(copy) not in files:
                old.unlink()
    for name in files:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, copy / name)
    return copy


def make_installer(source: Path) -> bool:
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if makensis is None:
        sys.exit("The installer is made by NSIS 3. Install that first.")
    values = {"BUNDLE": source / "dist" / "elicitor", "VERSION": VERSION, "OUTPUT": ROOT / INSTALLER}
    (ROOT / INSTALLER).parent.mkdir(exist_ok=True)
    defined = (f"-D{name}={value}" for name, value in values.items())
    return run([makensis, "-V2", *defined, HERE / "installer.nsi"], source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments are passed to pytest.")
    parser.add_argument("--only", action="append", choices=STEPS, help="one step; repeatable")
    parser.add_argument(
        "--work",
        type=Path,
        default=ROOT / "build" / "wine",
        metavar="FOLDER",
        help="where Wine's set-up is kept",
    )
    options, for_pytest = parser.parse_known_args()
    native, work, outcomes = sys.platform == "win32", options.work.resolve(), []
    with nullcontext([sys.executable]) if native else python_under_wine(work) as python:
        source = ROOT if native else mirrored(work / "source")
        steps: dict[str, Callable[[], bool]] = {
            "test": lambda: run(
                [*python, "packaging/bootstrap.py", "test", *NO_HANGING, *for_pytest], source
            ),
            "bundle": lambda: run([*python, "packaging/build.py"], source),
            "installer": lambda: make_installer(source),
            "try": lambda: run([*python, "packaging/try_installer.py", ROOT / INSTALLER], source),
        }
        for name in options.only or STEPS:
            began, passed = time.monotonic(), steps[name]()
            outcomes.append(f"{name}: {'passed' if passed else 'FAILED'} in {time.monotonic() - began:.0f} s")
            if not passed and name != "test":  # Each of the others needs the one before.
                break
    print(*outcomes, sep="\n")
    sys.exit(any("FAILED" in outcome for outcome in outcomes))


if __name__ == "__main__":
    main()
