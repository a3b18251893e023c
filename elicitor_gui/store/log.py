"""The table of edits: appending to it, and rebuilding a study from it."""

import hashlib
import json
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, get_args

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from elicitor_gui.store.database import (
    Damaged,
    ProjectError,
    format_of,
    new_database,
    transaction,
    write_database,
)
from elicitor_gui.study.edit import Action, Change, Edit
from elicitor_gui.study.migrations import FORMAT_VERSION, Json, upgraded_place, upgraded_record
from elicitor_gui.study.record import LONGEST_LINE, Place, Stored, as_utc, explain, no_collection
from elicitor_gui.study.records import TABLES
from elicitor_gui.study.records.question import Basis
from elicitor_gui.study.rules import (
    MOST_QUESTIONS,
    TooLarge,
    require_fitting,
    require_small_image,
    require_within_limits,
)
from elicitor_gui.study.study import Study


class Mark(NamedTuple):
    """A place in a log. Each checksum covers all before it, so equal marks mean equal histories."""

    position: int = 0
    checksum: int = 0


START = Mark()


def read_study(path: str | Path) -> Study:
    """The study in a project file, which is left as it is."""
    with transaction(Path(path)) as database:
        return load(database, Path(path))[0]


def write_study(
    path: Path, study: Study, erasures: Iterable[str] = (), superseded: Callable[[Path], bool] | None = None
) -> Mark:
    """Write a whole project, history included, as a new file unless the one at `path` is `superseded`."""
    with new_database(path) as database:
        mark = fill(database, study, erasures)
        write_database(path, database.serialize(), superseded)
    return mark


def fill(database: Connection, study: Study, erasures: Iterable[str]) -> Mark:
    """Make the study all that the file holds."""
    for table in ("edits", "names", "attachments", "erasures"):
        database.execute(f"DELETE FROM {table}")
    database.executemany("INSERT INTO erasures VALUES (?)", [(one,) for one in erasures])
    return append(database, study, START)


def append(database: Connection, study: Study, mark: Mark) -> Mark:
    """Write the study's edits after `mark`, which is where the file ends. An older file is written anew."""
    if would_upgrade(database, study, mark):
        database.execute("DELETE FROM edits")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        mark = START
    for edit in study.history[mark.position :]:
        row = edit.id, edit.time, edit.action, edit.label, _encode(edit.changes)
        mark = _following(mark, row)
        database.execute(
            "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?)", (mark.position, *row, mark.checksum)
        )
    _store_belongings(database, study)
    return mark


def would_upgrade(database: Connection, study: Study, mark: Mark) -> bool:
    return len(study.history) > mark.position and format_of(database) < FORMAT_VERSION


def load(
    database: Connection, path: Path, study: Study | None = None, mark: Mark = START
) -> tuple[Study, Mark]:
    """Play the edits after `mark` onto `study`; by default, all of them onto nothing."""
    if study is None and database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged(path, "part of it is missing or garbled")
    study, version = study or Study(), format_of(database)
    held: dict[Place, Stored | None] = {}
    edits = []
    rows = database.execute("SELECT * FROM edits WHERE position > ? ORDER BY position", (mark.position,))
    try:
        require_small_image(database.execute("SELECT max(length(data)) FROM attachments").fetchone()[0] or 0)
        if database.execute("SELECT 1 FROM names WHERE length(name) > ?", (LONGEST_LINE,)).fetchone():
            raise TooLarge(f"A name can have at most {LONGEST_LINE} characters.")
        with no_collection():
            for position, *row, checksum in rows:
                mark = _following(mark, row)
                if mark != (position, checksum) or row[2] not in get_args(Action):
                    raise ValueError
                as_utc(row[1])
                edits.append(
                    Edit(row[3], _decode(row[4], version, study, held), action=row[2], id=row[0], time=row[1])
                )
        if not mark.position:
            raise ValueError
        names = {key: str(name) for key, name in database.execute("SELECT id, name FROM names")}
        attachments = dict(database.execute("SELECT id, data FROM attachments"))
        if any(hashlib.sha256(data).hexdigest() != key for key, data in attachments.items()):
            raise Damaged(path, "an image is garbled")
        study = replace(study.after(*edits), names=names, attachments=attachments)
        require_fitting(study)
    except TooLarge as error:
        raise ProjectError(f"{path.name} is too large to open, and has not been changed. {error}") from None
    except ValidationError as error:
        raise Damaged(path, f"edit {mark.position} cannot be read. {explain(error).rstrip('.')}") from None
    except (ValueError, TypeError, KeyError):
        raise Damaged(path, f"edit {mark.position} cannot be read") from None
    return study, mark


