"""The last page of an export: what was written, and how to load it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QScrollArea, QVBoxLayout, QWidget

from curator.export.summary import ExportReport
from curator.gui.widgets import plain_label, title_label


class Finished(QScrollArea):
    def __init__(self, report: ExportReport) -> None:
        super().__init__()
        self.setAccessibleName("What was exported, and what to do next")
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        content = QWidget()
        gap = self.fontMetrics().height()
        column = QVBoxLayout(content)
        column.setContentsMargins(gap, 0, gap, gap)
        column.setSpacing(gap // 2)
        names = " and ".join(file.name for file in report.files)
        column.addWidget(title_label(f"Saved {names}", 1.5))
        column.addWidget(_selectable(f"In {report.files[0].parent}", muted=True))
        column.addWidget(_selectable(str(report.done)))
        if report.done.notes:
            column.addSpacing(gap)
            column.addWidget(title_label("Please note"))
            for note in report.done.notes:
                column.addWidget(_selectable(note))
        column.addSpacing(gap)
        column.addWidget(title_label("What to do next"))
        steps = QGridLayout()
        steps.setColumnStretch(1, 1)
        for row, step in enumerate(report.steps):
            steps.addWidget(plain_label(f"{row + 1}."), row, 0, Qt.AlignmentFlag.AlignTop)
            steps.addWidget(_selectable(step), row, 1)
        column.addLayout(steps)
        column.addStretch()
        self.setWidget(content)


def _selectable(text: str, *, muted: bool = False) -> QLabel:
    label = plain_label(text, muted=muted)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label
