"""Putting the theme on the application."""

from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from string import Template, ascii_lowercase

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from elicitor_gui.plots.theme import DARK, LIGHT, set_theme

RESOURCES = Path(str(files("elicitor_gui.resources")))
APPEARANCES = {"system": "Follow the System", "light": "Light", "dark": "Dark"}
_USUAL_ALPHABET, _WIDEST_ALPHABET = 174, 184


def application_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "elicitor.svg"))


def apply_style(appearance: str) -> None:
    """Widgets that paint themselves keep the old colours, so the window rebuilds its views afterwards."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if appearance == "dark" or (appearance != "light" and system_is_dark) else LIGHT
    set_theme(colours)
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    for colour, roles in (
        (colours.text, (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)),
        (colours.surface, (role.Base, role.ToolTipBase)),
        (colours.window, (role.AlternateBase,)),
        (colours.soft, (role.Highlight,)),
        (colours.accent, (role.Link, role.Accent)),
        (colours.faint, (role.PlaceholderText,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(colours.faint))
    font = QFont(application.font())
    font.setPixelSize(13)
    # The views are laid out for a typeface of ordinary width. A wide one, such as DejaVu Sans, is narrowed.
    if (width := QFontMetricsF(font).horizontalAdvance(ascii_lowercase)) > _WIDEST_ALPHABET:
        font.setStretch(round(100 * _USUAL_ALPHABET / width))
    application.setPalette(palette)
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(colours), icons=(RESOURCES / "icons").as_posix()))
    # Last, since a change of style brings back the system's own fonts for menus and tables.
    application.setFont(font)
