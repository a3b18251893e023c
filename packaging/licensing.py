"""What may go into the bundle.

Qt's parts are listed by what is allowed, all of it under the LGPL, so that a part that is new in a later Qt
stays out until someone has checked its licence. PySide6-Essentials also holds parts that are under the GPL
alone, such as Lottie, Quick Timeline, the Wayland compositor and the virtual keyboard's plugin.
"""

import re
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

QT_MODULES = {
    *("Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets"),
    *("DBus", "XcbQpa", "WaylandClient", "WlShellIntegration"),
}
QT_PLUGINS = {
    "iconengines": ("qsvgicon",),
    "imageformats": ("qjpeg", "qsvg"),
    "platforminputcontexts": ("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    "platforms": ("qcocoa", "qoffscreen", "qwayland", "qwindows", "qxcb"),
    "platformthemes": ("qxdgdesktopportal",),
    "styles": ("qmacstyle", "qmodernwindowsstyle"),
    "wayland-decoration-client": ("adwaita", "bradient"),
    "wayland-shell-integration": ("xdg-shell",),
}
# Python's own modules link to the first three. The last are the other bindings of Qt.
GPL_NAMES = ("libreadline*", "readline.*", "libgdbm*", "_gdbm.*", "PyQt*")

_QT_MODULE = re.compile(r"(?:lib)?Qt6?(\w+)\.(?:abi3\.so|so[.\d]*|pyd|dll|framework)")


def is_allowed(path: PurePath) -> bool:
    if any(fnmatchcase(part, pattern) for part in path.parts for pattern in GPL_NAMES):
        return False
    if "PySide6" in path.parts and {"plugins", "qml"}.intersection(path.parts):
        return path.stem.removeprefix("lib") in QT_PLUGINS.get(path.parent.name, ())
    return all(found[1] in QT_MODULES for part in path.parts if (found := _QT_MODULE.fullmatch(part)))


def refused(bundle: Path) -> list[str]:
    """The files in a finished bundle that must not be there."""
    files = (path.relative_to(bundle) for path in bundle.rglob("*") if not path.is_dir())
    return sorted(path.as_posix() for path in files if not is_allowed(path))
