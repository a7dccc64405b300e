"""The Subjects view: which subjects are listed, and what can be done to those selected."""

from collections import Counter
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from curator.gui.filter_bar import FilterBar
from curator.gui.jobs import holding_jobs
from curator.gui.pane import SideTabs
from curator.gui.pictures.coverage import Coverage
from curator.gui.session import Session
from curator.gui.subject_dialog import SubjectDialog
from curator.gui.subjects.card import SubjectCard
from curator.gui.subjects.commands import PANES
from curator.gui.subjects.records_pane import SubjectRecords
from curator.gui.subjects.related import RelatedHeadings
from curator.gui.subjects.rows import Row, SubjectTable, subject_rows
from curator.gui.tally import Tally
from curator.gui.view import EmptyPage, View
from curator.gui.widgets import column_of, isolated
from curator.gui.worker import Inquiry
from curator.progress import Progress
from curator.project import subject_decisions
from curator.project.history import Step
from curator.project.learning import Learner
from curator.strings import counted, fold
from curator.subjects import Subject
from curator.tagging.data import Proposal

_KEYS = {
    "Approved": "L renames or merges, X withdraws, C checks its doubtful tags, N adds a subject",
    "Proposed": "Enter accepts, X rejects, L accepts under another name",
    "Rejected": "Enter accepts after all, R lets it be proposed again",
}
_FILTERS = tuple(_KEYS)
_PROPOSALS = 150
_FEW_LEFT = 10


