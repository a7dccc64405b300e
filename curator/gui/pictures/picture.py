"""What the pictures share: parts that answer the mouse and the keyboard, and saving."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPaintDevice,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QMenu, QToolTip

from curator.gui.choosers import choose_target, last_folder, save_guarded
from curator.gui.messages import show_error
from curator.gui.pane import Pane
from curator.gui.session import Session
from curator.gui.theme import Tone, colour
from curator.gui.widgets import tooltip
from curator.progress import Progress
from curator.project.guard import Guard
from curator.project.project import Project

_PNG_SCALE = 3
_SAVED_SIZE = QSize(760, 440)
_MARGIN = 10
_PILL_PADDING = 8
_LONGEST_PILL = 200
_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}


@dataclass(frozen=True, slots=True)
class Spot:
    """A part of a picture that explains itself, and may do something when chosen."""

    area: QRectF
    tip: str
    act: Callable[[], object] | None = None


class Picture(Pane):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self.spots: list[Spot] = []
        self._focused = -1
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 11 * self.fontMetrics().height())

    def draw(self, painter: QPainter, area: QRectF) -> list[Spot]:
        """Draw the picture inside the area."""
        raise NotImplementedError

    def refresh(self) -> None:
        self.update()

    def file_name(self) -> str:
        """What to call the saved picture. A topic's id may hold anything, a slash included."""
        topic = "".join(filter(str.isalnum, self.topic_id or ""))
        return f"{self.accessibleName()} of topic {topic}"

    def ask_and_save(self) -> None:
        suggested = last_folder() / f"{self.file_name()}.png"
        kinds = "PNG picture (*.png);;SVG drawing (*.svg)"
        if path := choose_target(self, "Save the picture", suggested, kinds):
            self._save_as(path)

    def _save_as(self, path: Path) -> None:
        """Write an SVG or a PNG file, as the name says, in the background."""
        buffer = QBuffer()
        if path.suffix.lower() == ".svg":
            from PySide6.QtSvg import QSvgGenerator

            drawing = QSvgGenerator()
            drawing.setOutputDevice(buffer)
            drawing.setResolution(self.logicalDpiX())
            drawing.setSize(_SAVED_SIZE)
            drawing.setViewBox(QRectF(0, 0, _SAVED_SIZE.width(), _SAVED_SIZE.height()))
            drawing.setTitle(self.accessibleName())
            self._paint_on(drawing, _SAVED_SIZE)
        elif path.suffix.lower() == ".png":
            image = QImage(_SAVED_SIZE * _PNG_SCALE, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(_PNG_SCALE)
            self._paint_on(image, _SAVED_SIZE)
            image.save(buffer, "PNG")  # type: ignore[call-overload]
        else:
            show_error(self, "A picture’s name must end in .png or .svg.")
            return
        content = buffer.data().data()

        def write(project: Project, _: Progress, force: bool) -> None:
            with Guard(project, "picture", force=force).writing(path) as stream:
                stream.write(content)

        save_guarded(self, self.session, "Saving the picture", write)

    def pill_width(self, text: str) -> float:
        return min(_LONGEST_PILL, self.fontMetrics().horizontalAdvance(text)) + 2 * _PILL_PADDING

    def draw_pill(
        self, painter: QPainter, centre: QPointF, text: str, tone: Tone, outline: QPen
    ) -> QRectF:
        """A word in a rounded box that hides the lines behind it."""
        metrics, palette = self.fontMetrics(), self.palette()
        box = QRectF(0, 0, self.pill_width(text), metrics.height() + 3)
        box.moveCenter(centre)
        painter.setPen(outline)
        for fill in (palette.base().color(), colour(tone, palette, 0.14)):
            painter.setBrush(fill)
            painter.drawRoundedRect(box, 6, 6)
        painter.setPen(palette.text().color())
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, _LONGEST_PILL + 1)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shown)
        return box

    def draw_caption(self, painter: QPainter, area: QRectF, text: str) -> QRectF:
        """Write along the bottom of the area, and return the room left above."""
        flags = Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
        painter.setPen(colour("muted", self.palette()))
        painter.drawText(area, flags, text)
        return area.adjusted(0, 0, 0, -painter.boundingRect(area, flags, text).height() - 6)

    def draw_remark(self, painter: QPainter, area: QRectF, text: str) -> list[Spot]:
        """Say why there is no picture."""
        painter.setPen(colour("muted", self.palette()))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)
        return []

    def paintEvent(self, event: QPaintEvent) -> None:
        self.spots = self._paint_on(self, self.size())
        if self.hasFocus() and 0 <= self._focused < len(self.spots):
            with QPainter(self) as painter:
                painter.setPen(QPen(colour("accent", self.palette()), 2, Qt.PenStyle.DotLine))
                painter.drawRect(self.spots[self._focused].area.adjusted(-2, -2, 2, 2))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            spot = self._spot_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(spot.tip if spot else ""), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if spot and spot.act else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if spot and spot.act and event.button() == Qt.MouseButton.LeftButton:
            spot.act()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows go from spot to spot, and Space chooses one."""
        key = Qt.Key(event.key())
        if self.spots and key in _STEPS:
            self._focused = (self._focused + _STEPS[key]) % len(self.spots)
            spot = self.spots[self._focused]
            self.setAccessibleDescription(spot.tip)
            QToolTip.showText(self.mapToGlobal(spot.area.center().toPoint()), tooltip(spot.tip))
            self.update()
        elif key == Qt.Key.Key_Space and 0 <= self._focused < len(self.spots):
            if act := self.spots[self._focused].act:
                act()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Save Picture…", self.ask_and_save)
        menu.popup(event.globalPos())

    def _paint_on(self, device: QPaintDevice, size: QSize) -> list[Spot]:
        whole = QRectF(0, 0, size.width(), size.height())
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self.font())
            painter.fillRect(whole, self.palette().base())
            return self.draw(painter, whole.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))

    def _spot_at(self, point: QPointF) -> Spot | None:
        under = (spot for spot in self.spots if spot.area.contains(point))
        return min(under, key=lambda s: (s.area.center() - point).manhattanLength(), default=None)
