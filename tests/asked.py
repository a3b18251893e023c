"""A question of each sort, and a finished response for each way of asking about one quantity."""

from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.methods import METHODS
from elicitor_gui.study.methods.bisection import Bisection
from elicitor_gui.study.methods.centre_and_quantile import CentreAndQuantile
from elicitor_gui.study.methods.centre_and_range import CentreAndRange
from elicitor_gui.study.methods.chaloner_duncan import ChalonerDuncan
from elicitor_gui.study.methods.equivalent_sample import EquivalentSample
from elicitor_gui.study.methods.four_point import FourPoint
from elicitor_gui.study.methods.fox import Fox
from elicitor_gui.study.methods.future_sample import FutureSample, ImaginedSample
from elicitor_gui.study.methods.population import Population
from elicitor_gui.study.methods.ranges import Ranges, Statement
from elicitor_gui.study.methods.rate import Rate
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.methods.tertiles import Tertiles
from elicitor_gui.study.methods.three_point import ThreePoint
from elicitor_gui.study.records.question import Question

FREE = Question(name="Change", unit="mm")
PER_CENT = Question(name="Response", unit="%", lower=0, upper=100)
SHARE = Question(name="Response", lower=0, upper=1)
RATE = Question(name="Falls", unit="per year", lower=0)
HEIGHTS = Question(name="Weights", kind="population", unit="kg")

FINISHED = [
    (FREE, Tertiles(probabilities=Tertiles.levels(FREE), values=(2, 3, 4.5))),
    (FREE, Bisection(splits=(200, 240, 170, 280))),
    (PER_CENT, Roulette(edges=(0, 10, 20, 30, 40, 50), chips=(0, 2, 5, 0, 1))),
    (RATE, Ranges(statements=(Statement(high=1, probability=0.1), Statement(low=2, probability=0.25)))),
    (FREE, FourPoint(lowest=40, highest=60, best=47, confidence=0.7)),
    (FREE, CentreAndRange(low=8, centre=14, high=30, confidence=0.9)),
    (RATE, ThreePoint(least=10, likeliest=14, most=30)),
    (PER_CENT, Fox(mode=0.3, probability=0.8)),
    (SHARE, ChalonerDuncan(trials=20, mode=6, first=0.9, second=0.95)),
    (SHARE, ChalonerDuncan(trials=20, mode=20, first=0.5, second=0.55)),
    (SHARE, EquivalentSample(estimate=0.3, size=20)),
    (PER_CENT, FutureSample(before=0.3, samples=(ImaginedSample(trials=20, successes=12, after=0.42),))),
    (SHARE, CentreAndQuantile(centre=0.2, value=0.45, probability=0.95)),
    (RATE, Rate(exposure=5, low=4, middle=10, high=20)),
    (HEIGHTS, Population(median=100, quartile=125, octile=145, gap=30)),
]


def example_question(name):
    """The question of a method's example, of the first kind that it suits."""
    method = METHODS[name]
    kind = next(kind for kind in KINDS if Question(name="Q", kind=kind).asks_for == method.gives)
    settings = KINDS[kind].example
    return Question(id="q", name="Q", kind=kind, settings=settings, method=name, **method.example.question)
