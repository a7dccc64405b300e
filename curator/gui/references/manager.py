"""The dialog in which references are built, compared, chosen and deleted."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMenu, QPushButton, QWidget

from curator.gui.choosers import ANY_FILE, choose_file, choose_files, choose_folder
from curator.gui.dialog_parts import fit
from curator.gui.job_bar import JobBar
from curator.gui.jobs import Job, run_job
from curator.gui.messages import confirm
from curator.gui.preferences import preference, preferences
from curator.gui.references import store_list
from curator.gui.references.building import build
from curator.gui.references.download import DownloadDialog
from curator.gui.references.indexing import Indexing
from curator.gui.session import Session
from curator.gui.widgets import button, column_of, plain_label, row_of, title_label
from curator.progress import Progress
from curator.reference.library import (
    ListedStore,
    count_known,
    delete_store,
    list_stores,
    stores_folder,
)
from curator.reference.store import SUFFIX, Store
from curator.topics import TOP_WORDS

_ELSEWHERE = "stores_elsewhere"
_FOLDER_TITLE = "Choose a folder of text"
_ABOUT = (
    "A reference is a large body of text in which to see which words belong together. One that is "
    "close to your collection’s subject and language gives better advice. Build it once, and "
    "every project can use it."
)
_BUILT_IN = (
    "The definitions of an English dictionary, always at hand. To do better, choose New reference "
    "or drop a folder of text here."
)


def index_folder(indexing: Indexing, session: Session | None, parent: QWidget) -> None:
    """Ask for a folder, build a store from it, and make that the project's reference."""
    if folder := choose_folder(parent, _FOLDER_TITLE):
        build(indexing, session, parent, [folder])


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

        self.list = store_list.store_table(has_project=session is not None)
        self.sources = store_list.source_table()
        self.note = plain_label()
        self.note.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bar = JobBar(pausable=True)
        self.new_button = self._menu_button(
            "&New reference",
            ("From a &folder of text…", partial(self._add_folder, extend=False)),
            ("From f&iles…", partial(self._add_files, extend=False)),
            ("&Download Wikipedia or PubMed…", self._download),
            ("From a &colleague’s reference file…", self._find_store),
        )
        self.add_button = self._menu_button(
            "&Add text",
            ("A &folder…", partial(self._add_folder, extend=True)),
            ("F&iles…", partial(self._add_files, extend=True)),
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
        self.list.setCurrentIndex(self.list.model().index(self._row_of(path), 0))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if urls and all(url.isLocalFile() for url in urls):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls()]
        if paths[0].suffix == SUFFIX:
            self._list_store(paths[0])
        else:
            self._add(paths, extend=False)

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
        rest = self.note, self.sources, self.bar, foot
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
        counted = {*self._known, *building}
        self._job = job = Job(self)

        def look(progress: Progress) -> None:
            stores = list_stores(others)
            job.post(self._take, stores, {})
            for store in stores:
                if words and store.info and store.path not in counted:
                    known = count_known(store.path, words, progress)
                    job.post(self._take, stores, {store.path: known})

        job.start(look)

    def _stop_looking(self) -> None:
        if self._job:
            self._job.cancel()

    def _take(self, stores: list[ListedStore], known: dict[Path, int]) -> None:
        in_use = self._in_use()
        selected = self._selected_path() if self.list.topLevelItemCount() else in_use
        self._stores = stores
        self._known |= known
        store_list.show_stores(
            self.list,
            stores,
            in_use=self._row_of(in_use) if self._session else None,
            building=self._indexing.stores(),
            words=len(self._words),
            known=self._known,
        )
        self.select(selected)
        self._show_selected()

    def _row_of(self, path: Path | None) -> int:
        """The first row is the built-in reference's."""
        return next((row for row, store in enumerate(self._stores, 1) if store.path == path), 0)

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
        store_list.show_sources(self.sources, store.sources if store else ())
        if store is None:
            self.note.setText(_BUILT_IN)
        elif store.problem and not is_busy:
            safe = " The project’s scores and decisions are safe."
            self.note.setText(
                f"{store.path}: {store.problem}{safe if store.path == self._in_use() else ''}"
            )
        else:
            self.note.setText(f"To share it with a colleague, copy this one file: {store.path}")

    def _use(self) -> None:
        if self._session:
            self._session.choose_sources(reference=self._selected_path())

    def _add_folder(self, *, extend: bool) -> None:
        if folder := choose_folder(self, _FOLDER_TITLE):
            self._add([folder], extend=extend)

    def _add_files(self, *, extend: bool) -> None:
        if files := choose_files(self, "Choose files of text"):
            self._add(files, extend=extend)

    def _add(self, sources: Sequence[Path], *, extend: bool) -> None:
        store = self._selected_path() if extend else None
        build(self._indexing, self._session, self, sources, store)

    def _resume(self) -> None:
        if store := self._selected():
            self._indexing.start(store.path, store.unfinished)
            self._refresh()

    def _download(self) -> None:
        dialog = DownloadDialog(self._indexing, self)
        dialog.begun.connect(partial(self._indexing.promise, self._session))
        dialog.open()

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


def _is_foreign(store: ListedStore | None) -> bool:
    """A store outside the user's own folder may be a colleague's, so it is never deleted."""
    return store is not None and store.path.parent != stores_folder()


def _elsewhere() -> list[Path]:
    return [Path(line) for line in preference(_ELSEWHERE).splitlines()]


def _set_elsewhere(paths: Sequence[Path]) -> None:
    preferences().setValue(_ELSEWHERE, "\n".join(dict.fromkeys(map(str, paths))))
