"""The view of everyone's ratings: who agrees, and which topics are disputed."""

from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from curator.gui.choosers import choose_target, save_guarded
from curator.gui.dialog_parts import fit
from curator.gui.session import Session
from curator.gui.studies.colleagues import AskDialog, merge_answers
from curator.gui.studies.dialog import StudyDialog, show_report
from curator.gui.widgets import button, plain_label, table
from curator.progress import Progress
from curator.project.project import Project
from curator.studies import reports
from curator.studies.agreement import Agreement, agreement
from curator.studies.forms import RATINGS, save_ratings
from curator.studies.ratings import load_ratings, remove_ratings

_PURPOSE = (
    "Agreement says how alike two rankings of the topics are: 1 is the same order, and 0 is no "
    "relation. In published studies people reach 0.5 to 0.8 with each other."
)
_ABOUT_TOPICS = "The most disputed topics come first. Enter or a double click goes to a topic."
_EMPTY = (
    "Nobody has rated these topics yet. Rate them yourself with the advice hidden, or ask "
    "colleagues and merge their answers."
)


class RatingsDialog(StudyDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, "Ratings and agreement", _PURPOSE)
        self.summary = plain_label()
        self.raters = table("Raters", [])
        self.remove_button = button(
            "Remo&ve rater", self._remove, "Take out this rater’s ratings. Undo brings them back."
        )
        self.topics = table("Rated topics", [])
        self.save_button = button("&Save as a spreadsheet…", self._save)
        self.body.addWidget(self.summary)
        self.body.addWidget(self.raters, 2)
        self.body.addWidget(plain_label(_ABOUT_TOPICS, muted=True))
        self.body.addWidget(self.topics, 3)
        self.set_buttons(
            button("&Rate topics…", self._rate),
            button("&Ask a colleague…", lambda: AskDialog(session, self).open()),
            button("&Merge answers…", lambda: merge_answers(session, self)),
            self.save_button,
            self.remove_button,
        )
        self.raters.currentItemChanged.connect(self._allow_removal)
        self.topics.itemActivated.connect(self._go_to)
        session.changed.connect(self._compute)
        session.advised.connect(self._compute)
        fit(self, 1100, 660)
        self._show(agreement({}, {}))
        self.summary.clear()
        self._compute()

    def _compute(self) -> None:
        assessments = {id: advice.assessment for id, advice in self.session.advice.items()}

        def work(project: Project, _: Progress) -> Agreement:
            return agreement(load_ratings(project), assessments)

        self.run("Comparing the ratings", self.session.in_project(work), self._show)

    def _show(self, found: Agreement) -> None:
        self.summary.setText("\n".join(reports.agreement_lines(found)) if found.raters else _EMPTY)
        show_report(self.raters, reports.raters_report(found))
        show_report(self.topics, reports.topics_report(found.topics, self.session.topics))
        self.save_button.setEnabled(bool(found.raters))
        self._allow_removal()

    def _allow_removal(self) -> None:
        self.remove_button.setEnabled(self.raters.currentItem() is not None)

    def _remove(self) -> None:
        if item := self.raters.currentItem():
            self.session.do(remove_ratings, item.text(0))

    def _rate(self) -> None:
        self.accept()
        self.questions_wanted.emit(RATINGS)

    def _go_to(self, item: QTreeWidgetItem) -> None:
        self.accept()
        self.topic_wanted.emit(item.text(0))

    def _save(self) -> None:
        suggested = self.session.path.with_name(f"{self.session.path.stem}, all ratings.xlsx")
        kinds = "Spreadsheets (*.xlsx *.csv)"
        if target := choose_target(self, "Save the ratings as", suggested, kinds):

            def write(project: Project, _: Progress, force: bool) -> None:
                save_ratings(project, target, force=force)

            save_guarded(self, self.session, "Saving the ratings", write)
