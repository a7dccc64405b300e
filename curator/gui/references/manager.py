"""The dialog in which references are built, compared, chosen and deleted."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMenu, QPlainTextEdit, QPushButton, QWidget

from curator.gui.choosers import ANY_FILE, choose_file, choose_files, choose_folder
from curator.gui.dialog_parts import fit
from curator.gui.job_bar import JobBar
from curator.gui.jobs import Job, run_job
from curator.gui.messages import confirm
from curator.gui.preferences import preference, preferences
from curator.gui.references.download import DownloadDialog
from curator.gui.references.indexing import Indexing
from curator.gui.session import Session
from curator.gui.widgets import (
    button,
    column_of,
    fill_table,
    plain_label,
    row_of,
    table,
    title_label,
)
from curator.progress import Progress
from curator.reference.library import (
    ListedStore,
    best_store,
    count_known,
    delete_store,
    list_stores,
    stores_folder,
)
from curator.reference.schema import SUFFIX
from curator.reference.store import SourceInfo, Store
from curator.strings import counted, size
from curator.topics import TOP_WORDS

_ELSEWHERE = "stores_elsewhere"
_COLUMNS = ("Reference", "Status", "Words", "Size", "Updated", "Topic words known")
_ABOUT = (
    "A reference is a large body of text in which to see which words belong together. One that is "
    "close to your collection’s subject and language gives better advice. Build it once, and "
    "every project can use it."
)
_BUILT_IN = (
    "The definitions of an English dictionary, always at hand. To do better, choose New reference "
    "or drop a folder of text here."
)


def index_folder(parent: QWidget, index: Callable[[list[Path]], object]) -> None:
    if folder := choose_folder(parent, "Choose a folder of text"):
        index([folder])


def _index_files(parent: QWidget, index: Callable[[list[Path]], object]) -> None:
    if files := choose_files(parent, "Choose files of text"):
        index(files)


class ReferenceManager(QDialog):
    """Closing it stops no indexing."""

    def __init__(self, indexing: Indexing, session: Session | None, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("References")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self._indexing = indexing
        self._session = session
        topics = session.topics.values() if session else ()
        self._words = {word for topic in topics for word in topic.words[:TOP_WORDS]}
        self._stores: list[ListedStore] = []
        self._known: dict[Path, int] = {}
        self._job: Job | None = None

        self.list = table("References", _COLUMNS, stretched=0)
        self.list.setColumnHidden(len(_COLUMNS) - 1, session is None)
        self.list.header().setMinimumSectionSize(14 * self.fontMetrics().averageCharWidth())
        self.note = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.note.setAccessibleName("About the selected reference")
        self.bar = JobBar(pausable=True)
        self.new_button = self._menu_button(
            "&New reference",
            ("From a &folder of text…", partial(index_folder, self, indexing.build)),
            ("From f&iles…", partial(_index_files, self, indexing.build)),
            ("&Download Wikipedia or PubMed…", lambda: DownloadDialog(indexing, self).open()),
            ("From a &colleague’s reference file…", self._find_store),
        )
        self.add_button = self._menu_button(
            "&Add text",
            ("A &folder…", partial(index_folder, self, self._extend)),
            ("F&iles…", partial(_index_files, self, self._extend)),
        )
        self.use_button = button("&Use in this project", self._use)
        self.resume_button = button("&Finish indexing", self._resume)
        self.delete_button = button("&Delete…", self._ask_to_delete)
        self._lay_out()

        self.list.currentItemChanged.connect(self._show_selected)
        self.list.itemActivated.connect(self.use_button.click)
        indexing.started.connect(self._watch)
        indexing.grew.connect(self._refresh)
        indexing.finished.connect(self._recount)
        if session:
            session.sources_changed.connect(self._refresh)
        self.finished.connect(self._stop_looking)
        self._watch(indexing.job) if indexing.job else self._refresh()

    def select(self, path: Path | None) -> None:
        """The first row is the built-in reference's."""
        row = next((row for row, store in enumerate(self._stores, 1) if store.path == path), 0)
        self.list.setCurrentIndex(self.list.model().index(row, 0))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if urls and all(url.isLocalFile() for url in urls):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls()]
        if paths[0].suffix == SUFFIX:
            self._list_store(paths[0])
        else:
            self._indexing.build(paths)

    def _menu_button(self, text: str, *entries: tuple[str, Callable[[], None]]) -> QPushButton:
        made = QPushButton(text, autoDefault=False)
        made.setMenu(menu := QMenu(made))
        for name, act in entries:
            menu.addAction(name).triggered.connect(lambda _=False, act=act: act())
        return made

    def _lay_out(self) -> None:
        buttons = row_of(self.use_button, self.add_button, self.resume_button, self.delete_button)
        foot = row_of(self.new_button)
        foot.addWidget(button("Close", self.accept, "Indexing goes on in the background."))
        top = title_label("References"), plain_label(_ABOUT), self.list, buttons
        rest = self.note, self.bar, foot
        self.setLayout(column_of(*top, *rest, margins=(10, 10, 10, 10), spacing=10))
        self.use_button.setVisible(self._session is not None)
        fit(self, 900, 560)

    def _watch(self, job: Job) -> None:
        self.bar.watch(job, "Indexing…")
        if job.progress.paused:
            self.bar.pause_button.setText("Resume")
        self._refresh()

    def _recount(self, store: Path) -> None:
        self._known.pop(store, None)
        self._refresh()

    def _refresh(self) -> None:
        self._stop_looking()
        building, words = self._indexing.stores(), self._words
        others = [*_elsewhere(), *building, *filter(None, [self._in_use()])]
        passed_over = {*self._known, *building}
        self._job = job = Job(self)

        def look(progress: Progress) -> None:
            stores = list_stores(others)
            job.post(self._take, stores, {})
            for store in stores:
                if words and store.info and store.path not in passed_over:
                    known = count_known(store.path, words, progress)
                    job.post(self._take, stores, {store.path: known})

        job.start(look)

    def _stop_looking(self) -> None:
        if self._job:
            self._job.cancel()

    def _take(self, stores: list[ListedStore], known: dict[Path, int]) -> None:
        selected = self._selected_path() if self.list.topLevelItemCount() else self._in_use()
        self._stores = stores
        self._known |= known
        built_in = [
            "Built in (WordNet)",
            "✓ In use" if self._session and not self._in_use() else "",
        ]
        fill_table(self.list, [built_in, *map(self._cells, stores)])
        self.select(selected)
        self._show_selected()

    def _cells(self, store: ListedStore) -> list[str]:
        path, info, building = store.path, store.info, self._indexing.stores()
        status = ["✓ In use"] if path == self._in_use() else []
        if path == best_store(self._stores, self._known):
            status.append("Suggested")
        if path in building:
            status.append("Being built" if path == building[0] else "Waiting its turn")
        elif store.problem or store.unfinished:
            status.append("Cannot be opened" if store.problem else "Unfinished")
        if info is None:
            return [path.stem, ", ".join(status), "", "", "", ""]
        date = f"{info.updated.astimezone():%d %b %Y}".lstrip("0") if info.updated else ""
        knows = f"{self._known[path]:,} of {len(self._words):,}" if path in self._known else "…"
        return [path.stem, ", ".join(status), f"{info.words:,}", size(store.size), date, knows]

    def _in_use(self) -> Path | None:
        reference = self._session.sources.reference if self._session else None
        return reference.resolve() if reference else None

    def _selected(self) -> ListedStore | None:
        """None stands for the built-in reference."""
        row = self.list.currentIndex().row()
        return self._stores[row - 1] if 0 < row <= len(self._stores) else None

    def _selected_path(self) -> Path | None:
        return store.path if (store := self._selected()) else None

    def _show_selected(self) -> None:
        store = self._selected()
        is_busy = store is not None and store.path in self._indexing.stores()
        can_score = store is None or bool(store.info and store.info.words)
        self.use_button.setEnabled(can_score and self._selected_path() != self._in_use())
        self.add_button.setEnabled(bool(store and store.info))
        self.resume_button.setVisible(bool(store and store.unfinished) and not is_busy)
        self.delete_button.setEnabled(store is not None and not is_busy)
        self.delete_button.setText("&Remove from list" if _is_foreign(store) else "&Delete…")
        if store is None:
            lines = [_BUILT_IN]
        elif store.problem and not is_busy:
            lines = [f"{store.path}: {store.problem}", "Projects’ scores and decisions are safe."]
        else:
            lines = [f"To share it with a colleague, copy this one file: {store.path}", ""]
            lines += map(_made_from, store.sources)
        self.note.setPlainText("\n".join(lines))

    def _use(self) -> None:
        if self._session:
            self._session.choose_sources(reference=self._selected_path())

    def _extend(self, sources: Sequence[Path]) -> None:
        if store := self._selected():
            self._indexing.start(store.path, sources)

    def _resume(self) -> None:
        if store := self._selected():
            self._indexing.start(store.path, store.unfinished)
            self._refresh()

    def _find_store(self) -> None:
        if path := choose_file(self, "Choose a reference", f"References (*{SUFFIX});;{ANY_FILE}"):
            self._list_store(path)

    def _list_store(self, path: Path) -> None:
        def listed(_: None) -> None:
            _set_elsewhere([*_elsewhere(), path.resolve()])
            self._refresh()

        run_job(self, lambda _: Store.open(path).close(), listed)

    def _ask_to_delete(self) -> None:
        store = self._selected()
        if store and _is_foreign(store):
            self._drop(store.path)
        elif store:
            question = (
                f"Delete the reference “{store.path.stem}”? The text that it was made from is not "
                "touched, and projects keep their decisions."
            )
            confirm(self, question, "Delete", partial(self._delete, store.path))

    def _delete(self, path: Path) -> None:
        run_job(self, lambda _: delete_store(path), lambda _: self._drop(path))

    def _drop(self, path: Path) -> None:
        self._indexing.forget(path)
        _set_elsewhere([other for other in _elsewhere() if other != path])
        if self._session and path == self._in_use():
            self._session.choose_sources(reference=None)
        self._recount(path)


def _made_from(source: SourceInfo) -> str:
    facts = [counted(source.files, "file"), counted(source.words, "word")]
    if source.waiting:
        facts.append(f"{counted(source.waiting, 'file')} to go")
    if source.failed:
        facts.append(f"{counted(source.failed, 'file')} could not be read")
    return f"Made from {source.path}: {', '.join(facts)}."


def _is_foreign(store: ListedStore | None) -> bool:
    """A store outside the user's own folder may be a colleague's, so it is never deleted."""
    return store is not None and store.path.parent != stores_folder()


def _elsewhere() -> list[Path]:
    return [Path(line) for line in preference(_ELSEWHERE).splitlines()]


def _set_elsewhere(paths: Sequence[Path]) -> None:
    preferences().setValue(_ELSEWHERE, "\n".join(dict.fromkeys(map(str, paths))))
