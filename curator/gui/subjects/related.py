"""The headings above and below a subject in the vocabulary."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from curator.gui.pane import PANE_MARGINS, Pane
from curator.gui.session import Session
from curator.gui.subjects.rows import Row
from curator.gui.widgets import column_of, fill_table, plain_label, row_of, table, view_button
from curator.project import subject_decisions
from curator.subjects import Subject

_MOST_NARROWER = 200


class RelatedHeadings(Pane):
    swap_wanted = Signal(object)
    """The `Subject` that should take the shown one's place."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._row: Row | None = None
        self._rows: Mapping[str, Row] = {}
        self.related: list[Subject] = []
        columns = ["Relation", "Heading", "In this project"]
        self.list = table("Related headings", columns, stretched=1)
        self.note = plain_label(muted=True)
        self.swap = view_button("Use it instead", self._swap, "It takes over the subject’s records")
        self.add = view_button("Accept it as well", self._accept, "It finds records of its own")
        self.setFocusProxy(self.list)
        self._found = QWidget()
        self._found.setLayout(column_of(self.list, row_of(self.swap, self.add)))
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column_of(self.note, self._found, margins=PANE_MARGINS))

    def show_row(self, row: Row | None, rows: Mapping[str, Row]) -> None:
        self._row, self._rows = row, rows
        self.outdate()

    def refresh(self) -> None:
        vocabulary, heading = self.session.vocabulary, self._row and self._row.subject.heading
        found: list[tuple[str, Subject]] = []
        if vocabulary and heading:
            found = [("Broader", Subject.of(each)) for each in vocabulary.broader(heading)]
            narrower = sorted(vocabulary.narrower(heading), key=lambda each: each.text)
            found += [("Narrower", Subject.of(each)) for each in narrower[:_MOST_NARROWER]]
        related = [subject for _, subject in found]
        place = self.list.currentIndex().row() if related == self.related else 0
        self.related = related
        status = {key: row.origin for key, row in self._rows.items()}
        fill_table(self.list, [(how, s.label, status.get(s.key, "")) for how, s in found])
        self.list.setCurrentIndex(self.list.model().index(place, 0))
        self._found.setVisible(bool(found))
        note = "The vocabulary has no heading above or below this one."
        if vocabulary is None:
            note = "Choose a vocabulary, under Reference > Vocabularies, to see related headings."
        elif not heading:
            note = "Free text has none. Rename it to swap it for a heading."
        self.note.setText(note)
        self.note.setVisible(not found)

    def _swap(self) -> None:
        self.swap_wanted.emit(self.related[self.list.currentIndex().row()])

    def _accept(self) -> None:
        self.session.do(subject_decisions.accept, [self.related[self.list.currentIndex().row()]])
