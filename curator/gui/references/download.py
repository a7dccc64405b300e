"""The dialog that offers a reference to download, and shows what it takes before it starts."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from curator.gui.dialog_parts import closing_buttons
from curator.gui.jobs import Job, run_job
from curator.gui.references.indexing import Indexing
from curator.gui.widgets import button, column_of, plain_label, row_of, title_label
from curator.progress import Progress
from curator.reference.download import DownloadPlan, begun_downloads, download, plan_download
from curator.reference.publishers import newest_wikipedia, pubmed_share
from curator.reference.web import Client
from curator.strings import size

_OFFERS = {
    "simplewiki": (
        "Simple English Wikipedia",
        "Everyday subjects. The quickest to get, and a good first choice.",
    ),
    "enwiki": (
        "English Wikipedia",
        "Nearly every subject. Tens of gigabytes, and some hours to index.",
    ),
    "pubmed": ("PubMed", "Titles and abstracts in medicine and the life sciences."),
}
_ABOUT = "The text is downloaded once and indexed while you work. After that it serves offline."
_CREDIT = (
    "Wikipedia is by its contributors, under CC BY-SA. "
    "PubMed is courtesy of the U.S. National Library of Medicine."
)
_UNCHECKED = "“Check size” asks the publisher how large it is. Nothing is downloaded yet."


class DownloadDialog(QDialog):
    def __init__(self, indexing: Indexing, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Download a reference")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._indexing = indexing
        self._plan: DownloadPlan | None = None
        self._job: Job | None = None
        self.choices = {key: QRadioButton(title) for key, (title, _) in _OFFERS.items()}
        group = QButtonGroup(self)
        for key, choice in self.choices.items():
            choice.setAccessibleDescription(_OFFERS[key][1])
            group.addButton(choice)
        self.share = QSpinBox(minimum=1, maximum=100, value=5, suffix="%")
        self.contact = QLineEdit(placeholderText="Optional. Wikimedia asks who is downloading.")
        self.summary = plain_label()
        self.summary.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.check_button = button("Check &size", self._check)
        self.download_button = button("&Download", self._download)
        self._lay_out()
        group.buttonToggled.connect(self._forget_plan)
        self.share.valueChanged.connect(self._forget_plan)
        self.choices["simplewiki"].setChecked(True)

    def _lay_out(self) -> None:
        offers = []
        for key, choice in self.choices.items():
            note = plain_label(_OFFERS[key][1], muted=True)
            note.setIndent(self.fontMetrics().height() * 3 // 2)
            offers.append(column_of(choice, note, spacing=0))
        form = QFormLayout()
        form.addRow("Share of &PubMed:", self.share)
        form.addRow("Your &email:", self.contact)
        self.share.setMaximumWidth(self.share.sizeHint().width() * 3 // 2)
        foot = row_of(self.check_button)
        foot.addWidget(closing_buttons(self, self.download_button))
        parts: list[QWidget | QLayout] = [title_label("Get a reference"), plain_label(_ABOUT)]
        parts += [*offers, form, self.summary, plain_label(_CREDIT, muted=True), foot]
        self.setLayout(column_of(*parts, stretched=self.summary, margins=(10,) * 4, spacing=10))
        self.setMinimumWidth(80 * self.fontMetrics().averageCharWidth())

    def _chosen(self) -> str:
        return next((key for key, choice in self.choices.items() if choice.isChecked()), "")

    def _forget_plan(self) -> None:
        if self._job:
            self._job.cancel()
        self.share.setEnabled(self._chosen() == "pubmed")
        self._say(_UNCHECKED)

    def _check(self) -> None:
        key, percent, client = self._chosen(), self.share.value(), Client(self.contact.text())

        def ask(_: Progress) -> DownloadPlan:
            if key == "pubmed":
                return plan_download(pubmed_share(percent, client))
            return plan_download(newest_wikipedia(key, _OFFERS[key][0], client, begun_downloads()))

        self._say("Asking the publisher…")
        self.check_button.setEnabled(False)
        self._job = run_job(self, ask, self._show_plan, lambda error: self._say(str(error)))

    def _show_plan(self, plan: DownloadPlan) -> None:
        name = plan.release.name
        if plan.is_built or plan.store in self._indexing.stores():
            self._say(f"You already have {name}" + ("." if plan.is_built else " on its way."))
            return
        begun = f", of which {size(plan.remaining)} is left" if plan.remaining < plan.total else ""
        fits = plan.needed <= plan.free
        self._say(
            f"{name} is a download of {size(plan.total)}{begun}.\n"
            f"With its index it needs about {size(plan.needed)} of disk, and "
            f"{'' if fits else 'only '}{size(plan.free)} is free.\n"
            + ("The download is deleted once it is indexed." if fits else "Free some space first."),
            plan if fits else None,
        )

    def _say(self, text: str, plan: DownloadPlan | None = None) -> None:
        self._plan = plan
        self.summary.setText(text)
        self.check_button.setEnabled(True)
        self.download_button.setEnabled(plan is not None)
        (self.download_button if plan else self.check_button).setDefault(True)

    def _download(self) -> None:
        if plan := self._plan:
            fetch = partial(download, plan.release, Client(self.contact.text()))
            self._indexing.promise(plan.store)
            self._indexing.start(plan.store, [plan.folder], fetch)
            self.accept()
