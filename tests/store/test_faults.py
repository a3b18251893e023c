import os
import random
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from elicitor_gui.store.backups import KEPT, Backups
from elicitor_gui.store.database import Damaged, NotAProject, ProjectError
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing, roster
from elicitor_gui.study.rules import StaleEdit
from tests.store import victims
from tests.store.victims import flood_answer
from tests.studies import small_study

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


def flood(study):
    return [answer.response.probability for answer in study.answers_to("flood")]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statement)


@posix
def test_a_full_disk_keeps_the_answer_until_there_is_room(project):
    process, pipe = victims.start(victims.answer_on_a_full_disk, project.path)
    message, unsaved, shown = pipe.recv()
    assert ("full" in message, unsaved, shown, pipe.recv()) == (True, 1, 0.9, 0)
    process.join()
    assert flood(read_study(project.path))[0] == 0.9


@posix
def test_a_read_only_folder_is_named_as_the_cause():
    with tempfile.TemporaryDirectory() as name:
        path = ProjectFile.create(Path(name) / "study.elicit", small_study()).path
        Path(name).chmod(0o555)
        process, pipe = victims.start(victims.answer_without_permission, path)
        message, unsaved, shown = pipe.recv()
        assert ("read-only" in message, unsaved, shown) == (True, 1, 0.9)
        assert "read-only" in pipe.recv()
        process.join()
        assert flood(read_study(path))[0] == 0.2


def test_a_vanished_folder_loses_nothing(project, tmp_path):
    shutil.rmtree(project.path.parent)
    for expert in ("e0", "e1"):
        with pytest.raises(ProjectError, match="does not exist or is not connected"):
            project.apply(flood_answer(project, 0.9, expert))
    assert project.unsaved == 2
    assert flood(read_study(project.backups.listed()[0].path)) == [0.9, 0.9, 0.1]
    project.move_to(tmp_path / "elsewhere.elicit")
    project.undo()
    assert (project.failure, flood(read_study(project.path))) == ("", [0.9, 0.35, 0.1])


def test_a_stick_that_is_plugged_back_in_catches_up(project, tmp_path):
    away = project.path.parent.rename(tmp_path / "away")
    with pytest.raises(ProjectError):
        project.apply(flood_answer(project, 0.9))
    away.rename(project.path.parent)
    project.refresh()
    assert (project.failure, project.unsaved, flood(read_study(project.path))[0]) == ("", 0, 0.9)


def test_two_windows_see_each_other_and_never_overwrite_blindly(project):
    other = ProjectFile.open(project.path)
    stale = flood_answer(other, 0.7)
    project.apply(flood_answer(project, 0.9))
    other.apply(flood_answer(other, 0.8, "e1"))
    with pytest.raises(StaleEdit, match="another window"):
        other.apply(stale)
    with pytest.raises(StaleEdit):
        project.undo()
    assert flood(project.study) == flood(other.study) == flood(read_study(project.path)) == [0.9, 0.8, 0.1]


def test_removing_an_expert_notices_an_answer_added_elsewhere(tmp_path):
    project = ProjectFile.create(tmp_path / "study.elicit", small_study(answered=False))
    other = ProjectFile.open(project.path)
    other.apply(other.study.edit("Answer", [small_study().answer("flood", "e0", 1)]))
    with pytest.raises(StaleEdit):
        project.apply(editing.remove(project.study, project.study.experts[0]))
    assert flood(read_study(project.path)) == [0.2]


def test_a_file_replaced_by_a_sync_client_ends_with_the_edits_of_both(project, tmp_path):
    project.save_copy(tmp_path / "remote.elicit")
    remote = ProjectFile.open(tmp_path / "remote.elicit")
    remote.apply(flood_answer(remote, 0.8, "e1"))
    project.apply(flood_answer(project, 0.9))
    project.apply(roster.add_expert(project.study, "Panellist 4"))
    remote.path.replace(project.path)
    project.refresh()
    study = read_study(project.path)
    assert (flood(study), study.real_name(study.experts[-1]), project.notices) == (
        [0.9, 0.8, 0.1],
        "Panellist 4",
        [],
    )


