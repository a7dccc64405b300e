"""Where the keyboard is, and what it is told, as a review goes on."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from curator.gui import dialogs
from curator.gui.exporting import dialog as exporting
from curator.gui.exporting.dialog import ExportDialog
from curator.gui.record_list.text import RecordDialog
from curator.gui.training import TrainingDialog
from curator.io.folders import RESOURCES
from curator.project import decisions


def test_enter_on_the_welcome_screen_goes_on_with_the_last_project(user, path):
    user.press("Ctrl+W")
    user.press("Return")
    assert user.session.path == path


def test_a_project_chosen_as_records_is_opened(newcomer, path, monkeypatch):
    monkeypatch.setattr(dialogs, "choose_file", lambda *_: path)
    user = newcomer()
    user.press("Return")
    assert user.session.path == path


def test_a_dialog_that_is_not_ready_yet_does_not_open_on_cancel(newcomer, monkeypatch):
    monkeypatch.setattr(dialogs, "choose_file", lambda *_: RESOURCES / "demo" / "records.csv")
    user = newcomer()
    user.press("Return")
    dialog = user.shown(TrainingDialog)
    user.settle()
    assert dialog.train_button.hasFocus()


def test_enter_presses_the_focused_button_and_not_the_default(user, monkeypatch):
    asked = []
    monkeypatch.setattr(exporting, "choose_target", lambda *args: asked.append(args[2].name))
    user.press("1", "Return", "Ctrl+E")
    dialog = user.shown(ExportDialog)
    user.settle()
    user.press("Return")
    dialog.close_button.setFocus()
    with user.qtbot.waitSignal(dialog.rejected):
        user.press("Return")
    assert asked == ["review-tags.xlsx"]


def test_a_click_on_a_button_leaves_the_keyboard_in_the_list(user):
    buttons = user.workspace.findChildren(QPushButton)
    assert {each.focusPolicy() for each in buttons if each.isVisible()} == {Qt.FocusPolicy.TabFocus}


def test_a_typed_threshold_is_saved_before_another_view_opens(user):
    topic_id, box = user.current, user.topics.panes.records.threshold
    box.setFocus()
    box.selectAll()
    user.type(box.textFromValue(0.6))
    user.press("Ctrl+4")
    assert user.saved(topic_id).threshold == 0.6


def test_each_decision_is_told_since_the_next_topic_replaces_it(user):
    first = user.current
    user.press("L")
    user.type("Cloth")
    user.press("Return")
    assert user.window.status.message.text() == f"Approved topic {first} as “Cloth”."
    second = user.current
    user.press("J")
    assert f"topic {second} as junk" in user.window.status.message.text()


@pytest.mark.parametrize("key", [Qt.Key.Key_J, Qt.Key.Key_Return])
def test_a_held_key_decides_only_one_topic(user, key):
    user.session.do(decisions.decide, user.listed, label="Crafts")
    user.press(key)
    for _ in range(2):
        QTest.simulateEvent(user.topics.table, True, key, Qt.KeyboardModifier.NoModifier, "", True)
    assert [user.saved(id).decision == "unreviewed" for id in user.listed[:2]] == [False, True]


def test_approving_without_a_label_is_answered_beside_the_button(user):
    card = user.topics.card
    QTest.mouseClick(card.approve_button, Qt.MouseButton.LeftButton)
    assert card.needs_label.isVisible()
    user.press("1")
    assert not card.needs_label.isVisible()


def test_a_tab_s_key_shows_it_and_then_goes_into_it(user):
    user.press("Alt+5")
    assert user.topics.table.hasFocus()
    user.press("Alt+1", "Alt+1")
    assert user.topics.panes.records.table.hasFocus()
    user.press("Alt+7")
    assert user.topics.table.hasFocus()


def test_a_record_is_read_from_the_keyboard(user):
    user.topics.table.select("0")
    user.press("Alt+1", "Ctrl+Home", "Return")
    assert user.shown(RecordDialog).record.toPlainText().startswith("Title of r0\nText of r0")
