"""What the answers have done so far, and whether more are worth giving."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from curator.export.summary import ENOUGH_CHECKS, precision_in_words
from curator.gui.figures import Figures
from curator.gui.session import Session
from curator.gui.strip import Strip
from curator.gui.sureness import Sureness
from curator.gui.tally import Tally
from curator.gui.theme import colour
from curator.gui.widgets import plain_label, title_label
from curator.strings import counted
from curator.tagging.estimate import Estimate

_ENOUGH = "More answers are no longer worth your time: each would put few tags right."
_FOR_THE_FIGURE = " Go on only to make the figure above surer."


class Gains(QWidget):
    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__()
        self._tally = tally
        self._start: tuple[int, Estimate] | None = None
        self.headline, self.gauge, self.trust = title_label(scale=1.3), _Gauge(), plain_label()
        self.so_far, self.left = plain_label(), plain_label(muted=True)
        self.sureness = Sureness(session, "&Prefer:")
        self.enough = Strip(_ENOUGH, "good", ())
        self.enough.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        column.addWidget(plain_label("How far to trust the tags", muted=True))
        for part in (self.headline, self.gauge, self.trust, self.sureness):
            column.addWidget(part)
        column.addSpacing(14)
        for later in (self.so_far, self.left, self.enough):
            column.addWidget(later)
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
        now = figures.overall
        if self._start is None and self._tally.is_current:
            self._start = len(figures.tagging.verdicts), now
        is_guess = bool(now.unchecked) and now.sampled < ENOUGH_CHECKS
        share, words = now.precision if now.unchecked else now.expected, precision_in_words(now)
        if is_guess and now.expected is not None:
            low, high = now.interval
            share = min(max(now.expected, low), high)
            words = (
                f"That is the program’s guess, until {ENOUGH_CHECKS} random questions are answered."
            )
            if now.sampled:
                words += f" Going by {now.sampled} so far, it is between {low:.0%} and {high:.0%}."
        how = "Perhaps" if is_guess else "About"
        self.headline.setText("No tags yet" if share is None else f"{how} {share:.0%} right")
        self.trust.setText(words)
        self.gauge.show_estimate(share, now.interval if now.sampled else None)
        self.enough.text.setText(_ENOUGH + _FOR_THE_FIGURE * is_guess)
        self.so_far.setText(self._since_start(figures))

    def _since_start(self, figures: Figures) -> str:
        now = figures.overall
        verdicts, then = self._start or (len(figures.tagging.verdicts), now)
        if (answers := len(figures.tagging.verdicts) - verdicts) <= 0:
            return f"{counted(now.tags, 'tag')}. Each answer teaches the program about others."
        lines = [
            f"After your {counted(answers, 'answer')}:",
            f"Tags: {then.tags:,} → {now.tags:,}",
        ]
        if then.expected is not None and now.expected is not None:
            lines.append(f"Expected to be right: {then.expected:.0%} → {now.expected:.0%}")
        return "\n".join(lines)

    def _show_doubts(self) -> None:
        count = self._tally.doubtful
        self.left.setText("The most useful questions come first, so stop when you like.")
        self.left.setVisible(count != 0)
        self.enough.setVisible(count == 0)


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