def last_mark(database: Connection) -> Mark:
    row = database.execute("SELECT position, checksum FROM edits ORDER BY position DESC LIMIT 1").fetchone()
    return Mark(*row or ())


def passes_through(database: Connection, mark: Mark) -> bool:
    return bool(database.execute("SELECT 1 FROM edits WHERE position = ? AND checksum = ?", mark).fetchone())


def id_at(database: Connection, position: int) -> str:
    """The id of an edit. That of the first identifies the project, in every copy of it."""
    return (database.execute("SELECT id FROM edits WHERE position = ?", (position,)).fetchone() or [""])[0]


def erasures(database: Connection) -> frozenset[str]:
    """One id for each time that the history was rewritten to erase someone."""
    return frozenset(one for (one,) in database.execute("SELECT id FROM erasures"))


def _following(mark: Mark, row: Sequence[str]) -> Mark:
    *head, changes = row
    checksum = zlib.crc32("\n".join([*head, ""]).encode(), mark.checksum)
    return Mark(mark.position + 1, zlib.crc32(str.encode(changes), checksum))


def _store_belongings(database: Connection, study: Study) -> None:
    """Add the names and images that the file lacks. Only `fill` ever takes any away."""
    for table, held in (("names", study.names), ("attachments", study.attachments)):
        if database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] != len(held):
            stored = {key for (key,) in database.execute(f"SELECT id FROM {table}")}
            missing = [(key, held[key]) for key in held.keys() - stored]
            database.executemany(f"INSERT INTO {table} VALUES (?, ?)", missing)


def _encode(changes: Iterable[Change]) -> str:
    """A JSON list of [table, record] for what is put, and [table, [section, key]] for what is removed."""
    items = (
        f'["{after.table}",{after.model_dump_json()}]'
        if (after := change.after)
        else json.dumps([change.record.table, [change.record.section, change.record.key]])
        for change in changes
    )
    return f"[{','.join(items)}]"


def _decode(text: str, version: int, study: Study, held: dict[Place, Stored | None]) -> tuple[Change, ...]:
    """What a change replaced is not stored: it is whatever `held`, or else `study`, has in its place."""
    require_within_limits(questions=text.count('["questions",{'), answers=text.count('["answers",{'))
    changes, items = [], deque(from_json(text))
    while items:  # Each record takes the memory that its JSON gives up.
        table, data = items.popleft()
        after = _record(table, upgraded_record(version, table, data)) if isinstance(data, dict) else None
        section, key = (after.section, after.key) if after else upgraded_place(version, table, *data)
        place = table, section, key
        before = held[place] if place in held else study.get(TABLES[table], key, section)
        held[place] = after
        if before or after:
            changes.append(Change(before, after))
    return tuple(changes)


def _record(table: str, data: Json) -> Stored:
    if data.get("basis"):
        data["basis"] = _basis(to_json(data["basis"]))
    return TABLES[table].model_validate(data)


@lru_cache(maxsize=MOST_QUESTIONS)
def _basis(text: bytes) -> Basis:
    """One for all the answers to a question."""
    return Basis.model_validate(from_json(text))
