"""The quick parts of packaging. `python packaging/verify.py` builds and runs the real things."""

import fnmatch
import os
import plistlib
import runpy
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from elicitor_gui.disk.writing import PROJECT_SUFFIX

PACKAGING = Path(__file__).parents[1] / "packaging"


def test_gpl_only_parts_are_refused_wherever_they_lie(tmp_path, monkeypatch):
    monkeypatch.setattr(
        fnmatch, "fnmatch", lambda *both: fnmatch.fnmatchcase(*map(str.lower, both))
    )  # Windows
    allowed = [
        "PySide6/QtWidgets.abi3.so",
        "PySide6/Qt/lib/libQt6Core.so.6",
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/plugins/platforms/qwindows.dll",
        "PySide6/Qt/lib/QtSvg.framework/Versions/A/QtSvg",
        "pyqtgraph/Qt/QtCore/__init__.pyi",
    ]
    forbidden = [
        "libreadline.so.8",
        "lib-dynload/readline.cpython-311-x86_64-linux-gnu.so",
        "libQt6Lottie.so.6",
        "PySide6/Qt6Charts.dll",
        "PySide6/QtCharts.pyd",
        "PySide6/Qt/lib/libQt6WaylandCompositor.so.6",
        "PySide6/Qt/lib/QtQuickTimeline.framework/Versions/A/QtQuickTimeline",
        "PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so",
        "PyQt6/QtCore.abi3.so",
    ]
    for name in allowed + forbidden:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert runpy.run_path(str(PACKAGING / "licensing.py"))["refused"](tmp_path) == sorted(forbidden)


def test_the_notices_cover_indirect_packages_and_hold_the_lgpl():
    module = runpy.run_path(str(PACKAGING / "notices.py"))
    text = module["notices"](module["needed_by"]("elicitor"), [])
    contents = text[: text.index("=====")].lower().replace("_", "-")
    assert all(
        f"  {name} " in contents
        for name in ("numpy", "lazy-loader", "lxml", "markupsafe", "shiboken6", "python")
    )
    assert "pytest" not in contents
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text and "NumPy Developers" in text


@pytest.mark.parametrize("failures", [0, 1, 2])
def test_bootstrap_tries_the_pins_then_other_wheels_then_says_what_is_needed(tmp_path, monkeypatch, failures):
    (script := tmp_path / "packaging" / "bootstrap.py").parent.mkdir()
    install, tried = runpy.run_path(str(shutil.copy(PACKAGING / "bootstrap.py", script)))["install"], []

    def call(command, **_):
        tried.extend([command] * ("pip" in command))
        return len(tried) <= failures

    monkeypatch.setattr("venv.create", lambda home, **_: home.mkdir())
    monkeypatch.setattr(subprocess, "call", call)
    with pytest.raises(SystemExit, match="64-bit Python") if failures == 2 else nullcontext():
        install()
    assert ["-c" in command for command in tried] == [True, False][: failures + 1]
    assert all("--only-binary=:all:" in command for command in tried)
    assert (tmp_path / ".venv").exists() == (failures < 2)


def test_the_macos_application_claims_projects():
    declared = plistlib.loads((PACKAGING / "macos" / "Info.plist").read_bytes())
    (kind,), (opened,) = declared["UTExportedTypeDeclarations"], declared["CFBundleDocumentTypes"]
    assert opened["LSItemContentTypes"] == [kind["UTTypeIdentifier"]]
    assert kind["UTTypeTagSpecification"]["public.filename-extension"] == [PROJECT_SUFFIX[1:]]


@pytest.mark.skipif(sys.platform != "linux", reason="the desktop entry is Linux's")
def test_the_install_script_adds_and_removes_only_its_own_files(tmp_path):
    bundle, home = shutil.copytree(PACKAGING / "linux", tmp_path / "my bundle"), tmp_path / "home"
    for name in ("elicitor", "elicitor.png"):
        (bundle / name).touch()
    env, entry = {"HOME": str(home), "PATH": os.defpath}, home / ".local/share/applications/elicitor.desktop"
    subprocess.run(["sh", bundle / "install.sh"], env=env, check=True, capture_output=True)
    assert f'Exec="{bundle}/elicitor" %f' in entry.read_text().splitlines()
    assert (home / ".local/bin/elicitor").resolve() == bundle / "elicitor"
    assert "*.elicit" in (home / ".local/share/mime/packages/elicitor.xml").read_text()
    subprocess.run(["sh", bundle / "install.sh", "--remove"], env=env, check=True, capture_output=True)
    assert not list(home.rglob("*elicitor*")) and (bundle / "elicitor").exists()
