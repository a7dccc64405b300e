"""How the collection is covered: how many tags its records have, and each subject by its size."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPen

from curator.gui.figures import Figures
from curator.gui.pictures.picture import Picture, Spot
from curator.gui.session import Session
from curator.gui.tally import Tally
from curator.gui.theme import colour
from curator.gui.widgets import isolated
from curator.strings import counted

_BANDS = (("3 or more tags", 0.9), ("2 tags", 0.6), ("1 tag", 0.35), ("No tag", 0.0))
_MOST_TILES = 120


class Coverage(Picture):
    subject_wanted = Signal(str)
    untagged_wanted = Signal()

    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__(session, "Coverage")
        self._tally = tally
        self.selected: Sequence[str] = ()
        tally.updated.connect(self.outdate)

    def file_name(self) -> str:
        return f"Coverage of {self.session.path.stem}"

    def draw(self, painter: QPainter, area: QRectF) -> list[Spot]:
        figures, line = self._tally.figures, self.fontMetrics().height()
        if not (figures and figures.tagged):
            return self.draw_remark(painter, area, "The picture appears once records have tags.")
        bands = self._draw_bands(painter, area, figures)
        caption = "Each subject’s area follows its number of records."
        tiles = self.draw_caption(painter, area.adjusted(0, 3.9 * line, 0, 0), caption)
        counts = sorted(figures.counts.items(), key=lambda pair: -pair[1])
        keys = [key for key, count in counts[:_MOST_TILES] if count]
        boxes = tiled([figures.counts[key] for key in keys], tiles)
        return bands + [
            self._draw_tile(painter, *each, figures) for each in zip(keys, boxes, strict=True)
        ]

    def _draw_bands(self, painter: QPainter, area: QRectF, figures: Figures) -> list[Spot]:
        """One bar for all the records, and under it a legend with the numbers."""
        line, palette = self.fontMetrics().height(), self.palette()
        total = len(figures.tags_on_each)
        counts = np.bincount(np.minimum(figures.tags_on_each, 3), minlength=4)[::-1].tolist()
        left, spots = area.left(), []
        for place, ((name, opacity), count) in enumerate(zip(_BANDS, counts, strict=True)):
            band = QRectF(left, area.top(), area.width() * count / total, 1.1 * line)
            legend = QRectF(area.left(), band.bottom() + 5, area.width() / 4, 2 * line)
            legend.translate(place * legend.width(), 0)
            painter.setPen(colour("muted", palette, 0.6))
            painter.setBrush(colour("accent", palette, opacity))
            painter.drawRect(band)
            painter.drawRect(QRectF(legend.left(), legend.top() + 4, line - 8, line - 8))
            painter.setPen(palette.text().color())
            painter.drawText(
                legend.adjusted(line, 0, 0, 0), f"{name}\n{count:,} ({count / total:.0%})"
            )
            act = None if opacity else self.untagged_wanted.emit
            spots.append(Spot(legend, f"{name}: {counted(count, 'record')}", act))
            left = band.right()
        return spots

    def _draw_tile(self, painter: QPainter, key: str, box: QRectF, figures: Figures) -> Spot:
        palette, metrics, is_selected = self.palette(), self.fontMetrics(), key in self.selected
        label, count = figures.tagging.approved[key].subject.label, figures.counts[key]
        tile = box.adjusted(1, 1, -1, -1)
        painter.setPen(QPen(colour("accent", palette), 2) if is_selected else Qt.PenStyle.NoPen)
        painter.setBrush(colour("accent", palette, 0.3 if is_selected else 0.13))
        painter.drawRoundedRect(tile, 3, 3)
        inner = tile.adjusted(4, 2, -3, 0)
        if inner.width() > 2 * metrics.height() and inner.height() > metrics.height():
            painter.setPen(palette.text().color())
            shown = metrics.elidedText(label, Qt.TextElideMode.ElideRight, int(inner.width()))
            painter.drawText(inner, isolated(shown))
            if inner.height() > 2 * metrics.height():
                painter.setPen(colour("muted", palette))
                painter.drawText(inner.adjusted(0, metrics.height(), 0, 0), f"{count:,}")
        tip = f"{label}: {counted(count, 'record')}"
        return Spot(tile, tip, partial(self.subject_wanted.emit, key))


def tiled(sizes: Sequence[int], area: QRectF) -> Iterator[QRectF]:
    """A treemap: the area is halved again and again, so that its tiles are wider than tall."""
    if len(sizes) <= 1:
        yield from [area] * len(sizes)
        return
    shares = np.cumsum(sizes) / sum(sizes)
    cut = int(np.abs(shares[:-1] - 0.5).argmin())
    first, second, share = QRectF(area), QRectF(area), float(shares[cut])
    if area.width() > 2.2 * area.height():
        first.setWidth(area.width() * share)
        second.setLeft(first.right())
    else:
        first.setHeight(area.height() * share)
        second.setTop(first.bottom())
    yield from tiled(sizes[: cut + 1], first)
    yield from tiled(sizes[cut + 1 :], second)
