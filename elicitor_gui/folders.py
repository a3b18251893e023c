"""Where Elicitor keeps its own files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The user's data folder, for backups, preferences and the error log. ELICITOR_HOME moves it."""
    return Path(os.environ.get("ELICITOR_HOME") or user_data_path("Elicitor", appauthor=False))


def turns_folder() -> Path:
    """It holds a file for each expert's turn that has not been left."""
    return data_folder() / "turns"
