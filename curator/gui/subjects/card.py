"""The selected subject: what it means, how far to trust it, and the buttons that decide it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from curator.gui.figures import is_guess
from curator.gui.label_box import broader_terms, vocabulary_name
from curator.gui.session import Session
from curator.gui.subjects.rows import Row
from curator.gui.widgets import (
    TonedLabel,
    column_of,
    plain_label,
    row_of,
    shortened,
    title_label,
    view_button,
)
from curator.strings import counted

_LONGEST_NOTE = 320
_BUTTONS = {
    "Accept and Go On": ("Accept", "Approve it, and let it find its records (Enter)"),
    "Reject and Go On": ("Reject", "It goes on no record (X)"),
    "Rename or Merge": ("Rename or merge…", "Or swap it for a heading (L)"),
    "Check Its Doubtful Tags": ("Check", "Scan a page of its doubtful tags (C)"),
}


class SubjectCard(QWidget):
    def __init__(self, session: Session, run_command: Callable[[str], object]) -> None:
        super().__init__()
        self._session = session
        self.title = title_label(scale=1.3)
        self.state = TonedLabel()
        self.meaning, self.trust = plain_label(muted=True), plain_label()
        self.trust.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.trust.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.accept, self.reject, self.rename, self.check = buttons = [
            view_button(text, partial(run_command, action), tip)
            for action, (text, tip) in _BUTTONS.items()
        ]
        title = row_of(self.title, self.state, stretched=self.title)
        self.setLayout(column_of(title, row_of(*buttons), self.meaning, self.trust, spacing=7))

    def show_rows(self, rows: Sequence[Row]) -> None:
        approved = [row.approved for row in rows if row.approved]
        is_by_hand = any(not each.finds_records for each in approved)
        self.accept.setText("Find its other records" if is_by_hand else "Accept")
        self.accept.setVisible(is_by_hand or len(approved) < len(rows))
        self.reject.setText("Withdraw" if approved else "Reject")
        self.reject.setVisible(any(row.state != "Rejected" for row in rows))
        self.rename.setVisible(bool(rows) and rows[0].state != "Rejected")
        self.check.setVisible(len(rows) == 1 and rows[0].estimate is not None)
        if len(rows) == 1:
            self._show_one(rows[0])
            return
        self.title.setText(f"{counted(len(rows), 'subject')} selected" if rows else "")
        self.state.clear()
        self.meaning.hide()
        self.trust.setText("The buttons apply to them all, as one step." if rows else "")

    def _show_one(self, row: Row) -> None:
        heading = row.subject.heading
        self.title.setText(shortened(row.subject.label, 200))
        self.state.say(row.origin, "good" if row.approved else "muted")
        lines = ["Free text, not a controlled heading."]
        if heading:
            kind = f"A heading ({name})." if (name := vocabulary_name(heading)) else "A heading."
            note = shortened(self._session.scope_note(heading), _LONGEST_NOTE)
            lines = [f"{kind} {broader_terms(heading)}".strip(), note]
        self.meaning.setText("\n".join(filter(None, lines)))
        self.meaning.show()
        self.trust.setText(_trust(row))


def _trust(row: Row) -> str:
    if row.state == "Rejected":
        return "It goes on no record, and is not proposed again."
    if row.count is None:
        return "Finding its records…"
    records, found = counted(row.count, "record"), row.estimate
    if row.proposal:
        return f"It would go on {records}. {row.proposal.reason}"
    if not row.count:
        return "No record fits it surely enough. Tick any that do, or try another name for it."
    if found is None:
        return f"On {records}, {'by its topics’ weight' if row.finds_records else 'given by hand'}."
    extent = f"On {records}."
    if had := row.count - row.new:
        extent = f"On {records}: {row.new:,} new, and {had:,} that had it already."
    if row.precision is None or not found.unchecked:
        return extent
    how = "Perhaps" if is_guess(found) else "About"
    return f"{extent} {how} {row.precision:.0%} of the new tags are right."
