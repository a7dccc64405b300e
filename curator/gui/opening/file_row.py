"""The choice of one file for one role: among those found, none, or any other."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from curator.gui.choosers import choose_file, choose_folder
from curator.gui.widgets import plain_label, row_of, tooltip

_OTHER_FILE, _OTHER_FOLDER = "file", "folder"


class FileRow(QWidget):
    """A list of files, and beside it what the chosen one was read as."""

    chosen = Signal(object)
    """A `Path`, or None."""

    def __init__(self, name: str, *, none: str = "", folders: bool = False) -> None:
        """`none` is the text of the choice of no file. Without it, a file is required."""
        super().__init__()
        self._name, self._none, self._folders = name, none, folders
        self._current = 0
        self.files = QComboBox()
        self.files.setAccessibleName(name)
        self.files.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.files.setMinimumContentsLength(30)
        self.files.activated.connect(self._on_activated)
        self.reading = plain_label()
        self.setFocusProxy(self.files)
        self.setLayout(row := row_of(self.files, self.reading, stretched=self.reading))
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)

    def show_files(self, current: Path | None, others: Sequence[Path], reading: str) -> None:
        paths = list(dict.fromkeys([*filter(None, [current]), *others]))
        is_ambiguous = len({path.name for path in paths}) < len(paths)
        self.files.clear()
        for place, path in enumerate(paths):
            self.files.addItem(
                f"{path.parent.name}/{path.name}" if is_ambiguous else path.name, path
            )
            self.files.setItemData(place, tooltip(str(path)), Qt.ItemDataRole.ToolTipRole)
        if self._none:
            self.files.addItem(self._none, None)
        self.files.insertSeparator(self.files.count())
        self.files.addItem("Choose a file…", _OTHER_FILE)
        if self._folders:
            self.files.addItem("Choose a folder…", _OTHER_FOLDER)
        self._current = 0 if current else len(paths)
        self.files.setCurrentIndex(self._current)
        self.files.setToolTip(tooltip(str(current or "")))
        self.files.setAccessibleDescription(reading)
        self.reading.setText(reading)

    def _on_activated(self, index: int) -> None:
        choice = self.files.itemData(index)
        if choice in (_OTHER_FILE, _OTHER_FOLDER):
            self.files.setCurrentIndex(self._current)
            choose = choose_file if choice == _OTHER_FILE else choose_folder
            if path := choose(self, f"Choose the {self._name.lower()}"):
                self.chosen.emit(path)
        else:
            self._current = index
            self.chosen.emit(choice)
