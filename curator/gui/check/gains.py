"""What the answers have done so far, and whether more are worth giving."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from curator.export.summary import precision_in_words
from curator.gui.figures import is_guess, share_right
from curator.gui.session import Session
from curator.gui.strips import Strip
from curator.gui.sureness import Sureness
from curator.gui.tally import Tally
from curator.gui.widgets import column_of, plain_label, title_label
from curator.strings import counted

_GO_ON = "The most useful questions come first, so stop when you like."
_ENOUGH = "More answers are no longer worth your time: each would put few tags right."
_FOR_THE_FIGURE = " Go on only to make the figure above surer."
_TO_MEASURE = " Some of the single questions are drawn at random, to measure it."


class _Standing(NamedTuple):
    answers: int
    new_tags: int
    expected: float | None


class Gains(QWidget):
    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__()
        self._tally = tally
        self._start: _Standing | None = None
        self.headline, self.trust = title_label("Counting…", scale=1.3), plain_label()
        self.so_far, self.left = plain_label(), plain_label(_GO_ON, muted=True)
        self.sureness = Sureness(session, "&Prefer:")
        self.enough = Strip(_ENOUGH, "good", ())
        caption = plain_label("How far to trust the tags", muted=True)
        trust = column_of(caption, self.headline, self.trust, self.sureness, spacing=8)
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
            return
        estimate = figures.overall
        share, guess = share_right(estimate), is_guess(estimate)
        how = "Perhaps" if guess else "About"
        self.headline.setText("No tags yet" if share is None else f"{how} {share:.0%} right")
        self.trust.setText(precision_in_words(estimate) + (_TO_MEASURE if guess else ""))
        self.enough.text.setText(_ENOUGH + (_FOR_THE_FIGURE if guess else ""))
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
