"""PyInstaller's recipe for the one-folder bundle. build.py runs it, in an environment of its own."""

import plistlib
import shutil
import sys
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(SPECPATH)
sys.path.insert(0, SPECPATH)

import licensing
import notices

package = Path(str(files("elicitor_gui")))
drawing = package / "resources" / "icons" / "elicitor.svg"


def icon(path):
    reader = QImageReader(str(drawing))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(path)):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")
    return str(path)


# Run from inside the package, the script would put the package's own folders on the import path.
script = shutil.copy(package / "__main__.py", Path(workpath, "elicitor.py"))
analysis = Analysis(
    [str(script)],
    # The API's names are imported in __init__.pyi, which the analysis does not read. It ships as data.
    hiddenimports=collect_submodules("elicitor_gui", on_error="raise"),
    datas=collect_data_files("elicitor_gui"),
    # python-docx finds its templates by way of a folder that holds only code, so that folder must exist.
    module_collection_mode={"docx": "pyz+py"},
    hookspath=[str(HERE / "hooks")],
    excludes=[
        *("readline", "dbm", "curses", "tkinter", "setuptools", "pkg_resources"),
        *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "pyqtgraph.examples", "pyqtgraph.opengl"),
    ],
)
code = PYZ(analysis.pure)
# A Windows program either has a console, which commands need, or never shows one. So there are two.
consoles = {"win32": {"elicitor": True, "elicitor-window": False}, "darwin": {"elicitor": False}}
programs = [
    EXE(
        code,
        analysis.scripts,
        name=name,
        exclude_binaries=True,
        upx=False,
        console=console,
        icon=icon(Path(workpath, "elicitor.ico")) if sys.platform == "win32" else None,
    )
    for name, console in consoles.get(sys.platform, {"elicitor": True}).items()
]
# The C library is part of every Windows that Qt runs on, and nothing is drawn with OpenGL.
spare = "ucrtbase.", "api-ms-win-", "opengl32sw."
binaries = [entry for entry in analysis.binaries if not Path(entry[0]).name.lower().startswith(spare)]
# Of Qt's translations, only those of its buttons and dialogs are used.
needed = [
    entry
    for entry in analysis.datas
    if "translations" not in Path(entry[0]).parts or Path(entry[0]).name.startswith("qtbase_")
]
collected = COLLECT(*programs, binaries, needed, name="elicitor", upx=False)
bundle = Path(collected.name)
listed = bundle / "THIRD-PARTY-NOTICES.txt"

try:
    if refused := licensing.refused(bundle):
        sys.exit(f"These may not go into the bundle (see packaging/licensing.py): {', '.join(refused)}")
    taken = (Path(source) for _, source, kind in binaries if kind != "SYMLINK")
    # PyInstaller's own launcher is part of the bundle; the packages that it builds with are not.
    packages = [*notices.needed_by("elicitor"), distribution("pyinstaller")]
    listed.write_text(notices.notices(packages, taken), encoding="utf-8")
except BaseException:
    shutil.rmtree(bundle)
    raise
icon(bundle / "elicitor.png")
if sys.platform == "linux":
    shutil.copytree(HERE / "linux", bundle, dirs_exist_ok=True)
elif sys.platform == "darwin":
    BUNDLE(
        collected,
        [(listed.name, str(listed), "DATA")],
        name="Elicitor.app",
        icon=icon(Path(workpath, "elicitor.icns")),
        bundle_identifier="org.elicitor.Elicitor",
        version=distribution("elicitor").version,
        info_plist=plistlib.loads((HERE / "macos" / "Info.plist").read_bytes()),
    )
