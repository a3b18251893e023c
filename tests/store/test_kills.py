import random
import time
from contextlib import suppress

from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from tests.store import victims
from tests.studies import small_study


def heard(process, pipe):
    process.kill()
    process.join()
    messages = []
    with pipe, suppress(EOFError, BrokenPipeError):
        while True:
            messages.append(pipe.recv())
    return messages


def test_every_acknowledged_answer_survives_a_hundred_kills(project):
    chance, acknowledged = random.Random(1), set()
    for lap in victims.laps(100):
        process, pipe = victims.start(victims.keep_answering, project.path, lap)
        acknowledged.add(pipe.recv())
        time.sleep(chance.uniform(0, 0.02))
        acknowledged.update(heard(process, pipe))
        history = read_study(project.path).history
        assert acknowledged <= {edit.changes[0].after.rationale for edit in history[1:]}


def test_a_killed_import_is_all_or_nothing(tmp_path):
    for lap in victims.laps(12):
        path = ProjectFile.create(tmp_path / f"{lap}.elicit", small_study()).path
        process, pipe = victims.start(victims.import_a_study, path)
        assert pipe.recv() == "ready"
        time.sleep(0.004 * lap)
        finished = heard(process, pipe) == ["done"]
        assert len(ProjectFile.open(path).study.answers) in ({406} if finished else {6, 406})
