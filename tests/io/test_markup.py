import pytest

from curator.errors import FileError
from curator.io.markup import iter_elements, parse_xml, text_of
from curator.text.html import strip_html


def texts(path, name):
    return [text_of(element) for element in iter_elements(path, [name])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_outermost_elements_are_streamed_in_any_namespace(tmp_path, encoding):
    body = "<r xmlns='urn:x'><p>café <p>and</p> cake</p><q><p>tea</p></q></r>"
    (tmp_path / "x").write_text(f"<?xml version='1.0' encoding='{encoding}'?>{body}", encoding)
    assert texts(tmp_path / "x", "p") == ["café and cake", "tea"]


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "other").write_text("private")
    for value in ('"aaa"', f'SYSTEM "{(tmp_path / "other").as_uri()}"'):
        document = f"<!DOCTYPE r [<!ENTITY e {value}>]><r><p>&e;</p></r>".encode()
        (tmp_path / "x").write_bytes(document)
        with pytest.raises(FileError, match="declares entities"):
            texts(tmp_path / "x", "p")
        with pytest.raises(FileError, match="declares entities"):
            parse_xml(document)


def test_a_dtd_is_never_loaded(tmp_path):
    (tmp_path / "broken.dtd").write_text("<!NOT A DTD")
    dtd = (tmp_path / "broken.dtd").as_uri()
    (tmp_path / "x").write_text(f'<!DOCTYPE r SYSTEM "{dtd}"><r><p>tea</p></r>')
    assert texts(tmp_path / "x", "p") == ["tea"]


@pytest.mark.parametrize("fault", ["</r>", "&nbsp;</p></r>", "& jam</p></r>", ""])
def test_broken_xml_is_reported_by_line_and_gives_no_half_element(tmp_path, fault):
    (tmp_path / "x").write_text(f"<r>\n<p>tea</p>\n<p>cake {fault}")
    elements = iter_elements(tmp_path / "x", ["p"])
    assert text_of(next(elements)) == "tea"
    with pytest.raises(FileError, match="broken at line 3"):
        next(elements)


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("<p>One</p><p>t<b>w</b>o</p>", "One two"),
        ("&lt;i&gt;Caf&amp;eacute;&lt;/i&gt;", "Café"),
        ("<style>p {}</style>a<!-- b --> <a href='x'>c</a>", "a c"),
        ("x < y, R&D <1990-1995> <a few>", "x < y, R&D <1990-1995> <a few>"),
    ],
)
def test_html_is_stripped_and_other_brackets_stay(marked, plain):
    assert " ".join(strip_html(marked).split()) == plain


@pytest.mark.parametrize(
    "document", [b"", b"tea", b"<r><p></r>", b"<r>&nbsp;</r>", b"<r/><r/>", b"<r>"]
)
def test_a_broken_document_is_refused_whole(document):
    with pytest.raises(FileError, match="the XML is broken"):
        parse_xml(document)
