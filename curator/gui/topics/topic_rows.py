"""The topics as rows: what each shows, which are listed, and in what order."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from PySide6.QtCore import Qt

from curator.advice.advice import ranked
from curator.advice.scoring.assessment import Assessment
from curator.gui.list_table import ROOT, Index, Rows
from curator.gui.session import Session
from curator.gui.theme import Tone
from curator.gui.topics import wording
from curator.gui.widgets import tooltip
from curator.project.review import Review
from curator.strings import fold
from curator.topics import TOP_WORDS

_Role = Qt.ItemDataRole


class Column(IntEnum):
    RANK = 0
    LABEL = 1
    TOPIC = 2
    RECORDS = 3
    QUALITY = 4
    STATUS = 5


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    words: tuple[str, ...]
    review: Review
    assessment: Assessment | None
    label: str
    """The librarian's label, or else a suggestion with a question mark."""
    status: str
    tone: Tone
    searched: str
    is_latest: bool

    @property
    def flagged(self) -> bool:
        return self.assessment is not None and self.assessment.junk


FILTERS: dict[str, Callable[[Row], bool]] = {
    "All": lambda _: True,
    "To review": lambda row: row.review.decision == "unreviewed",
    "Flagged": lambda row: row.flagged,
    "Approved": lambda row: row.review.decision == "approved",
    "Junk": lambda row: row.review.decision == "junk",
    "Latest": lambda row: row.is_latest,
}
_SORT_KEYS: dict[int, Callable[[Row], Any]] = {
    Column.TOPIC: lambda row: (len(row.id), row.id),
    Column.QUALITY: lambda row: row.assessment.quality if row.assessment else 0,
    Column.LABEL: lambda row: (not row.label, row.label.casefold()),
    Column.STATUS: lambda row: (row.review.decision, not row.flagged, row.status),
}


@dataclass(frozen=True)
class Arrangement:
    """Which topics are listed, and how they are sorted."""

    filter: str = "All"
    search: str = ""
    column: int = Column.RANK
    descending: bool = False


class TopicRows(Rows):
    """Sorts and filters by itself: a proxy model would call into Python for each comparison."""

    headers = (
        ("Rank", "The topic’s place by quality"),
        ("Label and words", "With a question mark it is a suggestion. Misfits are underlined"),
        ("Topic", "The model’s own number for the topic"),
        ("Records", "How many records the topic weighs much in"),
        ("Quality", "How useful people would find the topic, from 1 to 3"),
        ("Status", "Your decision, or why the topic is flagged"),
    )
    numeric = (Column.TOPIC, Column.RECORDS)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.sizes: Mapping[str, int] = {}
        self._session = session
        self.by_id: dict[str, Row] = {}
        self.ranks: dict[str, int] = {}
        self._by_rank: list[str] = []
        self.listed: list[str] = list(session.topics)
        self.rebuild(session.topics)

    def rebuild(self, topic_ids: Iterable[str]) -> None:
        """Read these topics from the session again. `relist` then shows them."""
        topics = self._session.topics
        self.by_id.update((id, self._row(id)) for id in topic_ids if id in topics)
        self.by_id = {id: self.by_id[id] for id in topics}
        advice = self._session.advice
        order = ranked({id: advice[id] for id in self.by_id if id in advice})
        self.ranks = {id: rank for rank, id in enumerate(order, 1)}
        self._by_rank = order + [id for id in self.by_id if id not in advice]

    def arranged(self, how: Arrangement, keep: Collection[str] = ()) -> list[str]:
        """The ids to list. Those in `keep` stay even if they no longer match."""
        passes, terms = FILTERS[how.filter], fold(how.search).split()
        rows = [row for id in self._by_rank if passes(row := self.by_id[id]) or id in keep]
        for term in terms:
            rows = [row for row in rows if term in row.searched or term == row.id or row.id in keep]
        if how.column == Column.RECORDS:
            rows.sort(key=lambda row: -self.sizes.get(row.id, 0), reverse=how.descending)
        elif how.column != Column.RANK:
            rows.sort(key=_SORT_KEYS[how.column], reverse=how.descending)
        elif how.descending:
            rows.reverse()
        return [row.id for row in rows]

    def relist(self, topic_ids: list[str]) -> None:
        if topic_ids != self.listed:
            self.beginResetModel()
            self.listed = topic_ids
            self.endResetModel()
        else:
            self.repaint()

    def row_at(self, index: Index) -> Row:
        return self.by_id[self.listed[index.row()]]

    def text(self, row: Row, column: int) -> str:
        match column:
            case Column.RANK:
                return str(self.ranks.get(row.id, ""))
            case Column.TOPIC:
                return row.id
            case Column.QUALITY:
                return f"{row.assessment.quality:.1f}" if row.assessment else "…"
            case Column.RECORDS:
                return f"{self.sizes[row.id]:,}" if row.id in self.sizes else ""
        return row.label if column == Column.LABEL else row.status

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.listed)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = self.row_at(index), index.column()
        whole = f"{row.label}\n{', '.join(row.words)}".strip()
        if role == _Role.AccessibleTextRole and column == Column.LABEL:
            return whole
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return self.text(row, column)
        if role == _Role.ToolTipRole and column < Column.QUALITY:
            return tooltip(whole)
        if role == _Role.ToolTipRole and row.assessment:
            return tooltip(wording.reasons(row.assessment))
        return None

    def _row(self, topic_id: str) -> Row:
        topic, review = self._session.topics[topic_id], self._session.reviews[topic_id]
        advice = self._session.advice.get(topic_id)
        assessment = advice.assessment if advice else None
        offered = review.carried.label if review.carried else ""
        if advice and advice.suggestions and not advice.assessment.junk and not review.carried:
            offered = advice.suggestions[0].text
        label = "; ".join(subject.label for subject in review.subjects)
        label = label or (f"{offered}?" if offered and review.decision != "junk" else "")
        words = topic.words[:TOP_WORDS]
        status, tone = wording.status(review, assessment)
        searched = fold(" ".join([*words, label, review.note]).replace("_", " "))
        is_latest = topic_id in self._session.latest_topics
        return Row(topic_id, words, review, assessment, label, status, tone, searched, is_latest)
