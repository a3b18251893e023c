import ast
import os
from contextlib import suppress
from pathlib import Path

import pytest

import elicitor_gui
from elicitor_gui.cli.main import main
from elicitor_gui.disk.drafts import drafted
from elicitor_gui.disk.writing import write_files
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.formats import export
from elicitor_gui.exchange.reading import load
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.privacy.sharing import shared
from elicitor_gui.study.roster import add_expert
from tests.planted import erased
from tests.reference import DATA
from tests.studies import small_study


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def with_truth(truth):
    study = small_study()
    return study.after(study.edit("Truth", [study.questions[0].but(truth=truth)]))


@pytest.fixture
def project(tmp_path):
    return ProjectFile.create(tmp_path / "study.elicit", small_study())


def test_no_other_module_writes_a_file():
    package, writers = Path(elicitor_gui.__file__).parent, set()
    calls = {"write_text", "write_bytes", "touch", "copyfile", "copy2", "copytree", "mkstemp", "fdopen"}
    for path in package.rglob("*.py"):
        for call in (one for one in ast.walk(ast.parse(path.read_bytes())) if isinstance(one, ast.Call)):
            name = getattr(call.func, "attr", getattr(call.func, "id", ""))
            modes = [str(one.value) for one in call.args if isinstance(one, ast.Constant)]
            if name in calls or (name == "open" and any(mode[:1] in ("w", "a", "x") for mode in modes)):
                writers.add(path.relative_to(package).parts[0])
    assert writers == {"disk"}


def test_a_neighbouring_rls_is_replaced_only_if_it_is_our_own_and_unchanged(tmp_path):
    dtt, rls = tmp_path / "a.dtt", tmp_path / "a.rls"
    rls.write_text("the only record of the true values")
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match=r"also replace a\.rls"):
        export(with_truth(11), "excalibur", dtt)
    assert snapshot(tmp_path) == before
    rls.unlink()
    for truth in (11, 22):
        export(with_truth(truth), "excalibur", dtt)
        assert load(dtt).questions[0].truth == truth
    with pytest.raises(InputError, match=r"a\.rls"):
        export(with_truth(33), "excalibur", tmp_path / "a.txt")
    rls.write_bytes(rls.read_bytes().replace(b"2.2", b"2.5"))
    with pytest.raises(InputError, match=r"a\.rls"):
        export(with_truth(33), "excalibur", dtt)
    assert load(dtt).questions[0].truth == 25


def test_a_shelf_folder_keeps_what_is_not_ours(tmp_path):
    study = load(DATA / "shelf")
    written = export(study, "shelf", tmp_path / "out")
    export(study, "shelf", tmp_path / "out.csv", names=True)
    written[-1].write_text("edited")
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match="Nothing was written"):
        export(study, "shelf", tmp_path / "out")
    assert snapshot(tmp_path) == before


def test_the_command_replaces_a_companion_on_request_unless_it_is_a_project(project, tmp_path):
    rls, command = tmp_path / "a.rls", ["export", str(project.path), "--format", "excalibur", "-o"]
    rls.write_text("mine")
    assert (main([*command, str(tmp_path / "a.dtt")]), rls.read_text()) == (2, "mine")
    assert main([*command, str(tmp_path / "a.dtt"), "--replace"]) == 0 and "Dose" in rls.read_text()
    os.link(project.path, tmp_path / "b.rls")
    assert main([*command, str(tmp_path / "b.dtt"), "--replace"]) == 2 and not (tmp_path / "b.dtt").exists()


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_the_open_project_is_known_under_any_name(project, tmp_path, link):
    with suppress(OSError):
        link(project.path, other := tmp_path / "OTHER.elicit")
    if not other.exists():
        pytest.skip("this user cannot make such a link")
    with pytest.raises(InputError, match="open project itself"):
        project.save_copy(other)


def test_nothing_takes_the_place_of_another_project_even_a_damaged_one(project, tmp_path):
    other = ProjectFile.create(tmp_path / "other.elicit", small_study()).path
    (damaged := tmp_path / "damaged.ELICIT").write_bytes(other.read_bytes()[100:])
    before = snapshot(tmp_path)
    for path in (other, damaged):
        for write in (
            project.save_copy,
            project.move_to,
            ProjectFile.create,
            lambda path: project.save_copy(path, shared(project.study)),
            lambda path: ProjectFile.restore(project.backups.listed()[0].path, path),
            lambda path: export(project.study, "csv", path),
        ):
            with pytest.raises(InputError, match=r"Choose another"):
                write(path)
    assert snapshot(tmp_path) == before


def test_a_copy_is_brought_up_to_date_until_it_has_work_of_its_own(project, tmp_path):
    project.save_copy(copy := tmp_path / "copy.elicit")
    project.apply(add_expert(project.study))
    project.save_copy(copy)
    assert len(read_study(copy).experts) == 4
    project.rewrite(lambda study: erased(study, "e1"))
    project.save_copy(copy)
    assert len(read_study(copy).experts) == 3
    worked_in = ProjectFile.open(copy)
    worked_in.apply(add_expert(worked_in.study))
    with pytest.raises(InputError, match="never replaces"):
        project.save_copy(copy)


def test_an_anonymised_copy_and_a_whole_one_never_replace_each_other(project, tmp_path):
    project.save_copy(whole := tmp_path / "whole.elicit")
    for _ in range(2):
        project.apply(add_expert(project.study))
        project.save_copy(anonymous := tmp_path / "shared.elicit", shared(project.study))
    assert len(read_study(anonymous).experts) == 5
    for path, study in ((whole, shared(project.study)), (anonymous, None)):
        with pytest.raises(InputError, match="never replaces"):
            project.save_copy(path, study)


@pytest.mark.parametrize("unnamed_files", [True, False])
def test_a_file_that_appears_meanwhile_is_kept(tmp_path, monkeypatch, unnamed_files):
    if not unnamed_files:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    with drafted(path := tmp_path / "a.csv", b"ours", replacing=False) as publish:
        path.write_bytes(b"theirs")
        with pytest.raises(FileExistsError):
            publish()
    assert snapshot(tmp_path) == {path: b"theirs"}


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (path := tmp_path / "a.csv").touch(mode=0o600)
    mode = path.stat().st_mode
    write_files({path: b"new"}, [path])
    assert (path.read_bytes(), path.stat().st_mode) == (b"new", mode)


def test_more_files_are_written_than_may_be_open(tmp_path):
    resource = pytest.importorskip("resource")
    files = {tmp_path / f"{number}.csv": b"%d" % number for number in range(300)}
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        write_files(files)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert snapshot(tmp_path) == files
