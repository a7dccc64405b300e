"""The Subjects, Check and Records views, on a catalogue that is large enough to learn from."""

import re
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel

import curator
from curator.gui.subject_dialog import SubjectDialog
from curator.gui.updating import MoreTopicsDialog, UpdateDialog
from curator.gui.workspace import VIEWS
from curator.progress import Progress
from curator.project import decisions, subject_decisions
from curator.project.demo import demo_copy
from curator.project.project import Project
from curator.project.verdicts import Answer, answer, load_verdicts, set_tags
from curator.records.read import read_records
from curator.subjects import Heading, Subject
from curator.vocabulary.library import import_vocabulary, list_vocabularies
from tests.projects import make_project, tags_of
from tests.themes import BEES, THEMES, rows_of, write_csv

COUNT = 60


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    """Textiles and Fishing are approved. Every tenth record came with a subject."""
    folder, rows = tmp_path_factory.mktemp("views"), rows_of(range(COUNT))
    for number in range(0, COUNT, 10):
        rows[number]["subject"] = list(THEMES)[number % 3]
    rows[3]["title"] = rows[6]["title"]
    weights = [[0.9 if topic == n % 3 else 0.05 for topic in range(3)] for n in range(COUNT)]
    records = read_records(write_csv(folder / "records.csv", rows), Progress())
    with make_project(folder / "p.curator", THEMES.values(), weights, records) as project:
        decisions.decide(project, ["0"], "approved", "Textiles")
        decisions.decide(project, ["1"], "approved", "Fishing")
        decisions.choose_tags(project, "most")
    return folder / "p.curator"


@pytest.fixture
def path(reviewed, tmp_path):
    return Path(shutil.copy(reviewed, tmp_path))


def go(user, *keys):
    for key in keys:
        user.press(key)
        user.settle()
    return user.view


def choose(user, text):
    """Type in the dialog that asks for a subject, and take what it offers first."""
    user.shown(SubjectDialog)
    user.type(text)
    user.press("Return")
    user.settle()
    user.focus()


def use_vocabulary(user, folder, *lines):
    (folder / "list.csv").write_text("\n".join(["Heading,Broader", *lines]))
    user.session.choose_sources(vocabulary=import_vocabulary(folder / "list.csv", code="local"))
    user.settle()


def saved(user, look):
    with Project.open(user.session.path) as project:
        return look(project)


def labels(user):
    return {label for each in saved(user, tags_of).values() for label in each}


def test_the_demo_leads_a_newcomer_through_every_view(newcomer):
    user = newcomer().open(demo_copy())
    assert list_vocabularies() == []
    assert user.workspace.bar.next_step.text() == "Next: proposed subjects ›"
    view = go(user, "Ctrl+G")
    assert (user.workspace.view_name, view.filters.filter) == ("Subjects", "Proposed")
    proposed = view.table.selected[0].subject.label
    assert proposed not in labels(user)
    go(user, "Return")
    assert proposed in labels(user)
    assert go(user, "Ctrl+3").question.isVisible()
    assert go(user, "Ctrl+4").side.subjects.entries[0].subject.label == "Fishing"


def test_a_proposal_s_records_can_be_unticked_and_ticked_without_approving_it(user):
    view = go(user, "Ctrl+2", "F")
    (row,), rows = view.table.selected, view.records.table.rows
    view.records.setFocus()
    assert rows.tick(0) == Qt.CheckState.Checked
    go(user, "Space")
    assert {(v.subject_key, v.is_right) for v in saved(user, load_verdicts)} == {
        (row.subject.key, False)
    }
    go(user, "Space")
    assert saved(user, load_verdicts) == []
    assert row.subject.key not in user.session.approved


def test_a_subject_says_what_is_new_and_lists_that_first(user):
    view = go(user, "Ctrl+2")
    (row,) = view.table.selected
    assert row.count == sum("Fishing" in tags for tags in saved(user, tags_of).values())
    assert f"{row.count - 2} new, and 2 that had it already" in view.card.trust.text()
    rows = view.records.table.rows
    assert [rows.remark(n) for n in (0, rows.rowCount() - 1)] == ["", "had it already"]


