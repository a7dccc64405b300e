"""What the answers have done so far, and whether more are worth giving."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from curator.export.summary import ENOUGH_CHECKS, precision_in_words
from curator.gui.session import Session
from curator.gui.strips import Strip
from curator.gui.sureness import Sureness
from curator.gui.tally import Tally
from curator.gui.theme import colour
from curator.gui.widgets import column_of, plain_label, title_label
from curator.strings import counted

_GO_ON = "The most useful questions come first, so stop when you like."
_ENOUGH = "More answers are no longer worth your time: each would put few tags right."
_FOR_THE_FIGURE = " Go on only to make the figure above surer."
_GUESS = (
    f"That is the program’s guess. Some single questions are drawn at random, and {ENOUGH_CHECKS} "
    "of those will measure it."
)


class _Standing(NamedTuple):
    answers: int
    new_tags: int
    expected: float | None


class Gains(QWidget):
    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__()
        self._tally = tally
        self._start: _Standing | None = None
        self.headline, self.gauge, self.trust = title_label(scale=1.3), _Gauge(), plain_label()
        self.so_far, self.left = plain_label(), plain_label(_GO_ON, muted=True)
        self.sureness = Sureness(session, "&Prefer:")
        self.enough = Strip(_ENOUGH, "good", ())
        caption = plain_label("How far to trust the tags", muted=True)
        trust = column_of(caption, self.headline, self.gauge, self.trust, self.sureness, spacing=8)
        trust.addSpacing(14)
        self.setLayout(column := column_of(trust, self.so_far, self.left, self.enough, spacing=8))
        column.addStretch()
        tally.updated.connect(self.refresh)
        tally.doubts_counted.connect(self._show_doubts)
        self.refresh()
        self._show_doubts()

    def begin(self) -> None:
        """Count the gains from here: other decisions have changed the tags."""
        self._start = None
        self.so_far.clear()

    def refresh(self) -> None:
        if (figures := self._tally.figures) is None:
            self.headline.setText("Counting…")
            return
        estimate = figures.overall
        is_guess = bool(estimate.unchecked) and estimate.sampled < ENOUGH_CHECKS
        share = estimate.precision if estimate.unchecked else estimate.expected
        words = precision_in_words(estimate)
        if is_guess and estimate.expected is not None:
            low, high = estimate.interval
            share = min(max(estimate.expected, low), high)
            words = _GUESS
            if sampled := estimate.sampled:
                words += f" Going by {sampled} so far, it is between {low:.0%} and {high:.0%}."
        how = "Perhaps" if is_guess else "About"
        self.headline.setText("No tags yet" if share is None else f"{how} {share:.0%} right")
        self.trust.setText(words)
        self.gauge.show_estimate(share, estimate.interval if estimate.sampled else None)
        self.enough.text.setText(_ENOUGH + _FOR_THE_FIGURE if is_guess else _ENOUGH)
        now = _Standing(len(figures.tagging.verdicts), figures.new_tags, estimate.expected)
        if self._start is None and self._tally.is_current:
            self._start = now
        self.so_far.setText(_progress(self._start or now, now))

    def _show_doubts(self) -> None:
        self.left.setVisible(self._tally.doubtful != 0)
        self.enough.setVisible(self._tally.doubtful == 0)


def _progress(start: _Standing, now: _Standing) -> str:
    if now.answers <= start.answers:
        return f"{counted(now.new_tags, 'new tag')}. Each answer teaches the program about others."
    lines = [
        f"After your {counted(now.answers - start.answers, 'answer')}:",
        f"New tags: {start.new_tags:,} → {now.new_tags:,}",
    ]
    if start.expected is not None and now.expected is not None:
        lines.append(f"Expected to be right: {start.expected:.0%} → {now.expected:.0%}")
    return "\n".join(lines)


class _Gauge(QWidget):
    """A scale from none right to all right, with the estimate and its interval."""

    def __init__(self) -> None:
        super().__init__()
        self._share: float | None = None
        self._interval: tuple[float, float] | None = None

    def sizeHint(self) -> QSize:
        return QSize(100, 16)

    def show_estimate(self, share: float | None, interval: tuple[float, float] | None) -> None:
        self._share, self._interval = share, interval
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, palette = self.width() - 4, self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("muted", palette, 0.2))
            painter.drawRoundedRect(QRectF(2, 5, width, 6), 3, 3)
            if self._interval:
                low, high = self._interval
                painter.setBrush(colour("accent", palette, 0.4))
                painter.drawRoundedRect(QRectF(2 + low * width, 3, (high - low) * width, 10), 3, 3)
            if self._share is not None:
                painter.fillRect(QRectF(self._share * width, 0, 4, 16), colour("accent", palette))
