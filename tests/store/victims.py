"""Work done in another process, to be killed or starved of disk. Each reports over a pipe."""

import multiprocessing
import os
import signal
import sqlite3
import sys
from itertools import count

from elicitor_gui.exchange.formats import export
from elicitor_gui.store.database import ProjectError
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.methods.probability import EventProbability
from elicitor_gui.study.roster import add_expert
from tests.planted import erased
from tests.studies import generated_study

CONTEXT = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
if os.name == "posix":
    CONTEXT.set_forkserver_preload([__name__])


def laps(number):
    """Windows loads everything anew for each process, which takes seconds, so it has a tenth as many."""
    return range(0, number, 1 if os.name == "posix" else 10)


def start(work, *arguments):
    ours, theirs = CONTEXT.Pipe()
    process = CONTEXT.Process(target=_run, args=(work, os.environ["ELICITOR_HOME"], theirs, *arguments))
    process.start()
    theirs.close()
    return process, ours


def _run(work, home, pipe, *arguments):
    os.environ["ELICITOR_HOME"] = home
    work(pipe, *arguments)


def flood_answer(project, probability, expert="e0", rationale=""):
    study = project.study
    question, earlier = study.questions_by_name["Flood"], study.answer("flood", expert, 1)
    answer = answering.respond(earlier, question, EventProbability(probability=probability))
    return QuestionTopic(study, question).edit("Answer", answering.explain(answer, rationale))


def keep_answering(pipe, path, lap):
    project = ProjectFile.open(path)
    for number in count(1):
        edit = flood_answer(project, 0.5, rationale=f"{lap}/{number}")
        project.apply(edit)
        pipe.send(f"{lap}/{number}")


def import_a_study(pipe, path):
    project = ProjectFile.open(path)
    edit = merge(project.study, {"generated": generated_study(10, 40)}, prefer="ours").edit
    pipe.send("ready")
    project.apply(edit)
    pipe.send("done")


def upgrade(pipe, path):
    project = ProjectFile.open(path)
    pipe.send("ready")
    project.apply(add_expert(project.study))
    pipe.send("done")


def upgrade_until_statement(pipe, path, last):
    """Die at one of the upgrade's statements, with so small a cache that the file is already changing."""
    project, connect, seen = ProjectFile.open(path), sqlite3.connect, count()

    def watched(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA cache_size = 1")
        database.set_trace_callback(lambda _: next(seen) == last and os._exit(1))
        return database

    sqlite3.connect = watched
    project.apply(add_expert(project.study))
    pipe.send("done")


def die_at_step(last):
    """Be killed just before one of the steps that touch a disk: a system call, or a statement that writes."""
    seen, connect, fsync = count(), sqlite3.connect, os.fsync

    def step():
        if next(seen) == last:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    def watched(*arguments, **options):
        database = connect(*arguments, **options)
        if arguments[0] != ":memory:":
            database.execute("PRAGMA cache_size = 1")
            database.set_trace_callback(lambda sql: sql.startswith(("DELETE", "COMMIT")) and step())
        return database

    sqlite3.connect, os.fsync = watched, lambda descriptor: (step(), fsync(descriptor))
    sys.addaudithook(lambda event, _: event in ("os.remove", "os.rename", "os.link") and step())


def erase_until_step(pipe, path, last):
    project = ProjectFile.open(path)
    cleaned = erased(project.study, "e1")
    die_at_step(last)
    project.rewrite(lambda _: cleaned)
    pipe.send("done")


def write_until_step(pipe, path, target, unnamed_files, last):
    project = ProjectFile.open(path)
    if not unnamed_files:
        vars(os).pop("O_TMPFILE", None)
    die_at_step(last)
    if target.suffix == ".elicit":
        project.save_copy(target)
    else:
        export(project.study, "json", target, names=True)
    pipe.send("done")


def answer_on_a_full_disk(pipe, path):
    import resource

    project = ProjectFile.open(path)
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, hard))
    _try(pipe, project, flood_answer(project, 0.9, rationale="long " * 10_000))
    resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
    project.refresh()
    pipe.send(project.unsaved)


def answer_without_permission(pipe, path):
    project = ProjectFile.open(path)
    edit = flood_answer(project, 0.9)
    edit.changes[0].after.model_dump_json()
    if os.geteuid() == 0:
        os.setuid(65534)  # root may write anywhere
    _try(pipe, project, edit)
    try:
        ProjectFile.create(path.with_name("new.elicit"))
    except ProjectError as error:
        pipe.send(str(error))


def _try(pipe, project, edit):
    try:
        project.apply(edit)
    except ProjectError as error:
        pipe.send((str(error), project.unsaved, project.study.answer("flood", "e0", 1).response.probability))
