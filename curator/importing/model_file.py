"""One file as the readers of models and doc-topics see it: as lines, as rows or as JSON."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from curator.errors import FileError
from curator.importing.cells import is_model_score
from curator.importing.nested import as_rows, parse_nested
from curator.importing.options import Ambiguity, ReadOptions
from curator.importing.saved_models import refuse_saved_model
from curator.io.files import (
    OLD_OFFICE_START,
    ZIP_START,
    encoding_of,
    first_bytes,
    is_utf8,
    open_text,
)
from curator.io.markup import is_xml
from curator.io.tables import MAX_LINE, Row, Table, open_table, parse_number
from curator.progress import Progress, Report

MAX_WHOLE = 500_000_000
"""The most bytes in a file that cannot be streamed: JSON, HTML, MALLET's XML."""

_ADDED = frozenset(["", "-", "```", "Total", "TOTAL", "Grand Total"])
_SHEETS = 12
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 2_000_000
# What R's write.table and numpy's savetxt write: quoted cells or decimals, between single spaces.
_SPACED = re.compile(r'(\d+ )?"[^"\t]*" ["\d][^\t;]*|([^\s,;]+ )?([\d.eE+-]+ )*\d\.\d[\d.eE+ -]*')
_AROUND_JSON = re.compile(r"\A\s*(```|// ).*|```\s*\Z")
_ONE_CELL = re.compile(r'"([^"]*(?:""[^"]*)*)"[,;\t ]*')

Answer = TypeVar("Answer", bound=str | int)


