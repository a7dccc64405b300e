"""The librarian's note on a topic."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QPlainTextEdit

from curator.gui.pane import PANE_MARGINS, Pane
from curator.gui.session import Session
from curator.gui.widgets import column_of
from curator.project import decisions

_PAUSE_MS = 2000


class NotePane(Pane):
    """Saves at a pause in the typing, and on leaving."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor = QPlainTextEdit(tabChangesFocus=True, readOnly=session.is_read_only)
        self.editor.setAccessibleName("Note on this topic")
        self.editor.setPlaceholderText("A note on this topic, for yourself or a colleague")
        self.editor.installEventFilter(self)
        self.setFocusProxy(self.editor)
        self.setLayout(column_of(self.editor, margins=PANE_MARGINS))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.save_typing)
        self.editor.textChanged.connect(self._pause.start)

    def refresh(self) -> None:
        note = self.session.reviews[self.topic_id].note if self.topic_id else ""
        self.editor.setEnabled(self.topic_id is not None)
        if not self.editor.document().isModified() and self.editor.toPlainText().strip() != note:
            self.editor.setPlainText(note)

    def show_topic(self, topic_id: str | None) -> None:
        if topic_id != self.topic_id:
            self.save_typing()
            self.editor.document().setModified(False)
        super().show_topic(topic_id)

    def save_typing(self) -> None:
        """A note that cannot be saved stays in the box, for another try."""
        self._pause.stop()
        document = self.editor.document()
        if self.topic_id and document.isModified():
            document.setModified(False)  # The step comes back here if it changes the selection.
            topic_id, note = self.topic_id, self.editor.toPlainText()
            is_saved = self.session.do(decisions.set_note, topic_id, note)
            document.setModified(not is_saved and self.editor.toPlainText() == note)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.save_typing()
        return False
