"""The Topics view: its parts, and how they follow each other."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from curator.gui.filter_bar import FilterBar
from curator.gui.jobs import holding_jobs, run_job
from curator.gui.session import Session
from curator.gui.tally import Tally
from curator.gui.topics import PANES
from curator.gui.topics.panes import Panes
from curator.gui.topics.topic_card import TopicCard
from curator.gui.topics.topic_rows import FILTERS, Arrangement, Column
from curator.gui.topics.topic_table import TopicTable
from curator.gui.view import AFTER_THE_PANES_MS, View
from curator.gui.widgets import after_painting, column_of
from curator.progress import Progress
from curator.project.history import Step


class TopicsView(View):
    filters: FilterBar

    def __init__(self, session: Session, tally: Tally, place: Mapping[str, Any]) -> None:
        super().__init__(session, tally)
        self.filters = FilterBar("Search the topics", FILTERS)
        self.table = TopicTable(session)
        self.card = TopicCard(session)
        self.panes = Panes(session, tally)
        side = QWidget()
        side.setLayout(
            column_of(self.card, self.panes, stretched=self.panes, margins=(10, 8, 12, 6))
        )
        self._splitter = self.lay_out([self.filters, self.table], side, 56)
        self.setFocusProxy(self.table)

        self.filters.changed.connect(self._filter)
        self.table.chosen.connect(self._show_selection)
        for left in (self.filters.left, self.card.left):
            left.connect(self.table.setFocus)
        self.panes.label_chosen.connect(self.card.set_label)
        for source in (self.card.notices, self.panes):
            source.topic_wanted.connect(self.table.select)
        self.table.doubleClicked.connect(lambda: self.action_wanted.emit("Type a Label"))
        self.table.entered.connect(partial(self.action_wanted.emit, "Approve and Go On"))
        for part in (self.card, self.card.notices, self.panes):
            part.action_wanted.connect(self.action_wanted)
        session.changed.connect(self._on_change)
        session.advised.connect(self._on_advice)
        session.records_changed.connect(self._on_other_contents)
        tally.sized.connect(self._show_sizes)
        self._show_sizes()
        self._awaiting_ranks = not self._return_to(place) and not session.advice
        """Whether to go to the best topic once it is known, as the user has not moved yet."""
        after_painting(self, self._find_twins, AFTER_THE_PANES_MS)

    def hint(self) -> str:
        if any(review.carried for review in self.session.reviews.values()):
            return "C confirms a topic’s earlier review. Ctrl+A, then C, confirms all"
        return "1 to 8 take a label, L types one, Enter approves, J is for junk"

    def go_to(self, target: str | list[str]) -> None:
        """A topic's id, or the ids of those that have just been found."""
        if isinstance(target, str):
            self.table.select(target)
        else:
            self.filters.choose("Latest")
            self._awaiting_ranks = True

    def show_step(self, step: Step) -> None:
        if len(touched := step.touches("reviews")) == 1:
            self.table.select(str(touched[0][0]))

    def save_typing(self) -> None:
        self.card.save_label()
        for pane in self.panes.made.values():
            pane.save_typing()

    def place(self) -> Mapping[str, Any]:
        how = self.table.arrangement
        return {
            "filter": how.filter,
            "search": how.search,
            "sort": Column(how.column).name,
            "descending": how.descending,
            "topic": self.table.current,
            "pane": self.panes.open_name,
            "split": self._splitter.sizes(),
        }

    def _return_to(self, place: Mapping[str, Any]) -> bool:
        """Go to where the user left off. Returns False if they have not been here before."""
        self.table.arrange(Arrangement())
        # Another release may have named its filters and panes otherwise.
        if place.get("filter") not in FILTERS or place["pane"] not in PANES:
            return False
        self.filters.choose(place["filter"], place["search"])
        if place.get("sort") in Column.__members__:
            order = {"column": Column[place["sort"]], "descending": place["descending"]}
            self.table.arrange(replace(self.table.arrangement, **order))
        self.table.select(place["topic"])
        self.panes.open(place["pane"])
        if all(place["split"]):
            self._splitter.setSizes([10 * size for size in place["split"]])
        return True

    def _filter(self) -> None:
        chosen, typed = self.filters.filter, self.filters.search.text()
        self.table.arrange(replace(self.table.arrangement, filter=chosen, search=typed))
        self._count()

    @holding_jobs()
    def _show_selection(self) -> None:
        self._awaiting_ranks = False
        self.card.show_topics(self.table.selected)
        self.panes.show_topic(self.table.current)

    @holding_jobs()
    def _on_change(self, step: Step) -> None:
        self._awaiting_ranks = False
        if touched := [str(key[0]) for key in step.touches("reviews")]:
            self._refresh(touched)
        self.card.refresh()
        self.panes.outdate()
        self.hint_changed.emit()

    def _on_advice(self, topic_ids: list[str]) -> None:
        self._refresh(topic_ids)
        if self._awaiting_ranks and self.card.typed_label() is None and self.table.rows.listed:
            self.table.select(self.table.rows.listed[0])
        self._awaiting_ranks = False
        if self.table.current in topic_ids:
            self.card.refresh()
            self.panes.outdate()
        elif overview := self.panes.made.get("Overview"):
            overview.outdate()

    def _on_other_contents(self) -> None:
        self.card.notices.twins = {}
        self._refresh(list(self.session.topics))
        if self.filters.filter == "Latest" and not self.session.latest_topics:
            self.filters.choose("All")
        self._find_twins()

    def _show_sizes(self) -> None:
        self.table.rows.sizes = self.tally.sizes
        self.table.setColumnHidden(Column.RECORDS, not self.session.shares)
        self._refresh([])

    def _refresh(self, topic_ids: list[str]) -> None:
        self.table.refresh(topic_ids)
        self._count()

    def _count(self) -> None:
        rows = self.table.rows.by_id.values()
        counts = {name: sum(map(passes, rows)) for name, passes in FILTERS.items()}
        self.filters.show_counts(counts, optional=["Latest"])

    def _find_twins(self) -> None:
        topics = self.session.topics

        def find(_: Progress) -> dict[str, list[str]]:
            from curator.studies.likeness import near_duplicates

            return near_duplicates(topics)

        def take(twins: dict[str, list[str]]) -> None:
            if topics is self.session.topics:
                self.card.notices.twins = twins
                self.card.refresh()

        run_job(self, find, take)
