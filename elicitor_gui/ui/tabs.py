"""Every tab and page, in the order of the work. Each is imported when first wanted, for a quick start."""

from collections.abc import Mapping
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from elicitor_gui.ui.session import Session


class Tab(NamedTuple):
    view: str
    """Its class, as ``module:Class`` within `ui`. Pages are named likewise."""
    listing: Literal["progress", "priors", ""]
    """What the list of questions beside it says of each. A tab about the whole study has no list."""
    pages: Mapping[str, str] = {}

    def make(self, session: "Session") -> Any:
        makers = {name: partial(_make, view) for name, view in self.pages.items()}
        return load(self.view)(session, makers) if makers else _make(self.view, session)


TABS = {
    "Overview": Tab("overview:OverviewPage", ""),
    "Set up": Tab(
        "view:PagedTab",
        "progress",
        {
            "Questions": "study.questions:QuestionPage",
            "Experts": "study.experts:ExpertPage",
            "About the study": "study.about:AboutPage",
        },
    ),
    "Train": Tab(
        "train.tab:TrainTab",
        "",
        {"Exercises": "train.course:Course", "Panel and content": "train.overview:Overview"},
    ),
    "Elicit": Tab(
        "elicit.tab:ElicitTab",
        "progress",
        {
            "Answer": "elicit.tab:AnswerPage",
            "Rounds and progress": "workshop.rounds:RoundsPage",
            "Related events": "elicit.joint.relations:RelationsView",
            "Order": "elicit.joint.orders:OrdersView",
            "Dependence": "elicit.joint.dependence:DependenceView",
            "Share groups": "elicit.joint.groups:GroupsView",
        },
    ),
    "Room": Tab("room.page:RoomPage", "priors"),
    "Score": Tab(
        "score.tab:ScoreTab",
        "",
        {
            "True values": "score.truths:TruthsPage",
            "Events": "score.events:EventsPage",
            "Quantities": "score.quantities:QuantitiesPage",
            "Weights": "score.weights:WeightsPage",
            "Robustness": "score.robustness:RobustnessPage",
        },
    ),
    "Priors": Tab(
        "view:PagedTab",
        "priors",
        {
            "Pools": "combine.pools:PoolsPage",
            "Event tree": "priors.event_tree:EventTreePage",
            "Survival": "priors.survival:SurvivalPage",
            "Update and compare": "priors.compare:ComparePage",
            "Default priors": "priors.defaults:DefaultsPage",
            "Numerical priors": "priors.numerical:NumericalPage",
            "Maximum entropy": "priors.entropy:EntropyPage",
            "Random effects": "priors.random_effects:RandomEffectsPage",
            "Cautions": "priors.cautions:CautionsPage",
        },
    ),
    "Decide": Tab(
        "view:PagedTab",
        "",
        {
            "Assurance": "decide.assurance:AssurancePage",
            "Which inputs matter": "decide.inputs:InputsPage",
            "Earlier studies": "decide.earlier:EarlierPage",
        },
    ),
    "Results": Tab("results.tab:ResultsTab", ""),
}
HOMES = {name: home for home, tab in TABS.items() for name in (home, *tab.pages)}
"""The tab of each tab or page. No two share a name."""


def load(view: str) -> Any:
    return resolve_name(f"elicitor_gui.ui.{view}")


def _make(view: str, session: "Session") -> Any:
    return load(view)(session)
