"""The names by which formulas and scenarios refer to questions, and formulas as people write them."""

import re

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.formula import FUNCTIONS, LONGEST
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import MOST_INPUTS, Derivation, Reference, Scenario
from elicitor_gui.study.study import Study

LONGEST_WRITTEN = 10 * LONGEST
"""A formula as written is longer than as stored, by its questions' names."""

# A name in square brackets, where ]] stands for ]; or a name of one word.
_NAME = re.compile(r"\[((?:[^\]]|\]\])*)\]|(?<![\w.])([^\W\d]\w*+)(?!\s*\()")


def part_label(question: Question, part: str = "") -> str:
    return f"{question.name}: {part}" if part else question.name


def label(study: Study, reference: Reference) -> str:
    question = study.get(Question, reference.question)
    return "a removed question" if question is None else part_label(question, reference.part)


def usable_parts(question: Question) -> tuple[str, ...]:
    """The labels of its prior's parts, and of what those imply."""
    return *question.parts, *question.settings.implied


def references(study: Study) -> dict[str, Reference]:
    """Everything that a formula can use, by label."""
    return {
        part_label(question, part): Reference(question=question.id, part=part)
        for question in study.questions
        for part in usable_parts(question)
    }


def whole(question: Question) -> float:
    """The value that stands for certainty, or for all of it, in this question's answers."""
    if question.in_per_cent:
        return 1.0
    return question.upper or (100.0 if is_percent(question.unit) else 1.0)


def is_chance(question: Question) -> bool:
    """Whether the answers can be the probability of a scenario."""
    return question.in_per_cent or bool(question.whole_label)


def is_share(question: Question) -> bool:
    """Whether its values add up to a whole with others."""
    return is_chance(question) and not question.traits.values.point


def bracketed(name: str) -> str:
    return f"[{name.replace(']', ']]')}]"


def read_formula(study: Study, question: Question, text: str) -> Derivation:
    """From a formula like ``[Treated risk] / [Control risk]``. One-word names need no brackets."""
    derivation = read_expression(study, text).but(question=question.id)
    if not derivation.inputs:
        raise InputError("The formula needs at least one question.")
    return derivation


def read_expression(study: Study, text: str) -> Derivation:
    """A formula that belongs to no question, and may be only a number."""
    if len(text) > LONGEST_WRITTEN:
        raise InputError(f"A formula can be at most {LONGEST_WRITTEN:,} characters long, names included.")
    if not text.strip():
        raise InputError("Write a formula.")
    known = references(study)
    inputs: dict[Reference, str] = {}

    def variable(match: re.Match[str]) -> str:
        name = match[2] or match[1].replace("]]", "]").strip()
        if name in known:
            return f" {inputs.setdefault(known[name], f'x{len(inputs)}')} "
        if name in study.questions_by_name and (parts := study.questions_by_name[name].parts):
            example = bracketed(part_label(study.questions_by_name[name], parts[0]))
            raise InputError(f"“{name}” has several parts. Name one, such as {example}.")
        if name in FUNCTIONS:
            raise InputError(f"{name} needs round brackets after it.")
        hint = " Put a name of several words in square brackets." if match[2] else ""
        raise InputError(f"No question is called “{name[:60]}”.{hint}")

    formula = _NAME.sub(variable, text.translate(str.maketrans("", "", "\0")))
    formula = " ".join(formula.translate(str.maketrans("−×÷", "-*/")).split())
    formula = formula.replace("( ", "(").replace(" )", ")").replace(" ,", ",")
    if "[" in formula or "]" in formula:
        raise InputError("A square bracket has no partner.")
    if len(inputs) > MOST_INPUTS:
        raise InputError(f"A formula can use at most {MOST_INPUTS} quantities.")
    return Derivation.make(question="", formula=formula, inputs=tuple(inputs))


def written(study: Study, derivation: Derivation) -> str:
    """The formula under the questions' present names, or the scenarios in words."""
    if derivation.scenarios:
        return "; ".join(_scenario_text(study, scenario) for scenario in derivation.scenarios)
    names = {name: bracketed(label(study, one)) for name, one in derivation.variables.items()}
    return re.sub(r"\bx\d+\b", lambda match: names[match[0]], derivation.formula)


def _scenario_text(study: Study, scenario: Scenario) -> str:
    value = bracketed(label(study, scenario.value))
    return (
        f"{value} if {bracketed(label(study, scenario.chance))}" if scenario.chance else f"otherwise {value}"
    )


def path_to(study: Study, end: Question) -> list[Question]:
    """The branches of an event tree, from its root to `end`."""
    path = [end]
    while (parent := study.get(Question, path[0].parent or "")) and parent not in path:
        path.insert(0, parent)
    return path


def path_formula(study: Study, question: Question, end: Question) -> str:
    """The chance of the whole path to `end`, on the scale of `question`, as a formula to read."""
    factors = []
    for branch in path_to(study, end):
        name, scale = bracketed(branch.name), whole(branch)
        factors.append(name if scale == 1 else f"({name} / {exact_number(scale)})")
    return " * ".join(["100"] * is_percent(question.unit) + factors)


def path_ends(study: Study) -> list[Question]:
    """The questions that a path of two or more chances leads to."""

    def is_branch(one: Question) -> bool:
        proportion = one.lower == 0 and (one.upper == 1 or is_percent(one.unit) or bool(one.share_group))
        return one.traits.values.point or (one.traits.one_value and proportion)

    paths = (path_to(study, question) for question in study.questions if question.parent)
    return [path[-1] for path in paths if len(path) > 1 and all(map(is_branch, path))]
