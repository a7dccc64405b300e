"""Choosing a subject: one of the project's, a heading with any subdivisions, or a typed label."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from curator.gui.dialog_parts import closing_buttons, fit
from curator.gui.label_box import broader_terms, vocabulary_name
from curator.gui.session import Session
from curator.gui.widgets import (
    button,
    column_of,
    fill_table,
    plain_label,
    row_of,
    shortened,
    table,
    title_label,
)
from curator.strings import fold
from curator.subjects import Subject, label_key
from curator.vocabulary.completion import complete
from curator.vocabulary.vocabulary import Vocabulary

_MOST_OWN = 200
_MOST_HEADINGS = 20
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SubjectDialog(QDialog):
    """Typing narrows the list, the arrows move in it, and Enter takes the highlighted subject."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        title: str,
        verb: str,
        on_chosen: Callable[[Subject], object],
        *,
        own: Iterable[Subject] | None = None,
        only_own: bool = False,
        own_note: str = "In this project",
        present: Subject | None = None,
    ) -> None:
        """`own` are listed first, with `own_note`. By default they are the approved subjects.

        `present` is a subject that is being renamed, whose label the box starts with.
        """
        super().__init__(parent.window())
        self.setWindowTitle(verb)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        own = (each.subject for each in session.approved.values()) if own is None else own
        self._own = sorted(((fold(s.label), s) for s in own), key=lambda pair: pair[0])
        self._own_note, self._only_own = own_note, only_own
        self._session, self._present = session, present
        self.offered: list[Subject] = []
        self.box = QLineEdit(present.label if present else "")
        self.box.setAccessibleName("Subject")
        search = f", or search {self._vocabulary.info.name}" if self._vocabulary else ""
        self.box.setPlaceholderText("Search" if only_own else f"Type a subject{search}")
        self.list = table("Matching subjects", ["Subject", "Kind"], stretched=0)
        self.list.setHeaderHidden(True)
        self.about = plain_label(muted=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setFixedHeight(3 * self.fontMetrics().lineSpacing())
        self.subdivide = button("Add a &subdivision", self._subdivide, "Or type -- after a heading")
        self.go = button(verb, self.accept)
        typing = row_of(self.box, self.subdivide, stretched=self.box)
        parts = (
            title_label(title, 1.1),
            typing,
            self.list,
            self.about,
            closing_buttons(self, self.go),
        )
        self.setLayout(column_of(*parts, margins=(10, 10, 10, 10)))
        self.subdivide.setVisible(self._vocabulary is not None)
        fit(self, 640, 460)
        self.box.textChanged.connect(self._offer)
        self.list.currentItemChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(self.accept)
        self.accepted.connect(lambda: self.chosen and on_chosen(self.chosen))
        self._offer()
        self.box.selectAll()

    @property
    def _vocabulary(self) -> Vocabulary | None:
        """Not kept: a download or an import that ends meanwhile closes the session's."""
        return None if self._only_own else self._session.vocabulary

    @property
    def chosen(self) -> Subject | None:
        row = self.list.currentIndex().row()
        return self.offered[row] if 0 <= row < len(self.offered) else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS and self.box.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _offer(self) -> None:
        rows = self._matches(" ".join(self.box.text().split()))
        self.offered = [subject for subject, _ in rows]
        items = fill_table(self.list, [(each.label, shortened(note, 40)) for each, note in rows])
        for subject, item in zip(self.offered, items, strict=True):
            font = self.font()
            font.setBold(subject.heading is not None)
            item.setFont(0, font)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._describe()

    def _matches(self, typed: str) -> list[tuple[Subject, str]]:
        """Each with a note. Enter takes the first, so they come in this order: exactly what was
        typed, what completes it, free text, and headings that merely have its words."""
        words, key = fold(typed).split(), label_key(typed)
        own = [s for folded, s in self._own if all(word in folded for word in words)][:_MOST_OWN]
        found = {subject.key: (subject, self._own_note) for subject in own}
        loose: dict[str, tuple[Subject, str]] = {}
        for each in complete(self._vocabulary, typed, _MOST_HEADINGS) if self._vocabulary else ():
            subject, name = Subject.of(each.heading), vocabulary_name(each.heading)
            note = f"{name}, for “{each.alternative}”" if each.alternative else name
            if subject.key not in found:
                (found if each.continues(typed) else loose)[subject.key] = subject, note
        is_known = any(label_key(subject.label) == key for subject, _ in found.values())
        # A heading from the records is in no vocabulary, and must not become free text unasked.
        if (present := self._present) and present.heading and label_key(present.label) == key:
            found.setdefault(present.key, (present, vocabulary_name(present.heading)))
        rows = sorted(found.values(), key=lambda row: label_key(row[0].label) != key)
        if key and not (self._only_own or is_known):
            rows.append((Subject(typed), "Free text"))
        return [*rows, *loose.values()]

    def _describe(self) -> None:
        subject = self.chosen
        heading = subject.heading if subject else None
        self.go.setEnabled(subject is not None)
        self.subdivide.setEnabled(heading is not None)
        lines = [broader_terms(heading), self._session.scope_note(heading)] if heading else []
        self.about.setText("\n".join(filter(None, lines)))
        self.box.setAccessibleDescription(f"Enter takes {subject.label}" if subject else "")

    def _subdivide(self) -> None:
        if subject := self.chosen:
            self.box.setText(f"{subject.label}--")
            self.box.setFocus()
