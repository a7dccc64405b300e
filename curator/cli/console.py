"""The terminal: results go to stdout; progress, warnings and errors to stderr."""

import csv
import json
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple, fields
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from curator.progress import Progress, Report
from curator.strings import spreadsheet_safe

if TYPE_CHECKING:
    from curator.api.project import OpenProject
    from curator.project.project import Project

# The core explains a missing or unreadable file better than click does.
FILE = click.Path(path_type=Path, readable=False)

_SECONDS_BETWEEN_LOG_LINES = 10
_ITEMS_IN_A_CELL = 3
_WIDEST_COLUMN = 50
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str) -> None:
    """Print a result."""
    print(_harmless(text))


def tell(text: str) -> None:
    """Print a remark that is no part of the result."""
    print(_harmless(text), file=sys.stderr, flush=True)


def say_table(rows: Sequence[Sequence[str]], widest: int = sys.maxsize) -> None:
    """Print rows in columns. A cell longer than `widest` pushes only its own row out of line."""
    widths = [min(widest, max(map(len, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def say_csv(header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    cells = (map(_csv_cell, row) for row in rows)
    csv.writer(sys.stdout, lineterminator="\n").writerows([header, *cells])


def say_json(value: Any) -> None:
    print(json.dumps(value, allow_nan=False))


def say_results(output: str, kind: type, results: Sequence[Any], if_none: str) -> None:
    """Print the API's results, which are dataclasses of one kind, as a 'table', 'csv' or 'json'."""
    names = [field.name for field in fields(kind)]
    if output == "json":
        say_json([asdict(result) for result in results])
    elif output == "csv":
        say_csv(names, map(astuple, results))
    elif results:
        header = [name.replace("_", " ").capitalize().replace("Uri", "URI") for name in names]
        rows = ([_table_cell(value) for value in astuple(result)] for result in results)
        say_table([header, *rows], _WIDEST_COLUMN)
    else:
        tell(if_none)


@contextmanager
def progress() -> Iterator[Progress]:
    """A `Progress` that rewrites one line on a terminal, and adds a line now and then to a log."""
    is_terminal = sys.stderr.isatty()
    logged = time.monotonic()

    def rewrite(line: str) -> None:
        if is_terminal:
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{_harmless(line):{width}.{width}}\r", end="", file=sys.stderr, flush=True)

    def show(report: Report) -> None:
        nonlocal logged
        rewrite(str(report))
        if not is_terminal and time.monotonic() - logged > _SECONDS_BETWEEN_LOG_LINES:
            logged = time.monotonic()
            tell(str(report))

    @cache  # A file that is read twice gives its warning once.
    def warn(message: str) -> None:
        rewrite("")
        tell(f"Warning: {message}")

    try:
        yield Progress(show, warn)
    finally:
        rewrite("")


@contextmanager
def project(path: Path) -> Iterator[tuple["Project", Progress]]:
    """The open project, and the `progress` of the work on it."""
    from curator.project.project import Project

    with progress() as shown, Project.open(path, shown) as opened:
        yield opened, shown


@contextmanager
def api(path: Path) -> Iterator["OpenProject"]:
    """The project as the Python API has it."""
    from curator.api.project import OpenProject

    with project(path) as (opened, shown), OpenProject(opened, shown) as wrapped:
        yield wrapped


@contextmanager
def deciding(path: Path) -> Iterator["OpenProject"]:
    """As `api`, for one decision. Afterwards it says what was done, as the history names it."""
    from curator.api.project import OpenProject

    with project(path) as (opened, shown), OpenProject(opened, shown) as wrapped:
        before = opened.history.mark()
        yield wrapped
        step = opened.history.undo_name() if opened.history.mark() != before else None
    say(f"Done: {step}" if step else "There was nothing to change.")


def _csv_cell(value: Any) -> object:
    if isinstance(value, dict):
        value = [f"{word}={score:.3f}" for word, score in value.items()]
    if isinstance(value, list | tuple):
        value = "; ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    return spreadsheet_safe(value) if isinstance(value, str) else value


def _table_cell(value: Any) -> str:
    if isinstance(value, tuple):
        shown = [item.removesuffix(".") for item in value[:_ITEMS_IN_A_CELL]]
        value = "; ".join([*shown, "…"] if len(value) > len(shown) else shown)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.2f}"
    return "" if value is None else " ".join(str(value).split())


def _harmless(text: str) -> str:
    """Disarm control characters from a user's file, which a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)
