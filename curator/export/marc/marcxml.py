"""The user's MARC 21 or UNIMARC records with their tags, in MARCXML."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from xml.sax.saxutils import escape

from curator.export.interface import Export
from curator.export.marc import iso2709
from curator.export.marc.editor import Editor, show
from curator.export.xml_records import (
    FORBIDDEN,
    add,
    move_after,
    parsed,
    remove,
    serialised,
    write_collection,
)
from curator.project.corrections import Edit
from curator.records.harvest import without_header
from curator.records.marc_codec import DELIMITER, UTF8, Field, from_xml, syntax_of

NAMESPACE = "http://www.loc.gov/MARC21/slim"

_CONTROLS_DROPPED = "Written without control characters, which XML forbids"
_escaped = partial(escape, entities={'"': "&quot;", "\r": "&#13;"})


def _records(export: Export) -> Iterator[bytes]:
    editor = Editor(export)
    for edit in export.edits():
        if syntax_of(edit.record.original) == "marcxml":
            yield _edited(edit, editor)
        elif converted := _converted(edit, editor, export):
            yield converted


def _edited(edit: Edit, editor: Editor) -> bytes:
    """A MARCXML record, with its attributes, comments and namespaces as they were."""
    if not (edit.added or edit.removed):
        return without_header(edit.record.original)
    record = parsed(edit.record)
    old = list(record.iterchildren("{*}controlfield", "{*}datafield"))
    layout = editor.layout_of(edit, from_xml(record))
    last = record.find("{*}leader")
    for entry in layout:
        if isinstance(entry, int):
            last = old[entry]
            continue
        first, second = list(entry.indicators)
        field = add(record, "datafield", tag=entry.tag, ind1=first, ind2=second)
        for code, value in entry.subfields:
            add(field, "subfield", value, code=code)
        move_after(field, last)
        last = field
    for index in set(range(len(old))).difference(layout):
        remove(old[index])
    return serialised(record)


def _converted(edit: Edit, editor: Editor, export: Export) -> bytes:
    """A record in another syntax. Spelling it out is much quicker than building a tree."""
    if (text := editor.in_unicode(edit)) is None:
        return b""
    if any(map(_has_stray_text, text.fields)):
        export.withhold(edit, "Left out, since a field has text outside its subfields")
        return b""
    fields = editor.edited(edit, text)
    leader = _escaped(FORBIDDEN.sub(" ", text.leader))
    lines = ["<record>", f"  <leader>{leader}</leader>", *map(_element, fields), "</record>"]
    record, dropped = FORBIDDEN.subn("", "\n".join(lines))
    if dropped:
        export.remarks[_CONTROLS_DROPPED].append(edit.record.id)
    return record.encode()


def _element(field: Field) -> str:
    tag = _escaped(field.tag)
    if field.tag.startswith("00") or DELIMITER not in field.content:
        return f'  <controlfield tag="{tag}">{_escaped(field.content)}</controlfield>'
    head, *subfields = field.content.split(DELIMITER)
    first, second = map(_escaped, head[:2].ljust(2))
    inner = "".join(
        f'<subfield code="{_escaped(subfield[0])}">{_escaped(subfield[1:])}</subfield>'
        for subfield in subfields
        if subfield
    )
    return f'  <datafield tag="{tag}" ind1="{first}" ind2="{second}">{inner}</datafield>'


def _has_stray_text(field: Field) -> bool:
    """Whether text stands between the indicators and the first subfield, where XML has no place."""
    return field.content.find(DELIMITER) > 2


def _notes(export: Export) -> Iterator[str]:
    if iso2709.encoding_of(export.project) != UTF8:
        yield "Your records are converted to UTF-8, as MARCXML requires."


FORMAT = replace(
    iso2709.FORMAT,
    name="marcxml",
    title="MARCXML",
    about="The same records and fields as MARC, in XML, which sets no limit to a record’s size.",
    suffixes=(".xml",),
    write=lambda export, stream: write_collection(
        stream, "collection", NAMESPACE, _records(export)
    ),
    show=lambda export: show(_records(export)),
    options=("changed_only", "provenance", "organisation"),
    notes=_notes,
)
