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
    """Write the study's elicitation record as HTML, PDF or DOCX, by the ending of `path`.

    Experts appear under their code names unless `names` is true, and the appendix lists what was undone or
    removed only with `history`. `sections` names those to write, such as ``["summary", "methods"]``; the
    cover lists any others. `interval` is the probability in the intervals of the priors and answers.

    No display is needed. Call it on the main thread, or else give `on_gui`, a function that runs each step
    of drawing there.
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
    draft = compose(study, names, stage(progress, 0, 0.5), history, wanted, coverage)
    report = rendered(draft, format.vector, on_gui, stage(progress, 0.5, 0.9))
    data = format.writer()(report, stage(progress, 0.9, 1))
    progress(1)
    write_file(path, data)
    return path
