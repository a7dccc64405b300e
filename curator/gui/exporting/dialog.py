"""The export dialog: where the tags are going, a preview, the counts, and how to load the file."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from curator.errors import CuratorError, FileError
from curator.export import run
from curator.export.formats import FORMATS
from curator.export.marc.iso2709 import encoding_of
from curator.export.options import ExportOptions
from curator.export.summary import ExportReport, Plan, precision_in_words
from curator.gui.choosers import ANY_FILE, choose_folder, choose_target, show_refusal
from curator.gui.dialog_parts import fit
from curator.gui.exporting.choices import Choices
from curator.gui.exporting.comparison import Comparison
from curator.gui.exporting.destinations import Destinations, suggested_target
from curator.gui.exporting.finished import finished_page
from curator.gui.job_bar import JobBar
from curator.gui.jobs import Job
from curator.gui.session import Session
from curator.gui.sureness import Sureness
from curator.gui.widgets import button, column_of, plain_label, title_label
from curator.progress import Progress
from curator.project.guard import FILE_LIST
from curator.project.project import Project
from curator.records.marc_codec import UTF8

_SITE = "site"
"""The format, and the project's fact that holds the choices for its last site."""


class ExportDialog(QDialog):
    """Show it with `open`. It deletes itself when it closes, and cancels any export under way."""

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session = session
        self._counting: Job | None = None
        self._obstacles = {n: why for n in FORMATS if (why := run.obstacle(session.project, n))}
        self.destinations = Destinations(self._obstacles)
        self.title, self.about = title_label(), plain_label(muted=True)
        self.counts, self.notes = title_label(scale=1.0), plain_label()
        source, last_site = session.project.record_source(), session.project.fact(_SITE, {})
        self.choices = Choices(source, last_site, offer_utf8=encoding_of(session.project) != UTF8)
        self.sureness = Sureness(session)
        self.comparison = Comparison()
        self.finished_page: QWidget | None = None
        self._written = Path()
        self._columns, self._form = QHBoxLayout(), QWidget()
        self.bar = JobBar()
        self.export_button = button("&Export…", self._ask_where)
        self.folder_button = button("Show the &folder", lambda: _open(self._written.parent))
        self.browse_button = button("&Open the site", lambda: _open(self._written / "index.html"))
        self.again_button = button("Export &another", self._start_again)
        self.close_button = button("Cancel", self.reject)
        self._lay_out()
        self.destinations.chosen.connect(self._start_again)
        self.choices.changed.connect(self._refresh)
        self.sureness.changed.connect(self._refresh)
        self.destinations.choose(run.format_named(session.project, None).name)

    def export_to(self, target: Path, *, force: bool = False) -> None:
        """Write the chosen format there, in the background."""
        name, options = self.destinations.name(), self.choices.options()
        chosen = self.choices.chosen()
        self.choices.remember()

        def work(project: Project, progress: Progress) -> ExportReport:
            report = run.export(project, target, name, options, progress, force=force)
            if name == _SITE:
                with suppress(FileError):  # A read-only project can still be exported.
                    project.set_fact(_SITE, chosen)
            return report

        def refuse(error: CuratorError) -> None:
            again = partial(self.export_to, target, force=True)
            show_refusal(self, error, again, [("Save elsewhere…", self._ask_where)])

        job = Job(self)
        job.ended.connect(lambda: self._set_busy(False))
        self._set_busy(True)
        job.start(self._session.in_project(work), self._show_page, refuse)
        self.bar.watch(job, f"Writing {target.name}")

    def done(self, result: int) -> None:
        self._stop_counting()
        self.bar.cancel()
        super().done(result)

    def _lay_out(self) -> None:
        gap = self.fontMetrics().height()
        parts = (self.title, self.about, self.counts, self.sureness, self.notes, self.choices)
        form = column_of(*parts, self.comparison, stretched=self.comparison, spacing=gap // 2)
        form.addStretch()
        self._form.setLayout(form)
        self._columns.setSpacing(gap)
        self._columns.addLayout(
            column_of(title_label("Where are the tags going?"), self.destinations)
        )
        self._columns.addWidget(self._form, 1)
        # A QDialogButtonBox drops a button from the tab order once it has been hidden.
        foot = QHBoxLayout()
        foot.addWidget(self.bar, 1)
        foot.addStretch()
        afterwards = (self.browse_button, self.folder_button, self.again_button)
        for made in (*afterwards, self.export_button, self.close_button):
            foot.addWidget(made)
        whole = QVBoxLayout(self)
        whole.addLayout(self._columns, 1)
        whole.addLayout(foot)
        fit(self, 1330, 790)

    def _refresh(self) -> None:
        """Preview and count the export as it is now set."""
        self._stop_counting()
        name = self.destinations.name()
        format = FORMATS[name]
        self.title.setText(format.title)
        self.about.setText(format.about)
        self.choices.show_format(format)
        self.sureness.setVisible(name not in self._obstacles)
        if name in self._obstacles:
            self.choices.hide()
            self._refuse("Not available for this project", self._obstacles[name])
            return
        try:
            options = self.choices.options()
        except CuratorError as error:
            # The rest stays in place, since the user may be in mid-word.
            self._say("Not ready to export", str(error))
            return
        self._say("Counting the tags…", self.notes.text())
        self._counting = job = Job(self)
        job.start(
            self._session.in_project(partial(self._examine, job, name, options)),
            self._show_plan,
            lambda error: self._refuse("Not ready to export", str(error)),
        )

    def _examine(
        self, job: Job, name: str, options: ExportOptions, project: Project, progress: Progress
    ) -> Plan:
        """Runs on the job's thread. The preview goes first: counting reads every tagged record."""
        job.post(self._show_previews, run.preview(project, name, options, progress))
        return run.plan(project, name, options, progress)

    def _show_previews(self, previews: list[run.Preview]) -> None:
        self.comparison.setVisible(bool(previews))
        self.comparison.show_previews(previews, FORMATS[self.destinations.name()])

    def _show_plan(self, plan: Plan) -> None:
        self.choices.show_counts(plan.counts)
        self.sureness.show_precision(precision_in_words(plan.estimate))
        self._say(plan.headline, "\n".join(f"Note: {note}" for note in plan.notes), ready=True)

    def _refuse(self, headline: str, why: str) -> None:
        self._say(headline, why)
        self.comparison.hide()

    def _say(self, headline: str, more: str, *, ready: bool = False) -> None:
        self.counts.setText(headline)
        self.notes.setText(more)
        self.notes.setVisible(bool(more))
        self.export_button.setEnabled(ready)

    def _stop_counting(self) -> None:
        if self._counting:
            self._counting.cancel()

    def _ask_where(self) -> None:
        format = FORMATS[self.destinations.name()]
        suggested = self._session.read(suggested_target, format)
        patterns = " ".join(f"*{suffix}" for suffix in format.suffixes)
        kinds = f"{format.title} ({patterns});;{ANY_FILE}"
        if format.suffixes:
            target = choose_target(self, f"Export {format.title}", suggested, kinds)
        else:
            # A dialog for saving a file cannot name a folder that exists, as last month's does.
            parent = choose_folder(self, f"Choose where to put the folder “{suggested.name}”")
            target = parent and (
                parent if (parent / FILE_LIST).exists() else parent / suggested.name
            )
        if target:
            self.export_to(target)

    def _set_busy(self, busy: bool) -> None:
        if busy:
            self.setFocus()  # Or it would pass to Cancel, for a second Enter to press.
        for part in (self.destinations, self._form, self.export_button):
            part.setEnabled(not busy)
        self.close_button.setVisible(not busy)

    def _show_page(self, report: ExportReport | None) -> None:
        """The page that ends an export, or with None the form."""
        if self.finished_page:
            self.finished_page.hide()
            self.finished_page.deleteLater()
        self.finished_page = None
        self._form.setVisible(not report)
        if report:
            self._written, self.finished_page = report.files[0].resolve(), finished_page(report)
            self._columns.addWidget(self.finished_page, 1)
            self.finished_page.show()
            self._set_busy(False)
        self.export_button.setVisible(not report)
        self.browse_button.setVisible(bool(report) and self.destinations.name() == _SITE)
        self.folder_button.setVisible(bool(report))
        self.again_button.setVisible(bool(report))
        self.close_button.setText("Close" if report else "Cancel")
        (self.close_button if report else self.export_button).setDefault(True)
        (self.close_button if report else self.destinations).setFocus()

    def _start_again(self) -> None:
        self._show_page(None)
        self.notes.clear()
        self._refresh()


def _open(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))
