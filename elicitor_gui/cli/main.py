"""The `elicitor` command. Only the chosen command's module is loaded, so `--help` is instant."""

import argparse
import gc
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from elicitor_gui.cli.shells import prepare_streams, with_wildcards
from elicitor_gui.cores import use_every_core
from elicitor_gui.errors import ElicitorError
from elicitor_gui.version import __version__

Configure = Callable[[argparse.ArgumentParser], None]
"""Adds a command's options to a parser, and sets the default `run`."""


def _fit() -> Configure:
    from elicitor_gui.cli.fit import configure

    return configure


def _new() -> Configure:
    from elicitor_gui.cli.new import configure

    return configure


def _import() -> Configure:
    from elicitor_gui.cli.importing import configure

    return configure


def _send() -> Configure:
    from elicitor_gui.cli.send import configure

    return configure


def _export() -> Configure:
    from elicitor_gui.cli.exporting import configure

    return configure


def _weigh() -> Configure:
    from elicitor_gui.cli.weigh import configure

    return configure


def _choose() -> Configure:
    from elicitor_gui.cli.choose import configure

    return configure


def _score() -> Configure:
    from elicitor_gui.cli.score import configure

    return configure


def _report() -> Configure:
    from elicitor_gui.cli.report import configure

    return configure


def _check() -> Configure:
    from elicitor_gui.cli.check import configure

    return configure


def _assurance() -> Configure:
    from elicitor_gui.cli.assurance import configure

    return configure


def _sensitivity() -> Configure:
    from elicitor_gui.cli.sensitivity import configure

    return configure


def _prior() -> Configure:
    from elicitor_gui.cli.prior import configure

    return configure


def _trial() -> Configure:
    from elicitor_gui.cli.trial import configure

    return configure


def _studies() -> Configure:
    from elicitor_gui.cli.studies import configure

    return configure


def _compare() -> Configure:
    from elicitor_gui.cli.compare import configure

    return configure


COMMANDS = {
    "fit": (_fit, "fit distributions to stated quantiles"),
    "new": (_new, "start a project, empty or like another"),
    "import": (_import, "read studies, spreadsheets or answer files into a project"),
    "trial": (_trial, "give a survival question its trial's rows"),
    "send": (_send, "write each expert a page, form or answer file"),
    "export": (_export, "write a project as a table, draws or model code"),
    "weigh": (_weigh, "score and weight experts by Cooke's classical model"),
    "choose": (_choose, "choose the priors that exports and reports use"),
    "studies": (_studies, "make a prior for a new study from earlier ones"),
    "compare": (_compare, "compare a question's priors, before its data or after"),
    "score": (_score, "score forecasts against what happened"),
    "assurance": (_assurance, "work out the chance that a planned trial succeeds"),
    "sensitivity": (_sensitivity, "rank the inputs of a derived quantity or a choice"),
    "check": (_check, "list what is missing or doubtful in a study"),
    "report": (_report, "write the elicitation record as HTML, PDF or DOCX"),
    "prior": (_prior, "work out a conjugate, default or maximum-entropy prior"),
}


class Parser(argparse.ArgumentParser):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Before Python 3.14, argparse takes -1e-3 and -0,5 for options.
        self._negative_number_matcher = re.compile(r"-(\.?\d|inf)", re.IGNORECASE)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, or open the window. Returns the exit status."""
    if arguments is None:
        use_every_core()
    words = list(sys.argv[1:] if arguments is None else arguments)
    prepare_streams()
    try:
        if words and words[0] in COMMANDS:
            load, summary = COMMANDS[words[0]]
            parser = Parser(prog=f"elicitor {words[0]}", description=summary)
            with _rare_collections():
                load()(parser)
                options = with_wildcards(parser.parse_args(words[1:]))
                options.run(options)
            sys.stdout.flush()
            return 0
        project = with_wildcards(
            _window_parser().parse_args(words[:1] if _is_stray(words) else words)
        ).project
        if project is not None and not project.exists():
            raise ElicitorError(f"{project} is neither a file nor a command ({', '.join(COMMANDS)}).")
        from elicitor_gui.ui.launch import run

        return run(project)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except ElicitorError as error:
        print(f"elicitor: {error}", file=sys.stderr)
    except OSError as error:
        print(f"elicitor: {error.filename or 'output'}: {error.strerror or error}", file=sys.stderr)
    except MemoryError as error:
        error.__traceback__ = None  # Its frames hold whatever filled the memory.
        print(
            "elicitor: There is not enough memory. Close other programs, or work in parts.", file=sys.stderr
        )
    except KeyboardInterrupt:
        return 130
    return 2


@contextmanager
def _rare_collections() -> Iterator[None]:
    """A large study is millions of objects that all stay alive, and searching them for garbage is slow."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _is_stray(words: list[str]) -> bool:
    """Whether the first word looks like a mistyped command, so that its options would only confuse."""
    return bool(words) and not words[0].startswith("-") and not Path(words[0]).exists()


def _window_parser() -> Parser:
    commands = "\n".join(f"  {name:13}{summary}" for name, (_, summary) in COMMANDS.items())
    parser = Parser(
        prog="elicitor",
        usage="elicitor [PROJECT]\n       elicitor COMMAND ...",
        description="Turn experts' knowledge into prior distributions. With no command, opens the window.",
        epilog=f"commands:\n{commands}\n\nRun 'elicitor COMMAND --help' for a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("project", nargs="?", type=Path, metavar="PROJECT", help="a project or answer file")
    parser.add_argument("--version", action="version", version=f"elicitor {__version__}")
    return parser
