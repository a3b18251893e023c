"""The bundle's third-party notices, from the metadata and licence files of what went into it."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from itertools import starmap
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

LICENCES = Path(__file__).parent / "licences"
COMMON = Path("/usr/share/common-licenses")
"""Where Debian's copyright files say that the full texts are."""
QT_PACKAGES = {"pyside6_essentials", "shiboken6"}
QT = """\
Qt and Qt for Python are copyright The Qt Company Ltd and other contributors. They are used here, unchanged,
under the GNU Lesser General Public License version 3, which follows with the licence that it extends.
They are separate shared libraries in _internal/PySide6 and _internal/shiboken6, and you may replace them
with compatible versions.

Their source code is at https://download.qt.io/official_releases/ (in qt/ and QtForPython/).
The notices for third-party code inside Qt are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
On Windows, Qt comes with Microsoft's Visual C++ runtime, which may be passed on with a program.
On Linux, Qt comes with ICU, copyright Unicode, Inc., under the licence at https://www.unicode.org/license.txt.
"""
_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|COPYRIGHT)[\w.-]*(?<!\.py)(?<!\.pyc)", re.IGNORECASE)

Notice = tuple[str, str]
"""A title, and the text below it."""


def notices(packages: Iterable[Distribution], binaries: Iterable[Path]) -> str:
    """`binaries` are where the bundle's libraries were taken from."""
    libraries = set(map(Path.resolve, binaries))
    conda = list(_conda_packages(libraries))
    libraries -= {library for _, held in conda for library in held}
    sections = [*map(_of_package, packages), _of_python(), *starmap(_of_conda, conda), *_of_system(libraries)]
    sections += [(path.stem, path.read_text(encoding="utf-8")) for path in sorted(LICENCES.iterdir())]
    contents = "\n".join(f"  {title}" for title, _ in sections)
    texts = (f"{'=' * 100}\n{title}\n{'=' * 100}\n\n{text.strip()}\n" for title, text in sections)
    return "\n".join([f"Elicitor comes with the following work by others.\n\n{contents}\n", *texts])


def needed_by(name: str) -> list[Distribution]:
    """Every package that this one needs at run time on this platform, however indirectly."""
    found: dict[str, Distribution] = {}
    waiting = [distribution(name)]
    while waiting:
        for requirement in map(Requirement, waiting.pop().requires or ()):
            if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
                package = distribution(requirement.name)
                if package.name not in found:
                    found[package.name] = package
                    waiting.append(package)
    return sorted(found.values(), key=lambda package: package.name.lower())


def _of_package(package: Distribution) -> Notice:
    title = f"{package.name} {package.version}"
    if package.name.lower().replace("-", "_") in QT_PACKAGES:
        return f"{title} (LGPL-3.0-only)", QT
    files = [
        one for one in package.files or () if _LICENCE_FILE.fullmatch(one.name) or "licenses" in one.parts
    ]
    if not files:
        raise SystemExit(f"{title} has no licence file, so it cannot go into the bundle.")
    texts = (f"--- {one} ---\n\n{one.read_binary().decode(errors='replace')}" for one in files)
    expression = package.metadata.json.get("license_expression")
    return f"{title} ({expression})" if expression else title, "\n\n".join(texts)


def _of_python() -> Notice:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    path = next(path for folder in folders for path in sorted(folder.glob("LICENSE*.txt")))
    return f"Python {platform.python_version()}", path.read_text(encoding="utf-8")


def _conda_packages(libraries: set[Path]) -> Iterator[tuple[dict[str, Any], set[Path]]]:
    """Where Python came from conda: the record of each package that gave libraries, and which they are."""
    home = Path(sys.base_prefix).resolve()
    for path in sorted(home.glob("conda-meta/*.json")):
        record = json.loads(path.read_bytes())
        if held := libraries & {home / name for name in record["files"]}:
            yield record, held


def _of_conda(record: dict[str, Any], held: set[Path]) -> Notice:
    title = f"{record['name']} {record['version']} ({record['license']})"
    files = sorted(Path(record["extracted_package_dir"], "info", "licenses").rglob("*"))
    texts = [
        one.read_bytes().decode(errors="replace")
        for one in files
        if one.is_file() and one.suffix.lower() != ".rtf"
    ]
    if not texts and record["license"] != "blessing":  # That is SQLite, which is in the public domain.
        raise SystemExit(f"{title} has no licence file in conda's cache, so it cannot go into the bundle.")
    return title, "\n\n".join([", ".join(sorted(one.name for one in held)), *texts])


def _of_system(binaries: set[Path]) -> Iterator[Notice]:
    """The libraries that came from the operating system. Debian and its kin can say whose they are."""
    homes = [Path(home).resolve() for home in (sys.prefix, sysconfig.get_path("stdlib"))]
    if sys.platform == "win32":  # There Python's own licence file covers the libraries that come with it.
        homes.append(Path(sys.base_prefix).resolve())
    libraries = {path for path in binaries if not any(map(path.is_relative_to, homes))}
    owners: dict[str, list[str]] = {}
    for library in sorted(libraries):
        if not library.name.startswith(("libpython", "python")):
            owners.setdefault(_owner(library), []).append(library.name)
    cited = set()
    for owner, names in sorted(owners.items()):
        if owner:
            text = Path("/usr/share/doc", owner, "copyright").read_text(encoding="utf-8", errors="replace")
            cited |= {name.rstrip(".") for name in re.findall(rf"{COMMON}/([\w.-]+)", text)}
            yield f"{owner} ({', '.join(names)})", text
        else:
            print(
                f"Add the licences of these to the notices before you pass the bundle on: {', '.join(names)}"
            )
            yield "Other libraries from the operating system", "\n".join(names)
    for path in sorted({(COMMON / name).resolve() for name in cited if (COMMON / name).is_file()}):
        yield f"{path} (cited above)", path.read_text(encoding="utf-8")


def _owner(library: Path) -> str:
    if shutil.which("dpkg-query") is None:
        return ""
    search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
    return subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
