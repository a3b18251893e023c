"""The questions that are conditional on one another, each with the study's prior."""

from collections import defaultdict
from typing import NamedTuple

from elicitor_gui.phrasing import percent
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.pooling.combining import StudyPrior, study_prior
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import computed_value


class TreeBranch(NamedTuple):
    question: Question
    depth: int
    """How many branches lead to it."""
    label: str
    """Its name, without that of its parent where it begins by repeating it."""
    prior: str
    chosen: bool


def event_tree(study: Study, progress: Progress = unwatched) -> list[TreeBranch]:
    """Each branch, and then those that grow from it. A root brings the other shares of its whole with it."""
    children: dict[str | None, list[Question]] = defaultdict(list)
    for question in study.questions:
        parent = study.get(Question, question.parent or "")
        children[parent.id if parent else None].append(question)
    wholes = {root.whole_label for root in children[None] if root.id in children} - {""}
    roots = [root for root in children[None] if root.id in children or root.whole_label in wholes]
    waiting = [(root, 0, "") for root in reversed(roots)]
    branches: list[TreeBranch] = []
    while waiting:
        progress(len(branches) / len(study.questions))
        question, depth, above = waiting.pop()
        held = study_prior(study, question)
        said, chosen = _said(question, held), bool(held and held.chosen)
        branches.append(TreeBranch(question, depth, _label(question.name, above), said, chosen))
        waiting += [(one, depth + 1, question.name) for one in reversed(children.get(question.id, ()))]
    return branches


def _label(name: str, above: str) -> str:
    rest = name.removeprefix(above)
    return (rest.startswith((",", ":", ";")) and rest[1:].strip()) or name


def _said(question: Question, held: StudyPrior | None) -> str:
    if held is None:
        return "No prior yet"
    return in_brief(question, held.prior) if isinstance(held.prior, Distribution) else held.source


def in_brief(question: Question, prior: Distribution) -> str:
    """An event's chance, or a quantity's median and 90% interval."""
    if question.traits.values.point:
        return percent(prior.mean())
    values = prior.ppf([0.05, 0.5, 0.95]).tolist()
    low, middle, high = (computed_value(question, one, 10 * (values[2] - values[0])) for one in values)
    return f"{middle} ({low} to {high})"
