"""The report's formats, and writing one to a file. Qt is loaded only when a report is written."""

from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from elicitor_gui.errors import ElicitorError, InputError
from elicitor_gui.exchange.files import write_file
from elicitor_gui.phrasing import listed
from elicitor_gui.progress import OnGui, Progress, stage, unwatched
from elicitor_gui.study.study import Study


class ReportFormat(NamedTuple):
    title: str
    module: str
    """Its `write(report, progress)` gives the file's bytes."""
    vector: bool = False


FORMATS = {
    ".pdf": ReportFormat("PDF document", "writers.pdf", vector=True),
    ".docx": ReportFormat("Word document", "writers.word"),
    ".html": ReportFormat("Web page", "writers.html"),
}


def write_report(
    study: Study,
    path: str | PathLike[str],
    names: bool = False,
    *,
    progress: Progress = unwatched,
    on_gui: OnGui = lambda step: step(),
) -> Path:
    """Write the study's elicitation record as HTML, PDF or DOCX, by the ending of `path`.

    Experts appear under their code names unless `names` is true. No display is needed. Call it on the main
    thread, or else give `on_gui`, a function that runs each step of drawing there.
    """
    path = Path(path)
    if (format := FORMATS.get(path.suffix.lower())) is None:
        raise InputError(f"A report's name must end in {listed(FORMATS, 'or')}, and {path.name} does not.")
    if not path.parent.is_dir():
        raise InputError(f"{path} could not be written: there is no folder {path.parent}.")
    # Once PySide6 is loaded it reads the source of every module imported after it, so this goes first.
    import_module("elicitor_gui.study.pooling.combining")
    try:
        from elicitor_gui.report.pictures import ensure_application
        from elicitor_gui.report.rendering import rendered
        from elicitor_gui.report.sections.outline import compose
    except ImportError as error:
        raise ElicitorError(f"The report cannot be drawn: {error}. See “Installing” in the manual.") from None
    on_gui(ensure_application)
    draft = compose(study, names, stage(progress, 0, 0.5))
    report = rendered(draft, format.vector, on_gui, stage(progress, 0.5, 0.9))
    data = import_module(f"{__package__}.{format.module}").write(report, stage(progress, 0.9, 1))
    progress(1)
    write_file(path, data)
    return path
