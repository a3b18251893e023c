"""The panels of the ways of asking. One that has no row here gets the general panel."""

from elicitor_gui.ui.elicit.panels.bisection import BisectionPanel
from elicitor_gui.ui.elicit.panels.cases import CasePanel
from elicitor_gui.ui.elicit.panels.centre_and_quantile import CentreAndQuantilePanel
from elicitor_gui.ui.elicit.panels.chaloner_duncan import ChalonerDuncanPanel
from elicitor_gui.ui.elicit.panels.counts import CountChancesPanel, CountChipsPanel, CountQuantilePanel
from elicitor_gui.ui.elicit.panels.future_sample import FutureSamplePanel
from elicitor_gui.ui.elicit.panels.general import GeneralPanel
from elicitor_gui.ui.elicit.panels.panel import Panel
from elicitor_gui.ui.elicit.panels.population import PopulationPanel
from elicitor_gui.ui.elicit.panels.probability import ProbabilityPanel
from elicitor_gui.ui.elicit.panels.quantiles import QuantilePanel
from elicitor_gui.ui.elicit.panels.ranges import RangesPanel
from elicitor_gui.ui.elicit.panels.rate import RatePanel
from elicitor_gui.ui.elicit.panels.roulette import RoulettePanel
from elicitor_gui.ui.elicit.panels.shares import ShareQuantilePanel, SplitPanel
from elicitor_gui.ui.elicit.panels.survival import SurvivalPanel

PANELS: dict[str, type[Panel]] = {
    "probability": ProbabilityPanel,
    "quantiles": QuantilePanel,
    "tertiles": QuantilePanel,
    "bisection": BisectionPanel,
    "roulette": RoulettePanel,
    "ranges": RangesPanel,
    "chaloner_duncan": ChalonerDuncanPanel,
    "future_sample": FutureSamplePanel,
    "centre_and_quantile": CentreAndQuantilePanel,
    "rate": RatePanel,
    "count_quantiles": CountQuantilePanel,
    "count_chips": CountChipsPanel,
    "count_chances": CountChancesPanel,
    "population": PopulationPanel,
    "share_quantiles": ShareQuantilePanel,
    "shares": SplitPanel,
    "cases": CasePanel,
}
KIND_PANELS: dict[tuple[str, str], type[Panel]] = {
    ("survival", "quantiles"): SurvivalPanel,
    ("survival", "tertiles"): SurvivalPanel,
}


def panel_class(method: str, kind: str = "") -> type[Panel]:
    return KIND_PANELS.get((kind, method)) or PANELS.get(method, GeneralPanel)
