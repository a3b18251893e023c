"""The classical model on a whole panel: the experts' scores, their weights, and the decision maker."""

from dataclasses import dataclass

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.classical.assessments import Assessments
from elicitor_gui.stats.classical.batch import Batch, Scores, Seeds, merit, passes
from elicitor_gui.stats.classical.weighting import Weighting
from elicitor_gui.stats.distribution import Floats


@dataclass(frozen=True, eq=False)
class ClassicalScores:
    weighting: Weighting
    calibration: float
    information: float
    cutoff: float
    """The one that was applied: 0 where the weights take none."""
    fewest: int
    """N: the smallest number of calibration questions that a scored expert answered."""
    experts: Scores
    hits: Floats
    """How many true values fell in each bin, by expert."""

    def earned(self, information: Floats) -> Floats:
        """The experts' weights, not normalised, on a question where their answers hold this information."""
        experts = Scores(self.experts.calibration[None], self.experts.information[None])
        return merit(self.weighting, experts, information)[0, 0] * passes(
            self.experts.calibration, self.cutoff
        )

    @property
    def overall_weights(self) -> Floats:
        """The shares on a question that everybody answered, each with their mean information."""
        earned = self.weighting.scheme.earned
        weights = self.earned(self.experts.information) if earned else self.weighting.fixed(len(self.hits))
        return weights / weights.sum()


def weigh(assessments: Assessments, weighting: Weighting) -> ClassicalScores:
    """Score the experts on the calibration questions, and score their pool like one of them."""
    return weigh_seeds(Seeds(assessments, weighting))


def weigh_seeds(seeds: Seeds) -> ClassicalScores:
    batch = Batch(seeds, np.ones((1, len(seeds.questions)), dtype=bool))
    cutoffs, pool = batch.decision_makers()
    experts = Scores(batch.experts.calibration[0], batch.experts.information[0])
    if np.isnan(pool.calibration[0]):
        if not seeds.weighting.scheme.earned:
            raise Refusal("no_weight", "No expert who has a weight answered a calibration question.")
        highest = float(np.nanmax(experts.calibration))
        raise Refusal(
            "cutoff_excludes_everyone",
            f"A cut-off of {cutoffs[0]:g} excludes every expert: the highest calibration score is "
            f"{rounded_number(highest, 4)}. Lower the cut-off, or use the best one.",
            cutoff_max=highest,
        )
    return ClassicalScores(
        weighting=seeds.weighting,
        calibration=float(pool.calibration[0]),
        information=float(pool.information[0]),
        cutoff=float(cutoffs[0]),
        fewest=int(batch.fewest[0]),
        experts=experts,
        hits=batch.hits[0],
    )
