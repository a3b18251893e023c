"""The base of panels that ask for a method's entries in turn, each of which is typed or dragged."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from elicitor_gui.plots.scale import Scale, Tick
from elicitor_gui.study.methods.entries import Band, Entry, next_entry
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.inputs import EntryField, mark_caption, prompt_label, titled
from elicitor_gui.ui.elicit.panels.panel import Desk, Given, Panel
from elicitor_gui.ui.elicit.panels.value_line import ValueLine
from elicitor_gui.ui.widgets.basics import Label, boxed, row
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale


class _Marked(NamedTuple):
    parts: Sequence[str] = ()
    """For each marker; a fixed mark's is empty."""
    banded: bool = False


class EntryPanel(Panel[Given]):
    """A part is a place for one entry on the panel. By default it is named by the entry's field."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.prompt = prompt_label()
        self.entries: dict[str, Entry] = {}
        """Those in hand, by part, in the order asked. A drag leaves them as they were."""
        self.fields: dict[str, EntryField] = {}
        self.sliders: dict[str, MarkerScale] = {}
        self._titles: dict[str, Label] = {}
        self._boxes: dict[str, QWidget] = {}
        self._marked: dict[MarkerScale, _Marked] = {}
        self._value_lines: list[ValueLine] = []

    @property
    def wanted(self) -> str | None:
        """The part to ask for next."""
        entry = next_entry(self.entries.values(), self.response)
        return next((part for part, one in self.entries.items() if one is entry), None)

    @property
    def whose(self) -> object:
        """What the fields belong to. Typing that was refused is dropped when this changes."""
        return self.asked.slot, self.asked.method

    def in_hand(self) -> dict[str, Entry]:
        """Override to show only some of the entries at a time."""
        entries = self.response.entries(self.asked.question)
        return {entry.field: entry for entry in entries if entry.applies(self.response)}

    def value(self, part: str) -> Any:
        return self.response.value_of(self.entries[part].field) if part in self.entries else None

    def changed(self, part: str, value: Any) -> Given:
        """The response with one part given, or cleared by None. `InputError` shows beside the field."""
        return self.response.with_values({self.entries[part].field: value})

    def give(self, part: str, value: Any) -> None:
        self.desk.commit(self.changed(part, value))

    def entered(self, part: str) -> None:
        """Move on, after Return in a part's field."""
        if self.wanted:
            self.fields[self.wanted].setFocus()

    def ask(self, part: str) -> str:
        return f"{self.entries[part].prompt} {self.how(part)}"

    def how(self, part: str) -> str:
        """What to do with the mouse or the keys."""
        line = next((line for line, marked in self._marked.items() if part in marked.parts), None)
        if line is None or line.scale is None:
            return tr("Type it below.")
        banded = self._marked[line].banded
        if part not in self.sliders:
            return (
                tr("Click the blue part of the line, or type it.")
                if banded
                else tr("Click the line, or type it.")
            )
        if banded:
            return tr("Click the blue part of the lower line, or type it.")
        return tr("Click the lower line, or type it.")

    def conclude(self) -> str:
        """The prompt once every part is given."""
        if self.asked.prior is None:
            return tr("These answers do not fit together yet. The note on the right says what to move.")
        return tr("Read what your answer implies. If any of it feels wrong, change it here.")

    def reset(self) -> None:
        for line in self._marked:
            line.scale = None

    def arrange(self) -> None:
        """Show the fields of the entries in hand, and no others. It does not run during a drag."""
        for part, field in self.fields.items():
            self._boxes[part].setVisible(part in self.entries)
            if entry := self.entries.get(part):
                field.ask(entry, self.asked.question)
                self._titles[part].setText(entry.label)
                if part in self.sliders:
                    self.sliders[part].setAccessibleName(entry.label)

    def draw_picture(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        if not self.asked.dragging:
            self.entries = self.in_hand()
            self.arrange()
        self.draw_picture()
        for line in self._value_lines:
            line.label(self.asked)
        for part in self.entries:
            self.fields[part].show_value(self.value(part), self.whose)
        if not self.asked.dragging:
            wanted = self.wanted
            for part, field in self.fields.items():
                field.edit.setPlaceholderText(tr("Type here") if part == wanted else "")
            self.prompt.setText(self.ask(wanted) if wanted else self.conclude())
            # Keys must not reach a field that is out of sight.
            first = wanted or next(iter(self.entries), None)
            self.setFocusProxy(self.fields[first] if first else None)  # type: ignore[arg-type]

    def field(self, part: str) -> QWidget:
        """A part's field, under its entry's label."""
        self.fields[part] = EntryField(partial(self._typed, part))
        self._titles[part] = Label(role="small", wrap=False)
        self._boxes[part] = titled(self._titles[part], self.fields[part])
        return self._boxes[part]

    def line(self, name: str) -> MarkerScale:
        """A scale whose markers are the parts last given to `mark`."""
        return self._joined(MarkerScale(name))

    def value_line(self) -> MarkerScale:
        """The same, for the question's own values."""
        self._value_lines.append(ValueLine(tr("Scale of values"), self.zoom))
        return self._joined(self._value_lines[-1])

    def _joined(self, line: MarkerScale) -> MarkerScale:
        self._marked[line] = _Marked()
        line.moved.connect(lambda at, value: self.desk.preview(self.changed(self._part(line, at), value)))
        line.released.connect(lambda at, value: self.give(self._part(line, at), value))
        return line

    def slider(self, part: str) -> QWidget:
        """A row that holds a part's field, beside a scale of its own in `sliders`."""
        self.sliders[part], field = self.line(""), self.field(part)
        field.setFixedWidth(170)
        field.setContentsMargins(0, 14, 0, 0)
        return boxed(row(field, (self.sliders[part], 1), spacing=0))

    def forget_fields(self) -> None:
        for line in self.sliders.values():
            del self._marked[line]
        for held in (self.fields, self.sliders, self._titles, self._boxes):
            held.clear()

    def mark(
        self,
        line: MarkerScale,
        scale: Scale | None,
        parts: Sequence[str],
        band: Band | None = None,
        below: Sequence[Tick] = (),
        above: Sequence[Tick] = (),
    ) -> None:
        """Draw the parts in hand, between fixed marks. A click places the first that is missing."""
        values = {part: self.value(part) for part in parts if part in self.entries}
        named = [""] * len(below) + [*values]
        self._marked[line] = _Marked(named, band is not None)
        before, after = (
            [Marker(text, x, text, minor=True, fixed=True) for x, text in marks] for marks in (below, above)
        )
        markers = [
            Marker(
                self.entries[part].label, x, mark_caption(self.asked.question, scale, x, self.entries[part])
            )
            for part, x in values.items()
        ]
        missing = (named.index(part) for part in self.entries if part in values and values[part] is None)
        line.draw(scale, [*before, *markers, *after], next(missing, None), band=band)

    def _part(self, line: MarkerScale, at: int) -> str:
        return self._marked[line].parts[at]

    def _typed(self, part: str, value: float | None) -> None:
        entered = self.fields[part].edit.hasFocus()
        self.give(part, value)
        if entered and value is not None:
            self.entered(part)
