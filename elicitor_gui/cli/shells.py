"""Making commands behave alike in every shell, and above all in those of Windows."""

import argparse
import glob
import io
import os
import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from elicitor_gui.errors import InputError


def prepare_streams() -> None:
    """What goes to a file or a pipe is UTF-8, whatever the system's code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def command_line(words: Iterable[str]) -> str:
    """To be pasted. Windows' Command Prompt knows only double quotes."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w.=-]+", word) else f'"{word}"' for word in words)


def with_wildcards(options: argparse.Namespace) -> argparse.Namespace:
    """Expand * and ? in every path but the output's, which could only replace a file that nobody named."""
    for name, value in vars(options).items():
        if isinstance(value, list) and all(isinstance(one, Path) for one in value):
            setattr(options, name, [path for pattern in value for path in _at_least_one(pattern)])
        elif isinstance(value, Path) and name != "output":
            found = _matches(value) or [value]  # It may name a project that is yet to be made.
            if len(found) > 1:
                raise InputError(f"{value} matches {len(found)} files, where one is needed.")
            setattr(options, name, found[0])
    return options


def _matches(pattern: Path) -> list[Path]:
    if not {"*", "?"} & set(str(pattern).removeprefix(pattern.drive)) or os.path.lexists(pattern):
        return [pattern]
    # Brackets are ordinary in names. Excel keeps a file named ~$… beside each workbook that it has open.
    found = map(Path, glob.glob(str(pattern).replace("[", "[[]")))  # noqa: PTH207
    return sorted(path for path in found if not path.name.startswith("~$"))


def _at_least_one(pattern: Path) -> list[Path]:
    if paths := _matches(pattern):
        return paths
    raise InputError(f"No file matches {pattern}.")
