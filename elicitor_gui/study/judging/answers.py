"""Where an answer stands, and the prior that it gives."""

from functools import lru_cache
from operator import is_
from typing import TYPE_CHECKING, Any

from elicitor_gui.errors import InputError
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.topic import Status, Topic
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.answer import Answer, Attempt
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.translation import current_catalogue, tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior


class QuestionTopic(Topic[Answer]):
    record = Answer

    def blank(self, expert: str, round: int) -> Answer:
        return Answer.blank(self.question, expert, round)

    def _status(self, judgement: Answer, round: int | None) -> Status:
        if judgement.basis != self.question.basis:
            return Status.REVIEW
        if judgement.accepted is not None:
            return Status.ACCEPTED
        return Status.DRAFT if self._problem(judgement) else Status.ANSWERED

    def _is_reworded(self, judgement: Answer) -> bool:
        """A response has its basis to say so, which the facilitator can confirm."""
        return judgement.declined and super()._is_reworded(judgement)

    def _problem(self, judgement: Answer) -> str:
        if judgement.response is None:
            return ""
        if judgement.basis != self.question.basis:
            return judgement.basis.change_to(self.question.basis)
        return _remembered_problem(_Same((self.question, judgement.response, current_catalogue())))

    def prior(self, judgement: Answer) -> "Prior | None":
        return prior_of(self.question, judgement)

    def _said(self, judgement: Answer, plainly: bool) -> str:
        assert judgement.response is not None
        then = self.question.on(judgement.basis)
        if plainly and (words := judgement.response.in_words(then)):
            return words
        text, unit = judgement.response.describe(then), then.unit
        if not unit or unit in text.split() or then.traits.values.point:
            return text
        return tr("{answer} (in {unit})", answer=text, unit=unit)

    def accepted(self, judgement: Answer) -> Answer:
        return answering.accept(judgement, self.question)

    def _confirmed(self, judgement: Answer) -> Answer:
        return judgement.confirmed(self.question.basis)


_NO_STUDY = Study()


def status(question: Question, answer: Answer | None) -> Status:
    return QuestionTopic(_NO_STUDY, question).status(answer)


def problem(question: Question, response: Response) -> str:
    """Why the response gives no prior; empty if it gives one."""
    try:
        if not response.suits(question):
            return tr("This question can no longer be asked in the way that it was answered.")
        response.check(question)
    except InputError as error:
        return str(error)
    return ""


class _Same(tuple):
    """A key that is equal only for the very same objects. Comparing records' fields takes much longer."""

    def __hash__(self) -> int:
        return id(self[1])

    def __eq__(self, other: Any) -> bool:
        return all(map(is_, self, other))


@lru_cache(maxsize=4096)
def _remembered_problem(key: _Same) -> str:
    """Every tally, pool and table asks where each answer stands."""
    return problem(*key[:2])


def prior_of(question: Question, answer: Answer | Attempt) -> "Prior | None":
    """An answer's prior as accepted, or else as fitted now, on the basis that the answer was given on.

    Parameters
    ----------
    question
        The question's record.
    answer
        One of its answers.

    Returns
    -------
    Prior | None
        None for a draft or a declined answer.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> question = study.questions_by_name["Response rate"]
    >>> prior_of(question, study.answers_to(question.id)[0]).support()
    (0.0, 100.0)

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """
    from elicitor_gui.stats.catalogue import build

    if answer.accepted is not None:
        return build(answer.accepted.spec)
    then = answer.fitted_under(question.on(answer.basis))
    return None if answer.response is None else _fitted(answer.response, then)


@lru_cache(maxsize=4096)
def _fitted(response: Response, question: Question) -> "Prior | None":
    try:
        return response.prior(question) if response.suits(question) else None
    except InputError:
        return None


def standing_answers(study: Study, question: Question, round: int | None = None) -> list[Answer]:
    return QuestionTopic(study, question).counting(round)


def revisions(study: Study, record: Stored) -> list[tuple[Edit, Stored | None]]:
    """Every edit to a record, oldest first, with what it left in the record's place."""
    kind, section, key = type(record), record.section, record.key
    return [
        (edit, change.after)
        for edit in study.history
        for change in edit.changes
        if type(one := change.record) is kind and one.section == section and one.key == key
    ]
