"""The list of references, and that of the selected one's sources."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget

from curator.gui.list_table import RIGHT
from curator.gui.widgets import fill_table, table
from curator.reference.library import ListedStore, best_store
from curator.reference.store import SourceInfo
from curator.strings import counted, size


def store_table(has_project: bool) -> QTreeWidget:
    figures = ["Words", "Size", "Updated", "Topic words known"]
    view = _table("References", ["Reference", "Status"], figures)
    view.setColumnHidden(view.columnCount() - 1, not has_project)
    return view


def source_table() -> QTreeWidget:
    return _table("What it is made from", ["Made from", "Status"], ["Files", "Words"])


def show_stores(
    view: QTreeWidget,
    stores: Sequence[ListedStore],
    *,
    in_use: int | None,
    building: Sequence[Path],
    words: int,
    known: Mapping[Path, int],
) -> None:
    """The built-in reference, and then the stores. `in_use` is the row of the project's.

    `known` has how many of the model's `words` each store knows, as far as they are counted.
    """
    best = best_store(stores, known)
    rows = [["Built in (WordNet)", "", "", "", "", ""]]
    for store in stores:
        status = _joined("Suggested" if store.path == best else "", _state(store, building))
        knows = "…" if store.info and store.path not in building else ""
        if store.path in known:
            knows = f"{known[store.path]:,} of {words:,}"
        rows.append([store.path.stem, status, *_facts(store), knows])
    if in_use is not None:
        rows[in_use][1] = _joined("✓ In use", rows[in_use][1])
    fill_table(view, rows)


def show_sources(view: QTreeWidget, sources: Sequence[SourceInfo]) -> None:
    rows = []
    for source in sources:
        waiting = f"{counted(source.waiting, 'file')} to go" if source.waiting else ""
        failed = f"{counted(source.failed, 'file')} could not be read" if source.failed else ""
        status = _joined(waiting, failed) or "Complete"
        rows.append([str(source.path), status, f"{source.files:,}", f"{source.words:,}"])
    fill_table(view, rows)


def _table(name: str, texts: list[str], figures: list[str]) -> QTreeWidget:
    view = table(name, texts + figures, stretched=0)
    view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    view.header().setMinimumSectionSize(12 * view.fontMetrics().averageCharWidth())
    for column in range(len(texts), view.columnCount()):
        view.headerItem().setTextAlignment(column, RIGHT)
    return view


def _facts(store: ListedStore) -> list[str]:
    if store.info is None:
        return ["", "", ""]
    when = store.info.updated
    date = f"{when.astimezone().date():%d %b %Y}".lstrip("0") if when else ""
    return [f"{store.info.words:,}", size(store.size), date]


def _state(store: ListedStore, building: Sequence[Path]) -> str:
    if store.path in building:
        return "Being built" if store.path == building[0] else "Waiting its turn"
    if store.problem:
        return "Cannot be opened"
    return "Unfinished" if store.unfinished else ""


def _joined(*notes: str) -> str:
    return ", ".join(filter(None, notes))
