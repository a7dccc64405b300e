"""Above a list: a search box, and filters of which one is chosen."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QLineEdit, QToolButton, QWidget


class FilterBar(QWidget):
    changed = Signal()
    left = Signal()
    """The user has finished with the search box."""

    def __init__(self, prompt: str, filters: Iterable[str]) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText=prompt)
        self.search.setAccessibleName(prompt)
        self.search.setMinimumWidth(130)
        self.search.textChanged.connect(self.changed)
        # Not before it is needed, since its icon is slow to load.
        self.search.textChanged.connect(lambda: self.search.setClearButtonEnabled(True))
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 7, 6, 7)
        self.row.setSpacing(2)
        self.row.addWidget(self.search, 1)
        self.row.addSpacing(8)
        self.buttons = {name: QToolButton(autoRaise=True) for name in filters}
        group = QButtonGroup(self)
        for name, choice in self.buttons.items():
            choice.setText(name)
            choice.setToolTip("F goes to the next filter")
            choice.setCheckable(True)
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            group.addButton(choice)
            self.row.addWidget(choice)
        group.buttons()[0].setChecked(True)
        group.buttonToggled.connect(lambda _, checked: self.changed.emit() if checked else None)

    @property
    def filter(self) -> str:
        return next(name for name, choice in self.buttons.items() if choice.isChecked())

    def choose(self, name: str, search: str = "") -> None:
        self.search.setText(search)
        self.buttons[name].setChecked(True)

    def step(self, by: int) -> None:
        """Choose the next filter that is on offer, or an earlier one."""
        names = [name for name, choice in self.buttons.items() if not choice.isHidden()]
        self.buttons[names[(names.index(self.filter) + by) % len(names)]].setChecked(True)

    def show_counts(self, counts: Mapping[str, int | None], optional: Iterable[str] = ()) -> None:
        """None is a count that is not known yet. An `optional` filter hides while it is empty."""
        for name, count in counts.items():
            self.buttons[name].setText(name if count is None else f"{name} ({count:,})")
        for name in optional:
            self.buttons[name].setVisible(bool(counts[name]) or name == self.filter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the search box leaves unused lead to the list."""
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            self.left.emit()
        else:
            super().keyPressEvent(event)
