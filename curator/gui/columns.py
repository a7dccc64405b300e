"""Choosing which columns of a table hold each record's id, title, text and subjects."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from curator.gui.widgets import table, tooltip
from curator.records.record import Columns, RecordSource


class ColumnChooser(QWidget):
    """Shows the columns that a reader used. It is hidden for MARC and other files without any.

    On `changed`, read the records again with `columns()` and pass their source to `show_source`.
    """

    changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._chosen = Columns()
        self.sheet = _combo("Sheet")
        self.id = _combo("Id column")
        self.title = _combo("Title column")
        self.text = _checklist("Text columns")
        self.subjects = _checklist("Subject columns")
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.addRow("S&heet:", self.sheet)
        self._form.addRow("&Id:", self.id)
        self._form.addRow("Tit&le:", self.title)
        self._form.addRow("Te&xt:", self.text)
        self._form.addRow("Su&bjects:", self.subjects)
        # Another sheet has other columns, so choosing one forgets the other choices.
        self.sheet.activated.connect(lambda: self._choose(Columns(sheet=self.sheet.currentData())))
        self.id.activated.connect(lambda: self._amend(id=self.id.currentData()))
        self.title.activated.connect(lambda: self._amend(title=self.title.currentData()))
        self.text.itemChanged.connect(lambda: self._amend(text=_ticked(self.text)))
        self.subjects.itemChanged.connect(lambda: self._amend(subjects=_ticked(self.subjects)))
        self.hide()

    def columns(self) -> Columns:
        """What the user has chosen. Whatever they left alone is still to be guessed."""
        return self._chosen

    def reset(self) -> None:
        """Forget the user's choices, as for another file."""
        self._chosen = Columns()

    def show_source(self, source: RecordSource | None) -> None:
        details = source.details if source else {}
        self.setVisible("columns" in details)
        if "columns" not in details:
            return
        names, sheets = details["columns"], details.get("sheets", ())
        _fill(self.sheet, "", sheets, details.get("sheet"))
        self._form.setRowVisible(self.sheet, len(sheets) > 1)
        _fill(self.id, "None: number the records", names, details["id_column"])
        _fill(self.title, "None", names, details["title_column"])
        _list(self.text, names, details["examples"], details["text_columns"])
        _list(self.subjects, names, details["examples"], details["subject_columns"])

    def _amend(self, **choice: Any) -> None:
        self._choose(replace(self._chosen, **choice))

    def _choose(self, columns: Columns) -> None:
        if columns != self._chosen:
            self._chosen = columns
            self.changed.emit()


def _combo(name: str) -> QComboBox:
    combo = QComboBox()
    combo.setAccessibleName(name)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(16)
    return combo


def _fill(combo: QComboBox, none: str, names: Sequence[str], current: str | None) -> None:
    combo.clear()
    if none:
        combo.addItem(none, "")
    for name in names:
        combo.addItem(name, name)
    combo.setCurrentIndex(combo.findData(current or ""))


def _checklist(name: str) -> QTreeWidget:
    tree = table(name, ["Column", "For example"])
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
    return tree


def _list(
    tree: QTreeWidget, names: Sequence[str], examples: Sequence[str], ticked: Sequence[str]
) -> None:
    tree.blockSignals(True)
    # The same rows are kept, so that the one in focus and the scroll position stay.
    if names != [item.text(0) for item in _items(tree)]:
        tree.clear()
        tree.addTopLevelItems([QTreeWidgetItem([name]) for name in names])
    for item, name, example in zip(_items(tree), names, examples, strict=True):
        item.setCheckState(0, Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
        item.setText(1, example)
        item.setToolTip(1, tooltip(example))
    tree.blockSignals(False)


def _items(tree: QTreeWidget) -> list[QTreeWidgetItem]:
    rows = range(tree.topLevelItemCount())
    return [item for row in rows if (item := tree.topLevelItem(row)) is not None]


def _ticked(tree: QTreeWidget) -> tuple[str, ...]:
    checked = Qt.CheckState.Checked
    return tuple(item.text(0) for item in _items(tree) if item.checkState(0) == checked)
