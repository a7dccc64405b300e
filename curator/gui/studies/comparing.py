"""Models side by side: projects that exist, or new ones of several sizes."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from curator.advice.advice import GOOD
from curator.gui.choosers import choose_files, choose_folder
from curator.gui.dialog_parts import fit
from curator.gui.jobs import Job
from curator.gui.messages import show_error
from curator.gui.session import Session
from curator.gui.studies.dialog import PROJECTS, StudyDialog, caption, show_report
from curator.gui.widgets import button, literal, plain_label, row_of, table, title_label, tooltip
from curator.progress import Progress
from curator.project.project import Project
from curator.studies.compare import ModelSummary, recommend, summarise
from curator.studies.reports import comparison_report, side_by_side
from curator.studies.retrain import records_to_train_on, try_sizes, usual_sizes

_MODELS_IN_VIEW = 6
_MEASURES = (
    f"Quality runs from 1 to 3, and a good topic has {GOOD} or more. Conceptual relevance is how "
    "well one concept sums up a topic. A record is covered if a good topic has enough weight in it."
)


class _Comparison(StudyDialog):
    """The open project's model, and others as they are judged."""

    invitation = ""
    """What to say while there is only one model."""

    def __init__(self, session: Session, parent: QWidget, title: str, purpose: str) -> None:
        super().__init__(session, parent, title, purpose)
        self.models: list[ModelSummary] = []
        self.figures = table("Models", [])
        self.verdict = title_label(scale=1)
        self.topics = table("The topics of each model, best first", [])
        self.open_button = button("&Open the selected model", self._open)
        self.figures.currentItemChanged.connect(self._allow_opening)
        self.figures.itemActivated.connect(self.open_button.click)

    def lay_out(self, *buttons: QPushButton) -> None:
        self.body.addWidget(self.figures)
        self.body.addWidget(plain_label(_MEASURES, muted=True))
        self.body.addWidget(self.verdict)
        self.body.addWidget(self.topics, 1)
        self.set_buttons(*buttons, self.open_button)
        fit(self, 1100, 660)
        self._show()

    def gather(self, activity: str, others: Callable[[Progress], Iterable[ModelSummary]]) -> Job:
        """Show each model as it comes, after the open project's."""
        own = [] if self.models else [self.session.path]
        self.bar.cancel()
        job = Job(self)
        judged = partial(self.judge, own)

        def work(progress: Progress) -> None:
            for make in (judged, others):
                for model in make(progress):
                    job.post(self._add, model)

        job.start(work)
        return self.bar.watch(job, activity)

    def judge(self, paths: Sequence[Path], progress: Progress) -> Iterable[ModelSummary]:
        """Runs on the job's thread."""
        return (summarise(p, self.session.sources, self.session.settings, progress) for p in paths)

    def _add(self, model: ModelSummary) -> None:
        if all(model.path.resolve() != other.path.resolve() for other in self.models):
            self.models.append(model)
            self._show()

    def _show(self) -> None:
        show_report(self.figures, comparison_report(self.models))
        show_report(self.topics, side_by_side(self.models))
        rows = min(max(2, len(self.models)), _MODELS_IN_VIEW) + 1
        self.figures.setFixedHeight(rows * self.fontMetrics().height() * 3 // 2 + 6)
        width = self.topics.viewport().width() // max(1, len(self.models))
        for column, model in enumerate(self.models):
            self.topics.setColumnWidth(column, max(width, 300))
            if item := self.figures.topLevelItem(column):
                item.setToolTip(0, tooltip(str(model.path)))
        recommendation = recommend(self.models)
        self.verdict.setText(str(recommendation or self.invitation))
        if recommendation:
            best = self.models.index(recommendation.model)
            self.figures.setCurrentIndex(self.figures.model().index(best, 0))
        self._allow_opening()

    def _allow_opening(self) -> None:
        self.open_button.setEnabled(self.figures.currentIndex().row() > 0)

    def _open(self) -> None:
        path = self.models[self.figures.currentIndex().row()].path
        self.accept()
        self.project_wanted.emit(path)


class CompareDialog(_Comparison):
    invitation = "Add another project to compare this model with."

    def __init__(self, session: Session, parent: QWidget) -> None:
        purpose = (
            "Every model is judged as it was trained, by this project’s references and tag "
            "threshold. None is changed."
        )
        super().__init__(session, parent, "Compare models", purpose)
        self.add_button = button("&Add projects…", self._choose)
        self.lay_out(self.add_button)
        self.add_button.setFocus()
        self.add([])

    def add(self, paths: Sequence[Path]) -> None:
        self.add_button.setEnabled(not paths)
        self.gather("Scoring topics", partial(self.judge, paths)).ended.connect(self._allow_adding)

    def _allow_adding(self) -> None:
        self.add_button.setEnabled(self.bar.job is None)

    def _choose(self) -> None:
        if paths := choose_files(self, "Choose the projects to compare with", PROJECTS):
            self.add(paths)


class SizesDialog(_Comparison):
    invitation = "Each size that you train is listed as soon as it is ready."

    def __init__(self, session: Session, parent: QWidget) -> None:
        session.read(records_to_train_on)  # Without any, the dialog does not open.
        purpose = (
            "Fewer topics are broader; more are narrower, and more to review. Each size is "
            "trained on this project’s records and saved as a new project. This one is not changed."
        )
        super().__init__(session, parent, "Try several sizes", purpose)
        present = len(session.topics)
        self.sizes = QLineEdit(", ".join(str(n) for n in usual_sizes(present) if n != present))
        self.folder = session.path.parent
        self.folder_button = button("", self._choose_folder)
        self.train_button = button("&Train", self._train)
        fields = (caption("&Numbers of topics:", self.sizes), self.sizes, self.folder_button)
        self.body.addLayout(row_of(*fields, self.train_button, stretched=self.sizes))
        self.lay_out()
        # Queued, or the same Enter would go on to dismiss any message about the numbers.
        self.sizes.returnPressed.connect(
            self.train_button.click, Qt.ConnectionType.QueuedConnection
        )
        self.bar.cancel_button.setText("Stop")
        self._show_folder()
        self.sizes.setFocus()
        self.gather("Scoring topics", lambda _: ())

    def _choose_folder(self) -> None:
        self.folder = choose_folder(self, "Save the new projects in") or self.folder
        self._show_folder()

    def _show_folder(self) -> None:
        self.folder_button.setText(f"&Save in “{literal(self.folder.name[:30])}”…")
        self.folder_button.setToolTip(tooltip(str(self.folder)))

    def _train(self) -> None:
        typed = re.split(r"[\s,;]+", self.sizes.text().strip(" ,;"))
        if not all(re.fullmatch("[0-9]{1,9}", number) for number in typed):
            show_error(self, "Type the numbers of topics to try, such as 20, 40, 80.")
            return
        sizes, folder, path = list(map(int, typed)), self.folder, self.session.path

        def trained(progress: Progress) -> Iterable[ModelSummary]:
            with Project.open(path) as project:
                yield from try_sizes(project, sizes, folder, progress)

        self.train_button.setEnabled(False)
        self.gather("Starting…", trained).ended.connect(lambda: self.train_button.setEnabled(True))
