"""The box in which a topic's label is typed, or completed to a controlled heading."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QLabel, QLineEdit, QTreeView

from curator.errors import CuratorError
from curator.gui.theme import colour
from curator.gui.widgets import isolated, tooltip
from curator.subjects import Heading

# The vocabulary's modules are imported on first use, so that the window opens without them.
if TYPE_CHECKING:
    from curator.vocabulary.completion import Completion
    from curator.vocabulary.vocabulary import Vocabulary

_COMPLETIONS = 10
_POPUP_CHARACTERS = 70
_GAP = 4


class LabelBox(QLineEdit):
    """A label: free text, or a heading, which is bold and carries its vocabulary's badge.

    Any change to the text makes it free text. While the list of completions is open, Enter and
    Tab take the highlighted one and Esc keeps what was typed; `returnPressed` is not emitted.
    """

    completed = Signal()
    """The user took a heading from the list."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Label")
        self._vocabulary: Vocabulary | None = None
        self._heading: Heading | None = None
        self._offered: list[Completion] = []
        self._badge = QLabel(self)
        self._badge.setTextFormat(Qt.TextFormat.PlainText)
        self._badge.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._rows = QStandardItemModel(self)
        # Not `setCompleter`: the box would then put each highlighted row's text in itself.
        self._completer = QCompleter(self._rows, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(_COMPLETIONS + 1)
        self.popup = QTreeView(rootIsDecorated=False, allColumnsShowFocus=True, headerHidden=True)
        self.popup.setAccessibleName("Matching headings")
        self._completer.setPopup(self.popup)
        self.popup.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.popup.clicked.connect(self._take)
        self.textChanged.connect(lambda: self._set_heading(None))
        self.textEdited.connect(self._offer)
        self.set_vocabulary(None)

    def set_vocabulary(self, vocabulary: "Vocabulary | None") -> None:
        """Complete from this vocabulary, which the caller opened on this thread and closes."""
        self._vocabulary = vocabulary
        self.popup.hide()
        hint = f", or search {vocabulary.info.name}" if vocabulary else ""
        self.setPlaceholderText(f"Type a label{hint}")
        self._set_heading(self._heading)

    def set_label(self, text: str, heading: Heading | None = None) -> None:
        """Show a label, without offering completions."""
        self.popup.hide()
        self.setText(text)
        self.setCursorPosition(0)
        self._set_heading(heading)

    def heading(self) -> Heading | None:
        """The heading that the text stands for; None for free text."""
        return self._heading

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if not self.popup.isVisible():
            if key == Qt.Key.Key_Down and self._offer(self.text()):
                return
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            self._take(self.popup.currentIndex())
            return
        elif key == Qt.Key.Key_Escape:
            self.popup.hide()
            return
        super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        # Declining lets Tab through to `keyPressEvent`.
        return not self.popup.isVisible() and super().focusNextPrevChild(next)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_badge()

    def _offer(self, typed: str) -> bool:
        """Open the list for this text, or close it if nothing matches."""
        from curator.vocabulary.completion import complete

        try:
            vocabulary = self._vocabulary
            self._offered = complete(vocabulary, typed, _COMPLETIONS) if vocabulary else []
        except CuratorError as error:
            # A damaged vocabulary must not stop the typing, or raise a dialog at every key.
            self._offered = []
            self.setToolTip(tooltip(str(error)))
        if not self._offered:
            self.popup.hide()
            return False
        self._rows.clear()
        for completion in self._offered:
            self._rows.appendRow(self._row(completion))
        self._rows.appendRow(QStandardItem(f"Keep “{isolated(typed.strip())}” as free text"))
        width = max(self.width(), _POPUP_CHARACTERS * self.fontMetrics().averageCharWidth())
        self._completer.complete(QRect(0, 0, width, self.height()))
        self.popup.resizeColumnToContents(0)
        row = 0 if self._offered[0].continues(typed) else len(self._offered)
        self.popup.setCurrentIndex(self.popup.model().index(row, 0))
        return True

    def _row(self, completion: "Completion") -> list[QStandardItem]:
        """The heading, after the label that led to it if that is another, and its broader terms."""
        heading = completion.heading
        text = " → ".join(map(isolated, filter(None, (completion.alternative, heading.text))))
        item, note = QStandardItem(text), QStandardItem(broader_terms(heading))
        item.setAccessibleDescription(note.text())
        item.setToolTip(tooltip("\n".join(filter(None, (text, note.text(), heading.uri)))))
        note.setForeground(colour("muted", self.palette()))
        return [item, note]

    def _take(self, index: QModelIndex) -> None:
        if 0 <= index.row() < len(self._offered):
            heading = self._offered[index.row()].heading
            self.set_label(heading.text, heading)
            self.end(False)
            self.setModified(True)
            self.completed.emit()
        else:
            self.popup.hide()
            self._set_heading(None)

    def _set_heading(self, heading: Heading | None) -> None:
        """Whether the text is a heading is shown by its weight, by a badge, and in words."""
        self._heading = heading
        font = self.font()
        font.setBold(heading is not None)
        self.setFont(font)
        if heading:
            source = vocabulary_name(heading)
            lines = [f"Controlled heading ({source})", broader_terms(heading), heading.uri]
            self._badge.setText(source)
            self._badge.setStyleSheet(
                "background: palette(highlight); color: palette(highlighted-text);"
                "border-radius: 4px; padding: 1px 5px; font-weight: bold"
            )
        else:
            lines = ["Free text, not a controlled heading"] if self.text() else []
            self._badge.setText("free text" if self.text() and self._vocabulary else "")
            self._badge.setStyleSheet("font-style: italic; padding: 1px 2px")
        lines = list(filter(None, lines))
        self.setToolTip(tooltip("\n".join(lines)))
        self.setAccessibleDescription(". ".join(lines[:2]))
        self._place_badge()

    def _place_badge(self) -> None:
        size = self._badge.sizeHint() if self._badge.text() else QSize(0, 0)
        self._badge.resize(size)
        self._badge.move(self.width() - size.width() - _GAP, (self.height() - size.height()) // 2)
        self.setTextMargins(0, 0, size.width() + _GAP if size.width() else 0, 0)


def vocabulary_name(heading: Heading) -> str:
    from curator.vocabulary.schemes import scheme_coded

    scheme = scheme_coded(heading.vocabulary)
    return scheme.name if scheme else heading.vocabulary


def broader_terms(heading: Heading) -> str:
    """'Broader: Needlework; Fancy work', as plain text; empty for a heading that has none."""
    return f"Broader: {'; '.join(map(isolated, heading.broader))}" if heading.broader else ""
