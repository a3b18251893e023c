"""Joint draws of some formulas, with all the inputs that they rest on."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import a_few, listed
from elicitor_gui.progress import Progress
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.formula import Formula
from elicitor_gui.study.joint.draws import MOST_VALUES, draw_notes
from elicitor_gui.study.pooling.combining import beliefs_of
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Derivation, Reference
from elicitor_gui.study.structure.model import JointModel, Mixed, joint_model
from elicitor_gui.study.structure.references import label, usable_parts
from elicitor_gui.study.structure.simulation import SCENARIO, Columns, simulate
from elicitor_gui.study.study import Study

DRAWS = 40_000


class InputDraws(NamedTuple):
    inputs: dict[str, Any]
    """Those that are uncertain, by label. The scenario drawn is one."""
    results: dict[str, Floats]
    notes: Notes


def input_draws(
    study: Study, formulas: Mapping[str, Derivation], expert: str | None, progress: Progress
) -> InputDraws:
    used = {one: _source(study, name, one) for name, formula in formulas.items() for one in formula.inputs}
    model = joint_model(beliefs_of(study, expert), used.values())
    if sum(len(one.parts) for one in model.questions.values()) > MOST_VALUES // DRAWS:
        raise InputError(f"At most {MOST_VALUES // DRAWS:,} quantities can be ranked.")
    drawn, failed = simulate(model, DRAWS, 0, progress)
    if reasons := [reason for one in used if (reason := (model.missing | failed).get(one.question))]:
        raise Refusal("unfinished" if model.missing else "undefined", " ".join([*dict.fromkeys(reasons)][:3]))
    results = {
        name: Formula(one.formula).evaluate({x: drawn[source] for x, source in one.variables.items()})
        for name, one in formulas.items()
    }
    asked, mixtures = _rested_on(model, used)
    inputs = {label(study, one): drawn[one] for one in asked if np.ptp(drawn[one])}
    inputs |= _scenarios(study, mixtures, drawn)
    if not inputs:
        raise Refusal(
            "constant", " ".join(["Nothing in it is uncertain.", *_on_events(model, asked, mixtures)])
        )
    notes = *draw_notes(study, expert, model), *_on_orders(model, asked), *_on_events(model, asked, mixtures)
    return InputDraws(inputs, results, notes)


def _source(study: Study, user: str, reference: Reference) -> Question:
    source = study.get(Question, reference.question)
    if source is None or reference.part not in usable_parts(source):
        raise Refusal("unfinished", f"“{user}” uses a question that was removed or changed. Choose another.")
    return source


def _rested_on(model: JointModel, used: Iterable[Reference]) -> tuple[list[Reference], list[Mixed]]:
    """What was asked, and the mixtures on the way to it. Nothing that only shares a whole or an order."""
    reached = dict.fromkeys(used)
    for id, derived in reversed(model.derived.items()):
        if Reference(question=id) in reached:
            reached |= dict.fromkeys(derived.references)
    steps = (model.derived.get(one.question) for one in reached)
    mixtures = {one.selector: one for one in steps if isinstance(one, Mixed)}
    return [one for one in reached if one.question not in model.derived], list(mixtures.values())


def _scenarios(study: Study, mixtures: Iterable[Mixed], drawn: Columns) -> dict[str, Any]:
    found = {}
    for mixed in mixtures:
        names = [label(study, one) for one in mixed.selector if one]
        name = f"Whether {names[0]}" if len(names) == 1 else f"Which of {listed(names, 'or')}"
        picked = drawn[Reference(question=mixed.question.id, part=SCENARIO)]
        while name in found or name in study.questions_by_name:
            name += "'"
        if np.ptp(picked):
            found[name] = picked.astype("U2")
    return found


def _on_orders(model: JointModel, asked: Iterable[Reference]) -> Notes:
    used = {one.question for one in asked}
    together = ([f"“{one.name}”" for one in order.questions if one.id in used] for order in model.orders)
    return tuple(
        Note(
            "shared_level",
            f"{a_few(names)} are in order, and so drawn at one level: learning one tells them all. "
            "The ranking cannot tell them apart.",
        )
        for names in together
        if len(names) > 1
    )


def _on_events(model: JointModel, asked: Iterable[Reference], mixtures: Iterable[Mixed]) -> Notes:
    """Of events that enter only as their chance."""
    scenarios = {chance for mixed in mixtures for chance in mixed.selector}
    questions = (model.questions[one.question] for one in asked if one not in scenarios)
    if not (events := [f"“{one.name}”" for one in questions if one.traits.values.point]):
        return ()
    text = (
        f"In a formula, an event ({a_few(events)}) stands for its chance, and learning that is not learning "
        "whether it happens. For that, derive a quantity from scenarios."
    )
    return (hint("event_as_chance", text),)
