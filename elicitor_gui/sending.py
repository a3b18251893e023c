"""Writing each expert their own questionnaire, in whichever form suits them."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.files import write_file
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.study.languages import language_of
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.answer_files import questionnaires
from elicitor_gui.study.workshop.rounds import require_open
from elicitor_gui.translation import in_language


class Medium(NamedTuple):
    title: str
    noun: str
    advice: str
    write: Callable[[Path, Study], None]


def _page(path: Path, questionnaire: Study) -> None:
    from elicitor_gui.exchange.page.writing import page_bytes

    write_file(path, page_bytes(questionnaire), named=False)


def _form(path: Path, questionnaire: Study) -> None:
    from elicitor_gui.exchange.forms.writing import form_bytes

    write_file(path, form_bytes(questionnaire), named=False)


def _paper(path: Path, questionnaire: Study) -> None:
    from elicitor_gui.report.paper_form import paper_bytes

    write_file(path, paper_bytes(questionnaire), named=False)


MEDIA = {
    "html": Medium(
        "Web pages",
        "page",
        "For anyone with a browser, even on a phone. Each works offline, and shows what an answer means.",
        _page,
    ),
    "elicit": Medium(
        "Answer files",
        "answer file",
        "For experts who have Elicitor. Each opens straight into the questions, with training and feedback.",
        write_answer_file,
    ),
    "xlsx": Medium(
        "Spreadsheet forms", "form", "For those who prefer a spreadsheet. It gives no feedback.", _form
    ),
    "pdf": Medium("Paper forms", "paper form", "To print. You type the answers in afterwards.", _paper),
}
"""By the ending of their files."""


def addressees(study: Study, round: int) -> list[Expert]:
    """Everyone who can be asked, or an `InputError` that says why nobody can."""
    if round not in study.round_numbers:
        raise InputError(f"There is no round {round}: the last is round {study.last_round}.")
    require_open(study, round)
    for question in study.questions:
        if problem := question.settings.problem:
            raise InputError(f"“{question.name}” is unfinished, so nobody could answer it. {problem}")
    if not (asked := [expert for expert in study.roster if expert.is_asked]):
        raise InputError(
            "There is nobody to send the questions to yet. Add an expert under Set up › Experts."
        )
    return asked


def send(
    study: Study,
    medium: str,
    folder: Path,
    experts: Sequence[Expert],
    round: int,
    *,
    names: bool = False,
    panel: bool = True,
    progress: Progress = unwatched,
) -> dict[str, Path]:
    """The file written for each expert, by id. With `names`, it is called after their real name.

    With `panel`, it holds the other experts' answers in the last round that was revealed.
    """
    written: dict[str, Path] = {}
    # In the order of the code names, since a folder keeps the order in which its files were made.
    ordered = sorted(experts, key=lambda expert: expert.code)
    for expert, questionnaire in zip(ordered, questionnaires(study, ordered, round, panel), strict=True):
        progress(len(written) / len(ordered))
        folder.mkdir(parents=True, exist_ok=True)
        parts = questionnaire.settings.title, f"round {round}", study.label(expert.id, names)
        written[expert.id] = path = _free_path(folder, parts, f".{medium}")
        with in_language(language_of(study, expert)):
            MEDIA[medium].write(path, questionnaire)
    return written


def _free_path(folder: Path, parts: tuple[str, ...], suffix: str) -> Path:
    """Never that of an existing file, which may be one that came back full of answers."""
    words = (re.sub(r"[^\w'-]+", " ", part).encode()[:80].decode(errors="ignore").strip() for part in parts)
    stem = " - ".join(filter(None, words))
    paths = (folder / f"{stem}{f' ({number})' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())
