"""How the questions hang together: the event tree, related events, orders, shares, and dependence."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent
from elicitor_gui.plots.event_tree import EventTreeFigure
from elicitor_gui.plots.figure import Figure
from elicitor_gui.progress import Progress
from elicitor_gui.report.content import Draft, Heading, Plots, paragraphs, table
from elicitor_gui.report.sections.judgements import judgement_table
from elicitor_gui.study.joint.event_tree import TreeBranch, event_tree
from elicitor_gui.study.joint.implied import violations
from elicitor_gui.study.joint.order_standing import order_standings
from elicitor_gui.study.pooling.combining import beliefs_of
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.structure.coherence import describe, relations
from elicitor_gui.study.structure.dependence import concordances, pair_topics
from elicitor_gui.study.structure.groups import share_group, share_groups
from elicitor_gui.study.structure.model import joint_model
from elicitor_gui.study.structure.orders import describe_order, ladders
from elicitor_gui.study.study import Study

_MOST_TIPS = 16


def structure(study: Study, progress: Progress) -> Iterator[Draft]:
    yield from _tree(study)
    yield from _relations(study)
    yield from _orders(study)
    groups = share_groups(study)
    for done, label in enumerate(groups):
        progress(done / len(groups))
        yield from _shares(study, label)
    yield from _dependence(study)


def _tree(study: Study) -> Iterator[Draft]:
    """A large tree is divided between its roots, so that its text stays legible."""
    pages: list[list[TreeBranch]] = []
    for limb in _limbs(event_tree(study)):
        if pages and _tips(pages[-1] + limb) <= _MOST_TIPS:
            pages[-1] += limb
        else:
            pages.append(limb)
    if pages:
        yield Heading(3, "Event tree")
    for at, branches in enumerate(pages):
        yield Plots(partial(_tree_figure, "Continued." if at else "The event tree.", branches), 0)


def _limbs(branches: Sequence[TreeBranch]) -> Iterator[list[TreeBranch]]:
    roots = [at for at, one in enumerate(branches) if not one.depth]
    return (list(branches[start:end]) for start, end in pairwise([*roots, len(branches)]))


def _tips(branches: Sequence[TreeBranch]) -> int:
    return 1 + sum(after.depth <= before.depth for before, after in pairwise(branches))


def _tree_figure(caption: str, branches: Sequence[TreeBranch]) -> Iterator[tuple[str, Figure]]:
    figure = EventTreeFigure()
    figure.draw(branches)
    yield caption, figure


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


def _orders(study: Study) -> Iterator[Draft]:
    if found := ladders(study):
        yield Heading(3, "Ordered quantities")
        yield from paragraphs(
            "Priors are in order if their quantiles are, at every level from 1% to 99%. Joint draws take "
            "the quantities at one shared level, each capped by those above it. Answers that break an order "
            "are kept, but give no joint draws."
        )
    for ladder in found:
        capped = (
            " The facilitator chose to cap curves that cross only beyond their quartiles." * ladder.capped
        )
        yield from paragraphs("\n".join(describe_order(study, one) for one in ladder.orders) + capped)
        if ladder.fault:
            yield from paragraphs(f"{ladder.fault} Nothing can be drawn meanwhile.", role="caution")
            continue
        final, *others = order_standings(ladder)
        rows = [
            [study.label(one.holder) if one.holder else "Final priors", one.text] for one in (*others, final)
        ]
        yield from table("How the answers stand with the order.", ["Whose", "Standing"], rows)
        if final.broken:
            yield from paragraphs(
                "The final priors break this order, and give no joint draws.", role="caution"
            )


def _shares(study: Study, label: str) -> Iterator[Draft]:
    yield Heading(3, f"Shares of “{label}”")
    try:
        group = share_group(beliefs_of(study), label)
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
    if not (topics := pair_topics(study)):
        return
    yield Heading(3, "Dependence")
    yield from paragraphs(
        "A concordance is the chance that two quantities fall on the same side of their medians. "
        "50% means no dependence."
    )
    used = concordances(beliefs_of(study))
    columns: dict[str, Callable[[Concordance], str]] = {
        "Stated": lambda one: percent(one.stated) if one.stated else "",
        "Adjusted to": lambda one: percent(one.adjusted) if one.adjusted else "",
    }
    for topic in topics:
        final = (
            f"The study uses {percent(used[topic.pair])}."
            if topic.pair in used
            else "The study does not use it."
        )
        yield from judgement_table(topic, f"Concordance of {topic.title}. {final}", columns)
    try:
        joint_model(
            beliefs_of(study), [one for one in study.questions if any(one.id in pair for pair in used)]
        )
    except InputError as error:
        yield from paragraphs(str(error), role="caution")
