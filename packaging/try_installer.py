"""On Windows: install Elicitor, use it as a facilitator would, and remove it. Give the installer."""

import ctypes
import os
import subprocess
import sys
import tempfile
import time
import winreg
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from verify import bare_environment, exercise, require, run

assert sys.platform == "win32"

PROGRAM = Path(os.environ["LOCALAPPDATA"], "Programs", "Elicitor")
ENTRY = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Elicitor.lnk")
CONTROL, TAB, ENTER, FULL_STOP = "\x11", "\t", "\r", "\xbe"
"""As Windows numbers the keys. Those of digits and capitals are their own codes."""
_NO_CONSOLE, _KEY_UP = 2, 2
_user = ctypes.windll.user32


def until(holds: Callable[[], object], problem: str) -> None:
    deadline = time.monotonic() + 120
    while not holds():
        require(time.monotonic() < deadline, problem)
        time.sleep(0.5)


def press(keys: str) -> None:
    """All at once."""
    for key, flags in [*((key, 0) for key in keys), *((key, _KEY_UP) for key in reversed(keys))]:
        _user.keybd_event(ord(key), _user.MapVirtualKeyW(ord(key), 0), flags, 0)
        time.sleep(0.05)


def title_in_front() -> str:
    _user.GetWindowTextW(_user.GetForegroundWindow(), title := ctypes.create_unicode_buffer(200), 200)
    return title.value


def double_click_command() -> str:
    with suppress(FileNotFoundError):
        kind = winreg.QueryValue(winreg.HKEY_CURRENT_USER, r"Software\Classes\.elicit")
        return winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{kind}\shell\open\command")
    return ""


def check_installation() -> None:
    require(b"elicitor-window.exe" in ENTRY.read_bytes(), "The Start menu's entry is wrong.")
    program = (PROGRAM / "elicitor-window.exe").read_bytes()
    subsystem = program[int.from_bytes(program[60:64], "little") + 92]
    require(subsystem == _NO_CONSOLE, "The window would bring a console with it.")
    notices = (PROGRAM / "THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8")
    require("Other libraries from the operating system" not in notices, "The notices are not complete.")


def take_an_answer(scratch: Path) -> None:
    """In the example, with real key presses: the Elicit tab, its second field, and a new value."""
    env, project = bare_environment(scratch), scratch / "example.elicit"

    def elicitor(words: str) -> str:
        return run(PROGRAM / "elicitor.exe", *words.split(), cwd=scratch, env=env)

    window = subprocess.Popen(double_click_command().replace("%1", str(project)), env=env)
    try:
        until(lambda: title_in_front().endswith("– Elicitor"), "The window did not open the example.")
        time.sleep(2)
        for keys in (CONTROL + "4", TAB, "3", "1", FULL_STOP, "2", "5", ENTER):
            press(keys)
        until(lambda: "31.25" in elicitor("export example.elicit --format csv"), "The answer was not saved.")
        press(CONTROL + "Q")
        require(window.wait(60) == 0, "The window crashed as it closed.")
    finally:
        window.kill()
    elicitor("report example.elicit -o answered.html")
    require(b"31.25" in (scratch / "answered.html").read_bytes(), "The report lacks the answer.")


def main() -> None:
    require(not PROGRAM.exists(), f"This would replace and remove {PROGRAM}. Uninstall that first.")
    kept = PROGRAM / "kept.elicit"
    with tempfile.TemporaryDirectory() as temporary:
        run(sys.argv[1], "/S", cwd=(home := Path(temporary)))
        try:
            check_installation()
            exercise(PROGRAM / "elicitor.exe", PROGRAM / "_internal" / "elicitor_gui", home)
            take_an_answer(home / "use")
        finally:
            kept.touch()
            run(PROGRAM / "uninstall.exe", "/S", cwd=home)
            until(lambda: not double_click_command(), "The uninstaller did not finish.")
            left = list(PROGRAM.glob("*"))
            kept.unlink(missing_ok=True)
            with suppress(OSError):
                PROGRAM.rmdir()
        require(left == [kept] and not ENTRY.exists(), f"The uninstaller should leave only {kept}: {left}")
    print("The installed program opened the example, took an answer and wrote its reports, and was removed.")


if __name__ == "__main__":
    main()
