"""Help that needs no network: the manual, and the sheet of keys."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QKeySequence,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import (
    QDialog,
    QListWidget,
    QMenu,
    QTextBrowser,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from curator.gui.dialog_parts import closing_buttons, fit
from curator.gui.widgets import row_of, table
from curator.io.folders import DOCS

_PAGES = {
    "The whole job": "guide.md",
    "How tags are chosen": "tagging.md",
    "From month to month": "updating.md",
    "Models": "models.md",
    "Records": "records.md",
    "Training": "training.md",
    "How advice is made": "advice.md",
    "How labels are found": "labels.md",
    "References": "references.md",
    "Vocabularies": "vocabularies.md",
    "Exports": "exports.md",
    "A website": "site.md",
    "Teams and studies": "studies.md",
    "Keeping work safe": "safety.md",
    "Commands": "commands.md",
}
_PICTURE_WIDTH = 720
_OTHER_KEYS = {
    "Approve a topic, or accept a subject": "Enter",
    "Select several": "Shift+Up, Shift+Down",
    "Go back to the view’s own list": "Esc",
    "Go into the open tab": "Its key again",
    "Tick or untick the selected records": "Space",
    "Leave their ticks to the program again": "Backspace",
    "Read a record": "Enter",
}


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Topic Curator manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit(self, 1040, 660)
        self.page = _Page()
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.addItems(list(_PAGES))
        self.contents.setSpacing(3)
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 30)
        self.contents.currentTextChanged.connect(self._turn_to)
        self.contents.setCurrentRow(0)
        self.page.sourceChanged.connect(self._mark_page)
        self.setLayout(row_of(self.contents, self.page, stretched=self.page))

    def _turn_to(self, title: str) -> None:
        self.page.setSource(QUrl.fromLocalFile(DOCS / _PAGES[title]))

    def _mark_page(self, source: QUrl) -> None:
        """Keep the list in step with a link that was followed."""
        files = list(_PAGES.values())
        name = source.fileName()
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(files.index(name) if name in files else -1)


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page of the manual")
        self.document().setDocumentMargin(18)
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._lay_out)

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        """Scale pictures to fit the page. Qt would show them at their full size."""
        if type != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(type, name)
        image = QImage(self.source().resolved(QUrl(name)).toLocalFile())
        width = round(min(_PICTURE_WIDTH, image.width()) * self.devicePixelRatioF())
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(self.devicePixelRatioF())
        return image

    def _lay_out(self, source: QUrl) -> None:
        """Qt leaves no room between paragraphs, and gives headings no anchors for links."""
        block, gap = self.document().begin(), self.fontMetrics().height() / 2
        while block.isValid():
            cursor, shape = QTextCursor(block), block.blockFormat()
            if not cursor.currentTable() and not block.textList() and not shape.nonBreakableLines():
                shape.setTopMargin(gap * (2 if shape.headingLevel() else 1))
                shape.setBottomMargin(gap)
                cursor.setBlockFormat(shape)
            if shape.headingLevel():
                anchor = QTextCharFormat()
                anchor.setAnchor(True)
                anchor.setAnchorNames([anchor_of(block.text())])
                cursor.movePosition(cursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(anchor)
            block = block.next()
        self.scrollToAnchor(source.fragment())

    def _follow(self, link: QUrl) -> None:
        target = self.source().resolved(link)
        if target.isLocalFile():
            self.setSource(target)
        else:
            QDesktopServices.openUrl(target)


def anchor_of(heading: str) -> str:
    """As GitHub names a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class KeySheet(QDialog):
    """Read from the menus, so that it is never out of date."""

    def __init__(self, menus: Sequence[QMenu], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit(self, 600, 640)
        self.keys = table("Keyboard shortcuts", ["Action", "Keys"])
        self._add("In lists", _OTHER_KEYS)
        for menu in menus:
            self._add(menu.title().replace("&", ""), _keys_in(menu))
        self.keys.setColumnWidth(0, self.keys.sizeHintForColumn(0) + 24)
        column = QVBoxLayout(self)
        column.addWidget(self.keys)
        column.addWidget(closing_buttons(self))

    def _add(self, title: str, keys: dict[str, str]) -> None:
        group = QTreeWidgetItem(self.keys, [title])
        font = group.font(0)
        font.setBold(True)
        group.setFont(0, font)
        group.addChildren([QTreeWidgetItem(list(pair)) for pair in keys.items()])
        group.setExpanded(True)


def _keys_in(menu: QMenu) -> dict[str, str]:
    keys: dict[str, str] = {}
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu):
            keys |= _keys_in(inner)
        elif shortcuts := action.shortcuts():
            spelt = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in shortcuts)
            keys[action.data() or action.iconText()] = ", ".join(spelt)
    return keys
