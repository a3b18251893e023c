"""The role of each column: what a person chose, and otherwise what its heading leaves no doubt about."""

import re
from collections.abc import Collection, Mapping, Sequence

from elicitor_gui.exchange.cells import headings
from elicitor_gui.exchange.cells.headings import squeezed
from elicitor_gui.exchange.cells.sheet import Sheet
from elicitor_gui.exchange.columns import COMPUTED
from elicitor_gui.exchange.mapping import words
from elicitor_gui.exchange.mapping.blocks import TableColumn, blocks_of, find_parts
from elicitor_gui.exchange.mapping.choices import TableMapping, split_role
from elicitor_gui.exchange.mapping.header import NUMERAL, Header
from elicitor_gui.exchange.mapping.roles import IGNORE, PERCENTAGE, bin_of, level_of, level_role
from elicitor_gui.exchange.mapping.words import LEVEL

_OUR_ID = re.compile(r"[0-9a-f]{32}|group")
_NUMBERING = re.compile(r"[qx]?[1-9]\d?(?:\.\d\d?)?")
_SIDES = (("low", "lower", "min", "from"), ("high", "upper", "max", "to"))


def columns_of(header: Header, mapping: TableMapping, sheet: Sheet) -> list[TableColumn]:
    """A doubtful level is recorded as a problem of `sheet`."""
    found = {at: TableColumn(at, heading) for at, heading in header.headings.items()}
    for column in found.values() if header.is_export else ():
        column.role = IGNORE * (column.heading.casefold() in COMPUTED)
    for role, reference in mapping.columns:
        for column in (found[at] for at in header.find(reference)):
            (column.role, column.label), column.chosen = split_role(role), True
    columns = list(found.values())
    taken = {split_role(role)[0] for role, _ in mapping.columns}
    _name(header, columns, taken, dict(mapping.fill))
    asks = any(one.role == "question" for one in columns)
    named = {one.index: one.label for one in columns if one.label}
    find_parts(header, columns, mapping, asks)
    for at, label in named.items():
        found[at].label = label
    _name_vaguely(header, columns, taken, mapping)
    _give_levels(header, [one for one in columns if one.role == LEVEL], sheet)
    roles = {one.role for one in columns} | {role for role, _ in mapping.fill}
    for block in blocks_of(columns).values():
        _settle(block, roles, header.is_export)
        chosen = {one.role for one in block if one.chosen}
        for column in (one for one in block if not one.chosen and one.role in chosen):
            column.role = ""
    return columns


def _first(header: Header, columns: Sequence[TableColumn], keys: Sequence[str]) -> TableColumn | None:
    free = {squeezed(one.heading): one for one in reversed(columns) if not one.role}
    found = [free[key] for key in keys if key in free]
    return next((one for one in found if header.cells(one.index)), found[0] if found else None)


def _name(header: Header, columns: Sequence[TableColumn], taken: set[str], fill: Mapping[str, str]) -> None:
    def give(role: str, keys: Sequence[str]) -> bool:
        if role in taken or not (column := _first(header, columns, keys)):
            return False
        column.role = role
        return True

    names = words.plain_names()
    for column in (one for one in columns if not one.role):
        role = names.get(squeezed(column.heading), "")
        column.role = "" if role in taken else role
    if give("question", words.ITEM_WORDS):
        if not any(one.role == "wording" for one in columns):
            give("wording", words.QUESTION_WORDS)
    elif not give("question", words.QUESTION_WORDS) and "question" not in fill:
        give("question", words.VAGUE["question"])
    ids = _first(header, columns, ["expertid"])
    if ids and ("expert" in taken or _first(header, columns, ["expert"])):
        ours = header.is_export or all(map(_OUR_ID.fullmatch, header.cells(ids.index)))
        give("expert id", ["expertid"] * ours)
    if not give("expert", words.EXPERT_WORDS[: 4 if "expert" in fill else None]) and "expert" not in fill:
        for first, last in (("firstname", "lastname"), ("recipientfirstname", "recipientlastname")):
            surname = _first(header, columns, [last])
            if surname and header.cells(surname.index) and give("expert", [last]):
                give("expert", [first])
                return
        give("expert", ["id"] * any(key.endswith("_best") for key in header.key))


