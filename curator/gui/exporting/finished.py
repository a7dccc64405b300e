"""The last page of an export: what was written, and how to load it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QLabel, QScrollArea, QWidget

from curator.export.summary import ExportReport
from curator.gui.widgets import column_of, plain_label, title_label


def finished_page(report: ExportReport) -> QScrollArea:
    page, content, steps = QScrollArea(), QWidget(), QFormLayout()
    steps.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for number, step in enumerate(report.steps, 1):
        steps.addRow(f"{number}.", _selectable(step))
    gap = page.fontMetrics().height()
    column = column_of(
        title_label(f"Saved {' and '.join(file.name for file in report.files)}", 1.5),
        _selectable(f"In {report.files[0].parent}", muted=True),
        _selectable(str(report.done)),
        *(_selectable(f"Note: {note}") for note in report.done.notes),
        title_label("What to do next"),
        steps,
        margins=(gap, 0, gap, gap),
        spacing=gap,
    )
    column.addStretch()
    content.setLayout(column)
    page.setAccessibleName("What was exported, and what to do next")
    page.setWidgetResizable(True)
    page.setFrameShape(QFrame.Shape.NoFrame)
    page.setWidget(content)
    return page


def _selectable(text: str, *, muted: bool = False) -> QLabel:
    label = plain_label(text, muted=muted)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label
