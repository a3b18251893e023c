"""The templates that the HTML and Word writers fill. Whatever they are given is escaped."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template

from elicitor_gui.plots.theme import LIGHT
from elicitor_gui.report.content import WIDTH
from elicitor_gui.report.direction import is_leftward, stretches
from elicitor_gui.report.typesetting import FAMILIES, NUMBER_INSET, PADDING, STYLES


@cache
def template(name: str) -> Template:
    environment = Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    environment.tests["plain"] = lambda text: text.isascii() and "\n" not in text
    source = (files("elicitor_gui.resources") / "templates" / name).read_text(encoding="utf-8")
    shared = {"styles": STYLES, "colours": LIGHT, "families": FAMILIES, "width": WIDTH, "padding": PADDING}
    functions = {"zip": zip, "leftward": is_leftward, "stretches": stretches}
    return environment.from_string(source, {**shared, "inset": NUMBER_INSET, **functions})
