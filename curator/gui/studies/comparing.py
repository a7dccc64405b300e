"""Models side by side: projects that exist, and new ones of several sizes."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from curator.advice.scoring.assessment import GOOD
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
from curator.studies.retrain import try_sizes, usual_sizes

_MODELS_IN_VIEW = 6
_PURPOSE = (
    "Add other projects, or train new ones on this project’s records. Fewer topics are broader; "
    "more are narrower, and more to review. No project is changed."
)
_MEASURES = (
    f"Quality runs from 1 to 3, and a good topic has {GOOD} or more. Conceptual relevance is how "
    "well one concept sums up a topic. A record is covered if a good topic has enough weight in it."
)


class CompareDialog(StudyDialog):
    """The open project's model, and others as they are judged by its references and settings."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, "Compare models", _PURPOSE)
        self.models: list[ModelSummary] = []
        present = len(session.topics)
        self.sizes = QLineEdit(", ".join(str(n) for n in usual_sizes(present) if n != present))
        self.folder_button = button("", lambda: self._save_in(choose_folder(self, "Save them in")))
        self.train_button = button("&Train", self._train)
        self.figures = table("Models", [])
        self.verdict = title_label(scale=1)
        self.topics = table("The topics of each model, best first", [])
        self.add_button = button("&Add projects…", self._choose)
        self.open_button = button("&Open the selected model", self._open)
        fields = (caption("&Numbers of topics:", self.sizes), self.sizes, self.folder_button)
        self.body.addLayout(row_of(*fields, self.train_button, stretched=self.sizes))
        for widget in (self.figures, plain_label(_MEASURES, muted=True), self.verdict, self.topics):
            self.body.addWidget(widget)
        self.set_buttons(self.add_button, self.open_button)
        self.bar.cancel_button.setText("Stop")
        fit(self, 1100, 660)

        self.figures.currentItemChanged.connect(self._allow_opening)
        self.figures.itemActivated.connect(self.open_button.click)
        # Queued, or the same Enter would go on to dismiss any message about the numbers.
        self.sizes.returnPressed.connect(
            self.train_button.click, Qt.ConnectionType.QueuedConnection
        )
        self._save_in(session.path.parent)
        self._show()
        self._judge([session.path])

    def _save_in(self, folder: Path | None) -> None:
        if folder:
            self._folder = folder
            self.folder_button.setText(f"&Save in “{literal(folder.name[:30])}”…")
            self.folder_button.setToolTip(tooltip(str(folder)))

    def _choose(self) -> None:
        if paths := choose_files(self, "Choose the projects to compare with", PROJECTS):
            self._judge(paths)

    def _judge(self, paths: list[Path]) -> None:
        sources, settings = self.session.sources, self.session.settings
        self._gather(lambda progress: (summarise(p, sources, settings, progress) for p in paths))

    def _train(self) -> None:
        typed = re.split(r"[\s,;]+", self.sizes.text().strip(" ,;"))
        if not all(re.fullmatch("[0-9]{1,9}", number) for number in typed):
            show_error(self, "Type the numbers of topics to try, such as 20, 40, 80.")
            return
        sizes, folder, path = list(map(int, typed)), self._folder, self.session.path

        def trained(progress: Progress) -> Iterable[ModelSummary]:
            with Project.open(path) as project:
                yield from try_sizes(project, sizes, folder, progress)

        self._gather(trained)

    def _gather(self, models: Callable[[Progress], Iterable[ModelSummary]]) -> None:
        """Show each model as it comes."""
        job = Job(self)

        def work(progress: Progress) -> None:
            for model in models(progress):
                job.post(self._add, model)

        self.sizes.setFocus()  # Or the focus would pass to Stop, for a second Enter to press.
        self._set_busy(True)
        job.ended.connect(lambda: self._set_busy(False))
        job.start(work)
        self.bar.watch(job, "Starting…")

    def _set_busy(self, busy: bool) -> None:
        self.add_button.setDisabled(busy)
        self.train_button.setDisabled(busy)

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
        if len(self.models) > 1:
            best, verdict = recommend(self.models)
            self.verdict.setText(verdict)
            self.figures.setCurrentIndex(self.figures.model().index(self.models.index(best), 0))
        self._allow_opening()

    def _allow_opening(self) -> None:
        row = self.figures.currentIndex().row()
        self.open_button.setEnabled(row >= 0 and self.models[row].path != self.session.path)

    def _open(self) -> None:
        path = self.models[self.figures.currentIndex().row()].path
        self.accept()
        self.project_wanted.emit(path)
