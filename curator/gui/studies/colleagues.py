"""Sending questions to colleagues, and merging what comes back."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from curator.gui.choosers import choose_files, choose_target, save_guarded
from curator.gui.job_bar import run_blocking
from curator.gui.messages import show_message
from curator.gui.session import Session
from curator.gui.studies.dialog import PROJECTS, StudyDialog
from curator.gui.widgets import button, plain_label
from curator.progress import Progress
from curator.project.project import Project
from curator.project.schema import SUFFIX
from curator.studies.answers import MAX_NAME_LENGTH
from curator.studies.forms import RATINGS, Questionnaire, ask
from curator.studies.intrusion import SOURCES, IntrusionTest
from curator.studies.merging import merge

_FORMS = {
    ".xlsx": ("A spreadsheet", "Workbooks (*.xlsx)", "It opens in Excel or LibreOffice."),
    ".csv": ("A CSV file", "CSV files (*.csv)", "It opens in any spreadsheet program."),
    SUFFIX: (
        "A copy of the project",
        PROJECTS,
        "It needs Topic Curator, and opens straight on the questions.",
    ),
}
_CONFLICTS_SHOWN = 8
_ANSWER_FILES = f"Answers (*.xlsx *.csv *.tsv *.txt *{SUFFIX});;All files (*)"


class AskDialog(StudyDialog):
    """Writes one colleague's file. `first` is the task to offer first."""

    def __init__(self, session: Session, parent: QWidget, first: Questionnaire = RATINGS) -> None:
        purpose = (
            "Make a file to send. It holds the topics’ words, but no advice, decisions or "
            "records. When it comes back, choose Merge Colleagues’ Answers."
        )
        super().__init__(session, parent, "Ask a colleague", purpose)
        usual = [RATINGS, *(Questionnaire(IntrusionTest(source)) for source in SOURCES)]
        self._tasks = list(dict.fromkeys([first, *usual]))
        self.task = QComboBox()
        self.task.addItems([_task_name(task) for task in self._tasks])
        self.form = QComboBox()
        for suffix, (name, _, _) in _FORMS.items():
            self.form.addItem(name, suffix)
        self.name = QLineEdit()
        self.name.setMaxLength(MAX_NAME_LENGTH)
        self.name.setPlaceholderText("Optional: they can type it themselves")
        self._about_form = plain_label(muted=True, wrap=False)
        self.form.currentIndexChanged.connect(self._explain_form)
        fields = QFormLayout()
        self.body.addLayout(fields)
        fields.addRow("Their &name:", self.name)
        fields.addRow("Ask them &to:", self.task)
        fields.addRow("S&end them:", self.form)
        fields.addRow("", self._about_form)
        self.close_button.setText("Cancel")
        self.set_buttons(main=button("&Save…", self._save))
        self._explain_form()
        self.setMinimumWidth(620)

    def _explain_form(self) -> None:
        self._about_form.setText(_FORMS[self.form.currentData()][2])

    def _save(self) -> None:
        asked, rater = self._tasks[self.task.currentIndex()], " ".join(self.name.text().split())
        suffix, path = self.form.currentData(), self.session.path
        in_name = "".join(letter for letter in rater if letter.isalnum() or letter in " -")
        parts = (path.stem, "odd word out" if asked.test else "ratings", in_name)
        suggested = path.with_name(", ".join(filter(None, parts)) + suffix)
        if target := choose_target(self, "Save the questions as", suggested, _FORMS[suffix][1]):

            def write(project: Project, progress: Progress, force: bool) -> None:
                ask(project, target, asked, progress, rater, force=force)

            finish = partial(self._finish, target)
            save_guarded(self, self.session, "Writing the questions", write, finish)

    def _finish(self, target: Path) -> None:
        self.accept()
        text = f"“{target.name}” is ready to send."
        show_message(self.parentWidget(), text, f"Folder: {target.parent}")


def merge_answers(session: Session, parent: QWidget) -> None:
    """Ask for files, and merge them as one undo step, or say what is wrong and merge nothing."""
    paths = choose_files(parent, "Choose the files that your colleagues sent", _ANSWER_FILES)

    def begin(overrule: bool) -> None:
        def work(project: Project, progress: Progress) -> tuple[str, list[str], list[str]]:
            merged = merge(project, paths, progress, overrule=overrule)
            return *merged, list(dict.fromkeys(progress.warnings))[:3]

        job = run_blocking(parent, "Reading answers", session.in_project(work), lambda r: tell(*r))
        job.ended.connect(session.catch_up)

    def tell(summary: str, conflicts: list[str], warnings: list[str]) -> None:
        box = show_message(
            parent,
            summary,
            "\n\n".join(filter(None, ["\n".join(conflicts[:_CONFLICTS_SHOWN]), *warnings])),
            details="\n".join(conflicts) if len(conflicts) > _CONFLICTS_SHOWN else "",
            actions=[("Take the last file’s answers", lambda: begin(True))] if conflicts else (),
            dismiss="Leave them out" if conflicts else "",
        )
        box.escapeButton().setFocus()

    if paths:
        begin(overrule=False)


def _task_name(task: Questionnaire) -> str:
    if task.test is None:
        return "Rate the topics"
    name = f"Find intruders from {SOURCES[task.test.source]}"
    name += f", seed {task.test.seed}" if task.test != IntrusionTest(task.test.source) else ""
    return name + (f" ({len(task.topic_ids)} topics)" if task.topic_ids else "")
