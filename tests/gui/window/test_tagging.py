import pytest
from PySide6.QtCore import Qt

from curator.gui.tag_settings import TagSettings
from curator.project import decisions
from curator.project.tags import assign_tags


@pytest.fixture
def user(user):
    user.session.do(decisions.decide, ["0"], "approved", "Cloth")
    user.topics.table.select("0")
    user.settle()
    return user


def table(user):
    """Each listed record's title, whether it is ticked, and the remark on it."""
    rows = user.topics.panes.records.rows
    return [
        (
            rows.index(row, 1).data(),
            rows.data(rows.index(row, 0), Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked,
            rows.remark(row),
        )
        for row in range(rows.rowCount())
    ]


def tagged(user):
    return assign_tags(user.session.project).tagged_numbers().tolist()


def test_records_show_on_both_sides_of_the_threshold(user):
    assert [row[:2] for row in table(user)] == [
        ("Title of r0", True), ("Title of r1", True), ("Title of r2", True), ("Title of r3", False)
    ]  # fmt: skip
    assert user.workspace.bar.coverage.text() == "50% of records tagged"


def test_a_removed_tag_stays_off_when_the_threshold_moves(user):
    records = user.topics.panes.records
    records.table.setFocus()
    records.table.selectRow(1)
    user.press("Space")
    records.threshold.setValue(0.1)
    assert table(user)[1] == ("Title of r1", False, "removed")
    assert tagged(user) == [0, 2, 3]
    records.default.click()
    assert tagged(user) == [0, 2]


def test_the_threshold_and_cap_have_live_counts(user):
    user.session.do(decisions.decide, ["1"], "approved", "Fish")
    user.press("Ctrl+T")
    dialog = user.shown(TagSettings)
    dialog.threshold.setValue(0.4)
    dialog.cap.setValue(1)
    user.settle()
    assert dialog.coverage.text() == "3 of 6 records tagged"
    assert dialog.rest.text() == "3 new tags; 3 records with no tag."
    assert table(user)[1] == ("Title of r1", False, "over the cap")
