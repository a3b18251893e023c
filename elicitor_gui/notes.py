"""Notes: what a reader should know about a result, as values that the result carries in `notes`."""

import warnings
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

from elicitor_gui.phrasing import a_few

K = TypeVar("K")
T = TypeVar("T")


class Note(str):
    """A sentence with a stable `code`. It `warns` if a number may be wrong or something was left out.

    Parameters
    ----------
    code
        A name for what it says, which scripts can rely on.
    text
        The sentence.
    warns
        False if it only informs.

    Examples
    --------
    >>> fit([20, 30, 45], [0.25, 0.5, 0.75], lower=0)["log_t"].notes[0].code
    'no_mean'

    References
    ----------
    The manual: For the analyst (analyst.md).
    """

    code: str
    warns: bool

    def __new__(cls, code: str, text: str, warns: bool = True) -> "Note":
        note = super().__new__(cls, text)
        note.code, note.warns = code, warns
        return note

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.code, str(self), self.warns

    def reworded(self, text: str) -> "Note":
        return Note(self.code, text, self.warns)


Notes = tuple[Note, ...]


def hint(code: str, text: str) -> Note:
    """A note that only informs, or makes an offer."""
    return Note(code, text, warns=False)


def warnings_in(notes: Iterable[Note]) -> Notes:
    return tuple(dict.fromkeys(note for note in notes if note.warns))


def by_question(named: Iterable[tuple[str, Notes]]) -> Notes:
    """The notes of several questions. Each is said once, after the names of those that it is on."""
    names: dict[Note, list[str]] = {}
    for name, notes in named:
        for note in notes:
            names.setdefault(note, []).append(f"“{name}”")
    return tuple(note.reworded(f"{a_few(those)}: {note}") for note, those in names.items())


class NotedText(str):
    notes: Notes

    def __new__(cls, text: str, notes: Iterable[Note] = ()) -> "NotedText":
        noted = super().__new__(cls, text)
        noted.notes = tuple(notes)
        return noted


class NotedList(list[T]):
    """A list that also has `notes`.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> leave_out(study).notes
    ()

    References
    ----------
    The manual: For the analyst (analyst.md).
    """

    def __init__(self, items: Iterable[T], notes: Iterable[Note] = ()) -> None:
        super().__init__(items)
        self.notes = tuple(notes)


class NotedDict(dict[K, T]):
    """A dictionary that also has `notes`.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> quantity_scores(study).notes
    ()

    References
    ----------
    The manual: For the analyst (analyst.md).
    """

    def __init__(self, items: Iterable[tuple[K, T]], notes: Iterable[Note] = ()) -> None:
        super().__init__(items)
        self.notes = tuple(notes)


class ElicitorWarning(UserWarning):
    """A note on the result of one of the API's functions, issued as a warning with the note's `code`.

    Parameters
    ----------
    note
        One of the result's `notes`.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     fits = fit([20, 30, 45], [0.25, 0.5, 0.75], lower=0, families="log_t")
    >>> caught[0].message.code
    'no_mean'

    References
    ----------
    The manual: For the analyst (analyst.md).
    """

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.code = note.code


def warn_of(notes: Iterable[Note], depth: int = 1) -> None:
    """As if from the line that called the function, `depth` calls up."""
    for note in warnings_in(notes):
        warnings.warn(ElicitorWarning(note), stacklevel=depth + 2)


def warning_of_notes(function: Callable[..., T]) -> Callable[..., T]:
    """The function as the API offers it. The window and the commands call the plain one."""

    @wraps(function)
    def public(*arguments: Any, **options: Any) -> T:
        result = function(*arguments, **options)
        # A data frame offers any column called notes as an attribute.
        warn_of(notes if isinstance(notes := getattr(result, "notes", ()), tuple | list) else ())
        return result

    public.__module__ = "elicitor_gui"  # Where pickle, and so multiprocessing, will find it.
    return public
