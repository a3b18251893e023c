"""A study from a project or any other file, for the API and for commands that change nothing."""

from os import PathLike

from elicitor_gui.exchange import reading
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.read_notes import LoadedStudy
from elicitor_gui.store.log import read_study


def load(path: str | PathLike[str], options: Options | None = None) -> LoadedStudy:
    """The study in a project, or in any file or folder that ``elicitor import`` reads. Nothing is written."""
    return reading.load(path, options, read_project=read_study)
