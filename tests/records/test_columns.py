"""The guess at a table's columns, on the headers that library systems export."""

import random

import pytest

from curator.records.read import read_records
from curator.records.record import Columns
from tests.records.files import read, saved, written

WORDS = ["river", "mill", "harbour", "school", "bridge", "farm", "flood", "with", "the", "of"]


def phrase(length):
    return lambda n: " ".join(random.Random(n).choices(WORDS, k=length)).capitalize()


VALUES = {
    "number": lambda n: 1000 + n,
    "code": lambda n: f"MS {n // 3}/{n}",
    "group": lambda n: n // 5,
    "same": lambda n: "Item",
    "title": phrase(4),
    "prose": phrase(30),
    "heading": lambda n: f"{phrase(2)(n)} -- History",
    "chinese": lambda n: f"蜜蜂养殖与蜂箱管理的历史，第{n}次港口运输和海上贸易的记录。",
}
ROLES = {"I": "id_column", "T": "title_columns", "X": "text_columns", "S": "subject_columns"}
# Each column is its name, the kind of its values, and the role that it should get, if any.
TABLES = {
    "Zotero": "Key=code=I,Publication Title=title,Title=title=T,Abstract Note=prose=X,Notes=prose",
    "Scopus": "Author(s) ID=number,Title=title=T,Abstract=prose=X,Funding Text=prose,EID=code=I",
    "Web of Science": "PT=same,TI=title=T,ID=code,AB=prose=X,UT=code=I",
    "Omeka": "Dublin Core:Title=title=T,Dublin Core:Description=prose=X,Item Id=number=I",
    "CONTENTdm": "Title=title=T,Physical Description=prose,Description=prose=X,Identifier=group,"
    "Subject (LCSH)=heading=S,Digital ID Number=code,cdmid=number=I",
    "an id in mid-name": "Title=title=T,Box=group,Digital ID Number=code=I",
    "CollectionBuilder": "parentid=group,objectid=code=I,title=title=T,description=prose=X",
    "AtoM": "legacyId=number=I,identifier=group,title=title=T,extentAndMedium=prose,"
    "scopeAndContent=prose=X,subjectAccessPoints=heading=S,languageOfDescription=same",
    "EPrints": "eprintid=number=I,userid=group,title=title=T,abstract=prose=X,id_number=code",
    "MarcEdit": "001=number=I,245$a=title=T,300$a=prose,520$a=prose=X,651$a=heading=S",
    "numbered": "source_identifier=code=I,title_1=title=T,description_1=prose=X,"
    "description_2=prose=X,subject_1=heading=S",
    "Sierra": "Barcode=code,TITLE=title=T,RECORD #(BIBLIO)=number=I",
    "other things' ids": "Title=title=T,Donor ID=number,Ref=code=I,Subject Code=group,"
    "Subject Librarian=same",
    "titles alone": "Text#=number=I,Title=title=T,Imprint=prose,Physical description=prose",
    "notes alone": "Ref=code=I,Title=title=T,Notes=prose=X,Staff notes=prose",
    "mail": "Message-ID=code=I,Subject=title=T,Body=prose=X",
    "German": "Titel=title=T,Signatur=group,Enthält=prose=X,Umfang=prose,Kennung=code=I",
    "French": "Cote=code=I,Titre=title=T,Description matérielle=prose,Résumé=prose=X",
    "Welsh": "Rhif=code=I,Teitl=title=T,Disgrifiad=prose=X,Pynciau=heading=S",
    "Chinese": "记录号=number=I,Title=title=T,备考=chinese=X,出版社=same",
}


@pytest.mark.parametrize("system", TABLES)
def test_columns_are_judged_by_name_and_content(tmp_path, system):
    columns = [[*column.split("="), ""][:3] for column in TABLES[system].split(",")]
    rows = [[VALUES[kind](n) for _, kind, _ in columns] for n in range(20)]
    path = written(tmp_path, saved([[name for name, _, _ in columns], *rows]))
    details = dict(read_records(path).source.details)
    details["id_column"] = [details["id_column"]]
    assert {key: details[key] for key in ROLES.values()} == {
        key: [name for name, _, its in columns if its == role] for role, key in ROLES.items()
    }


def test_a_supplied_title_stands_in_for_a_missing_one(tmp_path):
    path = written(tmp_path, "id,TITLE,SUPPLIED_TITLE\n1,Bees,\n2,,Ships\n")
    assert [record.title for record in read(path)] == ["Bees", "Ships"]


def test_the_subject_columns_can_be_chosen(tmp_path):
    path = written(tmp_path, "id,title,subject,theme\n1,Bees,Insects,Wax; Honey\n")
    for chosen, subjects in ((None, ["Insects"]), (("Theme",), ["Wax", "Honey"]), ((), [])):
        (record,) = read(path, columns=Columns(subjects=chosen))
        assert [subject.text for subject in record.subjects] == subjects


@pytest.mark.parametrize(
    ("name", "ids", "is_trusted"),
    [
        ("", "0 1 2", False),
        ("Unnamed: 0", "7 0 3", False),
        ("No", "1 2 3", False),
        ("No", "41 7 90", True),
        ("id", "1 2 3", True),
        ("", "A1 A2 A3", True),
    ],
)
def test_a_row_number_is_shown_as_the_id_but_is_not_trusted(tmp_path, name, ids, is_trusted):
    rows = [[name, "title", "text"], *([id, f"Hive {id}", "Wax"] for id in ids.split())]
    records = read(written(tmp_path, saved(rows)))
    assert [(r.id, r.has_id) for r in records] == [(id, is_trusted) for id in ids.split()]
