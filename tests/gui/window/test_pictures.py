from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog


def drawn(user, name):
    user.topics.table.select("0")
    user.topics.panes.open(name)
    picture = user.topics.panes[name]
    picture.grab()
    return picture


def click(user, picture, text):
    spot = next(spot for spot in picture.spots if text in spot.tip)
    user.qtbot.mouseClick(picture, Qt.MouseButton.LeftButton, pos=spot.area.center().toPoint())


def test_a_misfit_stands_apart_and_no_words_overlap(user):
    *others, patient = (spot.area for spot in drawn(user, "Word links").spots)
    assert all(patient.left() > other.right() for other in others)
    assert sum(one.intersects(other) for one in others for other in others) == len(others)


def test_a_click_on_a_concept_takes_it_as_the_label(user):
    click(user, drawn(user, "Concepts"), "take “Fabric”")
    assert (user.saved("0").label, user.saved("0").decision) == ("Fabric", "unreviewed")


def test_the_overview_selects_by_mouse_and_by_key(user):
    overview = drawn(user, "Overview")
    click(user, overview, "Topic 3:")
    assert user.current == "3"
    overview.setFocus()
    user.press("Right", "Space")
    assert overview.spots[0].tip.startswith(f"Topic {user.current}:")


def test_the_overview_shows_a_topic_that_is_in_no_record(user):
    del user.session.shares["3"]
    assert len(drawn(user, "Overview").spots) == len(user.session.topics)


@pytest.mark.parametrize(
    ("name", "word"), [("Word links", "silk"), ("Concepts", "silk"), ("Overview", "Flagged")]
)
def test_pictures_are_saved_as_png_and_svg(user, qtbot, tmp_path, monkeypatch, name, word):
    drawn(user, name)
    targets = [tmp_path / "picture.png", tmp_path / "picture.svg"]
    answers = iter(targets)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(answers)), ""))
    for target in targets:
        user.press("Ctrl+P")
        qtbot.waitUntil(target.exists)
    assert QImage(targets[0]).width() > 2000
    assert word in "".join(ElementTree.parse(targets[1]).getroot().itertext())


def test_each_topic_s_picture_is_offered_a_name_of_its_own(user):
    assert drawn(user, "Concepts").file_name() == "Concepts of topic 0"
    assert drawn(user, "Overview").file_name() == "Overview of review"
