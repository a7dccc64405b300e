"""How advice is given: the junk flag's strictness, barred labels, and the language model."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QPlainTextEdit,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from curator.gui.choosers import choose_folder
from curator.gui.dialog_parts import closing_buttons, fit
from curator.gui.job_bar import JobBar
from curator.gui.jobs import run_job
from curator.gui.session import Session
from curator.gui.widgets import button, plain_label, row_of, title_label
from curator.project import decisions
from curator.strings import size
from curator.text import encoder

_STRICTNESS = {
    "loose": "&Looser: flag only the plainest junk",
    "normal": "&Normal",
    "strict": "&Stricter: flag doubtful topics too",
}


class AdviceSettings(QDialog):
    """Each choice takes effect at once, and the list when the dialog closes."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.setWindowTitle("Advice and language model")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit(self, 560, 520)
        column = QVBoxLayout(self)
        column.addWidget(title_label("The junk flag", 1.05))
        self.strictness = {key: QRadioButton(text) for key, text in _STRICTNESS.items()}
        for key, choice in self.strictness.items():
            choice.setChecked(key == session.settings.strictness)
            choice.toggled.connect(partial(self._set_strictness, key))
            column.addWidget(choice)
        column.addSpacing(10)
        column.addWidget(title_label("Never suggest these labels", 1.05))
        self.barred = QPlainTextEdit(tabChangesFocus=True, placeholderText="One label to a line")
        self.barred.setAccessibleName("Labels never to suggest, one to a line")
        self.barred.setPlainText("\n".join(session.settings.never_suggest))
        column.addWidget(self.barred, 1)
        column.addSpacing(10)
        column.addWidget(title_label("The language model", 1.05))
        self.about_model = plain_label()
        self.switch = button("", self._switch_model)
        self._own = button(
            "Use a copy on disk…", self._choose_model, "For a computer with no network"
        )
        self._download = JobBar()
        self._download.cancel_button.setText("Stop")
        column.addWidget(self.about_model)
        column.addLayout(row_of(self.switch, self._own))
        column.addWidget(self._download)
        column.addWidget(closing_buttons(self))
        self.finished.connect(self._finish)
        self._show_model()

    def _set_strictness(self, key: str, checked: bool) -> None:
        if checked:
            self._session.do(decisions.set_setting, "strictness", key)

    def _finish(self) -> None:
        self._download.cancel()
        lines = (line.strip() for line in self.barred.toPlainText().splitlines())
        barred = tuple(dict.fromkeys(filter(None, lines)))
        self._session.do(decisions.set_setting, "never_suggest", barred)

    def _show_model(self) -> None:
        about = (
            f"A small language model ({encoder.NAME}) makes the ranking and the labels better. "
            "It runs on this computer, and your records are sent nowhere."
        )
        text, state = "Use it", "It is not in use."
        if self._session.sources.encoder:
            text, state = "Stop using it", "It is in use."
        elif not encoder.encoder_installed():
            state = "It needs the “semantic” extra, which was not installed with this program."
        elif not encoder.encoder_ready():
            text = f"Download it ({size(encoder.DOWNLOAD_BYTES)})"
            state = "It is downloaded once, from Hugging Face."
        self.about_model.setText(f"{about} {state}")
        self.switch.setText(text)
        self._own.setEnabled(encoder.encoder_installed())
        self.switch.setEnabled(encoder.encoder_installed() or bool(self._session.sources.encoder))

    def _switch_model(self) -> None:
        if self._session.sources.encoder:
            self._use(False)
        elif self._download.job is None:
            job = run_job(self, encoder.download_encoder, lambda _: self._use(True))
            self._download.watch(job, "Fetching the language model…")

    def _choose_model(self) -> None:
        if folder := choose_folder(self, "The folder of the language model"):
            job = run_job(self, lambda _: encoder.load_encoder(folder), lambda _: self._use(folder))
            self._download.watch(job, "Checking the folder…")

    def _use(self, model: Path | bool) -> None:
        self._session.choose_sources(encoder=model)
        self._show_model()
