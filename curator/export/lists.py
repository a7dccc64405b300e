"""Lists for a spreadsheet: a row for each new tag or for each topic, as CSV or in a workbook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO, Any

from curator.advice.advice import ranked
from curator.advice.scoring.assessment import Assessment
from curator.export.interface import Export, Format
from curator.io.rows import Cell, Rows, show_rows, write_spreadsheet_csv, write_text
from curator.project.review import Review
from curator.project.stored_advice import load_advice
from curator.topics import TOP_WORDS, Topic

_ROWS_SHOWN = 30
_SHEET_ROWS = 1_048_576
_WIDTHS = {"record_id": 20, "title": 60, "label": 32, "words": 80, "uri": 50, "note": 40}
_USUAL_WIDTH = 13


@dataclass(frozen=True)
class TopicSummary:
    """Where the review of one topic stands."""

    topic: Topic
    review: Review
    assessment: Assessment | None
    records: int
    """How many records have its label as a tag."""


def summaries(export: Export) -> list[TopicSummary]:
    """Every topic, the best first, and any that are not scored yet last."""
    project, tagging = export.project, export.tagging
    advice, reviews = load_advice(project), project.reviews()
    counts = tagging.counts()
    tagged = {
        id: counts.get(review.subjects[0].key, 0)
        for id, review in reviews.items()
        if review.decision == "approved" and review.subjects
    }
    assessments = {id: given.assessment for id, given in advice.items()}
    return [
        TopicSummary(project.topics[id], reviews[id], assessments.get(id), tagged.get(id, 0))
        for id in dict.fromkeys([*ranked(advice), *project.topics])
    ]


def _topic_rows(export: Export) -> Iterator[Sequence[Cell]]:
    yield (
        *("topic_id", "label", "decision", "words", "records", "uri", "vocabulary"),
        *("rank", "quality", "flagged", "junk_kinds", "note"),
    )
    for rank, summary in enumerate(summaries(export), 1):
        topic, review, assessment = summary.topic, summary.review, summary.assessment
        is_approved = review.decision == "approved"
        heading = review.heading if is_approved else None
        advice: Sequence[Cell] = [None] * 4
        if assessment:
            kinds = ", ".join(dict.fromkeys(finding.kind for finding in assessment.findings))
            advice = rank, round(assessment.quality, 2), "yes" if assessment.junk else "no", kinds
        yield (
            topic.id,
            review.label if is_approved else "",
            review.decision,
            ", ".join(topic.words[:TOP_WORDS]),
            summary.records if export.counts.records else None,
            heading.uri if heading else "",
            heading.vocabulary if heading else "",
            *advice,
            review.note,
        )


def _tag_rows(export: Export) -> Iterator[Sequence[Cell]]:
    yield "record_id", "title", "label", "topic_id", "weight", "uri", "vocabulary", "confidence"
    for edit in export.edits():
        for tag in edit.added:
            subject = tag.subject
            yield (
                *(edit.record.id, edit.record.title, subject.label, tag.topic_id),
                round(tag.weight, 6) if tag.topic_id else None,
                *(subject.uri, subject.heading.vocabulary if subject.heading else ""),
                None if tag.confidence is None else round(tag.confidence, 3),
            )


def _write_workbook(export: Export, stream: IO[bytes]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "book.xlsx")
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        try:
            with Workbook(path, options) as book:
                if export.counts.records:
                    _add_sheets(book, "Tags", _tag_rows(export))
                _add_sheets(book, "Topics", _topic_rows(export))
                export.progress.update("Packing the workbook")
        except FileCreateError as error:
            raise error.args[0] from error  # The OSError, which says what went wrong.
        with path.open("rb") as packed:
            copyfileobj(packed, stream)


def _add_sheets(book: Any, name: str, rows: Rows) -> None:
    """One sheet, or as many as the rows need."""
    rest = iter(rows)
    header = next(rest)
    bold = book.add_format({"bold": True, "bottom": 1})
    text = book.add_format({"num_format": "@"})
    for number in count(1):
        first = list(islice(rest, 1))
        if number > 1 and not first:
            return
        sheet = book.add_worksheet(name if number == 1 else f"{name} {number}")
        for column, title in enumerate(header):
            sheet.set_column(column, column, _WIDTHS.get(str(title), _USUAL_WIDTH))
        _add_row(sheet, 0, header, bold)
        row = 0
        for row, cells in enumerate(chain(first, islice(rest, _SHEET_ROWS - 2)), 1):
            _add_row(sheet, row, cells, text)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, row, len(header) - 1)


def _add_row(sheet: Any, row: int, cells: Sequence[Cell], text_style: Any) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, int | float):
            sheet.write_number(row, column, cell)
        else:
            write_text(sheet, row, column, cell, text_style)


XLSX = Format(
    name="xlsx",
    title="Excel workbook",
    destination="A spreadsheet",
    about="A sheet of the new tags and a sheet of the topics. Ids keep their leading zeros.",
    suffixes=(".xlsx",),
    write=_write_workbook,
    show=lambda export: show_rows(_tag_rows(export)),
    steps=("Open the workbook in Excel or LibreOffice.",),
    needs_records=False,
)
TAGS_CSV = Format(
    name="tags-csv",
    title="Tags as CSV",
    destination="A spreadsheet",
    about="One row for each record and new tag.",
    suffixes=(".csv",),
    write=lambda export, stream: write_spreadsheet_csv(_tag_rows(export), stream),
    show=lambda export: show_rows(_tag_rows(export)),
    steps=(
        "Open the file in a spreadsheet. If your ids start with zeros, import the column "
        "record_id as text, or export an Excel workbook instead.",
    ),
)
TOPICS_CSV = Format(
    name="topics-csv",
    title="Topics as CSV",
    destination="A spreadsheet",
    about="One row for each topic: its words, its quality, your decision and its approved label.",
    suffixes=(".csv",),
    write=lambda export, stream: write_spreadsheet_csv(_topic_rows(export), stream),
    show=lambda export: show_rows(islice(_topic_rows(export), 1 + _ROWS_SHOWN)),
    steps=("Open the file in a spreadsheet.",),
    needs_records=False,
    per_record=False,
    by_id=False,
)
