import re
from collections import Counter
from itertools import pairwise

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from curator.gui import appearance
from curator.gui.help import KeySheet, Manual, anchor_of
from curator.gui.jobs import Job
from curator.gui.theme import colour, is_dark
from curator.gui.workspace import VIEWS
from curator.io.folders import DOCS


@pytest.fixture
def dressed(qapp):
    palette, font = qapp.palette(), qapp.font()
    appearance.apply()
    yield
    qapp.setStyle("fusion")
    qapp.setPalette(palette)
    qapp.setFont(font)


def actions_of(menu):
    for action in menu.actions():
        if action.menu():
            yield from actions_of(action.menu())
        elif not action.isSeparator():
            yield action


def contrast(one, other):
    def luminance(shade):
        parts = (shade.redF(), shade.greenF(), shade.blueF())
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    low, high = sorted([luminance(one), luminance(other)])
    return high / low


def test_every_action_has_keys_of_its_own_and_is_on_the_sheet(user):
    actions = [action for menu in user.window.menus.all for action in actions_of(menu)]
    assert [action.text() for action in actions if not action.shortcuts()] == []
    for view in VIEWS:
        user.workspace.show_view(view)
        usable = [action for action in actions if action.isEnabled()]
        keys = Counter(key.toString() for action in usable for key in action.shortcuts())
        assert [key for key, times in keys.items() if times > 1 or not key] == []
    user.press("Ctrl+/")
    sheet = user.shown(KeySheet).keys
    groups = [sheet.topLevelItem(n) for n in range(1, sheet.topLevelItemCount())]
    assert sum(group.childCount() for group in groups) == len(actions)


def test_no_key_does_harm_without_a_project(newcomer):
    user = newcomer()
    user.press("J", "1", "Ctrl+Z", "Ctrl+E", "Alt+2")
    assert user.window.welcome.isVisible()


def test_tab_goes_through_named_controls_in_reading_order(user):
    topics, visited = user.topics, []
    topics.filters.search.setFocus()
    while (widget := QApplication.focusWidget()) not in visited:
        visited.append(widget)
        user.press("Tab")
    order = [topics.filters.search, topics.table, topics.card.words.chips[0], topics.card.label]
    order += [
        topics.card.approve_button,
        topics.card.suggestions.buttons[0],
        topics.panes.records.table,
    ]
    assert [widget for widget in visited if widget in order] == order
    texts = [w.text() if isinstance(w, QAbstractButton) else w.accessibleName() for w in visited]
    assert [widget for widget, text in zip(visited, texts, strict=True) if not text] == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_theme_keeps_every_tone_legible(dressed, theme):
    appearance.choose_theme(theme)
    palette = QApplication.palette()
    assert is_dark(palette) == (theme == "dark")
    for tone in ("good", "doubtful", "bad", "accent", "muted"):
        for ground in (palette.base(), palette.window()):
            assert contrast(colour(tone, palette), ground.color()) >= 4.5


def test_a_small_screen_clips_nothing_even_with_larger_text(dressed, user):
    side = user.topics.findChild(QScrollArea)
    assert side.verticalScrollBar().maximum() == side.horizontalScrollBar().maximum() == 0
    row, title = (
        user.topics.table.rowHeight(0),
        QFontMetrics(user.topics.card.title.font()).height(),
    )
    user.press(*["Ctrl+="] * 3)
    user.settle()
    assert user.topics.table.rowHeight(0) > row
    assert QFontMetrics(user.topics.card.title.font()).height() > title
    assert (user.window.width(), user.window.height()) == (1366, 700)
    assert side.horizontalScrollBar().maximum() == 0


def test_the_manual_opens_offline_and_has_every_page(user):
    user.press("F1")
    manual = user.shown(Manual)
    for row in range(manual.contents.count()):
        manual.contents.setCurrentRow(row)
        assert len(manual.page.toPlainText()) > 500


@pytest.mark.parametrize(
    "page", [DOCS.parent / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name
)
def test_links_in_the_docs_lead_somewhere(page):
    text = page.read_text("utf-8")
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / (name or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in map(anchor_of, headings), name


def test_a_notice_does_not_push_the_tabs_out_of_sight(dressed, user):
    user.window.resize(1366, 680)
    user.press("Ctrl+A", "L")
    user.type("Shared")
    user.press("Return", "Home")
    user.settle()
    assert user.topics.card.notices.isVisible()
    assert user.topics.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_records_and_dialogs_grow_with_the_text(dressed, user):
    def sizes():
        sheet = KeySheet([], user.window)
        return user.topics.panes.records.table.rowHeight(0), sheet.width(), sheet.height()

    row, width, _ = sizes()
    user.press(*["Ctrl+="] * 6)
    user.settle()
    larger_row, larger_width, height = sizes()
    assert larger_row > row
    assert larger_width > width
    assert height < user.window.screen().availableSize().height()


def test_a_link_in_the_manual_leads_to_its_heading_and_the_list_follows(user):
    heading = re.findall("^## (.+)", (DOCS / "exports.md").read_text("utf-8"), re.MULTILINE)[-1]
    manual = Manual(user.window)
    manual.show()
    manual.page.anchorClicked.emit(QUrl(f"exports.md#{anchor_of(heading)}"))
    assert manual.contents.currentItem().text() == "Exports"
    assert manual.page.verticalScrollBar().value() > 0


def test_the_largest_text_and_several_jobs_keep_the_window_on_the_screen(dressed, user):
    user.press(*["Ctrl+="] * 8)
    status = user.window.status
    for bar in (status.advising, status.importing, status.indexing):
        bar.watch(Job(user.window), "Indexing a folder with a long name 13%, 36 s left")
    QApplication.processEvents()
    assert user.window.minimumSizeHint().width() <= 1366


def test_larger_text_leaves_the_status_bar_s_parts_apart(dressed, user):
    status = user.window.status
    status.remark("A remark that is long enough to reach the other end of the window. " * 4)
    user.press(*["Ctrl+="] * 8)
    status.advising.watch(Job(user.window), "Scoring…")
    QApplication.processEvents()
    parts = [part.geometry() for part in (status.message, status.advising, status.saved)]
    assert all(left.right() < right.left() for left, right in pairwise(parts))
    assert status.message.height() >= status.message.fontMetrics().height()


def test_help_opens_only_once(user):
    for _ in range(2):
        user.focus()
        user.press("F1")
        user.shown(Manual)
    assert len(user.window.findChildren(Manual)) == 1
