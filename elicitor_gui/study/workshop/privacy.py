"""Keeping real names out of what leaves the project."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel

from elicitor_gui.study.edit import Change, Edit
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.study import Study

T = TypeVar("T")


class Rewrite(Protocol):
    def __call__(self, text: str, field: str = "label") -> str:
        """The text as it may be shown, given the name of the field that holds it."""


WITHHELD = "[name]"

# Fields by how freely names are replaced in them. A unit never is: it gives numbers their meaning.
_TALK = {"rationale", "notes", "dissent", "how"}
_PROSE = {"evidence", "caption", "expertise", "interests", "purpose", "protocol", "introduction", "consent"}
_LABELS = {"label", "source"}
_HEADINGS = {"title", "wording", "group", "groups"}
_IDENTIFIERS = {"name", "categories", "labels", "part", "share_group", "facilitator"}
_NOT_NAMES = {"Expert", "Prof", "Professor", "Doctor", "Mrs", "Miss", "Sir", "Dame", "The", "Team", "Group"}


def known_experts(study: Study) -> dict[str, list[Expert]]:
    """Every version of every expert that the study has ever held, oldest first, by id."""
    versions: dict[str, list[Expert]] = {}
    past = (one for edit in study.history for change in edit.changes for one in change)
    for one in (*past, *study.experts):
        if type(one) is Expert:
            versions.setdefault(one.id, []).append(one)
    return versions


def known_names(study: Study) -> dict[str, Expert]:
    """Every real name that the study has ever held, with its expert as last seen."""
    former = {
        name: versions[-1]
        for versions in known_experts(study).values()
        for one in versions
        if (name := study.real_name(one))
    }
    return former | {name: one for one in study.experts if (name := study.real_name(one))}


def name_replacer(codes: Mapping[str, str], spared: Collection[str] = (), thorough: bool = False) -> Rewrite:
    """Replaces real names, in any letter case, by what `codes` gives, and leaves `spared` texts alone.

    Where people talk about each other, a forename or surname alone is withheld too. In evidence or a
    heading, a code name would say who a cited author is, so the name is only withheld. Experts are also
    called ``B`` or ``Low``: the first is left everywhere, and the second in headings unless `thorough`.
    """
    names = [name for name in codes if sum(map(str.isalpha, name)) >= 3]
    if not names:
        return _unchanged
    wanted = {_folded(name): codes[name] for name in names}
    kept = {text for text in (*codes.values(), *spared) if text.strip() and _folded(text) not in wanted}
    parts = {part for name in names for part in _parts(name)}.difference(*map(_parts, spared))
    people = [name for name in names if len({part.casefold() for part in _parts(name)}) > 1]
    same = set(map(_folded, kept))
    patterns: dict[str, re.Pattern[str]] = {}
    for fields, any_case, same_case in (
        (_TALK, names, parts),
        (_PROSE | _LABELS, names, ()),
        (_HEADINGS, people, names if thorough else ()),
        (_IDENTIFIERS, people if thorough else (), ()),
    ):
        either = f"(?i:{_either([*any_case, *kept])})|{_either(same_case)}"
        patterns |= dict.fromkeys(fields, re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])"))

    def rewrite(text: str, field: str = "label") -> str:
        by_code = thorough or field in _TALK or field in _LABELS

        def replacement(match: re.Match[str]) -> str:
            found = _folded(match[0])
            return match[0] if found in same else wanted.get(found, WITHHELD) if by_code else WITHHELD

        return patterns[field].sub(replacement, text) if field in patterns else text

    return rewrite


def name_withholder(study: Study, thorough: bool = False) -> Rewrite:
    """For those who know the names, to whom a code name in place of one would say whose code name it is."""
    codes = [expert.code for expert in study.experts]
    return name_replacer(dict.fromkeys(study.names.values(), WITHHELD), codes, thorough)


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _unchanged(text: str, field: str = "label") -> str:
    return text


def _either(texts: Iterable[str]) -> str:
    """A pattern for any of the texts, the longest first, however a line break falls in it."""
    longest_first = sorted(texts, key=len, reverse=True)
    return "|".join(r"\s+".join(map(re.escape, text.split())) for text in longest_first) or "(?!)"


def _parts(name: str) -> set[str]:
    """The words of a personal name. One with a digit, such as ``Panellist 2``, is a label and has none."""
    words = [] if re.search(r"\d", name) else re.findall(r"[^\W\d_]{3,}", name)
    return {form for word in words if word[0].isupper() for form in (word, word.title())} - _NOT_NAMES


def rewritten(value: T, rewrite: Rewrite, field: str = "") -> T:
    """A record with `rewrite` applied to its texts; the same object if nothing changes."""
    result: Any = value
    if rewrite is _unchanged:
        return value
    if isinstance(value, str):
        result = rewrite(value, field)
        return value if result == value else result
    if isinstance(value, tuple) and value and not isinstance(value[0], float):
        items = tuple(rewritten(item, rewrite, field) for item in value)
        result = value if all(a is b for a, b in zip(items, value, strict=True)) else items
    elif isinstance(value, BaseModel):
        changed = {
            name: new
            for name, old in vars(value).items()
            if old and (new := rewritten(old, rewrite, name)) is not old
        }
        result = value.model_copy(update=changed) if changed else value
    return result


def throughout(
    study: Study, clean: Callable[[Stored], Stored | None], rewrite: Rewrite, names: Mapping[str, str]
) -> Study:
    """The study as if each record had always been `clean` of it, rewritten; None is a record never made.

    An edit and its undoing shrink alike, so the history still plays, and still undoes.
    """
    cleaned: dict[int, Stored | None] = {id(None): None}

    def once(record: Any) -> Stored | None:
        if id(record) not in cleaned:
            cleaned[id(record)] = (kept := clean(record)) and rewritten(kept, rewrite)
        return cleaned[id(record)]

    history: list[Edit] = []
    for edit in study.history:
        changes = tuple(Change(once(before), once(after)) for before, after in edit.changes)
        changes = tuple(change for change in changes if change.before != change.after)
        if changes or not history:
            history.append(Edit(rewrite(edit.label), changes, {}, {}, edit.action, edit.id, edit.time))
    sections = Study.of(filter(None, map(once, study.records()))).sections
    return Study(sections, names, study.attachments, tuple(history))


def anonymised(study: Study) -> Study:
    """The study with no real names: none on file, and code names wherever one was written in prose."""

    def nameless(record: Stored) -> Stored:
        return record.model_copy(update={"name_id": ""}) if isinstance(record, Expert) else record

    rewrite = name_replacer({name: expert.code for name, expert in known_names(study).items()})
    return throughout(study, nameless, rewrite, {})
