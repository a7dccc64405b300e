from contextlib import ExitStack
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox
from shiboken6 import isValid

from curator.export.formats import FORMATS
from curator.gui.exporting.dialog import ExportDialog
from curator.gui.jobs import jobs_running
from curator.gui.session import Session
from curator.project.decisions import decide
from curator.project.project import Project
from curator.project.tags import Tagging
from curator.tagging.estimate import Estimate
from tests.export.cases import DSPACE, MARC, TABLE, csv_rows, marc_record, marc_records, reviewed


@pytest.fixture
def settle(qtbot):
    return lambda: qtbot.waitUntil(lambda: not jobs_running())


@pytest.fixture
def open_dialog(tmp_path, settle):
    with ExitStack() as stack:
        dialogs = []

        def opened(content=MARC, *more, **named):
            name = f"p{len(dialogs)}.curator"
            project = stack.enter_context(reviewed(tmp_path, content, *more, name=name, **named))
            dialogs.append(dialog := ExportDialog(Session(project)))
            dialog.open()
            settle()
            return dialog

        yield opened
        for dialog in filter(isValid, dialogs):
            dialog.reject()
        settle()


@pytest.fixture
def save_as(monkeypatch):
    """Answers the file dialog."""

    def answer(path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        return path

    return answer


def words_of(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel))


@pytest.mark.parametrize(
    ("content", "name"), [(MARC, "marc"), (DSPACE, "dspace"), (TABLE, "table")]
)
def test_it_starts_on_the_way_back_to_the_records_home(open_dialog, content, name):
    assert open_dialog(content).destinations.name() == name


def test_it_counts_previews_exports_and_ends_with_the_steps(open_dialog, save_as, settle, tmp_path):
    dialog = open_dialog(MARC, ["<b>Fabric</b>", "Fishing"])
    assert "3 new tags on 2 of 3 records" in dialog.counts.text()
    assert dialog.choices.changed_only.text().endswith("(2 of 3)")
    shown = dialog.comparison
    assert "653" not in shown.before.toPlainText()
    assert "+ 653 #0 $8 1\\p $a <b>Fabric</b>" in shown.after.toPlainText().splitlines()
    shown.next_button.click()
    assert shown.caption.text() == "Example 2 of 2: Trout"

    dialog.choices.provenance.click()
    settle()
    assert "Trout" in shown.after.toPlainText() and "883" not in shown.after.toPlainText()
    dialog.choices.changed_only.click()
    save_as(tmp_path / "out")
    dialog.export_button.click()
    settle()
    records = marc_records((tmp_path / "out.mrc").read_bytes())
    assert [len(record.get_fields("653", "883")) for record in records] == [2, 1]
    assert dialog.finished_page.isVisible() and not dialog.export_button.isVisible()
    assert "Saved out.mrc" in words_of(dialog.finished_page)
    assert all(step in words_of(dialog.finished_page) for step in FORMATS["marc"].steps)

    dialog.destinations.choose("tags-csv")
    settle()
    target = save_as(tmp_path / "tags.csv")
    dialog.export_button.click()
    settle()
    assert len(csv_rows(target.read_bytes())) == 4
    assert not open_dialog().choices.provenance.isChecked()


def test_every_format_is_previewed_or_says_why_not(open_dialog, settle):
    dialog = open_dialog(DSPACE)
    for name in FORMATS:
        dialog.destinations.choose(name)
        settle()
        is_usable = name not in ("marc", "marcxml", "mrk")
        assert dialog.export_button.isEnabled() == dialog.comparison.isVisible() == is_usable
        assert ("not MARC" in dialog.notes.text()) != is_usable


def test_the_keyboard_goes_from_the_list_to_the_buttons(open_dialog):
    dialog = open_dialog()
    stops = [dialog.focusWidget() for _ in range(12) if dialog.focusNextChild()]
    last = stops.index(dialog.destinations)
    assert stops[last - 3 : last] == [
        dialog.comparison.after,
        dialog.export_button,
        dialog.close_button,
    ]


def test_a_withdrawn_tag_is_counted_and_marked(open_dialog, settle, tmp_path):
    dialog = open_dialog()
    dialog.export_to(tmp_path / "out.mrc")
    settle()
    with Project.open(tmp_path / "p0.curator") as project:
        decide(project, ["0"], "junk")
    dialog.again_button.click()
    settle()
    assert "To remove: 1 tag" in dialog.counts.text()
    assert "− 653 #0 $8 1\\p $a Fabric" in dialog.comparison.before.toPlainText().splitlines()


def test_the_choice_of_surer_tags_is_the_projects(open_dialog, settle, qtbot, tmp_path):
    dialog = open_dialog()
    qtbot.keyClick(dialog.sureness.level, Qt.Key.Key_Down)
    settle()
    with Project.open(tmp_path / "p0.curator") as project:
        assert project.settings().sureness == "surer"
    assert dialog.export_button.isEnabled()


