"""What was read, in sentences for a command or a dialog to show."""

from curator.io.files import is_utf8
from curator.records.reading import PassCounts, RecordStream
from curator.records.record import TABLE_KINDS, Collection, RecordSource
from curator.strings import counted, listed

_FIELDS = {
    "marc": "Id: 001, else the system’s own number. Title: 245. Text: 505, 520 and 545. "
    "Subjects: 6XX.",
    "unimarc": "Id: 001. Title: 200. Text: 327 and 330. Subjects: 600 to 610.",
    "mods": "Id: recordIdentifier, else the harvest’s or an identifier. Title: titleInfo. "
    "Text: abstract and contents. Subjects: subject.",
    "dc": "Id: the harvest’s, else an identifier. Title: title. Text: description. "
    "Subjects: subject.",
    "xml": "Id: the item’s. Title: title. Text: description. Subjects: subject.",
    "ead": "Id: the component’s id, else its unitid. Title: unittitle. Text: scopecontent, "
    "abstract and bioghist. Subjects: controlaccess.",
    "citations": "Id: the entry’s key or number, else its DOI. Title: title. Text: abstract. "
    "Subjects: keywords.",
    "text": "Id and title: each file’s name. Text: its content.",
}


def summary(collection: Collection) -> list[str]:
    """The counts are there once a pass over the records has reached their end."""
    source, records = collection.source, collection.records
    counts = records.tally if isinstance(records, RecordStream) else PassCounts()
    lines = [f"Read {counted(counts.records, 'record')}."] if counts.records else []
    unit = "row" if source.kind in TABLE_KINDS else "record"
    lines += [f"Passed over {counted(n, unit)} {why}." for why, n in counts.passed_over.items()]
    if source.details.get("id_is_row_number"):
        lines.append("The ids are row numbers, so an update will know records by title and text.")
    elif counts.without_id and source.details.get("id_column", "") is not None:
        lines.append(f"Numbered {counted(counts.without_id, 'record')} without an id by position.")
    encodings = sorted({source.details.get("encoding") or "utf-8", *counts.encodings})
    if others := [name for name in encodings if not is_utf8(name)]:
        lines.append(f"Encoding: {', '.join(others)}. If letters look wrong, name another.")
    return [*lines, *filter(None, [_fields(source)])]


def _fields(source: RecordSource) -> str:
    details = source.details
    if "columns" not in details:
        return _FIELDS.get(source.kind, "")
    roles = {
        "Id": listed([details["id_column"]]) if details["id_column"] else "the row’s position",
        "Title": listed(details.get("title_columns") or [*filter(None, [details["title_column"]])]),
        "Text": listed(details["text_columns"], 10),
        "Subjects": listed(details["subject_columns"], 10),
    }
    header = "" if details.get("has_header", True) else "No row reads as a header. "
    return header + " ".join(f"{role}: {names or 'none'}." for role, names in roles.items())
