"""The formats that a study is exported in. Each is one writer, loaded on first use, and one row here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.code import TARGETS, export_code
from elicitor_gui.exchange.files import save
from elicitor_gui.exchange.read_notes import read_notes
from elicitor_gui.exchange.writers import Output, Request
from elicitor_gui.notes import NotedList
from elicitor_gui.phrasing import listed
from elicitor_gui.study.naming import (
    StudyLike,
    as_study,
    question_in,
)
from elicitor_gui.study.privacy.sharing import Sharing
from elicitor_gui.study.study import Study


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    write: Callable[[Study, Request], Output]
    text: bool = True
    """Whether it can be printed or copied, as well as saved."""
    drawn: bool = False
    """Whether it holds random draws, and so takes their number and a seed."""


def _csv(study: Study, request: Request) -> Output:
    from elicitor_gui.exchange.writers.answer_table import write_csv

    return write_csv(study, request)


def _xlsx(study: Study, request: Request) -> Output:
    from elicitor_gui.exchange.writers.answer_table import write_xlsx

    return write_xlsx(study, request)


def _json(study: Study, request: Request) -> Output:
    from elicitor_gui.exchange.writers.study_json import write

    return write(study, request)


def _draws(study: Study, request: Request) -> Output:
    from elicitor_gui.exchange.writers.draws import write

    return write(study, request)


def _excalibur(study: Study, request: Request) -> Output:
    from elicitor_gui.exchange.writers.excalibur import write

    return write(study, request)


def _shelf(study: Study, request: Request) -> Output:
    from elicitor_gui.exchange.writers.shelf import write

    return write(study, request)


def _survival_csv(study: Study, request: Request) -> Output:
    from elicitor_gui.exchange.writers.survival import write_csv

    return write_csv(study, request)


def _survival_xlsx(study: Study, request: Request) -> Output:
    from elicitor_gui.exchange.writers.survival import write_xlsx

    return write_xlsx(study, request)


FORMATS = {
    "csv": Format("Table of answers and priors (CSV)", ".csv", _csv),
    "xlsx": Format("Workbook of answers and priors (XLSX)", ".xlsx", _xlsx, text=False),
    "json": Format("The whole study (JSON)", ".json", _json),
    "draws": Format("Joint draws (CSV)", ".csv", _draws, drawn=True),
    "excalibur": Format("EXCALIBUR study", ".dtt", _excalibur, text=False),
    "shelf": Format("SHELF judgements (CSV)", ".csv", _shelf),
    **{
        key: Format(f"Model code for {target.title}", target.suffix, partial(export_code, key))
        for key, target in TARGETS.items()
    },
}
"""Those that suit every study."""
ALL_FORMATS = FORMATS | {
    "survival-xlsx": Format("Survival curves and draws (XLSX)", ".xlsx", _survival_xlsx, False, True),
    "survival-csv": Format("Survival curves and draws (CSV files)", ".csv", _survival_csv, False, True),
}


def formats_for(study: Study) -> dict[str, Format]:
    return ALL_FORMATS if any(question.trial.curve for question in study.questions) else FORMATS


def render(
    study: Study, format: str, names: bool = False, request: Request | None = None, history: bool = False
) -> Output:
    """The study in a format, with experts under their code names unless `names` is true.

    What was undone or removed is included only with `history`.
    """
    request = replace(request or Request(), read_notes=read_notes(study, names))
    if format not in ALL_FORMATS:
        raise InputError(f"“{format}” is not a format. Choose {listed(ALL_FORMATS, 'or')}.")
    sharing = Sharing(study, names, history)
    chosen = tuple(sharing.disguise.text(question_in(study, name).name, "name") for name in request.questions)
    output = ALL_FORMATS[format].write(sharing.study, replace(request, questions=chosen))
    return replace(output, notes=(*output.notes, *sharing.notes))


def export(
    study: StudyLike, format: str, path: str | Path, names: bool = False, history: bool = False
) -> NotedList[Path]:
    """Write a study's answers, priors or model code to a file.

    Parameters
    ----------
    study
        A study or a project.
    format
        One that ``elicitor export`` takes, such as ``"csv"``, ``"xlsx"``, ``"json"``, ``"draws"`` or
        ``"stan"``.
    path
        Where to write it.
    names
        Whether experts appear under their real names, and not their code names.
    history
        Whether to include what was undone or removed.

    Returns
    -------
    NotedList[Path]
        The files that were written.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "three-point.json")
    >>> [path.name for path in export(study, "json", "study.json")]
    ['study.json']

    References
    ----------
    The manual: Files in and out (files.md).
    """
    output = render(as_study(study), format, names, history=history)
    return NotedList(save(output, Path(path)), output.notes)
