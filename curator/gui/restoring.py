"""Choosing a backup, which is restored as a new file beside the project."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from curator.gui.dialog_parts import closing_buttons, fit
from curator.gui.job_bar import run_blocking
from curator.gui.widgets import button, fill_table, plain_label, table, title_label, when
from curator.project.backups import KEPT, Backup, backups_of, restore
from curator.strings import counted


class RestoreDialog(QDialog):
    restored = Signal(object)
    """The path of the new project."""

    def __init__(self, path: Path, trouble: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._path = path
        self._backups = backups_of(path)
        self.setWindowTitle("Restore a backup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit(self, 560, 360)
        self.list = table("Backups", ["Made", "Holds"], stretched=1)
        fill_table(self.list, [(when(backup.made), _holding(backup)) for backup in self._backups])
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self.restore_button = button("Restore", self._restore)
        self.restore_button.setEnabled(bool(self._backups))
        about = (
            f"The {KEPT} latest backups are kept on this computer. The one that you choose opens "
            "as a new project, and the present file stays as it is."
            if self._backups
            else "There is no backup of this project on this computer yet."
        )
        column = QVBoxLayout(self)
        column.addWidget(title_label(path.stem))
        column.addWidget(plain_label(about))
        if trouble:
            column.addWidget(plain_label(f"The latest backup failed. {trouble}"))
        column.addWidget(self.list)
        column.addWidget(closing_buttons(self, self.restore_button))

    def _restore(self) -> None:
        backup = self._backups[self.list.currentIndex().row()]
        run_blocking(self, "Restoring", lambda p: restore(backup, self._path, p), self._finish)

    def _finish(self, path: Path) -> None:
        self.accept()
        self.restored.emit(path)


def _holding(backup: Backup) -> str:
    decided = backup.decided()
    return "Unreadable" if decided is None else counted(decided, "decided topic")
