"""The list that asks where the tags are going."""

from collections.abc import Collection
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from curator.export.formats import FORMATS
from curator.export.interface import Format
from curator.export.table.format import ending_of
from curator.gui.theme import colour
from curator.project.project import Project

_NAME = Qt.ItemDataRole.UserRole
# What a file is named after, where the format's name would only repeat its ending.
_CONTENTS = {"tags-csv": "tags", "topics-csv": "topics", "xlsx": "tags"} | dict.fromkeys(
    ("marc", "mrk", "table"), "tagged"
)


class Destinations(QListWidget):
    """The formats under their destinations. One that is unavailable can be chosen, to see why."""

    chosen = Signal()

    def __init__(self, unavailable: Collection[str]) -> None:
        super().__init__()
        self.setAccessibleName("Where the tags are going")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._items: dict[str, QListWidgetItem] = {}
        bold = QFont()
        bold.setBold(True)
        for destination, formats in groupby(FORMATS.values(), lambda format: format.destination):
            heading = self._add(destination, 2.1)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(bold)
            heading.setForeground(self.palette().text())
            heading.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
            for format in formats:
                item = self._items[format.name] = self._add(f"    {format.title}", 1.55)
                item.setData(_NAME, format.name)
                if format.name in unavailable:
                    item.setText(f"{item.text()} (unavailable)")
                    item.setForeground(colour("muted", self.palette()))
        self.setFixedWidth(max(i.sizeHint().width() for i in map(self.item, range(self.count()))))
        self.currentRowChanged.connect(self.chosen)

    def name(self) -> str:
        return str(self.currentItem().data(_NAME))

    def choose(self, name: str) -> None:
        self.setCurrentItem(self._items[name])

    def _add(self, text: str, lines: float) -> QListWidgetItem:
        item = QListWidgetItem(text, self)
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(text) * 1.2 + 2 * metrics.height()
        item.setSizeHint(QSize(round(width), round(lines * metrics.height())))
        return item


def suggested_target(project: Project, format: Format) -> Path:
    """Beside the project. A spreadsheet keeps its ending, and a folder has none."""
    suffix = format.suffixes[0] if format.suffixes else ""
    if format.name == "table":
        kept = project.catalogue.spreadsheet_source()
        own = kept.path.suffix.lower() if kept and kept.path else ""
        suffix = own if own in format.suffixes else ending_of(project)
    content = _CONTENTS.get(format.name, format.name)
    return project.path.with_name(f"{project.path.stem}-{content}{suffix}")