def test_a_clash_with_a_replaced_file_goes_to_a_person(project, tmp_path):
    project.save_copy(tmp_path / "remote.elicit")
    remote = ProjectFile.open(tmp_path / "remote.elicit")
    remote.apply(flood_answer(remote, 0.8))
    project.apply(flood_answer(project, 0.9))
    remote.path.replace(project.path)
    project.refresh()
    (aside,) = project.path.parent.glob("*conflicting*")
    assert (flood(project.study)[0], flood(read_study(aside))[0]) == (0.8, 0.9)
    assert aside.name in project.notices[0]


def test_a_file_replaced_by_another_project_is_left_alone(project):
    project.path.unlink()
    ProjectFile.create(project.path)
    before = project.path.read_bytes()
    with pytest.raises(ProjectError, match="different project"):
        project.apply(flood_answer(project, 0.9))
    assert (project.path.read_bytes(), flood(project.study)[0]) == (before, 0.9)


def test_a_file_put_back_while_closed_points_to_the_backup(project):
    older = project.path.read_bytes()
    project.apply(flood_answer(project, 0.9))
    project.path.write_bytes(older)
    reopened = ProjectFile.open(project.path)
    assert "backup with 1 edit" in reopened.notices[0]
    assert 0.9 in [flood(read_study(backup.path))[0] for backup in reopened.backups.listed()]


def test_a_truncated_project_is_restored_whole_from_its_backup(project, tmp_path):
    project.apply(flood_answer(project, 0.9))
    os.truncate(project.path, project.path.stat().st_size // 2)
    with pytest.raises(Damaged, match="is damaged"):
        ProjectFile.open(project.path)
    restored = ProjectFile.restore(Backups(project.path).listed()[0].path, tmp_path / "restored.elicit")
    assert restored.study.sections == project.study.sections


def test_a_changed_digit_is_damage_and_not_another_answer(project):
    project.path.write_bytes(project.path.read_bytes().replace(b'"probability":0.35', b'"probability":0.85'))
    with pytest.raises(Damaged):
        read_study(project.path)


def test_garbled_bytes_give_our_error_or_the_same_answers(project):
    chance, whole = random.Random(2), project.path.read_bytes()
    used = [at for at, byte in enumerate(whole) if byte]
    for _ in range(300):
        garbled = bytearray(whole)
        garbled[chance.choice(used)] = chance.randrange(256)
        project.path.write_bytes(garbled)
        try:
            assert read_study(project.path).sections == project.study.sections
        except ProjectError as error:
            assert project.path.name in str(error)


@pytest.mark.parametrize(
    ("spoil", "error", "cause"),
    [
        (lambda path: path.write_text("expert,question\n" * 50), NotAProject, "not an Elicitor project"),
        (lambda path: path.write_bytes(b""), NotAProject, "not an Elicitor project"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), NotAProject, "not an Elicitor project"),
        (lambda path: sql(path, "PRAGMA user_version = 3"), ProjectError, "newer version"),
        (lambda path: sql(path, "CREATE VIEW v AS SELECT 1"), Damaged, "tables"),
    ],
)
def test_other_files_are_refused_and_left_untouched(project, spoil, error, cause):
    spoil(project.path)
    before = project.path.read_bytes()
    with pytest.raises(error, match=cause):
        ProjectFile.open(project.path)
    with pytest.raises(error, match=cause):
        project.apply(flood_answer(project, 0.9))
    assert project.path.read_bytes() == before


def test_backups_rotate(project):
    for lap in range(KEPT + 4):
        project = ProjectFile.open(project.path)
        project.apply(flood_answer(project, 0.5 + lap / 100))
    assert [backup.edits for backup in project.backups.listed()] == list(range(KEPT + 5, 4, -1))


def test_a_data_folder_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ELICITOR_HOME", str(tmp_path / "file"))
    project = ProjectFile.create(tmp_path / "study.elicit", small_study())
    project.apply(flood_answer(project, 0.9))
    assert flood(read_study(project.path))[0] == 0.9
