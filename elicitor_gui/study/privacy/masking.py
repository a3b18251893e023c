"""Which texts may hold a name, which matches are in doubt, and the texts with those names masked."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from elicitor_gui.phrasing import listed, opening
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.privacy.finding import Grade, Mention, NameFinder
from elicitor_gui.study.record import Rewrite, Stored, rewritten
from elicitor_gui.study.records.expert import CODE_NAME, Departure, Expert, Ruling
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.roster import known_experts
from elicitor_gui.study.study import Study

NAME, ADDRESS = "[name]", "[e-mail]"

# Every field of text is in one of these, or holds no words of a person's. A unit gives numbers their meaning.
PROSE = frozenset(
    {"rationale", "notes", "dissent", "reason", "expertise", "interests", "purpose", "protocol"}
    | {"title", "introduction", "consent", "wording", "evidence", "caption"}
)
TRAINING = frozenset(
    {"moral", "text", "note", "subject", "story", "unlikely", "likely", "both", "cases", "positive"}
    | {"negative", "own", "other"}
)
IDENTIFIERS = frozenset(
    {
        "name",
        "arm",
        "categories",
        *("levels", "reference", "interactions", "replaced_cases", "extra_cases"),
        "labels",
        "bands",
        "part",
        "thresholds",
        "share_group",
        "group",
        "groups",
        "heading",
        "reference_name",
    }
)
ACCOUNTS = frozenset({"label", "source", "how", "said"})
"""Written by the program, around identifiers and code names."""
TEXTS = PROSE | TRAINING | IDENTIFIERS | ACCOUNTS | {"facilitator"}

_LINES = {"title", "caption", "source", "facilitator", "note"}
_AROUND = 40


class Doubt(NamedTuple):
    """A match that only a person can decide, as it first appears."""

    mention: Mention
    before: str
    word: str
    after: str
    where: str


def finder_for(study: Study, sought: Callable[[Expert], bool] = lambda _: True) -> NameFinder:
    """For the name in each `sought` version of an expert, and for what is left of erased names."""
    versions = (one for held in known_experts(study).values() for one in held if sought(one))
    known = [(one.id, name) for one in versions if (name := study.real_name(one))]
    return NameFinder([*known, *((one.expert, word) for one in study.all(Departure) for word in one.doubts)])


def rulings(study: Study) -> dict[str, bool]:
    return {one.mention: one.is_name for one in study.all(Ruling)}


def rule(study: Study, decisions: Mapping[str, bool | None]) -> Edit:
    """By each mention's key, whether it is a name. None leaves it undecided again."""
    put = [Ruling(mention=key, is_name=said) for key, said in decisions.items() if said is not None]
    gone = [held for key, said in decisions.items() if said is None and (held := study.get(Ruling, key))]
    return study.edit("Decide which words are names", put, gone)


def least_grade(field: str) -> Grade:
    """What is masked while undecided. “May” alone is left in a short name, on which models depend."""
    return Grade.COMMON if field in PROSE else Grade.SURE if field == "facilitator" else Grade.LIKELY


def replacing(finder: NameFinder, mask: Callable[[Mention, str], str]) -> Rewrite:
    """Puts `mask` of each mention and its field in its place, unless that is empty."""
    given: dict[str, str] = {}
    taken: set[str] = set()

    def rewrite(text: str, field: str) -> str:
        if field not in TEXTS or not (mentions := finder.mentions(text)):
            return text
        pieces, at = [], 0
        for mention in mentions:
            if masked := mask(mention, field):
                pieces += [text[at : mention.start], masked]
                at = mention.end
        new = "".join([*pieces, text[at:]])
        if field in IDENTIFIERS and pieces and text not in given:
            # Two questions, or two categories, must not come to share a name.
            given[text] = next(one for n in count(1) if (one := new[:490] + f" {n}" * (n > 1)) not in taken)
            taken.add(given[text])
        # A mask can be longer than the name, and the record must still be valid.
        return given.get(text, new) if field in IDENTIFIERS else new[: 500 if field in _LINES else 100_000]

    return rewrite


def masking(study: Study, names: bool = True) -> Rewrite:
    """For outputs. Whatever may be a name is masked until the facilitator says that it is none."""
    decided = rulings(study)

    def mask(mention: Mention, field: str) -> str:
        if mention.is_address:
            return ADDRESS * bool(names or mention.people)
        sure = mention.grade is Grade.SURE
        return NAME * (sure or decided.get(mention.key, mention.grade >= least_grade(field)))

    return replacing(finder_for(study, lambda _: names), mask)


def masking_for_experts(study: Study) -> Rewrite:
    """For what an expert must read whole to answer: it keeps words like “May”, and whom to write to."""
    decided = rulings(study)

    def mask(mention: Mention, field: str) -> str:
        if mention.is_address:
            return ADDRESS * bool(mention.people)
        sure, likely = mention.grade is Grade.SURE, mention.grade is Grade.LIKELY
        return NAME * (sure or decided.get(mention.key, likely))

    return replacing(finder_for(study), mask)


def recoding(codes: Mapping[str, str], known: Collection[str]) -> Rewrite:
    """Replaces code names, given all those `known`. One that a person made up is sought only in accounts."""
    own = sorted((code for code in codes if not CODE_NAME.fullmatch(code)), key=len, reverse=True)
    made_up = re.compile(rf"(?<![\w“])(?:{'|'.join(map(re.escape, own)) or '(?!)'})(?![\w”])")

    def replacement(found: re.Match[str]) -> str:
        code = found[0] if found[0] in known else found[1]
        return codes.get(code, code) + found[0][len(code) :]

    def rewrite(text: str, field: str) -> str:
        if not codes or field not in PROSE | ACCOUNTS:
            return text
        text = CODE_NAME.sub(replacement, text)
        return made_up.sub(lambda found: codes[found[0]], text) if field in ACCOUNTS else text

    return rewrite


def doubts(
    study: Study, finder: NameFinder, is_doubtful: Callable[[Mention, str], bool], skip: Collection[str] = ()
) -> list[Doubt]:
    """In the study as it stands, and then in its history, less the records that these experts own."""
    found: dict[str, Doubt] = {}
    for record in _every_version(study):
        if any(owner in skip for owner in (record.key, *record.owners)):
            continue

        def look(text: str, field: str, record: Stored = record) -> str:
            for one in finder.mentions(text) if field in TEXTS else ():
                if one.key not in found and is_doubtful(one, field):
                    before, after = text[max(one.start - 200, 0) : one.start], text[one.end : one.end + 200]
                    before, after = _nearest(before[::-1])[::-1], _nearest(after)
                    where = _where(study, record, field)
                    found[one.key] = Doubt(one, before, text[one.start : one.end], after, where)
            return text

        rewritten(record, look)
    return sorted(found.values(), key=lambda doubt: doubt.word.casefold())


def _nearest(text: str) -> str:
    return " " * text[:1].isspace() + opening(text, _AROUND)


def _every_version(study: Study) -> Iterable[Stored]:
    past: Iterator[Stored | None] = (
        change.before for edit in reversed(study.history) for change in edit.changes
    )
    return (*study.records(), *filter(None, past))


def _where(study: Study, record: Stored, field: str) -> str:
    owners = (record.key,) if isinstance(record, Question | Expert) else record.owners
    questions = listed(f"“{held.name}”" for owner in owners if (held := study.get(Question, owner)))
    experts = listed(study.label(owner, real=True) for owner in owners if study.get(Expert, owner))
    earlier = "earlier version" * (study.current(record) != record)
    return ", ".join(filter(None, [field.replace("_", " ").capitalize(), questions, experts, earlier]))
