"""Reading a file the way that a project's records were read."""

from dataclasses import replace
from pathlib import Path

from curator.errors import CuratorError, FileError
from curator.progress import Progress
from curator.records.read import read_request
from curator.records.reading import Request
from curator.records.record import Collection, Columns, RecordSource


def read_update(
    path: Path,
    earlier: RecordSource,
    progress: Progress | None = None,
    *,
    columns: Columns | None = None,
    encoding: str | None = None,
    exported_labels: frozenset[str] = frozenset(),
) -> Collection:
    """A newer export of the same catalogue, in which unchanged records come out equal.

    The columns are as before, unless the user chooses others. The source that is returned serves
    the records of both files: a table's cells follow the earlier header, with new columns at the
    end, and 'absent_columns' lists those that it lacks.
    """
    # The kind is checked first. Otherwise a file of another kind would be said to lack columns.
    coding = {key: earlier.details[key] for key in ("encoding", "syntax") if key in earlier.details}
    found = read_request(Request(path, encoding=encoding, quick=True, earlier=coding)).source
    if found.kind != earlier.kind:
        raise FileError(
            path,
            f"it is {found.format}, and the project’s records are {earlier.format}. "
            "Export the records in the same form as before.",
        )
    # An encoding that the user once named still holds, unless this file is plainly in Unicode.
    if not encoding and not found.details.get("encoding", "utf-8").lower().startswith("utf"):
        encoding = earlier.details.get("named_encoding")
    request = Request(path, progress or Progress(), columns or Columns(), encoding)
    return read_request(replace(request, earlier=earlier.details, exported_labels=exported_labels))


def read_again(
    source: RecordSource, path: Path | None = None, progress: Progress | None = None
) -> Collection:
    """A project's table as it now stands, in its own order, read with the same columns.

    Each record has its `rows`, and the details are those of the file itself.
    """
    path, details = path or source.path, source.details
    if path is None or "columns" not in details:
        raise CuratorError("The project’s records did not come from a table.")
    earlier = {key: value for key, value in details.items() if key != "header"}
    encoding = details.get("encoding") or None
    return read_request(Request(path, progress or Progress(), encoding=encoding, earlier=earlier))
