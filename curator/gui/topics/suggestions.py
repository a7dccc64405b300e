"""Suggested labels, each taken by a click or by its number."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QMenu, QSizePolicy, QWidget

from curator.advice.labels.suggestion import Suggestion
from curator.gui.label_box import broader_terms
from curator.gui.theme import colour
from curator.gui.widgets import literal, tooltip, write_elided
from curator.strings import listed

SHOWN = 8


class Suggestions(QWidget):
    taken = Signal(int)
    """The suggestion's place, from 0."""
    added = Signal(object)
    """A text or a `Heading` that the topic should have besides its label."""
    barred = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Suggested labels")
        self.offered: Sequence[Suggestion] = ()
        self.buttons = [_SuggestionButton(self, place) for place in range(SHOWN)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for place, choice in enumerate(self.buttons):
            grid.addWidget(choice, place % (SHOWN // 2), place // (SHOWN // 2))

    def offer(self, suggestions: Sequence[Suggestion]) -> None:
        self.offered = suggestions[:SHOWN]
        for place, choice in enumerate(self.buttons):
            choice.offer(self.offered[place] if place < len(self.offered) else None)


class _SuggestionButton(QAbstractButton):
    def __init__(self, owner: Suggestions, place: int) -> None:
        super().__init__(owner)
        self._owner = owner
        self._place = place
        self._suggestion: Suggestion | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: owner.taken.emit(place))
        self.offer(None)

    def offer(self, suggestion: Suggestion | None) -> None:
        self._suggestion = suggestion
        self.setEnabled(suggestion is not None)
        lines = []
        if suggestion:
            lines = [
                f"{suggestion.text} ({suggestion.source})",
                f"Covers {listed(suggestion.covers, 10)}." if suggestion.covers else "",
                broader_terms(suggestion.heading) if suggestion.heading else "",
                f"Press {self._place + 1} to take it.",
            ]
        self.setText(literal(suggestion.text) if suggestion else "No suggestion")
        self.setToolTip(tooltip("\n".join(filter(None, lines))))
        self.setAccessibleDescription(" ".join(lines))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, round(self.fontMetrics().height() * 1.45))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._suggestion:
            text, heading = self._suggestion.text, self._suggestion.heading
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(
                "Add as Another Subject", lambda: self._owner.added.emit(heading or text)
            )
            menu.addAction(
                f"Never Suggest “{literal(text)}”", lambda: self._owner.barred.emit(text)
            )
            menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        suggestion, palette = self._suggestion, self.palette()
        if suggestion is None:
            return
        side = self.fontMetrics().height()
        key = QRect(3, (self.height() - side) // 2, side, side)
        area = self.rect().adjusted(key.right() + 8, 0, -4, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() or self.hasFocus():
                painter.fillRect(self.rect(), colour("accent", palette, 0.14))
            painter.setPen(colour("muted", palette, 0.6))
            painter.drawRoundedRect(QRectF(key).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
            font = QFont(self.font())
            font.setBold(suggestion.heading is not None)
            painter.setFont(font)
            painter.setPen(colour("accent", palette))
            area.setLeft(area.left() + write_elided(painter, area, suggestion.text) + 8)
            font = QFont(self.font())
            font.setPointSizeF(font.pointSizeF() * 0.88)
            painter.setFont(font)
            painter.setPen(colour("muted", palette))
            painter.drawText(key, Qt.AlignmentFlag.AlignCenter, str(self._place + 1))
            covered = f" · {len(suggestion.covers)} words" if len(suggestion.covers) > 1 else ""
            # A shorter account reads better than a broken one, and the tooltip has it all.
            source, width = suggestion.source, painter.fontMetrics().horizontalAdvance
            accounts = (source + covered, source, source.partition(",")[0])
            fitting = (account for account in accounts if width(account) <= area.width())
            write_elided(painter, area, next(fitting, ""))
