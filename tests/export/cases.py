"""Small files of records in each form, and projects made from them."""

import csv
import io
import re
from contextlib import contextmanager

import pymarc
import pytest

from curator.errors import FileError
from curator.export.run import ExportOptions, export
from curator.progress import Progress
from curator.project.decisions import decide
from curator.project.update import update_project
from curator.records.read import read_records
from curator.subjects import Heading
from tests.projects import make_project

LCSH = "http://id.loc.gov/authorities/subjects/"
POLLINATORS = Heading("Pollinators", f"{LCSH}sh00003440", "lcsh", "en")
VETERANS = Heading(
    "Veterans--Medical care--Ohio--20th century--Maps", f"{LCSH}sh1", "lcsh", "en", kinds="xxzyv"
)
ARCHAEOLOGY = Heading("archaeology", "http://www.yso.fi/onto/yso/p1265", "yso/eng", "en")

# The first record is about topics 0 and 1, the second about topic 1, the third about junk.
WEIGHTS = [[0.5, 0.3, 0.1, 0.1], [0.1, 0.9, 0.0, 0.0], [0.0, 0.0, 0.5, 0.5]]

TABLE = """id,title,creator,abstract,subject
001,Lace,"Doe, J.||Roe, R.",On making lace by hand,Crafts
002,Trout,,On catching trout in streams,
003,Numerals,,On counting like a Roman,
"""
DSPACE = """id,collection,dc.title[en_US],dc.subject[en_US],dc.subject.lcsh[en_US],dc.date.issued
a1,1/2,Lace,Crafts||Hobbies::key::600,Needlework,2001
a2,1/2,Trout,,,2002
a3,1/2,Numerals,Numbers,,2003
"""
OMEKA = """o:id,dcterms:title,dcterms:subject
11,Lace,Crafts
12,Trout,
13,Numerals,
"""
MODS = """<m:modsCollection xmlns:m="http://www.loc.gov/mods/v3" xmlns:own="urn:own">
<m:mods ID="one">
  <m:titleInfo><m:title>Lace</m:title></m:titleInfo>
  <m:subject><m:topic>Crafts</m:topic></m:subject>
  <!-- checked -->
  <m:extension><own:shelf own:floor="2">B <own:row>4</own:row></own:shelf></m:extension>
  <m:relatedItem><m:subject><m:topic>Series</m:topic></m:subject></m:relatedItem>
</m:mods>
<m:mods ID="two"><m:titleInfo><m:title>Trout</m:title></m:titleInfo></m:mods>
<m:mods ID="three"><m:titleInfo><m:title>Numerals</m:title></m:titleInfo></m:mods>
</m:modsCollection>"""
DUBLIN_CORE = """<records xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:own="urn:own">
<record><dc:identifier>one</dc:identifier><dc:title xml:lang="en">Lace</dc:title>
  <dc:subject>Crafts</dc:subject><own:shelf>B4</own:shelf><note>plain</note></record>
<record><dc:identifier>two</dc:identifier><dc:title>Trout</dc:title></record>
<record><dc:identifier>three</dc:identifier><dc:title>Numerals</dc:title></record>
</records>"""
MNEMONICS = str.maketrans({"\\": "{bsol}", "{": "{lcub}", "}": "{rcub}"})
CHARACTERS = {name: chr(code) for code, name in MNEMONICS.items()}


def marc_record(*lines, leader="00000nam a2200000 a 4500", encoding="utf-8"):
    """A record from lines such as '245 10$aTitle', put together without the product's code."""
    bodies = [line[4:].replace("$", "\x1f").encode(encoding) + b"\x1e" for line in lines]
    directory, start = "", 0
    for line, body in zip(lines, bodies, strict=True):
        directory += f"{line[:3]}{len(body):04}{start:05}"
        start += len(body)
    base = 25 + len(directory)
    head = f"{base + start + 1:05}{leader[5:12]}{base:05}{leader[17:]}{directory}\x1e"
    return head.encode() + b"".join(bodies) + b"\x1d"


MARC = (
    marc_record("001 001", "245 10$aLace.", "650  0$aCrafts.", "700 1 $aDoe, J.", "049   $aOWN")
    + marc_record("001 002", "245 10$aTrout.", "994   $aC0")
    + marc_record("001 003", "245 10$aNumerals.")
)


def as_xml(data):
    records = b"".join(pymarc.record_to_xml(record) for record in marc_records(data))
    return b'<collection xmlns="http://www.loc.gov/MARC21/slim">%b</collection>' % records


def as_mrk(data):
    def spelt(field):
        if field.is_control_field():
            return f"={field.tag}  {field.data}"
        subfields = "".join(
            f"${code}{value.translate(MNEMONICS)}" for code, value in field.subfields
        )
        return f"={field.tag}  " + "".join(field.indicators).replace(" ", "\\") + subfields

    records = ([f"=LDR  {r.leader}", *map(spelt, r.fields), "", ""] for r in marc_records(data))
    return "".join(map("\r\n".join, records)).encode()


def _from_mrk(text):
    def line(typed):
        head, *subfields = typed[6:].split("$")
        values = (re.sub(r"{\w+}", lambda name: CHARACTERS[name[0]], each) for each in subfields)
        return "$".join([typed[1:5] + head.replace("\\", " "), *values])

    records = (record.splitlines()[1:] for record in text.split("=LDR")[1:])
    return b"".join(marc_record(*map(line, filter(None, lines))) for lines in records)


def source_file(folder, content):
    path = folder / "records.dat"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@contextmanager
def reviewed(folder, content, labels=("Fabric", "Fishing"), weights=WEIGHTS, name="p.curator"):
    """A project whose first topics are approved. Topic 2 is otherwise only labelled; 3 is junk."""
    source = content if hasattr(content, "exists") else source_file(folder, content)
    with make_project(folder / name, weights=weights, records=read_records(source)) as project:
        project.db.execute("PRAGMA synchronous = OFF")
        decide(project, ["2"], label="Unapproved")
        decide(project, ["3"], "junk", "Junked")
        for number, label in enumerate(labels):
            decide(project, [str(number)], "approved", label)
        yield project


def updated(project, content):
    """Update the project from a newer export of the catalogue."""
    path = project.path.with_name("newer.dat")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return update_project(project, path, Progress())


def exported(project, name, file="out", **options):
    """The report of an export to a file beside the project."""
    return export(project, project.path.with_name(file), name, ExportOptions(**options), Progress())


def written(project, name, file="out", **options):
    return exported(project, name, file, **options).files[0].read_bytes()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def refusal(project, target, name="tags-csv"):
    before = files_in(project.path.parent)
    with pytest.raises(FileError) as refused:
        export(project, target, name, ExportOptions(), Progress())
    assert files_in(project.path.parent) == before
    return refused.value.cause


def csv_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def marc_records(data):
    """Any syntax of MARC, as pymarc reads it."""
    if data.startswith(b"="):
        data = _from_mrk(data.decode())
    if data.startswith(b"<"):
        return pymarc.parse_xml_to_array(io.BytesIO(data), strict=True)
    return list(pymarc.MARCReader(data, hide_utf8_warnings=True))


def marc_lines(record):
    """The inverse of `marc_record`."""
    return [
        f"{field.tag} {field.data}"
        if field.is_control_field()
        else f"{field.tag} {''.join(field.indicators)}"
        + "".join(f"${code}{value}" for code, value in field.subfields)
        for field in record.fields
    ]
