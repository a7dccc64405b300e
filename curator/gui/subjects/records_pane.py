"""A subject's new records, the surest first; those that it nearly fits; and those that had it."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtWidgets import QVBoxLayout

from curator.gui.figures import Figures
from curator.gui.pane import Pane
from curator.gui.record_list.rows import Listing, Numbers, Ticks
from curator.gui.record_list.table import RecordTable
from curator.gui.session import Session
from curator.gui.subjects.rows import Row
from curator.gui.tally import Tally
from curator.project.verdicts import set_tags
from curator.subjects import Subject
from curator.tagging.data import CATALOGUED


class SubjectRecords(Pane):
    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__(session)
        self._tally = tally
        self._row: Row | None = None
        self._order: tuple[object, Numbers, NDArray[np.float32]] | None = None
        self.table = RecordTable(session, "The subject’s records")
        self.table.offer_reading()
        self.setFocusProxy(self.table)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addWidget(self.table)

    def show_row(self, row: Row | None) -> None:
        self._row = row
        self.outdate()

    def refresh(self) -> None:
        row, figures, rows = self._row, self._tally.figures, self.table.rows
        self.table.fit_figures("" if row and row.proposal else "99%")
        if row and row.proposal:
            ticks = Ticks(row.subject.key, None, partial(self._decide, row.subject))
            rows.show(Listing(row.proposal.records, ticks=ticks, each_title_once=True))
        elif row and row.approved and figures and row.subject.key in figures.counts:
            key = row.subject.key
            numbers, chances = self._ordered(key, figures)
            ticks = Ticks(key, figures.records_of(key), partial(self._decide, row.subject))
            figure, remark = partial(_figure, chances), partial(_remark, chances)
            rows.show(Listing(numbers, figure, remark, ticks, each_title_once=True))
        else:
            rows.clear()

    def _ordered(self, key: str, figures: Figures) -> tuple[Numbers, NDArray[np.float32]]:
        """The order is kept while the records are being ticked, so that none moves away."""
        tagging = figures.tagging
        grounds = key, self.session.catalogue, tagging.approved[key], tagging.by_weight
        has_focus = self.table.hasFocus() or self.table.underMouse()
        if self._order is None or self._order[0] != grounds or not has_focus:
            tags = tagging.of_subject(key)
            numbers, chances = [tags.records], [tags.confidences]
            if scores := tagging.scores.get(key):
                others = ~np.isin(scores.records, tags.records)
                numbers.append(scores.records[others])
                chances.append(scores.confidences[others])
            denied = [v.record for v in tagging.verdicts if v.subject_key == key and not v.is_right]
            numbers.append(np.setdiff1d(np.array(denied, np.int32), np.concatenate(numbers)))
            chances.append(np.full(len(numbers[-1]), np.nan, np.float32))
            every, chance = np.concatenate(numbers), np.concatenate(chances)
            order = np.argsort(chance >= CATALOGUED, kind="stable")
            self._order = grounds, every[order], chance[order]
        return self._order[1:]

    def _decide(self, subject: Subject, records: list[int], tagged: bool | None) -> None:
        act = partial(set_tags, subject=subject, records=records, tagged=tagged)
        self.session.do_on_records(len(records), act)


def _figure(chances: NDArray[np.float32], place: int) -> str:
    chance = float(chances[place])
    return f"{min(chance, 0.99):.0%}" if chance < CATALOGUED else ""


def _remark(chances: NDArray[np.float32], place: int) -> str:
    return "had it already" if chances[place] >= CATALOGUED else ""
