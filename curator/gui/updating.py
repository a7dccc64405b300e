"""Following the catalogue from month to month: an update, and more topics in the same project."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QRadioButton, QSpinBox

from curator.gui.choosers import choose_file, choose_folder
from curator.gui.dialog_parts import closing_buttons
from curator.gui.messages import show_message
from curator.gui.widgets import button, plain_label, title_label
from curator.gui.workspace import Workspace
from curator.progress import Progress
from curator.project.editions import News
from curator.project.learning import Learner
from curator.strings import counted

_MOST_TOPICS = 500


class _Form(QDialog):
    def __init__(self, workspace: Workspace, title: str, about: str) -> None:
        super().__init__(workspace.window())
        self.workspace = workspace
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(30 * self.fontMetrics().height())
        self.form = QFormLayout(self)
        self.form.setContentsMargins(18, 16, 18, 14)
        self.form.setSpacing(10)
        self.form.addRow(title_label(title))
        self.form.addRow(plain_label(about))

    def end_with(self, verb: str) -> None:
        self.go = button(verb, self.accept)
        self.form.addRow(closing_buttons(self, self.go))
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))


def update(workspace: Workspace, path: Path | None = None) -> None:
    source = workspace.session.catalogue.edition.source
    if source is None or source.kind == "names":
        ways = [
            ("Add records…", partial(workspace.action_wanted.emit, "Add Doc-Topics or Records"))
        ]
        show_message(workspace, "This project has no records to update yet.", actions=ways)
        return
    choose = choose_folder if source.path and source.path.is_dir() else choose_file
    if path := path or choose(workspace, "Choose a newer export, or only the new records"):
        UpdateDialog(workspace, path).open()


class UpdateDialog(_Form):
    def __init__(self, workspace: Workspace, path: Path) -> None:
        about = (
            "New records are added and tagged, and changed ones are refreshed. The others keep "
            "exactly their tags, and your own verdicts stay. Undo takes the update back."
        )
        super().__init__(workspace, f"Update from {path.name}", about)
        self._path = path
        self.retire = QCheckBox("This is the &whole catalogue: retire the records that it lacks")
        self.form.addRow(self.retire)
        self.end_with("Update")
        self.accepted.connect(self._update)

    def _update(self) -> None:
        workspace, path, retire = self.workspace, self._path, self.retire.isChecked()

        def work(learner: Learner, progress: Progress) -> tuple[str, int, bool]:
            from curator.project.update import update_project

            done = update_project(learner.project, path, progress, retire_missing=retire)
            summary = " ".join([str(done), *progress.warnings])
            progress.warnings.clear()
            return summary, done.new, done.many_fit_nothing

        activity = "Updating from the catalogue"
        workspace.session.change(activity, work, lambda done: _report(workspace, *done))


def _report(workspace: Workspace, summary: str, new: int, many_fit_nothing: bool) -> None:
    ways = [("Show the new records", partial(workspace.show_view, "Records", "New"))] if new else []
    if many_fit_nothing:
        ways.append(("Find topics among them…", partial(find_more_topics, workspace, "new")))
    workspace.offers.report(summary, ways)


def find_more_topics(workspace: Workspace, among: str = "untagged", parent_topic: str = "") -> None:
    if workspace.session.catalogue.has_text.any():
        MoreTopicsDialog(workspace, among, parent_topic).open()
    else:
        show_message(workspace, "Topics are found in records’ text, and this project has none.")


class MoreTopicsDialog(_Form):
    """Trains on the untagged records, the new ones, or one topic's."""

    def __init__(self, workspace: Workspace, among: str, parent_topic: str) -> None:
        about = "The topics are added to this project, for you to review. Your tags stay."
        if parent_topic:
            records = counted(workspace.tally.sizes.get(parent_topic, 0), "record")
            about = f"Look for narrower topics in its {records}. {about}"
        title = f"Split topic {parent_topic}" if parent_topic else "Find more topics"
        super().__init__(workspace, title, about)
        self._parent_topic = parent_topic
        self.among: dict[str, QRadioButton] = {}
        if not parent_topic:
            self._offer_records(among)
        self.count = QSpinBox(minimum=1, maximum=_MOST_TOPICS)
        self.count.setSpecialValueText("Let the program choose")
        self.form.addRow("&Number of topics", self.count)
        self.end_with("Find topics")
        self.accepted.connect(self._train)

    def _offer_records(self, chosen: str) -> None:
        figures, news = self.workspace.tally.figures, self.workspace.session.catalogue.edition.news
        untagged = f" ({len(news) - figures.tagged:,})" if figures else ""
        new = np.count_nonzero(news == News.NEW)
        self.among["untagged"] = QRadioButton(f"Among the &untagged records{untagged}")
        self.among["new"] = QRadioButton(f"Among the ne&w records of the last update ({new:,})")
        self.among["new"].setEnabled(bool(new))
        self.among[chosen].setChecked(True)
        for choice in self.among.values():
            self.form.addRow(choice)

    def _train(self) -> None:
        workspace, topic_id = self.workspace, self._parent_topic
        among = next((name for name, choice in self.among.items() if choice.isChecked()), "")
        topics = self.count.value() if self.count.value() > 1 else None

        def work(learner: Learner, progress: Progress) -> list[str]:
            from curator.project import runs

            if topic_id:
                return runs.split_topic(learner.project, topic_id, progress, topics)
            return runs.find_more_topics(learner, among, progress, topics)

        def show(found: list[str]) -> None:
            workspace.show_view("Topics", found)
            remark = f"Found {counted(len(found), 'topic')}, listed here. Undo takes them away."
            workspace.remarked.emit(remark)

        workspace.session.change("Finding topics", work, show)
