"""The options of the chosen format."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from curator.export.interface import Format
from curator.export.options import ExportOptions
from curator.export.summary import Counts
from curator.gui.exporting.site_choices import SiteChoices
from curator.gui.preferences import preference, preferences


class Choices(QWidget):
    """Shows only the options that a format heeds, and remembers those that describe the library."""

    changed = Signal()

    def __init__(self, site: SiteChoices, *, offer_utf8: bool) -> None:
        super().__init__()
        self._heeded: set[str] = set()
        self._offer_utf8 = offer_utf8
        self.site = site
        self.all_records = QRadioButton()
        self.all_records.setChecked(True)
        self.changed_only = QRadioButton()
        self.provenance = QCheckBox("Say where each tag came from, in an &883 field")
        self.provenance.setChecked(preference("export/provenance", "yes") == "yes")
        self.organisation = QLineEdit(preference("export/organisation"))
        self.organisation.setPlaceholderText("optional")
        self.organisation.setToolTip("Your library’s MARC code or ISIL, for subfield $q")
        self.organisation.setMaximumWidth(9 * self.fontMetrics().height())
        self.organisation.setEnabled(self.provenance.isChecked())
        self.utf8 = QCheckBox("Convert the records to &UTF-8")
        self.base_uri = QLineEdit(preference("export/base_uri"))
        self.base_uri.setPlaceholderText("optional, such as https://example.org/topics/")
        code = _label("Organisation c&ode:", self.organisation)
        self._rows = {
            "changed_only": _row(self.all_records, self.changed_only),
            "provenance": _row(self.provenance, code, self.organisation),
            "utf8": _row(self.utf8),
            "base_uri": _row(_label("&Web address for your labels:", self.base_uri), self.base_uri),
            "fields": site,
        }
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for row in self._rows.values():
            column.addWidget(row)
        self.provenance.toggled.connect(self.organisation.setEnabled)
        for box in (self.provenance, self.utf8):
            box.toggled.connect(self.changed)
        for line in (self.organisation, self.base_uri):
            line.textChanged.connect(self.changed)
        site.changed.connect(self.changed)
        self.show_counts(None)

    def show_format(self, format: Format) -> None:
        self._heeded = {name for name in format.options if name != "utf8" or self._offer_utf8}
        for name, row in self._rows.items():
            row.setVisible(name in self._heeded)
        self.setVisible(bool(self._heeded))

    def show_counts(self, counts: Counts | None) -> None:
        every, changed = (
            (f" ({counts.records:,})", f" ({counts.altered:,})") if counts else ("", "")
        )
        self.all_records.setText(f"&All records{every}")
        self.changed_only.setText(f"Only the records that chan&ge{changed}")

    def options(self) -> ExportOptions:
        """Raises `CuratorError` if something typed cannot be used."""
        uses_code = "organisation" in self._heeded and self.provenance.isChecked()
        return ExportOptions(
            changed_only=self.changed_only.isChecked(),
            provenance=self.provenance.isChecked(),
            organisation=self.organisation.text().strip() if uses_code else "",
            utf8=self.utf8.isChecked(),
            base_uri=self.base_uri.text().strip() if "base_uri" in self._heeded else "",
            **(self.site.chosen() if "fields" in self._heeded else {}),
        )

    def remember(self) -> None:
        stored = preferences()
        stored.setValue("export/provenance", "yes" if self.provenance.isChecked() else "no")
        stored.setValue("export/organisation", self.organisation.text().strip())
        stored.setValue("export/base_uri", self.base_uri.text().strip())


def _label(text: str, field: QLineEdit) -> QLabel:
    label = QLabel(text)
    label.setBuddy(field)
    field.setAccessibleName(text.replace("&", "").rstrip(":"))
    return label


def _row(*widgets: QWidget) -> QWidget:
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(holder.fontMetrics().height())
    for widget in widgets:
        row.addWidget(widget, 10 if isinstance(widget, QLineEdit) else 0)
    row.addStretch(1)
    return holder
