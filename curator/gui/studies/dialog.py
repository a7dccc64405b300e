"""The frame that the studies' dialogs share, and their tables."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QLabel,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from curator.errors import CuratorError
from curator.gui.job_bar import JobBar
from curator.gui.jobs import Job, run_job
from curator.gui.session import Session
from curator.gui.widgets import button, column_of, plain_label, row_of, title_label, tooltip
from curator.progress import Progress
from curator.project.schema import SUFFIX
from curator.studies.reports import ReportTable

T = TypeVar("T")

PROJECTS = f"Topic Curator projects (*{SUFFIX})"

_WIDEST_COLUMN = 320
_COLUMN_GAP = 18


class StudyDialog(QDialog):
    """A title and what the view is for, `body`, one job's progress, and a row of buttons.

    Its signals ask the window for something else, and are sent once the dialog has closed.
    """

    project_wanted = Signal(object)
    """The `Path` of a project to open."""
    topic_wanted = Signal(str)
    questions_wanted = Signal(object)
    """A `Questionnaire` to put to the user."""

    def __init__(self, session: Session, parent: QWidget, title: str, purpose: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.session = session
        self.body = QVBoxLayout()
        self.bar = JobBar()
        self.close_button = button("Close", self.reject)
        heading = (title_label(title), plain_label(purpose))
        self._page = column_of(*heading, margins=(20, 18, 20, 16), spacing=12)
        self._page.addLayout(self.body, 1)
        self.setLayout(self._page)
        self.finished.connect(self.bar.cancel)

    def set_buttons(self, *others: QPushButton, main: QPushButton | None = None) -> None:
        """Finish the layout. Call it last, so that the buttons come last in the tab order."""
        self._page.addWidget(self.bar)
        self._page.addLayout(row := row_of(*others))
        if main:
            row.addWidget(main)
            main.setDefault(True)
        row.addWidget(self.close_button)

    def run(
        self,
        activity: str,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object],
        on_error: Callable[[CuratorError], object] | None = None,
    ) -> Job:
        """Start a job in place of any that is running. Closing the dialog cancels it."""
        self.bar.cancel()
        return self.bar.watch(run_job(self, work, on_done, on_error), activity)


def caption(text: str, of: QWidget) -> QLabel:
    """A label whose '&' key moves the focus to the widget."""
    label = plain_label(text, wrap=False)
    label.setBuddy(of)
    return label


def show_report(table: QTreeWidget, report: ReportTable) -> None:
    """Fill a table, keeping its place. Each column's meaning is its header's tooltip."""
    place = table.currentIndex().row()
    height = table.fontMetrics().height() * 3 // 2
    table.clear()
    table.setHeaderLabels([name for name, _ in report.columns])
    for cells in report.rows:
        item = QTreeWidgetItem(table, list(cells))
        item.setSizeHint(0, QSize(table.fontMetrics().horizontalAdvance(cells[0]) + 8, height))
        for column, cell in enumerate(cells):
            item.setToolTip(column, tooltip(cell))
    for column, (_, meaning) in enumerate(report.columns):
        table.headerItem().setToolTip(column, meaning)
        wanted = max(table.sizeHintForColumn(column), table.header().sectionSizeHint(column))
        is_last = column == len(report.columns) - 1  # It stretches over what is left.
        table.setColumnWidth(column, 0 if is_last else min(_WIDEST_COLUMN, wanted + _COLUMN_GAP))
    if current := table.topLevelItem(place):
        table.setCurrentItem(current)
