"""The kinds of question. Each is one module and one row here; all other code reads its traits."""

from elicitor_gui.study.kinds.count import COUNT
from elicitor_gui.study.kinds.derived import DERIVED
from elicitor_gui.study.kinds.event import EVENT
from elicitor_gui.study.kinds.heterogeneity import HETEROGENEITY
from elicitor_gui.study.kinds.kind import Kind
from elicitor_gui.study.kinds.population import POPULATION
from elicitor_gui.study.kinds.quantity import QUANTITY
from elicitor_gui.study.kinds.regression import REGRESSION
from elicitor_gui.study.kinds.settings import Setting
from elicitor_gui.study.kinds.shares import SHARES
from elicitor_gui.study.kinds.survival import SURVIVAL

KINDS: dict[str, Kind] = {
    "quantity": QUANTITY,
    "event": EVENT,
    "count": COUNT,
    "shares": SHARES,
    "population": POPULATION,
    "survival": SURVIVAL,
    "heterogeneity": HETEROGENEITY,
    "regression": REGRESSION,
    "derived": DERIVED,
}
USUAL_KIND = "quantity"


def every_setting() -> dict[str, Setting]:
    """Those of all kinds, by field. Each is a column in tables of questions."""
    return {setting.field: setting for kind in KINDS.values() for setting in kind.settings.typed}