def _name_vaguely(
    header: Header, columns: Sequence[TableColumn], taken: Collection[str], mapping: TableMapping
) -> None:
    def give(role: str, column: TableColumn | None) -> None:
        if column and role not in taken and not any(one.role == role for one in columns):
            column.role = role

    if not any(one.is_part for one in columns if one.role not in ("value", "confidence", "lower", "upper")):
        give(
            "part",
            next((one for one in columns if not one.role and _holds_parts(header, one, mapping)), None),
        )
        give("part", _first(header, columns, words.VAGUE["part"]))
    if "part" in dict(mapping.fill) or any(one.role == "part" for one in columns):
        give("value", _first(header, columns, words.VAGUE["value"]))
    roles = {one.role for one in columns}
    if any(one.is_part and one.role not in ("lower", "upper") for one in columns):
        give("true value", None if "outcome" in roles else _first(header, columns, words.VAGUE["true value"]))
    for column in (one for one in columns if not one.chosen):
        second = column.role == "rationale" and column.words and _has_plain_rationale(columns, column)
        if second or (column.role in ("from", "to") and "chips" not in roles):
            column.role = ""
    if any(one.is_part for one in columns):
        give("rationale", _first(header, columns, words.VAGUE["rationale"]))


def _has_plain_rationale(columns: Sequence[TableColumn], column: TableColumn) -> bool:
    """Of `comment` and `rationale`, the second is the rationale."""
    rivals = [one for one in columns if one.role == "rationale" and one.label == column.label]
    return column is not min(rivals, key=lambda one: one.words.startswith("comment"))


def _holds_parts(header: Header, column: TableColumn, mapping: TableMapping) -> bool:
    cells = {cell.casefold() for cell in header.cells(column.index)}
    own = {word.casefold() for role, word in mapping.parts if role != IGNORE}
    wordy = {cell for cell in cells if not NUMERAL.fullmatch(cell) or cell.endswith("%")}
    labelled = words.labelled_parts(wordy)
    known = {
        cell
        for cell in wordy
        if (words.part_named(cell) or cell in labelled) and not re.fullmatch(r"[pqx]\d", cell)
    }
    # Scenarios are called low and high too.
    return bool(cells & own) or (len(known) > max(1, len(cells) / 2) and not known <= {"low", "high"})


def _give_levels(header: Header, columns: Sequence[TableColumn], sheet: Sheet) -> None:
    cells = {(header.row, one.index): one.words for one in columns}
    numbering = {place: text for place, text in cells.items() if _NUMBERING.fullmatch(text)}
    trial = headings.levels(Sheet("", sheet.rows), cells)
    # Q1 to Q5, or 1, 2 and 3, number questions or people. Levels would reach the median.
    if len(numbering) == len(cells) > 1 and (max(trial) < 0.5 or "q4" in cells.values()):
        cells = {}
    levels = dict(zip((at for _, at in cells), headings.levels(sheet, cells), strict=True))
    for column in columns:
        level = levels.get(column.index, -1)
        column.role = level_role(level) if 0 <= level <= 1 else ""


def _settle(block: Sequence[TableColumn], table: Collection[str], export: bool) -> None:
    """What `lower`, `min` and `low` are depends on what stands beside them."""
    roles = {one.role for one in block}
    chips = "chips" in table or any(map(bin_of, roles))
    outer = any(level_of(role) not in (None, 0.5) for role in roles)
    both = outer and {"best", "confidence"} <= roles  # Some rows have levels, and others four points.
    spread = (outer and not both) or chips or "part" in table or export
    chance = not spread and bool(roles & {"probability", PERCENTAGE})
    interval = "expert" in table or roles & {"best", "50%", "confidence", "low", "high", "min", "max"}
    for (inner, hard, extreme, edge), plausible in zip(
        _SIDES, ("plausible lower", "plausible upper"), strict=True
    ):
        side = [one for role in (inner, hard, extreme) for one in block if one.role == role]
        guessed = [one for one in side if not one.chosen]
        if guessed and "chips" in table and edge not in table:
            column = guessed.pop(0)
            column.role, column.label = edge, ""
        elif guessed and chance and not roles & {"best", "50%"}:
            for column in guessed:
                column.role = ""
        elif (
            guessed
            and not spread
            and (interval or block[0].label)
            and not any(one.chosen and one.role == inner for one in side)
        ):
            first = guessed[0].role
            for column in [one for one in guessed if one.role == first]:
                column.role = inner
                guessed.remove(column)
        for column in guessed:
            if column.role in (inner, extreme) or (column.role == hard and column.label):
                column.role = plausible if spread or column.role != inner else ""
    for column in (one for one in block if not one.chosen):
        if column.role == "best" and outer and not both:
            column.role = "50%"
        elif (column.role == "likeliest" and not _is_in_a_range(block)) or (
            column.role == "confidence" and (outer or chance or chips) and not roles & {"best"}
        ):
            column.role = ""


def _is_in_a_range(block: Sequence[TableColumn]) -> bool:
    """A mode says something only between a low and a high value, with no other middle."""
    roles = {one.role for one in block}
    return {"low", "high"} <= roles and not roles & {"best", "50%"}
