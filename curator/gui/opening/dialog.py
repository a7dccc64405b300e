"""The dialog between a drop and a project: what was understood, with ways to put it right."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from curator.errors import CuratorError, FileError
from curator.gui.choosers import choose_target
from curator.gui.dialog_parts import ENCODINGS, closing_buttons, fit
from curator.gui.job_bar import JobBar, run_blocking
from curator.gui.jobs import Job, run_job
from curator.gui.messages import show_error, show_warnings
from curator.gui.opening.file_row import FileRow
from curator.gui.opening.preview import Preview, describe, look, save
from curator.gui.opening.tabs import PreviewTabs
from curator.gui.strips import Strip
from curator.gui.widgets import button, column_of, plain_label, row_of, title_label
from curator.importing.discovery import Role
from curator.importing.options import Ambiguity
from curator.project.schema import SUFFIX

_NOTES_SHOWN = 3
_MATCHES = {"What the records’ words confirm": None, "Id or file name": "id", "Row order": "order"}


class OpeningDialog(QDialog):
    """Every change reads the files again, as a job."""

    saved = Signal(Path)

    def __init__(self, parent: QWidget, preview: Preview, target: Path) -> None:
        """`target` is the project that is added to, or where to suggest saving a new one."""
        super().__init__(parent)
        self.preview, self._choices, self._target = preview, preview.choices, target
        self._is_new = is_new = preview.choices.project is None
        self._job: Job | None = None
        self.setWindowTitle("Open a topic model" if is_new else "Add to this project")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        fit(self, 920, 640)
        self.bar = JobBar()
        self.bar.cancel_button.hide()
        self.encoding = _combo("Text encoding", ENCODINGS, partial(self._on_answer, "encoding"))
        self.encoding.setToolTip("Change this if accented letters look wrong.")
        self.go = button("Start reviewing" if is_new else "Add", self.accept)
        foot = row_of(self.encoding, self.bar, closing_buttons(self, self.go), stretched=self.bar)
        self._lay_out(foot)
        self.go.setFocus()
        self._show(preview)

    def accept(self) -> None:
        if not self.go.isEnabled() or (self._job and self._job.running):
            return
        target = self._target
        if self._is_new:
            typed = target.parent / Path(self.target.text().strip() or target.name).expanduser()
            target = typed if typed.suffix == SUFFIX else Path(f"{typed}{SUFFIX}")
        work = partial(save, self.preview, target)
        self._job = run_blocking(self, "Saving…", work, lambda _: self._on_saved(target))

    def reject(self) -> None:
        if self._job:
            self._job.cancel()
        super().reject()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if urls and all(url.isLocalFile() for url in urls):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = [Path(url.toLocalFile()) for url in event.mimeData().urls()]
        files = {role: path for role, path in self._choices.files.items() if path}
        self._change(paths=[*dropped, *self._choices.paths], files=files)

    def _make_form(self) -> QFormLayout:
        """The choice of each file, and of how documents and records are matched."""
        kept = "" if self._is_new else "Keep what the project has"
        self.rows: dict[Role, FileRow] = {
            "model": FileRow("Topics"),
            "doc_topics": FileRow("Doc-topics", none=kept or "None"),
            "records": FileRow("Records", none=kept or "None", folders=True),
        }
        for role, row in self.rows.items():
            row.chosen.connect(partial(self._on_file, role))
        self.match_by = _combo("Match by", _MATCHES, lambda how: self._change(match_by=how))
        self.summary, self.matched = plain_label(), plain_label()
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setVerticalSpacing(8)
        form.addRow("&Topics:", self.rows["model"])
        form.addRow("&Doc-topics:", self.rows["doc_topics"])
        form.addRow("&Records:", self.rows["records"])
        form.addRow("", self.summary)
        form.addRow("&Match by:", self.match_by)
        form.addRow("", self.matched)
        form.setRowVisible(self.rows["model"], self._is_new)
        self.match_by.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.match_by.setMinimumWidth(self.rows["records"].files.sizeHint().width())
        return form

    def _lay_out(self, foot: QLayout) -> None:
        self._form = self._make_form()
        self.questions = QFormLayout()
        self._asked: list[str] = []
        self.problem = Strip("", "bad", ())
        self.notes = Strip("", "doubtful", [("Show all", self._show_all_notes)])
        self.tabs = PreviewTabs()
        self.tabs.columns.changed.connect(lambda: self._change(columns=self.tabs.columns.columns()))
        self.target = QLineEdit(str(self._target))
        self.target.setAccessibleName("Save the project as")
        title = title_label("Is this what the files hold?")
        parts = (title, self._form, self.questions, self.problem, self.notes, self.tabs)
        column = column_of(*parts, stretched=self.tabs, margins=(18, 16, 18, 14), spacing=10)
        if self._is_new:
            (prompt := QLabel("&Save as:")).setBuddy(self.target)
            browse = button("&Browse…", self._browse)
            column.addLayout(row_of(prompt, self.target, browse, stretched=self.target))
        column.addLayout(foot)
        self.setLayout(column)

    def _show(self, preview: Preview) -> None:
        found = preview.found
        if found.paths.get("records") != self.preview.found.paths.get("records"):
            self.tabs.columns.reset()
        self.preview, self._choices = preview, preview.choices
        without: dict[Role, str] = {
            "doc_topics": "Each document’s topics, needed for tags. They can be added later.",
            "records": "The documents’ names will stand in for them."
            if found.doc_topics
            else "They can be added later.",
        }
        for role, row in self.rows.items():
            reading = describe(preview, role) or (without.get(role, "") if self._is_new else "")
            row.show_files(found.paths.get(role), found.others.get(role, ()), reading)
        self._form.setRowVisible(self.rows["doc_topics"], not preview.is_trained)
        self._form.setRowVisible(self.match_by, preview.offers_matching)
        self.summary.setText(" ".join(preview.record_summary))
        self.matched.setText(preview.joined.summary if preview.joined else "")
        for label in (self.summary, self.matched):
            self._form.setRowVisible(label, bool(label.text()))
        self._ask(found.ambiguities)
        self.notes.text.setText("\n".join(f"• {note}" for note in preview.notes[:_NOTES_SHOWN]))
        self.notes.buttons["Show all"].setVisible(len(preview.notes) > _NOTES_SHOWN)
        self.notes.setVisible(bool(preview.notes))
        self.tabs.show_preview(preview)
        self._show_problem(preview.problem)

    def _ask(self, ambiguities: Sequence[Ambiguity]) -> None:
        """The same questions keep their boxes, and so the keyboard's focus."""
        if self._asked == (asked := [each.text for each in ambiguities]):
            return
        self._asked = asked
        while self.questions.rowCount():
            self.questions.removeRow(0)
        for each in ambiguities:
            answers = {text[0].upper() + text[1:]: value for value, text in each.choices}
            box = _combo(each.text, answers, partial(self._on_answer, each.option), each.taken)
            question = Strip(each.text, "doubtful", ())
            if row := question.layout():
                row.addWidget(box)
            self.questions.addRow(question)

    def _show_all_notes(self) -> None:
        show_warnings(self, "Things to check", self.preview.notes)

    def _show_problem(self, problem: str) -> None:
        self.problem.text.setText(f"⚠ {problem}")
        self.problem.setVisible(bool(problem))
        self._allow_going(not problem and bool(self.preview.found.paths))

    def _allow_going(self, is_allowed: bool) -> None:
        # Qt hands a disabled button's focus to Cancel, which Enter would then press.
        if not is_allowed and self.focusWidget() is self.go:
            self.setFocus()
        self.go.setEnabled(is_allowed)

    def _on_file(self, role: Role, path: Path | None) -> None:
        self._change(files={**self._choices.files, role: path})

    def _on_answer(self, option: str, value: Any) -> None:
        self._change(options=replace(self._choices.options, **{option: value}))

    def _change(self, **changes: Any) -> None:
        self._choices = choices = replace(self._choices, **changes)
        if self._job:
            self._job.cancel()
        self._allow_going(False)
        work = partial(look, choices, earlier=self.preview)
        self._job = self.bar.watch(run_job(self, work, self._show, self._on_misread), "Reading…")

    def _on_misread(self, error: CuratorError) -> None:
        problem = (
            f"{error.path.name}: {error.cause}" if isinstance(error, FileError) else str(error)
        )
        self._show_problem(problem.partition("\n")[0])
        if "\n" in problem:
            show_error(self, error)

    def _on_saved(self, target: Path) -> None:
        super().accept()
        self.saved.emit(target)

    def _browse(self) -> None:
        kinds = f"Topic Curator projects (*{SUFFIX})"
        if path := choose_target(self, "Save the project as", Path(self.target.text()), kinds):
            self.target.setText(str(path))


def _combo(
    name: str, choices: Mapping[str, object], act: Callable[[Any], object], taken: object = None
) -> QComboBox:
    combo = QComboBox()
    combo.setAccessibleName(name)
    for text, value in choices.items():
        combo.addItem(text, value)
    combo.setCurrentIndex(list(choices.values()).index(taken))
    combo.currentIndexChanged.connect(lambda: act(combo.currentData()))
    return combo
