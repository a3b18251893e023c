"""Finding a question or an expert by any of their names, and the study in whatever holds one."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar, Union, cast

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, NotedDict
from elicitor_gui.phrasing import a_few
from elicitor_gui.study.records.expert import GROUP, GROUP_LABEL, Expert
from elicitor_gui.study.records.question import Question

if TYPE_CHECKING:
    from elicitor_gui.study.study import Study

T = TypeVar("T")


class HoldsStudy(Protocol):
    @property
    def study(self) -> "Study": ...


StudyLike: TypeAlias = Union["Study", HoldsStudy]
"""A study or a project."""
QuestionLike = Question | str
"""A question, its name or its id."""
ExpertLike = Expert | str
"""An expert, their code name, their real name or their id."""


def as_study(given: StudyLike) -> "Study":
    if not hasattr(study := getattr(given, "study", given), "questions_by_name"):
        raise InputError(f"Give a study or a project, not {repr(given)[:60]}. `load` reads one from a file.")
    return cast("Study", study)


def unknown(noun: str, name: object, known: Iterable[str], private: Iterable[str] = ()) -> InputError:
    """The error for a name that is not among the known ones, with the nearest of them.

    `private` names, such as real ones, are offered only to somebody who nearly typed one.
    """
    known = list(known)
    spelt = {one.casefold(): one for one in (*private, *known) if one}
    wanted = str(name)[:60]
    near = get_close_matches(wanted.casefold(), spelt, 1) or [
        one for one in spelt if len(wanted) > 1 and wanted.casefold() in one
    ]
    if near:
        advice = f"Did you mean “{spelt[near[0]]}”?"
    else:
        advice = f"Known: {a_few([f'“{one}”' for one in known], 12)}." if known else "There is none yet."
    return InputError(f"No {noun} is called “{wanted}”. {advice}")


def question_in(study: "Study", question: QuestionLike) -> Question:
    """A name gives the question as it now stands. A record is taken as it is."""
    if isinstance(question, Question):
        return question
    if isinstance(question, str) and (
        found := study.get(Question, question) or study.questions_by_name.get(question.strip())
    ):
        return found
    raise unknown("question", question, study.questions_by_name)


def expert_in(study: "Study", expert: ExpertLike) -> Expert:
    """Anyone on the roster. A code name comes before somebody else's real name."""
    name = expert.id if isinstance(expert, Expert) else str(expert).strip()
    if found := study.get(Expert, name):
        return found
    named = {study.label(one.id, real): one for real in (True, False) for one in study.roster}
    if name not in named:
        raise unknown(
            "expert",
            expert.code if isinstance(expert, Expert) else name,
            (one.code for one in study.experts_by_code),
            named,
        )
    return named[name]


def speaker_in(study: "Study", expert: ExpertLike) -> str:
    """The id of an expert, or of the group, which is called ``Consensus``."""
    return GROUP if expert in (GROUP, GROUP_LABEL) else expert_in(study, expert).id


def counting_in(study: "Study", expert: ExpertLike) -> str:
    """The same, for somebody whose answers are about to be used."""
    if (found := speaker_in(study, expert)) in study.excluded:
        raise InputError(
            f"{study.label(found)} {expert_in(study, found).absence}, so their answers do not count."
        )
    return found


def holder_in(study: "Study", expert: ExpertLike | None) -> str | None:
    """The same, where None stands for the study's own priors."""
    return None if expert is None else counting_in(study, expert)


class ByExpert(NotedDict[str, T]):
    """Keyed by experts' ids. A code name or a real name finds the same entry."""

    def __init__(self, study: "Study", items: Iterable[tuple[str, T]], notes: Iterable[Note] = ()) -> None:
        super().__init__(items, notes)
        self._ids = {study.label(one, real): one for real in (True, False) for one in self}
        self._codes = sorted(map(study.label, self))

    def __missing__(self, name: str) -> T:
        if name not in self._ids:
            raise KeyError(str(unknown("expert with an entry here", name, self._codes, self._ids)))
        return self[self._ids[name]]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self._ids

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401
