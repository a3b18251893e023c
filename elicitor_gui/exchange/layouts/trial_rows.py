"""A trial's patients, which are recognised only so that they are never read as experts' answers."""

from elicitor_gui.exchange.cells.sheet import Sheet
from elicitor_gui.exchange.layouts.collector import Collector


def refuse(sheet: Sheet, header: int, collector: Collector) -> None:
    collector.problems.add(
        sheet.where(),
        "These are a trial's patients, and no answers. Under Set up › Questions, make a question of the kind "
        "“Survival beyond a trial”, and choose “Import the trial's rows…” there.",
        remedy="Or run: elicitor trial PROJECT FILE --at TIME",
    )
