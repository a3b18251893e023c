"""Every way of asking, by the name that its responses are stored under."""

from elicitor_gui.study.methods.bisection import Bisection
from elicitor_gui.study.methods.cases import CaseQuantiles
from elicitor_gui.study.methods.centre_and_quantile import CentreAndQuantile
from elicitor_gui.study.methods.centre_and_range import CentreAndRange
from elicitor_gui.study.methods.chaloner_duncan import ChalonerDuncan
from elicitor_gui.study.methods.count_chances import ChancesOfCounts
from elicitor_gui.study.methods.count_chips import ChipsOnCounts
from elicitor_gui.study.methods.count_quantiles import QuantilesOfCount
from elicitor_gui.study.methods.equivalent_sample import EquivalentSample
from elicitor_gui.study.methods.four_point import FourPoint
from elicitor_gui.study.methods.fox import Fox
from elicitor_gui.study.methods.future_sample import FutureSample
from elicitor_gui.study.methods.population import Population
from elicitor_gui.study.methods.probability import EventProbability
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.ranges import Ranges
from elicitor_gui.study.methods.rate import Rate
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.methods.shares import ShareQuantiles, Shares
from elicitor_gui.study.methods.tertiles import Tertiles
from elicitor_gui.study.methods.three_point import ThreePoint

# In the order offered: the first that suits a question is its usual method.
METHODS: dict[str, type[Response]] = {
    "probability": EventProbability,
    "quantiles": Quantiles,
    "tertiles": Tertiles,
    "bisection": Bisection,
    "roulette": Roulette,
    "ranges": Ranges,
    "four_point": FourPoint,
    "centre_and_range": CentreAndRange,
    "three_point": ThreePoint,
    "fox": Fox,
    "chaloner_duncan": ChalonerDuncan,
    "equivalent_sample": EquivalentSample,
    "future_sample": FutureSample,
    "centre_and_quantile": CentreAndQuantile,
    "rate": Rate,
    "count_quantiles": QuantilesOfCount,
    "count_chips": ChipsOnCounts,
    "count_chances": ChancesOfCounts,
    "population": Population,
    "share_quantiles": ShareQuantiles,
    "shares": Shares,
    "cases": CaseQuantiles,
}