def test_subjects_are_renamed_merged_and_withdrawn_and_undo_takes_each_back(user):
    go(user, "Ctrl+2", "L")
    choose(user, "Angling")
    assert labels(user) == {"Angling", "Textiles"}
    go(user, "L")
    choose(user, "Textiles")
    assert user.view.table.selected[0].origin == "✓ 2 topics"
    go(user, "X")
    assert labels(user) == set()
    go(user, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert labels(user) == {"Fishing", "Textiles"}


def test_a_heading_that_is_in_no_vocabulary_survives_an_idle_rename(user):
    heading = Heading("Fishing", "http://id.worldcat.org/fast/926405", "fast")
    user.session.do(subject_decisions.rename, [Subject("Fishing")], heading)
    go(user, "Ctrl+2", "L")
    choose(user, "")
    assert user.saved("1").heading == heading


def test_the_subject_that_the_dialog_names_is_renamed_whatever_is_selected_by_then(user):
    go(user, "Ctrl+2", "L").table.select(["textiles"])
    choose(user, "Angling")
    assert labels(user) == {"Angling", "Textiles"}


def test_a_typed_label_is_swapped_for_a_heading_and_then_for_its_broader_one(user, tmp_path):
    use_vocabulary(user, tmp_path, "Sports,", "Angling,Sports")
    view = go(user, "Ctrl+2", "L")
    user.session.choose_sources(reference=None)  # As when a download ends behind the dialog.
    choose(user, "angl")
    assert user.saved("1").heading.text == "Angling"
    go(user, "Alt+2")
    view.related.swap.click()
    user.settle()
    assert user.saved("1").heading.text == "Sports"


def test_a_typed_name_is_not_taken_for_a_heading_that_merely_has_its_words(user, tmp_path):
    use_vocabulary(user, tmp_path, "Sports,", "Ice fishing on rivers,Sports")
    go(user, "Ctrl+2", "L")
    choose(user, "River fishing")
    assert user.saved("1").label == "River fishing"


def test_an_exported_tag_that_comes_back_is_not_shown_as_a_cataloguer_s(user, tmp_path):
    with curator.open_project(user.session.path) as project:
        project.export(tmp_path / "tagged.csv", format="table")
        project.update(tmp_path / "tagged.csv")
    user.session.catch_up()
    view = go(user, "Ctrl+4", "Down")
    assert view.filters.buttons["Changed"].isHidden()
    assert "From an earlier export: Fishing" in view.side.text.toPlainText()
    assert "in the catalogue" not in view.side.text.toPlainText()
    assert view.side.subjects.entries[0].note == "From an earlier export"
    assert go(user, "Ctrl+3").gains.so_far.text().startswith("0 new tags")


def test_a_cataloguer_s_subject_is_not_said_to_be_removed(user):
    table = go(user, "Ctrl+2").records.table
    last = table.rows.rowCount() - 1
    table.setFocus()
    go(user, "End", "Space")
    assert table.rows.remark(last) == "stays in the catalogue"
    view = go(user, "Ctrl+4")
    view.table.selectRow(table.rows.number(last))
    assert view.side.subjects.entries[0].note == "Stays in the catalogue"


def test_a_topic_takes_a_second_subject(user):
    user.topics.table.select("1")
    go(user, "M")
    choose(user, "Rivers")
    assert [subject.label for subject in user.saved("1").subjects] == ["Fishing", "Rivers"]


def test_identical_titles_are_listed_once_and_unticked_together(user):
    user.topics.table.select("0")
    table = user.topics.panes.records.table
    (row,) = [n for n in range(table.rows.rowCount()) if table.rows.copies(n) > 1]
    assert table.rows.index(row, 1).data().startswith("2 × ")
    table.setFocus()
    table.selectRow(row)
    go(user, "Space")
    assert not {"r3", "r6"} & saved(user, tags_of).keys()


def test_a_no_on_one_record_does_not_hide_the_tag_on_another_with_its_title(user):
    user.topics.table.select("0")
    rows = user.topics.panes.records.table.rows
    (row,) = [n for n in range(rows.rowCount()) if rows.copies(n) > 1]
    user.session.do(set_tags, Subject("Textiles"), [3, 6], True)
    user.session.do(set_tags, Subject("Textiles"), [rows.number(row)], False)
    user.settle()
    assert (rows.tick(row), rows.remark(row)) == (Qt.CheckState.PartiallyChecked, "")


def test_ctrl_a_selects_in_the_list_that_has_the_keyboard(user):
    table = user.topics.panes.records.table
    table.setFocus()
    user.press("Ctrl+A")
    assert (len(table.selected_numbers()), len(user.topics.table.selected)) == (COUNT, 1)


def test_answers_are_saved_at_once_and_going_back_asks_again(user):
    cards = go(user, "Ctrl+3").cards
    first = cards.current
    go(user, "N")
    skipped = cards.current
    go(user, "S")
    second = cards.current
    go(user, "Y")
    said = {(v.subject_key, v.record): v.is_right for v in saved(user, load_verdicts)}
    assert said == {first.tag: False, second.tag: True}
    assert skipped.tag not in said
    assert "After your 2 answers" in user.view.gains.so_far.text()
    go(user, "Backspace")
    assert (cards.current.tag, len(saved(user, load_verdicts))) == (second.tag, 1)


def test_one_random_answer_does_not_pass_for_the_estimate(user):
    gains = go(user, "Ctrl+3").gains
    tagging = user.tally.figures.tagging
    scores = tagging.scores["fishing"]
    record = int(scores.records[scores.confidences < 1][0])
    subject = tagging.approved["fishing"].subject
    user.session.do(answer, [Answer(record, subject, False, "sample")])
    user.settle()
    assert user.tally.figures.overall.precision == 0
    assert re.fullmatch(r"Perhaps [4-8]\d% right", gains.headline.text())
    assert "going by only 1 random check" in gains.trust.text()


def test_a_scanned_page_is_saved_only_when_confirmed_and_as_one_step(user):
    rows = go(user, "Ctrl+3", "P", "N", "Y", "Space").scan.table.rows
    ticks = {rows.number(n): rows.tick(n) == Qt.CheckState.Checked for n in range(rows.rowCount())}
    assert [*ticks.values()][:2] == [False, True]
    assert saved(user, load_verdicts) == []
    go(user, "Return")
    assert {v.record: v.is_right for v in saved(user, load_verdicts)} == ticks
    go(user, "Ctrl+Z")
    assert saved(user, load_verdicts) == []


def test_a_subject_can_be_scanned_before_its_tags_are_counted(user):
    user.session.do(decisions.decide, ["2"], "approved", "Churches")
    user.workspace.show_view("Check", Subject("Churches"))
    user.settle()
    assert user.view.scan.isVisible()


def test_the_control_for_surer_tags_follows_undo(user):
    level = go(user, "Ctrl+3").gains.sureness.level
    level.setFocus()
    go(user, "End")
    assert saved(user, Project.settings).sureness == "surest"
    go(user, "Ctrl+Z")
    assert level.currentData() == "most"


def test_found_records_get_a_subject_in_one_step_and_lose_it_again(user):
    view = go(user, "Ctrl+4", "F", "Ctrl+F")
    user.type("abbey")
    user.settle()
    go(user, "Return", "Ctrl+A")
    found = set(user.session.catalogue.ids(view.table.selected_numbers()))
    rows = rows_of(range(COUNT))
    assert found == {row["id"] for row in rows if "abbey" in row["title"] + row["abstract"]}
    go(user, "A")
    choose(user, "Abbeys")
    assert {id for id, tags in saved(user, tags_of).items() if "Abbeys" in tags} == found
    go(user, "X")
    choose(user, "Abb")
    assert "Abbeys" not in labels(user)


def test_a_record_s_tag_is_ticked_off_by_hand_and_comes_back_with_undo(user):
    subjects = go(user, "Ctrl+4", "Down").side.subjects
    subjects.topLevelItem(0).setCheckState(0, Qt.CheckState.Unchecked)
    user.settle()
    assert (subjects.entries[0].note, saved(user, tags_of).get("r1")) == ("Removed by you", None)
    go(user, "Ctrl+Z")
    assert subjects.topLevelItem(0).checkState(0) == Qt.CheckState.Checked


def test_a_record_shows_its_old_subjects_and_is_not_offered_them(user):
    view = go(user, "Ctrl+4", "Ctrl+F")
    user.type("r20")
    user.settle()
    assert "Subjects in the catalogue: Churches" in view.side.text.toPlainText()
    assert "Churches" not in [entry.subject.label for entry in view.side.subjects.entries]


def test_an_update_tags_new_records_and_topics_are_found_in_the_rest(user, tmp_path, monkeypatch):
    rows = rows_of(range(COUNT, COUNT + 6)) + rows_of(range(100, 130), [BEES])
    newer = write_csv(tmp_path / "new.csv", rows)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(newer), ""))
    before = saved(user, tags_of)
    user.press("Ctrl+U")
    user.shown(UpdateDialog)
    go(user, "Return")
    after = saved(user, tags_of)
    assert {id: after[id] for id in before} == before
    assert after[f"r{COUNT}"] == ["Textiles"]
    user.workspace.offers.strips[-1].buttons["Show the new records"].click()
    assert user.view.table.rows.rowCount() == len(rows)
    user.focus()
    user.press("Ctrl+Shift+N")
    user.shown(MoreTopicsDialog)
    go(user, "Return")
    words = {word for id in user.listed for word in user.session.topics[id].words}
    assert "honey" in words
    assert not {"0", "1", "2"} & {*user.listed}
    assert saved(user, tags_of) == after


def test_every_control_of_every_view_has_a_name_and_shows_text_as_text(user, qtmodeltester):
    user.session.do(decisions.decide, ["1"], "approved", "<b>Fishing</b> & <img src=x>")
    for name in VIEWS:
        user.workspace.show_view(name)
        user.settle()
        user.window.grab()
        visited = []
        while (widget := QApplication.focusWidget()) not in visited:
            visited.append(widget)
            user.press("Tab")
        is_named = [
            w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()) for w in visited
        ]
        assert len(visited) > 4
        assert all(is_named), name
    marked_up = [label for label in user.window.findChildren(QLabel) if "<b>" in label.text()]
    assert {label.textFormat() for label in marked_up} == {Qt.TextFormat.PlainText}
    qtmodeltester.check(user.workspace.view_named("Subjects").table.rows)
    qtmodeltester.check(user.view.table.rows)
