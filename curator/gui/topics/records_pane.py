"""The topic's records, the most typical first, each title once."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QAbstractItemView, QStackedLayout, QWidget

from curator.gui.pane import PANE_MARGINS, Pane
from curator.gui.record_list.rows import RECORD, Listing, Numbers, Ticks
from curator.gui.record_list.table import RecordTable
from curator.gui.session import Session
from curator.gui.tag_settings import threshold_box
from curator.gui.tally import Tally
from curator.gui.view import EmptyPage
from curator.gui.widgets import column_of, plain_label, row_of, view_button
from curator.project import decisions
from curator.project.catalogue import Weights
from curator.project.review import topic_key
from curator.project.tags import tags_by_weight
from curator.project.verdicts import set_topic_tags
from curator.strings import counted


class RecordsPane(Pane):
    action_wanted = Signal(str)

    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__(session)
        self._tally = tally
        self._weights: tuple[object, Weights] | None = None
        self.table = RecordTable(session, "The topic’s records")
        self.table.offer_reading()
        self.rows = self.table.rows
        self.setFocusProxy(self.table)
        self.summary = plain_label()
        self.threshold = threshold_box("This topic’s threshold")
        self.default = view_button(
            "Default", partial(self.set_threshold, None), "Tag as the project’s other topics do"
        )
        self._by_weight = QWidget()
        cut_off = view_button("Show cut-off", self.show_cut_off, "Scroll to the threshold")
        row = row_of(plain_label("Threshold", wrap=False), self.threshold, self.default, cut_off)
        row.setContentsMargins(0, 0, 0, 0)
        self._by_weight.setLayout(row)
        listing, parts = QWidget(), (self.summary, self.table, self._by_weight)
        listing.setLayout(column_of(*parts, stretched=self.table, margins=PANE_MARGINS))
        invitation = EmptyPage()
        invitation.say(
            "No records yet",
            "This project does not say which records each topic is in, so it can name topics but "
            "not tag records. Add the model’s doc-topics file, and your records.",
            "Add doc-topics or records…",
            partial(self.action_wanted.emit, "Add Doc-Topics or Records"),
        )
        self._pages = QStackedLayout(self)
        self._pages.addWidget(listing)
        self._pages.addWidget(invitation)
        self.threshold.valueChanged.connect(lambda value: self.set_threshold(round(value, 2)))
        tally.updated.connect(self.outdate)

    def refresh(self) -> None:
        session, topic_id = self.session, self.topic_id
        self._pages.setCurrentIndex(0 if session.shares else 1)
        if topic_id is None:
            self.rows.clear()
            self.summary.clear()
            self._by_weight.hide()
            return
        review, held = session.reviews[topic_id], self._weights_of(topic_id)
        threshold = review.threshold or session.settings.threshold
        by_weight = bool(review.threshold) or tags_by_weight(session.settings, session.catalogue)
        reaching, key = held.reaching(threshold), topic_key(topic_id, review)
        figures, tagged = self._tally.figures, None
        if review.decision == "approved" and figures and key in figures.counts:
            tagged = figures.records_of(key)
            summary = (
                f"“{review.label}” is on {counted(len(tagged), 'record')}. Untick a wrong one."
            )
        elif by_weight:
            tagged = np.sort(held.records[:reaching])
            summary = f"Would tag {counted(reaching, 'record')}"
        else:
            summary = f"{counted(reaching, 'record')}, the most typical first"
            if len(held.records) > reaching:
                summary += ", then those that only touch on it"

        def remark(place: int) -> str:
            is_dropped = place < reaching and not _holds(tagged, held.records[place])
            return "over the cap" if by_weight and is_dropped and self._tally.is_current else ""

        def weight(place: int) -> str:
            # Rounded down, so that no weight under the threshold looks equal to it.
            return f"{int(held.weights[place] * 100 + 1e-9) / 100:.2f}"

        ticks = Ticks(key, tagged, partial(self._decide, topic_id))
        self.table.cut_off = reaching if by_weight else None
        self.rows.show(Listing(held.records, weight, remark, ticks, each_title_once=True))
        self.summary.setText(summary)
        with QSignalBlocker(self.threshold):
            self.threshold.setValue(threshold)
        self.default.setVisible(review.threshold is not None)
        self._by_weight.setVisible(by_weight)

    def save_typing(self) -> None:
        self.threshold.interpretText()

    def set_threshold(self, threshold: float | None) -> None:
        """With a threshold of its own, the topic tags by weight."""
        if self.topic_id:
            self.session.do(decisions.set_topic_threshold, self.topic_id, threshold)
            self.outdate()
            self.show_cut_off()

    def show_cut_off(self) -> None:
        """Scroll to where the tagged records end."""
        self.save_typing()
        row = min(self.rows.row_from(self.table.cut_off or 0), self.rows.rowCount() - 1)
        centre = QAbstractItemView.ScrollHint.PositionAtCenter
        self.table.scrollTo(self.rows.index(row, RECORD), centre)

    def _weights_of(self, topic_id: str) -> Weights:
        wanted = topic_id, self.session.catalogue
        if self._weights is None or self._weights[0] != wanted:
            self._weights = wanted, self.session.catalogue.weights(topic_id)
        return self._weights[1]

    def _decide(self, topic_id: str, records: list[int], tagged: bool | None) -> None:
        act = partial(set_topic_tags, topic_id=topic_id, records=records, tagged=tagged)
        self.session.do_on_records(len(records), act)


def _holds(ascending: Numbers | None, number: int) -> bool:
    if ascending is None:
        return False
    return bool(ascending.searchsorted(number, "right") > ascending.searchsorted(number))
