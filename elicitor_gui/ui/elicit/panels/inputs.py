"""Fields for the kinds of number that the ways of asking need."""

from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.study.methods.rate import exposure_unit, exposure_words
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, column
from elicitor_gui.ui.widgets.fields import ChanceField, NumberField


class AmountField(NumberField):
    """A size, such as an exposure, to which the question's limits do not apply."""

    def _parse(self, text: str) -> float:
        value = super()._parse(text)
        if not 1e-100 < value < 1e100:
            raise InputError("Give a number above 0." if value <= 0 else "That is too extreme to use.")
        return value


class ExposureField(AmountField):
    """Held in what the rate is per: 2000 typed for a rate “per 1000 bed-days” is 2."""

    per: float = 1

    def count_in(self, rate_unit: str) -> str:
        """Returns what is being asked for, to title the field."""
        self.per, _ = exposure_unit(rate_unit)
        return f"Over {exposure_words(None, rate_unit, 'how many')}"

    def _parse(self, text: str) -> float:
        return super()._parse(text) / self.per

    def _spell(self, value: float) -> str:
        return super()._spell(value * self.per)


class CountField(NumberField):
    def _parse(self, text: str) -> float:
        value = super()._parse(text)
        if not (0 <= value <= 1e9 and value.is_integer()):
            raise InputError("Give a whole number, from 0 to a billion.")
        return int(value)


class ShareField(ChanceField):
    """A proportion. A bare 0.5 is in the question's units: half of 1, but 0.5% of 100."""

    whole: float = 1

    def _parse(self, text: str) -> float:
        if self.whole == 1:
            return super()._parse(text)
        if not 0 <= (per_cent := parse_number(text, unit="%")) <= 100:
            raise InputError("Must be from 0% to 100%.")
        return float(f"{per_cent / 100:.15g}")


def titled(title: Label | str, control: QWidget) -> QWidget:
    label = title if isinstance(title, Label) else Label(title, "small", wrap=False)
    return boxed(column(label, control, STRETCH, spacing=2))
