"""Merging other studies into ours.

Merging twice adds nothing, and the order of the files changes only the order of what is new. Nothing of
ours is removed. Where the two sides really disagree, a person chooses.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from elicitor_gui.phrasing import a_few, counted, listed
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.limits import stated_values
from elicitor_gui.study.merging.identities import CODE_NAMES, identified
from elicitor_gui.study.merging.lineage import Lineage
from elicitor_gui.study.merging.reconciling import Choice, Conflict, Reconciliation
from elicitor_gui.study.privacy.sharing import images_in_use
from elicitor_gui.study.record import Stored, no_collection
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.answer_files import returned

_BOOKKEEPING = ("receipts", "departures", "rulings")


@dataclass(frozen=True)
class Merge:
    edit: Edit
    """To be applied only when nothing is unsettled."""
    result: Study
    conflicts: tuple[Conflict, ...]
    added: Counter[str]
    """Numbers of new records, by table."""
    updated: Counter[str]
    remarks: tuple[str, ...] = ()

    @property
    def unsettled(self) -> list[Conflict]:
        return [conflict for conflict in self.conflicts if conflict.choice is None]

    @property
    def summary(self) -> str:
        """What the edit will do."""
        return " ".join([self._told("Adds", "Updates"), *self.remarks])

    @property
    def outcome(self) -> str:
        """What the edit did."""
        return " ".join([self._told("Added", "Updated"), *self.remarks])

    def _told(self, *verbs: str) -> str:
        counts = zip(verbs, (self.added, self.updated), strict=True)
        if told := " ".join(f"{verb} {_counts(count)}." for verb, count in counts if count):
            beyond = sum(_is_beyond_limits(change.after) for change in self.edit.changes)
            return (
                told
                + f" Beyond their questions' limits, and so only drafts: {counted(beyond, 'answer')}."
                * bool(beyond)
            )
        return (
            "Nothing is taken from the files."
            if self.conflicts or self.remarks
            else "Nothing new: the project already holds all of this."
        )

    @property
    def dispute(self) -> str:
        """What a person must choose between, as a message."""
        lines = [
            f"{one.source}: {one.title}"
            + "".join(f"\n    {side}: {text}" for side, text in one.options.items())
            for one in self.unsettled[:50]
        ]
        heading = f"{counted(len(self.unsettled), 'conflict')} to settle; nothing was imported."
        remedy = "\nGive --code-names same or --code-names different."
        return "\n  ".join([heading, *lines]) + remedy * any(
            one.key.startswith(CODE_NAMES) for one in self.unsettled
        )


@no_collection()
def merge(
    study: Study,
    incoming: Mapping[str, Study],
    choices: Mapping[str, Choice] | None = None,
    prefer: Choice | None = None,
    progress: Progress = unwatched,
) -> Merge:
    """Merge studies, each under the name of its file.

    `choices` settles conflicts by their keys, and `prefer` settles the rest.
    """
    result, line, conflicts = study, Lineage(study), []
    put: list[Stored] = []
    erased: set[str] = set()
    for done, (source, other) in enumerate(incoming.items()):
        known = identified(returned(other, result), result, source, choices or {}, prefer)
        erased.update(known.erased)
        step = Reconciliation(result, known.study, line, source, choices or {}, prefer)
        step.run(lambda fraction: progress((done + fraction) / len(incoming)))  # noqa: B023
        conflicts += [*known.conflicts, *step.conflicts]
        put += step.put.values()
        names, attachments = {**other.names, **result.names}, {**other.attachments, **result.attachments}
        result = result.after(result.edit("", step.put.values(), names=names, attachments=attachments))
    changes = study.edit("", put).changes
    told = [change for change in changes if change.record.table not in _BOOKKEEPING]
    added = Counter(change.record.table for change in told if change.before is None)
    del added[Settings.table]  # Every project has them.
    updated = Counter(change.record.table for change in told if change.before is not None)
    needed = {expert.name_id for expert in result.roster}
    needed |= set(images_in_use(result)) if len(result.attachments) > len(study.attachments) else set()
    edit = Edit(
        f"Import {_counts(added + updated)}".strip(),
        changes,
        {key: result.names[key] for key in needed & result.names.keys() - study.names.keys()},
        {
            key: result.attachments[key]
            for key in needed & result.attachments.keys() - study.attachments.keys()
        },
    )
    refused = sorted(result.label(one) for one in result.excluded - study.excluded)
    remarks = (
        f"Left out: the answers of {counted(len(erased), 'erased expert')}." * bool(erased),
        f"No answer will be used from {a_few(refused)}, who refused consent or withdrew." * bool(refused),
    )
    after = study.after(edit) if changes else study
    return Merge(edit, after, _distinct(conflicts), added, updated, tuple(filter(None, remarks)))


def _is_beyond_limits(record: Stored | None) -> bool:
    """One file can hold an answer, and another the limit that it passes."""
    if not isinstance(record, Answer):
        return False
    lower, upper = record.basis.lower, record.basis.upper
    return (lower, upper) != (None, None) and any(
        (lower is not None and value < lower) or (upper is not None and value > upper)
        for value in stated_values(record)
    )


def _distinct(conflicts: list[Conflict]) -> tuple[Conflict, ...]:
    alike: dict[str, list[Conflict]] = {}
    for conflict in conflicts:
        alike.setdefault(conflict.key, []).append(conflict)
    return tuple(
        replace(first, source=f"{first.source} and {len(rest)} more") if rest else first
        for first, *rest in alike.values()
    )


def _counts(counts: Counter[str]) -> str:
    main = {
        "experts": "expert",
        "questions": "question",
        "answers": "answer",
        "concordances": "concordance",
        "verdicts": "verdict",
        "rounds": "round",
    }
    parts = [counted(counts[table], noun) for table, noun in main.items() if counts[table]]
    if others := sum(count for table, count in counts.items() if table not in main):
        parts.append(counted(others, "other record"))
    return listed(parts)
