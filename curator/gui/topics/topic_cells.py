"""Painting the cells of the topic list."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPalette
from PySide6.QtWidgets import QStyleOptionViewItem

from curator.gui.list_table import LEFT, PADDING, RIGHT, Cells, Index, ListTable
from curator.gui.theme import colour
from curator.gui.topics import wording
from curator.gui.topics.topic_rows import Column, Row, TopicRows
from curator.gui.widgets import isolated

Words = tuple[str, ...]

_MARGIN = 3
_BAR_HEIGHT = 6
_MORE = "…"


def row_font(base: QFont) -> QFont:
    """A little smaller than the label's, so that eight words fit on a small screen."""
    font = QFont(base)
    font.setPointSizeF(font.pointSizeF() * 0.92)
    return font


def word_font(base: QFont, *, misfit: bool, unknown: bool, struck: bool) -> QFont:
    """Each kind of word has a shape of its own, so that colour is never the only signal."""
    font = QFont(base)
    font.setUnderline(misfit and not struck)
    font.setItalic(unknown)
    font.setStrikeOut(struck)
    return font


class TopicCells(Cells):
    """Paints a row's first line. Its words run under the columns, so the table paints those."""

    def __init__(self, rows: TopicRows, table: ListTable) -> None:
        super().__init__(table)
        self._rows = rows

    def paint_content(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._rows.row_at(index), index.column()
        palette, font = option.palette, QFont(option.font)
        area = option.rect.adjusted(PADDING, _MARGIN, -PADDING, -option.rect.height() // 2)
        muted, text = colour("muted", palette), self._rows.text(row, column)
        ink = muted if row.review.decision == "junk" else palette.text().color()
        if column == Column.QUALITY:
            area = _paint_bar(painter, area, row, option.fontMetrics, palette)
        elif column == Column.LABEL:
            font.setItalic(not row.review.label)
            font.setBold(row.review.heading is not None)
            ink = colour("accent", palette) if row.review.label and ink != muted else muted
        elif column == Column.STATUS:
            ink = colour(row.tone, palette)
        elif column != Column.RECORDS:
            ink = muted
        painter.setFont(font)
        painter.setPen(ink)
        shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        is_text = column in (Column.LABEL, Column.STATUS)
        painter.drawText(area, LEFT if is_text else RIGHT, isolated(shown))


def _paint_bar(
    painter: QPainter, area: QRect, row: Row, metrics: QFontMetrics, palette: QPalette
) -> QRect:
    """Returns the room left for the number."""
    width = area.width() - metrics.horizontalAdvance("0.00")
    if row.assessment:
        track = QRectF(area.left(), area.center().y() - 2, width, _BAR_HEIGHT)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("muted", palette, 0.2))
        painter.drawRoundedRect(track, 3, 3)
        track.setWidth(max(_BAR_HEIGHT, width * (row.assessment.quality - 1) / 2))
        painter.setBrush(colour(wording.opinion(row.assessment)[1], palette, 0.85))
        painter.drawRoundedRect(track, 3, 3)
    return area.adjusted(width, 0, 0, 0)


def paint_words(painter: QPainter, area: QRect, row: Row, base: QFont, palette: QPalette) -> None:
    """On the second line of a row that has this area."""
    area = area.adjusted(PADDING, area.height() // 2, -PADDING, -_MARGIN)
    marks = (
        (row.assessment.worst_words, row.assessment.unknown_words) if row.assessment else ((), ())
    )
    ink = colour("muted", palette) if row.review.decision == "junk" else palette.text().color()
    for text, font, width in _runs(row.words, *marks, row.review.struck, base, area.width()):
        painter.setFont(font)
        painter.setPen(colour("bad", palette) if font.underline() else ink)
        painter.drawText(area, LEFT, text)
        area.setLeft(area.left() + width)


@lru_cache(256)
def _runs(
    words: Words, misfits: Words, unknown: Words, struck: Words, base: QFont, room: int
) -> list[tuple[str, QFont, int]]:
    """The words that fit, in runs of one font, each with its width. Commas keep phrases apart."""
    fonts = dict.fromkeys((*words, _MORE), base) | {
        w: word_font(base, misfit=w in misfits, unknown=w in unknown, struck=w in struck)
        for w in (*misfits, *unknown, *struck)
    }
    texts = {word: f"{isolated(word)}," for word in words[:-1]}
    texts |= {word: isolated(word) for word in (*words[-1:], _MORE)}
    widths = {w: QFontMetrics(fonts[w]).horizontalAdvance(f"{t} ") for w, t in texts.items()}
    runs = []
    for font, run in groupby(_fitting(words, misfits, widths, room), fonts.__getitem__):
        text = " ".join(texts[word] for word in run)
        runs.append((text, font, QFontMetrics(font).horizontalAdvance(f"{text} ")))
    return runs


def _fitting(
    words: Sequence[str], misfits: Collection[str], widths: Mapping[str, int], room: int
) -> list[str]:
    """As many of the first words as fit, and after the dots any misfits that would be cut off."""
    shown = list(words)
    for kept in range(len(words) - 1, 0, -1):
        if sum(widths[word] for word in shown) <= room:
            break
        shown = [*words[:kept], _MORE, *(word for word in words[kept:] if word in misfits)]
    return shown
