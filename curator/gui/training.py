"""The dialog that turns a file of records into a project, by training a topic model."""

from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QGroupBox,
    QHBoxLayout,
    QHeaderView,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from curator.advice.advice import Sources
from curator.errors import CuratorError, FileError
from curator.gui.choosers import choose_target
from curator.gui.columns import ColumnChooser
from curator.gui.dialog_parts import ENCODINGS, closing_buttons, fit
from curator.gui.job_bar import JobBar
from curator.gui.jobs import Job, run_job
from curator.gui.messages import show_error
from curator.gui.training_options import TrainingOptions
from curator.gui.widgets import button, plain_label, table, title_label, tooltip
from curator.progress import Progress
from curator.project.create import train_project
from curator.project.paths import default_folder, free_path, refuse_existing
from curator.records.read import read_records
from curator.records.record import Columns, Record, RecordSource
from curator.text.encoder import download_encoder

_SHOWN = 50


@dataclass(frozen=True)
class _Preview:
    source: RecordSource
    records: list[Record]
    warnings: list[str]


class TrainingDialog(QDialog):
    """Shows how the records were understood, and trains. Closing it cancels the training."""

    created = Signal(object)
    """The new project's `Path`, sent once the dialog has closed."""
    remarked = Signal(str)
    """What was found and any warnings, sent after `created`."""

    def __init__(self, records_path: Path, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Find topics in records")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._path = records_path
        self._reading: Job | None = None
        self.target = free_path(default_folder(), records_path.stem or "Records")

        self.summary = plain_label("Reading the first records…")
        self.encoding = QComboBox()
        self.encoding.setAccessibleName("Text encoding")
        self.encoding.setToolTip("Choose an encoding if accented letters look wrong below.")
        for name, encoding in ENCODINGS.items():
            self.encoding.addItem(name, encoding)
        self.encoding.hide()
        self.preview = table("The first records", ["Id", "Title", "Text"])
        self.preview.setColumnWidth(0, 7 * self.fontMetrics().height())
        self.preview.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.chooser = ColumnChooser()
        self._columns_box = _box("Columns", self.chooser)
        self._columns_box.hide()
        self.options = TrainingOptions()
        self._where = plain_label()
        self._where.setMinimumWidth(1)
        self.change_button = button("Ch&ange…", self._choose_target)
        self.change_button.setAccessibleName("Change where the project is saved")
        self.bar = JobBar()
        self.bar.cancel_button.setText("Stop")
        self.train_button = button("&Find topics", self._train)
        self._form = QWidget()
        self._lay_out()

        self.chooser.changed.connect(self._read)
        self.encoding.activated.connect(self._read)
        self.finished.connect(self._stop)
        self.set_target(self.target)
        self._read()

    def set_target(self, path: Path) -> None:
        self.target = path
        self._where.setText(f"Save the project as “{path.name}” in “{path.parent.name}”.")
        self._where.setToolTip(tooltip(str(path)))

    def _lay_out(self) -> None:
        form = QVBoxLayout(self._form)
        form.setContentsMargins(0, 0, 0, 0)
        form.setSpacing(10)
        form.addLayout(_row(self.summary, self.encoding))
        right = QVBoxLayout()
        right.addWidget(self.preview, 1)
        right.addWidget(_box("Topics", self.options))
        choices = QHBoxLayout()
        choices.addWidget(self._columns_box, 2)
        choices.addLayout(right, 3)
        form.addLayout(choices, 1)
        form.addLayout(_row(self._where, self.change_button))
        page = QVBoxLayout(self)
        page.setContentsMargins(18, 16, 18, 14)
        page.setSpacing(10)
        page.addWidget(title_label(f"Find the topics in {self._path.name}"))
        for widget in (self._form, self.bar, closing_buttons(self, self.train_button)):
            page.addWidget(widget)
        fit(self, 1040, 620)

    def _read(self) -> None:
        if self._reading:
            self._reading.cancel()
        self.train_button.setEnabled(False)
        work = partial(_first_records, self._path, self.chooser.columns(), self._encoding())
        self._reading = run_job(self, work, self._show, self._show_failure)

    def _encoding(self) -> str | None:
        return ENCODINGS[self.encoding.currentText()]

    def _show(self, preview: _Preview) -> None:
        source, records = preview.source, preview.records
        self.chooser.show_source(source)
        self._columns_box.setHidden(self.chooser.isHidden())
        self.encoding.setVisible(bool(source.details.get("encoding")) or source.kind == "text")
        self.preview.clear()
        self.preview.addTopLevelItems([_item(record) for record in records])
        lines = [f"Read as {source.format}. {_advice(records)}", *preview.warnings[:2]]
        self.summary.setText("\n".join(lines))
        self.train_button.setEnabled(True)
        if self.focusWidget() in (None, self.preview):
            self.train_button.setFocus()

    def _show_failure(self, error: CuratorError) -> None:
        self.preview.clear()
        self.encoding.show()
        cause = error.cause if isinstance(error, FileError) else error
        self.summary.setText(f"The records cannot be read: {cause}")

    def _choose_target(self) -> None:
        kinds = "Topic Curator projects (*.curator)"
        if path := choose_target(self, "Save the project as", self.target, kinds):
            try:
                refuse_existing(path)
            except FileError as error:
                show_error(self, error)
            else:
                self.set_target(path)

    def _train(self) -> None:
        path, target, settings = self._path, self.target, self.options.settings()
        columns, encoding = self.chooser.columns(), self._encoding()
        sources = Sources(encoder=self.options.language_model.isChecked())

        def work(progress: Progress) -> str:
            if sources.encoder:
                download_encoder(progress)
            records = read_records(path, progress, columns=columns, encoding=encoding)
            trained = train_project(target, records, settings, progress, sources=sources)
            return " ".join([str(trained), *progress.warnings])

        job = self.bar.watch(run_job(self, work, self._finish), "Starting…")
        job.ended.connect(lambda: self._set_busy(False))
        self._set_busy(True)

    def _set_busy(self, busy: bool) -> None:
        self._form.setDisabled(busy)
        self.train_button.setDisabled(busy)
        # Left alone, the focus would pass to Stop, for a second Enter to press.
        (self if busy else self.train_button).setFocus()

    def _finish(self, summary: str) -> None:
        self.accept()
        self.created.emit(self.target)
        self.remarked.emit(summary)

    def _stop(self) -> None:
        for job in filter(None, (self._reading, self.bar.job)):
            job.cancel()


def _first_records(
    path: Path, columns: Columns, encoding: str | None, progress: Progress
) -> _Preview:
    found = read_records(path, progress, columns=columns, encoding=encoding, quick=True)
    return _Preview(found.source, list(islice(found.records, _SHOWN)), progress.warnings)


def _advice(records: list[Record]) -> str:
    """What will be trained on, or what to do if that is little."""
    if 2 * sum(bool(record.text) for record in records) >= len(records):
        return "Topics are found in each record’s title and text. These are the first records."
    if not any(record.title for record in records):
        return "Many of the first records have no title and no text."
    return "Many of the first records have only a title, so topics are found mostly in titles."


def _item(record: Record) -> QTreeWidgetItem:
    cells = [record.id, record.title[:400], record.text[:600].replace("\n", " ")]
    item = QTreeWidgetItem(cells)
    for column, cell in enumerate(cells):
        item.setToolTip(column, tooltip(cell))
    return item


def _box(title: str, content: QWidget) -> QGroupBox:
    box = QGroupBox(title)
    QVBoxLayout(box).addWidget(content)
    return box


def _row(wide: QWidget, narrow: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(wide, 1)
    row.addWidget(narrow)
    return row
