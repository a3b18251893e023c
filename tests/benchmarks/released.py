"""Elicitor 0.1.0, taken out of git, to measure beside today's."""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.timing import Unavailable

COMMIT = "71a117c"
ROOT = Path(__file__).parents[2]
_GENERATE = """
import sys
from tests.studies import generated_study
Stored.create(sys.argv[1], generated_study(*map(int, sys.argv[2:])))
"""


@dataclass(frozen=True)
class Version:
    source: Path
    folder: Path
    """Where its files and its data folder are."""

    def python(self, *arguments):
        """What a fresh process prints."""
        own = {"PYTHONPATH": str(self.source), "ELICITOR_HOME": str(self.folder / "home")}
        command = [sys.executable, *map(str, arguments)]
        options = {"cwd": self.folder, "env": os.environ | own, "check": True, "text": True}
        return subprocess.run(command, stdout=subprocess.PIPE, **options).stdout

    def script(self, code, *arguments):
        """In it, `Stored` is this version's class for a project's file."""
        name = "ProjectFile" if self.source == ROOT else "Project"
        return self.python(
            "-c", f"from elicitor_gui.store.project import {name} as Stored\n{code}", *arguments
        )

    def elicitor(self, *arguments):
        return self.python("-m", "elicitor_gui", *arguments)

    def generated(self, experts, questions, seed):
        """A project in this version's own format."""
        path = self.folder / f"{experts}-{questions}-{seed}.elicit"
        self.script(_GENERATE, path, experts, questions, seed)
        return path


@contextmanager
def versions():
    """Yields the released version and today's."""
    try:
        command = ["git", "archive", "--format=zip", COMMIT]
        archive = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise Unavailable(f"it needs git, and a clone whose history holds commit {COMMIT}") from None
    with tempfile.TemporaryDirectory() as name:
        source, then, now = (Path(name) / part for part in ("source", "then", "now"))
        zipfile.ZipFile(io.BytesIO(archive)).extractall(source)
        (source / "resources").rename(source / "elicitor_gui" / "resources")  # Where installing puts it.
        then.mkdir()
        now.mkdir()
        released = Version(source, then)
        released.python("-m", "compileall", "-q", source / "elicitor_gui")
        yield released, Version(ROOT, now)
