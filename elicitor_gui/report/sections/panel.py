"""Who took part, who left, and how they were trained."""

from collections import Counter
from collections.abc import Iterator, Mapping

from elicitor_gui.phrasing import counted, listed
from elicitor_gui.report.content import Draft, Heading, paragraphs, table
from elicitor_gui.report.sections.setting import period
from elicitor_gui.report.wording import day
from elicitor_gui.study.languages import language_names, language_of
from elicitor_gui.study.record import Rewrite
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.roster import departed
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.outcomes import anchored_groups
from elicitor_gui.study.training.practice import completed, titles

_UNRECORDED = "Not recorded"


def members(study: Study, codes: Mapping[str, str]) -> Iterator[Draft]:
    """`codes` holds the code names, by id, of the experts who are shown under their real names."""
    spoken = _languages(study)
    rows = [
        [
            expert.code,
            codes.get(expert.id, ""),
            ", ".join(expert.groups) * bool(codes),
            spoken.get(expert.id, "") * bool(codes),
            *(
                (text or _UNRECORDED * bool(codes)) * expert.counts
                for text in (expert.expertise, expert.interests)
            ),
            day(expert.consented) * (not expert.refused),
            _leaving(expert),
        ]
        for expert in study.roster
    ]
    columns = [
        "Expert",
        "Code name",
        "Subgroups",
        "Language",
        "Expertise",
        "Declared interests",
        "Consent given",
        "Left",
    ]
    yield from paragraphs(_headcount(study))
    yield from table(f"The panel of {counted(len(rows), 'expert')}.", columns, rows)


def profiles(study: Study, masked: Rewrite) -> Iterator[Draft]:
    """What would decode a code name, told of the panel as a whole. `study` is the one with real names."""
    rows = sorted(
        [
            masked(expert.expertise, "expertise") or _UNRECORDED,
            masked(expert.interests, "interests") or _UNRECORDED,
        ]
        for expert in study.experts
        if expert.expertise or expert.interests
    )
    caption = "The panel's expertise, in alphabetical order, which is not that of the code names."
    yield from table(caption, ["Expertise", "Declared interests"], rows)
    sizes = Counter(masked(group, "groups") for expert in study.experts for group in expert.groups)
    subgroups = listed(f"{group} ({size})" for group, size in sorted(sizes.items()))
    given = (one.withdrawal.reason.strip() for one in study.roster if one.withdrawal)
    reasons = listed(sorted(f"“{masked(reason, 'reason')}”" for reason in given if reason))
    tally = Counter(_languages(study).values())
    languages = listed(f"{language} ({size})" for language, size in sorted(tally.items()))
    yield from paragraphs(
        f"Subgroups: {subgroups}." * bool(sizes),
        f"Asked in: {languages}." * bool(tally),
        f"Reasons for withdrawing: {reasons}." * bool(reasons),
    )


def training(study: Study) -> Iterator[Draft]:
    yield Heading(3, "Training")
    finished = {expert.code: completed(study, expert.id) for expert in study.experts}
    if not any(finished.values()):
        yield from paragraphs("No finished training exercise is on record.")
        return
    rows = [
        [name, f"{len(done)} of {len(titles(study))}", period(done.values()), "; ".join(done)]
        for name, done in finished.items()
    ]
    yield from table("The training exercises finished.", ["Expert", "Finished", "Dates", "Exercises"], rows)
    anchoring = anchored_groups(study)
    notes = f"Anchoring exercise: {anchoring.summary}" * bool(anchoring.bars)
    yield from paragraphs(notes, "Practice answers count in no pool, score or weight.", role="note")


def _languages(study: Study) -> dict[str, str]:
    """By id, of the experts whose answers count. Empty if all were asked in English."""
    codes, named = {one.id: language_of(study, one) for one in study.experts}, language_names(study)
    return {id: named[code] for id, code in codes.items()} if set(codes.values()) - {"en"} else {}


def _headcount(study: Study) -> str:
    gone = departed(study)
    withdrawn = [one for one in study.roster if one.withdrawal and not one.refused]
    counts = {
        "refused consent": sum(bool(one.refused) for one in study.roster),
        "withdrew and took their answers back": sum(not one.counts for one in withdrawn),
        "withdrew and let their answers stay": sum(one.counts for one in withdrawn),
        "answered and had their answers removed": sum(not one.erased for one in gone),
        "answered and had every trace erased": sum(one.erased for one in gone),
    }
    if not any(counts.values()):
        return "" if study.roster else "The study has no experts yet."
    left = listed(f"{count} {what}" for what, count in counts.items() if count)
    total = counted(len(study.roster) + len(gone), "expert")
    return f"Of {total}, {left}. The results rest on the answers of {len(study.experts)}."


def _leaving(expert: Expert) -> str:
    if expert.refused:
        return f"Refused consent on {day(expert.refused)}. No answer is used."
    if (withdrawal := expert.withdrawal) is None:
        return ""
    answers = "Earlier answers stay." if withdrawal.answers_stay else "No answer is used."
    return f"Withdrew on {day(withdrawal.date)}. {answers} {withdrawal.reason}"
