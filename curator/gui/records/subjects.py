"""One record's new tags and the subjects suggested for it, each with a tick."""

from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from curator.gui.record_list.rows import tag_records
from curator.gui.records.commands import SUGGESTED
from curator.gui.session import Session
from curator.gui.tally import Tally
from curator.gui.theme import colour
from curator.gui.widgets import fill_table, isolated
from curator.gui.worker import Inquiry
from curator.project.presence import has_already
from curator.project.tags import Tag
from curator.project.verdicts import verdicts_of_record
from curator.subjects import Subject
from curator.tagging.data import FLOOR, SUREST, Suggestion

_Tick = Qt.CheckState


@dataclass(frozen=True)
class Entry:
    subject: Subject
    is_on: bool
    note: str
    digit: int = 0
    """The digit that takes a suggestion, or 0 for any other entry."""

    @property
    def cells(self) -> tuple[str, str]:
        label = isolated(self.subject.label)
        if not self.digit:
            return label, self.note
        return label if self.is_on else f"{label}?", f"{self.note}  ({self.digit})"


class RecordSubjects(QTreeWidget):
    pointed = Signal(object)
    """The `Subject` whose evidence should be shown, or None."""

    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self._session = session
        self._tally = tally
        self._suggesting = Inquiry(session.learning, self)
        self._suggestions: list[Suggestion] | None = None
        self.number: int | None = None
        self.entries: list[Entry] = []
        self.setAccessibleName("The record’s tags and suggestions")
        self.setAccessibleDescription("Space adds or removes one. Backspace forgets your choice.")
        self.setAllColumnsShowFocus(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.itemChanged.connect(self._on_ticked)
        self.currentItemChanged.connect(self._point)

    @property
    def current(self) -> Entry | None:
        row = self.currentIndex().row()
        return self.entries[row] if 0 <= row < len(self.entries) else None

    def show_record(self, number: int | None) -> None:
        if number != self.number:
            self.number, self._suggestions, self.entries = number, None, []
            self._suggesting.drop()
            self.clear()
            if number is not None and self._session.catalogue.has_text[number]:
                self._suggesting.ask(
                    lambda learner, p: learner.suggestions(number, 3 * SUGGESTED, p), self._take
                )
        self._refresh()

    def take_suggestion(self, digit: int) -> None:
        for entry in self.entries:
            if entry.digit == digit:
                self._decide(entry.subject, not entry.is_on)
                return

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (entry := self.current) and event.key() == Qt.Key.Key_Space:
            self._decide(entry.subject, not entry.is_on)
        elif entry and event.key() == Qt.Key.Key_Backspace:
            self._decide(entry.subject, None)
        else:
            super().keyPressEvent(event)

    def _take(self, suggestions: list[Suggestion]) -> None:
        tagged = {entry.subject.key for entry in self.entries}
        self._suggestions = [s for s in suggestions if s.subject.key not in tagged][:SUGGESTED]
        self._refresh()

    def _refresh(self) -> None:
        self.entries = [] if self.number is None else self._entries(self.number)
        with QSignalBlocker(self):
            items = fill_table(self, [entry.cells for entry in self.entries])
            for entry, item in zip(self.entries, items, strict=True):
                font = self.font()
                font.setItalic(not entry.is_on)
                font.setBold(entry.is_on and entry.subject.heading is not None)
                item.setFont(0, font)
                item.setForeground(1, colour("muted", self.palette()))
                item.setCheckState(0, _Tick.Checked if entry.is_on else _Tick.Unchecked)
            self.setCurrentIndex(self.model().index(max(0, self.currentIndex().row()), 0))
        self._point()

    def _entries(self, number: int) -> list[Entry]:
        """An entry keeps its place, and a suggestion its digit, whatever is done to it."""
        approved, figures = self._session.approved, self._tally.figures
        said = self._session.read(verdicts_of_record, number)
        tags = {tag.subject.key: tag for tag in (figures.tagging.on(number) if figures else ())}
        suggested = {s.subject.key: (n, s) for n, s in enumerate(self._suggestions or (), 1)}
        keys = dict.fromkeys([*(entry.subject.key for entry in self.entries), *tags, *said])
        existing, entries = self._session.record(number).subjects, []
        for key in [*(k for k in keys if k in approved and k not in suggested), *suggested]:
            digit, suggestion = suggested.get(key, (0, None))
            subject = approved[key].subject if suggestion is None else suggestion.subject
            is_on = key in approved and said.get(key, key in tags)
            note = _note(said.get(key), tags.get(key) if is_on else None, suggestion)
            if has_already([each for each in existing if not each.is_ours], subject):
                note = "In the catalogue already" if is_on else "Stays in the catalogue"
            elif is_on and has_already(existing, subject):
                note = "From an earlier export"
            entries.append(Entry(subject, is_on, note, digit))
        return entries

    def _on_ticked(self, item: QTreeWidgetItem) -> None:
        entry = self.entries[self.indexOfTopLevelItem(item)]
        # Queued, since the item may be deleted by the change that it asks for.
        QTimer.singleShot(0, self, lambda: self._decide(entry.subject, not entry.is_on))

    def _decide(self, subject: Subject, tagged: bool | None) -> None:
        if self.number is not None:
            tag_records(self._session, subject, [self.number], tagged)
            self._refresh()  # The tick goes back if the change could not be saved.

    def _point(self) -> None:
        self.pointed.emit(self.current.subject if self.current else None)


def _note(verdict: bool | None, tag: Tag | None, suggestion: Suggestion | None) -> str:
    if verdict is not None:
        return "Confirmed by you" if verdict else "Removed by you"
    if tag is None and suggestion:
        chance = suggestion.confidence
        return f"Suggested, {chance:.0%}" if chance >= FLOOR else "A long shot"
    if tag is None:
        return "Not tagged"
    if tag.confidence is None:
        return f"New tag, weight {tag.weight:.2f}" if tag.topic_id else "New tag"
    return f"New tag, {min(tag.confidence, SUREST):.0%} sure"
