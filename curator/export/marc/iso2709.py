"""The user's MARC 21 or UNIMARC records with their tags, in ISO 2709."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import IO

from curator.export.interface import Export, Format
from curator.export.marc.editor import Editor, show
from curator.project.corrections import Edit
from curator.project.presence import TYPEWRITER
from curator.project.project import Project
from curator.records.iso2709 import MAX_FIELD, MAX_RECORD, put_together, take_apart
from curator.records.marc_codec import (
    ISO5426,
    MARC8,
    UTF8,
    Field,
    as_text,
    encode,
    record_encoding,
    syntax_of,
)
from curator.records.record import RecordSource
from curator.strings import listed

_KINDS = ("marc", "unimarc")
_LINK = re.compile(rb"\x1f8\s*(\d+)")
_TAG = re.compile(r"[ -~]{3}")
_USUAL_LEADER = "00000nam a2200000 a 4500"
_RECORDS_SAMPLED = 500
_LIMITS = f"MARC’s limits of {MAX_FIELD:,} bytes a field and {MAX_RECORD:,} a record"
_NAMES = {MARC8: "MARC-8", ISO5426: "ISO 5426"}


class _Writer:
    """Changes each record's subjects, and keeps its other bytes unless it must be converted."""

    def __init__(self, export: Export, *, is_mixed: bool = False) -> None:
        self._export = export
        self._editor = Editor(export)
        self._named = export.source.details.get("encoding")
        self.encoding = encoding_of(export.project)
        self.unspellable = [
            subject.label
            for subject, field in self._editor.fields.items()
            if _encoded(field.content, self.encoding) is None
        ]
        self.converts = export.options.utf8 or is_mixed or bool(self.unspellable)

    def record(self, edit: Edit) -> bytes:
        """The record as it is written; empty if it cannot be."""
        original = edit.record.original
        if syntax_of(original) != "iso2709":
            return self._converted(edit)
        encoding = record_encoding(original, self._named)
        if self.converts and encoding != UTF8:
            return self._converted(edit)
        if not (edit.added or edit.removed):
            return original
        leader, old = take_apart(original)
        layout = self._editor.layout(
            edit,
            leader.decode("latin-1"),
            [tag.decode("latin-1") for tag, _ in old],
            map(bytes.decode, _LINK.findall(original)),
            lambda: as_text(original, self._named).fields,
        )
        new = {e: _encoded(e.content, encoding) for e in layout if isinstance(e, Field)}
        # A plain ASCII record may say MARC-8 in a file that is loaded as UTF-8. It must become
        # UTF-8 before it can take other letters.
        is_stray = encoding != self.encoding and not all(f.content.isascii() for f in new)
        if is_stray and (self.encoding == UTF8 or None in new.values()):
            return self._converted(edit)
        fields = [old[e] if isinstance(e, int) else (e.tag.encode(), new[e] or b"") for e in layout]
        return put_together(leader, fields) or self._too_long(edit, original)

    def _converted(self, edit: Edit) -> bytes:
        if (text := self._editor.in_unicode(edit)) is None:
            return b""
        if not all(_TAG.fullmatch(field.tag) for field in text.fields):
            self._export.withhold(edit, "Left out, since a field has no tag of three characters")
            return b""
        padded = text.leader[:24] + _USUAL_LEADER[len(text.leader) :]
        leader = f"{padded[:10]}22{padded[12:]}".encode("ascii", "replace")

        def in_utf8(fields: list[Field]) -> bytes | None:
            return put_together(leader, [(tag.encode(), text.encode()) for tag, text in fields])

        changed = in_utf8(self._editor.edited(edit, text))
        return changed or self._too_long(edit, in_utf8(text.fields))

    def _too_long(self, edit: Edit, unchanged: bytes | None) -> bytes:
        if unchanged:
            self._export.withhold(edit, f"Written unchanged, so as not to pass {_LIMITS}")
        else:
            self._export.withhold(edit, f"Left out as past {_LIMITS}; export MARCXML to keep them")
        return unchanged or b""


