import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from curator.gui.advice_settings import AdviceSettings
from curator.gui.topics.topic_rows import Column
from curator.project import decisions
from curator.project.review import Carried, Review
from curator.subjects import Subject
from tests.projects import TOPICS, make_project, review_of


def test_topics_are_ranked_with_the_best_selected_and_junk_explained(user):
    assert user.current == user.listed[0]
    assert user.listed[-1] == "3"
    user.press("End")
    assert "Numerals" in user.topics.table.rows.by_id["3"].status
    assert "viii" in user.topics.card.reasons.text()


def test_two_keys_take_a_suggestion_approve_and_go_on(user):
    first, second = user.listed[:2]
    suggested = user.topics.card.suggestions.offered[1].text
    user.press("2", "Return")
    assert user.saved(first) == review_of("approved", suggested)
    assert user.current == second
    assert user.count("To review") == 3


def test_a_suggestion_is_never_approved_unasked(user):
    user.press("Return")
    assert user.saved(user.listed[0]) == Review()
    assert "needs a label" in user.window.status.message.text()


def test_letters_typed_in_the_label_are_no_commands(user):
    first = user.current
    user.press("L")
    user.type("jar 1 and rain")
    user.press("Return")
    assert user.saved(first) == review_of("approved", "jar 1 and rain")
    assert user.topics.table.hasFocus()


def test_a_typed_label_stays_with_its_topic_when_another_is_chosen(user):
    first, second = user.listed[:2]
    user.press("L")
    user.type("Mine")
    user.press("Alt+Down")
    assert (user.saved(first), user.saved(second)) == (review_of("unreviewed", "Mine"), Review())
    assert user.topics.card.label.text() == ""


def test_escape_drops_what_was_typed(user):
    user.press("L")
    user.type("Oops")
    user.press("Esc")
    assert user.saved(user.current) == Review()
    assert user.topics.table.hasFocus()


def test_clearing_the_label_reopens_an_approved_topic(user):
    user.press("1", "Return", "Home", "L", "Backspace", "Tab")
    assert user.saved(user.listed[0]) == Review()


def test_undo_is_named_and_returns_to_the_topic(user):
    first = user.current
    user.press("J")
    assert user.window.menus.actions["Undo"].text() == f"&Undo: Mark topic {first} as junk"
    user.press("Ctrl+Z")
    assert (user.current, user.saved(first)) == (first, Review())
    user.press("Ctrl+Shift+Z")
    assert user.saved(first).decision == "junk"
    user.press("R")
    assert user.saved(first) == Review()


def test_many_are_decided_in_one_step(user):
    user.press("Shift+Down", "Shift+Down")
    assert user.topics.card.title.text() == "3 topics selected"
    user.press("J")
    assert [user.saved(id).decision for id in user.listed] == ["junk"] * 3 + ["unreviewed"]
    user.press("Ctrl+Z")
    assert {user.saved(id) for id in user.listed} == {Review()}


def test_junking_the_flagged_spares_what_is_decided(newcomer, tmp_path):
    topics = [*TOPICS, "iii iv vi vii ix xi xii xiv xv xx"]
    with make_project(tmp_path / "p.curator", topics, None) as project:
        decisions.decide(project, ["3"], "approved", "Numbering")
    user = newcomer().open(tmp_path / "p.curator")
    user.press("Ctrl+Shift+J")
    assert [user.saved(id).decision for id in "034"] == ["unreviewed", "approved", "junk"]


def test_filters_search_and_sorting(user):
    user.press("F")
    first = user.current
    user.press("J")
    assert first not in user.listed
    user.press("F")
    assert user.listed == ["3"]
    user.press("Shift+F", "Shift+F", "Ctrl+F")
    user.type("SALMON")
    assert (user.listed, user.current) == (["1"], "1")
    user.type("zz")
    assert (user.listed, user.topics.card.approve_button.isEnabled()) == ([], False)
    user.press("Esc")
    user.topics.table.horizontalHeader().setSortIndicator(
        Column.TOPIC, Qt.SortOrder.DescendingOrder
    )
    assert user.listed == ["3", "2", "1", "0"]


def test_a_misfit_says_why_and_striking_it_rescores_in_place(user):
    user.topics.table.select("0")
    (chip,) = [chip for chip in user.topics.card.words.chips if chip.misfit]
    assert chip.word == "patient"
    assert user.session.advice["0"].assessment.word_notes["patient"] in chip.accessibleDescription()
    user.press("X")
    user.settle()
    assert (user.current, chip.struck) == ("0", True)
    assert "patient" not in user.session.advice["0"].assessment.word_scores
    user.press("Ctrl+Z")
    user.settle()
    assert chip.misfit


