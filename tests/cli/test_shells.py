import io
import json
import sys

import pytest

from elicitor_gui.cli.main import main
from elicitor_gui.cli.shells import command_line
from elicitor_gui.store.log import read_study


@pytest.fixture
def tables(tmp_path, monkeypatch):
    (folder := tmp_path / "round [1]").mkdir()
    for file, question in (("a.csv", "Łódź"), ("b.csv", "Dose"), ("~$a.csv", "Hidden")):
        (folder / file).write_text(f"expert,question,25%,50%,75%\nA,{question},20,30,50\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)


def redirected(monkeypatch, name, words):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, name, stream)
    main(words)
    stream.flush()
    return stream.buffer.getvalue()


def test_redirected_code_is_a_file_that_python_accepts(monkeypatch):
    words = ["fit", "--values", "20", "30", "50", "--probabilities", ".25", ".5", ".75", "--format", "scipy"]
    exec(redirected(monkeypatch, "stdout", words), names := {})
    assert any(hasattr(one, "ppf") for one in names.values())


def test_names_survive_in_both_streams(tables, monkeypatch):
    assert "Łódź".encode() in redirected(
        monkeypatch, "stdout", ["import", "*/a.csv", "--into", "Łódź.elicit"]
    )
    assert "Győr".encode() in redirected(monkeypatch, "stderr", ["check", "Győr.elicit"])


def test_wildcards_are_expanded_for_many_files_and_for_one(tables, capsys):
    assert main(["import", "round [1]/*.csv", "--into", "study.elicit"]) == 0
    assert [question.name for question in read_study("study.elicit").questions] == ["Łódź", "Dose"]
    capsys.readouterr()
    assert main(["export", "stud?.elicit", "--format", "json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["questions"]) == 2


@pytest.mark.parametrize(
    ("command", "problem"),
    [("import *.xlsx --into a.elicit", "No file matches *.xlsx"), ("check */*.csv", "matches 2 files")],
)
def test_a_wildcard_that_does_not_fit_is_refused(tables, capsys, command, problem):
    assert main(command.split()) == 2
    assert problem in capsys.readouterr().err


def test_a_wildcard_never_chooses_a_file_to_replace(tables, tmp_path):
    (mine := tmp_path / "mine.csv").write_text("mine")
    assert main(["import", "*/a.csv", "--into", "study.elicit"]) == 0
    main(["export", "study.elicit", "--format", "csv", "-o", "*.csv"])
    assert mine.read_text() == "mine"


def test_a_command_to_paste_is_quoted_for_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert (
        command_line(["choose", r"C:\My study.elicit", "--cooke"]) == r'choose "C:\My study.elicit" --cooke'
    )
