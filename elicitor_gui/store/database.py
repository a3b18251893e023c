"""The SQLite file: its tables, its transactions, and what its failures mean to a person."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakSet

from elicitor_gui.disk.locks import await_access
from elicitor_gui.disk.writing import PROJECT_SUFFIX, write_files
from elicitor_gui.errors import ElicitorError
from elicitor_gui.study.migrations import FORMAT_VERSION
from elicitor_gui.translation import tr, translatable

SUFFIX = PROJECT_SUFFIX
APPLICATION_ID = 0x456C6963  # "Elic"

_SCHEMA = (
    "CREATE TABLE edits (position INTEGER PRIMARY KEY, id TEXT NOT NULL, time TEXT NOT NULL,"
    " action TEXT NOT NULL, label TEXT NOT NULL, changes TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE names (id TEXT PRIMARY KEY, name TEXT NOT NULL)",
    "CREATE TABLE attachments (id TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE erasures (id TEXT PRIMARY KEY)",
)

_REFUSALS = {
    "read": translatable("Cannot read {file}: {cause}."),
    "write to": translatable("Cannot write to {file}: {cause}."),
    "create": translatable("Cannot create {file}: {cause}."),
}
_CAUSES = {
    sqlite3.SQLITE_FULL: translatable("the disk is full"),
    sqlite3.SQLITE_READONLY: translatable("the file or its folder is read-only"),
    sqlite3.SQLITE_PERM: translatable("permission is denied"),
    sqlite3.SQLITE_BUSY: translatable("another program is using the file"),
    sqlite3.SQLITE_IOERR: translatable("the disk reported an error; it may be full or unplugged"),
}


class ProjectError(ElicitorError):
    """The project file cannot be read or written."""


class NotAProject(ProjectError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} is not an Elicitor project, or it is damaged beyond recognition.")


class Damaged(ProjectError):
    def __init__(self, path: Path, detail: str) -> None:
        super().__init__(f"{path.name} is damaged ({detail}).")


@contextmanager
def transaction(
    path: Path, write: bool = False, durable: bool = True, patience: float = 5
) -> Iterator[sqlite3.Connection]:
    """One transaction on an existing project, committed at the end. No connection outlives it."""
    with (
        _explained(path, "write to" if write else "read"),
        _connect(path, write, durable, patience) as database,
    ):
        _require_known_format(database, path)
        database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield database
        try:
            database.execute("COMMIT")
        except sqlite3.OperationalError as error:
            # Some drives cannot sync a folder, which SQLite tries once the edit is in the file.
            if error.sqlite_errorcode != sqlite3.SQLITE_IOERR_DIR_FSYNC:
                raise


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty project that is meant for `path`. It is in memory, so that no half of it is ever on disk."""
    with _explained(path, "create"), closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = ON")
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        for statement in _SCHEMA:
            database.execute(statement)
        yield database


def write_database(path: Path, data: bytes, superseded: Callable[[Path], bool] | None = None) -> None:
    """Without `superseded`, which says whether a project at `path` may go, no file at all is replaced."""
    with _explained(path, "create"):
        if superseded is None:
            write_files({path: data})
        else:
            write_files({path: data}, [path], superseded)


class _Connection(sqlite3.Connection):
    """Closes its cursors too. One left half read in an error's traceback would keep the file open."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._cursors.add(cursor := self.cursor())
        return cursor.execute(sql, parameters)

    def close(self) -> None:
        for cursor in self._cursors:
            cursor.close()
        super().close()


@contextmanager
def _connect(path: Path, write: bool, durable: bool, patience: float) -> Iterator[sqlite3.Connection]:
    await_access(path, write, patience)
    # An empty authority keeps the server of a Windows network path out of the URI's host part.
    address = path.absolute().as_uri().removeprefix("file:")
    uri = f"file:{address if address.startswith('///') else '//' + address}?mode=rw"
    database = sqlite3.connect(uri, uri=True, timeout=patience, isolation_level=None, factory=_Connection)
    with closing(database):
        database.executescript(
            "PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON; PRAGMA fullfsync = ON;"
            f"PRAGMA synchronous = {'EXTRA' if durable else 'OFF'};"
        )
        yield database


def format_of(database: sqlite3.Connection) -> int:
    return database.execute("PRAGMA user_version").fetchone()[0]


def _require_known_format(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or format_of(database) < 1:
        raise NotAProject(path)
    if (version := format_of(database)) > FORMAT_VERSION:
        raise ProjectError(
            f"{path.name} was saved by a newer version of Elicitor (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). Update Elicitor to open it. The file has not been changed."
        )
    # Views and triggers are code, and a project file is not trusted to bring any.
    found = database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    if {sql for (sql,) in found} != set(_SCHEMA):
        raise Damaged(path, "its tables are not those of a project")


@contextmanager
def _explained(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise NotAProject(path) from None
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
            raise Damaged(path, "part of it is missing or garbled") from None
        cause = _why_unreachable(path) if code == sqlite3.SQLITE_CANTOPEN else _cause(code, error)
        raise _refusal(verb, path, cause) from None
    except UnicodeDecodeError:
        raise Damaged(path, "part of it is garbled") from None
    except (FileNotFoundError, PermissionError):
        raise _refusal(verb, path, _why_unreachable(path, verb == "create")) from None
    except OSError as error:
        raise _refusal(verb, path, str(error.strerror).lower()) from None


def _refusal(verb: str, path: Path, cause: str) -> ProjectError:
    return ProjectError(tr(_REFUSALS[verb], file=path.name, cause=cause))


def _cause(code: int, error: sqlite3.Error) -> str:
    return tr(_CAUSES[code]) if code in _CAUSES else str(error)


def _why_unreachable(path: Path, creating: bool = False) -> str:
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir raises where permission is denied)
        return tr("the folder {folder} does not exist or is not connected", folder=path.parent)
    if os.path.isdir(path):  # noqa: PTH112
        return tr("it is a folder, not a project file")
    if not creating and not os.path.isfile(path):  # noqa: PTH113
        return tr("there is no such file")
    return tr("the file or its folder is read-only, or permission is denied")
