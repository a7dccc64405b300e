"""The options of the chosen format."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLineEdit,
    QListView,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from curator.export.interface import Format
from curator.export.options import ExportOptions
from curator.export.site.fields import USUAL, offers
from curator.export.site.pages import DEFAULT_TITLE
from curator.export.summary import Counts
from curator.gui.preferences import preference, preferences
from curator.records.record import RecordSource

_NAME = Qt.ItemDataRole.UserRole
_CHANGED_ONLY = "Write only the records that chan&ge"
_ROWS_OF_FIELDS = 3


class Choices(QWidget):
    """Shows only the options that a format heeds, and remembers those that describe the library.

    Each control has the name of its field of `ExportOptions`.
    """

    changed = Signal()

    def __init__(
        self, source: RecordSource | None, last_site: Mapping[str, Any], *, offer_utf8: bool
    ) -> None:
        super().__init__()
        self._heeded: set[str] = set()
        self._offer_utf8 = offer_utf8
        self.changed_only = QCheckBox(_CHANGED_ONLY)
        self.provenance = QCheckBox("Say where each tag came from, in an &883 field")
        self.provenance.setChecked(preference("export/provenance", "yes") == "yes")
        self.utf8 = QCheckBox("Convert the records to &UTF-8")
        self.organisation = QLineEdit(preference("export/organisation"))
        self.organisation.setPlaceholderText("optional: your MARC code or ISIL, for the 883")
        self.organisation.setEnabled(self.provenance.isChecked())
        self.base_uri = QLineEdit(preference("export/base_uri"))
        self.base_uri.setPlaceholderText("optional, such as https://example.org/topics/")
        self.title = QLineEdit(last_site.get("title", ""), placeholderText=DEFAULT_TITLE)
        self.record_url = QLineEdit(last_site.get("record_url", ""))
        self.record_url.setPlaceholderText("optional, such as https://example.org/record/{id}")
        self.record_url.setToolTip("The address of one record, with {id} in place of its id")
        self.fields = _field_list(source, last_site.get("fields", USUAL))
        self._rows: dict[str, tuple[str, QWidget]] = {
            "changed_only": ("", self.changed_only),
            "utf8": ("", self.utf8),
            "provenance": ("", self.provenance),
            "organisation": ("Organisation c&ode:", self.organisation),
            "base_uri": ("&Web address for your labels:", self.base_uri),
            "title": ("&Title:", self.title),
            "record_url": ("&Link to the catalogue:", self.record_url),
            "fields": ("Fields to pu&blish:", self.fields),
        }
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for prompt, control in self._rows.values():
            if prompt:
                control.setAccessibleName(prompt.replace("&", "").rstrip(":"))
                self._form.addRow(prompt, control)
            else:
                self._form.addRow(control)
        self.provenance.toggled.connect(self.organisation.setEnabled)
        for box in (self.provenance, self.utf8):
            box.toggled.connect(self.changed)
        for line in (self.organisation, self.base_uri, self.record_url):
            line.textChanged.connect(self.changed)
        self.fields.itemChanged.connect(self.changed)

    def show_format(self, format: Format) -> None:
        self._heeded = {name for name in format.options if name != "utf8" or self._offer_utf8}
        for name, (_, control) in self._rows.items():
            self._form.setRowVisible(control, name in self._heeded)
        self.setVisible(bool(self._heeded))

    def show_counts(self, counts: Counts) -> None:
        self.changed_only.setText(f"{_CHANGED_ONLY} ({counts.altered:,} of {counts.records:,})")

    def chosen(self) -> dict[str, Any]:
        """The values of the options that the format heeds."""
        items = map(self.fields.item, range(self.fields.count()))
        ticked = (item for item in items if item.checkState() == Qt.CheckState.Checked)
        values = {
            "changed_only": self.changed_only.isChecked(),
            "utf8": self.utf8.isChecked(),
            "provenance": self.provenance.isChecked(),
            "organisation": self.organisation.text().strip() if self.provenance.isChecked() else "",
            "base_uri": self.base_uri.text().strip(),
            "title": self.title.text().strip(),
            "record_url": self.record_url.text().strip(),
            "fields": tuple(item.data(_NAME) for item in ticked),
        }
        return {name: values[name] for name in self._heeded}

    def options(self) -> ExportOptions:
        """Raises `CuratorError` if something typed cannot be used."""
        return ExportOptions(**self.chosen())

    def remember(self) -> None:
        stored = preferences()
        stored.setValue("export/provenance", "yes" if self.provenance.isChecked() else "no")
        stored.setValue("export/organisation", self.organisation.text().strip())
        stored.setValue("export/base_uri", self.base_uri.text().strip())


def _field_list(source: RecordSource | None, ticked: tuple[str, ...]) -> QListWidget:
    fields = QListWidget()
    fields.setFlow(QListView.Flow.LeftToRight)
    fields.setWrapping(True)
    fields.setResizeMode(QListView.ResizeMode.Adjust)
    fields.setSpacing(2)
    fields.setFixedHeight(round(1.45 * _ROWS_OF_FIELDS * fields.fontMetrics().height()))
    for name, label in offers(source) if source else ():
        item = QListWidgetItem(label, fields)
        item.setData(_NAME, name)
        item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
    return fields
