"""A question answered by pressing numbered buttons."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QApplication, QGridLayout, QPushButton, QSizePolicy, QWidget

from curator.gui.theme import colour
from curator.gui.widgets import literal, plain_label, tooltip

_KEYS = "1234567890"
_ORDINALS = ("1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 11)))
_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_BUTTON_MARGINS = 24


class ChoiceButtons(QWidget):
    """Up to ten buttons and one tab stop. Inside it a digit presses a button, as does Space."""

    changed = Signal()

    def __init__(self, question: str, columns: int, *, many: bool = False) -> None:
        super().__init__()
        self.chosen: list[str] = []
        """In the order of choosing."""
        self.numbered = False
        """Whether to show that order."""
        self._many = many
        self._options: Sequence[str] = ()
        self.setAccessibleName(question)
        grid = QGridLayout(self)
        grid.setContentsMargins(14, 10, 14, 12)
        grid.addWidget(plain_label(question), 0, 0, 1, columns)
        self.buttons = [QPushButton() for _ in _KEYS]
        for place, button in enumerate(self.buttons):
            button.hide()
            button.setCheckable(True)
            button.setAutoDefault(False)
            button.setAccessibleDescription(question)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.setMinimumHeight(2 * self.fontMetrics().height())
            button.setFocusPolicy(
                Qt.FocusPolicy.ClickFocus if place else Qt.FocusPolicy.StrongFocus
            )
            button.clicked.connect(partial(self._toggle, place))
            button.installEventFilter(self)
            grid.addWidget(button, 1 + place // columns, place % columns)
            grid.setColumnStretch(place % columns, 1)

    def offer(self, options: Sequence[str], chosen: Sequence[str] = ()) -> None:
        self._options = options
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(options))
        self._make_tab_stop(self.buttons[0])
        self.choose(chosen)

    def choose(self, chosen: Sequence[str]) -> None:
        self.chosen = [option for option in chosen if option in self._options]
        self._show_choices()

    def focus(self) -> None:
        self.buttons[0].setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            if event.type() == QEvent.Type.FocusIn:
                self._make_tab_stop(watched)
            self.update()
        elif event.type() == QEvent.Type.Resize:
            self._show_choices()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_key(self.buttons.index(cast(QPushButton, watched)), event)
        return False

    def paintEvent(self, _: QPaintEvent) -> None:
        """Outline the question that the digits answer."""
        if QApplication.focusWidget() in self.buttons:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colour("accent", self.palette()), 1.5))
                painter.setBrush(colour("accent", self.palette(), 0.07))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 7, 7)

    def _take_key(self, place: int, event: QKeyEvent) -> bool:
        if event.key() in _ARROWS:
            self.buttons[(place + _ARROWS[event.key()]) % len(self._options)].setFocus()
        elif len(event.text()) == 1 and event.text() in _KEYS:
            if (place := _KEYS.index(event.text())) < len(self._options):
                self.buttons[place].setFocus()
                self._toggle(place)
        else:
            return False
        return True

    def _make_tab_stop(self, current: QObject) -> None:
        for button in self.buttons:
            stop = button is current
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus if stop else Qt.FocusPolicy.ClickFocus)

    def _toggle(self, place: int, _checked: bool = False) -> None:
        option = self._options[place]
        others = [other for other in self.chosen if other != option and self._many]
        self.choose(others if option in self.chosen else [*others, option])
        self.changed.emit()

    def _show_choices(self) -> None:
        chosen_look = QPalette()
        chosen_look.setColor(QPalette.ColorRole.Button, self.palette().highlight().color())
        chosen_look.setColor(
            QPalette.ColorRole.ButtonText, self.palette().highlightedText().color()
        )
        for key, button, option in zip(_KEYS, self.buttons, self._options, strict=False):
            is_chosen = option in self.chosen
            mark = "  ✓" if is_chosen else ""
            if is_chosen and self.numbered and len(self.chosen) > 1:
                mark += f" {_ORDINALS[self.chosen.index(option)]}"
            font = self.font()
            font.setBold(is_chosen)
            button.setFont(font)
            button.setPalette(chosen_look if is_chosen else QPalette())
            metrics = button.fontMetrics()
            room = button.width() - metrics.horizontalAdvance(f"{key}   {mark}") - _BUTTON_MARGINS
            shown = metrics.elidedText(option, Qt.TextElideMode.ElideRight, room)
            # The mark keeps the digit on the left of a right-to-left word.
            button.setText(literal(f"\N{LEFT-TO-RIGHT MARK}{key}   {shown}{mark}"))
            button.setToolTip(tooltip(option) if shown != option else "")
            button.setAccessibleName(f"{option}, key {key}")
            button.setChecked(is_chosen)
