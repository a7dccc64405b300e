"""Asking colleagues: a spreadsheet to fill in, or a small copy of the project to answer in."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from curator.errors import FileError
from curator.io.rows import write_spreadsheet_csv, write_text
from curator.progress import Progress
from curator.project.create import create_project
from curator.project.guard import Guard
from curator.project.project import Project
from curator.project.schema import SUFFIX
from curator.studies.intrusion import IntrusionTest, questions
from curator.studies.ratings import QUESTION, SCALE, load_ratings, rating_order
from curator.topics import TOP_WORDS, TopicModel

NAME = "Your name"
RATER, TEST, TOPIC, WORDS = "Rater", "Test", "Topic", "Words"
RATING, BEST, WORST, LABEL = "Rating", "Best word", "Worst words", "Label"
ODD = "Odd word out"

_RATING_COLUMNS = (TOPIC, WORDS, RATING, BEST, WORST, LABEL)
_WIDTHS = {TOPIC: 11, TEST: 11, WORDS: 70, RATING: 8}
_RATING_GUIDE = (
    f"{QUESTION} Rate each row: "
    + ", ".join(f"{score} {meaning.lower()}" for score, meaning in SCALE.items())
    + ". If you like, add the word that says it best, any words that do not fit, and a label. "
    "Leave a row empty to skip it."
)
_INTRUSION_GUIDE = (
    "In each row, five words belong together and one was slipped in. Type the odd word out. "
    "If you cannot decide, type several, your first choice first. Leave a row empty to skip it."
)

Rows = Sequence[Sequence[str | int]]


@dataclass(frozen=True)
class Questionnaire:
    """What a colleague is asked: ratings, or with `test` that intrusion test."""

    test: IntrusionTest | None = None
    topic_ids: tuple[str, ...] | None = None
    """None asks about every topic."""

    def includes(self, topic_id: str) -> bool:
        return self.topic_ids is None or topic_id in self.topic_ids


RATINGS = Questionnaire()


def ask(
    project: Project,
    target: Path,
    asked: Questionnaire,
    progress: Progress,
    rater: str = "",
    *,
    force: bool = False,
) -> None:
    """Write the questions, and none of the advice or decisions, to a file.

    Its ending chooses between a workbook, a CSV file and a project.
    """
    if target.suffix.lower() not in (".xlsx", ".csv", SUFFIX):
        raise FileError(target, f"its name must end in .xlsx, .csv or {SUFFIX}.")
    guard = Guard(project, "questionnaire", force=force)
    if target.suffix.lower() == SUFFIX:
        _write_copy(project, target, asked, progress)
    elif asked.test:
        made = questions(list(project.topics.values()), asked.test, progress)
        rows = [
            (asked.test.name, question.topic_id, ", ".join(question.words), "")
            for question in made
            if asked.includes(question.topic_id)
        ]
        _write_sheet(guard, target, (TEST, TOPIC, WORDS, ODD), rows, _INTRUSION_GUIDE, rater)
    else:
        order = rating_order(filter(asked.includes, project.topics), rater)
        blank = [(topic_id, _words(project, topic_id), "", "", "", "") for topic_id in order]
        _write_sheet(guard, target, _RATING_COLUMNS, blank, _RATING_GUIDE, rater)


def questionnaire_of(project: Project) -> Questionnaire | None:
    """What the project asks, if `ask` made it."""
    stored = project.fact("questionnaire")
    if stored is None:
        return None
    test, topic_ids = stored["test"], stored["topics"]
    return Questionnaire(test and IntrusionTest.named(test), topic_ids and tuple(topic_ids))


def save_ratings(project: Project, target: Path, *, force: bool = False) -> None:
    """Write every rating as a row, in a form that can be merged again."""
    rows = [
        (rater, id, _words(project, id), r.score, r.best_word, ", ".join(r.worst_words), r.label)
        for rater, given in load_ratings(project).items()
        for id, r in given.items()
    ]
    _write_sheet(Guard(project, "ratings", force=force), target, (RATER, *_RATING_COLUMNS), rows)


def _words(project: Project, topic_id: str) -> str:
    return ", ".join(project.topics[topic_id].words[:TOP_WORDS])


def _write_copy(project: Project, target: Path, asked: Questionnaire, progress: Progress) -> None:
    topics = tuple(project.topics.values())
    if asked.test:
        questions(topics, asked.test, progress)  # Better to fail here than at the colleague's.
    create_project(target, TopicModel(topics, project.fact("format")), progress)
    with Project.open(target) as copy:
        test = asked.test.name if asked.test else None
        copy.set_fact("questionnaire", {"test": test, "topics": asked.topic_ids})


def _write_sheet(
    guard: Guard, target: Path, header: Sequence[str], rows: Rows, guide: str = "", rater: str = ""
) -> None:
    """With a guide, it and a place for the rater's name go above the header."""
    above = [[guide], [NAME, rater], []] if guide else []
    ending = target.suffix.lower()
    if ending not in (".xlsx", ".csv"):
        raise FileError(target, "a spreadsheet’s name must end in .xlsx or .csv.")
    with guard.writing(target) as stream:
        if ending == ".xlsx":
            stream.write(_workbook(above, header, rows))
        else:
            top = ([*row, *[""] * (len(header) - len(row))] for row in above)
            write_spreadsheet_csv([*top, header, *rows], stream)


def _workbook(above: Rows, header: Sequence[str], rows: Rows) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Answers")
        plain = {"text_wrap": True, "valign": "top"}
        given, bold = book.add_format(plain), book.add_format({"bold": True})
        box = plain | {"border": 1, "border_color": "#bbbbbb"}
        # In a cell formatted as text, a label such as '1914-18' is not turned into a date.
        number, text = book.add_format(box), book.add_format(box | {"num_format": "@"})
        if above:
            (guide,), (prompt, rater), _ = above
            sheet.merge_range(0, 0, 0, len(header) - 1, guide, given)
            sheet.set_row(0, 36)
            sheet.write_string(1, 0, prompt, bold)
            sheet.write_string(1, 1, rater, text)
        first = len(above) + 1
        for column, name in enumerate(header):
            sheet.set_column(column, column, _WIDTHS.get(name, 22))
            sheet.write_string(first - 1, column, name, bold)
            style = number if name == RATING else given if name in _WIDTHS else text
            for row, cells in enumerate(rows, first):
                cell = cells[column]
                if cell and isinstance(cell, str):
                    write_text(sheet, row, column, cell, style)
                else:
                    sheet.write(row, column, cell, style)
            if name == RATING and rows:
                rule = {"validate": "list", "source": [*SCALE], "error_message": "Type 1, 2 or 3."}
                sheet.data_validation(first, column, first + len(rows) - 1, column, rule)
        sheet.freeze_panes(first, 0)
    return content.getvalue()
