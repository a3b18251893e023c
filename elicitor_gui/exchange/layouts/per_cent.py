"""Numbers with and without a per cent sign, for a question that is not measured in per cent."""

from collections.abc import Mapping

from elicitor_gui.exchange.cells.sheet import Sheet
from elicitor_gui.exchange.layouts.collector import Collector
from elicitor_gui.study.numbers import is_percent

_FRACTIONS = ("fraction", "proportion", "probability", "ratio")


def refuse_mixed(
    sheet: Sheet, collector: Collector, name: str, cells: Mapping[tuple[int, int], float]
) -> None:
    """There 12% is 0.12, which cannot be meant beside a bare 15 or an upper limit of 100."""
    unit = collector.unit(name)
    if is_percent(unit) or unit.casefold() in _FRACTIONS:
        return
    if not (signed := {at for at in cells if isinstance(cell := sheet.cell(*at), str) and "%" in cell}):
        return
    bare = max((abs(value) for at, value in cells.items() if at not in signed), default=0)
    limited = collector.known.get(name) or collector.questions[name]
    if limited.upper == 100 or bare > max(1, 10 * max(abs(cells[at]) for at in signed)):
        value = cells[first := min(signed)]
        readings = f"“{sheet.text(*first)}” could mean {value:g} or {100 * value:g}"
        remedy = f"Write it in {unit}, without the sign" if unit else f"Give “{name}” a unit: %, or fraction"
        sheet.complain(*first, f"{readings}. {remedy}.")
