"""The Priors tab."""

from typing import ClassVar

from elicitor_gui.ui.priors.cautions import CautionsPage
from elicitor_gui.ui.priors.compare import ComparePage
from elicitor_gui.ui.priors.defaults import DefaultsPage
from elicitor_gui.ui.priors.entropy import EntropyPage
from elicitor_gui.ui.priors.numerical import NumericalPage
from elicitor_gui.ui.priors.random_effects import RandomEffectsPage
from elicitor_gui.ui.view import PagedTab


class PriorsTab(PagedTab):
    PAGES: ClassVar = {
        "Update and compare": ComparePage,
        "Default priors": DefaultsPage,
        "Numerical priors": NumericalPage,
        "Maximum entropy": EntropyPage,
        "Random effects": RandomEffectsPage,
        "Cautions": CautionsPage,
    }
