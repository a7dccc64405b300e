import bz2
import gzip
import lzma

import pytest

from curator.errors import Cancelled, FileError
from curator.io import files
from curator.io.drafts import replacing
from curator.io.files import first_bytes, open_bytes, open_text
from curator.progress import Progress

TEXT = "Les cafés de Zürich étaient déjà célèbres.\r\nÀ côté, un théâtre.\n"


def text_of(path, encoding=None):
    with open_text(path, encoding) as text:
        return text.read()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_text_is_unpacked_and_decoded(tmp_path, encoding, pack):
    (tmp_path / "f").write_bytes(pack(TEXT.encode(encoding)))
    assert text_of(tmp_path / "f") == TEXT


def test_the_user_can_name_the_encoding(tmp_path):
    (tmp_path / "f").write_bytes(TEXT.encode("mac-roman"))
    assert text_of(tmp_path / "f", "mac-roman") == TEXT
    assert text_of(tmp_path / "f", "utf-8").startswith("Les caf\ufffds")
    for name in ("western", "base64"):
        with pytest.raises(FileError, match="is not a text encoding"):
            text_of(tmp_path / "f", name)


def test_a_stray_byte_spoils_only_itself_and_is_reported_once(tmp_path):
    (tmp_path / "f").write_bytes(TEXT.encode() + b"It\x92s\n" + TEXT.encode())
    progress = Progress()
    for _ in range(2):
        with open_text(tmp_path / "f", "utf-8", progress) as text:
            assert text.read() == f"{TEXT}It\ufffds\n{TEXT}"
    assert progress.warnings == [
        "f: line 3 holds a byte that is not UTF-8, which is read as “\ufffd”."
    ]


def test_a_letter_may_lie_across_the_end_of_the_sample(tmp_path, monkeypatch):
    (tmp_path / "f").write_bytes(TEXT.encode())
    for size in range(12, 40):
        monkeypatch.setattr(files, "_ENCODING_SAMPLE", size)
        assert text_of(tmp_path / "f") == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("蜜蜂养殖与蜂箱管理的历史，港口运输。", "gb18030"),
        ("История пчеловодства в России", "cp1251"),
    ],
)
def test_other_scripts_are_detected(tmp_path, text, encoding):
    (tmp_path / "f").write_bytes(text.encode(encoding) * 3)
    assert text_of(tmp_path / "f") == text * 3


def test_faults_of_the_file_are_plain(tmp_path):
    (tmp_path / "cut").write_bytes(gzip.compress(TEXT.encode())[:-12])
    for name, cause in (("cut", "cut short"), ("absent", "no such file")):
        with pytest.raises(FileError, match=cause):
            text_of(tmp_path / name)


def test_content_past_a_limit_is_refused(tmp_path, monkeypatch):
    (tmp_path / "f").write_bytes(gzip.compress(bytes(2_000_000)))
    with (
        pytest.raises(FileError, match="limit of 100 kB"),
        open_bytes(tmp_path / "f", limit=1e5) as file,
    ):
        file.read()
    monkeypatch.setattr(files, "_ALWAYS_UNPACKED", 1000)
    with pytest.raises(FileError, match="200 times its size"):
        first_bytes(tmp_path / "f", 2_000_000)


def test_reading_can_be_cancelled(tmp_path):
    (tmp_path / "f").write_text(TEXT, encoding="utf-8")
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled), open_bytes(tmp_path / "f", progress) as stream:
        stream.read()


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    target = tmp_path / "out"
    with replacing(target) as draft:
        draft.write_bytes(b"first")
    with pytest.raises(Cancelled), replacing(target) as draft:
        draft.write_bytes(b"sec")
        raise Cancelled
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]
