"""The dialog in which vocabularies are imported, chosen, described and deleted."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from curator.errors import CuratorError
from curator.gui.choosers import ANY_FILE, choose_file
from curator.gui.dialog_parts import fit
from curator.gui.job_bar import JobBar
from curator.gui.jobs import run_job
from curator.gui.messages import confirm, show_error, show_warnings
from curator.gui.session import Session
from curator.gui.vocabulary_settings import VocabularySettings, language_name
from curator.gui.widgets import button, plain_label, table, title_label, tooltip
from curator.vocabulary.library import delete_vocabulary, list_vocabularies, shelve
from curator.vocabulary.schemes import LOCAL
from curator.vocabulary.vocabulary import VocabularyInfo

_KINDS = (
    "Vocabularies (*.ttl *.nt *.rdf *.xml *.skos *.json *.jsonld *.mrc *.bin *.tsv *.csv *.txt "
    f"*.xlsx *.xls *.gz *.bz2 *.xz *.zip *.vocabulary);;{ANY_FILE}"
)
_COLUMNS = ("Vocabulary", "Headings", "Language", "Source code", "Imported", "This project")
_ABOUT = (
    "With a vocabulary, topics are offered authorised headings, and exported records carry them "
    "with their URIs. Import one once, and every project can use it."
)
_MEANWHILE = "You can close this and go on working meanwhile."
_LOST = "This project’s vocabulary is not on this computer. Its approved headings are safe."
_WHERE_FROM = (
    "No vocabulary has been imported yet.\n\n"
    "Choose Import, or drop a file here: a publisher’s download, or your own spreadsheet with "
    "a heading in each row.\n\n"
    "LCSH: id.loc.gov/download (MADS/RDF, N-Triples)\n"
    "FAST: OCLC’s FAST dataset downloads (N-Triples)\n"
    "MeSH: nlm.nih.gov/databases/download/mesh.html (descriptors, XML)\n"
    "YSO: finto.fi/yso (Turtle)"
)


class VocabularyManager(QDialog):
    """Lists the imported vocabularies. An import goes on after it is closed."""

    importing = Signal(object)
    """The `Job` of an import that has begun."""
    imported = Signal(str)
    """A remark on an import that has ended well."""

    def __init__(self, session: Session | None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Vocabularies")
        self.setObjectName("vocabularies")
        self.setAcceptDrops(True)
        self._session = session
        self._shelf: list[VocabularyInfo] = []
        self.list = table("Imported vocabularies", _COLUMNS)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setMinimumSectionSize(12 * self.fontMetrics().averageCharWidth())
        self.list.currentItemChanged.connect(self._enable)
        self.list.itemActivated.connect(lambda: self._use(self._current()))
        self._empty = plain_label(_WHERE_FROM)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.status = plain_label()
        self.bar = JobBar()
        self.import_button = button("&Import…", self._choose_file)
        self.use_button = button("", self._toggle_use)
        self.settings_button = button("&Settings…", lambda: self._describe(self._current()))
        self.delete_button = button("&Delete…", self._ask_to_delete)
        self._lay_out()
        self._refresh(self._in_use())

    def set_session(self, session: Session | None) -> None:
        """Follow the window to another project, or to none."""
        self._session = session
        self._refresh(self._in_use())

    def import_file(self, source: Path) -> None:
        """Import in the background, and give the result to the project that is open now."""
        on_done = partial(self._imported, self._session)
        job = run_job(self, partial(shelve, source), on_done, self._failed)
        self.bar.watch(job, "Importing…")
        job.ended.connect(self._enable)
        job.ended.connect(self._drop_invitation)
        self.status.setText(_MEANWHILE)
        self.setFocus()  # Or it would pass to Cancel, for a second Enter to press.
        self._enable()
        self.importing.emit(job)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) == 1 and urls[0].isLocalFile() and self.import_button.isEnabled():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.import_file(Path(event.mimeData().urls()[0].toLocalFile()))

    def _lay_out(self) -> None:
        buttons = QHBoxLayout()
        for each in (self.import_button, self.use_button, self.settings_button, self.delete_button):
            buttons.addWidget(each)
        buttons.addStretch()
        buttons.addWidget(button("Close", self.accept, "An import goes on in the background."))
        column = QVBoxLayout(self)
        column.setSpacing(10)
        column.addWidget(title_label("Controlled vocabularies"))
        column.addWidget(plain_label(_ABOUT))
        column.addWidget(self.list, 1)
        column.addWidget(self._empty, 1)
        column.addWidget(self.status)
        column.addWidget(self.bar)
        column.addLayout(buttons)
        fit(self, 820, 400)

    def _refresh(self, current: Path | None) -> None:
        self.list.clear()
        try:
            self._shelf = list_vocabularies()
        except CuratorError as error:
            self._shelf = []
            show_error(self, error)
        for info in self._shelf:
            self.list.addTopLevelItem(item := _row(info, self._is_used(info)))
            if not self.list.currentItem() or (current and info.path.name == current.name):
                self.list.setCurrentItem(item)
        self.list.setColumnHidden(len(_COLUMNS) - 1, self._session is None)
        self.list.setVisible(bool(self._shelf))
        self._empty.setVisible(not self._shelf)
        is_lost = (used := self._in_use()) and not used.exists()
        self.status.setText(_LOST if is_lost else "")
        self._enable()

    def _enable(self) -> None:
        info = self._current()
        self.use_button.setText("Stop &using" if self._is_used(info) else "&Use in this project")
        self.use_button.setVisible(self._session is not None)
        for each in (self.use_button, self.settings_button, self.delete_button):
            each.setEnabled(info is not None)
        self.import_button.setEnabled(not (self.bar.job and self.bar.job.running))

    def _current(self) -> VocabularyInfo | None:
        row = self.list.currentIndex().row()
        return self._shelf[row] if 0 <= row < len(self._shelf) else None

    def _in_use(self) -> Path | None:
        chosen = self._session.sources.vocabulary if self._session else None
        return chosen.resolve() if chosen else None

    def _is_used(self, info: VocabularyInfo | None) -> bool:
        return info is not None and info.path.resolve() == self._in_use()

    def _choose_file(self) -> None:
        if source := choose_file(self, "Import a vocabulary", _KINDS):
            self.import_file(source)

    def _imported(self, session: Session | None, path: Path) -> None:
        self._refresh(path)
        info = self._current()
        if info is None:
            return
        said = f"{info.name} is ready."
        if session is not None and session is self._session:
            self._use(info)
            said = f"{info.name} is ready, and this project now uses it."
        self.status.setText(said)
        warnings = self.bar.job.progress.warnings if self.bar.job else []
        self.imported.emit(said)
        # Only a question or a warning is worth breaking into the review for.
        if self.isHidden() and (info.needs_code or warnings):
            self.open()
        if info.needs_code:
            self._describe(info)
        show_warnings(self, said, warnings)

    def _drop_invitation(self) -> None:
        if self.status.text() == _MEANWHILE:
            self.status.clear()

    def _failed(self, error: CuratorError) -> None:
        show_error(self if self.isVisible() else self.parentWidget(), error)

    def _toggle_use(self) -> None:
        info = self._current()
        self._use(None if self._is_used(info) else info)

    def _use(self, info: VocabularyInfo | None) -> None:
        current = self._current()
        if self._session:
            self._session.choose_sources(vocabulary=info.path if info else None)
        self._refresh(current.path if current else None)

    def _describe(self, info: VocabularyInfo | None) -> None:
        if info:
            dialog = VocabularySettings(info, self)
            dialog.accepted.connect(partial(self._described, info))
            dialog.open()

    def _described(self, info: VocabularyInfo) -> None:
        if self._is_used(info):
            self._use(info)  # Chosen again, so that the label box and the suggestions follow.
        self._refresh(info.path)

    def _ask_to_delete(self) -> None:
        if info := self._current():
            question = (
                f"Delete {info.name} from this computer? Projects keep the headings that they "
                f"have approved, and {info.source} is not touched."
            )
            confirm(self, question, "Delete", partial(self._delete, info))

    def _delete(self, info: VocabularyInfo) -> None:
        if self._is_used(info):
            self._use(None)
        try:
            delete_vocabulary(info.path)
        except CuratorError as error:
            show_error(self, error)
        self._refresh(self._in_use())


def _row(info: VocabularyInfo, in_use: bool) -> QTreeWidgetItem:
    code = f"{LOCAL} (not set)" if info.needs_code else info.code
    cells = [info.name, f"{info.count:,}", language_name(info.language), code, info.imported]
    item = QTreeWidgetItem([*cells, "✓ In use" if in_use else ""])
    item.setToolTip(0, tooltip(f"{info.name}\nImported from {info.source}"))
    font = item.font(0)
    font.setBold(in_use)
    item.setFont(0, font)
    return item
