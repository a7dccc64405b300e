import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QVBoxLayout, QWidget

from curator.gui.label_box import LabelBox
from curator.subjects import Heading
from curator.vocabulary.library import import_vocabulary
from curator.vocabulary.vocabulary import Vocabulary

SKOS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix sh: <http://id.loc.gov/authorities/subjects/sh> .
sh:1 skos:prefLabel "Embroidery" ; skos:altLabel "Stitchery" ; skos:broader sh:2 .
sh:2 skos:prefLabel "Needlework" .
sh:3 skos:prefLabel "Embroidery, Hmong" .
sh:4 skos:prefLabel "רקמה" ; skos:altLabel "מלאכת מחט" .
sh:5 skos:prefLabel "<b>Tags</b> & more" .
"""


@pytest.fixture
def vocabulary(tmp_path):
    source = tmp_path / "subjects.ttl"
    source.write_text(SKOS, encoding="utf-8")
    with Vocabulary.open(import_vocabulary(source)) as opened:
        yield opened


@pytest.fixture
def box(qtbot, vocabulary):
    window = QWidget()
    qtbot.addWidget(window)
    box = LabelBox()
    layout = QVBoxLayout(window)
    layout.addWidget(box)
    layout.addWidget(QLineEdit())
    box.set_vocabulary(vocabulary)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    box.setFocus()
    yield box
    box.popup.hide()


def press(qtbot, box, *keys):
    for key in keys:
        qtbot.keyClick(box.popup if box.popup.isVisible() else box, key)


def offered(box):
    model = box.popup.model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def badge(box):
    return box.findChild(QLabel).text()


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab])
def test_a_key_takes_the_completion_and_only_the_next_enter_submits(qtbot, box, key):
    press(qtbot, box, *"emb")
    assert offered(box) == ["Embroidery", "Embroidery, Hmong", "Keep “emb” as free text"]
    with qtbot.assertNotEmitted(box.returnPressed), qtbot.waitSignal(box.completed):
        press(qtbot, box, key)
    assert box.text() == box.heading().text == "Embroidery"
    assert not box.popup.isVisible()
    assert box.window().focusWidget() is box
    with qtbot.waitSignal(box.returnPressed):
        press(qtbot, box, Qt.Key.Key_Return)


def test_arrows_choose_without_changing_what_was_typed(qtbot, box):
    press(qtbot, box, *"emb", Qt.Key.Key_Down)
    assert box.text() == "emb"
    press(qtbot, box, Qt.Key.Key_Return)
    assert box.heading().text == "Embroidery, Hmong"


def test_a_click_takes_a_completion(qtbot, box):
    press(qtbot, box, *"emb")
    row = box.popup.visualRect(box.popup.model().index(1, 0))
    qtbot.mouseClick(box.popup.viewport(), Qt.MouseButton.LeftButton, pos=row.center())
    assert box.heading().text == "Embroidery, Hmong"


def test_an_alternative_label_leads_to_the_preferred_one(qtbot, box):
    press(qtbot, box, *"STITCH")
    assert offered(box)[0] == "Stitchery → Embroidery"
    press(qtbot, box, Qt.Key.Key_Return)
    assert box.text() == "Embroidery"
    assert "Broader: Needlework" in box.accessibleDescription()


@pytest.mark.parametrize("keys", [[Qt.Key.Key_Escape], [Qt.Key.Key_Down, Qt.Key.Key_Return]])
def test_typed_text_can_stay_free(qtbot, box, keys):
    press(qtbot, box, *"needle", *keys)
    assert (box.text(), box.heading(), badge(box)) == ("needle", None, "free text")
    assert not box.popup.isVisible()


def test_enter_does_not_take_a_heading_that_merely_has_the_typed_words(qtbot, box):
    press(qtbot, box, *"hmong")
    assert offered(box)[0] == "Embroidery, Hmong"
    press(qtbot, box, Qt.Key.Key_Return)
    assert (box.text(), box.heading()) == ("hmong", None)


def test_down_opens_the_list_for_a_label_that_was_set(qtbot, box):
    box.set_label("needlework", None)
    assert not box.popup.isVisible()
    press(qtbot, box, Qt.Key.Key_Down, Qt.Key.Key_Return)
    assert box.heading().text == "Needlework"


def test_a_heading_looks_different_until_it_is_edited(qtbot, box, vocabulary):
    box.set_label("Embroidery", vocabulary.find("Embroidery"))
    assert box.font().bold()
    assert badge(box) == "LCSH"
    press(qtbot, box, "x")
    assert (box.heading(), box.font().bold(), badge(box)) == (None, False, "free text")


def test_a_project_s_heading_shows_without_its_vocabulary(qtbot, box):
    box.set_vocabulary(None)
    box.set_label("Lace", Heading("Lace", "http://example.org/1", "ericd"))
    assert badge(box) == "ericd"
    box.clear()
    press(qtbot, box, *"emb")
    assert not box.popup.isVisible()
    assert (box.heading(), badge(box)) == (None, "")


def test_right_to_left_labels_keep_their_sides_of_the_arrow(qtbot, box):
    box.insert("מלאכ")
    assert offered(box)[0] == "\u2068מלאכת מחט\u2069 → \u2068רקמה\u2069"
    press(qtbot, box, Qt.Key.Key_Return)
    assert box.text() == "רקמה"


def test_markup_in_a_heading_stays_text(qtbot, box):
    press(qtbot, box, *"tags")
    tip = box.popup.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;Tags&lt;/b&gt; &amp; more" in tip
