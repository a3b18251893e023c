"""Reading files, folders and pasted text into studies, each in whichever layout it turns out to have."""

import os
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from pathlib import Path
from typing import cast

from elicitor_gui.errors import ElicitorError, InputError
from elicitor_gui.exchange.batch import ImportBatch, OpenedFile
from elicitor_gui.exchange.cells.problems import Options, Problem, Problems, Unreadable
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.folders import SUFFIXES as SUFFIXES
from elicitor_gui.exchange.layouts import elicipy_answers
from elicitor_gui.exchange.layouts.collector import Collector
from elicitor_gui.exchange.mapping.saved import is_saved_mapping
from elicitor_gui.exchange.read_notes import LoadedStudy
from elicitor_gui.exchange.routes import Route
from elicitor_gui.exchange.usual_limits import UsualLimits
from elicitor_gui.notes import Note, hint
from elicitor_gui.phrasing import a_few, counted, listed
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.merging.identities import on_code_names
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.round import Assignment
from elicitor_gui.study.rules import checked
from elicitor_gui.study.study import Study

ReadProject = Callable[[Path], Study]
_Outcome = tuple[str, Study] | ElicitorError
"""A file's layout and its study, or why it has none."""

_PROJECT, _ANSWER_FILE = "Elicitor project", "answer file"
_UNKNOWN = (
    "No layout that Elicitor reads was found. A plain table needs the headings expert and question, "
    "then one for each level (5%, 50%, 95%) or one for probability."
)


class _NoLayout(Unreadable):
    pass


class _LeftOut(InputError):
    """Every table in the file was, for a reason that is in the notes."""


@dataclass
class Read:
    """Everything that was read, by the name of its file."""

    studies: dict[str, Study] = field(default_factory=dict)
    layouts: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    """What was left out or kept as a draft."""
    asks: set[str] = field(default_factory=set)
    """The fields of `Options` that would change how these files are read."""

    @property
    def summary(self) -> str:
        layouts = Counter(self.layouts.values())
        if set(layouts) == {_ANSWER_FILE}:
            return f"Read {counted(len(self.layouts), _ANSWER_FILE)}."
        kinds = listed(title if count == 1 else f"{title} ({count})" for title, count in layouts.items())
        return f"Read {counted(len(self.layouts), 'file')}: {kinds}."

    @property
    def restored(self) -> Study | None:
        """The one exported study that was read, if it can become a project with its history."""
        study, *others = self.studies.values()
        exported = {_PROJECT, _ANSWER_FILE}.isdisjoint(self.layouts.values())
        return study if study.history and exported and not others else None


def load(
    path: str | os.PathLike[str] | Source,
    options: Options | None = None,
    read_project: ReadProject | None = None,
) -> LoadedStudy:
    """The study in a file or folder of any layout that import reads."""
    found = read([path if isinstance(path, Source) else Path(path)], options, read_project=read_project)
    study, *others = found.studies.values()
    if others:
        merged = merge(Study(), found.studies, on_code_names(options.code_names if options else None))
        if merged.unsettled:
            raise InputError(merged.dispute)
        study = replace(merged.result, history=())
    return LoadedStudy(**{one.name: getattr(study, one.name) for one in fields(Study)}, notes=(*found.notes,))


def read(
    inputs: Iterable[Path | Source] | ImportBatch,
    options: Options | None = None,
    into: Study | None = None,
    read_project: ReadProject | None = None,
    progress: Progress = unwatched,
) -> Read:
    """Read everything, or raise `Unreadable` with every problem in every file."""
    batch = inputs if isinstance(inputs, ImportBatch) else ImportBatch(inputs)
    try:
        return _read(batch, options or Options(), into or Study(), read_project, progress)
    except MemoryError:
        pass  # Leaving this block frees what was read, and so makes room for the message.
    raise InputError("There is not enough memory to read this. Close other programs, or import it in parts.")


def _read(
    batch: ImportBatch, options: Options, into: Study, read_project: ReadProject | None, progress: Progress
) -> Read:
    files, notes = batch.listing
    found, problems, unknown = Read(notes=[*notes]), Problems(), Problems()
    settled = set(into.questions_by_name)
    for name, (collector, outcome) in _outcomes(batch, options, into, read_project, progress).items():
        if isinstance(outcome, _LeftOut):
            found.notes += collector.notes
        elif isinstance(outcome, _NoLayout) and not files[name].named:
            found.notes.append(_no_layout(name))
            unknown += outcome.problems
        elif isinstance(outcome, Unreadable):
            problems += outcome.problems
        elif isinstance(outcome, ElicitorError):
            problems.add("" if Path(name).name in str(outcome) else name, str(outcome))
        else:
            found.layouts[name], found.studies[name] = outcome
            found.notes += collector.notes
            found.asks |= collector.asks
            settled.update(outcome[1].questions_by_name if collector.is_export else ())
            if assumed := batch.opened(options)[name].code_page:
                found.notes.append(assumed)
                found.asks.add("encoding")
    for note in _unapplied(batch, options):
        found.notes.append(note)
        problems += [Problem("", note)] * bool(problems or unknown)
    problems.raise_if_any()
    if not found.studies:
        nothing = Problem("", " ".join(["No file that Elicitor reads was found there.", *found.notes[:3]]))
        raise Unreadable([one for one in unknown if one.where][:20] or [nothing])
    found.studies, resubmitted = elicipy_answers.newest(found.studies)
    found.notes += resubmitted
    limits = UsualLimits.of(found.studies, settled, options)
    found.studies = {name: limits.applied(study) for name, study in found.studies.items()}
    found.asks |= limits.asks
    found.notes += limits.notes()
    found.notes += _unanswered(found.studies)
    found.notes += _look_alikes([into, *found.studies.values()])
    return found


