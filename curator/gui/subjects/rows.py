"""The subjects as rows, and their table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from PySide6.QtCore import QItemSelectionModel, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QFrame, QHeaderView, QStyleOptionViewItem

from curator.gui.figures import Figures, is_guess, share_right
from curator.gui.list_table import LEFT, PADDING, RIGHT, ROOT, Cells, Index, ListTable, Rows
from curator.gui.session import Session
from curator.gui.theme import colour
from curator.gui.widgets import isolated, tooltip
from curator.project.project import Project
from curator.project.subjects import ApprovedSubject
from curator.subjects import Subject
from curator.tagging.data import Proposal
from curator.tagging.estimate import Estimate

State = Literal["Approved", "Proposed", "Rejected"]

SUBJECT, RECORDS, NEW, TRUST, ORIGIN = range(5)
_Flag = QItemSelectionModel.SelectionFlag
_SORT_KEYS: dict[int, Callable[["Row"], Any]] = {
    SUBJECT: lambda row: row.subject.label.casefold(),
    RECORDS: lambda row: -(row.count or 0),
    NEW: lambda row: -row.new,
    TRUST: lambda row: 2 if row.precision is None else row.precision,
    ORIGIN: lambda row: row.origin,
}


@dataclass(frozen=True, eq=False)
class Row:
    subject: Subject
    state: State
    count: int | None = None
    """The records that have it, or would. None while they are being counted."""
    estimate: Estimate | None = None
    approved: ApprovedSubject | None = None
    proposal: Proposal | None = None
    new: int = 0
    """How many of its records do not have it in the catalogue."""

    @property
    def finds_records(self) -> bool:
        return self.approved is not None and self.approved.finds_records

    @property
    def can_reopen(self) -> bool:
        return self.approved.is_accepted if self.approved else self.state == "Rejected"

    @property
    def precision(self) -> float | None:
        return share_right(self.estimate) if self.estimate else None

    @property
    def origin(self) -> str:
        if self.approved is None:
            return "? Proposed" if self.proposal else "✕ Rejected"
        if ids := self.approved.topic_ids:
            return f"✓ Topic {ids[0]}" if len(ids) == 1 else f"✓ {len(ids)} topics"
        return "✓ Accepted" if self.approved.is_accepted else "✓ By hand"


def subject_rows(
    session: Session, figures: Figures | None, proposals: Iterable[Proposal]
) -> dict[str, Row]:
    """By key: the approved subjects, the proposals that are still undecided, and the rejected."""
    rows = {}
    for key, approved in session.approved.items():
        rows[key] = Row(approved.subject, "Approved", approved=approved)
        if figures and key in figures.counts:
            count, estimate = figures.counts[key], figures.estimates.get(key)
            rows[key] = replace(rows[key], count=count, estimate=estimate, new=figures.new[key])
    for key, standing in session.read(Project.standings).items():
        rows.setdefault(key, Row(standing.subject, "Rejected"))
    for each in proposals:
        rows.setdefault(
            each.subject.key, Row(each.subject, "Proposed", len(each.records), proposal=each)
        )
    return rows


class SubjectRows(Rows):
    headers = (
        ("Subject", "Controlled headings are bold. A proposal is in italics"),
        ("Records", "How many records have it, or would"),
        ("New", "How many of those do not have it in the catalogue yet"),
        ("Right", "The share of its new tags that are right. With ≈ it is the program’s own guess"),
        ("Status", "Your decision, and where the subject came from"),
    )

    numeric = (RECORDS, NEW, TRUST)

    def __init__(self) -> None:
        super().__init__()
        self.listed: list[Row] = []
        self.most = 1

    def show(self, rows: list[Row]) -> bool:
        """Returns whether they are other subjects, or in another order."""
        is_news = [row.subject for row in rows] != [row.subject for row in self.listed]
        self.most = max([1, *(row.count or 0 for row in rows)])
        if is_news:
            self.beginResetModel()
        self.listed = rows
        self.endResetModel() if is_news else self.repaint()
        return is_news

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.listed)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if index.isValid() and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            text = _text(self.listed[index.row()], index.column())
            return text if role == Qt.ItemDataRole.DisplayRole else tooltip(text)
        return None


def _text(row: Row, column: int) -> str:
    if column == RECORDS:
        return "" if row.state == "Rejected" else "…" if row.count is None else f"{row.count:,}"
    if column == NEW:
        return "" if row.count is None else f"{row.new:,}"
    if column == TRUST:
        if row.estimate is None or row.precision is None:
            return ""
        return f"{'≈ ' if is_guess(row.estimate) else ''}{row.precision:.0%}"
    return row.subject.label if column == SUBJECT else row.origin


class SubjectTable(ListTable):
    chosen = Signal()
    """The selection has changed, other than by `show_rows`."""

    line_heights = 1.7

    def __init__(self) -> None:
        self.rows = SubjectRows()
        super().__init__("Subjects", self.rows)
        self.setItemDelegate(_SubjectCells(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        header = self.horizontalHeader()
        header.setSectionResizeMode(SUBJECT, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        self.selectionModel().selectionChanged.connect(lambda: self.chosen.emit())
        self.fit_to_font()

    @property
    def selected(self) -> list[Row]:
        return [self.rows.listed[row] for part in self.selected_ranges() for row in part]

    def show_rows(self, rows: list[Row]) -> None:
        """The selection stays. If its subjects have gone, the one in their place is selected."""
        keys = [row.subject.key for row in self.selected]
        first = min((part.start for part in self.selected_ranges()), default=0)
        top = self.verticalScrollBar().value()
        if self.rows.show(self._in_order(rows)):
            self.updateGeometries()
            self.verticalScrollBar().setValue(top)
            with QSignalBlocker(self):
                if not self.select(keys) and rows:
                    self.selectRow(min(first, len(rows) - 1))
        self.fit_column(NEW, "New ", f"{self.rows.most:,}")
        self.setColumnHidden(NEW, not any(r.approved and r.new < (r.count or 0) for r in rows))
        self.setColumnHidden(TRUST, not any(row.estimate for row in rows))

    def select(self, keys: Sequence[str]) -> bool:
        """Returns whether any of these subjects is listed."""
        places = [place for place, row in enumerate(self.rows.listed) if row.subject.key in keys]
        if places:
            self.selectRow(places[0])
        for place in places[1:]:
            self.selectionModel().select(self.rows.index(place, 0), _Flag.Select | _Flag.Rows)
        return bool(places)

    def sort_by_next(self) -> None:
        column = self.horizontalHeader().sortIndicatorSection()
        shown = (each for each in range(column + 1, ORIGIN + 1) if not self.isColumnHidden(each))
        following = next(shown, -1)
        self.horizontalHeader().setSortIndicator(following, Qt.SortOrder.AscendingOrder)

    def fit_to_font(self) -> None:
        super().fit_to_font()
        self.fit_column(RECORDS, "Bar 000,000")
        self.fit_column(NEW, "New ", f"{self.rows.most:,}")
        self.fit_column(TRUST, "≈ 100%")
        self.fit_column(ORIGIN, "✓ Accepted", "✓ Topic 1000")

    def _in_order(self, rows: list[Row]) -> list[Row]:
        header = self.horizontalHeader()
        if (key := _SORT_KEYS.get(header.sortIndicatorSection())) is None:
            return rows
        is_reversed = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        return sorted(rows, key=key, reverse=is_reversed)


class _SubjectCells(Cells):
    def __init__(self, table: SubjectTable) -> None:
        super().__init__(table)
        self._rows = table.rows

    def paint_content(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, palette = self._rows.listed[index.row()], index.column(), option.palette
        area, font = option.rect.adjusted(PADDING, 0, -PADDING, 0), QFont(option.font)
        ink, is_approved = palette.text().color(), row.state == "Approved"
        if column == SUBJECT:
            font.setBold(row.state != "Rejected" and row.subject.heading is not None)
            font.setItalic(row.state == "Proposed")
        elif column == RECORDS and row.count:
            room = area.width() - option.fontMetrics.horizontalAdvance(f"{self._rows.most:,} ")
            width = max(2, room * row.count / self._rows.most)
            bar = QRectF(area.left(), area.center().y() - 2, width, 6)
            painter.fillRect(bar, colour("accent" if is_approved else "muted", palette, 0.6))
        elif column == ORIGIN:
            ink = colour("good" if is_approved else "muted", palette)
        painter.setFont(font)
        painter.setPen(ink)
        text = _text(row, column)
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, RIGHT if column in self._rows.numeric else LEFT, isolated(shown))
