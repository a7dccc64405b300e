"""The user's MARC 21 or UNIMARC records with their tags, as MarcEdit's text."""

import codecs
import re
from dataclasses import replace
from typing import IO

from curator.export.interface import Export
from curator.export.marc import iso2709
from curator.export.marc.editor import Editor
from curator.project.corrections import Edit
from curator.project.presence import TYPEWRITER
from curator.records.marc_codec import DELIMITER, UTF8, Field, as_text, encode, syntax_of
from curator.records.mrk import LEADER, to_mrk

# It must find the same fields as `from_mrk` does.
_FIELD_START = re.compile(r"(?<=[\r\n])(?==\w{3}[ \t\xa0])")
_LINE_END = re.compile(r"\r\n?|\n")


class _Writer:
    def __init__(self, export: Export) -> None:
        self._export = export
        self._editor = Editor(export)
        details = export.source.details
        self.encoding: str = (details.get("syntax") == "mrk" and details.get("encoding")) or UTF8

    def record(self, edit: Edit) -> str:
        """The record's lines and a blank one; empty if it cannot be written."""
        is_mrk = syntax_of(edit.record.original) == "mrk"
        text = self._edited(edit) if is_mrk else self._converted(edit)
        if encode(text, self.encoding) is None:
            self._export.withhold(edit, f"Left out, since it cannot be written in {self.encoding}")
            return ""
        return text

    def _edited(self, edit: Edit) -> str:
        """Every line that stays is as it was typed."""
        original = edit.record.original
        typed, text = original.decode(), as_text(original)
        end = found[0] if (found := _LINE_END.search(typed)) else "\n"
        lines = [line.rstrip("\r\n") for line in _FIELD_START.split(typed)]
        leaders = [line for line in lines if LEADER.match(line)]
        old = [line for line in lines if not LEADER.match(line)]
        in_marc8 = not self._editor.is_unimarc and original.isascii() and text.leader[9:10] != "a"
        layout = self._editor.layout_of(edit, text)
        new = [old[e] if isinstance(e, int) else self._line(e, in_marc8) for e in layout]
        return end.join([*leaders, *new, "", ""])

    def _line(self, field: Field, in_marc8: bool) -> str:
        if in_marc8 or encode(field.content, self.encoding) is None:
            return to_mrk(field.tag, field.content.translate(TYPEWRITER), in_marc8=True)
        return to_mrk(*field)

    def _converted(self, edit: Edit) -> str:
        if (text := self._editor.in_unicode(edit)) is None:
            return ""
        if any(_LINE_END.search(field.content) for field in text.fields):
            self._export.withhold(edit, "Left out, since a field holds a line break")
            return ""
        fields = self._editor.edited(edit, text)
        return "\r\n".join([f"=LDR  {text.leader}", *map(_spelt, fields), "", ""])


def _spelt(field: Field) -> str:
    if field.tag >= "010" or DELIMITER in field.content:
        return to_mrk(*field)
    # A control field has no indicators, and its blanks are backslashes.
    content = to_mrk(field.tag, f"  {field.content}").removeprefix(f"={field.tag}  \\\\")
    return f"={field.tag}  " + content.replace(" ", "\\")


def _write(export: Export, stream: IO[bytes]) -> None:
    writer = _Writer(export)
    stream.writelines(codecs.iterencode(map(writer.record, export.edits()), writer.encoding))


FORMAT = replace(
    iso2709.FORMAT,
    name="mrk",
    title="MarcEdit text",
    about="The same records and fields as MARC, as text that MarcEdit opens and compiles.",
    suffixes=(".mrk",),
    write=_write,
    show=lambda export: "".join(map(_Writer(export).record, export.edits())).replace("\r\n", "\n"),
    steps=("Open the file in MarcEdit, and compile it to MARC.", *iso2709.FORMAT.steps),
    options=("changed_only", "provenance", "organisation"),
    notes=lambda _: (),
)
