"""A topic's top words, each a button that strikes the word out or restores it."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from curator.advice.scoring.assessment import Assessment
from curator.gui.theme import Tone, colour
from curator.gui.topics.topic_cells import word_font
from curator.gui.widgets import literal, tooltip
from curator.topics import TOP_WORDS

_GAP = 5
_PADDING = QSize(18, 8)
_WIDEST_IN_LINE_HEIGHTS = 14


class WordChip(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.word = ""
        self.misfit = self.unknown = self.struck = False
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_word(self, word: str, assessment: Assessment | None, struck: bool) -> None:
        self.word, self.struck = word, struck
        self.misfit = assessment is not None and word in assessment.worst_words and not struck
        self.unknown = assessment is not None and word in assessment.unknown_words
        note = assessment.word_notes.get(word, "") if assessment else ""
        hint = "Struck out. Click to restore it." if struck else "Click to strike this word out."
        self.setText(literal(word))
        self.setToolTip(tooltip(f"{note or word}\n{hint}"))
        self.setAccessibleDescription(f"{note} {hint}")
        self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._font())
        return (
            QSize(metrics.horizontalAdvance(self._shown(metrics)) + 2, metrics.height()) + _PADDING
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        tone: Tone = "bad" if self.misfit else "muted"
        outline = QPen(Qt.PenStyle.NoPen)
        if self.hasFocus():
            outline = QPen(colour("accent", palette), 1.5)
        elif self.unknown:
            outline = QPen(colour("muted", palette), 1, Qt.PenStyle.DashLine)
        is_hollow = self.unknown or self.struck
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(outline)
            painter.setBrush(colour(tone, palette, 0 if is_hollow else 0.14))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
            painter.setFont(self._font())
            is_marked = self.misfit or self.struck
            painter.setPen(colour(tone, palette) if is_marked else palette.text().color())
            text = self._shown(painter.fontMetrics())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)

    def _shown(self, metrics: QFontMetrics) -> str:
        widest = _WIDEST_IN_LINE_HEIGHTS * metrics.height()
        return metrics.elidedText(self.word, Qt.TextElideMode.ElideRight, widest)

    def _font(self) -> QFont:
        font = word_font(self.font(), misfit=self.misfit, unknown=self.unknown, struck=self.struck)
        font.setPointSizeF(font.pointSizeF() * 1.1)
        return font


class WordChips(QWidget):
    """Two lines high at least, so that what is below keeps its place from topic to topic."""

    toggled = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Top words")
        self.chips = [WordChip(self) for _ in range(TOP_WORDS)]
        for chip in self.chips:
            chip.clicked.connect(lambda _=False, chip=chip: self.toggled.emit(chip.word))

    def show_words(
        self, words: Sequence[str], assessment: Assessment | None, struck: Collection[str]
    ) -> None:
        for place, chip in enumerate(self.chips):
            if place < len(words):
                chip.show_word(words[place], assessment, words[place] in struck)
            chip.setVisible(place < len(words))
        self._flow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._flow()

    def _flow(self) -> None:
        corner = QPoint()
        line = self.chips[0].sizeHint().height() + _GAP
        for chip in self.chips:
            if not chip.isHidden():
                size = chip.sizeHint()
                if corner.x() and corner.x() + size.width() > self.width():
                    corner = QPoint(0, corner.y() + line)
                chip.setGeometry(QRect(corner, size))
                corner += QPoint(size.width() + _GAP, 0)
        self.setFixedHeight(max(corner.y(), line) + line - _GAP)
