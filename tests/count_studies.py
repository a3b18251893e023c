"""A panel's counts and lumps, and what is derived from them."""

from elicitor_gui.study.methods.count_quantiles import QuantilesOfCount
from elicitor_gui.study.methods.lump import LumpAndRest
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Derivation, Reference
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from tests.studies import QUARTILES, answer, experts

NONE, NO_EFFECT = {"settings": {"lump": "zero"}}, {"settings": {"lump": "no_effect"}}
ASKED = {
    "outbreaks": ({"kind": "count", "truth": 0}, [(2, 4, 5), (2, 5, 10), (0, 0, 1)]),
    "closures": ({"kind": "count", "truth": 3, **NONE}, [(2, 4, 7), (1, 2, 3), (3, 5, 6)]),
    "cases": ({"kind": "count", **NONE}, [(2e6, 3e6, 4.3e6), (1e6, 2e6, 3e6), (4e6, 5e6, 7e6)]),
    "effect": ({"unit": "mm", "truth": 0, **NO_EFFECT}, [(-1, 1, 3), (2, 3, 4), (0.5, 2, 5)]),
    "spill": ({"unit": "kg", "lower": 0, "scale": "log", **NONE}, [(10, 40, 200), (5, 9, 30), (50, 90, 300)]),
}
LUMPS = (0.4, 0.1, 0.7)
DERIVED = {"total": ("x0 + x1", "outbreaks", "closures"), "cost": ("x0 * x1", "outbreaks", "spill")}


def count_study():
    people, names = experts(3)
    records = [Settings(title="Counts"), *people]
    for at, (id, (fields, rows)) in enumerate(ASKED.items()):
        records.append(question := Question(id=id, name=id, position=at, **fields))
        method = QuantilesOfCount if "kind" in fields else Quantiles
        for expert, values, chance in zip(people, rows, LUMPS, strict=True):
            said = method(probabilities=QUARTILES, values=values)
            said = LumpAndRest(lump_chance=chance, rest=said) if "settings" in fields else said
            records.append(answer(question, expert.id, said))
    for at, (id, (formula, *inputs)) in enumerate(DERIVED.items(), len(ASKED)):
        records.append(Question(id=id, name=id, position=at, kind="derived"))
        records.append(
            Derivation(question=id, formula=formula, inputs=[Reference(question=x) for x in inputs])
        )
    return Study.of(records, names)
