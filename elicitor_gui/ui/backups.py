"""Choosing a backup to restore."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from elicitor_gui.store.backups import Backups
from elicitor_gui.study.record import local_time
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row
from elicitor_gui.ui.widgets.table import TableWidget


def choose_backup(parent: QWidget, project: Path) -> Path | None:
    backups = Backups(project).listed()
    dialog = QDialog(parent)
    dialog.setWindowTitle("Restore a backup")
    table = TableWidget("Backups", ["As of", "Last edit", "Edits"], text_columns=2)
    table.show_rows([(local_time(one.time), one.last_edit, str(one.edits)) for one in backups])
    table.setSelectionMode(TableWidget.SelectionMode.SingleSelection)
    table.widen(0, 150)
    table.widen(2, 70)
    table.selectRow(0)
    table.activated.connect(dialog.accept)
    advice = f"The backup is restored as a new file. {project.name} is left as it is."
    restore = button("Restore…", dialog.accept, "primary")
    restore.setEnabled(bool(backups))
    buttons = row(STRETCH, button("Cancel", dialog.reject), restore)
    dialog.setLayout(
        column(Label(advice if backups else "There are no backups yet."), table, buttons, margin=16)
    )
    dialog.resize(680, 400)
    chosen = backups[max(table.currentRow(), 0)].path if dialog.exec() and backups else None
    dialog.deleteLater()
    return chosen
