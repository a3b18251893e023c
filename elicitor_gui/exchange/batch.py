"""The files of one import. Each is parsed once, so that reading it with other options is quick."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from elicitor_gui.disk.writing import is_project
from elicitor_gui.errors import ElicitorError
from elicitor_gui.exchange.cells import workbook
from elicitor_gui.exchange.cells.limits import require_size
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.cells.sources import CODE_PAGES, Source
from elicitor_gui.exchange.folders import GivenFile, files_in
from elicitor_gui.exchange.layouts.table import FILE_LAYOUTS, FileLayout
from elicitor_gui.exchange.mapping.saved import is_saved_mapping
from elicitor_gui.exchange.routes import Route, routes_of
from elicitor_gui.exchange.tables import FoundTable, tables_in
from elicitor_gui.notes import Note
from elicitor_gui.phrasing import a_few
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.study import Study


@dataclass
class OpenedFile:
    """With no source and no error, it is a project."""

    source: Source | None = None
    layout: FileLayout | None = None
    tables: list[FoundTable] = field(default_factory=list)
    error: ElicitorError | None = None

    @cached_property
    def code_page(self) -> Note | None:
        """Which one was assumed, where the text is not Unicode and nobody has said."""
        source = self.source
        if (
            source is None
            or source.encoding
            or workbook.is_workbook(source)
            or not (words := source.accented_words())
        ):
            return None
        shown = a_few([f"“{word}”" for word in words], 8)
        assumed = f"{CODE_PAGES[source.codec or '']}, {source.codec}"
        return Note(
            "code_page", f"{source.name} is not Unicode. It was taken for {assumed}, which gives {shown}."
        )


class ImportBatch:
    def __init__(self, inputs: Iterable[Path | Source]) -> None:
        self._inputs = list(inputs)
        self._opened: dict[str | None, dict[str, OpenedFile]] = {}

    @cached_property
    def listing(self) -> tuple[dict[str, GivenFile], list[Note]]:
        return files_in(self._inputs)

    def opened(self, options: Options, progress: Progress = unwatched) -> dict[str, OpenedFile]:
        if (found := self._opened.get(options.encoding)) is None:
            files, found = self.listing[0], {}
            for done, (name, given) in enumerate(files.items()):
                progress(done / len(files))
                found[name] = _opened(name, given.place, options.encoding)
            self._opened = {options.encoding: found}
        return found

    def routes(self, options: Options, into: Study, progress: Progress = unwatched) -> dict[str, list[Route]]:
        """By file."""
        opened = self.opened(options, progress)
        tables = [table for file in opened.values() for table in file.tables]
        found: dict[str, list[Route]] = {name: [] for name in opened}
        for route in routes_of(tables, options, {into.real_name(one) for one in into.roster}):
            found[route.table.top.file].append(route)
        return found


def _opened(name: str, place: Path | Source, encoding: str | None) -> OpenedFile:
    if isinstance(place, Path) and is_project(place):
        return OpenedFile()
    try:
        source = place if isinstance(place, Source) else Source.from_file(place, name)
        require_size(len(source.data), source.data, name)
        # Pasted text is Unicode already, and a choice for one file must not garble the Unicode beside it.
        if encoding and not workbook.is_workbook(source) and not source.is_unicode:
            source = replace(source, encoding=encoding)
        if source.cells is not None:
            return OpenedFile(source, None, tables_in(source))
        if is_saved_mapping(source):
            return OpenedFile(source)
        layout = next((one for one in FILE_LAYOUTS if one.recognises(source)), None)
        return OpenedFile(source, layout, [] if layout else tables_in(source))
    except ElicitorError as error:
        return OpenedFile(error=error)
