"""The first topics and records as they were understood, and what did not match."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabWidget, QTreeWidget, QVBoxLayout, QWidget

from curator.gui.columns import ColumnChooser
from curator.gui.opening.preview import SHOWN, Preview
from curator.gui.widgets import fill_table, table

_WIDEST_COLUMN = 330


class PreviewTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.topics = table("The first topics", ["Topic", "Words"])
        self.records = table("The first records", ["Id", "Title", "Main topic"])
        self.unmatched = table("What did not match", ["Name or id", "Why it gets no tags"])
        self.columns = ColumnChooser()
        columns_page = QWidget()
        QVBoxLayout(columns_page).addWidget(self.columns)
        self.addTab(self.topics, "Topics")
        self.addTab(self.records, "Records")
        self.addTab(self.unmatched, "Not matched")
        self.addTab(columns_page, "Columns")

    def show_preview(self, preview: Preview) -> None:
        joined, records = preview.joined, preview.found.records
        unmatched: list[tuple[str, str]] = []
        if joined:
            document = "This document of the model has no record of its own"
            unmatched += [(name, document) for name in joined.lone_documents[:SHOWN]]
            record = "This record has no document of its own in the model"
            unmatched += [(name, record) for name in joined.lone_records[:SHOWN]]
            lone = len(joined.records) + preview.record_count - 2 * joined.matched
            self.setTabText(2, f"Not matched ({lone:,})")
        _fill(self.topics, preview.topics)
        _fill(self.records, preview.records)
        _fill(self.unmatched, unmatched)
        # Documents that stand in for records have their names for titles.
        self.records.setColumnHidden(1, all(name == title for name, title, _ in preview.records))
        self.columns.show_source(records.source if records else None)
        has_columns = records is not None and "columns" in records.source.details
        for index, is_filled in enumerate([True, preview.records, unmatched, has_columns]):
            self.setTabVisible(index, bool(is_filled))


def _fill(tree: QTreeWidget, rows: Sequence[Sequence[str]]) -> None:
    fill_table(tree, rows)
    for column in range(tree.columnCount() - 1):
        tree.resizeColumnToContents(column)
        tree.setColumnWidth(column, min(tree.columnWidth(column) + 16, _WIDEST_COLUMN))
