"""The files that import reads. Each layout is one module, and one row here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Layout:
    """The module of a table layout has `header(sheet)`, the row of its header or None, and
    `read(sheet, header, collector)`. That of a file layout has `recognises(source)` and
    `read(source, collector)`, which returns the study.
    """

    title: str
    module: str
    has_answers: bool = True

    @cached_property
    def _loaded(self) -> Any:
        return import_module(f"elicitor_gui.exchange.{self.module}")

    @property
    def header(self) -> Callable[..., int | None]:
        return self._loaded.header

    @property
    def recognises(self) -> Callable[..., bool]:
        return self._loaded.recognises

    @property
    def read(self) -> Callable[..., Any]:
        return self._loaded.read


# Tried in order, files before tables.
FILE_LAYOUTS = (
    Layout("Elicitor JSON", "layouts.study_json"),
    Layout("EXCALIBUR study", "layouts.excalibur"),
)
TABLE_LAYOUTS = (
    Layout("Elicitor answer form", "layouts.form"),
    Layout("Elicipy questionnaire", "layouts.elicipy_questions", has_answers=False),
    Layout("Elicipy answers", "layouts.elicipy_answers"),
    Layout("elicitr shares", "layouts.elicitr_shares"),
    Layout("elicitr estimates", "layouts.elicitr"),
    Layout("table of answers", "layouts.plain"),
    Layout("SHELF roulette", "layouts.shelf_roulette"),
    Layout("SHELF quantiles", "layouts.shelf_quantiles"),
    Layout("question list", "layouts.question_list", has_answers=False),
)
