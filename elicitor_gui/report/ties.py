"""How the questions hang together: related events, shares of one whole, and dependence."""

from collections.abc import Iterator

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent
from elicitor_gui.progress import Progress
from elicitor_gui.report.content import Draft, Heading, paragraphs, table
from elicitor_gui.report.wording import day
from elicitor_gui.study.joint.coherence import describe, relations, violations
from elicitor_gui.study.joint.dependence import concordance_of, concordances, pair_label
from elicitor_gui.study.joint.groups import share_group, share_groups
from elicitor_gui.study.joint.model import joint_model
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.study import Study


def ties(study: Study, progress: Progress) -> Iterator[Draft]:
    yield from _relations(study)
    groups = share_groups(study)
    for done, label in enumerate(groups):
        progress(done / len(groups))
        yield from _shares(study, label)
    yield from _dependence(study)


def _relations(study: Study) -> Iterator[Draft]:
    if not (related := relations(study)):
        return
    yield Heading(3, "Related events")
    yield from paragraphs("\n".join(f"{describe(study, one)}." for one in related))
    holders = {**{expert.code: expert.id for expert in study.experts}, "Final priors": None}
    rows = [[name, one.message] for name, id in holders.items() for one in violations(study, id)]
    yield from table("Probabilities that break a relation.", ["Whose", "Problem"], rows) or paragraphs(
        "No expert's probabilities break a relation, and nor do the final priors."
    )


def _shares(study: Study, label: str) -> Iterator[Draft]:
    yield Heading(3, f"Shares of “{label}”")
    try:
        group = share_group(study, label)
    except InputError as error:
        yield from paragraphs(str(error), role="caution")
        return
    yield from paragraphs(f"{group.summary} {group.method} Joint draws and model code use the result.")
    yield from table(
        "Medians and 90% intervals, before and after the shares are made to add up.",
        ["Question", "Final prior, on its own", "As a share of the whole"],
        group.comparison(),
    )


def _dependence(study: Study) -> Iterator[Draft]:
    places = {question.id: at for at, question in enumerate(study.questions)}
    pairs = {one.pair for one in study.all(Concordance) if one.probability}
    if not pairs:
        return
    yield Heading(3, "Dependence")
    yield from paragraphs(
        "A concordance is the chance that two quantities fall on the same side of their medians. "
        "50% means no dependence."
    )
    used = concordances(study)
    for pair in sorted(pairs, key=lambda pair: sorted(places[one] for one in pair)):
        records = (concordance_of(study, *pair, id) for id in (*(one.id for one in study.experts), GROUP))
        rows = [
            [
                study.label(one.expert),
                percent(one.stated) if one.stated else "",
                percent(one.adjusted) if one.adjusted else "",
                f"Accepted {day(one.accepted)}" if one.accepted else "Not accepted",
                one.rationale.strip(),
            ]
            for one in records
            if one.probability
        ]
        final = f"The study uses {percent(used[pair])}." if pair in used else "The study does not use it."
        columns = ["Expert", "Stated", "Adjusted to", "Status", "Rationale"]
        yield from table(f"Concordance of {pair_label(study, pair)}. {final}", columns, rows)
    try:
        joint_model(study, only=[one for one in study.questions if any(one.id in pair for pair in used)])
    except InputError as error:
        yield from paragraphs(str(error), role="caution")