def _outcomes(
    batch: ImportBatch, options: Options, into: Study, read_project: ReadProject | None, progress: Progress
) -> dict[str, tuple[Collector, _Outcome]]:
    """Each file in turn. One is read again if a later file gives a unit that could change its numbers."""
    files, routes = batch.listing[0], batch.routes(options, into, lambda _: progress(0))
    known = dict(into.questions_by_name)
    units = {name: question.unit for name, question in known.items() if question.unit}

    def attempt(name: str, advance: Progress) -> tuple[Collector, _Outcome]:
        advance(0)
        collector = Collector(options, known, advance, units)
        try:
            layout, study = _study(
                name, files[name].place, batch.opened(options)[name], routes[name], collector, read_project
            )
        except ElicitorError as error:
            return collector, error
        for question in study.questions:
            known.setdefault(question.name, question)
            if question.unit:
                units.setdefault(question.name, question.unit)
        return collector, (layout, study)

    outcomes = {}
    for done, name in enumerate(files):
        outcomes[name] = attempt(name, lambda part: progress((done + min(part, 1)) / len(files)))  # noqa: B023
    for name, (collector, outcome) in outcomes.items():
        own = {question.name for question in collector.questions.values() if question.unit}
        later = {units[question] for question in (collector.unitless - own) & units.keys()}
        if any(map(is_percent, later)) or (later and isinstance(outcome, Unreadable)):
            outcomes[name] = attempt(name, lambda _: progress(1))
    return outcomes


def _unapplied(batch: ImportBatch, options: Options) -> Iterator[Note]:
    opened = batch.opened(options)
    keys = {table.header.key for file in opened.values() for table in file.tables}
    others = [name for name, file in opened.items() if file.layout or not (file.source or file.error)]
    for mapping in (one for one in options.mappings if not one.is_empty):
        if mapping.headings and mapping.headings not in keys:
            yield Note(
                "unused_mapping", "A mapping was not used, as no table has the headings that it is for."
            )
        elif others and not mapping.headings and (mapping.where or mapping.fill or not keys):
            yield Note(
                "unused_mapping", f"Roles and choices of rows are for tables, so not for {a_few(others)}."
            )


def _unanswered(studies: dict[str, Study]) -> Iterator[Note]:
    """An expert can easily send back the file as it came, in place of the copy that they answered in."""
    blank = [
        name
        for name, study in studies.items()
        if (sent := study.get(Assignment)) and not any(one.round == sent.round for one in study.answers)
    ]
    if blank:
        yield Note(
            "unanswered_file",
            f"No answer has been given in {counted(len(blank), 'answer file')}: {a_few(blank)}.",
        )


def _look_alikes(studies: list[Study]) -> Iterator[Note]:
    """Names are matched exactly, so a slip of the pen makes a second expert or question. Say so."""
    for noun, lists in (
        ("experts", [[study.real_name(one) for one in study.roster] for study in studies]),
        ("questions", [list(study.questions_by_name) for study in studies]),
    ):
        first: dict[str, str] = {}
        for name in dict.fromkeys(chain(*lists)):
            likeness = "".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
            if first.setdefault(likeness, name) != name and name not in lists[0]:
                yield Note(
                    "look_alike", f"“{first[likeness]}” and “{name}” look alike, but are kept as two {noun}."
                )


def _study(
    name: str,
    place: Path | Source,
    file: OpenedFile,
    routes: list[Route],
    collector: Collector,
    read_project: ReadProject | None,
) -> tuple[str, Study]:
    if file.error:
        raise file.error
    if file.source is None:
        if read_project is None:
            raise InputError(f"{name} is a project. Open it, or import it into another.")
        study, collector.is_export = read_project(cast(Path, place)), True
        return _ANSWER_FILE if study.get(Assignment) else _PROJECT, study
    if is_saved_mapping(file.source):
        collector.notes.append(hint("saved_mapping", f"{name}: not read, as it is a mapping."))
        raise _LeftOut
    if file.layout:
        title, study = file.layout.title, file.layout.read(file.source, collector)
    else:
        title, study = _read_tables(file.source, routes, collector), collector.study(name)
        if not study.questions:
            raise InputError(f"{name} has a header, but no rows under it that can be read.")
    checked(Study(), Study().edit("", study.records(), attachments=study.attachments))
    _require_sound_priors(study)
    return title, study


def _require_sound_priors(study: Study) -> None:
    """An approved prior is never fitted again, so one that cannot be built would spoil every later export."""
    for record in study.records():
        if isinstance(accepted := vars(record).get("accepted"), Accepted):
            from elicitor_gui.stats.catalogue import build

            build(accepted.spec)


def _read_tables(source: Source, routes: list[Route], collector: Collector) -> str:
    found = [one for one in routes if not (one.left_out or one.unknown)]
    unknown = [one for one in routes if one.unknown and not one.left_out]
    collector.notes += [one.left_out for one in routes if one.left_out]
    if routes and not found and not unknown:
        raise _LeftOut
    if not found:
        asked = [doubt for one in unknown if len(one.plan.columns) > 1 for doubt in one.doubts()]
        text = (
            f"{source.name}: {_UNKNOWN}"
            if source.data.strip() or source.cells
            else f"{source.name} is empty."
        )
        raise _NoLayout(asked or [Problem("", text)])
    collector.notes += [_no_layout(one.table.top.where()) for one in unknown]
    # Questions come first, since their units and limits bear on the answers.
    for route in sorted(found, key=lambda one: one.has_answers):
        route.read(collector)
    return listed(dict.fromkeys(one.title for one in found))


def _no_layout(where: str) -> Note:
    return Note("unknown_layout", f"{where}: left out, as it has no layout that Elicitor reads.")
