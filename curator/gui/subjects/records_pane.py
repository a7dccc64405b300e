"""A subject's new records, the surest first; those that it nearly fits; and those that had it."""

from functools import partial

import numpy as np

from curator.gui.figures import Figures
from curator.gui.pane import PANE_MARGINS, Pane
from curator.gui.record_list.rows import Listing, Ticks, tag_records
from curator.gui.record_list.table import RecordTable
from curator.gui.session import Session
from curator.gui.subjects.rows import Row
from curator.gui.tally import Tally
from curator.gui.widgets import column_of
from curator.subjects import Subject
from curator.tagging.data import CATALOGUED, SUREST


class SubjectRecords(Pane):
    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__(session)
        self._tally = tally
        self._row: Row | None = None
        self._order: _Order | None = None
        self.table = RecordTable(session, "The subject’s records")
        self.table.offer_reading()
        self.setFocusProxy(self.table)
        self.setLayout(column_of(self.table, margins=PANE_MARGINS))

    def show_row(self, row: Row | None) -> None:
        self._row = row
        self.outdate()

    def refresh(self) -> None:
        row, figures, rows = self._row, self._tally.figures, self.table.rows
        self.table.fit_figures("" if row and row.proposal else "99%")
        if row and row.proposal:
            rule_out = partial(self._rule_out, row.subject)
            ticks = Ticks(row.subject.key, np.sort(row.proposal.records), rule_out)
            rows.show(Listing(row.proposal.records, ticks=ticks, each_title_once=True))
        elif row and row.approved and figures and row.subject.key in figures.counts:
            key, decide = row.subject.key, partial(tag_records, self.session, row.subject)
            order = self._order = self._order_of(key, figures)
            ticks = Ticks(key, figures.records_of(key), decide, order.is_catalogued)
            listing = Listing(
                order.numbers, order.figure, order.remark, ticks, each_title_once=True
            )
            rows.show(listing)
        else:
            rows.clear()

    def _rule_out(self, subject: Subject, records: list[int], tagged: bool | None) -> None:
        """A tick that is put back only forgets the no, since a yes would approve the proposal."""
        tag_records(self.session, subject, records, None if tagged else tagged)

    def _order_of(self, key: str, figures: Figures) -> "_Order":
        """The order is kept while the records are being ticked, so that none moves away."""
        tagging = figures.tagging
        grounds = key, self.session.catalogue, tagging.approved[key], tagging.by_weight
        is_in_use = self.table.hasFocus() or self.table.underMouse()
        if self._order and self._order.grounds == grounds and is_in_use:
            return self._order
        return _Order(key, figures, grounds)


class _Order:
    """One subject's tags, candidates and refused records, with those that had it last."""

    def __init__(self, key: str, figures: Figures, grounds: object) -> None:
        self.grounds = grounds
        tagging = figures.tagging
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
        had = np.isin(every, figures.holders[key])
        order = np.argsort(had, kind="stable")
        self.numbers, self._chances, self._had = every[order], chance[order], had[order]

    def is_catalogued(self, place: int) -> bool:
        return bool(self._had[place] and self._chances[place] >= CATALOGUED)

    def figure(self, place: int) -> str:
        chance = float(self._chances[place])
        return f"{min(chance, SUREST):.0%}" if chance < CATALOGUED else ""

    def remark(self, place: int) -> str:
        return "had it already" if self._had[place] else ""
