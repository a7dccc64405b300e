"""The Records view: which records are listed, and the side that follows the selection."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QComboBox, QFrame, QStackedWidget, QWidget

from curator.gui.filter_bar import FilterBar
from curator.gui.jobs import holding_jobs
from curator.gui.record_list.rows import FIGURE, Listing, Numbers, tag_records
from curator.gui.record_list.table import RecordTable
from curator.gui.records.side import RecordSide
from curator.gui.session import Session
from curator.gui.subject_dialog import SubjectDialog
from curator.gui.tally import Tally
from curator.gui.view import EmptyPage, View
from curator.gui.widgets import plain_label, row_of
from curator.gui.worker import Inquiry
from curator.progress import Progress
from curator.project.editions import News
from curator.project.learning import Learner
from curator.project.search import best_first
from curator.strings import counted
from curator.subjects import Subject

_FILTERS = ("All", "Untagged", "New", "Changed")
_NEWS = ("", "New", "Changed", "")
_TYPING_MS = 120


class RecordsView(View):
    """The list is made when the user asks, and stays while records are tagged: none moves away."""

    filters: FilterBar

    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__(session, tally)
        self._searching = Inquiry(session.searching, self)
        self._found: Numbers | None = None
        self._is_listed = False
        self._offered: list[Subject] = []
        self.filters = FilterBar("Search titles, text, subjects and ids", _FILTERS)
        self.subject = QComboBox(maxVisibleItems=24, minimumContentsLength=24)
        self.subject.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.subject.setAccessibleName("Only the records with this subject")
        self.summary = plain_label(muted=True)
        row = row_of(self.summary, self.subject, stretched=self.summary)
        row.setContentsMargins(12, 0, 6, 6)
        (narrowing := QWidget()).setLayout(row)
        self.table, self.empty = RecordTable(session, "Records"), EmptyPage()
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.fit_figures("Change")
        self.table.empty_text = "No record matches. Clear the search, or choose “All”."
        self.empty.say(
            "This project has no records",
            "It can name topics, but has nothing to tag. Add your catalogue’s records.",
            "Add doc-topics or records…",
            partial(self.action_wanted.emit, "Add Doc-Topics or Records"),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(self.empty)
        self.side = RecordSide(session, tally, self.action_wanted.emit)
        self.lay_out([self.filters, narrowing, self._pages], self.side, 58)
        self.setFocusProxy(self.table)

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._search)
        self.filters.search.textChanged.connect(lambda: self._typing.start())
        for choice in self.filters.buttons.values():
            choice.toggled.connect(lambda is_on: is_on and self._relist())
            choice.pressed.connect(lambda choice=choice: choice.isChecked() and self._relist())
        self.filters.left.connect(self.setFocus)
        self.subject.currentIndexChanged.connect(lambda: self._relist())
        self.subject.activated.connect(lambda: self.subject.view().isVisible() or self.setFocus())
        self.table.selectionModel().selectionChanged.connect(lambda: self._show_selection())
        self.table.entered.connect(self.side.subjects.setFocus)
        session.records_changed.connect(self._forget)
        for change in (session.changed, tally.updated):
            change.connect(self.outdate)

    @property
    def is_searching(self) -> bool:
        return self._typing.isActive() or self._searching.is_open

    def hint(self) -> str:
        return "A adds a subject to the selected records, X removes one, 1 to 5 take a suggestion"

    def refresh(self) -> None:
        self.show_page(self._pages, self.table if len(self.session.catalogue) else self.empty)
        self._offer_subjects()
        masks = {name: self._passing(name) for name in _FILTERS}
        counts = {
            n: None if mask is None else int(np.count_nonzero(mask)) for n, mask in masks.items()
        }
        self.filters.show_counts(counts, optional=["New", "Changed"])
        self.table.setColumnHidden(FIGURE, not (counts["New"] or counts["Changed"]))
        if self._is_listed:
            self.table.rows.repaint()
            self._show_selection()
        else:
            self._relist()

    def outdate(self) -> None:
        self._is_listed &= self.isVisible()
        super().outdate()

    def go_to(self, target: str | Subject) -> None:
        """A filter's name, or a subject."""
        self._found = None
        self.filters.choose(target if isinstance(target, str) else "All")
        keys = [subject.key for subject in self._offered]
        key = target.key if isinstance(target, Subject) else None
        self.subject.setCurrentIndex(keys.index(key) + 1 if key in keys else 0)
        self._relist()

    def ask_what_to_add(self) -> None:
        if records := self.table.selected_numbers().tolist():
            title = f"Add a subject to {counted(len(records), 'record')}"
            add = partial(tag_records, self.session, records=records, tagged=True)
            SubjectDialog(self.session, self, title, "Add", add).open()

    def ask_what_to_remove(self) -> None:
        self.tally.when_current(self._offer_removal)

    def take(self, digit: int) -> None:
        self.side.subjects.take_suggestion(digit)

    def choose_subject(self) -> None:
        self.subject.setFocus()
        self.subject.showPopup()

    def _offer_removal(self) -> None:
        """Only those of the selected records that have the subject are ruled out for it."""
        if (figures := self.tally.figures) is None:
            return
        selected, entries = self.table.selected_numbers(), figures.tagging.entries
        approved = list(figures.tagging.approved.values())
        held = np.unique(entries.subjects[np.isin(entries.records, selected)])
        if not len(held):
            self.remarked.emit("The selected records have no tag to remove.")
            return

        def remove(subject: Subject) -> None:
            having = np.intersect1d(selected, figures.records_of(subject.key))
            tag_records(self.session, subject, having.tolist(), False)

        title = f"Remove a subject from {counted(len(selected), 'record')}"
        own = [approved[index].subject for index in held]
        SubjectDialog(
            self.session, self, title, "Remove", remove, own=own, only_own=True, own_note=""
        ).open()

    def _offer_subjects(self) -> None:
        approved = (each.subject for each in self.session.approved.values())
        subjects = sorted(approved, key=lambda subject: subject.label.casefold())
        if subjects != self._offered or not self.subject.count():
            chosen, keys = self.subject.currentData(), [subject.key for subject in subjects]
            self._offered = subjects
            self._is_listed &= chosen is None or chosen in keys
            with QSignalBlocker(self.subject):
                self.subject.clear()
                self.subject.addItem("With any subject, or none")
                for subject in subjects:
                    self.subject.addItem(subject.label, subject.key)
                self.subject.setCurrentIndex(keys.index(chosen) + 1 if chosen in keys else 0)

    def _passing(self, name: str) -> NDArray[np.bool_] | None:
        """Which records a filter lets through, or None while that is not known."""
        news, figures = self.session.catalogue.edition.news, self.tally.figures
        if name == "Untagged":
            return np.asarray(figures.tags_on_each == 0) if figures else None
        if name == "All":
            return np.ones(len(news), bool)
        return np.asarray(news == int(News.NEW if name == "New" else News.CHANGED))

    def _search(self) -> None:
        self._searching.drop()
        if text := self.filters.search.text().strip():
            self._searching.ask(partial(_search, text), self._take)
        else:
            self._take(None)

    def _take(self, found: Numbers | None) -> None:
        self._found = found
        self._relist()

    def _forget(self) -> None:
        self._found, self._is_listed = None, False
        if self.filters.search.text():
            self._search()

    @holding_jobs()
    def _relist(self) -> None:
        passing, figures = self._passing(self.filters.filter), self.tally.figures
        key, news = self.subject.currentData(), self.session.catalogue.edition.news
        self._is_listed = passing is not None and (key is None or figures is not None)
        if passing is None or not self._is_listed:
            self.table.rows.clear()
            self.summary.setText("Working out the tags…")
            self._show_selection()
            return
        if key and figures:
            passing = passing & (np.bincount(figures.records_of(key), minlength=len(news)) > 0)
        found = self._found
        numbers = (
            np.flatnonzero(passing).astype(np.int32) if found is None else found[passing[found]]
        )
        remark = partial(self._tags, numbers)
        self.table.rows.show(Listing(numbers, lambda place: _NEWS[news[numbers[place]]], remark))
        self.summary.setText(counted(len(numbers), "record"))
        if not self.table.selected_ranges():
            self.table.selectRow(0)
        self._show_selection()

    def _tags(self, numbers: Numbers, place: int) -> str:
        tags = self.tally.figures.tagging.on(int(numbers[place])) if self.tally.figures else ()
        return "; ".join(tag.label for tag in tags)

    @holding_jobs()
    def _show_selection(self) -> None:
        self.side.show_records(self.table.selected_numbers())


def _search(text: str, learner: Learner, _: Progress) -> Numbers:
    return best_first(learner.project.catalogue, text)
