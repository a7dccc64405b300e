"""Choosing which columns of a table hold each record's id, title, text and subjects."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QTreeWidget,
    QWidget,
)

from curator.gui.widgets import fill_table, table
from curator.records.record import Columns, RecordSource


class ColumnChooser(QWidget):
    """Shows the columns that a reader used. It is hidden for MARC and other files without any.

    On `changed`, read the records again with `columns()` and pass their source to `show_source`.
    """

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._chosen = Columns()
        self.sheet = _combo("Sheet")
        self.id = _combo("Id column")
        self.title = _combo("Title column")
        self.text = table("Text columns", ["Column", "For example"], stretched=1)
        self.subjects = table("Subject columns", ["Column", "For example"], stretched=1)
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


def _list(
    tree: QTreeWidget, names: Sequence[str], examples: Sequence[str], ticked: Sequence[str]
) -> None:
    with QSignalBlocker(tree):
        for item in fill_table(tree, list(zip(names, examples, strict=True))):
            is_ticked = item.text(0) in ticked
            item.setCheckState(0, Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)


def _ticked(tree: QTreeWidget) -> tuple[str, ...]:
    items = (tree.topLevelItem(row) for row in range(tree.topLevelItemCount()))
    return tuple(i.text(0) for i in items if i and i.checkState(0) == Qt.CheckState.Checked)
