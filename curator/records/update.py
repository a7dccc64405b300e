"""Reading a file the way that a project's records were read."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from curator.errors import CuratorError, FileError
from curator.progress import Progress
from curator.records.read import read_request
from curator.records.reading import Request
from curator.records.record import Collection, Columns, RecordSource


@dataclass(frozen=True)
class ReadChoices:
    """What the user says of a newer export. What they leave alone is as it was before."""

    columns: Columns = field(default_factory=Columns)
    encoding: str | None = None
    exported_labels: frozenset[str] = frozenset()
    """The tags that the project has sent out, by which a column of them is known."""


def read_update(
    path: Path,
    earlier: RecordSource,
    options: ReadChoices | None = None,
    progress: Progress | None = None,
) -> Collection:
    """A newer export of the same catalogue, in which unchanged records come out equal.

    The source that is returned serves the records of both files. A table's cells follow the
    earlier header, with new columns at the end, and 'absent_columns' lists those that it lacks.
    """
    options = options or ReadChoices()
    request = Request(
        path, progress or Progress(), options.columns, options.encoding, earlier=earlier.details
    )
    # What kind of file it is must be told before which columns it lacks.
    plain = read_request(
        Request(path, encoding=options.encoding, quick=True, earlier=_encoding(earlier))
    )
    if plain.source.kind != earlier.kind:
        raise FileError(
            path,
            f"it is {plain.source.format}, and the project’s records are {earlier.format}. "
            "Export the records in the same form as before.",
        )
    return read_request(replace(request, exported_labels=options.exported_labels))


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
    request = Request(path, progress or Progress(), earlier=earlier)
    return read_request(replace(request, encoding=details.get("encoding") or None))


def _encoding(source: RecordSource) -> dict[str, str]:
    return {key: source.details[key] for key in ("encoding", "syntax") if key in source.details}
