"""The report's formats, and writing one to a file. Qt is loaded only when a report is written."""

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from elicitor_gui.errors import ElicitorError, InputError
from elicitor_gui.exchange.files import write_file
from elicitor_gui.phrasing import listed
from elicitor_gui.progress import OnGui, Progress, stage, unwatched
from elicitor_gui.report.choices import USUAL_INTERVAL, Coverage, chosen_sections
from elicitor_gui.study.naming import (
    StudyLike,
    as_study,
)
from elicitor_gui.study.record import no_collection

Writer = Callable[[Any, Progress], bytes]
"""From a rendered report to the file's bytes."""


class ReportFormat(NamedTuple):
    title: str
    writer: Callable[[], Writer]
    vector: bool = False


def _pdf() -> Writer:
    from elicitor_gui.report.writers.pdf import write

    return write


def _word() -> Writer:
    from elicitor_gui.report.writers.word import write

    return write


def _html() -> Writer:
    from elicitor_gui.report.writers.html import write

    return write


FORMATS = {
    ".pdf": ReportFormat("PDF document", _pdf, vector=True),
    ".docx": ReportFormat("Word document", _word),
    ".html": ReportFormat("Web page", _html),
}


def write_report(
    study: StudyLike,
    path: str | PathLike[str],
    names: bool = False,
    *,
    history: bool = False,
    sections: Iterable[str] | None = None,
    interval: float = USUAL_INTERVAL,
    progress: Progress = unwatched,
    on_gui: OnGui = lambda step: step(),
) -> Path:
    """Write the study's elicitation record. No display is needed.

    Parameters
    ----------
    study
        A study or a project.
    path
        Its ending chooses HTML, PDF or DOCX.
    names
        Whether experts appear under their real names, and not their code names.
    history
        Whether to include what was undone or removed.
    sections
        Those to write, such as ``["summary", "methods"]``. The cover lists any others.
    interval
        The probability in the intervals of the priors and answers.
    progress
        A function that is told how far the work has got.
    on_gui
        Needed only off the main thread: a function that runs each step of drawing on that thread.

    Returns
    -------
    Path
        The file that was written.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "three-point.json")
    >>> write_report(study, "record.html", sections=["methods"]).name
    'record.html'

    References
    ----------
    The manual: The report (report.md).
    """
    study = as_study(study)
    path, wanted, coverage = Path(path), chosen_sections(sections), Coverage(interval)
    if (format := FORMATS.get(path.suffix.lower())) is None:
        raise InputError(f"A report's name must end in {listed(FORMATS, 'or')}, and {path.name} does not.")
    if not path.parent.is_dir():
        raise InputError(f"{path} could not be written: there is no folder {path.parent}.")
    # Once PySide6 is loaded it reads the source of every module imported after it, so this goes first.
    import elicitor_gui.study.pooling.combining  # noqa: F401

    try:
        from elicitor_gui.report.pictures import ensure_application
        from elicitor_gui.report.rendering import rendered
        from elicitor_gui.report.sections.outline import compose
    except ImportError as error:
        raise ElicitorError(f"The report cannot be drawn: {error}. See “Installing” in the manual.") from None
    on_gui(ensure_application)
    # A collection could start on a thread that compresses, and Qt crashes if a widget is freed there.
    with no_collection():
        draft = compose(study, names, stage(progress, 0, 0.5), history, wanted, coverage)
        report = rendered(draft, format.vector, on_gui, stage(progress, 0.5, 0.9))
        data = format.writer()(report, stage(progress, 0.9, 1))
    progress(1)
    write_file(path, data)
    return path
