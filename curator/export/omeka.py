"""A file for Omeka S's CSV Import that appends one subject in each row.

Even Append gives every row the Visibility and the Sites of the import form, which start as Public
and the default sites (CSVImport's MappingForm.php). Only a mapped column overrides the former.
"""

import json
from collections.abc import Iterator, Sequence

from curator.export.interface import Export, Format
from curator.export.xml_records import parsed
from curator.io.rows import show_rows, write_csv
from curator.io.tables import find_column
from curator.project.project import Project
from curator.records.record import Record, RecordSource

_VISIBILITY = "o:is_public"
_SPELLINGS = (_VISIBILITY, "is public", "public", "visibility")
_IS_PUBLIC = dict.fromkeys(("true", "1", "yes", "on", "public"), "true") | dict.fromkeys(
    ("false", "0", "no", "off", "private"), "false"
)
_CHOOSE = (
    "First choose the Visibility. Your records do not say which items are private, and Omeka gives "
    "every item in the file the Visibility of its import form, which starts as Public. Choose "
    "Public only if all the items are public, or Private if all are private. If you have both, do "
    f"not load this file: export the items with their {_VISIBILITY} column, update the project "
    "from that, and export again."
)
_MAP = (
    f"In CSV Import, map {_VISIBILITY} to “Visibility” under Omeka resource data. Unmapped, every "
    "item in the file becomes public."
)


def _rows(export: Export) -> Iterator[Sequence[str]]:
    is_known = _knows_visibility(export)
    yield _identifier(export.source), "dcterms:subject", *[_VISIBILITY] * is_known
    for edit in export.edits():
        record = edit.record
        if not edit.alters:
            continue
        is_public = _IS_PUBLIC.get(str(_visibility(record, export.source)).strip().lower(), "")
        if not record.has_id:
            export.withhold(edit, "Left out, since the record has no identifier")
        elif is_known and not is_public and edit.added:
            export.withhold(edit, "Left out, since the record does not say whether it is public")
        else:
            export.leave_to_hand(record, edit.lost_labels)
            for tag in edit.added:
                yield record.id, tag.subject.label, *[is_public] * is_known


def _knows_visibility(export: Export) -> bool:
    return _visibility(export.first_record, export.source) is not None


def _visibility(record: Record, source: RecordSource) -> object:
    """What the record says of being public, or None if it has no place for that."""
    original = record.original
    if source.kind == "xml":
        return parsed(record).get("public")
    if original.startswith(b"{"):
        item = json.loads(original)
        names, values = list(item), list(item.values())
    elif original.startswith(b"[") and "header" in source.details:
        names, values = source.details["header"], json.loads(original)
    else:
        return None
    column = find_column(names, *_SPELLINGS)
    return None if column is None else values[column] if column < len(values) else ""


def _identifier(source: RecordSource) -> str:
    column = source.details.get("id_column") or ""
    return column if source.kind == "omeka" or column == "o:id" else "dcterms:identifier"


def _obstacle(_: Project, source: RecordSource) -> str | None:
    if source.details.get("id_column", "") is not None:
        return None
    return (
        "Omeka finds each item by its identifier, and the project’s records have none. Export "
        "the items from Omeka with their ids, and add that file to the project as its records."
    )


def _notes(export: Export) -> Iterator[str]:
    if not _knows_visibility(export):
        yield (
            "Your records do not say which items are private, so you must choose one Visibility "
            "for them all when you load the file."
        )
    if export.source.kind != "omeka":
        first = export.first_record
        yield (
            "Your records did not come from an Omeka table. Check that ids such as "
            f"“{first.id}” are the items’ identifiers in Omeka."
        )


FORMAT = Format(
    name="omeka",
    title="Omeka S",
    destination="A repository or digital collection",
    about="One row for each new tag, to append to your items with CSV Import.",
    suffixes=(".csv",),
    write=lambda export, stream: write_csv(_rows(export), stream),
    show=lambda export: show_rows(_rows(export)),
    first_steps=lambda export: [_MAP if _knows_visibility(export) else _CHOOSE],
    steps=(
        "In the basic settings remove every site from Sites, or the items’ own sites are replaced. "
        "Leave the template, class, owner and item sets empty.",
        "Back up Omeka’s database: an import that changes items cannot be undone.",
        "Map dcterms:subject to Subject, without a multivalue separator, and leave the first "
        "column unmapped.",
        "In the advanced settings choose the action “Append”. The other actions replace the "
        "subjects that the items have.",
        "Choose the first column as the identifier column, and the property that it holds: "
        "“Internal ID” for o:id. Skip the rows that match no item.",
    ),
    is_loaded=True,
    counts_by_writing=True,
    obstacle=_obstacle,
    notes=_notes,
)