def encoding_of(project: Project) -> str:
    """Judged by the first record that is not plain ASCII, since leaders are often wrong. Quick."""
    source = project.record_source()
    if source is None or source.kind not in _KINDS:
        return UTF8
    sample = [record.original for record in islice(project.catalogue, _RECORDS_SAMPLED)]
    telling = next((original for original in sample if not original.isascii()), sample[0])
    if syntax_of(telling) != "iso2709":
        return UTF8
    return record_encoding(telling, source.details.get("encoding"))


def _is_mixed(export: Export) -> bool:
    """Whether an update brought another encoding. A catalogue reads a whole file in just one."""
    catalogue, named = export.project.catalogue, export.source.details.get("encoding")
    encodings = set()
    for record in catalogue if catalogue.edition.number > 1 else ():
        export.progress.check()
        if syntax_of(record.original) != "iso2709":
            encodings.add(UTF8)
        elif not record.original.isascii():
            encodings.add(record_encoding(record.original, named))
    return len(encodings) > 1


def _encoded(content: str, encoding: str) -> bytes | None:
    """None if the encoding lacks a letter. Typographic marks become plain ones where needed."""
    for text in (content, content.translate(TYPEWRITER)):
        encoded = encode(text, encoding)
        # MARC-8 can spell anything as '&#x0416;', but catalogues often show that as it is.
        if encoded is not None and encoded.count(b"&#x") <= content.count("&#x"):
            return encoded
    return None


def _write(export: Export, stream: IO[bytes]) -> None:
    stream.writelines(map(_Writer(export, is_mixed=_is_mixed(export)).record, export.edits()))


def _show(export: Export) -> str:
    writer = _Writer(export)
    named = None if writer.converts else export.source.details.get("encoding")
    return show(map(writer.record, export.edits()), named)


def _notes(export: Export) -> Iterator[str]:
    writer = _Writer(export)
    name = _NAMES.get(writer.encoding, writer.encoding)
    if _is_mixed(export):
        yield "Your records’ several encodings are converted to UTF-8. Load the file as UTF-8."
    elif writer.encoding == UTF8:
        return
    elif not writer.converts:
        yield f"Your records are in {name}, and stay so. Load the file as {name}, not as UTF-8."
    elif export.options.utf8:
        yield f"Your records are converted from {name} to UTF-8. Load the file as UTF-8."
    else:
        yield (
            f"Your records are converted from {name} to UTF-8, since {listed(writer.unspellable)} "
            "cannot be written in its Latin letters. Load the file as UTF-8."
        )


def _obstacle(_: Project, source: RecordSource) -> str | None:
    if source.kind in _KINDS:
        return None
    return (
        "The project’s records are not MARC. Records made up from them would replace your "
        "catalogue’s full ones. Export MARC or MARCXML from the catalogue, and add that file to "
        "the project as its records."
    )


FORMAT = Format(
    name="marc",
    title="MARC",
    destination="A library catalogue",
    about="Your records with the tags as new subject fields, for Koha, Alma, Sierra and others.",
    suffixes=(".mrc", ".marc", ".dat"),
    write=_write,
    show=_show,
    steps=(
        "Back up your catalogue, and try a few records first.",
        "Import the file as bibliographic records. Match them on the control number (001) or your "
        "system’s own record number (999 $c in Koha). Replace the records that match, and ignore "
        "any that do not, or they are added as duplicates.",
        "Do not let the import add items or holdings: they are in the file as they were exported.",
        "Replacing a record undoes any edit made to it since your records were exported.",
    ),
    options=("changed_only", "provenance", "organisation", "utf8"),
    every_record=True,
    rewrites=True,
    is_loaded=True,
    codes_headings=True,
    obstacle=_obstacle,
    notes=_notes,
)
