"""Separate questions that share one whole, and how they are made to add up."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import listed, percent, rounded_number
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.families import between
from elicitor_gui.stats.fitting.simulated import SIMULATIONS, distribution_of
from elicitor_gui.stats.pooling.grid import sketch
from elicitor_gui.stats.shares import Dirichlet, dirichlet_from_marginals, rescaled_draws
from elicitor_gui.stats.spec import Spec
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import DirichletGroup
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.references import whole
from elicitor_gui.study.study import Study
from elicitor_gui.translation import tr


@dataclass(frozen=True)
class ShareGroup:
    """Quantities that make up one whole. Each is drawn from its own prior and divided by their sum, unless
    one Dirichlet was chosen for them all."""

    label: str
    questions: tuple[Question, ...]
    whole: float
    before: tuple[Distribution, ...]
    """Each quantity's own prior, in the questions' unit."""
    dirichlet: Dirichlet | None

    @cached_property
    def total(self) -> float:
        """What the means add up to, as a part of the whole."""
        return sum(share.mean() for share in self.before) / self.whole

    def draws(self, count: int, generator: np.random.Generator) -> Floats:
        """A row for each joint draw, in the questions' unit."""
        if self.dirichlet:
            return self.whole * self.dirichlet.rvs(count, generator)
        return self.whole * rescaled_draws(self.before, count, generator)

    @cached_property
    def after(self) -> list[Distribution]:
        """Each quantity once the shares are made to add up."""
        if self.dirichlet:
            return [between(share, 0, self.whole) for share in self.dirichlet.marginals().values()]
        return _rescaled(tuple(share.spec().model_dump_json() for share in self.before), self.whole)

    @property
    def summary(self) -> str:
        return tr(
            "Taken one by one, the shares of “{whole}” add up to about {total} of the whole, and are scaled "
            "to fit it.",
            whole=self.label,
            total=percent(round(self.total, 2)),
        )

    @property
    def method(self) -> str:
        if self.dirichlet:
            return (
                f"They are replaced by one Dirichlet, which moves each of them: {self.dirichlet.describe()}."
            )
        return "Each is drawn from its own prior, and then divided by their sum."

    def comparison(self) -> list[tuple[str, str, str]]:
        """Each quantity's name, with its median and 90% interval before and after."""

        def spread(share: Distribution) -> str:
            low, middle, high = (
                rounded_number(round(x / self.whole, 4) * self.whole, 2)
                for x in share.ppf([0.05, 0.5, 0.95]).tolist()
            )
            return f"{middle} ({low} to {high})"

        rows = zip(self.questions, self.before, self.after, strict=True)
        return [(question.name, spread(before), spread(after)) for question, before, after in rows]


@lru_cache(maxsize=256)
def _rescaled(specs: tuple[str, ...], whole: float) -> list[Distribution]:
    """Remembered, since each expert's verdict is checked against their shares after every edit."""
    shares = [sketch(build(Spec.model_validate_json(spec)).marginals()[""]) for spec in specs]
    draws = rescaled_draws(shares, SIMULATIONS, np.random.default_rng(0))
    return [distribution_of(whole * share, 0, whole) for share in draws.T]


def share_groups(study: Study) -> dict[str, tuple[Question, ...]]:
    """The quantities under each label that two or more have."""
    groups: dict[str, list[Question]] = {}
    for question in study.questions:
        if question.whole_label:
            groups.setdefault(question.whole_label, []).append(question)
    return {label: tuple(members) for label, members in groups.items() if len(members) > 1}


def share_group(beliefs: Beliefs, label: str, latest: Mapping[str, Prior | None] | None = None) -> ShareGroup:
    """One of `share_groups`, or a `Refusal` that says what it lacks.

    `latest` stands in for stored answers, by question id, as during a drag.
    """
    questions = share_groups(beliefs.study)[label]
    total = whole(questions[0])
    if any(whole(one) != total or one.lower is None or one.lower < 0 for one in questions):
        reason = f"The shares of “{label}” each need a lower limit of 0, and the same upper limit: the whole."
        raise Refusal("not_shares", reason)
    priors = {one.name: (latest or {}).get(one.id) or beliefs.prior(one) for one in questions}
    marginals = [prior for prior in priors.values() if isinstance(prior, Distribution)]
    if len(marginals) < len(priors):
        missing = [f"“{name}”" for name, prior in priors.items() if not isinstance(prior, Distribution)]
        raise Refusal(
            "unfinished",
            tr(
                "The shares of “{whole}” still need an answer to {questions}.",
                whole=label,
                questions=listed(missing),
            ),
        )
    chosen = beliefs.study.get(DirichletGroup, label)
    dirichlet = dirichlet_from_marginals(marginals, list(priors), whole=total).dirichlet if chosen else None
    return ShareGroup(label, questions, total, tuple(marginals), dirichlet)


def use_dirichlet(study: Study, label: str, chosen: bool) -> Edit:
    record = [DirichletGroup(share_group=label)]
    return study.edit(f"Change how the shares of “{label}” add up", record * chosen, record * (not chosen))
