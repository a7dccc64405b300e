import json

import pytest

from curator.records.privacy import is_private
from curator.records.read import read_records
from tests.records.files import written


def privacy(folder, content):
    found = read_records(written(folder, content))
    return [is_private(record, found.source) for record in found.records]


@pytest.mark.parametrize(
    ("column", "hidden", "shown"),
    [
        ("o:is_public", "0", "1"),
        ("Public", "No", ""),
        ("Suppressed", "TRUE", "FALSE"),
        ("Suppressed", "1.0", "0.0"),
        ("Private", "-1", "0"),
        ("withdrawn", "yes", "no"),
        ("publicationStatus", "Draft", "Published"),
        ("visibility", "restricted", "open"),
        ("Access", "Staff only", "Not restricted"),
    ],
)
def test_a_column_that_hides_a_row(tmp_path, column, hidden, shown):
    table = f"id,title,{column}\n1,Bees,{hidden}\n2,Private lives,{shown}\n"
    assert privacy(tmp_path, table) == [True, False]


def test_copyright_is_not_privacy(tmp_path):
    assert privacy(tmp_path, "id,title,Is Public Domain\n1,Bees,False\n") == [False]


def test_an_omeka_item_and_its_private_values(tmp_path):
    note = [{"@value": "Donor’s address", "is_public": False}]
    items = [
        {"o:id": 1, "o:title": "Bees", "o:is_public": False},
        {"o:id": 2, "o:title": "Wax", "o:is_public": True, "dcterms:description": note},
    ]
    assert privacy(tmp_path, json.dumps(items)) == [True, False]
    assert not any(record.text for record in read_records(tmp_path / "records").records)


@pytest.mark.parametrize(
    ("status", "field", "expected"),
    [("d", "", True), ("n", "=942  \\\\$n1", True), ("n", "=942  \\\\$n0", False)],
)
def test_marc_that_is_deleted_or_suppressed(tmp_path, status, field, expected):
    record = f"=LDR  00000{status}am\n=001  1\n=245  10$aBees\n{field}\n"
    assert privacy(tmp_path, record) == [expected]


def test_what_is_inside_an_internal_component_is_private(tmp_path):
    components = '<c id="a" audience="internal"><c id="b"/></c><c id="c"/>'
    aid = f"<ead><archdesc><dsc>{components}</dsc></archdesc></ead>"
    assert privacy(tmp_path, aid) == [True, True, False]
