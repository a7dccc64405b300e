from PySide6.QtCore import Qt

from curator.gui.columns import ColumnChooser
from curator.records.read import read_records
from curator.records.record import Columns
from tests.records.files import SAMPLES


def test_ticking_a_subject_column_leaves_the_others_to_be_guessed(qtbot):
    qtbot.addWidget(chooser := ColumnChooser())
    chooser.show_source(read_records(SAMPLES / "plain.csv").source)
    with qtbot.waitSignal(chooser.changed):
        chooser.subjects.topLevelItem(3).setCheckState(0, Qt.CheckState.Checked)
    assert chooser.columns() == Columns(subjects=("year", "subjects"))
    chooser.show_source(read_records(SAMPLES / "marc.xml").source)
    assert chooser.isHidden()
