"""A few lines that the user should read before going on."""

from collections.abc import Sequence

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QTextEdit

from curator.gui.theme import Tone, colour

_MOST_LINES = 5


class Notes(QTextEdit):
    """As tall as its text up to a few lines, then scrolled. Hidden when there is none."""

    def __init__(self, tone: Tone, mark: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._mark = mark
        self.setAccessibleName("Problem" if tone == "bad" else "Things to check")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(8)
        wash = QPalette()
        wash.setColor(QPalette.ColorRole.Base, colour(tone, self.palette(), 0.13))
        self.setPalette(wash)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_notes(self, notes: Sequence[str]) -> None:
        self.setPlainText("\n".join(f"{self._mark} {note}" for note in notes))
        self.setVisible(bool(notes))

    def _fit(self) -> None:
        most = self.fontMetrics().lineSpacing() * _MOST_LINES + 16
        self.setFixedHeight(min(round(self.document().size().height()) + 1, most))