def test_a_site_publishes_the_previewed_fields_and_keeps_its_choices(
    open_dialog, settle, tmp_path, monkeypatch
):
    dialog = open_dialog(TABLE)
    dialog.destinations.choose("site")
    settle()
    site, shown = dialog.choices, dialog.comparison.after
    assert "making lace" in shown.toPlainText() and "Doe" not in shown.toPlainText()
    for label, state in [("Text", Qt.CheckState.Unchecked), ("Creator", Qt.CheckState.Checked)]:
        site.fields.findItems(label, Qt.MatchFlag.MatchStartsWith)[0].setCheckState(state)
    site.record_url.setText("https://example.org/")
    assert "{id}" in dialog.notes.text() and not dialog.export_button.isEnabled()
    site.record_url.insert("{id}")
    settle()
    assert "making lace" not in shown.toPlainText() and "Creator: Doe" in shown.toPlainText()
    assert "Link: https://example.org/001" in shown.toPlainText()

    for chosen in (tmp_path, tmp_path / "p0-site"):  # Where it goes, and then the site itself.
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, at=chosen: str(at))
        dialog.export_button.click()
        settle()
        assert f"Saved p0-site In {tmp_path} " in words_of(dialog.finished_page)
        assert dialog.browse_button.isVisible()
        dialog.again_button.click()
        settle()
    records = (tmp_path / "p0-site" / "data" / "records-0.js").read_text()
    assert "Doe" in records and "making lace" not in records
    with Project.open(tmp_path / "p0.curator") as project:
        later = ExportDialog(Session(project))
        later.destinations.choose("site")
        assert later.choices.chosen() == site.chosen()
        later.reject()
        settle()


def test_random_checks_give_an_interval_in_the_dialog_the_report_and_the_site(
    open_dialog, settle, tmp_path, monkeypatch
):
    checked = Estimate(confirmed=0, unchecked=900, expected=0.7, sampled=50, sampled_right=40)
    monkeypatch.setattr(Tagging, "estimate", lambda *_: checked)
    dialog = open_dialog()
    said = "About 80% of the tags are right: between 67% and 89%"
    assert said in dialog.sureness.precision.text()
    for name in ("report", "site"):
        dialog.destinations.choose(name)
        dialog.export_to(tmp_path / name)
        settle()
    assert said in (tmp_path / "report").read_text("utf-8")
    assert "40 proved right" in (tmp_path / "site" / "about.html").read_text("utf-8")


def test_a_refused_label_is_named(open_dialog):
    dialog = open_dialog(DSPACE, ["a||b"])
    assert "“a||b”" in dialog.notes.text() and not dialog.export_button.isEnabled()


def test_a_bad_organisation_code_holds_up_marc_alone(open_dialog, settle):
    dialog = open_dialog()
    dialog.choices.organisation.setText("my library")
    assert "not an organisation code" in dialog.notes.text()
    assert not dialog.export_button.isEnabled()
    dialog.destinations.choose("xlsx")
    settle()
    assert dialog.export_button.isEnabled() and not dialog.choices.isVisible()


def test_conversion_is_offered_only_for_marc8(open_dialog, settle):
    assert not open_dialog().choices.utf8.isVisible()
    source = marc_record("001 1", "245 10$aT.", leader="00000nam  2200000 a 4500")
    dialog = open_dialog(source, weights=[[1, 0, 0, 0]])
    assert dialog.choices.utf8.isVisible() and "stay so" in dialog.notes.text()
    dialog.choices.utf8.click()
    settle()
    assert "converted" in dialog.notes.text()


def test_a_source_file_is_refused_and_the_dialog_stays_usable(
    open_dialog, save_as, settle, tmp_path
):
    dialog = open_dialog()
    source = save_as(tmp_path / "records.dat")
    dialog.export_button.click()
    settle()
    assert "made from this file" in dialog.findChild(QMessageBox).text()
    assert source.read_bytes() == MARC
    assert dialog.export_button.isEnabled() and dialog.finished_page is None


def test_it_asks_before_replacing_annifs_second_file(open_dialog, save_as, settle, tmp_path):
    dialog = open_dialog()
    dialog.destinations.choose("annif")
    settle()
    (second := tmp_path / "out-vocabulary.tsv").write_text("mine")
    save_as(tmp_path / "out.tsv")
    dialog.export_button.click()
    settle()
    assert second.read_text() == "mine" and second.name in dialog.findChild(QMessageBox).text()
    next(b for b in dialog.findChild(QMessageBox).buttons() if b.text() == "Replace").click()
    settle()
    assert "Fabric" in second.read_text()


@pytest.mark.parametrize("closing", [False, True])
def test_cancelling_or_closing_stops_the_export(
    open_dialog, settle, tmp_path, monkeypatch, closing
):
    def endless(draft, stream):
        stream.write(b"half")
        while True:
            draft.progress.check()

    dialog = open_dialog()
    monkeypatch.setitem(FORMATS, "marc", replace(FORMATS["marc"], write=endless))
    dialog.export_to(tmp_path / "out.mrc")
    assert dialog.bar.isVisible() and not dialog.destinations.isEnabled()
    dialog.reject() if closing else dialog.bar.cancel_button.click()
    settle()
    assert not list(tmp_path.glob("*out.mrc*"))
    assert closing or dialog.export_button.isEnabled()
