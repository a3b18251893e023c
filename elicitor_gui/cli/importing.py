"""`elicitor import`: read files into a project, all of them or none."""

import argparse
import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from elicitor_gui.cli.console import add_json_option, noted, print_json
from elicitor_gui.cli.reading_options import add_reading_options, offers, reading_options
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.reading import read
from elicitor_gui.folders import data_folder
from elicitor_gui.store.log import read_study, write_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.merging.identities import CODE_NAMES, on_code_names
from elicitor_gui.study.merging.merge import Merge, merge
from elicitor_gui.study.record import no_collection
from elicitor_gui.study.study import Study

_OFFERS = {
    "per_cent_limits": "To import without per-cent limits, give --no-per-cent-limits.",
    "non_negative": "To import with a lower limit of 0, give --non-negative.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file, or a folder of files")
    parser.add_argument(
        "--into", required=True, type=Path, metavar="PROJECT", help="created if it does not exist"
    )
    parser.add_argument(
        "--prefer", choices=("ours", "theirs"), help="settle conflicts for the project or the files"
    )
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
    parser.add_argument(
        "--round", type=int, metavar="N", help="the round of answers that have no round column"
    )
    parser.add_argument(
        "--no-per-cent-limits",
        dest="per_cent_limits",
        action="store_false",
        help="do not give new per-cent questions limits of 0 and 100",
    )
    parser.add_argument(
        "--non-negative", action="store_true", help="give a lower limit of 0 where no answer is negative"
    )
    add_json_option(parser)
    add_reading_options(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    with _in_turn(options.into), no_collection():
        _import(options)


@contextmanager
def _in_turn(project: Path) -> Iterator[None]:
    """Wait for other imports into this project, each of which must see what the last one added.

    The lock is an empty database's: it works on every system, and ends with the process that holds it.
    """
    name = hashlib.sha256(os.fsencode(os.path.realpath(project))).hexdigest()[:2]
    with ExitStack() as stack:
        # Without a lock the project still refuses an edit that has gone stale.
        with suppress(OSError, sqlite3.Error):
            (folder := data_folder() / "locks").mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context(closing(sqlite3.connect(folder / name, timeout=120)))
            lock.execute("BEGIN EXCLUSIVE")
        yield


def _import(options: argparse.Namespace) -> None:
    project = ProjectFile.open(options.into) if options.into.exists() else None
    study = project.study if project else Study()
    limits = {"per_cent_limits": options.per_cent_limits, "non_negative": options.non_negative}
    wanted = replace(reading_options(options), round=options.round, **limits)
    found = read(options.paths, wanted, study, read_study)
    merged = merge(study, found.studies, on_code_names(wanted.code_names), options.prefer)
    if merged.unsettled:
        remedy = "Give --prefer ours or --prefer theirs, or import in the window to choose one by one."
        others = any(not one.key.startswith(CODE_NAMES) for one in merged.unsettled)
        raise InputError(merged.dispute + f"\n{remedy}" * others)
    if not options.dry_run:
        if project:
            project.apply(merged.edit)
        else:
            _create(options.into, merged, found.restored)
    if options.json:
        counts = {"added": merged.added, "updated": merged.updated, "conflicts": len(merged.conflicts)}
        print_json({"project": str(options.into), "files": found.layouts, **counts, **noted(found.notes)})
        return
    unused = [one for one in _OFFERS if one in found.asks and getattr(wanted, one) == getattr(Options(), one)]
    print(found.summary, *found.notes, *offers(found.notes), *(_OFFERS[one] for one in unused), sep="\n")
    print(f"{options.into}:", f"{merged.summary} Nothing was changed." if options.dry_run else merged.outcome)


def _create(path: Path, merged: Merge, restored: Study | None) -> None:
    if path.exists():
        raise InputError(f"{path} was created while the files were being read. Run the command again.")
    if restored:
        write_study(path, restored)
    else:
        ProjectFile.create(path, merged.result, merged.edit.label)