class SubjectsView(View):
    filters: FilterBar

    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__(session, tally)
        self.rows: dict[str, Row] = {}
        self._proposals: list[Proposal] | None = None
        """They keep their order while they are being decided. None until they are known."""
        self._wants_proposals = True
        self._proposing = Inquiry(session.learning, self)
        self.filters = FilterBar("Search the subjects", _FILTERS)
        self.table, self.empty = SubjectTable(), EmptyPage()
        self.card = SubjectCard(session, self.action_wanted.emit)
        self.records = SubjectRecords(session, tally)
        self.related = RelatedHeadings(session)
        self.coverage = Coverage(session, tally)
        panes = (self.records, self.related, self.coverage)
        self.tabs = SideTabs("About the subject", dict(zip(PANES, panes, strict=True)))
        self.table.empty_text = "No subject matches. Clear the search, or choose another list."
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(self.empty)
        side = QWidget()
        side.setLayout(column_of(self.card, self.tabs, stretched=self.tabs, margins=(10, 8, 12, 6)))
        self.lay_out([self.filters, self._pages], side, 50)
        self.setFocusProxy(self.table)
        if not session.approved:
            self.filters.choose("Proposed")

        self.filters.changed.connect(self._filter)
        self.filters.changed.connect(self.hint_changed)
        self.filters.left.connect(self.setFocus)
        self.table.horizontalHeader().sortIndicatorChanged.connect(lambda: self._relist())
        self.table.chosen.connect(self._show_selection)
        self.table.entered.connect(lambda: self.action_wanted.emit("Accept and Go On"))
        self.table.doubleClicked.connect(lambda: self.action_wanted.emit("Rename or Merge"))
        self.related.swap_wanted.connect(lambda new: self._rename(self.table.selected, new))
        self.coverage.subject_wanted.connect(self.select)
        self.coverage.untagged_wanted.connect(partial(self.view_wanted.emit, "Records", "Untagged"))
        for change in (session.records_changed, session.sources_changed):
            change.connect(self._forget_proposals)
        for change in (session.changed, session.sources_changed, tally.updated):
            change.connect(self.outdate)

    def hint(self) -> str:
        return f"{_KEYS[self.filters.filter]}, F shows the next list"

    @holding_jobs()
    def refresh(self) -> None:
        self.rows = subject_rows(self.session, self.tally.figures, self._proposals or ())
        counts = Counter[str](row.state for row in self.rows.values())
        shown: dict[str, int | None] = {name: counts[name] for name in _FILTERS}
        if self._proposals is None:
            shown["Proposed"] = None
        self.filters.show_counts(shown, optional=["Rejected"])
        if len(self._proposals or ()) == _PROPOSALS and counts["Proposed"] < _FEW_LEFT:
            self._wants_proposals = True
        self._filter()

    def go_to(self, target: str | Subject) -> None:
        """A filter's name, or a subject."""
        if isinstance(target, Subject):
            self.select(target.key)
        else:
            self.filters.choose(target)

    def select(self, key: str) -> None:
        if not self.table.select([key]) and key in self.rows:
            self.filters.choose(self.rows[key].state)
            self.table.select([key])

    def accept(self) -> None:
        """The accepted subjects leave the list of proposals, so the next one is selected."""
        subjects = [row.subject for row in self.table.selected if not row.finds_records]
        if subjects and self.session.do(subject_decisions.accept, subjects):
            self.remarked.emit(f"Accepted {_named(subjects)}.")
        self.setFocus()

    def reject(self) -> None:
        rows = [row for row in self.table.selected if row.state != "Rejected"]
        subjects = [row.subject for row in rows]
        if subjects and self.session.do(subject_decisions.reject, subjects):
            verb = "Withdrew" if rows[0].approved else "Rejected"
            self.remarked.emit(f"{verb} {_named(subjects)}. Undo takes it back.")
        self.setFocus()

    def reopen(self) -> None:
        if subjects := [row.subject for row in self.table.selected if row.can_reopen]:
            self.session.do(subject_decisions.reopen, subjects)
        else:
            self.remarked.emit("Only a subject that was accepted or rejected can be reopened.")

    def ask_to_rename(self) -> None:
        rows = [row for row in self.table.selected if row.state != "Rejected"]
        if not (subjects := [row.subject for row in rows]):
            return
        is_one, named = len(subjects) == 1, _named(subjects)
        approved = (each.subject for each in self.session.approved.values())
        SubjectDialog(
            self.session,
            self,
            f"Rename {named}" if is_one else f"Merge {named} into one",
            "Rename" if is_one else "Merge",
            partial(self._rename, rows),
            own=[subject for subject in approved if [subject] != subjects],
            own_note="Merge with this",
            present=subjects[0],
        ).open()

    def ask_for_new(self) -> None:
        def take(subject: Subject) -> None:
            if self.session.do(subject_decisions.accept, [subject]):
                self.select(subject.key)

        title = "A new subject, which will find its own records"
        SubjectDialog(self.session, self, title, "Accept", take, own=()).open()

    def check_tags(self) -> None:
        rows = self.table.selected
        if len(rows) == 1 and rows[0].estimate:
            self.view_wanted.emit("Check", rows[0].subject)
        else:
            self.remarked.emit("Select one approved subject whose tags have confidences.")

    def search_records(self) -> None:
        if subject := next((row.subject for row in self.table.selected if row.approved), None):
            self.view_wanted.emit("Records", subject)

    def show_topic(self) -> None:
        if ids := [id for r in self.table.selected if r.approved for id in r.approved.topic_ids]:
            self.view_wanted.emit("Topics", ids[0])
        else:
            self.remarked.emit("No topic has this subject.")

    def visit_pane(self, index: int) -> None:
        if not self.tabs.visit(index):
            self.setFocus()

    def show_step(self, step: Step) -> None:
        for (key,) in step.touches("standings")[:1]:
            self.select(str(key))

    def showEvent(self, event: QShowEvent) -> None:
        # What was decided in the other views may have made other proposals the best.
        self._wants_proposals |= self._is_stale
        super().showEvent(event)

    def _rename(self, rows: list[Row], new: Subject) -> None:
        """A proposal that is renamed is accepted under its new name, in place of its own."""
        subjects = [row.subject for row in rows]

        def work(learner: Learner, _: Progress) -> Step | None:
            act = subject_decisions.rename if rows[0].approved else subject_decisions.accept_as
            return act(learner.project, subjects, new)

        def show(step: Step | None) -> None:
            if step:
                self.remarked.emit(f"Done: {step.name}. Undo takes it back.")
            if rows[0].approved:
                self.select(new.key)

        # As a job: it needs the stored scores, and may move very many verdicts.
        self.session.change("Renaming", work, show)

    def _filter(self) -> None:
        """Proposals are sought only when they are looked at, since all other learning waits."""
        if self._wants_proposals and self.filters.filter == "Proposed":
            self._propose()
        else:
            self._relist()

    def _propose(self) -> None:
        self._wants_proposals = False
        if not self.session.catalogue.has_text.any():
            self._proposals = []
        elif not self._proposing.is_open:
            job = self._proposing.ask(
                lambda learner, p: learner.proposals(_PROPOSALS, p), self._take
            )
            job.ended.connect(self._relist)
        self._relist()

    def _take(self, proposals: list[Proposal]) -> None:
        self._proposals, self._wants_proposals = proposals, False
        self.outdate()

    def _forget_proposals(self) -> None:
        self._proposing.drop()
        self._proposals, self.rows, self._wants_proposals = None, {}, True

    def _relist(self) -> None:
        state, terms = self.filters.filter, fold(self.filters.search.text()).split()
        rows = [row for row in self.rows.values() if row.state == state]
        if state == "Approved":
            rows.sort(key=lambda row: row.subject.label.casefold())
        self.table.show_rows([r for r in rows if all(t in fold(r.subject.label) for t in terms)])
        if not rows:
            self._explain_nothing(state)
        self.show_page(self._pages, self.table if rows else self.empty)
        self._show_selection()

    def _explain_nothing(self, state: str) -> None:
        say, topics = self.empty.say, partial(self.view_wanted.emit, "Topics", None)
        if state == "Approved":
            text = "Approve a topic, or accept a proposal. Only approved subjects are exported."
            say("No subject is approved yet", text, "Review the topics", topics)
        elif state == "Rejected":
            say("Nothing is rejected", "A subject that you reject or withdraw is listed here.")
        elif self._proposing.is_open:
            say("Looking for subjects…", "These are subjects that fit records, but no topic gave.")
        elif self._proposals is None:
            say("No proposals yet", "The search for them was stopped.", "Look again", self._propose)
        elif not self.session.catalogue.has_text.any():
            text = "Proposals come from the records’ titles and text, and this project has none."
            add = partial(self.action_wanted.emit, "Add Doc-Topics or Records")
            say("No proposals", text, "Add records…", add)
        elif not (self._proposals or self.session.sources.vocabulary):
            text = "With a vocabulary such as LCSH, the headings that records name are proposed."
            choose = partial(self.action_wanted.emit, "Vocabularies")
            say("No proposals", text, "Choose a vocabulary…", choose)
        else:
            check = partial(self.view_wanted.emit, "Check", None)
            text = "Next, a few answers on doubtful tags make the rest surer."
            say("No proposal is waiting", text, "Check doubtful tags", check)

    @holding_jobs()
    def _show_selection(self) -> None:
        selected = self.table.selected
        only = selected[0] if len(selected) == 1 else None
        self.card.show_rows(selected)
        self.records.show_row(only)
        self.related.show_row(only, self.rows)
        self.coverage.selected = [row.subject.key for row in selected]
        self.coverage.outdate()


def _named(subjects: list[Subject]) -> str:
    one = f"“{isolated(subjects[0].label)}”"
    return one if len(subjects) == 1 else counted(len(subjects), "subject")