class ModelFile:
    """Each view of the file is worked out once, when a reader first asks for it.

    What a reader has to tell the user waits in `notes` and `ambiguities`, since a file that is only
    being tried must say nothing. During a `trial`, `lines` and `rows` stop after the first few.
    """

    def __init__(self, path: Path, options: ReadOptions, progress: Progress) -> None:
        self.path = path
        self.options = options
        self.progress = progress
        self.notes: list[str] = []
        self.ambiguities: list[Ambiguity] = []
        self.is_trial = False
        self.ends_mid_line = False
        """Whether the line last read lacks its line end, as that of a file cut short does."""
        self.is_guess = False
        """Set by a reader that took the file although nothing in it marks the format."""
        self.is_for_bertopic = False
        """Whether doc-topics are being read for a model of BERTopic, whose weights differ."""
        self.start = first_bytes(path)
        refuse_saved_model(path, self.start)
        if self.start.startswith(b"SQLite format 3\0"):
            raise self.error("this is a project or another database, and not a model's own file.")
        if not self.first_lines:
            raise self.error("the file is empty.")
        if sum(line.count("\0") for line in self.first_lines) > 3:
            raise self.error("this is not a text file.")
        if not self.is_workbook and not options.encoding and not is_utf8(self.encoding):
            self.note(f"read as {self.encoding}. If letters look wrong, name another encoding.")

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Let readers try the first lines or rows alone, and then forget what they had to say."""
        before = self.is_trial, self.is_guess, self.notes, self.ambiguities
        self.is_trial, self.is_guess, self.notes, self.ambiguities = True, False, [], []
        try:
            yield
        finally:
            self.is_trial, self.is_guess, self.notes, self.ambiguities = before

    def tell(self) -> None:
        """Warn of the notes, and of the questions that the options leave open."""
        still_open = [q for q in self.ambiguities if getattr(self.options, q.option) is None]
        for message in (*self.notes, *still_open):
            self.progress.warn(str(message))

    def error(self, cause: str) -> FileError:
        return FileError(self.path, cause)

    def damaged(self, cause: str) -> FileError:
        return self.error(f"{cause}. The file is damaged or cut short.")

    def note(self, text: str) -> None:
        self.notes.append(f"{self.path.name}: {text}")

    def note_title(self, text: str) -> None:
        self.note(f"“{text.strip()[:80]}” was taken for a title, and not for a topic.")

    def ask(
        self, option: str, text: str, choices: Sequence[tuple[Answer, str]], likeliest: Answer
    ) -> Answer:
        """The user's value for the option or, with none, the likeliest."""
        given: Answer | None = getattr(self.options, option)
        taken = likeliest if given is None else given
        self.ambiguities.append(
            Ambiguity(option, f"{self.path.name}: {text}", tuple(choices), taken)
        )
        return taken

    @property
    def is_workbook(self) -> bool:
        return self.start.startswith((ZIP_START, OLD_OFFICE_START))

    @property
    def is_markup(self) -> bool:
        """Whether this is XML or HTML, and not a topic whose first word is a stray tag."""
        return is_xml(self.start) and re.search(rb"<\0?[/?!]", self.start) is not None

    @cached_property
    def encoding(self) -> str:
        return self.options.encoding or encoding_of(self.path)

    @cached_property
    def first_lines(self) -> list[str]:
        return [line for _, line in _sample(self._lines(None))]

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that hold anything, each with its number and without its line end."""
        return enumerate(self.first_lines, 1) if self.is_trial else self._lines(self.progress)

    def text(self) -> str:
        with open_text(self.path, self.encoding, self.progress, limit=MAX_WHOLE) as stream:
            return stream.read()

    @cached_property
    def nested(self) -> Any:
        """The file as JSON or a printed Python value; None if it is neither."""
        if self.is_workbook or not self.first_lines[0].lstrip().startswith(("[", "{", "(")):
            return None
        return parse_nested(_AROUND_JSON.sub("", self.text()), self.path)

    @cached_property
    def table(self) -> Table:
        if self.is_workbook:
            return open_table(self.path)
        is_spaced = all(_SPACED.fullmatch(line[:1000]) for line in self.first_lines[-3:])
        return open_table(self.path, encoding=self.encoding, separator=" " if is_spaced else None)

    def choose_sheet(self, holds: Callable[["ModelFile"], object], what: str) -> None:
        """In a workbook, turn to the sheet that `holds` accepts. If several will do, ask."""
        sheets = self.table.sheets[:_SHEETS] if self.is_workbook else ()
        if len(sheets) > 1:
            fit = [sheet for sheet in sheets if holds(self._turn_to(sheet))]
            fit = fit or [max(sheets, key=lambda sheet: len(self._turn_to(sheet).first_rows))]
            sheet = fit[0]
            if len(fit) > 1:
                choices = [(name, f"the sheet “{name}”") for name in fit]
                sheet = self.ask("sheet", f"several sheets hold {what}.", choices, sheet)
            if sheet not in fit:
                raise self.error(f"it has no sheet called “{sheet}” that holds {what}.")
            self._turn_to(sheet)

    def _turn_to(self, sheet: str) -> "ModelFile":
        self.table = replace(self.table, sheet=sheet)
        for view in ("first_lines", "first_rows"):
            vars(self).pop(view, None)
        return self

    @cached_property
    def first_rows(self) -> list[Row]:
        if self.is_markup:
            return []
        if self.nested is not None:
            return _sample(as_rows(self.nested))
        return _sample(_data_rows(self.table.rows(on_damage=lambda _: None)))

    def rows(self) -> Iterator[Row]:
        if self.is_trial:
            return iter(self.first_rows)
        if self.nested is not None:
            return as_rows(self.nested)
        return _data_rows(self.table.rows(self.progress))

    def _lines(self, progress: Progress | None) -> Generator[tuple[int, str], None, None]:
        if self.is_workbook:
            with closing(self.table.rows(progress)) as rows:
                yield from ((row.number, "\t".join(row.cells).rstrip()) for row in rows)
            return
        with open_text(self.path, self.encoding, progress) as stream:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE), ""), 1):
                if len(line) >= MAX_LINE and not line.startswith(("[", "{", "var ")):
                    raise self.error(f"a line passes the limit of {MAX_LINE:,} characters.")
                # A spreadsheet pads its empty rows, and quotes a line that holds commas.
                if line.strip(" \t\r\n,;\x1a\xa0") and not line.startswith(("```", "// ", "sep=")):
                    self.ends_mid_line = line[-1] not in "\r\n"
                    line = line.rstrip("\r\n\x1a").replace("\xa0", " ")
                    if cell := _ONE_CELL.fullmatch(line):
                        line = cell[1].replace('""', '"')
                    if line.strip():
                        yield number, line


def _data_rows(rows: Generator[Row, None, None]) -> Generator[Row, None, None]:
    """Without the rows that people add to a table: rules, totals and the model's scores."""
    with closing(rows):
        for row in rows:
            if not _is_added(row.cells):
                yield row


def _is_added(cells: list[str]) -> bool:
    if cells[0] not in _ADDED:
        may_be_score = ":" in cells[0] or "=" in cells[0]
        return may_be_score and not any(cells[2:]) and is_model_score(",".join(cells[:2]))
    rest = [cell for cell in cells if cell not in _ADDED and cell.strip("-:")]
    is_total = any(cell.lower().endswith("total") for cell in cells[:2])
    return not rest or (is_total and all(parse_number(cell) is not None for cell in rest))


def quiet(progress: Progress) -> Progress:
    """A handle that reports to `progress` and stops with it, but keeps its own warnings."""

    def pass_on(report: Report) -> None:
        progress.update(report.activity, report.share or 0, None if report.share is None else 1)

    return Progress(pass_on)


Item = TypeVar("Item", Row, tuple[int, str])


def _sample(items: Generator[Item, None, None]) -> list[Item]:
    taken: list[Item] = []
    size = 0
    with closing(items):
        for item in items:
            taken.append(item)
            size += len(item[1]) if isinstance(item[1], str) else sum(map(len, item[1]))
            if len(taken) == _SAMPLE_ROWS or (size > _SAMPLE_CHARACTERS and len(taken) > 4):
                break
    return taken
