"""What PyMC and NumPyro share: a model in Python, whose regressions take their data as arguments."""

from typing import ClassVar

from elicitor_gui.exchange.code.graph import DensityGraph
from elicitor_gui.exchange.code.regression.plan import RegressionPlan
from elicitor_gui.exchange.code.regression.python import Library, python_parts
from elicitor_gui.exchange.code.terms import Term
from elicitor_gui.stats.families import Normal


class PythonGraph(DensityGraph):
    needs_unit_scale = True
    library: ClassVar[Library]
    entry: ClassVar[str]
    """The function that takes the data."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.definitions: list[str] = []
        self.arguments: list[str] = []

    def regression(self, plan: RegressionPlan) -> list[Term]:
        data, fields = plan.named["data"], plan.data(as_variables=False)
        self.ask_for_data(
            plan,
            f"Give {self.entry} a data frame or dict as {data}, with {fields}. Without it you get the prior.",
        )
        point = (
            self.apply("phi", self.quantity(plan.named["z"], Normal(0, 1))).text if plan.flags["pool"] else ""
        )
        functions, model = python_parts(plan, self.library, point)
        self.definitions += functions
        self.arguments.append(f"{data}=None")
        self.lines.append(model)
        return [Term(f"{plan.named['theta']}[{index}]") for index in range(plan.mu.shape[1])]
