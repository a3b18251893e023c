"""Files that other programs hold. Windows has real locks; elsewhere a network drive's are imitated."""

import errno
import os
import sqlite3
import stat
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from elicitor_gui.disk import locks, writing
from elicitor_gui.errors import ElicitorError, InputError
from elicitor_gui.exchange.formats import export
from elicitor_gui.exchange.reading import load
from elicitor_gui.store import database
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.roster import add_expert
from tests.disk.test_guard import snapshot, with_truth
from tests.studies import small_study

windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps SQLite from a file")


@pytest.fixture
def hold(monkeypatch):
    """`with hold(path)` opens it as Excel does; with `readable=False`, as a sync client may."""
    monkeypatch.setattr(locks, "PATIENCE", 0.1)
    held = {}

    def guard(method, blocks):
        real = getattr(Path, method)

        def guarded(*arguments, **options):
            if any(one in held and blocks(held[one]) for one in arguments):
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            return real(*arguments, **options)

        monkeypatch.setattr(Path, method, guarded)

    @contextmanager
    def holding(path, readable=True):
        if sys.platform == "win32":
            import _winapi

            handle = _winapi.CreateFile(
                str(path), _winapi.GENERIC_READ, readable, 0, _winapi.OPEN_EXISTING, 0, 0
            )
            yield
            _winapi.CloseHandle(handle)
        else:
            held[path] = readable
            yield
            del held[path]

    guard("replace", lambda _: True)
    guard("unlink", lambda _: True)
    guard("open", lambda readable: not readable)
    return holding


@pytest.fixture
def briefly(hold, monkeypatch):
    """Holds a file until Elicitor first waits for it."""

    def start(path, readable=True):
        (holding := hold(path, readable)).__enter__()
        monkeypatch.setattr(locks, "PATIENCE", 3)
        monkeypatch.setattr(locks.time, "sleep", lambda _: holding.__exit__(None, None, None))

    return start


@pytest.mark.parametrize("readable", [True, False])
def test_a_file_open_in_excel_is_to_be_closed(hold, tmp_path, readable):
    (path := tmp_path / "a.csv").write_text("earlier")
    with hold(path, readable), pytest.raises(InputError, match=r"a\.csv .* another program; close it"):
        export(small_study(), "csv", path)
    assert snapshot(tmp_path) == {path: b"earlier"}


def test_a_file_that_cannot_be_imported_meanwhile_is_to_be_closed(hold, tmp_path):
    (path,) = export(small_study(), "csv", tmp_path / "a.csv")
    with hold(path, readable=False), pytest.raises(InputError, match="close it"):
        load(path)


@pytest.mark.parametrize("readable", [True, False])
def test_a_brief_lock_fails_no_export(briefly, tmp_path, readable):
    (path := tmp_path / "a.csv").write_text("earlier")
    briefly(path, readable)
    export(small_study(), "csv", path)
    assert b"Dose" in path.read_bytes()


def test_a_brief_lock_fails_no_deletion(briefly, tmp_path):
    (path := tmp_path / "backup").touch()
    briefly(path)
    locks.delete_file(path)
    assert not path.exists()


@windows
def test_a_brief_lock_fails_no_edit_and_a_long_one_is_named(hold, briefly, tmp_path):
    project = ProjectFile.create(tmp_path / "a.elicit", small_study())
    with hold(project.path), pytest.raises(ElicitorError, match="close it"):
        database.transaction(project.path, write=True, patience=0.1).__enter__()
    briefly(project.path)
    project.apply(add_expert(project.study))
    assert len(read_study(project.path).experts) == 4


@pytest.mark.parametrize("name", ["a.dtt", "a.rls"])
def test_an_export_of_two_files_is_never_half_replaced(hold, tmp_path, name):
    export(with_truth(11), "excalibur", tmp_path / "a.dtt")
    before, study = snapshot(tmp_path), with_truth(22)
    study = study.after(study.edit("Rename", [study.questions[0].but(name="Other")]))
    with hold(tmp_path / name), pytest.raises(InputError, match=f"{name} could not"):
        export(study, "excalibur", tmp_path / "a.dtt")
    assert snapshot(tmp_path) == before


def test_a_failure_in_a_later_batch_takes_back_the_earlier_ones(hold, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "_MOST_OPEN", 2)
    files = {tmp_path / name: b"new" for name in "abcde"}
    for name in "be":
        (tmp_path / name).write_text("earlier")
    before = snapshot(tmp_path)
    with hold(tmp_path / "e"), pytest.raises(locks.InUse):
        writing.write_files(files, named=files)
    assert snapshot(tmp_path) == before


def test_a_folder_that_cannot_be_synced_fails_nothing(tmp_path, monkeypatch):
    fsync, execute = os.fsync, database._Connection.execute

    def files_only(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        fsync(descriptor)

    def as_sqlite_does(connection, sql, *parameters):
        cursor = execute(connection, sql, *parameters)
        if sql == "COMMIT":
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR_DIR_FSYNC
            raise error
        return cursor

    monkeypatch.setattr(os, "fsync", files_only)
    monkeypatch.setattr(database._Connection, "execute", as_sqlite_does)
    project = ProjectFile.create(tmp_path / "a.elicit", small_study())
    project.apply(add_expert(project.study))
    assert (project.unsaved, len(read_study(project.path).experts)) == (0, 4)


def test_a_damaged_project_is_closed_while_its_error_is_still_held(tmp_path):
    project = ProjectFile.create(tmp_path / "a.elicit", small_study())
    for _ in range(2):
        project.apply(add_expert(project.study))
    with closing(sqlite3.connect(project.path)) as spoiler:
        spoiler.executescript("UPDATE edits SET checksum = 0 WHERE position = 1")
    with pytest.raises(database.Damaged) as caught:
        ProjectFile.open(project.path)
    if sys.platform == "linux":
        assert project.path not in map(Path.resolve, Path("/proc/self/fd").glob("*"))
    project.path.unlink()  # Which Windows refuses while it is open.
    assert "edit 1" in str(caught.value)
