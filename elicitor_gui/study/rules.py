"""What must hold before an edit is made, and how large a study may grow."""

from elicitor_gui.errors import InputError
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records import TABLES
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

MOST_EXPERTS = 1_000
MOST_QUESTIONS = 10_000
MOST_ANSWERS = 1_000_000
LARGEST_IMAGE = 20_000_000


class StaleEdit(InputError):
    """The edit was made from records that have changed since."""


class TooLarge(InputError):
    """A study would be past one of its limits."""


def require_within_limits(experts: int = 0, questions: int = 0, answers: int = 0) -> None:
    for count, most, noun in (
        (experts, MOST_EXPERTS, "experts"),
        (questions, MOST_QUESTIONS, "questions"),
        (answers, MOST_ANSWERS, "answers"),
    ):
        if count > most:
            raise TooLarge(f"A study can hold at most {most:,} {noun}, and this would make {count:,}.")


def require_fitting(study: Study) -> None:
    """It is one rule for edits and for opening, so that whatever is saved opens again."""
    experts, questions = len(study.roster), len(study.questions)
    # Counting the answers would slow every save.
    could_pass = (experts + 1) * questions * len(study.round_numbers) > MOST_ANSWERS
    sections = study.sections.items() if could_pass else ()
    require_within_limits(
        experts, questions, sum(len(held) for (table, _), held in sections if table == Answer.table)
    )


def require_small_image(size: int) -> None:
    if size > LARGEST_IMAGE:
        raise TooLarge(f"An image can be at most {LARGEST_IMAGE // 10**6} MB.")


def is_fresh(study: Study, edit: Edit) -> bool:
    """Whether every record that the edit replaces is still as the edit found it."""
    return all(
        (held := study.current(change.record)) is change.before or held == change.before
        for change in edit.changes
    )


def checked(study: Study, edit: Edit) -> Study:
    """The study after the edit, or `InputError` if the edit breaks a rule."""
    if not is_fresh(study, edit):
        raise StaleEdit("This was just changed in another window or by a command. Look at it and try again.")
    for stored in {type(change.record) for change in edit.changes}:
        if TABLES.get(stored.table) is not stored:
            raise InputError(
                f"{stored.__name__} is not in the table of records, so it could not be read back."
            )
    for data in edit.attachments.values():
        require_small_image(len(data))
    after = study.after(edit)
    require_fitting(after)
    if edit.action != "do":
        return after
    for _, record in edit.changes:
        if record is not None:
            if not all(after.get(Question, owner) or after.get(Expert, owner) for owner in record.owners):
                raise InputError("That belongs to a question or an expert who is no longer in the study.")
            record.check(after, study)
    removed = {
        before.key for before, now in edit.changes if now is None and isinstance(before, Question | Expert)
    }
    if removed and any(not removed.isdisjoint(record.owners) for record in after.records()):
        raise StaleEdit("Answers were just added in another window or by a command. Look, then try again.")
    return after
