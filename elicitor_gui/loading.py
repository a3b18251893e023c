"""A study from a project or any other file, for the API and for commands that change nothing."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from elicitor_gui.exchange import reading
from elicitor_gui.exchange.cells.frames import Readable, readable
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.mapping.choices import Given, TableMapping
from elicitor_gui.exchange.mapping.saved import load_mapping
from elicitor_gui.exchange.read_notes import LoadedStudy
from elicitor_gui.store.log import read_study


def load(
    path: Readable,
    options: Options | None = None,
    *,
    columns: Given = (),
    parts: Given = (),
    fill: Given = (),
    where: Given = (),
    header_row: int | None = None,
    across: str | None = None,
    mapping: str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> LoadedStudy:
    """The study in a project, a data frame, or any file or folder that ``elicitor import`` reads.

    Nothing is written.

    Parameters
    ----------
    path
        A project, a file or a folder; or a data frame of pandas, polars or any library that narwhals knows.
    options
        The decimal mark, what to do with hidden cells, and the other choices of `Options`.
    columns
        The heading for each role, or a list of them: ``{"question": ["Site", "Year"], "5%": "Least"}``.
    parts
        The word for each role in a ``part`` column: ``{"low": "pessimistic"}``.
    fill
        What the file does not say: ``{"expert": "Ada", "confidence": 90}``.
    where
        The value, or list of values, under each heading of the rows to read: ``{"option": "yes"}``.
    header_row
        The row of the headings, counted from 1; 0 if there are none.
    across
        What ``Depth`` is in a heading like ``Depth 5%``: the ``"question"``, ``"expert"`` or ``"round"``.
    mapping
        A file saved from the window's preview.
    encoding
        Of text that is not Unicode, such as ``"cp1250"``.

    Returns
    -------
    LoadedStudy
        A `Study`, with `notes` on how it was read.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> len(study.experts), study.questions[0].name
    (4, 'Response rate')

    References
    ----------
    The manual: Importing (importing.md).
    """
    wanted = with_roles(
        options,
        columns=columns,
        parts=parts,
        fill=fill,
        where=where,
        header_row=header_row,
        across=across,
        mapping=mapping,
        encoding=encoding,
    )
    return reading.load(readable(path), wanted, read_project=read_study)


def with_roles(
    options: Options | None,
    *,
    columns: Given = (),
    parts: Given = (),
    fill: Given = (),
    where: Given = (),
    header_row: int | None = None,
    across: str | None = None,
    mapping: str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> Options:
    """The options, with the keywords of `load` worked into them."""
    options = options or Options()
    saved = [load_mapping(Path(mapping))] if mapping else []
    own = TableMapping.given(columns, parts, fill, where).but(header_row=header_row, across=across)
    return replace(options, mappings=(*options.mappings, *saved, own), encoding=encoding or options.encoding)
