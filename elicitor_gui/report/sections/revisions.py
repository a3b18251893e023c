"""The appendix of revisions: the project's history, and the answers that were set aside."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from elicitor_gui.phrasing import counted, listed
from elicitor_gui.report.content import Draft, paragraphs, table
from elicitor_gui.report.wording import day
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.record import Stored, local_time
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.agenda import topic_of

_MOST_DETAILS = 3
_UNTOLD = ("position", "meaning", "former_meaning")


def revisions(study: Study, whole: bool, to_the_minute: bool) -> Iterator[Draft]:
    """Minutes, and the order of the turns, would tell those who were there who a code name is."""
    history, when = (study.history, local_time) if to_the_minute else (_turns_in_code_order(study), day)
    # Drags and keystrokes come in runs of edits with one title. An answer is shown as each run left it.
    runs = [list(run) for _, run in groupby(history, lambda edit: edit.title)]
    rows = [
        [when(run[-1].time), run[-1].title, _effect(study, run), str(len(run)) * (len(run) > 1)]
        for run in runs
    ]
    caption = (
        f"The project's history of {counted(len(history), 'edit')}"
        + ", without what was undone or removed" * (not whole)
        + ". Repeats in a row share a line."
        + " Experts' edits on one day are in the order of their code names." * (not to_the_minute)
    )
    yield from table(
        caption, ["Time" if to_the_minute else "Date", "Edit", "Effect", "Repeats"], rows
    ) or paragraphs("No history is on record: this study was not read from a project file.")
    set_aside = (
        [
            question.name,
            study.label(answer.expert),
            str(answer.round),
            f"{attempt.response.otherwise.title}: {attempt.response.describe(question.on(attempt.basis))}",
            when(attempt.time) if attempt.time else "",
        ]
        for question in study.questions
        for answer in study.answers_to(question.id)
        for attempt in answer.attempts
    )
    columns = ["Question", "Expert", "Round", "As stated", "Given"]
    yield from table("Answers that were set aside. They count nowhere.", columns, set_aside)


def _turns_in_code_order(study: Study) -> list[Edit]:
    def whose(edit: Edit) -> str:
        experts = {getattr(change.record, "expert", GROUP) for change in edit.changes}
        return study.label(one) if len(experts) == 1 and (one := experts.pop()) != GROUP else ""

    owned = ((whose(edit), edit) for edit in study.history)
    runs = groupby(owned, lambda pair: (bool(pair[0]), day(pair[1].time)))
    return [edit for _, run in runs for _, edit in sorted(run, key=lambda pair: pair[0])]


def _effect(study: Study, run: Sequence[Edit]) -> str:
    before: dict[tuple[str, str, str], Stored | None] = {}
    after = {}
    for change in (change for edit in run for change in edit.changes):
        place = change.record.place
        before.setdefault(place, change.before)
        after[place] = change.after
    revised = [place for place in after if before[place] is not None]
    # An import adds thousands of records, and its title says so. What it replaced still matters.
    places = list(after) if len(after) <= _MOST_DETAILS else revised
    details = sorted(
        text for place in places if (text := _detail(study, before[place], after[place], len(after) > 1))
    )
    more = len(details) - _MOST_DETAILS
    return "\n".join(details[:_MOST_DETAILS] + [f"and {more} more"] * (more > 0))


def _detail(study: Study, before: Stored | None, after: Stored | None, several: bool) -> str:
    """The title of an edit to `several` records cannot say whose each one is."""
    record = after or before
    if isinstance(record, Judgement) and all(study.get(Question, id) for id in record.questions):
        topic = topic_of(study, record)
        old, new = topic.said(before), topic.said(after)
        whose = f"{study.label(record.expert)} on {topic.title}: " * several
        return "" if old == new else whose + (f"{old} → {new or 'no answer'}" if old else new)
    if isinstance(after, Decision):
        return after.source
    if isinstance(before, Question) and isinstance(after, Question):
        fields = [name for name, value in after if value != getattr(before, name) and name not in _UNTOLD]
        changed = f"Changed: {listed(name.replace('_', ' ') for name in fields)}" * bool(fields)
        return changed + f". “{before.wording}” → “{after.wording}”" * bool(
            before.wording and "wording" in fields
        )
    return ""
