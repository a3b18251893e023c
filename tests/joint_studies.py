"""A small study with shares, a group of shares, dependence, related events and derived questions."""

from statistics import NormalDist

from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.shares import Shares
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance, Derivation, Reference, Relation, Scenario
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.rules import checked
from elicitor_gui.study.structure.references import read_formula
from elicitor_gui.study.study import Study
from tests.studies import answer, experts

PER_CENT = {"unit": "%", "lower": 0, "upper": 100}
QUESTIONS = {
    "a": {"name": "Inflow", "unit": "m³/s"},
    "b": {"name": "Outflow rate", "unit": "m³/s"},
    "c": {"name": "Leakage", "unit": "m³/s"},
    "land": {"name": "Land", "kind": "shares", "settings": {"categories": ("Forest", "Farm", "Town")}},
    "wet": {"name": "Wet year", "kind": "event"},
    "dry": {"name": "Dry year", "kind": "event"},
    "flood": {"name": "Flood", "kind": "event", "parent": "wet"},
    "small": {"name": "Small breach", "share_group": "Breach", "parent": "flood", **PER_CENT},
    "large": {"name": "Large breach", "share_group": "Breach", "parent": "flood", **PER_CENT},
    "net": {"name": "Net flow", "kind": "derived", "unit": "m³/s"},
    "mix": {"name": "Either flow", "kind": "derived", "unit": "m³/s"},
}


def normal(mean, sd):
    values = [NormalDist(mean, sd).inv_cdf(level) for level in QUARTILES]
    return Quantiles(probabilities=QUARTILES, values=values, family="normal")


def put(study, *records):
    return checked(study, study.edit("Change", records))


def with_formula(study, text, question="net"):
    return put(study, read_formula(study, study.get(Question, question), text))


def joint_study(answered=True):
    """Of two experts, only e0 has answered. Net flow is a - b, and Either flow is a if wet, else b."""
    people, names = experts(2)
    asked = {id: Question(id=id, position=at, **fields) for at, (id, fields) in enumerate(QUESTIONS.items())}
    stated = {
        "a": normal(100, 10),
        "b": normal(60, 5),
        "c": normal(5, 1),
        "land": Shares(estimates=(0.2, 0.3, 0.5), confidence=0.1),
        "wet": 0.3,
        "dry": 0.7,
        "flood": 0.2,
        "small": (60, 70, 80),
        "large": (20, 30, 40),
    }
    given = [answer(asked[id], "e0", value) for id, value in stated.items()]
    given.append(Concordance(first="a", second="b", expert="e0", stated=2 / 3))
    scenarios = (
        Scenario(chance=Reference(question="wet"), value=Reference(question="a")),
        Scenario(value=Reference(question="b")),
    )
    ties = [
        Relation(link="complement", events=("wet", "dry")),
        Derivation(question="mix", scenarios=scenarios),
    ]
    records = [Settings(title="Reservoir"), *people, *asked.values(), *ties, *(given if answered else ())]
    return with_formula(Study.of(records, names), "Inflow - [Outflow rate]")


def ordered_study(prefix=""):
    """A, B and C fall in order, and X stands apart. Of two experts, only e0 has answered."""
    people, names = experts(2)
    stated = {"A": normal(100, 10), "B": normal(80, 8), "C": normal(40, 8), "X": normal(5, 1)}
    asked = [
        Question(id=prefix + name.lower(), position=at, name=name, unit="mm")
        for at, name in enumerate(stated)
    ]
    given = [answer(one, "e0", stated[one.name]) for one in asked]
    gap = Question(id="gap", position=4, name="Gap", kind="derived", unit="mm")
    order = Order(questions=[one.id for one in asked[:3]])
    return Study.of([Settings(title="Depths"), *people, *asked, gap, *given, order], names)