def test_two_topics_with_one_label_get_a_warning(user):
    first = user.current
    user.press("L")
    user.type("Crafts")
    user.press("Return", "L")
    user.type("crafts")
    user.press("Tab")
    (notice,) = user.topics.card.notices.shown
    assert f"Topic {first} has this label too" in notice.text.text()


def test_near_duplicates_share_a_label(newcomer, tmp_path):
    make_project(tmp_path / "p.curator", [*TOPICS, TOPICS[1].replace("pike", "carp")], None).close()
    user = newcomer().open(tmp_path / "p.curator")
    user.session.do(decisions.decide, ["1"], "approved", "Angling")
    user.topics.table.select("4")
    user.topics.card.notices.shown[0].buttons["Share the label"].click()
    assert user.saved("4") == review_of("unreviewed", "Angling")


def test_a_carried_label_waits_beside_the_old_words(user):
    carried = Carried("approved", (Subject("Angling"),), "17", ("perch", "roach"))
    user.session.do(decisions.offer_carried, {"1": carried})
    user.topics.table.select("1")
    assert "perch, roach" in user.topics.card.notices.shown[0].text.text()
    user.press("Return")
    assert user.saved("1").decision == "unreviewed"
    user.press("C")
    assert user.saved("1") == review_of("approved", "Angling")


def test_notes_are_saved_searched_and_listed_in_the_history(user):
    first = user.current
    user.press("O")
    user.type("ask the archivist")
    user.press("Alt+Down")
    assert user.saved(first).note == "ask the archivist"
    assert user.topics.panes["Note"].editor.toPlainText() == ""
    user.topics.filters.search.setText("archivist")
    assert user.listed == [first]
    user.press("Alt+7")
    step = user.topics.panes["History"].steps.topLevelItem(0)
    assert step.text(0) == f"Change the note on topic {first}"
    assert step.text(1) == user.session.project.history.who


def test_strictness_and_the_never_suggest_list(user):
    barred = user.topics.card.suggestions.offered[0].text
    user.press("Ctrl+,")
    dialog = user.shown(AdviceSettings)
    dialog.strictness["strict"].click()
    dialog.barred.setPlainText(f"\n {barred.lower()} \n")
    dialog.reject()
    user.settle()
    assert user.session.project.settings().strictness == "strict"
    assert barred not in [s.text for s in user.session.advice[user.current].suggestions]


def test_the_window_reopens_where_it_was_left(user, newcomer, path):
    user.press("F", "Down", "Alt+3", "L")
    user.type("Half typed")
    left_at = user.current
    user.window.close()
    again = newcomer()
    again.window.welcome.recent_buttons[0].click()
    again.settle()
    assert (again.current, again.topics.filters.filter) == (left_at, "To review")
    assert again.topics.panes["Concepts"].isVisible()
    assert again.topics.card.label.text() == "Half typed"


@pytest.mark.parametrize("words", ["<b>bold</b> <img/src=x> a&b שלום سلام", "", "one"])
def test_odd_topics_stay_text_in_every_view(newcomer, tmp_path, words):
    # Windows allows no angle brackets in a file's name.
    path = tmp_path / ("a&b.curator" if sys.platform == "win32" else "<i>p.curator")
    make_project(path, [words], [[1.0]]).close()
    user = newcomer().open(path)
    user.topics.card.set_label("<h1>R&D</h1> " + "long " * 150)
    for number in range(1, 8):
        user.press(f"Alt+{number}")
        user.window.grab()
    assert user.window.width() == 1366
    marked_up = [label for label in user.window.findChildren(QLabel) if "<" in label.text()]
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in marked_up)
    rows = user.topics.table.rows
    assert "<h1>" not in rows.data(rows.index(0, Column.LABEL), Qt.ItemDataRole.ToolTipRole)


def test_the_item_models_keep_qts_rules(user, qtmodeltester):
    qtmodeltester.check(user.topics.table.rows)
    user.press("F", "F", "J", "F", "F", "F")
    qtmodeltester.check(user.topics.panes.records.rows)
    user.press("Home")


def test_a_click_on_any_word_strikes_it_out(user):
    chip = user.topics.card.words.chips[1]
    chip.click()
    assert user.saved(user.current).struck == (user.session.topics[user.current].words[1],)
