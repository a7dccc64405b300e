"""What the user should read or answer before the files are opened."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QGridLayout, QRadioButton, QTextEdit, QWidget

from curator.gui.theme import Tone, colour
from curator.gui.widgets import column_of, literal, plain_label
from curator.importing.options import Ambiguity

_ANSWERS_A_ROW = 3
_MOST_LINES = 5


class Ambiguities(QWidget):
    """A question for each thing in the files that can be read in more than one way."""

    answered = Signal(str, object)
    """The name of a field of `ReadOptions`, and its value."""

    def __init__(self) -> None:
        super().__init__()
        self._frames: list[QFrame] = []
        self._asked: list[str] = []
        self._column = column_of()
        self.setLayout(self._column)

    def show_ambiguities(self, ambiguities: Sequence[Ambiguity]) -> None:
        self.setVisible(bool(ambiguities))
        # The same questions keep their buttons, and so the keyboard's focus.
        if self._asked == [ambiguity.text for ambiguity in ambiguities]:
            return
        self._asked = [ambiguity.text for ambiguity in ambiguities]
        for frame in self._frames:
            frame.hide()
            frame.deleteLater()
        self._frames = [self._frame(ambiguity) for ambiguity in ambiguities]
        for frame in self._frames:
            self._column.addWidget(frame)

    def _frame(self, ambiguity: Ambiguity) -> QFrame:
        frame = QFrame()
        frame.setFrameShape(QFrame.Shape.StyledPanel)
        grid = QGridLayout(frame)
        grid.setHorizontalSpacing(24)
        grid.addWidget(plain_label(ambiguity.text), 0, 0, 1, _ANSWERS_A_ROW + 1)
        grid.setColumnStretch(_ANSWERS_A_ROW, 1)
        for place, (value, meaning) in enumerate(ambiguity.choices):
            answer = QRadioButton(literal(meaning[0].upper() + meaning[1:]))
            answer.setAccessibleDescription(ambiguity.text)
            answer.setChecked(value == ambiguity.taken)
            answer.toggled.connect(partial(self._on_toggled, ambiguity.option, value))
            grid.addWidget(answer, 1 + place // _ANSWERS_A_ROW, place % _ANSWERS_A_ROW)
        return frame

    def _on_toggled(self, option: str, value: object, checked: bool) -> None:
        if checked:
            self.answered.emit(option, value)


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
