"""One record in full, to be read, with the words that speak for a subject marked."""

import json
from dataclasses import dataclass

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QDialog, QTextEdit, QWidget

from curator.gui.dialog_parts import closing_buttons, fit
from curator.gui.session import Session
from curator.gui.theme import colour
from curator.gui.widgets import column_of, shortened
from curator.progress import Progress
from curator.project.learning import Learner
from curator.records.record import TABLE_KINDS, Record, RecordSource
from curator.subjects import Subject

_LONGEST_TEXT = 8000
_LONGEST_FIELD = 300
_MOST_FIELDS = 80
# The first digits of the fields for titles, notes, series and names.
_TELLING_MARC, _TELLING_UNIMARC = "12457", "23457"

Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Marks:
    """The evidence for a subject in one record."""

    why: str = ""
    in_title: Spans = ()
    in_text: Spans = ()


def find_marks(number: int, subject: Subject, learner: Learner, progress: Progress) -> Marks:
    """For the worker's thread."""
    from curator.text.words import find_words, lemma, word_of

    (record,) = learner.project.catalogue.get([number])
    evidence = learner.evidence(number, subject, progress)
    language = learner.language(number, progress)

    def spans(text: str) -> Spans:
        return tuple(
            (word.start, word.end)
            for word in find_words(text[:_LONGEST_TEXT])
            if not evidence.lemmas.isdisjoint((lemma(word.form, language), word_of(word.form)))
        )

    return Marks(" ".join(evidence.sentences), spans(record.title), spans(record.text))


def describe(record: Record, longest: int) -> str:
    """A record as plain text, with at most `longest` characters of its title and of its text."""
    parts = (shortened(record.title, longest), shortened(record.text, longest))
    lines = (f"{name}: {value}" for name, value in _summary(record))
    return "\n\n".join(filter(None, (*parts, *lines)))


class RecordText(QTextEdit):
    """The record is written piece by piece, so that nothing in it can be taken for HTML."""

    def __init__(self, session: Session, scale: float = 1.0) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._session, self._scale = session, scale
        self._shown: tuple[Record, Marks] | None = None
        self.setAccessibleName("The record")
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(12)

    def show_record(self, record: Record, marks: Marks | None = None) -> None:
        shown = record, marks or Marks()
        if shown != self._shown:
            is_same = self._shown is not None and self._shown[0] == record
            place = self.verticalScrollBar().value() if is_same else 0
            self._shown = shown
            self._write(*shown)
            self.verticalScrollBar().setValue(place)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self._shown:
            self._write(*self._shown)

    def _write(self, record: Record, marks: Marks) -> None:
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        text, title, muted, small = (QTextCharFormat() for _ in range(4))
        size = self.font().pointSizeF()
        text.setFontPointSize(size * self._scale)
        title.setFontPointSize(size * self._scale * 1.12)
        title.setFontWeight(QFont.Weight.Bold)
        muted.setForeground(colour("muted", self.palette()))
        for passage, spans, look in (
            (record.title, marks.in_title, title),
            (record.text, marks.in_text, text),
        ):
            if passage:
                _begin_block(cursor, gap=8)
                self._write_marked(cursor, shortened(passage, _LONGEST_TEXT), spans, look)
        source = self._session.catalogue.edition.source
        fields = _summary(record) + (_other_fields(record, source) if source else [])
        for place, (name, value) in enumerate(fields):
            _begin_block(cursor, gap=2 if place else 12)
            cursor.insertText(f"{name}: " if name else "", muted)
            cursor.insertText(value, small)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _write_marked(
        self, cursor: QTextCursor, passage: str, spans: Spans, look: QTextCharFormat
    ) -> None:
        marked = QTextCharFormat(look)
        marked.setBackground(colour("doubtful", self.palette(), 0.22))
        marked.setFontUnderline(True)
        done = 0
        for start, end in spans:
            start = max(start, done)  # Chinese words overlap.
            cursor.insertText(passage[done:start], look)
            cursor.insertText(passage[start:end], marked)
            done = end
        cursor.insertText(passage[done:], look)


class RecordDialog(QDialog):
    def __init__(self, session: Session, number: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Record")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.record = RecordText(session)
        self.record.show_record(session.record(number))
        self.setLayout(column_of(self.record, closing_buttons(self), margins=(10, 10, 10, 10)))
        fit(self, 680, 460)


def _begin_block(cursor: QTextCursor, gap: int) -> None:
    if not cursor.atStart():
        block = QTextBlockFormat()
        block.setTopMargin(gap)
        cursor.insertBlock(block)


def _summary(record: Record) -> list[tuple[str, str]]:
    fields = [
        (name, "; ".join(dict.fromkeys(s.text for s in record.subjects if s.is_ours == is_ours)))
        for name, is_ours in (
            ("Subjects in the catalogue", False),
            ("From an earlier export", True),
        )
    ]
    return [*(field for field in fields if field[1]), ("Id", record.id)]


def _other_fields(record: Record, source: RecordSource) -> list[tuple[str, str]]:
    """What else the catalogue holds of the record, by column, by MARC tag, or line by line."""
    if not record.original:
        return []
    details = source.details
    if source.kind in TABLE_KINDS:
        cells = zip(details.get("columns", ()), json.loads(record.original), strict=False)
        shown = {details.get("id_column"), details.get("title_column")}
        shown.update(*(details.get(key) or () for key in ("text_columns", "subject_columns")))
        fields = [(name, cell) for name, cell in cells if name not in shown]
    elif source.kind in ("marc", "unimarc"):
        fields = _marc_fields(record, source)
    else:
        fields = [("", line) for line in record.original.decode(errors="replace").splitlines()]
    kept = [(name, value.strip()) for name, value in fields if value.strip()][:_MOST_FIELDS]
    return [(name, shortened(value, _LONGEST_FIELD)) for name, value in kept]


def _marc_fields(record: Record, source: RecordSource) -> list[tuple[str, str]]:
    from curator.records.marc_codec import as_text

    fields = as_text(record.original, source.details.get("encoding")).fields
    # Those that say most of what the record is about go first. Its subjects are listed above them.
    telling = _TELLING_MARC if source.kind == "marc" else _TELLING_UNIMARC
    fields = sorted(fields, key=lambda field: (field.tag[:1] not in telling, field.tag < "100"))
    return [(field.tag, " ".join(value for _, value in field.subfields)) for field in fields]
