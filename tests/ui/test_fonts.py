from PySide6.QtGui import QFont
from PySide6.QtWidgets import QMenu, QStyleOptionComboBox, QTableView

from elicitor_gui.ui.style import apply_style
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.table import TableWidget
from tests.ui.user_actions import settle


def test_menus_and_tables_have_the_font_of_the_rest(qapp, monkeypatch):
    restyle = qapp.setStyleSheet

    def as_on_windows(sheet):
        restyle(sheet)
        for name in ("QMenu", "QAbstractItemView"):
            qapp.setFont(QFont("Segoe UI", 8), name)

    monkeypatch.setattr(qapp, "setStyleSheet", as_on_windows)
    apply_style("light")
    assert [kind().font().pixelSize() for kind in (QMenu, QTableView)] == [13, 13]


def test_a_long_heading_takes_room_from_short_ones(qtbot):
    qtbot.addWidget(table := TableWidget("Check", ["Probabilité en dessous", "Dit", "Lu"]))
    table.show()
    for width in (260, 900):
        table.resize(width, 100)
        settle()
        widths = [table.columnWidth(at) for at in range(3)]
        assert all(widths[at] >= table.horizontalHeader().sectionSizeHint(at) for at in range(3))
        assert sum(widths) == table.viewport().width()
    assert max(widths) - min(widths) <= 1


def test_a_choice_shows_that_its_text_is_cut_and_only_then(qtbot):
    qtbot.addWidget(choice := Choice("Spread", {1: "Spread between patients"}, print))
    shown, whole = [], choice.sizeHint().width()
    for width in (whole, whole - 40):
        choice.resize(width, 30)
        choice.initStyleOption(option := QStyleOptionComboBox())
        shown.append(option.currentText)
    assert shown[0] == "Spread between patients" and shown[1].startswith("Spread") and shown[1].endswith("…")
