"""What must be asked before a table is read, each with the option that settles it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from elicitor_gui.exchange.cells.problems import Problem, option
from elicitor_gui.exchange.cells.rounds import round_of_cell
from elicitor_gui.exchange.cells.sheet import letters
from elicitor_gui.exchange.mapping.blocks import TableColumn
from elicitor_gui.exchange.mapping.header import NUMERAL
from elicitor_gui.exchange.mapping.plan import Plan, own_name
from elicitor_gui.exchange.mapping.roles import JOINED, PERCENTAGE, bin_of, is_answer, level_of
from elicitor_gui.exchange.mapping.words import labelled_parts
from elicitor_gui.phrasing import a_few, listed

_LIKE_A_LEVEL = re.compile(r"\d[ _]?(?:%|th|pc)|tile|quantile|^[pq][ _]?\d", re.IGNORECASE)
_LIKE_A_MIDDLE = re.compile(r"mean|mode|likely|mid|cent(?:ral|re|er)|estimate|guess|expected", re.IGNORECASE)
_NEEDS = {"low": ("high",), "high": ("low",), "part": ("value",), "value": ("part",), "chips": ("from", "to")}
_WANTED = {
    "low": "the low estimate",
    "high": "the high estimate",
    "part": "which part of an answer each row gives",
    "value": "the value of each part",
    "from": "where each bin begins",
    "to": "where each bin ends",
}
_ANSWER_ROLES = "a level such as 5%, or low, best, high, confidence, probability, part or value"
_MOST_LISTED = 40
_IN_ORDER = (
    "If each set of those headings is another question, give --across question to number them in order; or "
    '--across round; or name each column, as in --column "low of QUESTION=@C".'
)
_WORDED = "\nIf each heading names a question and a part, as Q1_a does, give --part ROLE=a for each part."


def doubts_about(plan: Plan) -> list[Problem]:
    found = list(_absent(plan)) or [*plan.sheet.problems, *islice(_repeats(plan), _MOST_LISTED)]
    found = (
        found
        or [*_unnamed(plan), *islice(_incomplete(plan), _MOST_LISTED)]
        or [*_labels(plan), *(_second_answers(plan) or _unknown_numbers(plan))]
    )
    found, listing = list(dict.fromkeys(found)), f" {headings_found(plan)}"
    brief = [replace(one, message=one.message.removesuffix(listing)) for one in found[:-1]]
    return [*brief, *found[-1:]]


def absent_references(plan: Plan) -> list[str]:
    return [one for one in plan.mapping.references if not plan.header.find(one)]


def headings_found(plan: Plan) -> str:
    headed = [one for one in plan.columns if one.heading]
    return f"The headings are {a_few(plan.named(headed), _MOST_LISTED)}." if headed else "It has no headings."


def _problem(plan: Plan, message: str, remedy: str, role: str = "") -> Problem:
    return Problem(plan.sheet.where(), f"{message} {headings_found(plan)}", remedy=remedy, role=role)


def _column(plan: Plan, role: str, column: TableColumn | None) -> str:
    return option("column", role, plan.header.reference(column.index) if column else "HEADING")


def candidates(plan: Plan, numbers: bool) -> list[TableColumn]:
    return [
        one
        for one in plan.unread
        if not plan.is_housekeeping(one)
        and plan.header.cells(one.index, 50)
        and plan.header.holds_numbers(one.index) == numbers
    ]


def _absent(plan: Plan) -> Iterator[Problem]:
    if absent := absent_references(plan):
        yield _problem(plan, f"No column is headed {listed((f'“{one}”' for one in absent), 'or')}.", "")
    answers = [one for one in plan.columns if one.chosen and is_answer(one.role)]
    figures = [one for one in answers if NUMERAL.fullmatch(one.heading) and not _names_its_level(one)]
    known = any(one.role and not one.chosen and not is_answer(one.role) for one in plan.columns)
    if figures and figures == answers and not known and plan.mapping.header_row is None:
        row = plan.header.row + 1
        remedy = f"Give --header-row {row} if it does, or --header-row 0 if there are none."
        yield Problem(plan.sheet.where(row - 1), "Does this row hold headings, or an answer?", remedy=remedy)


def _names_its_level(column: TableColumn) -> bool:
    level = level_of(column.role) or 0
    return column.heading in (column.role, column.role[:-1], f"{level:g}")


def _repeats(plan: Plan) -> Iterator[Problem]:
    for block in plan.blocks.values():
        first: dict[str, TableColumn] = {}
        for column in block:
            role = "true value" if column.role == "outcome" else column.role
            earlier = first.setdefault(role, column)
            if earlier is not column and earlier.label == column.label and role not in JOINED:
                names = plan.named([column, earlier])
                remedy = (
                    f"Give {_column(plan, 'ignore', column)}, or name its question with "
                    f"{_column(plan, f'{role} of QUESTION', column)}."
                )
                remedy = _IN_ORDER if sum(one.role == role for one in block) == _runs(block) > 1 else remedy
                where = plan.sheet.where(plan.header.row, column.index)
                yield Problem(where, f"{names[0]} repeats the heading {names[1]}.", remedy=remedy)
        units = list(dict.fromkeys(one.unit for one in block if one.unit))
        if len(units) > 1 and "unit" not in plan.fill:
            message = f"The headings of one answer differ in their brackets: {listed(units)}."
            yield Problem(
                plan.sheet.where(), message, remedy="If the unit is the same, give --fill unit=UNIT."
            )


def _runs(block: Sequence[TableColumn]) -> int:
    """How often every part of an answer comes."""
    return min(Counter(one.role for one in block if is_answer(one.role)).values(), default=0)


def _unnamed(plan: Plan) -> Iterator[Problem]:
    texts = candidates(plan, numbers=False)
    only = texts[0] if len(texts) == 1 else None
    if not plan.has("question"):
        remedy = f"Give {_column(plan, 'question', only)}, once for each column that names the question"
        yield _problem(
            plan, "No column is headed “question”.", f"{remedy}, or --fill question=NAME.", "question"
        )
    name, own = "@sheet" if plan.sheet.name else "@file", own_name(plan.sheet, "@sheet")
    if not plan.has("expert") and (plan.has_answers or candidates(plan, numbers=True)):
        ways = [
            _column(plan, "expert", only if plan.has("question") else None),
            f"{option('fill', 'expert', 'NAME')} if all are one person's",
            f"--column expert={name} to call them “{own}”",
            *["--across expert if the headings name them"] * (len(plan.blocks) > 1),
        ]
        if plan.has_answers or not plan.has("question"):
            message = "These look like answers, but no" if plan.has_answers else "No"
            yield _problem(
                plan, f"{message} column is headed “expert”.", f"Give {', or '.join(ways)}.", "expert"
            )


def _incomplete(plan: Plan) -> Iterator[Problem]:
    numbers = candidates(plan, numbers=True)
    stated = {one.role for one in plan.columns} | plan.fill.keys()
    if not (plan.answer_roles - {"confidence"} or stated & {"part", "record"} or plan.header.is_export):
        if plan.has_answers or numbers or not plan.has("question"):
            first = numbers[0] if numbers else None
            worded = "" if plan.has("question") else _WORDED
            which = f" Nothing says what the numbers under {a_few(plan.named(numbers), 8)} are." * bool(
                numbers
            )
            remedy = (
                f"Give each column its role, as in {_column(plan, 'ROLE', first)}. ROLE is {_ANSWER_ROLES}"
            )
            yield _problem(
                plan, f"No column holds answers.{which}", f"{remedy}; ignore leaves one out.{worded}", "best"
            )
        return
    for label, block in plan.blocks.items():
        roles = {one.role for one in block} | plan.fill.keys()
        levels = [role for role in roles if level_of(role) not in (None, 0.5)]
        needs = _NEEDS | ({} if label or levels else {"best": ("low", "high")})
        wanted = {other for role in roles for other in needs.get(role, ())} - roles
        for role in (one for one in _WANTED if one in wanted and not (levels and one in ("low", "high"))):
            remedy = f"Give {_column(plan, f'{role} of {label}' if label else role, None)}."
            yield _problem(
                plan, f"No column holds {_WANTED[role]}{f' of “{label}”' * bool(label)}.", remedy, role
            )
        sure = "confidence" in roles or plan.sheet.options.confidence is not None
        if {"low", "high"} <= roles and not (sure or levels or roles & {"best", "likeliest", "50%"}):
            remedy = f"Give {_column(plan, 'confidence', None)}, or --fill confidence=90 or the like."
            yield _problem(
                plan, "No column says how sure the experts are of their ranges.", remedy, "confidence"
            )
        if label and not any(map(is_answer, roles - {"confidence"})):
            column = next(one for one in block if one.label)
            remedy = f"Give {_column(plan, f'{column.role} of QUESTION', column)}."
            yield Problem(
                plan.sheet.where(), f"Which question is {plan.named([column])[0]} about?", remedy=remedy
            )


def _labels(plan: Plan) -> Iterator[Problem]:
    labels = [label for label in plan.blocks if label]
    asked = bool(plan.with_role("question"))
    if labels and not plan.mapping.across:
        rounds = all(round_of_cell(label) is not None and label[0] in "rR" for label in labels)
        if asked and rounds:
            message = f"Are {a_few([f'“{label}”' for label in labels])} rounds, or parts of the question?"
            yield Problem(plan.sheet.where(), message, remedy="Give --across round or --across question.")
        elif not asked and not plan.with_role("expert") and (texts := candidates(plan, numbers=False)):
            remedy = (
                f"Give {listed((_column(plan, role, texts[0]) for role in (*JOINED[::-1], 'ignore')), 'or')}."
            )
            message = f"Does {plan.named(texts)[0]} name the question, or the expert?"
            yield _problem(plan, message, remedy, "question")
    # Columns that a person chose were matched up by their headings, which can fail.
    lone = [
        own[0]
        for label, block in plan.blocks.items()
        if len(own := [one for one in block if is_answer(one.role)]) == 1 and label and own[0].chosen
    ]
    if (
        lone
        and len(plan.answer_roles) > 1
        and not {one.role for one in lone} <= {"probability", PERCENTAGE, "best"}
    ):
        remedy = f"Give {_column(plan, f'{lone[0].role} of QUESTION', lone[0])}, and so for the others."
        yield Problem(plan.sheet.where(), f"Which question is {plan.named(lone)[0]} about?", remedy=remedy)


def _second_answers(plan: Plan) -> list[Problem]:
    """Such as ``Lower_1, Best_1, Upper_1``, beside ``Lower, Best, Upper``."""
    numbers = candidates(plan, numbers=True)
    said = labelled_parts([one.heading for one in numbers])
    sizes = Counter(one.label for one in said.values())
    own = [one for one in plan.columns if is_answer(one.role) and one.role != "confidence"]
    again = [one for one in numbers if one.heading in said and sizes[said[one.heading].label] >= len(own) > 1]
    if not again or any(one.chosen for one in own):
        return []
    left_out = f"@{letters(again[0].index)}:{letters(again[-1].index)}"
    whole = again[-1].index - again[0].index == len(again) - 1
    ignored = option("column", "ignore", left_out if whole else "HEADING")
    message = f"Are the numbers under {a_few(plan.named(again), 6)} answers too?"
    return [_problem(plan, message, f"If so, give --across question or --across round. If not, {ignored}.")]


def _unknown_numbers(plan: Plan) -> Iterator[Problem]:
    """Other columns of numbers are left out with a note, unless they may be part of the answers."""
    numbers, roles = candidates(plan, numbers=True), plan.answer_roles
    sure = plan.has("confidence") or plan.sheet.options.confidence is not None
    if not roles or any(one.chosen and is_answer(one.role) for one in plan.columns):
        numbers = _beside_labels(plan, numbers)
    elif not ((_lacks_something(roles, sure) and not plan.is_elicitr) or _beside_labels(plan, numbers)):
        places = [one.index for one in plan.columns if is_answer(one.role)]
        middle = roles & {"50%", "best", "likeliest", "value", "chips", "probability", PERCENTAGE}
        numbers = [
            one
            for one in numbers
            if _LIKE_A_LEVEL.search(one.heading)
            or (not middle and (_LIKE_A_MIDDLE.search(one.heading) or min(places) < one.index < max(places)))
            or (one.heading.casefold() == "value" and "probability" in roles)
        ]
    if numbers:
        remedy = (
            f"Give {_column(plan, 'ROLE', numbers[0])}, where ROLE is {_ANSWER_ROLES}; "
            f"or {' '.join(_column(plan, 'ignore', one) for one in numbers[:8])}."
        )
        message = f"The numbers under {a_few(plan.named(numbers), 8)} may be part of the answers."
        yield _problem(plan, message, remedy)


def _beside_labels(plan: Plan, numbers: Sequence[TableColumn]) -> list[TableColumn]:
    """Those such as ``Depth middle``, beside ``Depth 5%``."""
    labels = tuple(f"{label}{mark}" for label in plan.blocks if label for mark in " _.:")
    return [one for one in numbers if one.heading.startswith(labels)]


def _lacks_something(roles: set[str], sure: bool) -> bool:
    levels = [level for role in roles if (level := level_of(role)) is not None]
    if roles & {"probability", PERCENTAGE, "value", "chips"} or any(map(bin_of, roles)):
        return False
    return not (min(levels, default=1) < 0.5 < max(levels, default=0) or ("low" in roles and sure))
