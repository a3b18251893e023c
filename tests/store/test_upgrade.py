"""Bringing a project of an older format up to date loses nothing, whatever happens meanwhile."""

import shutil
import sqlite3
import time
from contextlib import closing
from itertools import count

import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.store.backups import Backups
from elicitor_gui.store.database import ProjectError
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.migrations import FORMAT_VERSION
from elicitor_gui.study.record import Stored
from elicitor_gui.study.roster import add_expert
from tests.reference import DATA
from tests.store import victims
from tests.store.test_kills import heard
from tests.studies import answer
from tests.toys import Interval

OLD = sorted(DATA.glob("format-1*.elicit"))
each_sample = pytest.mark.parametrize("sample", OLD, ids=lambda path: path.stem)


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def assert_whole(path, sample):
    """Either the old file, or the new one with one more edit and the old one among its backups."""
    study, before = ProjectFile.open(path).study, read_study(sample)
    upgraded = format_of(path) == FORMAT_VERSION
    assert len(study.history) == len(before.history) + upgraded
    assert study.history[: len(before.history)] == before.history
    assert (study.names, study.attachments) == (before.names, before.attachments)
    original = Backups(path).folder / "format-1.elicit" if upgraded else path
    assert original.read_bytes() == sample.read_bytes()
    return upgraded


@each_sample
def test_only_an_edit_upgrades_and_undo_reaches_back_through_it(sample, tmp_path):
    project = ProjectFile.open(path := shutil.copyfile(sample, tmp_path / sample.name))
    project.refresh()
    assert not assert_whole(path, sample)
    project.apply(add_expert(project.study))
    assert assert_whole(path, sample)
    project = ProjectFile.open(path)
    while project.done:
        project.undo()
    assert set(read_study(path).records()) == {change.after for change in project.study.history[0].changes}


@each_sample
def test_a_kill_at_any_statement_of_the_upgrade(sample, tmp_path):
    outcomes = []
    for last in count(0, 2):
        path = shutil.copyfile(sample, tmp_path / f"{last}.elicit")
        process, pipe = victims.start(victims.upgrade_until_statement, path, last)
        process.join()
        finished = heard(process, pipe) == ["done"]
        outcomes.append(assert_whole(path, sample))
        if finished:
            break
    assert outcomes == sorted(outcomes) and outcomes.count(False) > 4 and outcomes[-1]


def test_a_kill_at_any_moment_of_the_upgrade(tmp_path):
    sample = DATA / "format-1.elicit"
    for lap in victims.laps(12):
        path = shutil.copyfile(sample, tmp_path / f"{lap}.elicit")
        process, pipe = victims.start(victims.upgrade, path)
        assert pipe.recv() == "ready"
        time.sleep(0.003 * lap)
        finished = heard(process, pipe) == ["done"]
        assert assert_whole(path, sample) or not finished


def test_two_windows_on_an_older_project_both_keep_their_edits(tmp_path):
    path = shutil.copyfile(OLD[0], tmp_path / "study.elicit")
    one, other = ProjectFile.open(path), ProjectFile.open(path)
    one.apply(add_expert(one.study))
    other.apply(other.study.edit("Retitle", [other.study.settings.but(title="New")]))
    study = read_study(path)
    assert (len(study.experts), study.settings.title) == (len(read_study(OLD[0]).experts) + 1, "New")


def test_without_a_backup_the_old_file_is_left_alone_and_the_edit_is_kept(tmp_path):
    project = ProjectFile.open(shutil.copyfile(OLD[0], tmp_path / "study.elicit"))
    (project.backups.folder / "format-1.elicit").mkdir()
    with pytest.raises(ProjectError, match="needs a backup before it is upgraded"):
        project.apply(add_expert(project.study))
    assert (project.path.read_bytes(), project.unsaved) == (OLD[0].read_bytes(), 1)
    project.move_to(tmp_path / "new.elicit")
    assert read_study(tmp_path / "new.elicit").experts == project.study.experts


def test_what_could_not_be_read_back_is_refused(project):
    class Memo(Stored):
        table = "memos"

        @property
        def key(self):
            return ""

    unknown = answer(project.study.questions[0], "e0", Interval(low=1, high=2))
    for record, message in (
        (Memo(), "Memo is not in the table of records"),
        (unknown, "not a way of asking"),
    ):
        with pytest.raises(InputError, match=message):
            project.apply(project.study.edit("Add", [record]))
    assert len(ProjectFile.open(project.path).study.history) == 1
