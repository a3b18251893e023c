"""A Windows Python on Debian 12, under Wine 8. Nothing that runs under Wine uses the network."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from build import HERE, PYINSTALLER

PROGRAMS = {
    "wine": "wine wine64 wine64-preloader",
    "Xvfb": "xvfb",
    "objdump": "binutils",
    "micromamba": "micromamba (from conda-forge)",
}
"""What is needed, and the packages that hold it."""
PINS = HERE / "constraints.txt"
FONTS = Path("/usr/share/fonts/truetype/dejavu")
_LINTERS = re.compile(r"mypy|ruff|grimp|import-linter|librt|ast_ser|optype|scipy-stubs|numpy-typing")
_COLOUR_CALLS = "OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile"


def windows_path(path: Path) -> str:
    return str(PureWindowsPath("Z:", path))


@contextmanager
def python_under_wine(work: Path) -> Iterator[list[str]]:
    """The command that starts it, with this process's environment set to suit. `work` is filled once."""
    if missing := [package for program, package in PROGRAMS.items() if not shutil.which(program)]:
        sys.exit(f"Install these first: {' '.join(missing)}")
    (work / "prefix").mkdir(parents=True, exist_ok=True)
    _fetch_wheels(work)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.pop("PIP_CERT", None)
    os.environ.update(
        LANG="C.UTF-8",
        WINEPREFIX=str(work / "prefix"),
        WINEDEBUG="-all",
        # With its debugger, a crash would hang. NumPy needs Microsoft's own C library.
        WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=;ucrtbase,mscms=n,b",
        WINEPATH=windows_path(work / "python" / "Library" / "bin"),
    )
    with _display():
        try:
            if not (work / "ready").exists():
                _fetch_python(work)
                _make_prefix(work)
                (work / "ready").touch()
            os.environ.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=windows_path(work / "wheels"))
            python = ["wine", str(work / "python" / "python.exe")]
            with _desktop(python):
                yield python
        finally:
            subprocess.call(["wineserver", "--kill"])  # Only this prefix's.


@contextmanager
def _display() -> Iterator[None]:
    """A screen of its own, so that nobody's mouse gets in the way."""
    start = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(start, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


@contextmanager
def _desktop(python: list[str]) -> Iterator[None]:
    """Wine's desktop keeps the pipes of whichever program first needs it, so their reader would hang."""
    hold = "import ctypes, sys; print(ctypes.windll.user32.GetDesktopWindow(), flush=True); sys.stdin.read()"
    pipe = subprocess.PIPE
    with subprocess.Popen([*python, "-c", hold], stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as holder:
        assert holder.stdout
        holder.stdout.readline()
        yield


def _fetch_wheels(work: Path) -> None:
    pins = [line for line in PINS.read_text(encoding="utf-8").split() if not _LINTERS.match(line)]
    # pip judges a requirement's marker by this computer, so those for Windows alone are named.
    wanted = [*pins, *PYINSTALLER, "setuptools", "pefile", "pywin32-ctypes"]
    stamp = work / "wheels" / "fetched"
    if not stamp.exists() or stamp.read_text(encoding="utf-8").split() != wanted:
        target = ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:"]
        download = [sys.executable, "-m", "pip", "download", "--quiet", f"--dest={stamp.parent}"]
        subprocess.check_call([*download, *target, *wanted])
        stamp.write_text("\n".join(wanted), encoding="utf-8")


def _from_conda(folder: Path, *packages: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    create = ["micromamba", "create", "-qy", "--platform=win-64", "--channel=conda-forge"]
    subprocess.check_call([*create, f"--prefix={folder}", *packages])


def _fetch_python(work: Path) -> None:
    """Python 3.12 calls functions that Wine 8 lacks."""
    _from_conda(work / "python", "python=3.11", "ucrt")
    shutil.rmtree(work / "python" / "lib", ignore_errors=True)  # Windows would take it for Lib.


def _make_prefix(work: Path) -> None:
    """Supply what Windows 10 has and Wine 8 lacks. None of it goes into the bundle."""
    for step in (["wineboot", "--init"], ["wine", "winecfg", "-v", "win10"]):
        subprocess.run(step, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    system = work / "prefix" / "drive_c" / "windows" / "system32"
    for font in ("Sans", "Sans-Bold", "SansMono"):
        shutil.copy(FONTS / f"DejaVu{font}.ttf", system.parent / "Fonts")
    with zipfile.ZipFile(max(work.glob("wheels/[Pp]y[Ss]ide6_[Ee]ssentials*.whl"))) as wheel:
        converters = set(re.findall(r"\bucnv_\w+", wheel.read("PySide6/Qt6Core.dll").decode("latin-1")))
    forwarded = {
        "icuuc": [f"{name} = icuuc78.{name}_78" for name in converters],
        "bcryptprimitives": ["ProcessPrng = advapi32.SystemFunction036"],
        "mscms": [f"{name} = kernel32.IsDebuggerPresent" for name in _COLOUR_CALLS],  # Each gives 0.
    }
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        _from_conda(icu := Path(scratch, "icu"), "icu=78")
        for library in (*icu.glob("Library/bin/icu[ud][ct]78.dll"), work / "python" / "ucrtbase.dll"):
            (system / library.name).unlink(missing_ok=True)
            shutil.copy(library, system)
        for name, exports in forwarded.items():
            (listed := Path(scratch, f"{name}.def")).write_text("\n".join(["EXPORTS", *exports, ""]), "ascii")
            (library := system / f"{name}.dll").unlink(missing_ok=True)
            subprocess.check_call(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, listed])
