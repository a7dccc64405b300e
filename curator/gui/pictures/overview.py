"""Every topic by its quality and its share of the collection, marked by decision."""

import math
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPen, QPolygonF

from curator.gui.pictures.picture import Picture, Spot
from curator.gui.session import Session
from curator.gui.theme import Tone, colour

_MARKS: dict[str, Tone] = {
    "To review": "accent",
    "Flagged": "bad",
    "Approved": "good",
    "Junk": "muted",
}
_DECIDED = {"approved": "Approved", "junk": "Junk"}
_CORNERS = {
    "Flagged": [(0, -1), (1, 1), (-1, 1), (0, -1)],
    "Junk": [(-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1)],
}
_CROWD = 200
_CENTRE = Qt.AlignmentFlag.AlignCenter


class Overview(Picture):
    topic_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Overview")
        self._placed_for: object = None
        self._points: dict[str, QPointF] = {}
        self._topic_spots: list[Spot] = []
        self._ticks: dict[str, float] = {}

    def file_name(self) -> str:
        return f"Overview of {self.session.path.stem}"

    def draw(self, painter: QPainter, area: QRectF) -> list[Spot]:
        session, line = self.session, self.fontMetrics().height()
        if not session.advice:
            return self.draw_remark(painter, area, "The overview appears when topics are scored.")
        plot = area.adjusted(3.4 * line, 1.9 * line, -line, -2.4 * line)
        self._place(plot)
        self._draw_axes(painter, plot, self._ticks)
        radius = 4.0 if len(session.topics) < _CROWD else 2.5
        points: dict[str, list[QPointF]] = {mark: [] for mark in _MARKS}
        for id, point in self._points.items():
            undecided = "Flagged" if session.advice[id].assessment.junk else "To review"
            points[_DECIDED.get(session.reviews[id].decision, undecided)].append(point)
        left = plot.left()
        for mark, marked in points.items():
            self._draw_marks(painter, mark, marked, radius)
            self._draw_marks(painter, mark, [QPointF(left + 4, area.top() + line / 2)], 4)
            painter.setPen(self.palette().text().color())
            painter.drawText(QRectF(left + 14, area.top(), plot.width(), line), mark)
            left += self.fontMetrics().horizontalAdvance(mark) + 2.2 * line
        if self.topic_id in self._points:
            painter.setPen(QPen(self.palette().text().color(), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self._points[self.topic_id], 9, 9)
        return self._topic_spots

    def _place(self, plot: QRectF) -> None:
        """Work out where each topic is, unless that is known: it takes longer than drawing."""
        session = self.session
        qualities = {id: advice.assessment.quality for id, advice in session.advice.items()}
        if self._placed_for == (plot, qualities, session.shares):
            return
        self._placed_for = (plot, qualities, session.shares)
        across, self._ticks = self._across()
        self._points, self._topic_spots = {}, []
        left, width = plot.left(), plot.width()
        for id, quality in qualities.items():
            x, y = left + across[id] * width, _height(plot, quality)
            self._points[id] = QPointF(x, y)
            tip = f"Topic {id}: {' '.join(session.topics[id].words[:6])}"
            select = partial(self.topic_wanted.emit, id)
            self._topic_spots.append(Spot(QRectF(x - 6, y - 6, 12, 12), tip, select))

    def _across(self) -> tuple[dict[str, float], dict[str, float]]:
        """Where each topic and each tick stands, from 0 to 1. Square roots spread small topics."""
        shares, topics = self.session.shares, self.session.topics
        if not any(shares.values()):
            return {id: (place + 0.5) / len(topics) for place, id in enumerate(topics)}, {}
        most = max(shares.values()) * 1.05
        ticks = [s for s in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if s <= most]
        return (
            {id: math.sqrt(shares.get(id, 0) / most) for id in topics},
            {f"{100 * share:g}%": math.sqrt(share / most) for share in [0, *ticks[-4:]]},
        )

    def _draw_axes(self, painter: QPainter, plot: QRectF, ticks: dict[str, float]) -> None:
        line, palette = self.fontMetrics().height(), self.palette()
        for quality, name in ((1, "useless"), (2, "fair"), (3, "useful")):
            height = _height(plot, quality)
            painter.setPen(colour("muted", palette, 0.3))
            painter.drawLine(QLineF(plot.left(), height, plot.right(), height))
            painter.setPen(colour("muted", palette))
            box = QRectF(plot.left() - 4 * line, height - line / 2, 3.5 * line, line)
            painter.drawText(box, Qt.AlignmentFlag.AlignRight, name)
        for text, place in ticks.items():
            centre = plot.left() + place * plot.width()
            painter.drawText(QRectF(centre - 40, plot.bottom() + 5, 80, line), _CENTRE, text)
        title = "Share of the collection" if ticks else "The topics in the model’s order"
        box = QRectF(plot.left(), plot.bottom() + 1.4 * line, plot.width(), line)
        painter.drawText(box, _CENTRE, title)

    def _draw_marks(self, painter: QPainter, mark: str, points: list[QPointF], r: float) -> None:
        """A ring, a triangle, a disc or a cross."""
        ink = colour(_MARKS[mark], self.palette())
        painter.setPen(QPen(ink, 1.4))
        painter.setBrush(ink if mark == "Approved" else Qt.BrushStyle.NoBrush)
        shape = QPolygonF([QPointF(x * r, y * r) for x, y in _CORNERS.get(mark, ())])
        for point in points:
            if mark not in _CORNERS:
                painter.drawEllipse(point, r, r)
            else:
                painter.translate(point)
                painter.drawPolyline(shape)
                painter.translate(-point)


def _height(plot: QRectF, quality: float) -> float:
    return plot.bottom() - plot.height() * (quality - 1) / 2
