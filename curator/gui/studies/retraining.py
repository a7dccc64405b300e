"""Moving on to a new model: training it without unwanted words, and carrying the review over."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QSpinBox, QTreeWidgetItem, QWidget

from curator.gui.choosers import choose_file, choose_target
from curator.gui.dialog_parts import fit
from curator.gui.job_bar import run_blocking
from curator.gui.messages import show_message
from curator.gui.session import Session
from curator.gui.studies.dialog import PROJECTS, StudyDialog, caption
from curator.gui.widgets import button, column_of, plain_label, row_of, table, tooltip
from curator.progress import Progress
from curator.project.paths import free_path
from curator.project.project import Project
from curator.strings import counted, listed
from curator.studies.carry import carry
from curator.studies.retrain import records_to_train_on, retrain, training_settings, unwanted_words
from curator.training.settings import MAX_TOPICS, MIN_TOPICS

_PURPOSE = (
    "Train a new model on the same records, leaving out the words that you struck out and those "
    "of junk topics. It becomes a new project; this one is not changed."
)


class RetrainDialog(StudyDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        session.read(records_to_train_on)  # Without any, the dialog does not open.
        super().__init__(session, parent, "Retrain without these words", _PURPOSE)
        self._settings = session.read(training_settings)
        self._proposed: list[str] = []
        self.junk = table("Junk topics whose words are left out", ["Topic", "Status", "Words"])
        self.words = QPlainTextEdit()
        self.words.setAccessibleName("Words to leave out")
        self.words.setTabChangesFocus(True)
        self.words.setPlaceholderText("Type words here, or tick topics above.")
        self.about_words = plain_label()
        self.topics = QSpinBox()
        self.topics.setRange(MIN_TOPICS, MAX_TOPICS)
        self.topics.setValue(self._settings.topics or MIN_TOPICS)
        self.carry = QCheckBox("&Carry my labels and junk decisions over, for me to confirm")
        self.carry.setChecked(True)
        self._where = plain_label()
        self._where.setMinimumWidth(1)
        self.train_button = button("&Retrain", self._train)
        self._form = QWidget()
        self._lay_out()
        self._list_junk()
        self.junk.itemChanged.connect(self._propose)
        self.words.textChanged.connect(self._explain_words)
        stem = re.sub(r", retrained( \d+)?$", "", session.path.stem)
        self.set_target(free_path(session.path.parent, f"{stem}, retrained"))
        self._propose()

    def set_target(self, path: Path) -> None:
        self.target = path
        self._where.setText(f"Save the new project as “{path.name}” in “{path.parent.name}”.")
        self._where.setToolTip(tooltip(str(path)))

    def typed_words(self) -> list[str]:
        parts = re.split(r"[,;\n]", self.words.toPlainText())
        return list(dict.fromkeys(filter(None, map(str.strip, parts))))

    def _lay_out(self) -> None:
        ticking = "Leave out the words of the &ticked topics, unless an approved topic has them:"
        change = button("Ch&ange…", self._choose_target)
        change.setAccessibleName("Change where the new project is saved")
        form = column_of(
            caption(ticking, self.junk),
            self.junk,
            caption("&Words to leave out, which you can edit:", self.words),
            self.words,
            self.about_words,
            row_of(caption("&Number of topics:", self.topics), self.topics),
            self.carry,
            row_of(self._where, change, stretched=self._where),
            spacing=8,
        )
        self._form.setLayout(form)
        self.body.addWidget(self._form)
        self.close_button.setText("Cancel")
        self.bar.cancel_button.setText("Stop")
        self.set_buttons(main=self.train_button)
        fit(self, 1000, 660)

    def _list_junk(self) -> None:
        """The topics marked as junk, ticked; then those only flagged."""
        reviews, advice = self.session.reviews, self.session.advice
        marked = [id for id, review in reviews.items() if review.decision == "junk"]
        undecided = (id for id in advice if reviews[id].decision == "unreviewed")
        for id in [*marked, *(id for id in undecided if advice[id].assessment.junk)]:
            is_junk = reviews[id].decision == "junk"
            words = ", ".join(reviews[id].kept_words(self.session.topics[id]))
            item = QTreeWidgetItem(self.junk, [id, "Junk" if is_junk else "Flagged", words])
            item.setCheckState(0, Qt.CheckState.Checked if is_junk else Qt.CheckState.Unchecked)
            item.setToolTip(2, tooltip(words))

    def _ticked(self) -> list[str]:
        items = filter(None, map(self.junk.topLevelItem, range(self.junk.topLevelItemCount())))
        return [item.text(0) for item in items if item.checkState(0) == Qt.CheckState.Checked]

    def _propose(self) -> None:
        """Follow the ticks, keeping what was typed or deleted by hand."""
        proposed = unwanted_words(self.session.topics, self.session.reviews, self._ticked())
        before, self._proposed = set(self._proposed), proposed
        dropped = before.difference(proposed)
        kept = [word for word in self.typed_words() if word not in dropped]
        added = [word for word in proposed if word not in before]
        self.words.setPlainText(", ".join(dict.fromkeys(kept + added)))
        self._explain_words()

    def _explain_words(self) -> None:
        words = self.typed_words()
        text = f"{counted(len(words), 'word')} will be left out of every topic"
        if earlier := self._settings.stop_words:
            text += f", besides the {len(earlier):,} left out before"
        reviews, ticked = self.session.reviews, set(self._ticked())
        kept = [id for id in reviews if reviews[id].decision != "junk" and id not in ticked]
        needed = {word for id in kept for word in reviews[id].kept_words(self.session.topics[id])}
        if clashes := [word for word in words if word in needed]:
            text += f". Other topics have {listed(clashes, 8)} too: delete any that you want kept"
        self.about_words.setText(f"{text}.")

    def _choose_target(self) -> None:
        if path := choose_target(self, "Save the new project as", self.target, PROJECTS):
            self.set_target(path)

    def _train(self) -> None:
        target, words, topics = self.target, self.typed_words(), self.topics.value()
        carrying = self.carry.isChecked()

        def work(old: Project, progress: Progress) -> list[str]:
            lines = [retrain(old, target, progress, without=words, topics=topics)]
            if carrying:
                with Project.open(target) as new:
                    lines.append(carry(old.path, new, progress))
            return lines + progress.warnings

        job = self.run("Starting…", self.session.in_project(work), self._finish)
        job.ended.connect(lambda: self._set_busy(False))
        self._set_busy(True)

    def _set_busy(self, busy: bool) -> None:
        self.setFocus()  # Or the focus would pass to Stop, for a second Enter to press.
        self._form.setDisabled(busy)
        self.train_button.setDisabled(busy)

    def _finish(self, lines: list[str]) -> None:
        window = self.parentWidget()
        self.accept()
        self.project_wanted.emit(self.target)
        show_message(window, lines[0], "\n\n".join(lines[1:]))


def carry_into(session: Session, parent: QWidget) -> None:
    """Ask for the earlier project, offer its review as one undo step, and say what came of it."""
    if path := choose_file(parent, "Choose the project that you reviewed", PROJECTS):
        work = session.in_project(partial(carry, path))
        job = run_blocking(parent, "Matching topics", work, partial(show_message, parent))
        job.ended.connect(session.catch_up)
